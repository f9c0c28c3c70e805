"""Faults of the camera and the lamp, measured on a picture or a part of it. None of these needs a mat."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture, strongest
from vision.trouble import Cause, Trouble

BLACK_LEVEL = 16
DIM_LEVEL = 70
"""Of 255, for paper or whatever else is brightest."""
BURNT_LEVEL = 250
BURNT_SHARE = 0.2
FEWEST_PX = 1100
"""Along a picture's longer side. With fewer, a table's worth of markers cannot be decoded."""
SOFTEST_EDGE_SHARE = 0.16
"""Of an edge's contrast, climbed within a pixel. A focused camera climbs a third or more."""
DEEP_BANDS = 0.15
"""The share of the brightness that they take."""
SEAM = 3.0
"""How much more two rows differ at a tear than those next to them. A lens spreads every real edge over several rows."""
COMBED = 1.1
"""How much more neighboring rows differ than every second one. A scene gives 0.6, and pure noise 1."""
TRACE_OF_INFRARED, INFRARED, STRONG_INFRARED = 0.25, 0.36, 0.5
"""A picture's `paleness` when infrared adds a tenth, a quarter and two thirds to the light. It is 0.2 with none."""
MONOCHROME_LEVELS = 3.0
"""Of 255: the color that rounding and JPEG leave in a gray picture."""
BLOCK_STEP, BLOCK_RATIO = 1.1, 1.6
"""By how many levels, and how many times, rows differ more between JPEG's blocks than in them, at a quality of 20."""


def _sample(picture: Picture, width: int) -> Picture:
    """Without averaging, which would cost a pass over every pixel."""
    step = max(max(picture.shape[:2]) // width, 1)
    return cv2.resize(picture, [max(side // step, 1) for side in picture.shape[1::-1]], interpolation=cv2.INTER_NEAREST)


def picture_fault(picture: Picture) -> Cause | None:
    """What spoils all of a picture, whatever lies on the table. A small copy shows all but interlacing too."""
    if np.percentile(_sample(picture, 150), 99) < BLACK_LEVEL:
        return Trouble.BLACK
    if rows_received(picture) < len(picture):
        return Trouble.TORN
    if is_interlaced(picture):
        return Trouble.INTERLACED
    return Trouble.BANDS if band_depth(picture) > DEEP_BANDS else None


def why_nothing_shows(picture: Picture) -> Cause | None:
    """What may hide the markers in a picture in which none were found."""
    if fault := picture_fault(picture):
        return fault
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if np.percentile(gray[::8, ::8], 98) < DIM_LEVEL:
        return Trouble.DARK
    if np.mean(is_burnt(picture[::8, ::8])) > BURNT_SHARE:
        return Trouble.BURNT
    if any(tears(picture)):
        return Trouble.BLOCKY if is_blocky(picture) else Trouble.TORN
    # Movement blurs one direction only, so each is taken by itself.
    if any(_is_blurred(gray, across) for across in (True, False)):
        return Trouble.BLURRED
    return Trouble.FEW_PIXELS if max(gray.shape) < FEWEST_PX else None


def is_burnt(pixels: Picture) -> NDArray[np.bool_]:
    """For each pixel, whether it is too bright for two of the camera's three colors. Wood burns out to yellow."""
    return np.asarray((pixels >= BURNT_LEVEL).sum(axis=-1) > 1)


def _is_blurred(gray: Picture, across: bool) -> bool:
    lines = np.ascontiguousarray(gray[::4] if across else gray[:, ::4].T)
    step, contrast = (
        np.percentile(cv2.morphologyEx(lines, cv2.MORPH_GRADIENT, np.ones((1, width), np.uint8)), 99.9)
        for width in (2, 25)
    )
    return bool(contrast > DIM_LEVEL and step < SOFTEST_EDGE_SHARE * contrast)


def rows_received(picture: Picture) -> int:
    """Decoders fill the rest of a frame that broke off with mid-gray, or with the green of all zeros."""
    last = picture[-1, 0].astype(int)
    if min(np.abs(last - fill).max() for fill in ((128, 128, 128), (0, 135, 0))) > 3:
        return len(picture)
    differs = np.abs(picture[:, :: max(picture.shape[1] // 64, 1)] - last).max(axis=(1, 2)) > 1
    rows = int(np.flatnonzero(differs).max(initial=-1)) + 1
    return rows if rows < 0.98 * len(picture) else len(picture)


class Tears(NamedTuple):
    """The signs that two frames meet in a picture."""

    seam: bool
    """Some row does not continue the one above, along most of its length."""
    shifted: bool
    """It does so only when moved sideways. No more shows of a tear on a plain table."""


def tears(picture: Picture) -> Tears:
    """Compares, in each eighth of the width, how much each row differs from the next with how much its neighbors do."""
    if min(picture.shape[:2]) < 32:
        return Tears(False, False)
    rows = cv2.extractChannel(cv2.resize(picture, (256, len(picture)), interpolation=cv2.INTER_NEAREST), 1)
    differences = cv2.absdiff(rows[1:], rows[:-1]).astype(np.float32)
    eighths = np.asarray(cv2.resize(differences, (8, len(differences)), interpolation=cv2.INTER_AREA), np.float32)
    steps, usual = eighths[1:-1], np.maximum(eighths[:-2], eighths[2:])
    row = int(np.maximum(steps - usual, 0).sum(axis=1).argmax())
    return Tears(bool((steps > SEAM * usual + 2).sum(axis=1).max() > 4), _is_shifted(picture, row))


def _is_shifted(picture: Picture, row: int) -> bool:
    lines, reach = cv2.blur(picture[row : row + 4], (7, 1)), picture.shape[1] // 16
    before, at, after = (cv2.norm(one, other, cv2.NORM_L2SQR) for one, other in pairwise(lines[:, reach:-reach]))
    if at <= SEAM * max(before, after):
        return False
    above, below = lines[1:3].astype(np.float32)
    errors = cv2.matchTemplate(below[None], above[None, reach:-reach], cv2.TM_SQDIFF)[0]
    # The cells of a marker repeat, so one place is no proof.
    apart, mended = (((above - np.roll(below, by, axis=0)) ** 2).sum(axis=1) for by in (0, reach - errors.argmin()))
    gains = (apart - mended)[reach:-reach]
    return bool(at > SEAM * errors.min() and np.convolve(gains, np.ones(reach)).max() < 0.85 * gains.sum())


def is_interlaced(picture: Picture) -> bool:
    """Whether its odd and even rows show different moments."""
    if min(picture.shape[:2]) < 32:
        return False
    rows = cv2.resize(picture, (64, len(picture)), interpolation=cv2.INTER_NEAREST)
    return cv2.norm(rows[1:-1], rows[:-2], cv2.NORM_L1) > COMBED * cv2.norm(rows[2:], rows[:-2], cv2.NORM_L1)


def is_blocky(picture: Picture) -> bool:
    """Whether every eighth row and column shows an edge, as they do after hard compression."""

    def shows_grid(lines: Picture) -> bool:
        steps = np.minimum(cv2.absdiff(lines[1:], lines[:-1]), 12).mean(axis=1)  # The edges of things count little.
        *inside, between = np.sort(steps[: len(steps) // 8 * 8].reshape(-1, 8).mean(axis=0))
        return bool(between > max(inside[4] + BLOCK_STEP, inside[4] * BLOCK_RATIO))

    return min(picture.shape[:2]) > 32 and shows_grid(picture[:, ::4, 1]) and shows_grid(picture[::4, :, 1].T)


def band_depth(picture: Picture, tiles: tuple[int, int] = (8, 4)) -> float:
    """The share of the brightness that a lamp's flicker takes from some of a rolling shutter's rows; 0 for no bands.

    They have to show in each of the `tiles`, which should be smaller than a mat.
    A photo may be turned, so columns count too.
    """
    sample = _sample(picture, 288)
    if min(sample.shape[:2]) < 32:
        return 0.0
    return max(_stripe_depth(lines, tiles) for lines in (sample, sample.transpose(1, 0, 2)))


def _stripe_depth(sample: Picture, tiles: tuple[int, int]) -> float:
    """Of stripes along the rows that darken every part and every color alike, as no shadow and no cloth does."""
    slopes = np.diff(np.log(sample[:, :: max(sample.shape[1] // 48, 1), 1] + np.float32(8)), axis=0)
    common = np.sort(slopes, axis=1)[:, slopes.shape[1] // 2]
    # Noise adds up to a profile too, whose slopes are far below its own.
    if common.std() <= 0.5 * np.median(np.abs(slopes - common[:, None])):
        return 0.0
    profile = np.cumsum(common - common.mean())
    dark, light = np.percentile(profile, (15, 85))
    plain = profile[np.abs(profile - (dark + light) / 2) > (light - dark) / 4]
    if np.count_nonzero(np.diff(plain > (dark + light) / 2)) < 4:  # A shadow is one dip.
        return 0.0
    reach = 2 * np.abs(common).max()  # The edges of things are no part of it.
    shared, whole = (
        cv2.resize(np.ascontiguousarray(part * common[:, None]), tiles, interpolation=cv2.INTER_AREA)
        for part in (np.clip(slopes, -reach, reach), np.broadcast_to(common[:, None], slopes.shape))
    )
    striped = whole > 0.1 * whole.max()
    everywhere = striped.mean() > 0.7 and (shared > 0.4 * whole)[striped].all()
    return float(1 - np.exp(dark - light)) if everywhere and not _is_woven(sample, common) else 0.0


def _is_woven(sample: Picture, slopes: NDArray[np.floating]) -> bool:
    """Whether stripes with these slopes from row to row are colored, or are crossed by others."""
    levels = np.log(sample + np.float32(8))
    strengths = slopes @ np.median(np.diff(levels[:, ::4], axis=0), axis=1)
    green = levels[..., 1]
    own, down, across = (np.median(np.abs(it[4:] - it[:-4])) for it in (np.cumsum(slopes), green, green.T))
    return bool(strengths.min() < 0.6 * strengths.max() or (own > 0.5 * down and across > 0.8 * down))


def is_monochrome(picture: Picture, levels: float = MONOCHROME_LEVELS) -> bool:
    """Whether each pixel's color follows from its brightness to within `levels`, as in a gray picture with any tint."""
    # JPEG keeps color at half the resolution, so at sharp edges it does not follow.
    sample = _sample(picture, 400)
    # A tint clips one channel before the others.
    unclipped = cv2.dilate(strongest(sample), np.ones((7, 7), np.uint8))[::2, ::2] < BURNT_LEVEL
    pixels = cv2.blur(sample, (5, 5))[::2, ::2].reshape(-1, 3).compress(unclipped.ravel(), axis=0).astype(np.float32)
    if len(pixels) < unclipped.size / 4:
        return False
    shades = np.vander(pixels[:, 1] / 255, 4)
    colors = pixels[:, ::2] - pixels[:, 1:2]
    rest = colors - shades @ np.linalg.lstsq(shades, colors, rcond=None)[0]
    return bool(np.abs(rest).max() < levels + 0.1 * np.abs(colors).max())


def magenta(colors: NDArray[np.floating]) -> NDArray[np.floating]:
    """How far each blue, green and red lies off the whites of lamps and daylight, as a logarithm. Green is below 0."""
    return np.asarray(np.log(colors + 1) @ np.array([0.4, -1, 0.6]))


def _well_lit(picture: Picture, width: int) -> NDArray[np.float32]:
    """Blue, green and red of a sample's pixels, each in a row."""
    sample = cv2.medianBlur(_sample(picture, width), 3)
    levels = strongest(sample)
    lit = levels >= 0.3 * np.percentile(levels[::8, ::8], 98)
    return np.array([channel[lit] for channel in cv2.split(sample)], np.float32)


def least_magenta(picture: Picture) -> float:
    """Of the well-lit parts that are neither green nor blue, leaving out a few. Infrared tints them all."""
    pixels = _well_lit(picture, 150).T
    warm = pixels[pixels[:, 2] >= pixels[:, 1]]
    return float(np.percentile(magenta(warm), 10)) if len(warm) else 0.0


def paleness(picture: Picture) -> float:
    """The weakest channel over the strongest, in the deepest color. Infrared adds to all, so leaves none deep."""
    channels = _well_lit(picture, 400) + 1
    return float(np.percentile(channels.min(axis=0) / channels.max(axis=0), 0.1))


def shows_infrared(picture: Picture) -> bool:
    """Whether it is pink and pale all over. Ask only if something colorful is in view: a bare cloth may be so."""
    return least_magenta(picture) > 0.06 and paleness(picture) > STRONG_INFRARED
