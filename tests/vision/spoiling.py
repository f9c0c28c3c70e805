"""Faults of cameras, lamps and paper, as simple models that spoil a picture by a given strength."""

import cv2
import numpy as np

from vision.mats.geometry import marker_corners

_LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)


def _light(picture):
    return cv2.LUT(picture, _LINEAR)


def _levels(light):
    return cv2.convertScaleAbs(cv2.pow(np.asarray(light, np.float32), 1 / 2.2), alpha=255)


def gray(picture, tint):
    return cv2.transform(picture, np.outer((1 - tint, 1, 1 + tint), (0.11, 0.59, 0.3)))


def dull(picture, share):
    """With this share of its color left."""
    return cv2.addWeighted(picture, share, gray(picture, 0), 1 - share, 0)


def compressed(picture, quality):
    return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


def infrared(picture, share, gains=(0.7, 0.45, 1.0)):
    """Dyes pass infrared, so all but toner is as bright in it as the paper nearby. `gains` are the channels' for it."""
    light = _light(picture)
    brightest = light.max(axis=2)
    paper = cv2.blur(cv2.dilate(brightest, np.ones((45, 45))), (45, 45))
    colorful = np.clip(2 * (1 - light.min(axis=2) / (brightest + 0.01)) - 0.6, 0, 1)
    passed = brightest + (0.8 * paper - brightest).clip(0) * colorful
    return _levels((light + share * passed[..., None] * np.float32(gains)) / (1 + share))


def exposed(picture, times):
    return _levels(_light(picture) * times)


def glare(picture, strength, at, radius_px):
    down, across = np.ogrid[: picture.shape[0], : picture.shape[1]]
    spot = np.exp(-((across - at[0]) ** 2 + (down - at[1]) ** 2) / (2 * radius_px**2)).astype(np.float32)
    return _levels(_light(picture) + strength * spot[..., None])


def tinted(picture, color, outlines):
    inside = np.zeros(picture.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(inside, np.int32(outline), 1)
    return cv2.copyTo(cv2.transform(picture, np.diag(color)), inside, picture.copy())


def faded(picture, loss, outlines):
    """The print inside these outlines, with this share of its contrast lost."""
    result = picture.copy()
    for outline in outlines:
        inside = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), np.int32(outline), 1) > 0
        result[inside] = picture[inside] * (1 - loss) + loss * np.percentile(picture[inside], 90, axis=0)
    return result


def banded(picture, depth, count, phase=0.0, steepness=1):
    wave = steepness * np.sin(2 * np.pi * (count * np.arange(len(picture)) / len(picture) + phase))
    return (picture * np.float32(1 - depth * np.clip(0.5 + wave, 0, 1))[:, None, None]).astype(np.uint8)


def torn(picture, share, shift_px=0):
    """Below this share of its height the picture is shifted sideways, or else gray."""
    result, row = picture.copy(), int(share * len(picture))
    result[row:] = np.roll(picture[row:], shift_px, axis=1) if shift_px else 128
    return result


def barreled(picture, strength):
    """What is seen in a corner lies this share farther out in the straight picture."""
    middle = (np.float32(picture.shape[1::-1]) - 1) / 2
    offsets = np.float32(np.dstack(np.meshgrid(*map(np.arange, picture.shape[1::-1])))) - middle
    sources = middle + offsets * (1 + strength * (offsets**2).sum(axis=2, keepdims=True) / (middle @ middle))
    return cv2.remap(picture, np.float32(sources), None, cv2.INTER_LINEAR, borderValue=(90, 110, 130))


def printed_small(picture, pose, scale):
    """The mat's middle is enlarged to fill its field, as its pieces would be on a smaller print. Markers stay."""
    middle = np.array([130, 90])
    zoom = np.vstack([np.column_stack([np.eye(2) / scale, middle * (1 - 1 / scale)]), (0, 0, 1)])
    large = cv2.warpPerspective(picture, pose.homography @ zoom @ np.linalg.inv(pose.homography), picture.shape[1::-1])
    inside = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), np.int32(pose.outline(-2)), 1)
    for marker in markers([pose]):
        cv2.fillConvexPoly(inside, np.int32(marker), 0)
    return cv2.copyTo(large, inside, picture.copy())


def markers(poses):
    """The outline of each marker, with some paper around it."""
    rim = 3 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return [pose.to_pixels(marker_corners(place) + rim) for pose in poses for place in range(4)]
