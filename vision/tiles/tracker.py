"""Tracks the groups of tiles and the row from frame to frame."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

import cv2
import numpy as np

from i18n import tr
from vision.frames import Picture, strongest
from vision.sightings import ROW, Region, RowSighting, Sighting, TileGroupSighting, Watch
from vision.tiles.appearance import Matrix
from vision.tiles.catalog import Catalog
from vision.tiles.reader import TileReader, whole
from vision.tiles.regions import TileRegion, tile_regions, warnings
from vision.tiles.still import labels, tile_sighting
from vision.tracking import difference
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import STILL_S, PlaceStatus
from vision.tracking.tracker import Label, TrackedPlace, Tracker

Outlines: TypeAlias = Mapping[str, Matrix]

CHANGE_LEVELS = 18
"""Of 255, in the small picture at equal exposure. Any art has spots that differ more from any table."""
SMALLEST_CHANGE_PX = 60
"""In the small picture: a sixth of a half."""
CHANGE_MARGIN_PX = 12
"""Half a cell and more: when a hand lets go of a tile's corner, the middle of that half is searched."""
STIR_MARGIN_PX = 6
SEARCH_ALL_S = 60.0
"""In case a change was overlooked. It waits for a moment in which there is nothing else to read."""
TILE_MARGIN_PX = 3
ARM_MARGIN_PX = 30
"""Around a region, in the small picture: an arm crosses all of it."""
HAND_PATIENCE_S = 1.5
"""While a hand rests at a group, a tile may still be in its fingers. After this, it is a forearm on the table."""
COVER_PATIENCE_S = 20.0
"""For so long, a group's tiles that went missing under a hand are put down to the hand."""
SHIFTED_PX = 6
"""A pixel or two of the small picture."""
STAYED_CELLS = 0.2
HAND = tr("a hand is in the way")
LOST = "lost"
"""The start tile is not found. The words for that name the game's marker."""


class _Tiles(TrackedPlace[TileRegion]):
    """A group or the row. It is lost while new readings are set aside, for a hand or a start tile that is not found."""

    def __init__(self, frame: ComparedFrame, pose: TileRegion) -> None:
        super().__init__(frame, pose)
        self.uncovered = frame.soft
        """The small picture of the last reading with no arm in it."""
        self.outlines: Outlines = {}
        """Of all the tiles in that picture."""
        self.why_lost = ""

    def holds(self, pose: TileRegion) -> bool:
        bounds = [[each.corners.min(axis=0), each.corners.max(axis=0)] for each in (pose, self.anchor)]
        return pose.tiles == self.anchor.tiles and bool(np.allclose(bounds[0], bounds[1], atol=SHIFTED_PX))

    @property
    def resting(self) -> bool:
        return self.status is not PlaceStatus.MOVING


class TileTracker(Tracker[TileRegion, _Tiles]):
    """Reads a group of tiles or the row when it has changed and come to rest, and searches only what changed."""

    def __init__(self) -> None:
        super().__init__(_Tiles)
        self._watch = Watch()
        self._reader: TileReader | None = None
        self._labels: tuple[Label, ...] = ()
        self.mirrored = False
        """Whether the frames have to be flipped. Nothing is read in them until they are."""

    def labels(self) -> Sequence[Label]:
        return self._labels

    def track(self, frame: ComparedFrame, watch: Watch) -> Sighting:
        if (watch.tiles, watch.start_tiles) != (self._watch.tiles, self._watch.start_tiles):
            self._begin(frame, watch)
        if self._reader is None:
            return Sighting()
        if frame.bumped or cv2.countNonZero(frame.moving):
            self._stirred_at[(frame.moving > 0) | frame.bumped] = frame.taken_at
        self._update_motion(frame)
        for place in self._places.values():
            # A tile across the outline looks like an arm, so a covered place is read at once all the same.
            place.status = PlaceStatus.DUE if place.status is PlaceStatus.COVERED else place.status
        if self._scheduler.due(frame) or self._due():
            self._read(frame, self._reader, self._due())
        if self._read_as is None:
            return Sighting({ROW: RowSighting(sure=False, busy=True, why=HAND)})
        return tile_sighting({name: self._reported(place) for name, place in self._places.items()}, self._warnings)

    def _reported(self, place: _Tiles) -> Region:
        if place.resting and place.lost_at is None:
            return place.pose.seen
        why = place.why_lost if place.resting else HAND
        if why == LOST:
            # Translators: follows the name of one player's tiles and a colon. {marker} is "shack".
            why = tr(
                "its start tile is hard to make out. Stand the {marker} on one half, and keep the other half clear",
                marker=self._watch.tile_words.marker,
            )
        return type(place.pose.seen)(sure=False, busy=why == HAND, why=why)

    def _begin(self, frame: ComparedFrame, watch: Watch) -> None:
        self._forget()
        self._watch = watch
        self._reader = TileReader(Catalog.of(watch)) if watch.tiles else None
        self._read_as: Picture | None = None
        """The small picture, each part as it was when last searched."""
        self._searched_all_at = -math.inf
        self._stirred_at = np.full(frame.moving.shape, -math.inf)
        self._homes: dict[str, tuple[str, Matrix]] = {}
        self._warnings: tuple[str, ...] = ()
        self._labels = ()

    def _read(self, frame: ComparedFrame, reader: TileReader, due: Collection[_Tiles]) -> None:
        areas = self._changed_areas(frame)
        areas += [place.anchor.corners for place in due if place.lost_at is not None and place.why_lost == LOST]
        areas += reader.around_suspects() if due else []
        self._scheduler.searched(frame)
        if not areas and not due:
            return
        picture = frame.large
        reader.read(picture, areas, {name for place in due for name in place.pose.tiles})
        self.mirrored = _found_flipped(picture, reader.catalog, areas) if reader.mirrored is None else reader.mirrored
        if self.mirrored:
            return
        found = tile_regions(reader, picture.shape, self._stayed(reader))
        outlines = {name: reader.outline(tile) for name, tile in reader.fits.items()}
        for name in {*found, *self._places}:
            self._update(frame, name, found.get(name), outlines)
        for name, place in self._places.items():
            if place.resting and place.lost_at is None:
                self._homes |= {
                    tile: (name, reader.fits[tile].middle) for tile in place.pose.tiles if tile in reader.fits
                }
        markers = (Label("marker", outline.tolist(), private=True) for outline in reader.marked_halves())
        self._labels = (*labels(reader, found), *markers)
        self._warnings = warnings(reader, found, picture.shape)

    def _stayed(self, reader: TileReader) -> dict[str, str]:
        """The group or row of each tile that lies where it lay."""
        for name, found in reader.fits.items():
            cell_px = math.hypot(*found.pose[:2, 0])
            if name in self._homes and math.dist(self._homes[name][1], found.middle) > STAYED_CELLS * cell_px:
                del self._homes[name]
        return {name: home for name, (home, _) in self._homes.items()}

    def _changed_areas(self, frame: ComparedFrame) -> list[Matrix]:
        """What has come to rest looking other than when it was last searched, in large pixels."""
        stirring = (self._stirred_at > frame.taken_at - STILL_S).astype(np.uint8)
        stirring = np.asarray(cv2.dilate(stirring, np.ones((2 * STIR_MARGIN_PX + 1,) * 2, np.uint8)))
        areas = [] if self._read_as is None else self._changes(frame, self._read_as, stirring)
        overdue = frame.taken_at - self._searched_all_at > SEARCH_ALL_S and not (areas or stirring.any())
        if self._read_as is None or overdue:
            self._read_as, self._searched_all_at = frame.soft.copy(), frame.taken_at
            cv2.bitwise_not(self._read_as, self._read_as, stirring)
            return [whole(frame.large)]
        return areas

    def _changes(self, frame: ComparedFrame, before: Picture, stirring: Picture) -> list[Matrix]:
        before = difference.exposed_like(before, frame.soft)
        apart = cv2.absdiff(before, frame.soft)
        changed = cv2.subtract(difference.above(strongest(apart), CHANGE_LEVELS), stirring * 255)
        around = cv2.dilate(changed, np.ones((2 * CHANGE_MARGIN_PX + 1,) * 2, np.uint8))
        areas, unsearched = [], changed.copy()
        for outline in cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            if cv2.countNonZero(changed[y : y + height, x : x + width]) >= SMALLEST_CHANGE_PX:
                hull = cv2.convexHull(outline)
                areas.append(frame.scale * (hull.reshape(-1, 2) + 0.5))
                cv2.fillConvexPoly(unsearched, hull, (0,))
        # Fainter differences are light. If they were kept, noise would lift some over the limit at every reading.
        self._read_as = frame.soft.copy()
        cv2.copyTo(before, cv2.max(unsearched, stirring), self._read_as)
        return areas

    def _update(self, frame: ComparedFrame, name: str, found: TileRegion | None, outlines: Outlines) -> None:
        """Take up a new reading of a region, or its absence, unless there is a reason to wait."""
        old = self._places.get(name)
        if old:
            if not old.resting or (old.status is not PlaceStatus.DUE and found and found.seen == old.pose.seen):
                return
            why, patience_s = _reason_to_wait(frame, old, found, outlines)
            since = frame.taken_at if old.lost_at is None else old.lost_at
            if why and frame.taken_at - since < patience_s:
                old.lost_at, old.why_lost = since, why
                old.motion.was_read(frame, sure=False)
                return
        if found is None:
            del self._places[name]
            return
        covered = old and old.motion.hand and found.seen == old.pose.seen and _arm_at(frame, old, outlines)
        place = self._put(frame, name, found)
        if place is not old or not covered:
            place.uncovered, place.outlines = frame.soft, outlines
        if place.resting:
            place.motion.was_read(frame, sure=found.seen.sure)


def _found_flipped(picture: Picture, catalog: Catalog, areas: Sequence[Matrix]) -> bool:
    """Some art is not found at all in a mirrored picture."""
    reader = TileReader(catalog)
    reader.read(cv2.flip(picture, 1), [area * (-1, 1) + (picture.shape[1] - 1, 0) for area in areas])
    return reader.mirrored is False


def _reason_to_wait(
    frame: ComparedFrame, place: _Tiles, found: TileRegion | None, outlines: Outlines
) -> tuple[str, float]:
    """Why not to believe a new reading yet, and for how long."""
    old, new = place.pose.seen, found.seen if found else None
    vanished = isinstance(old, TileGroupSighting) and not outlines.keys() >= set(place.pose.tiles)
    if vanished and _arm_at(frame, place, outlines, faint=True):
        return HAND, COVER_PATIENCE_S
    if place.motion.hand and new != old and _arm_at(frame, place, outlines):
        return HAND, HAND_PATIENCE_S
    if new is None and isinstance(old, TileGroupSighting):
        return LOST, COVER_PATIENCE_S
    return "", 0.0


def _arm_at(frame: ComparedFrame, place: _Tiles, outlines: Outlines, *, faint: bool = False) -> bool:
    """Whether something reaches into a region that the tiles, where they lay and where they lie, do not explain.

    Skin on wood hardly shows. With `faint`, any change as large as a hand counts.
    """

    def mask(polygons: list[Matrix], margin_px: int) -> Picture:
        drawn = np.zeros(frame.moving.shape, np.uint8)
        for polygon in polygons:
            corners = [np.rint(polygon / frame.scale).astype(np.int32)]
            cv2.polylines(cv2.fillPoly(drawn, corners, (255,)), corners, True, (255,), 2 * margin_px + 1)
        return drawn

    inside = mask([place.anchor.corners], 0)
    x, y, width, height = cv2.boundingRect(inside)
    box = np.s_[
        max(0, y - ARM_MARGIN_PX) : y + height + ARM_MARGIN_PX, max(0, x - ARM_MARGIN_PX) : x + width + ARM_MARGIN_PX
    ]
    now = frame.soft[box]
    before = difference.exposed_like(place.uncovered[box], now).copy()
    cv2.copyTo(now, mask([*place.outlines.values(), *outlines.values()], TILE_MARGIN_PX)[box], before)
    changed = difference.above(strongest(cv2.absdiff(before, now)), CHANGE_LEVELS)
    return (faint and cv2.countNonZero(changed) > difference.HAND_PX) or difference.arm_reaches(
        before, now, inside[box]
    )
