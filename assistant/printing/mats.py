"""The mats. All words are gray and outside the outline, since the camera takes the paper inside it as its white."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from assistant.printing import SCALE_ADVICE, Printable, Sheet
from assistant.printing.pen import GRAY, Pen
from assistant.rules.contract import GameType
from assistant.rules.setup import Player, Setup
from assistant.storage import boxes
from i18n import tr
from vision.mats.geometry import HEIGHT_MM, MARKER_MM, MARKER_ORIGINS, OUTLINE_MM, WIDTH_MM, marker_ids
from vision.sightings import CENTER, MATS

SEATS = range(1, len(MATS))
MARGIN_MM = 8.8
"""Above and below the outline. A4 has 15 mm there, of which printers leave 6 blank."""
PlayerAid: TypeAlias = Sequence[tuple[str, str]]
"""Up to six reminders, each a heading and a short sentence."""
ANY_GAME: PlayerAid = (
    (tr("Your pieces"), tr("Keep them inside the line, a little apart.")),
    (tr("After your move"), tr("Take your hands away, so the camera can see.")),
    (tr("The black squares"), tr("Leave at least two of them uncovered.")),
)


def seat_mats(players: int, aid: PlayerAid = ANY_GAME) -> Printable:
    sheets = [_sheet(str(seat), aid) for seat in range(1, players + 1)]
    return Printable(
        "mats", tr("Players' mats"), tr("The camera counts the pieces on them. They serve in any game."), sheets
    )


def center_mat(aid: PlayerAid = ANY_GAME) -> Printable:
    return Printable("center", tr("Center mat"), tr("For the pieces that belong to nobody."), [_sheet(CENTER, aid)])


def for_any_game(players: int) -> list[Printable]:
    return [center_mat(), seat_mats(players)]


def watched_by(game: GameType, players: int) -> list[Printable]:
    """The mats that the camera looks for in this game."""
    setup = Setup(tuple(Player(str(seat), str(seat)) for seat in range(1, players + 1)))
    watch = game(boxes.shipped({game.name: game}).get(game.name)).setup_watch(setup)
    mats = {CENTER: center_mat(), setup.seats[0]: seat_mats(players)}
    return [printable for mat, printable in mats.items() if watch.pieces and mat in watch.mats]


def _sheet(mat: str, aid: PlayerAid) -> Sheet:
    return Sheet((WIDTH_MM, HEIGHT_MM), partial(_draw, mat=mat, aid=aid))


def _draw(pen: Pen, mat: str, aid: PlayerAid) -> None:
    pen.rect(0, 0, WIDTH_MM, HEIGHT_MM, None, GRAY, OUTLINE_MM)
    for marker_id, (x, y) in zip(marker_ids(mat), MARKER_ORIGINS, strict=True):
        pen.marker(marker_id, x, y, MARKER_MM)
    column = WIDTH_MM / len(aid)
    for at, (heading, text) in enumerate(aid):
        x = column * (at + 0.5)
        pen.label(x, 2.6 - MARGIN_MM, heading, 3.2, GRAY, fit=column - 3)
        pen.text(x, -2.4, text, 3, GRAY, align="center", fit=column - 3)
    baseline = HEIGHT_MM + MARGIN_MM - 0.8
    pen.label(
        WIDTH_MM / 2, baseline, tr("Center") if mat == CENTER else tr("Seat {number}", number=mat), 8, GRAY, fit=50
    )
    if mat != CENTER:
        # The camera ignores pencil and ballpoint, but may take a name in felt pen for a piece beside the outline.
        pen.text(30, baseline, tr("Name, in pencil:"), 4, GRAY, align="right", fit=30)
        pen.line([(32, baseline + 0.4), (100, baseline + 0.4)], GRAY, 0.2)
    pen.text(WIDTH_MM, baseline, SCALE_ADVICE, 3, GRAY, align="right", fit=100)
