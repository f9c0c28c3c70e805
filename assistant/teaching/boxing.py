"""From a draft to a box and back, and what is still wrong with a draft."""

from collections.abc import Callable, Iterator
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from assistant.games import GAMES
from assistant.games.zoo import edition as zoo
from assistant.games.zoob import board as track
from assistant.games.zoob import edition as zoob
from assistant.games.zoob.checks import PIECE_COLORS
from assistant.rules.box import Box, BoxError
from assistant.teaching.drafts import Board, Card, Cut, Draft, Space, Tile
from assistant.teaching.edits import board_of

Read = Callable[[str], bytes]
Keep = Callable[[bytes], str]
"""Stores a picture with the draft, and gives its name."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def box_of(draft: Draft, read: Read) -> Box:
    """Cards that have no counts yet are left out."""
    pictures: dict[str, bytes] = {}

    def packed(name: str, cut: Cut) -> str:
        name += cut.picture[cut.picture.rindex(".") :]
        pictures[name] = read(cut.picture)
        return name

    data = _zoob_data(draft, packed) if draft.game == "zoob" else _zoo_data(draft, packed)
    return Box(draft.game, draft.name, msgspec.json.encode(data), dict(sorted(pictures.items())))


def _zoob_data(draft: Draft, packed: Callable[[str, Cut], str]) -> zoob.Edition:
    board = board_of(draft)
    width, height = board.size_mm
    printed = zoob.PrintedBoard(
        picture=packed("board", board.cut),
        width_mm=width,
        height_mm=height,
        space_radius_mm=max(round(board.radius * width, 1), 5),
        spaces=_spaces(board),
        links=_links(board),
    )
    cards = (
        zoob.Card(str(card.id), card.name, card.pieces, card.wild, picture)
        for card in draft.cards
        if card.pieces
        for picture in [packed(f"card-{card.id}", card.cut) if card.cut else None]
    )
    return zoob.Edition(draft.pieces, printed, tuple(cards))


def _spaces(board: Board) -> tuple[track.Space, ...]:
    def printed(space: Space) -> track.Space:
        kind, _, color = (f"piece {space.kind}" if space.kind in PIECE_COLORS else space.kind or "free").partition(" ")
        x, y = (round(share * side, 1) for share, side in zip(space.at, board.size_mm, strict=True))
        return track.Space(str(space.id), cast(track.Kind, kind), x, y, color or None)

    return tuple(map(printed, board.spaces))


def _links(board: Board) -> tuple[tuple[str, str], ...]:
    known = {space.id for space in board.spaces}
    return tuple((str(one), str(other)) for one, other in board.links if {one, other} <= known)


def _zoo_data(draft: Draft, packed: Callable[[str, Cut], str]) -> zoo.Contents:
    def printed(tile: Tile) -> zoo.Tile:
        halves = () if tile.start else tuple(map(zoo.Half, tile.colors, tile.stars))
        picture = packed(f"tile-{tile.name}", tile.cut)
        return zoo.Tile(tile.name, title(draft, tile), picture, tile.paths, halves, 0 if tile.start else tile.bushes)

    tiles, starts = (tuple(printed(tile) for tile in draft.tiles if tile.start == start) for start in (False, True))
    return zoo.Contents(draft.half_mm, dict(draft.colors), tiles, starts)


def title(draft: Draft, tile: Tile) -> str:
    if tile.title:
        return tile.title
    if tile.start:
        place = [other.id for other in draft.tiles if other.start].index(tile.id)
        return f"{_ORDINALS[place]} start tile" if place < len(_ORDINALS) else "start tile"
    return f"{tile.colors[0]} {tile.stars[0]} and {tile.colors[1]} {tile.stars[1]} tile"[-60:]


def draft_of(key: str, box: Box, keep: Keep) -> Draft:
    """For a sound box. Its pictures stand in for the photos."""

    def cut(name: str) -> Cut:
        kept = keep(box.pictures[name])
        return Cut(kept, kept)

    if box.game == "zoo":
        return _zoo_draft(key, box, cut)
    edition = msgspec.json.decode(box.data, type=zoob.Edition)
    printed = edition.board
    width, height = printed.width_mm, printed.height_mm
    numbers = _numbered([space.id for space in printed.spaces])
    spaces = (
        Space(numbers[space.id], (space.x / width, space.y / height), _kind(space), told=True)
        for space in printed.spaces
    )
    links = sorted((min(ends), max(ends)) for link in printed.links for ends in [[numbers[end] for end in link]])
    radius = printed.space_radius_mm / width
    board = Board(cut(printed.picture), width / height, max(width, height), radius, tuple(spaces), tuple(links))
    numbers = _numbered([card.id for card in edition.cards])
    cards = (
        Card(numbers[card.id], card.name, card.pieces, card.wild, cut(card.picture) if card.picture else None)
        for card in edition.cards
    )
    return Draft(id=key, game="zoob", name=box.name, board=board, pieces=edition.pieces, cards=tuple(cards))


def _kind(space: track.Space) -> str:
    return f"{space.kind} {space.color or ''}".removeprefix("piece").strip()


def _numbered(names: list[str]) -> dict[str, int]:
    """Parts keep the numbers that they were taught with."""
    own = {name: int(name) for name in names if name.isdecimal() and len(name) < 5}
    return own if len(set(own.values())) == len(names) else {name: at for at, name in enumerate(names, 1)}


def _zoo_draft(key: str, box: Box, cut: Callable[[str], Cut]) -> Draft:
    contents = msgspec.json.decode(box.data, type=zoo.Contents)
    everyone, plain = contents.tiles + contents.start_tiles, zoo.Half(next(iter(contents.colors)), 1)
    numbers = _numbered([tile.name for tile in everyone])

    def drafted(tile: zoo.Tile) -> Tile:
        one, other = tile.halves or (plain, plain)
        colors, stars = (one.color, other.color), (one.stars, other.stars)
        return Tile(numbers[tile.name], cut(tile.picture), tile.paths, colors, stars, not tile.halves, tile.bushes)

    tiles = tuple(map(drafted, everyone))
    draft = Draft(id=key, game="zoo", name=box.name, tiles=tiles, half_mm=contents.half_mm, colors=contents.colors)
    # A title that was made up from the stars has to follow them when they are corrected.
    titled = (
        tile if title(draft, tile) == printed.title else replace(tile, title=printed.title)
        for tile, printed in zip(tiles, everyone, strict=True)
    )
    return replace(draft, tiles=tuple(titled))


def faults(draft: Draft, read: Read) -> list[str]:
    """Why this cannot be played with yet. The game's own check has the last word."""
    if draft.game == "zoob" and not (draft.board and draft.board.spaces):
        return ["The board has no spaces yet." if draft.board else "The board has not been photographed yet."]
    found = list(_unfinished(draft))
    try:
        plenty = dict.fromkeys(PIECE_COLORS, 99)
        GAMES[draft.game](box_of(replace(draft, pieces=draft.pieces or plenty), read))
    except BoxError as error:
        found += error.faults
    return found


def _unfinished(draft: Draft) -> Iterator[str]:
    if draft.board and (unknown := sum(not space.kind for space in draft.board.spaces)):
        yield "One space has no kind yet." if unknown == 1 else f"{unknown} spaces have no kind yet."
    if draft.game == "zoob" and not draft.pieces:
        yield "The pieces have not been counted yet."
    for one, other in draft.twins:
        yield f"Tiles {one:02} and {other:02} look the same. If one was entered twice, remove it."
    if sum(tile.start for tile in draft.tiles) > len(_ORDINALS):
        yield f"A box may have {len(_ORDINALS)} start tiles."


def page_of(draft: Draft, read: Read) -> dict[str, Any]:
    """A draft as its page shows it."""
    page: dict[str, Any] = msgspec.to_builtins(draft)
    if board := draft.board:
        graph = track.Board(_spaces(board), _links(board))
        for shown in page["board"]["spaces"]:
            del shown["look"]
            shown["cut_off"] = bool(graph.finish) and str(shown["id"]) not in graph.to_finish
    for shown, tile in zip(page["tiles"], draft.tiles, strict=True):
        shown["called"] = title(draft, tile)
    return page | {"faults": faults(draft, read)}
