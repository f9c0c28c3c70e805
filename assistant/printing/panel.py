"""For the panel's box: a drilling template, its face with the button labels, and a card with the QR codes."""

from collections.abc import Collection
from dataclasses import dataclass

from segno.helpers import make_wifi_data

from assistant.device.join_details import JoinDetails
from assistant.printing.sheets import BLACK, GRAY, Page, Sheets
from firmware_cfg.wiring import PIP_PLACES

AREA_MM = (180, 250)
LID_MM = (150, 90)
LED_MM = 5
DIE_AT_MM, PIP_PITCH_MM = (34, 34), 14
USUAL_URL = "http://umpire.local/"


@dataclass(frozen=True, slots=True)
class Hole:
    x: float
    y: float
    diameter: float
    label: str = ""
    hint: str = ""


BUTTONS = (
    Hole(87, 34, 24, "ROLL", "or draw a card"),
    Hole(128, 17, 16, "CONFIRM"),
    Hole(128, 58, 16, "UNDO", "hold 1 second"),
)
PIPS = tuple(
    Hole(DIE_AT_MM[0] + across * PIP_PITCH_MM, DIE_AT_MM[1] + down * PIP_PITCH_MM, LED_MM)
    for across, down in PIP_PLACES.values()
)
TURN_LIGHTS = tuple(Hole(14 + 13 * index, 70, LED_MM, str(index + 1)) for index in range(6))
BUZZER = Hole(99, 70, 3)

SIGNS = (
    (("top_left", "top_right"), "Two pips, steady", "The power is on."),
    (("middle_right",), "One pip, circling", "Umpire is starting."),
    (tuple(PIP_PLACES), "All seven", "Ready. Open the page."),
    (("bottom_left", "bottom_right"), "Top and bottom in turn", "A fault. The page says which."),
)


def draw(sheets: Sheets, details: JoinDetails) -> None:
    page = sheets.page(*AREA_MM)
    left = (AREA_MM[0] - LID_MM[0]) / 2
    _heading(page, 6, "Drilling template", "Tape it to the lid and drill at the crosses. Sizes are in mm.")
    _template(page, left, 18)
    _heading(page, 126, "Face", "Cut it out with its holes, and glue it on before the buttons go in.")
    _face(page, left, 138)
    page.text(left, 239, "Print at actual size. This bar must measure 100 mm.", size=3.2, color=GRAY)
    page.ruler(left, 246)
    _table_card(sheets.page(*AREA_MM), details)


def _heading(page: Page, y: float, title: str, advice: str) -> None:
    page.text(AREA_MM[0] / 2, y, title, size=6, align="center", bold=True)
    page.text(AREA_MM[0] / 2, y + 7, advice, size=3.6, align="center", color=GRAY, fit=AREA_MM[0])


def _template(page: Page, left: float, top: float) -> None:
    page.rect(left, top, *LID_MM, dashed=True)
    for hole in (*BUTTONS, *PIPS, *TURN_LIGHTS, BUZZER):
        x, y, radius = left + hole.x, top + hole.y, hole.diameter / 2
        page.circle(x, y, radius, width=0.2)
        page.line(x - radius - 1, y, x + radius + 1, y, width=0.15)
        page.line(x, y - radius - 1, x, y + radius + 1, width=0.15)
        words = f"{hole.diameter:g}, buzzer" if hole is BUZZER else f"{hole.diameter:g}"
        page.text(x, y + radius + 4, words, size=2.8, align="center", color=GRAY)


def _face(page: Page, left: float, top: float) -> None:
    page.rect(left, top, *LID_MM, dashed=True)
    half = PIP_PITCH_MM + 9
    page.rect(left + DIE_AT_MM[0] - half, top + DIE_AT_MM[1] - half, 2 * half, 2 * half, width=0.8)
    for hole in (*BUTTONS, *PIPS, *TURN_LIGHTS, BUZZER):
        x, y, radius = left + hole.x, top + hole.y, hole.diameter / 2
        page.circle(x, y, radius, stroke=GRAY)
        below = y + radius + (8 if hole in BUTTONS else 5)  # A button's rim covers some 3 mm.
        page.text(x, below, hole.label, size=5.5 if hole in BUTTONS else 4, align="center", bold=True)
        page.text(x, below + 4.5, hole.hint, size=3.2, align="center")
    advice = "To shut down, hold CONFIRM and UNDO together for 5 seconds."
    page.text(left + LID_MM[0] / 2, top + LID_MM[1] - 4, advice, size=3.2, align="center", color=GRAY)


def _table_card(page: Page, details: JoinDetails) -> None:
    page.text(90, 10, "Join the game", size=11, align="center", bold=True)
    home = details.url or USUAL_URL
    _heading(page, 24, "On the home Wi-Fi", "Point your phone's camera at the code.")
    _code(page, 90, 33, home, home)
    if details.network:
        _heading(page, 107, "Anywhere else", "Umpire opens a Wi-Fi of its own. Turn mobile data off while you play.")
        wifi = make_wifi_data(details.network, details.password, "WPA" if details.password else None)
        password = f"Password: {details.password}" if details.password else "No password"
        _code(page, 45, 117, wifi, f"1. Join {details.network}", password)
        _code(page, 135, 117, details.numeric_url or home, f"2. Open {details.numeric_url or home}")
    elif details.numeric_url:
        _heading(page, 107, "If that does not open", "Use the numeric address.")
        _code(page, 90, 117, details.numeric_url, details.numeric_url)
    else:
        advice = "Download this sheet from Umpire's own page, and it also has the codes for Umpire's Wi-Fi."
        page.text(90, 107, advice, size=3.6, align="center", color=GRAY)
    page.text(90, 200, "What the die says before a game", size=6, align="center", bold=True)
    for index, (pips, look, meaning) in enumerate(SIGNS):
        x = 22.5 + 45 * index
        _small_die(page, x, 218, pips)
        page.text(x, 235, look, size=3.4, align="center", bold=True, fit=43)
        page.text(x, 240, meaning, size=3.2, align="center", fit=43)


def _code(page: Page, middle: float, top: float, content: str, *captions: str) -> None:
    side = 56
    page.qr(content, middle - side / 2, top, side)
    for index, caption in enumerate(captions):
        page.text(middle, top + side + 3 + 6 * index, caption, size=4.2, align="center", fit=86)


def _small_die(page: Page, x: float, y: float, lit: Collection[str]) -> None:
    page.rect(x - 11, y - 11, 22, 22, width=0.5)
    for pip, (across, down) in PIP_PLACES.items():
        page.circle(x + 6 * across, y + 6 * down, 1.9, stroke=GRAY, fill=BLACK if pip in lit else None)
