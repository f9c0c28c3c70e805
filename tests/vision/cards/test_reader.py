"""The printed deck, rasterized and photographed at a slant."""

from functools import cache

import cv2
import numpy as np
import pypdfium2

from assistant.games import GAMES
from assistant.printing import PrintCatalog, PrintOrder
from vision.cards.reader import HIDDEN, SPREAD, find_sheet, read_pile

PX_PER_MM = 3
A4_MM = (210, 297)


@cache
def page(index):
    document = pypdfium2.PdfDocument(deck())
    return np.array(document[index % len(document)].render(scale=PX_PER_MM * 25.4 / 72).to_pil().convert("RGB"))[
        ..., ::-1
    ]


@cache
def deck():
    return PrintCatalog(GAMES).pdf(PrintOrder("zoink", only=("deck", "discards"), backs=False))


def card(number):
    sheet, at = divmod(number - 1, 9)
    left, top = (A4_MM[0] - 189) / 2 + at % 3 * 63, (A4_MM[1] - 264) / 2 + at // 3 * 88
    x, y = round(left * PX_PER_MM), round(top * PX_PER_MM)
    return page(sheet)[y : y + 88 * PX_PER_MM, x : x + 63 * PX_PER_MM]


def photograph(*cards, seed=0):
    """Each card is (number, mm right of the sheet's middle, mm down, degrees). The result has 1.3 px a mm."""
    table = page(-1).copy()
    for number, right, down, degrees in cards:
        face = card(number)
        place = cv2.getRotationMatrix2D((face.shape[1] / 2, face.shape[0] / 2), degrees, 1)
        place[:, 2] += (np.array(table.shape[1::-1]) - face.shape[1::-1]) / 2 + np.array([right, down]) * PX_PER_MM
        cv2.warpAffine(face, place, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)
    height, width = table.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    slanted = np.float32([(90, 50), (345, 75), (340, 420), (40, 385)])
    view = cv2.getPerspectiveTransform(corners, slanted)
    picture = cv2.warpPerspective(cv2.GaussianBlur(table, (0, 0), 1.6), view, (400, 460), borderValue=(60, 90, 120))
    return np.clip(picture * 0.6 + np.random.default_rng(seed).normal(0, 4, picture.shape), 0, 255).astype(np.uint8)


def read(picture):
    return read_pile(picture, find_sheet(picture))[1]


def test_every_card_is_read_on_top_of_an_untidy_pile():
    random = np.random.default_rng(1)

    def dropped(number):
        return number, *random.uniform(-7, 7, 2), random.uniform(-25, 25) + random.choice([0, 180])

    tops = [read(photograph(dropped(n % 120 + 1), dropped(n), seed=n)) for n in range(1, 121)]
    assert [(pile.sure, pile.top) for pile in tops] == [(True, n) for n in range(1, 121)]


def test_an_empty_sheet_is_surely_empty():
    pile = read(photograph())
    assert (pile.sure, pile.top) == (True, 0)


def test_a_card_face_down_is_not_read_as_an_empty_pile():
    picture = photograph()
    cv2.circle(picture, (208, 222), 35, (40, 30, 30), -1)
    assert read(picture) == HIDDEN


def test_two_cards_in_view_are_not_guessed_between():
    assert read(photograph((5, 0, 18, 0), (70, 0, -18, 0))) == SPREAD


def test_cards_without_the_sheet_are_never_read():
    assert find_sheet(page(0)) is None
