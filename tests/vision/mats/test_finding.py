from itertools import combinations

import cv2
import numpy as np
import pytest

from tests.vision.rendered import NAMES, rendered
from vision.mats import find_mats, finding, refind_mat
from vision.mats.geometry import MARKER_ORIGINS, OUTLINE, marker_cells, marker_ids

SIZE = (1100, 800)
TILTED = [(260, 180), (760, 240), (800, 600), (150, 540)]


def table(ids, corners=TILTED):
    """A sheet with these markers (None leaves one out), whose outline has these corners."""
    sheet = np.full((840, 1160), 230, np.uint8)
    for marker_id, (x, y) in zip(ids, (4 * np.array(MARKER_ORIGINS) + 60).astype(int), strict=True):
        if marker_id is not None:
            sheet[y : y + 96, x : x + 96] = np.kron(np.where(marker_cells(marker_id), 30, 230), np.ones((16, 16)))
    warp = cv2.getPerspectiveTransform(np.float32(OUTLINE) * 4 + 59.5, np.float32(corners))
    return cv2.cvtColor(cv2.warpPerspective(cv2.blur(sheet, (3, 3)), warp, SIZE, borderValue=90), cv2.COLOR_GRAY2BGR)


def test_marker_ids_are_those_of_printed_mats():
    assert list(marker_ids("center")) == [0, 1, 2, 3]
    assert list(marker_ids("6")) == [24, 25, 26, 27]


@pytest.mark.parametrize("name", NAMES)
def test_finds_every_open_mat_within_four_millimeters(name):
    _, truth, poses = rendered(name)
    assert poses.keys() == truth["mats"].keys()
    for mat, pose in poses.items():
        if not truth["mats"][mat]["covered"]:
            assert np.abs(pose.corners - truth["mats"][mat]["corners"]).max() < 4 * pose.px_per_mm


@pytest.mark.parametrize("shown", list(combinations(range(4), 2)))
def test_any_two_markers_locate_a_mat(shown):
    picture = table([8 + place if place in shown else None for place in range(4)])
    pose = find_mats(picture)["2"]
    assert pose.markers == 2
    assert np.abs(pose.corners - TILTED).max() < 5 * pose.px_per_mm
    assert refind_mat(picture, pose).markers == 2


@pytest.mark.parametrize(
    "ids",
    [(8, None, None, None), (9, 8, None, None), (8, 13, 18, 23), (28, 29, 30, 31), (None,) * 4],
    ids=["one marker", "swapped", "of four mats", "cards", "blank"],
)
def test_other_markers_make_no_mat(ids):
    assert find_mats(table(ids)) == {}


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 9000, 3), (300, 400, 3)])
def test_noise_of_any_shape_makes_no_mat(shape):
    assert find_mats(np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)) == {}


def test_a_second_sheet_of_one_mat_is_noticed():
    one = table(range(4))
    assert not find_mats(one)["center"].twice
    assert find_mats(np.hstack([one, one]))["center"].twice


@pytest.mark.parametrize("shift", [(0, 0), (3, -2), (12, 5), (-70, 40)])
def test_finds_a_nudged_mat_again(shift):
    moved = np.add(TILTED, shift)
    pose = refind_mat(table(range(4), moved), find_mats(table(range(4)))["center"])
    assert np.abs(pose.corners - moved).max() < 1.5


def test_another_mat_in_the_same_place_is_not_the_old_one():
    pose = find_mats(table(range(4)))["center"]
    for first in range(4, 28, 4):
        assert refind_mat(table(range(first, first + 4)), pose) is None


@pytest.fixture
def glances(monkeypatch):
    """For each decoding of markers, whether it was only a glance."""
    seen, decode = [], finding.decode_markers

    def noting(picture, *, glance=False):
        seen.append(glance)
        return decode(picture, glance=glance)

    monkeypatch.setattr(finding, "decode_markers", noting)
    return seen


def test_a_glance_finds_expected_mats_where_a_search_does(glances):
    picture, _, poses = rendered("r14b-zoink-tidy")
    glances.clear()
    found = find_mats(picture, expected=list(poses))
    assert (glances, found.keys()) == ([True], poses.keys())
    assert all(np.abs(found[mat].corners - pose.corners).max() < 0.5 * pose.px_per_mm for mat, pose in poses.items())


def test_a_mat_too_small_for_a_glance_is_searched_for(glances):
    picture = np.full((1296, 2304, 3), 90, np.uint8)
    picture[:240, :330] = cv2.resize(table(range(8, 12)), (330, 240), interpolation=cv2.INTER_AREA)
    assert list(find_mats(picture, expected=["2"])) == ["2"]
    assert glances == [True, False]
