"""Picture files as people save them, turned into upright eight-bit color."""

import io
import math
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vision.frames import Picture

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF", "BMP", "GIF", "PPM")
MAX_FILE_BYTES = 200_000_000
MAX_PIXELS = 120_000_000
"""Above a phone's 108 megapixels. Only a baseline JPEG is decoded at a reduced size, so all else stops at half."""
MAX_LENGTH_PX = 65_535
"""Of a side, as in JPEG. Each row takes memory, however narrow it is."""
STRIP_ROWS = 128
"""Of the result. Converting strip by strip needs no second copy of a huge picture."""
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
        is_jpeg = opened.format in ("JPEG", "MPO")
        limit = MAX_PIXELS if is_jpeg and not opened.info.get("progressive") else MAX_PIXELS // 2
        if opened.width * opened.height > limit:
            raise UnreadablePicture(f"the picture has more than {limit // 1_000_000} megapixels")
        if max(opened.size) > MAX_LENGTH_PX:
            raise UnreadablePicture(f"the picture is more than {MAX_LENGTH_PX:,} pixels long")
        factor = _factor(opened)
        if factor > 1 and opened.format == "HEIF":
            return _reduced_heif(file, factor)
        if factor > 1 and is_jpeg:
            opened.draft(None, (max(opened.width // factor, 1), max(opened.height // factor, 1)))
        opened.load()
        image = _reduced_rgb(opened)
        image.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
        opened.close()
    ImageOps.exif_transpose(image, in_place=True)
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _reduced_heif(file: IO[bytes], factor: int) -> Picture:
    """HEVC cannot be decoded small, so it is reduced in the decoder's own buffer, which is upright already."""
    heif = pillow_heif.open_heif(file)
    pixels = np.asarray(heif)
    height, width = (math.ceil(side / factor) for side in pixels.shape[:2])
    reduced = Image.fromarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA))
    del pixels, heif
    return cv2.cvtColor(np.asarray(_opaque_rgb(reduced)), cv2.COLOR_RGB2BGR)


def _factor(image: Image.Image) -> int:
    return math.ceil(max(image.size) / MAX_SIDE_PX)


def _strips(image: Image.Image) -> Iterator[Image.Image]:
    rows = STRIP_ROWS * _factor(image)
    return (image.crop((0, top, image.width, min(top + rows, image.height))) for top in range(0, image.height, rows))


def _reduced_rgb(image: Image.Image) -> Image.Image:
    factor, strips = _factor(image), _strips(image)
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep grays at 255 where they need scaling.
        scale = 255 / max(1e-6, *(float(_grays(strip).max()) for strip in _strips(image)))
        strips = (Image.fromarray(cv2.convertScaleAbs(_grays(strip), alpha=scale)) for strip in strips)
    reduced = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for number, strip in enumerate(strips):
        reduced.paste(_opaque_rgb(strip).reduce(factor), (0, number * STRIP_ROWS))
    return reduced


def _grays(image: Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(image, np.float32))


def _opaque_rgb(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
