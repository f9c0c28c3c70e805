"""Picture files as people save them, turned into upright eight-bit color, or refused before they fill the memory."""

import io
import math
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageMode, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.TiffImagePlugin import ROWSPERSTRIP, TILELENGTH, TILEWIDTH, TiffImageFile

from i18n import tr
from vision.frames import Picture

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF", "BMP", "GIF", "PPM")
MAX_FILE_BYTES = 80_000_000
MAX_MEMORY_BYTES = 280_000_000
"""What decoding may need, by the file's header. The rest of 300 MB is for the strips and the decoders' own tables."""
MAX_LENGTH_PX = 65_535
"""Of a side, as in JPEG. Each row takes memory, however narrow it is."""
STRIP_ROWS = 8
"""Converting strip by strip needs no second copy of a huge picture."""
MAX_SIDE_PX = 4700
"""Longer pictures are reduced by a whole factor. Camera Module 3's full 4608 pixels pass as they are."""


class UnreadablePicture(Exception):
    """The message names the cause, for the person who chose the file."""


def load_picture(path: Path) -> Picture:
    try:
        if path.is_dir():
            # Translators: all of these follow a colon, as in "That photo cannot be read: the file is empty."
            raise UnreadablePicture(tr("this is a folder, not a picture"))
        with path.open("rb") as file:
            return decode_picture(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise UnreadablePicture(
            tr("the file cannot be opened: {error}", error=(error.strerror or str(error)).lower())
        ) from error


def decode_picture(content: bytes) -> Picture:
    if not content:
        raise UnreadablePicture(tr("the file is empty"))
    if len(content) > MAX_FILE_BYTES:
        raise UnreadablePicture(tr("the file is larger than {megabytes} MB", megabytes=MAX_FILE_BYTES // 1_000_000))
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, which does no harm, and of sizes that are checked here anyway.
            warnings.simplefilter("ignore")
            return _decode(io.BytesIO(content), len(content))
    except UnidentifiedImageError as error:
        raise UnreadablePicture(tr("this is not a JPEG, PNG, HEIC, WebP, TIFF, BMP, GIF or PPM picture")) from error
    except (Image.DecompressionBombError, MemoryError) as error:
        raise UnreadablePicture(
            tr(
                "the picture has too many megapixels: it is too large to read within 300 MB of memory. Scale it "
                "down, or save it as a plain JPEG"
            )
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise UnreadablePicture(
            tr("the picture is damaged or cut short ({error})", error=str(error).strip())
        ) from error


def _decode(file: IO[bytes], file_bytes: int) -> Picture:
    import pillow_heif  # It takes 4 MB, which a game without picture files does not need.

    pillow_heif.register_heif_opener()
    with Image.open(file, formats=FORMATS) as image:
        if max(image.size) > MAX_LENGTH_PX:
            raise UnreadablePicture(tr("the picture is more than {pixels} pixels long", pixels=MAX_LENGTH_PX))
        megapixels, working = image.width * image.height / 1e6, _working_bytes(image, file)
        if isinstance(image, JpegImageFile):
            image.draft(None, (max(image.width // _factor(image.size), 1), max(image.height // _factor(image.size), 1)))
        result = 3 * image.width * image.height / _factor(image.size) ** 2
        copies_of_file = 3 if image.format in ("HEIF", "WEBP") else 1
        if copies_of_file * file_bytes + _decoded_bytes(image) + max(working, result) > MAX_MEMORY_BYTES:
            raise UnreadablePicture(
                tr(
                    "this {format} picture of {megapixels} megapixels is too large to read within 300 MB of memory. "
                    "Scale it down, or save it as a plain JPEG",
                    format=str(image.format),
                    megapixels=round(megapixels),
                )
            )
        if image.format == "HEIF":  # In the decoder's own buffer, which is upright already. Pillow would copy it.
            pixels = np.asarray(pillow_heif.open_heif(file))
            return _reduced(pixels.shape[1::-1], lambda top, end: Image.fromarray(pixels[top:end]))
        image.load()
        picture = _reduced(image.size, _eight_bit_rows(image))
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        image.close()
    return _upright(picture, orientation)


def _decoded_bytes(image: Image.Image) -> int:
    mode = ImageMode.getmode(image.mode)
    color = len(mode.bands) if image.format == "HEIF" else 4
    return image.width * image.height * (color if len(mode.bands) > 1 else np.dtype(mode.typestr).itemsize)


def _working_bytes(image: Image.Image, file: IO[bytes]) -> float:
    """What the decoder holds beside the decoded picture while it works. `tools.trials.limits` measures each case."""
    pixels, decoded = image.width * image.height, _decoded_bytes(image)
    if isinstance(image, JpegImageFile):
        # Pillow has read up to the first scan's data. Unless that scan is the only one, all coefficients are kept.
        file.seek(-8 - 2 * image.layers, io.SEEK_CUR)
        has_every_color = file.read(5) == bytes((0xFF, 0xDA, 0, 6 + 2 * image.layers, image.layers))
        if has_every_color and "progressive" not in image.info:
            return 0
        samples = [across * down for _, across, down, _ in image.layer]
        return 2 * pixels * sum(samples) / max(1, *samples)
    if isinstance(image, TiffImageFile):
        tags = image.tag_v2
        strip = max(image.size) * min(int(tags.get(ROWSPERSTRIP, max(image.size))), max(image.size))
        block = int(tags.get(TILEWIDTH, 0)) * int(tags.get(TILELENGTH, 0)) or min(strip, pixels)
        turning = decoded if tags.get(ExifTags.Base.Orientation, 1) != 1 else 0
        return turning + (0 if image.info.get("compression") == "raw" else 12 * block)
    if image.format == "HEIF":
        deep = image.info.get("bit_depth", 8) > 8
        if image.mode == "RGB" and image.info.get("chroma", 420) == 420:  # As from every phone.
            return pixels * (4.5 if deep else 1.5)
        return decoded * (4 if deep else 2)
    if image.format == "PNG" and "loop" not in image.info:  # Only an animation keeps copies.
        return 0
    return 12 * pixels if image.format == "WEBP" else 2 * decoded


def _factor(size: tuple[int, ...]) -> int:
    return math.ceil(max(size) / MAX_SIDE_PX)


def _eight_bit_rows(image: Image.Image) -> Callable[[int, int], Image.Image]:
    def rows(top: int, end: int) -> Image.Image:
        return image.crop((0, top, image.width, min(end, image.height)))

    def grays(top: int, end: int) -> NDArray[np.float32]:
        return np.nan_to_num(np.asarray(rows(top, end), np.float32))

    if not image.mode.startswith(("I", "F")):
        return rows
    # Pillow would clip deep grays at 255 where they need scaling.
    scale = 255 / max(1e-6, *(float(grays(top, top + STRIP_ROWS).max()) for top in range(0, image.height, STRIP_ROWS)))
    return lambda top, end: Image.fromarray(cv2.convertScaleAbs(grays(top, end), alpha=scale))


def _reduced(size: tuple[int, ...], rows: Callable[[int, int], Image.Image]) -> Picture:
    (width, height), factor = size, _factor(size)
    picture = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
    step = math.ceil(STRIP_ROWS / factor)
    for top in range(0, len(picture), step):
        strip = rows(top * factor, (top + step) * factor)
        if strip.has_transparency_data:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
        picture[top : top + step] = cv2.cvtColor(np.asarray(strip.convert("RGB").reduce(factor)), cv2.COLOR_RGB2BGR)
    return picture


def _upright(picture: Picture, orientation: object) -> Picture:
    """By the values of Exif's Orientation tag."""
    if orientation in (5, 6, 7, 8):
        picture = cv2.transpose(picture)
    for flip, orientations in ((1, (2, 6)), (-1, (3, 7)), (0, (4, 8))):
        if orientation in orientations:
            cv2.flip(picture, flip, picture)
    return picture
