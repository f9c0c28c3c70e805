"""Printing in another language: no English is left, and the camera reads it all the same."""

from dataclasses import replace

import cv2
import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from assistant.cli.print import command
from assistant.device.join_details import JoinDetails
from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.games.zoob.printables import FLAP_MM
from assistant.printing import PrintCatalog, PrintOrder, fonts
from assistant.printing.document import make_pdf
from assistant.printing.service import PrintService
from assistant.storage import boxes
from i18n.catalogs import to_plain, using
from tests.assistant.printing.test_reading_prints import PX_PER_MM, middle, on_a_table, rasterize
from tests.games.zoob.playing import GAME
from tests.languages.pseudo import CODE, english_in, pseudo_language
from vision import tiles
from vision.board import BoardReader
from vision.cards.reader import find_sheet, read_pile
from vision.mats import find_mats

CATALOG = PrintCatalog(GAMES, JoinDetails("http://umpire.local", "http://10.42.0.1", "Umpire", "12345678"))
NAMES = ("http://umpire.local", "http://", "Umpire", "Zoink", "ZOOB Garden", "ZOOB", "O Zoo le Mio", "mm")


@pytest.fixture(scope="module")
def pseudo():
    with pseudo_language() as language:
        yield language


@pytest.fixture(scope="module")
def pdfs(pseudo):
    """By name and part. Every front is a page, and the first back, which stands for all, comes last."""

    def pdf(sheets):
        backs = [replace(sheet, front=sheet.back) for sheet in sheets[:1] if sheet.back]
        return pypdfium2.PdfDocument(make_pdf("", [*sheets, *backs], "a4"))

    with using(pseudo):
        return {
            name: {part.key: pdf(part.sheets) for part in CATALOG.printables(PrintOrder(name, players=2))}
            for name in CATALOG.names
        }


def words(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pdf)


@pytest.mark.parametrize("what", CATALOG.names)
def test_no_english_is_printed_or_offered(pdfs, pseudo, what):
    printed = " ".join(map(words, pdfs[what].values()))
    assert english_in(printed, NAMES) == []
    assert "U+" not in printed
    with using(pseudo):
        offer = to_plain(PrintService(GAMES).offer({"what": what}, {}, False))
    assert english_in(" ".join(part["title"] + part["help"] for part in offer), NAMES) == []


def test_the_camera_reads_the_board_and_its_pawns(pdfs):
    def quarter(column, row):
        picture = rasterize(pdfs["zoob"]["board"][2 * row + column])
        area = middle(picture, 260 + round(FLAP_MM) * (1 - column), 180 + round(FLAP_MM) * (1 - row))
        return area[: 180 * PX_PER_MM, : 260 * PX_PER_MM]

    board = np.vstack([np.hstack([quarter(column, row) for column in (0, 1)]) for row in (0, 1)])
    stands = {"red": "2", "green": "8", "blue": "start-red"}
    for color, paint in {"red": (40, 40, 200), "green": (60, 150, 30), "blue": (190, 80, 20)}.items():
        space = GAME.board[stands[color]]
        cv2.circle(board, (round(space.x * PX_PER_MM), round(space.y * PX_PER_MM)), 10 * PX_PER_MM, paint, -1)
    reader, table = BoardReader(GAME.reference), on_a_table(board)
    seen = reader.read(table, reader.locator.find(table), stands).sighting
    assert (seen.sure, seen.pawns) == (True, stands)


def test_the_camera_reads_the_start_tiles_a_card_and_a_mat(pdfs):
    catalog = tiles.Catalog.of(Zoo(boxes.shipped(GAMES)["zoo"]).references)
    labels = tiles.read_still(rasterize(pdfs["zoo"]["tiles"][2], 1.42), catalog).labels
    assert sorted(label.text for label in labels) == sorted(catalog.names[20:])

    table, cards, mat = (rasterize(pdfs["zoink"][key][0]) for key in ("discards", "deck", "mats"))
    sheet = find_sheet(table)
    middle(table, 63, 88)[:] = middle(cards, 63, 88)
    assert read_pile(table, sheet)[1].top == 5
    assert list(find_mats(on_a_table(mat))) == ["1"]


def test_an_order_may_name_another_language_than_the_readers(pseudo, monkeypatch):
    monkeypatch.setattr("assistant.printing.service.run_in_worker", lambda job: job())
    service = PrintService(GAMES)
    pdf = pypdfium2.PdfDocument(service.pdf({"what": "mats", "language": CODE}))
    assert english_in(words(pdf)) == []
    english, other = (service.previews({"what": "mats", **more}) for more in ({}, {"language": CODE}))
    assert english != other
    with using(pseudo):
        assert service.previews({"what": "mats"}) == other
        assert service.previews({"what": "mats", "language": "en"}) == english
    with pytest.raises(ValueError, match=r"^There is no language 'xx'\. Choose from en"):
        service.pdf({"what": "mats", "language": "xx"})
    refused = CliRunner().invoke(command, ["mats", "--lang", "xx"])
    assert (refused.exit_code, "'--lang': 'xx' is not" in refused.output) == (2, True)


def test_german_spanish_and_french_need_no_font_of_the_system():
    letters = "ÄÖÜäöüß„“¿¡ñáéíóúÀÇÉàâçèêëîïôùûŒœ«»…\N{RIGHT SINGLE QUOTATION MARK}\N{NARROW NO-BREAK SPACE}"
    ((font, printed),) = fonts.runs(letters)
    assert (font, len(printed)) == ("Helvetica", len(letters))
