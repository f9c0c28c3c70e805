"""From photos to a draft of zoo tiles: they are cut out, and their paths, colors and stars are guessed."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from msgspec.structs import replace

from assistant.games.zoo import Zoo
from assistant.games.zoo.edition import EXITS
from assistant.games.zoo.teaching.draft import DraftTile, ZooDraft
from assistant.rules.box import Box
from assistant.teaching.cropping import LAY_APART, PHOTO_PX, Cropper, find_all, find_one, left_out
from assistant.teaching.drafts import Corners, Crop, TrialResult, changed, find, next_id
from i18n import joined, listed, tr, trn
from vision import annotation
from vision.frames import Picture
from vision.sightings import Region
from vision.teaching import faces, outlines
from vision.tiles import Catalog, read_still

MAX_TILES = 45
"""Well above what the game comes with."""
TILE_PX = 480
TILE_ASPECTS = (1.7, 2.35)
SAME_TILE = 0.9
"""Two photos of one tile are at least 0.95 alike, and two tiles of one edition at most 0.8."""
_MIDDLE: Corners = ((0.2, 0.3), (0.8, 0.3), (0.8, 0.7), (0.2, 0.7))


def read_tiles(draft: ZooDraft, cropper: Cropper, photo: Picture, _: int) -> tuple[ZooDraft, str]:
    cropper.progress(tr("Looking for tiles"), 0.2)
    if not (found := find_all(photo, TILE_ASPECTS)):
        raise ValueError(joined(tr("I found no tiles in that picture."), LAY_APART, tr("Or add them one by one.")))
    return _with_tiles(draft, cropper, photo, found)


def read_tile(draft: ZooDraft, cropper: Cropper, photo: Picture, _: int) -> tuple[ZooDraft, str]:
    """One tile, wherever it may be: its corners can be dragged afterward."""
    cropper.progress(tr("Looking for the tile"), 0.2)
    photo = outlines.reduced(photo, PHOTO_PX // 2)
    corners = find_one(photo)
    draft, words = _with_tiles(draft, cropper, photo, [corners or _MIDDLE])
    return draft, words if corners else tr("I could not make out the tile's edges. Adjust its corners.")


def recrop_tile(draft: ZooDraft, cropper: Cropper, corners: Corners, number: int) -> tuple[ZooDraft, str]:
    """A tile whose corners have moved far is read again. Its title and bushes stay, and so does a start tile."""
    old = find(draft.tiles, number)
    cut = cropper.recrop(old.cut, corners, TILE_PX, aspect=2)
    draft = replace(draft, tiles=changed(draft.tiles, number, cut=cut))
    if np.abs(np.array(cut.corners) - old.cut.corners).max() <= np.ptp(cut.corners, axis=0).min() / 4:
        return _with_twins(draft, cropper), ""
    read = find(_guess(draft, cropper, {tile.id: tile.cut for tile in draft.tiles}), number)
    start = old.start or read.start
    tiles = changed(draft.tiles, number, paths=read.paths, colors=read.colors, stars=read.stars, start=start)
    return _with_twins(replace(draft, tiles=tiles), cropper).with_guesses(f"tile {number}"), tr("I read the tile anew.")


def _with_tiles(draft: ZooDraft, cropper: Cropper, photo: Picture, found: Sequence[Corners]) -> tuple[ZooDraft, str]:
    name, old = cropper.store(photo), {tile.id: tile.cut for tile in draft.tiles}
    cuts = [cropper.crop(photo, name, corners, TILE_PX, aspect=2) for corners in found]
    known = [cropper.load(cut.picture) for cut in old.values()]
    new = [cuts[at] for at in faces.new_among([cropper.load(cut.picture) for cut in cuts], known, SAME_TILE)]
    if len(old) + len(new) > MAX_TILES:
        raise ValueError(
            tr("That would make {number} tiles, and a box may have {most}.", number=len(old) + len(new), most=MAX_TILES)
        )
    words = [trn("I found {count} new tile.", "I found {count} new tiles.", len(new)), left_out(len(cuts) - len(new))]
    read = _guess(draft, cropper, old | dict(enumerate(new, next_id(draft.tiles))))
    # Start tiles that were photographed first show as such only now, beside tiles that have stars.
    earlier = [
        replace(tile, start=True)
        if again.start and not any(tile.stars) and f"tile {tile.id}" in draft.guesses
        else tile
        for tile, again in zip(draft.tiles, read, strict=False)
    ]
    tiles = read[len(old) :]
    if unread := sum(not (tile.start or all(tile.stars)) for tile in tiles):
        # Translators: {number} counts tiles.
        words.append(
            tr("I could not count the stars on {number}: you will be asked. A closer photo helps.", number=unread)
        )
    draft = replace(draft, tiles=(*earlier, *tiles)).with_guesses(*(f"tile {tile.id}" for tile in tiles))
    return _with_twins(draft, cropper), joined(*words)


def _guess(draft: ZooDraft, cropper: Cropper, cuts: dict[int, Crop]) -> list[DraftTile]:
    """Stars are left unknown unless most tiles show some on both halves, as then the few that were found are chance."""
    size = TILE_PX, TILE_PX // 2
    flats = [cv2.resize(cropper.load(cut.picture), size, interpolation=cv2.INTER_AREA) for cut in cuts.values()]
    read = faces.read_faces(
        flats, list(draft.colors), lambda share: cropper.progress(tr("Reading paths and stars"), 0.5 + share / 2)
    )
    has_stars = sum(all(face.stars) for face in read) > len(read) / 2
    return [
        DraftTile(
            number,
            cut,
            tuple(tuple(EXITS[way] for way in path) for path in face.paths),
            (face.colors[0], face.colors[1]),
            (min(face.stars[0], 9), min(face.stars[1], 9)) if has_stars else (0, 0),
            start=has_stars and not any(face.stars),
        )
        for (number, cut), face in zip(cuts.items(), read, strict=True)
    ]


def _with_twins(draft: ZooDraft, cropper: Cropper) -> ZooDraft:
    flats = [cropper.load(tile.cut.picture) for tile in draft.tiles]
    alike, pairs = faces.likeness(flats, flats) > SAME_TILE, combinations(enumerate(draft.tiles), 2)
    return replace(draft, twins=tuple((one.id, other.id) for (i, one), (j, other) in pairs if alike[i, j]), trial=None)


def try_tiles(draft: ZooDraft, box: Box, cropper: Cropper, picture: Picture) -> ZooDraft:
    canvas, labels = picture.copy(), read_still(picture, Catalog.of(Zoo(box).references)).labels
    for label in labels:
        annotation.outline(canvas, label.points, label.text, Region())
    found = {int(label.text) for label in labels} | set(draft.trial.recognized if draft.trial else ())
    lines = [
        tr("I recognize {number} of your {total} tiles in this picture.", number=len(labels), total=len(draft.tiles))
    ]
    if left := [tile.name for tile in draft.tiles if tile.id not in found]:
        lines.append(
            tr("Not seen yet: {numbers}. Lay them out and try again, or photograph them anew.", numbers=listed(left))
        )
    return replace(draft, trial=TrialResult(cropper.store(canvas), tuple(lines), not left, tuple(sorted(found))))
