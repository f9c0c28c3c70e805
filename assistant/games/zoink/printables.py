"""Zoink! on paper: the rules, the mats, and the deck with its discard sheet. The art is that of static/cards.js."""

from functools import partial

from assistant.games.zoink.cards import CARDS, DECK
from assistant.games.zoink.paper import card_of
from assistant.games.zoink.rules import RULES
from assistant.printing import SCALE_ADVICE, Printable, PrintSetup, Sheet, mats
from assistant.printing.cards import BORDER_MM, HEIGHT_MM, WIDTH_MM, card_sheets, patterned_back
from assistant.printing.pen import GRAY, INK, WHITE, Drawing, Pen, PenStyle, blend, polar, rosette
from assistant.printing.rules_sheet import PICTURE_MM, rules_sheet
from assistant.rules.contract import Rule
from i18n import tr
from vision.cards import geometry

STYLE = PenStyle("#22203a", 2, rounded=True)
"""For the pictures, which are drawn in the screen's units: a card there is 100 wide."""
CARD_COLORS = {
    "lose": "#cf3535",
    "gain": "#1c8843",
    "zoink": "#6a32b8",
    "wild": "#2b2950",
    "skip": "#2563d4",
    "reverse": "#c85a08",
}
PURPLE = CARD_COLORS["zoink"]
RAINBOW = ("#e8413c", "#f68a24", "#fbd130", "#35ad56", "#3ecbe0", "#9450d8")
PANEL_MM = (WIDTH_MM - 2 * BORDER_MM, 43.0)
AID: mats.PlayerAid = (
    (tr("Gain"), tr("Take from the center.")),
    (tr("Lose"), tr("Put in the center.")),
    ("Zoink!", tr("Trade one with the center.")),
    (tr("Wild: 1, 2 or 3"), tr("Lose 3, 2 or 1.")),
    (tr("Wild: 4, 5 or 6"), tr("Gain 1, 2 or 3.")),
    (tr("To win"), tr("Collect all of your color.")),
)
SHEET_RULES = (
    *("goal", "rolloff", "colors", "share", "seed", "turn", "hand", "hand-shown", "as-far-as-possible"),
    *("lose", "gain", "zoink", "wild", "skip", "reverse", "win"),
)
WITH_THE_UMPIRE = (
    Rule(
        "drawing",
        tr("With the umpire"),
        tr("Drawing a card"),
        tr(
            "Press ROLL, or lay your paper card face up on the discard sheet. Move the pyramids, and take your "
            "hands away. The next draw ends your turn."
        ),
    ),
    Rule(
        "call",
        tr("With the umpire"),
        tr("A call"),
        tr("If Umpire sees a slip, it says how to mend it. Then play goes on."),
    ),
)


def printables(setup: PrintSetup) -> list[Printable]:
    faces = [partial(_face, number=number, low_ink=setup.low_ink) for number in range(1, len(DECK) + 1)]
    deck = card_sheets(faces, partial(_back, low_ink=setup.low_ink))
    caption = tr("The discard sheet. Lay it beside the center mat, and keep the pile tidy.")
    discards = Sheet((geometry.SHEET_MM, geometry.SHEET_MM), _discard_sheet, caption=caption)
    on_paper = bool(setup.options.get("paper_deck"))
    return [
        _rules(setup.low_ink),
        mats.center_mat(AID),
        mats.seat_mats(setup.players, AID),
        Printable(
            "deck", tr("Paper deck"), tr("120 cards. Without them, the umpire deals on the screens."), deck, on_paper
        ),
        Printable("discards", tr("Discard sheet"), tr("The camera reads paper cards on it."), [discards], on_paper),
    ]


def _rules(low_ink: bool) -> Printable:
    def picture(key: str) -> Drawing | None:
        name = next((name for name, card in CARDS.items() if card.rule == key and key in CARD_COLORS), None)
        return partial(_small_card, name=name, low_ink=low_ink) if name else None

    rules = [(rule, picture(rule.key)) for rule in RULES if rule.key in SHEET_RULES]
    rules += [(rule, None) for rule in WITH_THE_UMPIRE]
    return rules_sheet("Zoink!", rules, PURPLE, tr("Umpire's rules page has every rule, and the house rules."))


def _small_card(pen: Pen, name: str, low_ink: bool) -> None:
    _panel(pen, name, PICTURE_MM, PICTURE_MM, low_ink)


def _discard_sheet(pen: Pen) -> None:
    side = geometry.SHEET_MM
    pen.rect(0, 0, side, side, None, GRAY, dashed=True)
    for marker, origin in {**geometry.SHEET_ORIGINS, geometry.EMPTY_MARKER: geometry.EMPTY_ORIGIN}.items():
        pen.marker(marker, *origin, geometry.MARKER_MM)
    pen.rect((side - WIDTH_MM) / 2, (side - HEIGHT_MM) / 2, WIDTH_MM, HEIGHT_MM, None, GRAY, 0.5)
    pen.label(side / 2, 55, tr("Discards"), 8, GRAY, fit=WIDTH_MM - 6)
    pen.text(side / 2, 109, tr("Face up"), 6, GRAY, align="center", fit=WIDTH_MM - 6)
    pen.text(side / 2, side + 9.5, SCALE_ADVICE, 3, GRAY, align="center", fit=side)


def _face(pen: Pen, number: int, low_ink: bool) -> None:
    name = card_of(number)
    pen.rect(0, 0, WIDTH_MM, HEIGHT_MM, None, GRAY, 0.1)
    with pen.at(WIDTH_MM / 2, BORDER_MM + PANEL_MM[1] / 2):
        _panel(pen, name, *PANEL_MM, low_ink)
    pen.label(WIDTH_MM / 2, 54.5, CARDS[name].title, 7.5, STYLE.ink, fit=PANEL_MM[0])
    for marker, origin in zip(geometry.CARD_MARKERS[number], geometry.CARD_ORIGINS, strict=True):
        pen.marker(marker, *origin, geometry.MARKER_MM)


def _panel(pen: Pen, name: str, width: float, height: float, low_ink: bool) -> None:
    """A card's color and picture, around the origin. With low ink, the lines have the color in place of the ground."""
    color = CARD_COLORS[CARDS[name].rule]
    pen.rect(-width / 2, -height / 2, width, height, None if low_ink else color, color, height / 50, corner=height / 12)
    with pen.at(0, 0, scale=height / 98), pen.at(-50, -57):
        _picture(pen.styled(STYLE), name, color if low_ink else WHITE, low_ink)


def _picture(pen: Pen, name: str, line: str, low_ink: bool) -> None:
    card = CARDS[name]
    if name == "zoink":
        with pen.at(50, 56):
            pen.shape(rosette([43, 32], 10), None if low_ink else "#8a52d6", None)
        for x in (11, 54):
            _pyramid(pen, x, 39, 1.1, WHITE)
        pen.line("M31 31 Q50 14 69 31 M69 20 L69 31 58 31 M69 82 Q50 99 31 82 M31 93 L31 82 42 82", line, 5)
    elif name == "wild":
        with pen.at(50, 56):
            for at, color in enumerate(RAINBOW):
                pen.shape([(0, 0), *(polar(39, 60 * at - 90 + step) for step in range(0, 61, 5))], color, None)
        with pen.at(22, 38, turn=-12, scale=0.97):
            pen.rect(2, 4, 44, 43, "#cfc8b8", corner=11)
            pen.rect(2, 1, 44, 42, WHITE, corner=11)
            pen.label(24, 34, "?", 34)
    elif name == "skip":
        pen.line("M19 76 C19 12 81 12 81 72 M71 63 L81 75 89 62", line, 6)
        pen.circle(50, 63, 10, RAINBOW[2])
        pen.shape("M33 95 C33 70 67 70 67 95 Z", RAINBOW[2])
    elif name == "reverse":
        pen.line("M27 38 L56 38 C84 38 84 80 56 80 L30 80 M41 22 L24 38 41 54", line, 9)
    else:
        count = card.take or card.give
        pen.label(50, 56, f"+{count}" if card.take else f"\N{EN DASH}{count}", 52, line)
        scale = 0.8 if count == 3 else 1.05
        for at in range(count):
            _pyramid(pen, 50 + 32 * scale * (at - count / 2), 99 - 32 * scale, scale, WHITE)


def _pyramid(pen: Pen, x: float, y: float, scale: float, color: str) -> None:
    with pen.at(x, y, scale=scale):
        pen.shape("M16 1.5 L30 26 23 30.5 2 28 Z", color, None)
        pen.shape("M16 1.5 L30 26 23 30.5 Z", blend(color, "#000000", 0.2), None)
        pen.shape("M16 1.5 L30 26 23 30.5 2 28 Z", None, INK, 1.4)


def _back(pen: Pen, low_ink: bool) -> None:
    patterned_back(pen, PURPLE, None if low_ink else blend(PURPLE, WHITE, 0.7))
    pen = pen.styled(STYLE)
    with pen.at(WIDTH_MM / 2, HEIGHT_MM / 2, scale=0.42 if low_ink else 0.56):
        pen.shape(rosette([41, 31], 10), WHITE if low_ink else "#ffc93c", PURPLE, 1.4)
        _pyramid(pen, -31, -13, 0.9, "#2f6be4")
        _pyramid(pen, 4, -10, 0.8, RAINBOW[3])
        _pyramid(pen, -21, -23, 1.35, RAINBOW[0])
