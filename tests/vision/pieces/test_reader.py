import math

import cv2
import numpy as np
import pytest

from tests.vision.rendered import NAMES, counts, rendered
from vision.pieces import MatReader, Trouble, decide_alone, layout
from vision.pieces.network import DetectorNetwork
from vision.pieces.view import paper_color, rectify

KINDS = {"zoink": "pyramid", "zoob": "zoob"}
TIDY = "r14b-zoink-tidy"


@pytest.fixture(scope="module")
def reader():
    return MatReader()


@pytest.mark.parametrize("name", NAMES)
def test_sure_is_a_promise_and_tidy_mats_are_sure(reader, name):
    picture, truth, poses = rendered(name)
    for mat, true in truth["mats"].items():
        seen = reader.read(picture, poses[mat], KINDS[truth["game"]], truth["colors"])
        assert seen.busy == true["covered"], mat
        assert seen.counts == counts(true) if seen.sure else seen.why, mat
        assert seen.sure or truth["tier"] != "tidy", mat


def test_gives_each_pyramid_its_place_and_size(reader):
    picture, truth, poses = rendered(TIDY)
    seen = reader.read(picture, poses["center"], "pyramid", truth["colors"])
    for true in truth["mats"]["center"]["pieces"]:
        (piece,) = (piece for piece in seen.pieces if math.dist((piece.x, piece.y), (true["x"], true["y"])) < 5)
        assert (piece.color, piece.size) == (true["color"], true["size"])


def test_tints_are_relative_to_the_paper(reader):
    picture, _, poses = rendered(TIDY)
    plain, warm = (
        [c.tint for c in reader.examine(light, poses["2"], "pyramid").detections if c.score > 0.5]
        for light in (picture, cv2.multiply(picture, (0.6, 0.75, 0.9, 0)))
    )
    assert len(plain) == 8
    assert np.abs(np.sort(plain, axis=0) - np.sort(warm, axis=0)).max() < 0.08


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda picture: picture // 14, Trouble.DARK),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 5), Trouble.BLURRED),
        (lambda picture: cv2.blur(picture, (19, 1)), Trouble.BLURRED),
    ],
)
def test_a_poor_picture_is_named(reader, spoil, trouble):
    picture, _, poses = rendered(TIDY)
    seen = reader.read(spoil(picture), poses["center"], "pyramid")
    assert (seen.sure, seen.busy, seen.why) == (False, False, trouble)


def test_a_mat_cut_by_the_edge_is_not_sure(reader):
    picture, _, poses = rendered(TIDY)
    cut = picture[:, : int(poses["1"].corners[:, 0].max()) - 60]
    assert reader.read(cut, poses["1"], "pyramid").why == Trouble.OUT_OF_VIEW


@pytest.mark.parametrize("color", [(40, 55, 90), (150, 175, 225), (170, 60, 20), (25, 25, 25)])
def test_an_arm_of_any_color_covers_even_an_empty_mat(reader, color):
    picture, _, poses = rendered(TIDY)
    start, end = poses["1"].to_pixels([(130, -80), (130, 70)]).astype(int)
    reaching = cv2.line(picture.copy(), start, end, color, int(70 * poses["1"].px_per_mm))
    assert reader.read(reaching, poses["1"], "pyramid").busy


@pytest.mark.parametrize(("top_row", "busy"), [(30, False), (0, True)])
def test_a_small_cover_is_a_hand_only_if_it_reaches_in(reader, monkeypatch, top_row, busy):
    def look(self, *args):
        logits = np.full((layout.CHANNELS, *layout.VIEW_CELLS), -9, np.float32)
        logits[layout.SURFACE][layout.SURFACES.index("bare")] = 0
        logits[layout.SURFACE][layout.SURFACES.index("cover"), top_row : top_row + 14, 40:46] = 9
        return logits

    monkeypatch.setattr(DetectorNetwork, "look", look)
    picture, _, poses = rendered(TIDY)
    seen = reader.read(picture, poses["1"], "pyramid")
    assert (seen.sure, seen.busy, seen.why) == (False, busy, Trouble.COVERED if busy else Trouble.PATCH)


def test_the_other_games_pieces_are_not_counted(reader):
    picture, _, poses = rendered(TIDY)
    seen = reader.read(picture, poses["center"], "zoob")
    assert (seen.why, seen.pieces) == (Trouble.STRANGER, ())


def test_a_picture_without_color_is_not_sure_of_colors(reader):
    picture, _, poses = rendered(TIDY)
    gray = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    assert reader.read(gray, poses["2"], "pyramid").why == Trouble.COLORLESS


def test_crossed_zoobs_under_glare_are_counted(reader):
    picture, truth, poses = rendered("r08b-zoob-hard")
    for mat, true in truth["mats"].items():
        assert any(piece["on_top"] for piece in true["pieces"])
        assert reader.read(picture, poses[mat], "zoob").counts == counts(true), mat
    assert reader.read(picture, poses["center"], "zoob").sure


@pytest.mark.parametrize(("grain", "looks"), [(0, 1), (24, 4)])
def test_only_a_noisy_picture_of_plain_pieces_gets_every_look(reader, monkeypatch, grain, looks):
    taken, look = [], DetectorNetwork.look
    monkeypatch.setattr(DetectorNetwork, "look", lambda self, *args: taken.append(args[1:]) or look(self, *args))
    picture, truth, poses = rendered("r11b-zoob-tidy")
    noise = np.random.default_rng(0).normal(0, grain, (*picture.shape[:2], 1))
    seen = reader.read(np.clip(picture + noise, 0, 255).astype(np.uint8), poses["1"], "zoob")
    assert seen.counts == counts(truth["mats"]["1"])
    assert len(set(taken)) == looks


def test_a_mat_with_more_detections_than_any_game_has_pieces_is_a_heap(reader, monkeypatch):
    def look(self, *args):
        logits = np.full((layout.CHANNELS, *layout.VIEW_CELLS), -9, np.float32)
        logits[layout.SURFACE][layout.SURFACES.index("bare")] = 0
        logits[layout.CENTERS, ::3, ::3] = 9
        return logits

    monkeypatch.setattr(DetectorNetwork, "look", look)
    picture, _, poses = rendered(TIDY)
    assert reader.read(picture, poses["1"], "pyramid").why == Trouble.PILED


def test_black_pyramids_that_show_no_facets_are_no_strangers(reader):
    picture, _, poses = rendered(TIDY)
    view = rectify(picture, poses["1"].homography, poses["1"].px_per_mm)
    view[70:220, 30:355] = view[30:260, 70:315] = paper_color(view)
    for number in range(8):
        square = cv2.boxPoints(((90 + 68 * (number % 4), 110 + 70 * (number // 4)), (26, 26), 11 * number))
        cv2.fillConvexPoly(view, square.astype(np.int32), (paper_color(view) * 0.22).tolist(), cv2.LINE_AA)
    seen = decide_alone(reader.examine_view(cv2.GaussianBlur(view, (0, 0), 0.6), "pyramid"))
    assert seen.why != Trouble.STRANGER
    assert seen.counts == {"black": 8}
