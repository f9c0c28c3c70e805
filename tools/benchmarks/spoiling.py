"""Faults of cameras, lamps and paper, as simple models that spoil a picture by a given strength."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture, as_jpeg, strongest
from vision.mats import MatPose
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM, marker_corners

Points: TypeAlias = NDArray[np.float64]
Light: TypeAlias = NDArray[np.floating]

MIDDLE_MM = np.array([WIDTH_MM, HEIGHT_MM]) / 2
_LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)


def _light(picture: Picture) -> Light:
    return np.asarray(cv2.LUT(picture, _LINEAR), np.float32)


def _levels(light: Light) -> Picture:
    return cv2.convertScaleAbs(cv2.pow(np.asarray(light, np.float32), 1 / 2.2), alpha=255)


def mask(picture: Picture, outlines: Iterable[Points]) -> Picture:
    """1 inside these outlines, and 0 elsewhere."""
    inside = np.zeros(picture.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(inside, outline.astype(np.int32), (1,))
    return inside


def gray(picture: Picture, tint: float) -> Picture:
    return cv2.transform(picture, np.outer((1 - tint, 1, 1 + tint), (0.11, 0.59, 0.3)))


def dull(picture: Picture, share: float) -> Picture:
    """With this share of its color left."""
    return cv2.addWeighted(picture, share, gray(picture, 0), 1 - share, 0)


def compressed(picture: Picture, quality: int) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(as_jpeg(picture, quality), np.uint8), cv2.IMREAD_COLOR))


def infrared(picture: Picture, share: float, gains: Sequence[float] = (0.7, 0.45, 1.0)) -> Picture:
    """Dyes pass infrared, so all but toner is as bright in it as the paper nearby. `gains` are the channels' for it."""
    light, brightest = _light(picture), _light(strongest(picture))
    paper = cv2.blur(cv2.dilate(brightest, np.ones((45, 45))), (45, 45))
    colorful = np.clip(2 * (1 - _light(255 - strongest(255 - picture)) / (brightest + 0.01)) - 0.6, 0, 1)
    passed = brightest + (0.8 * paper - brightest).clip(0) * colorful
    return _levels((light + cv2.merge([share * gain * passed for gain in gains])) / (1 + share))


def unfiltered(picture: Picture, share: float, gains: Sequence[float] = (0.8, 0.55, 1.0)) -> Picture:
    """Another model of infrared: each thing is as bright in it as in its strongest channel."""
    brightest = _light(strongest(picture))
    return _levels((_light(picture) + cv2.merge([share * gain * brightest for gain in gains])) / (1 + share))


def exposed(picture: Picture, times: float) -> Picture:
    return _levels(_light(picture) * times)


def hazy(picture: Picture, share: float) -> Picture:
    return _levels(_light(picture) * (1 - share) + 0.6 * share)


def glare(picture: Picture, strength: float, at: Points, radius_px: float) -> Picture:
    """With a spot at one point, or at each of several."""
    down, across = (np.arange(side) for side in picture.shape[:2])
    spots = sum(
        np.outer(*(np.exp(-((way / radius_px) ** 2) / 2).astype(np.float32) for way in (down - y, across - x)))
        for x, y in np.reshape(at, (-1, 2))
    )
    return _levels(_light(picture) + strength * np.asarray(spots)[..., None])


def tinted(picture: Picture, color: Sequence[float], outlines: Iterable[Points]) -> Picture:
    return cv2.copyTo(cv2.transform(picture, np.diag(color)), mask(picture, outlines), picture.copy())


def faded(picture: Picture, loss: float, outlines: Iterable[Points]) -> Picture:
    """The print inside these outlines, with this share of its contrast lost."""
    result = picture.copy()
    for outline in outlines:
        inside = np.divmod(np.flatnonzero(mask(picture, [outline])), picture.shape[1])
        result[inside] = picture[inside] * (1 - loss) + loss * np.percentile(picture[inside], 90, axis=0)
    return result


def banded(picture: Picture, depth: float, count: float, phase: float = 0.0, steepness: float = 1) -> Picture:
    wave = steepness * np.sin(2 * np.pi * (count * np.arange(len(picture)) / len(picture) + phase))
    return np.asarray(picture * (1 - depth * np.clip(0.5 + wave, 0, 1)).astype(np.float32)[:, None, None], np.uint8)


def torn(picture: Picture, share: float, shift_px: int = 0) -> Picture:
    """Below this share of its height the picture is shifted sideways, or else gray."""
    result, row = picture.copy(), int(share * len(picture))
    result[row:] = np.roll(picture[row:], shift_px, axis=1) if shift_px else 128
    return result


def interlaced(picture: Picture, shift_px: int) -> Picture:
    """The camera moved between the odd rows and the even ones."""
    result = picture.copy()
    result[::2] = np.roll(picture[::2], shift_px, axis=1)
    return result


def ghosted(picture: Picture, share: float, shift_px: int) -> Picture:
    """An earlier frame shows through, from before the camera moved."""
    return cv2.addWeighted(picture, 1 - share, np.roll(picture, shift_px, axis=1), share, 0)


def sharpened(picture: Picture, amount: float) -> Picture:
    return cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 2), -amount, 0)


def bled(picture: Picture, sigma_px: float) -> Picture:
    """With its colors blurred, and its brightness left sharp."""
    soft = cv2.GaussianBlur(picture, (0, 0), sigma_px)
    return cv2.add(soft, cv2.subtract(gray(picture, 0), gray(soft, 0), dtype=cv2.CV_16S), dtype=cv2.CV_8U)


def narrowed(picture: Picture, width: int) -> Picture:
    return cv2.resize(picture, (width, width * len(picture) // picture.shape[1]), interpolation=cv2.INTER_AREA)


def barreled(picture: Picture, strength: float) -> Picture:
    """What is seen in a corner lies this share farther out in the straight picture."""
    middle = (np.array(picture.shape[1::-1], np.float32) - 1) / 2
    offsets = np.dstack(np.meshgrid(*map(np.arange, picture.shape[1::-1]))).astype(np.float32) - middle
    x, y = cv2.split(middle + offsets * (1 + strength * (offsets**2).sum(axis=2, keepdims=True) / (middle @ middle)))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderValue=(90, 110, 130))


def shrunk(pose: MatPose, scale: float) -> MatPose:
    """Of a smaller print in the middle of the same sheet."""
    zoom = np.vstack([np.column_stack([np.eye(2) * scale, MIDDLE_MM * (1 - scale)]), (0, 0, 1)])
    return replace(pose, homography=pose.homography @ zoom)


def enlarged(picture: Picture, pose: MatPose, scale: float) -> Picture:
    """The mat's middle fills its field, as its pieces would on a print of this scale with its margins cut off."""
    zoom = pose.homography @ np.linalg.inv(shrunk(pose, scale).homography)
    inside = cv2.subtract(mask(picture, [pose.outline(-2)]), mask(picture, markers([pose])))
    return cv2.copyTo(cv2.warpPerspective(picture, zoom, picture.shape[1::-1]), inside, picture.copy())


def printed_small(picture: Picture, poses: Sequence[MatPose], scale: float) -> Picture:
    """The markers are printed smaller and farther in, and the outlines left out. Pieces stay where they are."""
    paper = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((round(30 * poses[0].px_per_mm),) * 2, np.uint8))
    erased = mask(picture, markers(poses))
    cv2.polylines(erased, [pose.corners.astype(np.int32) for pose in poses], True, (1,), 5)
    result = cv2.copyTo(paper, erased, picture.copy())
    for pose in poses:
        small = shrunk(pose, scale)
        zoom = small.homography @ np.linalg.inv(pose.homography)
        moved = cv2.warpPerspective(picture, zoom, picture.shape[1::-1], flags=cv2.INTER_CUBIC)
        cv2.copyTo(cv2.min(moved, result), mask(picture, markers([small], 1)), result)
    return result


def markers(poses: Iterable[MatPose], rim_mm: float = 3) -> list[Points]:
    """The outline of each marker, with some paper around it."""
    rim = rim_mm * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return [pose.to_pixels(marker_corners(place) + rim) for pose in poses for place in range(4)]
