"""How far the proposals are from the truth."""

import msgspec
import numpy as np

from assistant.games import GAMES
from assistant.storage import boxes
from tests.vision.teaching import art
from vision.pictures import decode_picture
from vision.teaching import faces, outlines, spaces

COLORS = ["orange", "yellow", "red", "gray", "blue"]


def our_board() -> art.Board:
    box = boxes.shipped(GAMES)["zoob"]
    board = msgspec.json.decode(box.data)["board"]
    names = [space["id"] for space in board["spaces"]]
    places = [(space["kind"], space["x"], space["y"]) for space in board["spaces"]]
    links = {tuple(map(names.index, link)) for link in board["links"]}
    return art.Board(
        decode_picture(box.pictures[board["picture"]]), places, links, (board["width_mm"], board["height_mm"])
    )


def our_tiles() -> list[art.Tile]:
    box = boxes.shipped(GAMES)["zoo"]
    data = msgspec.json.decode(box.data)
    return [
        art.Tile(
            decode_picture(box.pictures[tile["picture"]]), tile["paths"], [tuple(half.values()) for half in halves]
        )
        for tile in data["tiles"] + data["start_tiles"]
        for halves in [tile.get("halves", [])]
    ]


def board_score(board, **camera):
    photo, (corners,) = art.photograph([(board.picture, (0, 0), board.size_mm, 0)], **camera)
    found = outlines.find_board(photo)
    flat = outlines.flattened(photo, found, (1600, round(1600 / outlines.aspect(found, photo.shape))))
    points, radius = spaces.find_spaces(flat)
    apart = np.linalg.norm(np.array(points)[:, None] * board.size_mm - [space[1:] for space in board.spaces], axis=2)
    real = [int(row.argmin()) if row.min() < 8 else None for row in apart]
    links = {frozenset((real[one], real[other])) for one, other in spaces.find_links(flat, points, radius)}
    return {
        "corner_error_px": np.abs(found - corners).max(),
        "spaces": len(board.spaces),
        "spaces_wrong": len(board.spaces) - len(set(real) - {None}) + real.count(None),
        "links": len(board.links),
        "links_wrong": len(links ^ set(map(frozenset, board.links))),
    }


def tiles_score(tiles, **camera):
    things = art.spread([tile.picture for tile in tiles], (96, 48), round((len(tiles) / 1.5) ** 0.5), camera["seed"])
    photo, corners = art.photograph(things, **camera)
    found = outlines.find_parts(photo, (1.7, 2.35))
    pairs = [
        (tile, cut) for tile, at in zip(tiles, corners, strict=True) for cut in found if np.abs(cut - at).max() < 10
    ]
    read = faces.read_faces([outlines.flattened(photo, cut, (480, 240)) for _, cut in pairs], COLORS)
    score = {"tiles": len(tiles), "tiles_wrong": len(tiles) + len(found) - 2 * len(pairs)}
    score |= dict.fromkeys(("edges", "exits_wrong", "halves", "colors_wrong", "stars_wrong"), 0)
    for (tile, _), face in zip(pairs, read, strict=True):
        exits = {list(art.EXITS)[way] for path in face.paths for way in path}
        score["edges"] += len(art.EXITS)
        score["exits_wrong"] += len(exits ^ {way for path in tile.paths for way in path})
        for (color, stars), said, counted in zip(tile.halves, face.colors, face.stars, strict=False):
            score["halves"] += 1
            score["colors_wrong"] += color != said
            score["stars_wrong"] += stars != counted
    return score
