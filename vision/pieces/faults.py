"""Faults of camera, lamp and paper at one mat. The networks never met them in training, and do not notice them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import faults
from vision.frames import Picture
from vision.mats import MatPose
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import quality
from vision.pieces.evidence import Detection, MatEvidence
from vision.pieces.layout import CELL_MM, CELL_PX, FIELD, PAINTS, SURFACES
from vision.pieces.network import Floats
from vision.pieces.scan import Scan
from vision.sightings import PieceKind
from vision.trouble import Cause, Trouble

OUT_OF_VIEW_MM = 3.0
"""This much of the field's rim may be cut off, since no piece fits there unseen."""
MIN_PX_PER_MM = 0.75
"""The training pictures end just below it."""
POOR_PX_PER_MM = 1.0

OFF_WHITE = 0.065
"""The paper's `magenta`, either way. Lamps and a camera's white balance leave up to 0.045."""
COLORED = 0.42
"""The logarithm of the paper's strongest channel over its weakest. Mixed light gives up to 0.3."""
PALE, FADED = 0.26, 0.48
"""The weakest channel of the deepest plastic, over the paper's. It is 0.2 as a rule, and up to 0.43 when worn."""
DEEP = 0.205
"""Most mats have a piece whose weakest channel is below it. Infrared leaves none but in a shadow."""
LOOKALIKES = {"purple": "blue", "red": "orange"}
"""What a color may truly be, under infrared."""
VERY_BLUISH, BLUISH = 0.45, 0.65
"""Red's lead over green, over blue's. Purples have 0.45 to 0.7, blues 0, and blues under infrared 0.1 to 0.6."""
ORANGE, REDDENING = 0.22, 0.7
"""Green's lead over blue, over red's, where reds end; and how far it drops as infrared adds to the `paleness`."""
HOT_SPOT, BRIGHT_SPOT = 1.15, 1.07
"""The peak of the field's brightest patch, and all of it, over the brightest marker's paper. Even light gives 1.04."""
VEILED = 1.6
TONER = 0.35
"""A marker whose black is `VEILED` times paler than another's, and paler than toner, is in the glare."""
DULL_LEVELS = 32
"""Of 255: the most color in a picture in which blue and green pass for silver. A table of pieces has twice that."""
BURNT_PATCH = 0.015
"""Of the field: as much as a large pyramid covers."""
BURNT_OUTLINE = 0.25
FAINT = 0.45
"""The blackest marker's black over its white."""

GHOSTED, GHOST_MM = 0.16, 0.28
"""A marker's `midtones`, and those for each millimeter of blur. Blur alone gives 0.2 for each, a double image more."""

HALF_SHEET_MM = (144.0, 106.5)
"""From a mat's middle to the edges of its paper, across and down: between A4's and Letter's."""
_OUT, _ALONG = np.meshgrid(np.arange(0.96, 1.9, 0.015), np.linspace(-0.5, 0.5, 7), indexing="ij")
_SIDES = np.array([np.dstack(way) for way in ((-_OUT, _ALONG), (_OUT, _ALONG), (_ALONG, -_OUT), (_ALONG, _OUT))])
_AROUND_MM = _SIDES * HALF_SHEET_MM + (WIDTH_MM / 2, HEIGHT_MM / 2)
"""Where each edge is looked for."""
PAPER_EDGE = 0.12
"""The logarithm of the least contrast between paper and table."""
SMALL_SCALE = 0.87
"""Printers that shrink a page to fit stay above it."""
ZOOB_MM = 76.0
"""No ZOOB piece looks longer than this, and 63 mm is its true length."""
PYRAMID_MM2 = 1150.0
"""No pyramid covers this much."""


class Fault(NamedTuple):
    """A measured fault. One that does not `spoil` every count only explains a doubt."""

    trouble: Cause
    spoils: bool = True


def mat_faults(picture: Picture, pose: MatPose, scan: Scan | None, kind: PieceKind) -> Iterator[Fault]:
    """Lazily, and causes before their effects. With no `scan`, only those that the pose shows."""
    corners = pose.outline(-OUT_OF_VIEW_MM)
    (left, top), (right, bottom) = np.clip([corners.min(0), corners.max(0)], 0, picture.shape[1::-1]).astype(int)
    part = picture[top:bottom, left:right]
    cover = scan is not None and scan.area_mm2("cover") > 0
    if scan and faults.is_interlaced(part):
        yield Fault(Trouble.INTERLACED)
    depth = faults.band_depth(part, tiles=(3, 3)) if scan else 0.0
    # The edges of bands can be as sharp as a tear.
    seam = scan is not None and faults.tears(part).seam and not (depth := depth or faults.band_depth(picture))
    if (cover or seam) and faults.is_blocky(part):
        yield Fault(Trouble.BLOCKY)
    if seam or (scan and bottom > faults.rows_received(picture)):
        yield Fault(Trouble.TORN)
    if (corners < 0).any() or (corners > picture.shape[1::-1]).any():
        yield Fault(Trouble.OUT_OF_VIEW)
    if pose.twice:
        yield Fault(Trouble.TWICE)
    if pose.overlaps:
        yield Fault(Trouble.OVERLAP)
    if pose.px_per_mm < POOR_PX_PER_MM:
        few = max(picture.shape) < faults.FEWEST_PX
        yield Fault(Trouble.FEW_PIXELS if few else Trouble.FAR, pose.px_per_mm < MIN_PX_PER_MM)
    if scan is None:
        return
    others = list(_of_light_and_paper(picture, scan, kind))
    # Bands pass for a hand or for glare, and wide ones show only in the whole picture.
    doubtful = cover or any(fault.trouble is Trouble.GLARE for fault in others)
    depth = depth or (faults.band_depth(picture) if doubtful else 0)
    if depth > faults.DEEP_BANDS / 3:
        yield Fault(Trouble.BANDS, depth > faults.DEEP_BANDS or cover)
    # Bare paper shows no tear, but the table beside it may.
    if any(beside := faults.tears(picture[top:bottom])):
        yield Fault(Trouble.TORN, beside.shifted)
    yield from others
    yield from _of_shapes(picture, pose, scan, kind)


def _of_shapes(picture: Picture, pose: MatPose, scan: Scan, kind: PieceKind) -> Iterator[Fault]:
    if quality.midtones(scan.view.gray) > max(GHOSTED, GHOST_MM * scan.view.blur_mm):
        yield Fault(Trouble.BLURRED)
    # The paper may be larger than ours, so the pieces have the last word.
    votes = _votes_for_small_print(scan, kind)
    if votes > 0 or (votes == 0 and print_scale(picture, pose) < SMALL_SCALE):
        yield Fault(Trouble.SMALL_PRINT, votes > 0 or (kind == "zoob" and bool(scan.peaks)))


def _of_light_and_paper(picture: Picture, scan: Scan, kind: PieceKind) -> Iterator[Fault]:
    view = scan.view
    whites, blacks = quality.marker_colors(view.picture)
    if max(view.paper) < quality.POOR_PAPER / 2:
        return
    if not len(whites):  # The markers were found all the same.
        yield Fault(Trouble.BURNT if min(view.paper) >= faults.BURNT_LEVEL else Trouble.FAINT_PRINT)
        return
    skin = cv2.dilate(scan.surfaces[SURFACES.index("cover")], np.ones((15, 15), np.uint8))
    tints = view.tints.of_field(skin < 0.2)  # Skin would pass for pale plastic.
    strengths = np.ptp(np.ascontiguousarray(tints.T), axis=0)
    colored = tints.compress(strengths > 0.15, axis=0)
    if len(colored) < 10 and faults.is_monochrome(picture):
        yield Fault(Trouble.COLORLESS)
    if np.sum(strengths > 0.3) < 10 and np.sum(strengths > 0.05) > 30 and faults.is_monochrome(picture, DULL_LEVELS):
        yield Fault(Trouble.COLORLESS, spoils=kind == "zoob")  # Black and clear pyramids may be all that is in play.

    # Glare adds to every channel, and plastic takes from at least one.
    cells = cv2.resize(view.picture[FIELD], None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_NEAREST)
    levels = np.minimum.reduce(cv2.split(cv2.medianBlur(cells, 3)))
    veils = blacks.sum(axis=1) / whites.sum(axis=1)
    black, burnt = veils.min(), np.mean(levels >= faults.BURNT_LEVEL)
    paper = whites[veils <= max(VEILED * black, TONER)].min(axis=1).max()
    spot, peak = (quality.rank(levels, share) / paper for share in (0.96, 0.99))
    # Light from the side makes one marker bright, so a burnt patch is measured against the usual one.
    burnt_patch = burnt > BURNT_PATCH and np.median(whites.min(axis=1)) * BRIGHT_SPOT < faults.BURNT_LEVEL
    if burnt_patch or spot > BRIGHT_SPOT:
        # Blur runs a marker's black into the paper that is the gauge here.
        blurred = view.blur_mm > quality.POOR_BLUR_MM
        yield Fault(Trouble.BLURRED if blurred else Trouble.GLARE, bool(burnt_patch or peak > HOT_SPOT))
    if burnt > faults.BURNT_SHARE and (lost := quality.outline_burnt(view.picture)) > BURNT_OUTLINE / 5:
        yield Fault(Trouble.BURNT, lost > BURNT_OUTLINE)

    # Toner is black in infrared and under any lamp, so pale markers are faint print or, if all is pale, glare.
    deepest = quality.rank(colored.min(axis=1), 0.15) if len(colored) > 30 else 0.0
    if black > FAINT and burnt <= faults.BURNT_SHARE and deepest < 0.8 * black:
        yield Fault(Trouble.FAINT_PRINT, spoils=False)

    yield from _of_color(picture, whites, colored, deepest, black, spot > BRIGHT_SPOT)


def _of_color(
    picture: Picture, whites: Floats, colored: Floats, deepest: float, black: float, glare: bool
) -> Iterator[Fault]:
    """Tells infrared, which tints the whole picture and pales all plastic, from colored paper and from haze."""
    # A sleeve or a second lamp colors some markers. Paper and camera color them all.
    cast = min(faults.magenta(whites).tolist(), key=abs)
    # The more infrared tints the paper, the paler it leaves all else. Colored paper leaves deep colors deep.
    tinted_by_infrared = cast > 0.6 * OFF_WHITE and faults.paleness(picture) > min(0.24 + 2.5 * cast, 0.5)
    if tinted_by_infrared and (deepest > PALE or faults.least_magenta(picture) > 0.8 * cast > 0.8 * OFF_WHITE):
        yield Fault(Trouble.INFRARED)
    if abs(cast) > OFF_WHITE or np.ptp(np.log(whites + 1), axis=1).min() > COLORED:
        yield Fault(Trouble.TINTED)
    # One pale color may be pastel plastic.
    if deepest > PALE and black < 1.1 * deepest and _has_two(colored.argmin(axis=1)):
        hazy = black > max(TONER, 0.83 * deepest)  # Haze pales toner as much as plastic.
        if hazy or deepest > FADED or (_has_two(colored.argmax(axis=1)) and faults.paleness(picture) > faults.INFRARED):
            yield Fault(Trouble.GLARE if glare or hazy else Trouble.INFRARED, deepest > FADED)


def _has_two(channels: NDArray[np.intp]) -> bool:
    return bool(np.sort(np.bincount(channels, minlength=3))[1] > 10)


def allow_for_infrared(evidence: MatEvidence, picture: Picture, colors: Sequence[str]) -> MatEvidence:
    """A trace of infrared turns blue purple and orange red before the paper shows anything.

    Pale plastic looks the same. So where no color is deep, either name is as likely, and the totals or the players
    settle it.
    """
    paleness = cache(partial(faults.paleness, picture))

    def may_be_misnamed(piece: Detection, bluish: float) -> bool:
        blue, green, red = piece.tint
        if LOOKALIKES.get(piece.color) not in (colors or piece.colors) or evidence.kind != "pyramid":
            return False
        if piece.color == "purple":
            return red - green < bluish * (blue - green)
        return min(piece.tint) > DEEP and green - blue > (ORANGE - REDDENING * (paleness() - 0.2)) * (red - blue)

    def doubted(piece: Detection) -> Detection:
        pair = (piece.color, LOOKALIKES[piece.color])
        return replace(piece, colors={**piece.colors, **dict.fromkeys(pair, sum(piece.colors[of] for of in pair) / 2)})

    colored = [piece for piece in evidence.detections if piece.is_lone and max(piece.tint) - min(piece.tint) > 0.1]
    suspect = {piece.color for piece in colored if may_be_misnamed(piece, VERY_BLUISH)}
    deep = any(min(piece.tint) < DEEP for piece in colored)
    if not suspect or paleness() < (faults.INFRARED if deep else faults.TRACE_OF_INFRARED):
        return evidence
    detections = tuple(
        doubted(piece) if piece.color in suspect and may_be_misnamed(piece, BLUISH) else piece
        for piece in evidence.detections
    )
    return replace(evidence, detections=detections, flaw=evidence.flaw or Trouble.INFRARED)


def print_scale(picture: Picture, pose: MatPose) -> float:
    """By how far the paper reaches past the outline. It is about 1 unless three of its edges show and agree."""
    points = pose.to_pixels(_AROUND_MM).astype(np.float32)
    x, y = cv2.split(points.reshape(-1, _ALONG.shape[1], 2))
    pixels = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    levels = np.log(np.array(cv2.split(pixels)).reshape(3, 4, *_ALONG.shape) + np.float32(20))
    steps = np.abs(levels[:, :, 2:] - levels[:, :, :-2]).max(axis=0)
    found = _OUT[((steps > PAPER_EDGE).mean(axis=2) > 0.5).argmax(axis=1) + 2, 0]
    usual = np.median(found)
    return float(1 / usual) if np.sum(np.abs(found / usual - 1) < 0.06) > 2 else 1.0


def _votes_for_small_print(scan: Scan, kind: PieceKind) -> int:
    """Each piece that lies by itself is measured. One of the usual size counts against."""
    paints, unit = scan.surfaces[: len(PAINTS)], CELL_MM / 2
    plastic = cv2.resize(paints.sum(axis=0) + scan.surfaces[-2:].sum(axis=0), None, fx=2, fy=2) > 0.5
    votes = 0
    for contour in cv2.findContours(plastic.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = cv2.contourArea(contour) * unit**2
        if area < 100 or contour.min() == 0 or (contour.max(axis=0) + 1 == plastic.shape[::-1]).any():
            continue
        width, length = sorted(side * unit for side in cv2.minAreaRect(contour)[1])
        if kind == "zoob" and 0.22 < width / length < 0.36 and 0.1 < area / length**2 < 0.23:
            large, usual = length > ZOOB_MM and _has_waist(contour), 55 < length <= ZOOB_MM
        elif kind == "pyramid" and area > 0.92 * cv2.contourArea(cv2.convexHull(contour)) * unit**2:
            large, usual = PYRAMID_MM2 < area < 3 * PYRAMID_MM2, area < PYRAMID_MM2 / 5
        else:
            continue
        if large:
            inside = cv2.fillPoly(np.zeros(paints.shape[1:], np.uint8), [contour // 2], (1,)) > 0
            shares = paints[:, inside].sum(axis=1)
            large = shares.max() > 0.75 * shares.sum() > 0.4 * inside.sum()
        votes += 2 * large - usual
    return int(votes)


def _has_waist(contour: Picture) -> bool:
    """One ZOOB piece is thin in the middle. Two that are joined, or lie across each other, are thickest there."""
    corners = cv2.boxPoints(cv2.minAreaRect(contour))
    across = min(corners[1] - corners[0], corners[2] - corners[1], key=np.linalg.norm)
    points = (corners.mean(axis=0) + share * across for share in (0, -0.42, 0.42))
    middle, *sides = (cv2.pointPolygonTest(contour, point.tolist(), True) for point in points)
    return middle > -1 and max(sides) < 0
