import numpy as np

from vision.cutout import Cutout, side_by_side

RED = (0, 0, 255)


def square(x, y):
    return [(x, y), (x + 50, y), (x + 50, y + 50), (x, y + 50)]


def test_what_lies_between_the_parts_is_blanked():
    picture = np.zeros((300, 300, 3), np.uint8)
    picture[20:60, 90:130] = RED
    sheet = side_by_side([Cutout.of(picture, [square(20, 20), square(20, 70), square(80, 70)])])
    assert np.ptp(sheet, axis=2).max() == 0
    assert (sheet == 0).mean() > 0.2


def test_a_region_outside_the_picture_has_no_cutout():
    assert Cutout.of(np.zeros((300, 300, 3), np.uint8), [square(400, 20)]) is None
