import numpy as np
import pytest

from vision.pieces.view import rectify


@pytest.mark.parametrize("px_per_mm", [1.0, 1.6, 2.04, 2.1, 4.0, 6.5])
def test_a_line_of_one_pixel_shows_wherever_it_falls(px_per_mm):
    """Such as the edge of a clear pyramid."""
    homography = np.diag([px_per_mm, px_per_mm, 1])
    for column in range(40, 56):
        picture = np.full((8, 100, 3), 200, np.uint8)
        picture[:, column] = 0
        assert rectify(picture, homography, px_per_mm).min() < 180
