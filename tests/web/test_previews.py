import io

import numpy as np
from PIL import ExifTags, Image

from web.previews import preview


def small(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return Image.open(io.BytesIO(preview(file.getvalue(), 144)))


def test_a_phones_photo_stands_upright_as_it_does_for_the_camera():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert small(Image.new("RGB", (400, 200)), "JPEG", exif=exif).size == (72, 144)


def test_a_deep_gray_scan_does_not_turn_white():
    scan = Image.fromarray(np.full((200, 200), 100 * 256, np.uint16))
    assert abs(np.asarray(small(scan, "PNG")).mean() - 100) < 3
