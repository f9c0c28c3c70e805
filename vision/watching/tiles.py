"""Following the zoos and the row from frame to frame."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import cv2
import numpy as np

from vision.frames import Picture, strongest
from vision.sightings import ROW, RowSighting, Sighting, TileGroupSighting, Watch
from vision.tiles.appearance import Matrix
from vision.tiles.catalog import Catalog
from vision.tiles.reader import TileReader, whole
from vision.tiles.regions import Patch, patches, warnings
from vision.tiles.still import labels, with_patches
from vision.watching import difference
from vision.watching.following import Label
from vision.watching.lookout import Lookout
from vision.watching.scene import Scene
from vision.watching.spot import STILL_S, Spot, State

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
"""While a hand rests at a zoo, a tile may still be in its fingers. After this, it is a forearm on the table."""
COVER_PATIENCE_S = 20.0
"""For so long, a zoo's tiles that went missing under a hand are put down to the hand."""
STAYED_CELLS = 0.2
HAND = "a hand is in the way"
LOST = "its start tile is hard to make out. Stand the shack on one half, and keep the other half clear"


@dataclass
class Watched:
    patch: Patch
    spot: Spot
    uncovered: Picture
    """The small picture of this reading."""
    outlines: Outlines
    """Of all the tiles in that picture."""
    state: State = State.SAME
    hidden_since: float | None = None
    """When a reading was first set aside because of a hand, or because the start tile was not found."""
    hidden_why: str = ""

    def look(self, scene: Scene) -> None:
        # A tile across the outline looks like an arm to the spot, so a covered place is read at once all the same.
        state = self.spot.look(scene)
        self.state = State.DUE if state is State.COVERED else state

    @property
    def resting(self) -> bool:
        return self.state is not State.MOVING

    def shown(self) -> Patch:
        why = self.hidden_why if self.resting else HAND
        if not why:
            return self.patch
        return replace(self.patch, seen=type(self.patch.seen)(sure=False, busy=why == HAND, why=why))


class TileFollower:
    """Reads a zoo or the row when it has changed and come to rest, and searches only what changed."""

    def __init__(self) -> None:
        self._watch: Watch | None = None
        self._reader: TileReader | None = None
        self._labels: tuple[Label, ...] = ()

    def labels(self) -> Sequence[Label]:
        return self._labels

    def follow(self, scene: Scene, watch: Watch, sighting: Sighting) -> Sighting:
        if self._watch is None or (watch.tiles, watch.start_tiles) != (self._watch.tiles, self._watch.start_tiles):
            self._begin(scene, watch)
        if self._reader is None:
            return sighting
        if scene.bumped or cv2.countNonZero(scene.moving):
            self._stirred_at[(scene.moving > 0) | scene.bumped] = scene.taken_at
        for region in self._regions.values():
            region.look(scene)
        due = [region for region in self._regions.values() if region.state is State.DUE]
        if self._lookout.due(scene) or due:
            self._read(scene, self._reader, due)
        sighting = with_patches(sighting, {name: region.shown() for name, region in self._regions.items()})
        if self._read_as is None:
            return sighting.with_regions({ROW: RowSighting(sure=False, busy=True, why=HAND)})
        return replace(sighting, warnings=(*sighting.warnings, *self._warnings))

    def _begin(self, scene: Scene, watch: Watch) -> None:
        self._watch = watch
        self._reader = TileReader(Catalog.of(watch)) if watch.tiles else None
        self._regions: dict[str, Watched] = {}
        self._lookout = Lookout()
        self._read_as: Picture | None = None
        """The small picture, each part as it was when last searched."""
        self._searched_all_at = -math.inf
        self._stirred_at = np.full(scene.moving.shape, -math.inf)
        self._homes: dict[str, tuple[str, Matrix]] = {}
        self._warnings: tuple[str, ...] = ()
        self._labels = ()

    def _read(self, scene: Scene, reader: TileReader, due: Collection[Watched]) -> None:
        areas = self._changed_areas(scene)
        areas += [region.patch.outline for region in due if region.hidden_why == LOST]
        areas += reader.around_suspects() if due else []
        self._lookout.searched(scene)
        if not areas and not due:
            return
        picture = scene.large
        reader.read(picture, areas, {name for region in due for name in region.patch.tiles})
        found = patches(reader, picture.shape, self._stayed(reader))
        outlines = {name: reader.outline(tile) for name, tile in reader.fits.items()}
        for name in {*found, *self._regions}:
            self._update(scene, name, found.get(name), outlines)
        for name, region in self._regions.items():
            if region.resting and not region.hidden_why:
                self._homes |= {
                    tile: (name, reader.fits[tile].middle) for tile in region.patch.tiles if tile in reader.fits
                }
        coins = (Label("coins", outline.tolist(), private=True) for outline in reader.shacks())
        self._labels = (*(Label(**label._asdict()) for label in labels(reader, found)), *coins)
        self._warnings = warnings(reader, found, picture.shape)

    def _stayed(self, reader: TileReader) -> dict[str, str]:
        """The zoo or row of each tile that lies where it lay."""
        for name, found in reader.fits.items():
            cell_px = math.hypot(*found.pose[:2, 0])
            if name in self._homes and math.dist(self._homes[name][1], found.middle) > STAYED_CELLS * cell_px:
                del self._homes[name]
        return {name: home for name, (home, _) in self._homes.items()}

    def _changed_areas(self, scene: Scene) -> list[Matrix]:
        """What has come to rest looking other than when it was last searched, in large pixels."""
        stirring = (self._stirred_at > scene.taken_at - STILL_S).astype(np.uint8)
        stirring = np.asarray(cv2.dilate(stirring, np.ones((2 * STIR_MARGIN_PX + 1,) * 2, np.uint8)))
        areas = [] if self._read_as is None else self._changes(scene, self._read_as, stirring)
        overdue = scene.taken_at - self._searched_all_at > SEARCH_ALL_S and not (areas or stirring.any())
        if self._read_as is None or overdue:
            self._read_as, self._searched_all_at = scene.soft.copy(), scene.taken_at
            cv2.bitwise_not(self._read_as, self._read_as, stirring)
            return [whole(scene.large)]
        return areas

    def _changes(self, scene: Scene, before: Picture, stirring: Picture) -> list[Matrix]:
        before = difference.exposed_like(before, scene.soft)
        apart = cv2.absdiff(before, scene.soft)
        changed = cv2.subtract(difference.above(strongest(apart), CHANGE_LEVELS), stirring * 255)
        around = cv2.dilate(changed, np.ones((2 * CHANGE_MARGIN_PX + 1,) * 2, np.uint8))
        areas, unsearched = [], changed.copy()
        for outline in cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            if cv2.countNonZero(changed[y : y + height, x : x + width]) >= SMALLEST_CHANGE_PX:
                hull = cv2.convexHull(outline)
                areas.append(scene.scale * (hull.reshape(-1, 2) + 0.5))
                cv2.fillConvexPoly(unsearched, hull, (0,))
        # Fainter differences are light. If they were kept, noise would lift some over the limit at every reading.
        self._read_as = scene.soft.copy()
        cv2.copyTo(before, cv2.max(unsearched, stirring), self._read_as)
        return areas

    def _update(self, scene: Scene, name: str, patch: Patch | None, outlines: Outlines) -> None:
        region = self._regions.get(name)
        if region is None:
            if patch:
                self._watch_anew(scene, name, patch, outlines)
        elif region.resting and (region.state is State.DUE or not patch or patch.seen != region.patch.seen):
            why, patience_s = _reason_to_wait(scene, region, patch, outlines)
            since = scene.taken_at if region.hidden_since is None else region.hidden_since
            if why and scene.taken_at - since < patience_s:
                region.hidden_since, region.hidden_why = since, why
                region.spot.was_read(scene, sure=False)
            elif patch:
                self._watch_anew(scene, name, patch, outlines)
            else:
                del self._regions[name]

    def _watch_anew(self, scene: Scene, name: str, patch: Patch, outlines: Outlines) -> None:
        region = self._regions.get(name)
        if region and patch.tiles == region.patch.tiles and _alike(patch.outline, region.patch.outline):
            covered = region.spot.hand and patch.seen == region.patch.seen and _arm_at(scene, region, outlines)
            bare = (region.uncovered, region.outlines) if covered else (scene.soft, outlines)
            region.spot.was_read(scene, sure=patch.seen.sure)
            self._regions[name] = Watched(replace(patch, outline=region.patch.outline), region.spot, *bare)
            return
        spot = Spot.around(scene, patch.outline)
        if spot.stirs(scene):
            self._regions[name] = Watched(patch, spot, scene.soft, outlines, State.MOVING)
        else:
            spot.was_read(scene, sure=patch.seen.sure)
            self._regions[name] = Watched(patch, spot, scene.soft, outlines)


def _reason_to_wait(scene: Scene, region: Watched, patch: Patch | None, outlines: Outlines) -> tuple[str, float]:
    """Why not to believe a new reading yet, and for how long."""
    old, new = region.patch.seen, patch.seen if patch else None
    vanished = isinstance(old, TileGroupSighting) and not outlines.keys() >= set(region.patch.tiles)
    if vanished and _arm_at(scene, region, outlines, faint=True):
        return HAND, COVER_PATIENCE_S
    if region.spot.hand and new != old and _arm_at(scene, region, outlines):
        return HAND, HAND_PATIENCE_S
    if new is None and isinstance(old, TileGroupSighting):
        return LOST, COVER_PATIENCE_S
    return "", 0.0


def _arm_at(scene: Scene, region: Watched, outlines: Outlines, *, faint: bool = False) -> bool:
    """Whether something reaches into a region that the tiles, where they lay and where they lie, do not explain.

    Skin on wood hardly shows. With `faint`, any change as large as a hand counts.
    """

    def mask(polygons: list[Matrix], margin_px: int) -> Picture:
        drawn = np.zeros(scene.moving.shape, np.uint8)
        for polygon in polygons:
            corners = [np.rint(polygon / scene.scale).astype(np.int32)]
            cv2.polylines(cv2.fillPoly(drawn, corners, (255,)), corners, True, (255,), 2 * margin_px + 1)
        return drawn

    inside = mask([region.patch.outline], 0)
    x, y, width, height = cv2.boundingRect(inside)
    box = np.s_[
        max(0, y - ARM_MARGIN_PX) : y + height + ARM_MARGIN_PX, max(0, x - ARM_MARGIN_PX) : x + width + ARM_MARGIN_PX
    ]
    now = scene.soft[box]
    before = difference.exposed_like(region.uncovered[box], now).copy()
    cv2.copyTo(now, mask([*region.outlines.values(), *outlines.values()], TILE_MARGIN_PX)[box], before)
    changed = difference.above(strongest(cv2.absdiff(before, now)), CHANGE_LEVELS)
    return (faint and cv2.countNonZero(changed) > difference.HAND_PX) or difference.arm_reaches(
        before, now, inside[box]
    )


def _alike(one: Matrix, other: Matrix) -> bool:
    """Whether two outlines are within a pixel or two of the small picture."""
    return bool(np.allclose([one.min(axis=0), one.max(axis=0)], [other.min(axis=0), other.max(axis=0)], atol=6))
