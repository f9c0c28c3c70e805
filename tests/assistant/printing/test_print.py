"""The PDFs as a printer sees them: rasterized, then measured with OpenCV alone."""

import subprocess
import sys

import cv2
import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from assistant.cli.print import command
from assistant.device.join_details import JoinDetails
from assistant.games import GAMES, Zoink
from assistant.printing import PAPERS, Printables, fonts
from assistant.printing.document import Document
from assistant.rules.contract import Rule
from vision.sightings import Watch

PX_PER_MM = 5
LANDSCAPE_MM = {"a4": (297, 210), "letter": (279.4, 215.9)}


def render(name, paper="a4", details=None):
    return Printables(GAMES, lambda: details).render(name, paper)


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
    document = Document("Names", "a4")
    document.page(150, 200).text(0, 10, name, 4)
    printed = words(pypdfium2.PdfDocument(document.pdf())[0])
    assert all(character in printed or f"[U+{ord(character):04X}]" in printed for character in name)
    assert "U+" not in printed or name != "Семья"


@pytest.mark.parametrize("name", ["わが家", "우리집", "我们的家"])
def test_east_asian_names_get_a_font(name):
    assert "".join(text for _, text in fonts.runs(name)) == name
    assert render("panel", "a4", JoinDetails(network=name)).startswith(b"%PDF")


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("name", "pages"), [("panel", 2), ("zoink", 30)])
def test_nothing_lies_where_printers_cannot_print(name, pages, paper):
    pdf = pypdfium2.PdfDocument(render(name, paper, JoinDetails(network="W" * 32, password="W" * 63)))
    assert len(pdf) == pages
    for index in range(2):
        picture, margin = rasterize(pdf[index]), 6 * PX_PER_MM
        assert picture.min() == 0
        picture[margin:-margin, margin:-margin] = 255
        assert picture.min() == 255


class Checkers(Zoink):
    """A game without a `printables` module beside it."""

    title = "Checkers"
    seats = range(2, 3)
    rules = tuple(Rule(str(at), "Play", f"Rule {at}", "Jump <b>over</b> a piece. " * 20, "ruling") for at in range(8))


@pytest.mark.parametrize(("pieces", "mats"), [("pyramid", ["Center", "Seat 1", "Seat 2"]), (None, [])])
def test_a_game_without_printables_gets_its_rules_and_the_mats_it_uses(pieces, mats, monkeypatch):
    monkeypatch.setattr(Checkers, "setup_watch", lambda self, setup: Watch(pieces=pieces))
    printables = Printables({"checkers": Checkers})
    assert printables.titles()["checkers"] == "Checkers: the rules" + " and mats" * bool(mats)
    pages = list(pypdfium2.PdfDocument(printables.render("checkers", "letter")))
    assert all(name in words(page) for name, page in zip(mats, pages[2:], strict=True))
    text = words(pages[0]) + words(pages[1])
    assert text.count("<b>over</b>") == 8 * 20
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
        Document("Large", "a4").page(280, 180)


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
    failed = run(command, ["mats", "-o", "nowhere/m.pdf"])
    assert failed.exit_code == 1
    assert "No such file or directory" in failed.output
