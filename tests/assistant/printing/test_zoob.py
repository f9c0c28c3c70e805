import math
import statistics
from collections import Counter
from itertools import combinations, pairwise

import cv2
import numpy as np
import pypdfium2
import pytest

from assistant.games import GAMES
from assistant.games.zoob.models.geometry import ENDS
from assistant.games.zoob.printables import EDITION
from assistant.games.zoob.printables.creations import CREATIONS
from assistant.printing import PrintCatalog, PrintOrder
from tests.games.zoob.playing import GAME
from tools.benchmarks.zoob_balance import play
from vision.mats import find_mats
from vision.pictures import decode_picture

PIECE_WIDTH_MM = 18


def test_the_shipped_box_is_what_the_drawings_make():
    content = GAME.edition
    assert content == EDITION
    assert Counter(card.wild for card in content.cards) == {False: 22, True: 2}
    assert len({card.name for card in content.cards}) == 24
    assert sum(content.pieces.values()) == 37
    assert {space.kind for space in content.board.spaces} == {
        "piece",
        "free",
        "take",
        "swap",
        "start",
        "safe",
        "finish",
    }


@pytest.mark.parametrize("creation", CREATIONS, ids=lambda creation: creation.id)
def test_a_creation_can_be_built(creation):
    ends, headings, joints = creation.ends, creation.headings, creation.joints
    assert [sorted(pair) for pair in ends] == [sorted(ENDS[color]) for color in creation.colors]
    neighbors = list(pairwise([*range(len(ends)), *[0] * creation.ring]))
    for one, other in neighbors:
        assert {ends[one][1], ends[other][0]} == {"ball", "socket"}
        assert abs((headings[other] - headings[one] + 180) % 360 - 180) <= 90
        assert math.dist(joints[one + 1], joints[other]) < 0.1
    shafts = [np.linspace(start, end, 12) for start, end in pairwise(joints)]
    for one, other in combinations(range(len(ends)), 2):
        if (one, other) not in neighbors and (other, one) not in neighbors:
            assert np.linalg.norm(shafts[one][:, None] - shafts[other], axis=2).min() >= PIECE_WIDTH_MM


def test_four_players_need_a_median_of_35_to_60_turns():
    assert 35 <= statistics.median(play(GAME, 4, seed)[0].turns for seed in range(15)) <= 60


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_printed_board_is_the_reference_picture_at_true_size(paper):
    pages = [
        np.array(page.render(scale=25.4 / 72).to_pil())[..., ::-1]
        for page in pypdfium2.PdfDocument(PrintCatalog(GAMES).pdf(PrintOrder("zoob", paper, only=("board", "mats"))))
    ]
    reference = cv2.resize(decode_picture(GAME.reference.picture), (520, 360), interpolation=cv2.INTER_AREA)
    for page, (left, top) in zip(pages[:4], ((0, 0), (260, 0), (0, 180), (260, 180)), strict=True):
        quarter = reference[top + 2 : top + 178, left + 2 : left + 258]
        page, quarter = (cv2.GaussianBlur(np.ascontiguousarray(picture), (0, 0), 1.5) for picture in (page, quarter))
        assert cv2.matchTemplate(page, quarter, cv2.TM_CCOEFF_NORMED).max() > 0.95
    assert [list(find_mats(cv2.resize(page, None, fx=2, fy=2))) for page in pages[4:]] == [["1"], ["2"], ["3"], ["4"]]
