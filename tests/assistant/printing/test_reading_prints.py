"""The camera reads what release 0.1.0 printed, and is not disturbed by what today's mats have in their margins."""

from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.printing import PrintCatalog, PrintOrder
from assistant.storage import boxes
from tests.games.zoob.playing import GAME
from tests.vision.rendered import counts, rendered
from vision import tiles
from vision.board import BoardReader
from vision.cards.reader import find_sheet, read_pile
from vision.mats import find_mats
from vision.pieces import MatReader

RELEASED = Path(__file__).parents[2] / "stored/0.1.0"
PX_PER_MM = 2


def released(name):
    return pypdfium2.PdfDocument(RELEASED / f"{name}.pdf")


def rasterize(page, px_per_mm=PX_PER_MM):
    return np.array(page.render(scale=px_per_mm * 25.4 / 72).to_pil().convert("RGB"))[..., ::-1].copy()


def middle(picture, width_mm, height_mm):
    """A view of the area in the middle of a page."""
    width, height = width_mm * PX_PER_MM, height_mm * PX_PER_MM
    left, top = (picture.shape[1] - width) // 2, (picture.shape[0] - height) // 2
    return picture[top : top + height, left : left + width]


def on_a_table(picture):
    return cv2.copyMakeBorder(cv2.multiply(picture, (0.85,) * 4), *[80] * 4, cv2.BORDER_CONSTANT, value=(70, 100, 140))


def test_released_mats_are_found_and_read_as_empty():
    pictures = [on_a_table(rasterize(page)) for page in released("mats")]
    assert [list(find_mats(picture)) for picture in pictures] == [["center"], *([str(seat)] for seat in range(1, 7))]
    seen = MatReader().read(pictures[1], find_mats(pictures[1])["1"], "pyramid")
    assert (seen.sure, seen.pieces) == (True, ())


def test_released_cards_are_read_on_the_released_discard_sheet():
    pdf, read = released("zoink"), []
    table = rasterize(pdf[1])
    sheet = find_sheet(table)
    for page in range(2, 30, 2):
        cards = middle(rasterize(pdf[page]), 189, 264)
        for card in [card for row in np.split(cards, 3) for card in np.split(row, 3, axis=1)][: 120 - len(read)]:
            middle(table, 63, 88)[:] = card
            read.append(read_pile(table, sheet)[1].top)
    assert read == list(range(1, 121))


def test_the_released_board_is_found():
    pdf = released("zoob")
    quarters = [middle(rasterize(pdf[page]), 260, 180) for page in range(1, 5)]
    board = on_a_table(np.vstack([np.hstack(quarters[:2]), np.hstack(quarters[2:])]))
    assert BoardReader(GAME.reference).locator.find(board) is not None


def test_released_tiles_are_recognized():
    catalog, pdf = tiles.Catalog.of(Zoo(boxes.shipped(GAMES)["zoo"]).references), released("zoo")
    labels = tiles.read_still(np.hstack([rasterize(pdf[page], 1.42) for page in (0, 2, 4)]), catalog).labels
    assert sorted(label.text for label in labels) == sorted(catalog.names)


@pytest.mark.parametrize(
    ("game", "kind", "name"), [("zoink", "pyramid", "r14b-zoink-tidy"), ("zoob", "zoob", "r11b-zoob-tidy")]
)
def test_the_player_aid_and_a_name_in_pencil_change_no_count(game, kind, name):
    """Today's margins are printed onto the mats of a rendered picture."""
    picture, truth, poses = rendered(name)
    page = rasterize(pypdfium2.PdfDocument(PrintCatalog(GAMES).pdf(PrintOrder(game, only=("mats",))))[0], 4)
    page[60 - 2 : 60 + 722, 74 - 2 : 74 + 1042] = 255
    page[60 + 722 :, 74 + 400 : 74 + 640] = 255  # The rendered mats have their own labels.
    cv2.putText(page, "BEN", (74 + 150, 60 + 752), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (90, 90, 90), 2)
    page, to_mm = cv2.GaussianBlur(page, (0, 0), 1.2), np.array([[0.25, 0, -18.5], [0, 0.25, -15], [0, 0, 1]])
    reader = MatReader()
    for mat, pose in poses.items():
        ink = cv2.warpPerspective(page, pose.homography @ to_mm, picture.shape[1::-1], borderValue=(255, 255, 255))
        seen = reader.read(cv2.multiply(picture, ink, scale=1 / 255), pose, kind, truth["colors"])
        assert (seen.sure, seen.counts) == (True, counts(truth["mats"][mat])), mat
