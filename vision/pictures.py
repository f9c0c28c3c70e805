"""Picture files as people save them, turned into upright eight-bit color."""

import io
import math
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.frames import Picture

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF", "BMP", "GIF", "PPM")
MAX_FILE_BYTES = 200_000_000
MAX_PIXELS = 120_000_000
"""Above a phone's 108 megapixels. Only JPEG can be decoded at a reduced size, so other formats stop at half of this."""
MAX_SIDE_PX = 4700
"""Longer pictures are reduced by a whole factor. Camera Module 3's full 4608 pixels pass as they are."""


class UnreadablePicture(Exception):
    """The message names the cause, for the person who chose the file."""


def load_picture(path: Path) -> Picture:
    try:
        if path.is_dir():
            raise UnreadablePicture("this is a folder, not a picture")
        with path.open("rb") as file:
            return decode_picture(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise UnreadablePicture(f"the file cannot be opened: {(error.strerror or str(error)).lower()}") from error


def decode_picture(content: bytes) -> Picture:
    if not content:
        raise UnreadablePicture("the file is empty")
    if len(content) > MAX_FILE_BYTES:
        raise UnreadablePicture(f"the file is larger than {MAX_FILE_BYTES // 1_000_000} MB")
    pillow_heif.register_heif_opener()
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, which does no harm, and of sizes that are refused here anyway.
            warnings.simplefilter("ignore")
            return _decode(io.BytesIO(content))
    except UnidentifiedImageError as error:
        raise UnreadablePicture("this is not a JPEG, PNG, HEIC, WebP, TIFF, BMP, GIF or PPM picture") from error
    except Image.DecompressionBombError as error:
        raise UnreadablePicture(f"the picture has more than {MAX_PIXELS // 1_000_000} megapixels") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise UnreadablePicture(f"the picture is damaged or cut short ({str(error).strip()})") from error


def _decode(file: IO[bytes]) -> Picture:
    with Image.open(file, formats=FORMATS) as opened:
        limit = MAX_PIXELS if opened.format in ("JPEG", "MPO") else MAX_PIXELS // 2
        if opened.width * opened.height > limit:
            raise UnreadablePicture(f"the picture has more than {limit // 1_000_000} megapixels")
        factor = math.ceil(max(opened.size) / MAX_SIDE_PX)
        if factor > 1 and opened.format in ("JPEG", "MPO"):
            opened.draft(None, (max(opened.width // factor, 1), max(opened.height // factor, 1)))
        ImageOps.exif_transpose(opened, in_place=True)
        image = _opaque_rgb(opened)
        image = image.reduce(math.ceil(max(image.size) / MAX_SIDE_PX))
        return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _opaque_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep grays at 255 where they need scaling.
        deep = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray(cv2.convertScaleAbs(deep, alpha=255 / max(float(deep.max()), 1e-6)))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
