"""The board's spaces and paths. One quarter is mirrored into four, so that every START has the same way to go."""

from itertools import pairwise

from assistant.games.zoob.board import Kind, Space
from assistant.games.zoob.edition import PrintedBoard

WIDTH_MM, HEIGHT_MM = 520.0, 360.0
RADIUS_MM = 22.0
"""Room for two large pyramids side by side."""
FINISH = "finish"

_PLACES = {
    "start": (36, 35),
    "a": (102, 32),
    "b": (164, 42),
    "c": (228, 32),
    "d": (31, 94),
    "e": (48, 151),
    "f": (112, 148),
    "g": (163, 101),
    "h": (226, 98),
    "i": (190, 153),
}
"""In the top-left quarter. No space but FINISH lies across a seam between the four sheets."""
_PATHS = (("start", "a", "b", "c"), ("start", "d", "e", "f", "g", "b"), ("g", "h"), ("f", "i", FINISH))
_CROSSINGS = {"c": 1, "h": 1, "e": 3}
"""Places that are linked to their twin in the next quarter: sideways (1), or up and down (3)."""
_PAWNS = ("red", "yellow", "green", "blue")
_SPECIAL: dict[str, Kind] = {"b": "take", "e": "safe", "h": "free", "i": "swap"}
_PIECE_PLACES = "acdfg"
_PIECES = (
    ("yellow", "green", "blue", "silver", "red"),
    ("blue", "silver", "red", "green", "yellow"),
    ("red", "yellow", "silver", "blue", "green"),
    ("silver", "red", "green", "yellow", "blue"),
)


def _name(quarter: int, place: str) -> str:
    if place == FINISH:
        return FINISH
    return f"start-{_PAWNS[quarter]}" if place == "start" else str(9 * quarter + list(_PLACES).index(place))


def _space(quarter: int, place: str) -> Space:
    x, y = _PLACES[place]
    center = (WIDTH_MM - x if quarter in (1, 2) else float(x), HEIGHT_MM - y if quarter > 1 else float(y))
    if place == "start":
        return Space(_name(quarter, place), "start", *center, _PAWNS[quarter])
    if place in _SPECIAL:
        return Space(_name(quarter, place), _SPECIAL[place], *center)
    return Space(_name(quarter, place), "piece", *center, _PIECES[quarter][_PIECE_PLACES.index(place)])


def board() -> PrintedBoard:
    quarters = range(4)
    spaces = [_space(quarter, place) for quarter in quarters for place in _PLACES]
    links = [(_name(q, one), _name(q, other)) for q in quarters for path in _PATHS for one, other in pairwise(path)]
    links += [(_name(q, place), _name(q ^ twin, place)) for q in (0, 2) for place, twin in _CROSSINGS.items()]
    finish = Space(FINISH, "finish", WIDTH_MM / 2, HEIGHT_MM / 2)
    return PrintedBoard("board.jpg", WIDTH_MM, HEIGHT_MM, RADIUS_MM, (*spaces, finish), tuple(links))
