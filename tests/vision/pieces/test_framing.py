import math

import cv2
import numpy as np
import pytest

from vision.pieces import framing, layout
from vision.pieces.peaks import PLACES, Peak
from vision.pieces.view import LitView

WIDTH, HEIGHT = layout.CLOSE_UP_PX


def peak(x, y, channel=0):
    return Peak(channel, 0, 0, 0.0, (x, y), (x, y), np.zeros(layout.DESCRIBED.stop, np.float32))


def view_with_dot(x, y):
    view = np.full((layout.VIEW_HEIGHT_PX, layout.VIEW_WIDTH_PX, 3), 200, np.uint8)
    at = np.rint((np.array([x, y]) - (layout.LEFT_MM, layout.TOP_MM)) * layout.PX_PER_MM - 0.5).astype(int)
    return LitView(cv2.circle(view, at, 3, (0, 0, 0), -1))


def middle_of(mask):
    return np.argwhere(mask).mean(axis=0)[::-1]


@pytest.mark.parametrize("degrees", [0, 50, 90, 200, 315])
def test_a_pyramids_tip_points_up_wherever_the_camera_is(degrees):
    way = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
    view = view_with_dot(*(100, 80) + 25 * way)
    pixels = framing.close_up(view, [peak(100, 80)], 0, tuple(9 * way), mirrored=False)
    # The lean is that of a view at 45 degrees.
    above = 25 * layout.PX_PER_MM / math.sqrt(2) - framing.HEADROOM_PX
    assert middle_of(pixels[..., 0] < -1) == pytest.approx((WIDTH / 2 - 0.5, HEIGHT / 2 - 0.5 - above), abs=1)


def test_the_mirrored_close_up_is_the_mirror_image():
    view, peaks = view_with_dot(110, 70), [peak(100, 80), peak(90, 75)]
    plain, mirrored = (framing.close_up(view, peaks, 0, (1, 3), mirrored=way) for way in (False, True))
    assert np.abs(plain - mirrored).max() > 1
    assert np.abs(plain - mirrored[:, ::-1]).max() < 0.1


def test_marks_tell_stronger_from_weaker_finds_of_the_same_channel():
    peaks = [peak(85, 80), peak(100, 80), peak(115, 80), peak(100, 65, channel=2)]
    marks = framing.close_up(view_with_dot(0, 0), peaks, 1, (0, -0.01), mirrored=False)[..., 3]
    aside, row = 15 * layout.PX_PER_MM, HEIGHT / 2 - 0.5 + framing.HEADROOM_PX
    assert middle_of(marks > 0) == pytest.approx((WIDTH / 2 - 0.5 - aside, row), abs=0.6)
    assert middle_of(marks < 0) == pytest.approx((WIDTH / 2 - 0.5 + aside, row), abs=0.6)


@pytest.mark.parametrize("degrees", [0, 30, 90, 140])
def test_a_zoobs_shaft_is_found_beside_another(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = PLACES[0] - 100, PLACES[1] - 80
    along, aside = x * cos + y * sin, y * cos - x * sin
    shown = (np.abs(along) < 31) & ((np.abs(aside) < 5) | (np.abs(aside - 17) < 5))
    assert abs(np.dot(framing.shaft(peak(100, 80, 1), shown.astype(np.float32)), (cos, sin))) > math.cos(0.15)
