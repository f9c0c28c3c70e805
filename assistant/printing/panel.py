"""For the panel's box: a drilling template, its face with the button labels, and a card with the QR codes."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from segno.helpers import make_wifi_data

from assistant.device.join_details import JoinDetails
from assistant.printing import SCALE_ADVICE, Printable, Sheet
from assistant.printing.pen import BLACK, GRAY, INK, Pen
from firmware_cfg.wiring import PIP_PLACES
from i18n import tr

AREA_MM = (180, 250)
LID_MM = (150, 90)
LED_MM = 5
DIE_AT_MM, PIP_PITCH_MM = (34, 34), 14
USUAL_URL = "http://umpire.local/"


@dataclass(frozen=True, slots=True)
class Hole:
    """A hole in the lid, in mm from its top left corner, with the words under it."""

    x: float
    y: float
    diameter: float
    label: str = ""
    hint: str = ""


BUTTONS = (
    # Translators: this and the next two are printed under the panel's buttons. Other messages name them the same way.
    Hole(87, 34, 24, tr("panel|ROLL"), tr("or draw a card")),
    Hole(128, 17, 16, tr("panel|CONFIRM")),
    Hole(128, 58, 16, tr("panel|UNDO"), tr("hold 1 second")),
)
PIPS = tuple(
    Hole(DIE_AT_MM[0] + across * PIP_PITCH_MM, DIE_AT_MM[1] + down * PIP_PITCH_MM, LED_MM)
    for across, down in PIP_PLACES.values()
)
TURN_LIGHTS = tuple(Hole(14 + 13 * index, 70, LED_MM, str(index + 1)) for index in range(6))
BUZZER = Hole(99, 70, 3)
HOLES = (*BUTTONS, *PIPS, *TURN_LIGHTS, BUZZER)

DIE_PATTERNS = (
    (("top_left", "top_right"), tr("Two pips, steady"), tr("The power is on.")),
    (("middle_right",), tr("One pip, circling"), tr("Umpire is starting.")),
    (tuple(PIP_PLACES), tr("All seven"), tr("Ready. Open the page.")),
    (("bottom_left", "bottom_right"), tr("Top and bottom in turn"), tr("A fault. The page says which.")),
)


def printable(details: JoinDetails) -> Printable:
    sheets = [Sheet(AREA_MM, _lid), Sheet(AREA_MM, partial(_table_card, details=details))]
    return Printable(
        "panel", tr("Panel"), tr("The drilling template, the labels, and the QR codes that join a game."), sheets
    )


def _lid(pen: Pen) -> None:
    left = (AREA_MM[0] - LID_MM[0]) / 2
    _heading(pen, 6, tr("Drilling template"), tr("Tape it to the lid and drill at the crosses. Sizes are in mm."))
    _template(pen, left, 18)
    _heading(pen, 126, tr("Face"), tr("Cut it out with its holes, and glue it on before the buttons go in."))
    _face(pen, left, 138)
    pen.text(left, 235, SCALE_ADVICE, 3.2, GRAY, fit=LID_MM[0])
    pen.text(left, 240, tr("This bar must measure 100 mm."), 3.2, GRAY, fit=LID_MM[0])
    pen.ruler(left, 246)


def _heading(pen: Pen, y: float, title: str, advice: str) -> None:
    pen.label(AREA_MM[0] / 2, y, title, 6, fit=AREA_MM[0])
    pen.text(AREA_MM[0] / 2, y + 7, advice, 3.6, GRAY, align="center", fit=AREA_MM[0])


def _template(pen: Pen, left: float, top: float) -> None:
    pen.rect(left, top, *LID_MM, dashed=True)
    for hole in HOLES:
        x, y, radius = left + hole.x, top + hole.y, hole.diameter / 2
        pen.circle(x, y, radius, None, INK, 0.2)
        pen.line([(x - radius - 1, y), (x + radius + 1, y)], width=0.15)
        pen.line([(x, y - radius - 1), (x, y + radius + 1)], width=0.15)
        words = tr("{diameter}, buzzer", diameter=hole.diameter) if hole is BUZZER else f"{hole.diameter:g}"
        pen.text(x, y + radius + 4, words, 2.8, GRAY, align="center", fit=24)


def _face(pen: Pen, left: float, top: float) -> None:
    pen.rect(left, top, *LID_MM, dashed=True)
    half = PIP_PITCH_MM + 9
    pen.rect(left + DIE_AT_MM[0] - half, top + DIE_AT_MM[1] - half, 2 * half, 2 * half, None, INK, 0.8)
    for hole in HOLES:
        x, y, radius = left + hole.x, top + hole.y, hole.diameter / 2
        pen.circle(x, y, radius, None, GRAY)
        below = y + radius + (8 if hole in BUTTONS else 5)  # A button's rim covers some 3 mm.
        pen.label(x, below, hole.label, 5.5 if hole in BUTTONS else 4, fit=38)
        pen.text(x, below + 4.5, hole.hint, 3.2, align="center", fit=38)
    advice = tr("To shut down, hold CONFIRM and UNDO together for 5 seconds.")
    pen.text(left + LID_MM[0] / 2, top + LID_MM[1] - 4, advice, 3.2, GRAY, align="center", fit=LID_MM[0] - 8)


def _table_card(pen: Pen, details: JoinDetails) -> None:
    pen.label(90, 10, tr("Join the game"), 11, fit=AREA_MM[0])
    home = details.url or USUAL_URL
    _heading(pen, 24, tr("On the home Wi-Fi"), tr("Point your phone's camera at the code."))
    _code(pen, 90, 33, home, home)
    if details.network:
        _heading(
            pen, 107, tr("Anywhere else"), tr("Umpire opens a Wi-Fi of its own. Turn mobile data off while you play.")
        )
        wifi = make_wifi_data(details.network, details.password, "WPA" if details.password else None)
        password = tr("Password: {password}", password=details.password) if details.password else tr("No password")
        _code(pen, 45, 117, wifi, tr("1. Join {network}", network=details.network), password)
        _code(pen, 135, 117, details.numeric_url or home, tr("2. Open {address}", address=details.numeric_url or home))
    elif details.numeric_url:
        _heading(pen, 107, tr("If that does not open"), tr("Use the numeric address."))
        _code(pen, 90, 117, details.numeric_url, details.numeric_url)
    else:
        advice = tr("Download this sheet from Umpire's own page, and it also has the codes for Umpire's Wi-Fi.")
        pen.text_box(0, 103, AREA_MM[0], 15, advice, 3.6, GRAY, align="center")
    pen.label(90, 200, tr("What the die says before a game"), 6, fit=AREA_MM[0])
    for index, (pips, look, meaning) in enumerate(DIE_PATTERNS):
        x = 22.5 + 45 * index
        _small_die(pen, x, 218, pips)
        pen.text(x, 235, look, 3.4, align="center", bold=True, fit=43)
        pen.text_box(x - 21.5, 237, 43, 13, meaning, 3.2, align="center")


def _code(pen: Pen, middle: float, top: float, content: str, *captions: str) -> None:
    side = 56
    pen.qr(content, middle - side / 2, top, side)
    for index, caption in enumerate(captions):
        pen.text(middle, top + side + 3 + 6 * index, caption, 4.2, align="center", fit=86)


def _small_die(pen: Pen, x: float, y: float, lit: Collection[str]) -> None:
    pen.rect(x - 11, y - 11, 22, 22, None, INK, 0.5)
    for pip, (across, down) in PIP_PLACES.items():
        pen.circle(x + 6 * across, y + 6 * down, 1.9, BLACK if pip in lit else None, GRAY)
