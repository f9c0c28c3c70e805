"""From photos to a draft: the board, the cards and the tiles are cut out, and what is on them is proposed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import cast

import cv2
import numpy as np
from msgspec.structs import replace

from assistant.games.zoo.edition import EXITS
from assistant.rules.pieces import numbered
from assistant.teaching.drafts import (
    MOST_SPACES,
    MOST_TILES,
    WHOLE,
    Board,
    Corners,
    Cut,
    Draft,
    Space,
    Tile,
    next_id,
)
from assistant.teaching.edits import board_of, changed, find, with_card
from assistant.teaching.work import Progress
from vision.frames import Picture
from vision.mats import find_mats
from vision.pictures import decode_picture
from vision.teaching import faces, outlines, spaces
from vision.tiles.appearance import Matrix, carried

PHOTO_PX = 3200
"""The long side that is kept of a photo: 4 pixels a millimeter when all tiles lie in it."""
BOARD_PX = 1600
CARD_PX = 560
TILE_SIZE = (480, 240)
TILE_ASPECTS = (1.7, 2.35)
CARD_ASPECTS = (1.15, 1.85)
SAME_TILE = 0.9
"""Two photos of one tile are at least 0.95 alike, and two tiles of one edition at most 0.8."""
LEAST_SIDE_PX = 24
_MIDDLE: Corners = ((0.2, 0.3), (0.8, 0.3), (0.8, 0.7), (0.2, 0.7))
_APART = "Lay them on a plain table, a finger's width apart, with some table around them."


@dataclass(frozen=True)
class Cutter:
    """Each method returns the new draft, and words about what was found."""

    draft: Draft
    read: Callable[[str], bytes]
    keep: Callable[[bytes], str]
    progress: Progress

    def board(self, picture: Picture) -> tuple[Draft, str]:
        self.progress("Looking for the board", 0.3)
        photo = outlines.reduced(picture, PHOTO_PX)
        found = outlines.find_board(photo)
        corners = _shares(found, photo) if found is not None else WHOLE
        board = self._proposed(self._flat_board(photo, self.kept(photo), corners))
        words = "Check that the four handles sit on the board's corners."
        if found is None:
            words = "I could not make out the board's edges. Drag the four handles to its corners."
        elif pose := next(iter(find_mats(photo).values()), None):
            on_table = carried(np.asarray(np.linalg.inv(pose.homography), np.float64), found)
            sides = np.linalg.norm(on_table - np.roll(on_table, 1, axis=0), axis=1)
            board = replace(board, long_mm=float(np.clip(round(max(sides[:2] + sides[2:]) / 2), 150, 1000)))
            words += " I measured its size by the mat."
        return replace(self.draft, board=board, trial=None), words

    def _flat_board(self, photo: Picture, name: str, corners: Corners) -> Board:
        cut, aspect = self._cut(photo, name, corners, BOARD_PX)
        return Board(cut, aspect, self.draft.board.long_mm) if self.draft.board else Board(cut, aspect)

    def _proposed(self, board: Board) -> Board:
        self.progress("Looking for the spaces", 0.55)
        flat = decode_picture(self.read(board.cut.picture))
        points, radius = spaces.find_spaces(flat)
        points = [(round(x, 4), round(y, 4)) for x, y in points[:MOST_SPACES]]
        self.progress("Following the paths", 0.8)
        links = tuple((one + 1, other + 1) for one, other in spaces.find_links(flat, points, radius))
        looks = spaces.looks(flat, points, radius)
        found = tuple(Space(at + 1, point, look=looks[at]) for at, point in enumerate(points))
        return replace(board, radius=radius, spaces=found, links=links)

    def board_corners(self, corners: Corners) -> tuple[Draft, str]:
        """Spaces that somebody has worked on stay where they are in the photo. Otherwise they are proposed anew."""
        old = board_of(self.draft)
        board = self._flat_board(self._photo(old.cut), old.cut.photo, corners)
        if not any(space.told for space in old.spaces):
            board = self._proposed(board)
            return replace(self.draft, board=board, trial=None), f"I found {len(board.spaces)} spaces."
        move = np.linalg.inv(_to_photo(corners)) @ _to_photo(old.cut.corners)
        points = carried(move, np.array([space.at for space in old.spaces])).clip(0, 1).round(4).tolist()
        moved = tuple(replace(space, at=(x, y)) for space, (x, y) in zip(old.spaces, points, strict=True))
        middle, rim = carried(move, np.array([(0.5, 0.5), (0.5 + old.radius, 0.5)])) / (1, board.aspect)
        board = replace(board, radius=float(np.linalg.norm(rim - middle)), spaces=moved, links=old.links)
        return replace(self.draft, board=board, trial=None), "The spaces have kept their places."

    def cards(self, picture: Picture) -> tuple[Draft, str]:
        self.progress("Looking for cards", 0.3)
        photo = outlines.reduced(picture, PHOTO_PX)
        found = outlines.find_parts(photo, CARD_ASPECTS)
        if not found:
            raise ValueError(f"I found no cards in that picture. {_APART}")
        name, cards = self.kept(photo), self.draft.cards
        for at, corners in enumerate(found):
            self.progress("Cutting out the cards", 0.6 + 0.4 * at / len(found))
            cards = with_card(cards)
            cards = changed(cards, cards[-1].id, cut=self._cut(photo, name, _shares(corners, photo), CARD_PX)[0])
        return replace(self.draft, cards=cards), f"I found {numbered(len(found), 'card')}."

    def card(self, picture: Picture, number: int) -> tuple[Draft, str]:
        self.progress("Looking for the card", 0.4)
        photo = outlines.reduced(picture, PHOTO_PX // 2)
        found = outlines.find_board(photo)
        cut, _ = self._cut(photo, self.kept(photo), WHOLE if found is None else _shares(found, photo), CARD_PX)
        return replace(self.draft, cards=changed(self.draft.cards, number, cut=cut)), "The card has its picture."

    def card_corners(self, number: int, corners: Corners) -> tuple[Draft, str]:
        old = find(self.draft.cards, number).cut
        if old is None:
            raise ValueError("Photograph the card first.")
        cut, _ = self._cut(self._photo(old), old.photo, corners, CARD_PX)
        return replace(self.draft, cards=changed(self.draft.cards, number, cut=cut)), "I cut the card out anew."

    def tiles(self, picture: Picture) -> tuple[Draft, str]:
        self.progress("Looking for tiles", 0.2)
        photo = outlines.reduced(picture, PHOTO_PX)
        found = outlines.find_parts(photo, TILE_ASPECTS)
        if not found:
            raise ValueError(f"I found no tiles in that picture. {_APART} Or add them one by one.")
        name = self.kept(photo)
        return self._with_tiles([self._tile_cut(photo, name, _shares(corners, photo)) for corners in found])

    def tile(self, picture: Picture) -> tuple[Draft, str]:
        """One tile, wherever it may be: its corners can be dragged afterward."""
        self.progress("Looking for the tile", 0.2)
        photo = outlines.reduced(picture, PHOTO_PX // 2)
        found = outlines.find_board(photo)
        corners = _MIDDLE if found is None else _shares(found, photo)
        draft, words = self._with_tiles([self._tile_cut(photo, self.kept(photo), corners)])
        return draft, "I could not make out the tile's edges. Adjust its corners." if found is None else words

    def tile_corners(self, number: int, corners: Corners) -> tuple[Draft, str]:
        old = find(self.draft.tiles, number)
        cut = self._tile_cut(self._photo(old.cut), old.cut.photo, corners)
        tiles = changed(self.draft.tiles, number, cut=cut)
        flats = [decode_picture(self.read(tile.cut.picture)) for tile in tiles]
        if np.abs(np.array(cut.corners) - old.cut.corners).max() > np.ptp(cut.corners, axis=0).min() / 4:
            fresh = self._read_tiles([(tile.id, tile.cut) for tile in tiles], flats)
            tiles = tuple(new if new.id == number else tile for tile, new in zip(tiles, fresh, strict=True))
        return replace(self.draft, tiles=tiles, twins=_twins(tiles, flats), trial=None), "I cut the tile out anew."

    def _with_tiles(self, cuts: Sequence[Cut]) -> tuple[Draft, str]:
        old = self.draft.tiles
        flats = [decode_picture(self.read(cut.picture)) for cut in (*(tile.cut for tile in old), *cuts)]
        known = faces.likeness(flats)[len(old) :, : len(old)].max(axis=1, initial=0) > SAME_TILE
        flats = [flat for flat, skip in zip(flats, [False] * len(old) + list(known), strict=True) if not skip]
        new = [cut for cut, skip in zip(cuts, known, strict=True) if not skip]
        if len(flats) > MOST_TILES:
            raise ValueError(f"That would make {len(flats)} tiles, and a box may have {MOST_TILES}.")
        every_cut = [*((tile.id, tile.cut) for tile in old), *enumerate(new, next_id(old))]
        tiles = (*old, *self._read_tiles(every_cut, flats)[len(old) :])
        words = f"I found {numbered(len(new), 'new tile')}."
        if known.any():
            words += f" I left out {known.sum()} that you had entered already."
        return replace(self.draft, tiles=tiles, twins=_twins(tiles, flats), trial=None), words

    def _read_tiles(self, cuts: Sequence[tuple[int, Cut]], flats: Sequence[Picture]) -> list[Tile]:
        sized = [cv2.resize(flat, TILE_SIZE, interpolation=cv2.INTER_AREA) for flat in flats]
        read = faces.read_faces(
            sized, list(self.draft.colors), lambda share: self.progress("Reading paths and stars", 0.5 + share / 2)
        )
        has_stars = sum(any(face.stars) for face in read) > len(read) / 2
        return [
            Tile(
                number,
                cut,
                tuple(tuple(EXITS[way] for way in path) for path in face.paths),
                (face.colors[0], face.colors[1]),
                (min(max(face.stars[0], 1), 9), min(max(face.stars[1], 1), 9)),
                start=has_stars and not any(face.stars),
                guessed=not all(face.stars) and (any(face.stars) or not has_stars),
            )
            for (number, cut), face in zip(cuts, read, strict=True)
        ]

    def _tile_cut(self, photo: Picture, name: str, corners: Corners) -> Cut:
        pixels = outlines.long_side_first(_pixels(corners, photo), photo.shape)
        return Cut(self.kept(outlines.flattened(photo, pixels, TILE_SIZE)), name, _shares(pixels, photo))

    def _cut(self, photo: Picture, name: str, corners: Corners, long_px: int) -> tuple[Cut, float]:
        pixels = _pixels(corners, photo)
        aspect = float(np.clip(outlines.aspect(pixels, photo.shape), 0.2, 5))
        size = round(long_px * min(aspect, 1)), round(long_px / max(aspect, 1))
        return Cut(self.kept(outlines.flattened(photo, pixels, size)), name, corners), size[0] / size[1]

    def _photo(self, cut: Cut) -> Picture:
        return decode_picture(self.read(cut.photo))

    def kept(self, picture: Picture) -> str:
        """As a JPEG of our own making, so that a photo's place and time stay out of the box."""
        return self.keep(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes())


def _twins(tiles: Sequence[Tile], flats: Sequence[Picture]) -> tuple[tuple[int, int], ...]:
    alike = faces.likeness(flats) > SAME_TILE
    return tuple(
        (tiles[one].id, tiles[other].id) for one, other in combinations(range(len(tiles)), 2) if alike[one, other]
    )


def _shares(corners: Matrix, photo: Picture) -> Corners:
    return cast(Corners, tuple(map(tuple, (corners / photo.shape[1::-1]).clip(0, 1).round(5).tolist())))


def _pixels(corners: Corners, photo: Picture) -> Matrix:
    pixels = np.array(corners, np.float64) * photo.shape[1::-1]
    sides = np.roll(pixels, -1, axis=0) - pixels
    turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    if turns.min() < LEAST_SIDE_PX**2:
        raise ValueError("Those corners are crossed or too close together, or the picture is too small.")
    return np.asarray(pixels)


def _to_photo(corners: Corners) -> Matrix:
    return np.asarray(
        cv2.getPerspectiveTransform(np.array(WHOLE, np.float32), np.array(corners, np.float32)), np.float64
    )
