"""Finds mats by their markers: one must decode, and a second must lie where the first says it should."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.mats.geometry import DICTIONARY, MARKER_ORIGINS, marker_corners, marker_ids
from vision.mats.matching import match_marker
from vision.mats.pose import MatPose, project, with_overlaps
from vision.sightings import MATS

Points: TypeAlias = NDArray[np.float64]
Markers: TypeAlias = Mapping[int, Points]
"""Corners in pixels, by the marker's place on its mat."""

SEARCH_SIDE_PX = 2400
"""Larger pictures are searched at this size, where a marker is still some 40 pixels wide."""
GLANCE_SIDE_PX = 1200
"""A glance halves a picture that is longer than this. It costs a third of a search, and may miss far markers."""
MISFIT_MM = 2.5
"""Corners farther than this from their fitted places do not belong to one sheet, even through a wide lens."""
PLAIN_LIKENESS = 0.72
"""Enough to take a marker as seen without decoding it."""
PARTIAL_LIKENESS = 0.55
"""Enough, close to where two other markers put it, to use a partly hidden marker."""
REACH_MM = {1: 40, 2: 14, 3: 8, 4: 4}
"""How far from its expected place a marker may be, by the number of markers behind the expectation."""
UNMOVED_MM = 1.5
NEAR_MM = 60.0
"""How far around its last place a mat is looked for again."""


def decode_markers(picture: Picture, *, glance: bool = False) -> list[tuple[int, Points]]:
    """Each marker's id, and its corners in pixels clockwise from its top left."""
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture
    scale = min(1.0, SEARCH_SIDE_PX / max(gray.shape)) / (1 + glance)
    if min(gray.shape) * scale < 8:
        return []
    if scale < 1:
        gray = cv2.resize(gray, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 11, 11 if glance else 31
    settings.adaptiveThreshWinSizeStep = 20
    settings.minMarkerPerimeterRate = (25 if glance else 50) / max(gray.shape)
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    # Noise and cloth make contours by the thousand, and following them is most of the detector's work.
    calm = gray if glance else cv2.GaussianBlur(gray, (3, 3), 0)
    corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY, settings).detectMarkers(calm)
    if not corners:
        return []
    return [
        (int(marker_id), (np.asarray(square, np.float64).reshape(4, 2) + 0.5) / scale - 0.5)
        for marker_id, square in zip(ids.flat, corners, strict=True)
    ]


def _fit(markers: Markers) -> Points | None:
    """The homography of a sheet with these markers, or None if no sheet has them so."""
    printed = np.concatenate([marker_corners(place) for place in markers])
    seen = np.concatenate(list(markers.values()))
    if len(markers) == 1:
        # One small square says too little about perspective.
        affine = np.linalg.lstsq(np.column_stack([printed, np.ones(4)]), seen, rcond=None)[0]
        return np.vstack([affine.T, (0, 0, 1)])
    found, _ = cv2.findHomography(printed, seen)
    if found is None:
        return None
    homography = np.asarray(found, np.float64)
    depths = np.array(MARKER_ORIGINS) @ homography[2, :2] + homography[2, 2]
    if np.linalg.det(homography) <= 0 or depths.min() < depths.max() / 2.5:
        return None
    misfit = np.linalg.norm(project(np.linalg.inv(homography).astype(np.float64), seen) - printed, axis=1).max()
    return homography if misfit < MISFIT_MM else None


def _grow(picture: Picture, name: str, seed: Markers) -> MatPose | None:
    """Adds to decoded markers those that can be matched, the plainest first."""
    markers, homography = dict(seed), _fit(seed)
    while homography is not None and len(markers) < len(MARKER_ORIGINS):
        matches = {
            place: match_marker(picture, homography, marker_id, REACH_MM[len(markers)])
            for place, marker_id in enumerate(marker_ids(name))
            if place not in markers
        }
        place, best = max(matches.items(), key=lambda item: item[1].likeness)
        if best.likeness < (PLAIN_LIKENESS if len(markers) == 1 else PARTIAL_LIKENESS):
            break
        better = _fit({**markers, place: best.corners})
        if better is None:
            break
        markers[place], homography = best.corners, better
    if homography is None or len(markers) < 2:
        return None
    pose = MatPose(name, homography, len(markers))
    # A piece beside a marker drags its decoded corners; the whole pattern is steadier.
    return (len(markers) == len(MARKER_ORIGINS) and _rematch(picture, pose, REACH_MM[4])) or pose


def _rematch(picture: Picture, pose: MatPose, reach_mm: int) -> MatPose | None:
    matches = [match_marker(picture, pose.homography, marker_id, reach_mm) for marker_id in marker_ids(pose.name)]
    usable = {place: match for place, match in enumerate(matches) if match.likeness >= PARTIAL_LIKENESS}
    if len(usable) < 2 or max(match.likeness for match in matches) < PLAIN_LIKENESS:
        return None
    if len(usable) < len(MARKER_ORIGINS):
        # A match gives a shift and no turn, so fewer than four can only confirm a pose.
        unmoved = all(match.shift_mm < UNMOVED_MM for match in usable.values())
        return replace(pose, markers=len(usable)) if unmoved else None
    homography = _fit({place: match.corners for place, match in usable.items()})
    return None if homography is None else replace(pose, homography=homography, markers=len(usable))


def _covers(pose: MatPose, corners: Points) -> bool:
    x, y = corners.mean(axis=0)
    return cv2.pointPolygonTest(pose.corners.astype(np.float32), (float(x), float(y)), False) >= 0


def _assemble(picture: Picture, name: str, decoded: list[tuple[int, Points]]) -> MatPose | None:
    ids = marker_ids(name)
    # Two sheets' worth: more can only be a pattern that happens to decode, and would take long to combine.
    own = [(ids.index(marker_id), corners) for marker_id, corners in decoded if marker_id in ids][: 2 * len(ids)]
    poses: list[MatPose] = []
    while len(poses) < 2 and (pose := next(filter(None, (_grow(picture, name, seed) for seed in _seeds(own))), None)):
        poses.append(pose)
        own = [(place, corners) for place, corners in own if not _covers(pose, corners)]
    return replace(poses[0], twice=len(poses) > 1) if poses else None


def _seeds(markers: list[tuple[int, Points]]) -> Iterator[Markers]:
    """Every choice of them with no place twice, the largest first."""
    for count in range(len(MARKER_ORIGINS), 0, -1):
        yield from (seed for seed in map(dict, combinations(markers, count)) if len(seed) == count)


def find_mats(picture: Picture, expected: Collection[str] = ()) -> dict[str, MatPose]:
    """Every mat of which two markers show, by name. If a glance plainly finds all that are `expected`, that will do."""
    if expected and max(picture.shape) > GLANCE_SIDE_PX:
        found = _assembled(picture, decode_markers(picture, glance=True))
        if all(name in found and found[name].markers > 2 for name in expected):
            return found
    return _assembled(picture, decode_markers(picture))


def _assembled(picture: Picture, decoded: list[tuple[int, Points]]) -> dict[str, MatPose]:
    return with_overlaps({name: pose for name in MATS if (pose := _assemble(picture, name, decoded))})


def find_mats_either_way(picture: Picture) -> tuple[Picture, dict[str, MatPose]]:
    """The picture, flipped if a camera has mirrored it, and the mats in that."""
    if not (poses := find_mats(picture)) and (poses := find_mats(flipped := cv2.flip(picture, 1))):
        return flipped, poses
    return picture, poses


def refind_mat(picture: Picture, pose: MatPose) -> MatPose | None:
    """The mat at or near its last pose, for a small part of the cost of `find_mats`."""
    if pose.twice:
        return find_mats(picture).get(pose.name)
    if same := _rematch(picture, pose, REACH_MM[4]):
        return same
    around = pose.outline(NEAR_MM)
    (left, top), (right, bottom) = np.maximum([around.min(axis=0), around.max(axis=0)], 0).astype(int)
    part = picture[top:bottom, left:right]
    decoded = decode_markers(part) if part.size else []
    return _assemble(
        picture, pose.name, [(marker_id, corners + np.array([left, top])) for marker_id, corners in decoded]
    )
