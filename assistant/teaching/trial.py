"""The trial: a draft's box is looked for in a picture of the table, as it will be in play."""

from collections.abc import Callable, Sequence

import numpy as np

from assistant.games.zoo import Zoo
from assistant.games.zoob import Zoob
from assistant.rules.box import Box
from assistant.rules.pieces import listed
from assistant.teaching.drafts import Draft, Trial
from vision import annotation
from vision.board import BoardReader
from vision.frames import Picture
from vision.sightings import Region, Shade
from vision.teaching.outlines import reduced
from vision.tiles import Catalog, read_still

TABLE_PX = 2304
"""The table camera's width. A finer photo would promise more than the camera can keep."""


def tried(draft: Draft, box: Box, picture: Picture, shades: Sequence[Shade], keep: Callable[[Picture], str]) -> Trial:
    picture = reduced(picture, TABLE_PX)
    canvas = picture.copy()
    if draft.game == "zoob":
        lines, passed = _board(Zoob(box), picture, canvas, shades)
        return Trial(keep(canvas), tuple(lines), passed)
    labels = read_still(picture, Catalog.of(Zoo(box).references)).labels
    for label in labels:
        annotation.outline(canvas, label.points, label.text, Region())
    found = {int(label.text) for label in labels} | set(draft.trial.tiles if draft.trial else ())
    left = [tile.name for tile in draft.tiles if tile.id not in found]
    lines = [f"I recognize {len(labels)} of your {len(draft.tiles)} tiles in this picture."]
    if left:
        lines.append(f"Not seen yet: {listed(left)}. Lay them out and try again, or photograph them anew.")
    return Trial(keep(canvas), tuple(lines), not left, tuple(sorted(found)))


def _board(game: Zoob, picture: Picture, canvas: Picture, shades: Sequence[Shade]) -> tuple[list[str], bool]:
    reader, reference = BoardReader(game.reference), game.reference
    pose = reader.locator.find(picture)
    if pose is None:
        return ["I cannot find the board. Bring all of it into view, or photograph it anew without glare."], False
    reading = reader.read(picture, pose, tuple(game.board.starts), shades)
    seen = reading.sighting
    annotation.outline(canvas, pose.corners, "Board", seen)
    for name, middle in zip(reference.spots, pose.to_pixels(np.array(list(reference.spots.values()))), strict=True):
        annotation.ring(canvas, middle, reference.spot_radius_mm * pose.px_per_mm, "white", name)
    if not seen.sure:
        return [f"I find the board, but {seen.why}."], False
    lines = [f"The {color} pawn stands on {game.board[space].title}." for color, space in seen.pawns.items()]
    if missing := [color for color in game.board.starts if color not in seen.pawns]:
        lines.append(f"I see no {listed(missing, 'or')} pawn. If one is there, teach me its color.")
    return [f"I find the board and its {len(reference.spots)} spaces.", *lines], bool(seen.pawns)
