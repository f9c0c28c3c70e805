"""Proposals from angled, shadowed photos, of our own art and of somebody else's."""

import cv2
import numpy as np
import pytest

from tests.vision.teaching import art, scoring
from vision.teaching import faces, outlines, spaces


@pytest.mark.parametrize("board", [art.board, scoring.our_board])
def test_a_board_gives_its_spaces_and_links(board):
    score = scoring.board_score(board(), seed=7, table="walnut", size=(1600, 1200))
    assert score["corner_error_px"] < 3
    assert score["spaces_wrong"] <= 2
    assert score["links_wrong"] <= 3


@pytest.mark.parametrize("tiles", [art.tiles, scoring.our_tiles])
def test_tiles_give_their_exits_colors_and_stars(tiles):
    score = scoring.tiles_score(tiles()[:12], seed=7, table="oak", size=(1600, 1200))
    assert score["tiles_wrong"] == 0
    assert score["exits_wrong"] + score["colors_wrong"] + score["stars_wrong"] <= 3


def test_separate_paths_are_told_from_a_crossing():
    read = faces.read_faces([tile.picture for tile in art.tiles()[3:7]], scoring.COLORS)
    assert [len(face.paths) for face in read] == [1, 1, 2, 1]


def test_the_sheet_under_the_tiles_is_no_tile():
    tray = np.full((900, 1800, 3), 235, np.uint8)
    for at, tile in enumerate(art.tiles()[:4]):
        tray[120 + 400 * (at // 2) :, 250 + 800 * (at % 2) :][:240, :480] = tile.picture
    photo, _ = art.photograph([(tray, (0, 0), (360, 180), 0)], table="walnut", size=(1200, 900))
    assert len(outlines.find_parts(photo, (1.7, 2.35))) == 4


def test_squares_that_touch_are_linked_without_a_path():
    board = np.full((400, 900, 3), 250, np.uint8)
    for at in range(10):
        corners = (50 + 80 * at, 150), (130 + 80 * at, 230)
        cv2.rectangle(board, *corners, list(art.PAINT.values())[at % 5], cv2.FILLED)
        cv2.rectangle(board, *corners, (0, 0, 0), 3)
    points, radius = spaces.find_spaces(board)
    assert spaces.find_links(board, points, radius) == [(at, at + 1) for at in range(9)]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (600, 800)])
def test_a_picture_of_nothing_proposes_nothing(shape):
    noise = np.random.default_rng(0).integers(120, 126, (*shape, 3), np.uint8)
    assert outlines.find_board(noise) is None
    assert spaces.find_spaces(noise)[0] == []
