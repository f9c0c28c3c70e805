"""The PDFs as a printer sees them: rasterized, then measured with OpenCV alone."""

import re
import subprocess
import sys
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from assistant.cli.print import command
from assistant.device.join_details import JoinDetails
from assistant.games import GAMES, Zoink
from assistant.printing import PAPERS, PrintCatalog, PrintOrder, Sheet, fonts
from assistant.printing.document import make_pdf
from assistant.rules.contract import Rule
from i18n.catalogs import using
from i18n.text import Language
from vision.sightings import Watch

PX_PER_MM = 5
LANDSCAPE_MM = {"a4": (297, 210), "letter": (279.4, 215.9)}


def render(name, paper="a4", details=None):
    return PrintCatalog(GAMES, details or JoinDetails()).pdf(PrintOrder(name, paper))


def rasterize(page):
    return page.render(scale=PX_PER_MM * 25.4 / 72).to_numpy()[..., :3].copy()


def words(page):
    return page.get_textpage().get_text_range()


@pytest.mark.parametrize("paper", PAPERS)
def test_the_mats_keep_their_contract(paper):
    pdf = pypdfium2.PdfDocument(render("mats", paper))
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    origin = (np.array(LANDSCAPE_MM[paper]) - (260, 180)) / 2
    assert len(pdf) == 7
    for mat, page in enumerate(pdf):
        assert np.array(page.get_size()) * 25.4 / 72 == pytest.approx(LANDSCAPE_MM[paper], abs=0.01)
        picture = rasterize(page)
        corners, ids, _ = detector.detectMarkers(picture)
        found = {int(i): (c[0] + 0.5) / PX_PER_MM - origin for i, c in zip(ids.ravel(), corners, strict=True)}
        assert sorted(found) == [4 * mat + place for place in range(4)]
        field = picture.copy()
        for place, (x, y) in enumerate([(4, 4), (232, 4), (232, 152), (4, 152)]):
            assert np.allclose(found[4 * mat + place], [(x, y), (x + 24, y), (x + 24, y + 24), (x, y + 24)], atol=0.4)
            area(field, origin, x - 1, y - 1, 26, 26)[:] = 255
        assert area(field, origin, 1, 1, 258, 178).min() == 255
        for edge in ((-0.2, 50, 0.4, 50), (259.8, 50, 0.4, 50), (50, -0.2, 50, 0.4), (50, 179.8, 50, 0.4)):
            assert 80 < area(field, origin, *edge).mean() < 190
        assert np.ptp(picture, axis=2).max() == 0
        assert (f"Seat {mat}" if mat else "Center") in words(page)


def area(picture, origin, x, y, width, height):
    left, top = np.rint((origin + np.array((x, y))) * PX_PER_MM).astype(int)
    return picture[top : top + round(height * PX_PER_MM), left : left + round(width * PX_PER_MM)]


def test_the_panels_codes_scan_and_names_stay_text():
    details = JoinDetails("http://umpire.local", "http://10.42.0.1", "Küche; <b>家族", r"a\b(c):1234")
    page = pypdfium2.PdfDocument(render("panel", "a4", details))[1]
    picture, origin = rasterize(page), np.array((15, 23.5))
    codes = [area(picture, origin, x - 28, y, 56, 56) for x, y in ((90, 33), (45, 117), (135, 117))]
    assert [cv2.QRCodeDetector().detectAndDecode(code)[0] for code in codes] == [
        "http://umpire.local",
        r"WIFI:T:WPA;S:Küche\; <b>家族;P:a\\b(c)\:1234;;",
        "http://10.42.0.1",
    ]
    assert "Küche; <b>家族" in words(page)
    assert r"a\b(c):1234" in words(page)


@pytest.mark.parametrize("wide_font", [True, False])
@pytest.mark.parametrize("name", ["Семья", "Σπίτι", "Łódź", "परिवार", "a\0🎲\n"])
def test_no_character_is_ever_dropped(name, wide_font, monkeypatch):
    if not wide_font:
        monkeypatch.setattr(fonts, "_wide_font", lambda: None)
    sheet = Sheet((150, 200), lambda pen: pen.text(0, 10, name, 4))
    printed = words(pypdfium2.PdfDocument(make_pdf("Names", [sheet], "a4"))[0])
    assert all(character in printed or f"[U+{ord(character):04X}]" in printed for character in name)
    assert "U+" not in printed or name != "Семья"


@pytest.mark.parametrize("name", ["わが家", "우리집", "我们的家"])
def test_east_asian_names_get_a_font(name):
    assert "".join(text for _, text in fonts.runs(name)) == name
    assert render("panel", "a4", JoinDetails(network=name)).startswith(b"%PDF")


class Wordy(Language):
    """Makes every message half as long again."""

    def wording(self, message, form=""):
        english = super().wording(message, form)
        return f"{english} {re.sub('[{}]', '', english[: len(english) // 2])}"


@pytest.mark.parametrize(("name", "paper"), [*product(["panel", *GAMES], PAPERS)])
def test_nothing_lies_where_printers_cannot_print_even_in_a_wordy_language(name, paper):
    with using(Wordy()):
        printables = PrintCatalog(GAMES, JoinDetails(network="W" * 32, password="W" * 63)).printables(PrintOrder(name))
        sheets = [sheet for printable in printables for sheet in printable.sheets[: 1 + (name == "panel")]]
        pdf = pypdfium2.PdfDocument(make_pdf(name, sheets, paper))
    for page in pdf:
        picture, margin = page.render(scale=2 * 25.4 / 72).to_numpy()[..., :3].copy(), 2 * 6
        assert picture.min() < 100
        picture[margin:-margin, margin:-margin] = 255
        assert picture.min() == 255


def needs(game, players, own_box=False, **options):
    printables = PrintCatalog(GAMES).printables(PrintOrder(game, players=players), options, own_box)
    return {printable.key: len(printable.sheets) for printable in printables if printable.needed}


def test_each_game_says_what_tonight_needs():
    assert needs("zoink", 3) == {"center": 1, "mats": 3}
    assert needs("zoink", 2, paper_deck=True) == {"center": 1, "mats": 2, "deck": 14, "discards": 1}
    assert needs("zoob", 2) == {"board": 4, "mats": 2}
    assert needs("zoob", 4, paper_cards=True) == {"board": 4, "mats": 4, "cards": 3}
    assert needs("zoob", 4, paper_cards=True, deck=1).keys() == {"board", "mats", "builders-cards"}
    assert needs("zoob", 3, own_box=True) == {"mats": 3}
    assert needs("zoo", 4) == {"tiles": 3, "figures": 1}
    assert needs("zoo", 4, score_pad=True) == {}


@pytest.mark.parametrize(
    ("game", "rule"), [("zoink", "You are dealt seven cards"), ("zoo", "Score pad only"), ("zoob", "An empty box")]
)
def test_the_rules_fit_one_sheet(game, rule):
    (page,) = pypdfium2.PdfDocument(PrintCatalog(GAMES).pdf(PrintOrder(game, only=("rules",))))
    assert rule in " ".join(words(page).split())


def test_backs_stay_behind_their_fronts_and_low_ink_saves_ink():
    order = PrintOrder("zoink", only=("center", "deck"))
    center, deck = PrintCatalog(GAMES).printables(order)
    thrifty = PrintCatalog(GAMES).printables(replace(order, low_ink=True))[1]
    pdf = make_pdf("", [*center.sheets, deck.sheets[0], thrifty.sheets[0]], "a4", two_sided=True)
    ink = [1 - page.render(scale=2).to_numpy()[..., :3].mean() / 255 for page in pypdfium2.PdfDocument(pdf)]
    _, behind_the_mat, faces, backs, thrifty_faces, thrifty_backs = ink
    assert behind_the_mat == 0
    assert thrifty_faces < 0.6 * faces
    assert thrifty_backs < 0.08 < backs < 0.25


class Checkers(Zoink):
    """A game without a `printables` module beside it."""

    title = "Checkers"
    seats = range(2, 3)
    rules = tuple(Rule(str(at), "Play", f"Rule {at}", "Jump <b>over</b> a piece. " * 20, "ruling") for at in range(16))


@pytest.mark.parametrize(("pieces", "mats"), [("pyramid", ["Center", "Seat 1", "Seat 2"]), (None, [])])
def test_a_game_without_printables_gets_its_rules_and_the_mats_it_uses(pieces, mats, monkeypatch):
    monkeypatch.setattr(Checkers, "setup_watch", lambda self, setup: Watch(pieces=pieces))
    pages = list(pypdfium2.PdfDocument(PrintCatalog({"checkers": Checkers}).pdf(PrintOrder("checkers", "letter"))))
    assert all(name in words(page) for name, page in zip(mats, pages[2:], strict=True))
    text = words(pages[0]) + words(pages[1])
    assert text.count("<b>over</b>") == 16 * 20
    assert "Rule 7 (Umpire's ruling)" in text
    for page in pages[:2]:
        picture, margin = rasterize(page), 6 * PX_PER_MM
        picture[margin:-margin, margin:-margin] = 255
        assert picture.min() == 255


def test_the_service_starts_without_reportlab():
    code = "import sys, assistant.app, assistant.cli.print; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_what_does_not_exist_or_fit_is_refused():
    with pytest.raises(ValueError, match="nothing to print called 'sheets'"):
        render("sheets")
    with pytest.raises(ValueError, match="no paper called 'a3'"):
        render("mats", "a3")
    with pytest.raises(ValueError, match="does not fit"):
        make_pdf("Large", [Sheet((280, 180), print)], "a4")
    with pytest.raises(ValueError, match="for 2 to 4 players"):
        needs("zoo", 5)


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = CliRunner().invoke
    assert run(command, ["mats", "--paper", "Letter", "-o", "m.pdf"]).exit_code == 0
    assert (tmp_path / "m.pdf").read_bytes() == render("mats", "letter")
    assert run(command, ["panel"]).exit_code == 0
    assert "CONFIRM" in words(pypdfium2.PdfDocument(tmp_path / "panel.pdf")[0])
    assert run(command, ["wiring"]).exit_code == 0
    assert "roll button" in (tmp_path / "wiring.svg").read_text(encoding="utf-8")
    assert "on both sides" in run(command, ["zoink"]).output
    assert "on one side" in run(command, ["zoob", "--only", "mats", "--players", "3"]).output
    assert len(pypdfium2.PdfDocument(tmp_path / "zoob.pdf")) == 3
    mistake = run(command, ["zoo", "--only", "mats"])
    assert (mistake.exit_code, "Choose from rules, tiles" in mistake.output) == (2, True)
    failed = run(command, ["mats", "-o", "nowhere/m.pdf"])
    assert failed.exit_code == 1
    assert "No such file or directory" in failed.output
