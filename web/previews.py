"""Small copies of a box's pictures. The camera needs them large, and a phone's first load does not."""

import io
import threading
from functools import lru_cache

from PIL import ExifTags, Image, ImageOps

SIDES_PX = (144, 280, 720)
"""The longer side of a tile among many, of a tile or card by itself, and of a board."""
QUALITY = 45
_one_at_a_time = threading.Lock()


def preview(encoded: bytes, side_px: int) -> bytes:
    """As WebP. All phones ask in the same second, and one shrinking serves them all."""
    with _one_at_a_time:
        return _shrunk(encoded, side_px)


@lru_cache(maxsize=96)
def _shrunk(encoded: bytes, side_px: int) -> bytes:
    with Image.open(io.BytesIO(encoded)) as opened:
        opened.draft(None, (side_px, side_px))
        # Pillow would clip 16-bit grays at 255.
        shallow = opened.convert("I").point(lambda level: level / 256) if opened.mode.startswith("I") else opened
        picture = shallow.convert("RGBA" if opened.has_transparency_data else "RGB")
        picture.info.clear()  # Turning would write all of a camera's notes anew, and fail on odd ones.
        picture.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(picture, in_place=True)
    picture.thumbnail((side_px, side_px), Image.Resampling.LANCZOS)
    small = io.BytesIO()
    picture.save(small, "WEBP", quality=QUALITY)
    return small.getvalue()
