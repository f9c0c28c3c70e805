"""Hands, sleeves, heads, mugs and cards over a mat, drawn flat and shaded from their outlines."""

from itertools import pairwise

import cv2
import numpy as np

from tools.training.scenes import clouds
from tools.training.tracer import Array, Random

SIDE_PX = 448
"""A sprite is drawn at one pixel a millimeter."""
SPRITES = 500
FAIR, DARK = np.array([0.76, 0.82, 0.97]), np.array([0.13, 0.18, 0.28])


def _bulge(mask: Array, radius: float) -> Array:
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / radius, 1)
    return np.asarray(radius * np.sqrt(1 - (1 - depth) ** 2), np.float32)


def _limb(*joints: tuple[Array, float]) -> Array:
    mask = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
    for (start, thick), (end, thin) in pairwise(joints):
        for share in np.linspace(0, 1, 24):
            x, y = start + (end - start) * share
            cv2.circle(mask, (int(x), int(y)), int(thick + (thin - thick) * share), (1,), -1)
    return mask


def _cloth(random: Random) -> Array:
    color = random.uniform(0.05, 1, 3) if random.random() < 0.6 else np.full(3, random.uniform(0.08, 1))
    other = random.uniform(0.05, 1, 3) if random.random() < 0.35 else color * random.uniform(0.75, 1)
    weave = clouds(random, *random.choice([3, 12, 40, 120], 2), (SIDE_PX, SIDE_PX))
    return np.asarray(color + (other - color) * np.clip(weave * random.uniform(0.5, 5) + 0.5, 0, 1)[..., None])


def _hand(random: Random) -> tuple[Array, Array]:
    middle, spread, curl = SIDE_PX / 2, random.uniform(0, 0.28), random.choice([1, 1, 0.7, 0.35])
    wrist = np.array([middle, middle + 85])
    elbow = np.array([middle + random.normal(0, 25), SIDE_PX])
    palm = _limb((np.array([middle, middle + 25]), 41), (wrist, 28), (elbow, 36))
    height = _bulge(palm, 24)
    fingers = [(x, 0, (x / 20) * spread, length) for x, length in ((-30, 76), (-10, 86), (10, 80), (30, 62))]
    for x, y, angle, length in [*fingers, (-30, 52, -random.uniform(0.4, 1.1), 72)]:
        root, turn = np.array([middle + x, middle + y]), angle + random.normal(0, 0.06)
        reach = length * (curl if random.random() < 0.8 else 1)
        tip = root + reach * np.array([np.sin(turn), -np.cos(turn)])
        height = np.maximum(height, _bulge(_limb((root, 11), (tip, random.uniform(7, 9))), 9))
    skin = (FAIR + (DARK - FAIR) * random.random()) * random.uniform(0.93, 1.07, 3)
    colors = skin * (1 + 0.03 * clouds(random, 30, 30, (SIDE_PX, SIDE_PX)))[..., None]
    if random.random() < 0.75:
        sleeve = _limb((wrist, random.uniform(33, 45)), (elbow, random.uniform(42, 58)))
        sleeve[: int(wrist[1] + random.uniform(-15, 50))] = 0
        height = np.maximum(height, _bulge(sleeve, 35) + sleeve * clouds(random, 12, 30, (SIDE_PX, SIDE_PX)))
        colors = np.where(sleeve[..., None], _cloth(random), colors)
    return height, colors


def _object(random: Random) -> tuple[Array, Array]:
    mask, middle, draw = np.zeros((SIDE_PX, SIDE_PX), np.uint8), SIDE_PX // 2, random.random()
    half, colors = random.uniform((30, 42), (75, 110)).astype(int), _cloth(random)
    if draw < 0.3:
        cv2.rectangle(mask, tuple(middle - half), tuple(middle + half), (1,), -1)
        return _bulge(mask, 2), colors
    if draw < 0.55:
        return _bulge(_limb((np.array([middle, 0]), half[0]), (np.array([middle, SIDE_PX]), 45)), 35), colors
    cv2.ellipse(mask, (middle, middle), (half[0] + 10, half[1]), 0, 0, 360, (1,), -1)
    if draw < 0.75:
        cv2.circle(colors, (middle, middle), int(half[0] * 0.85), tuple(random.uniform(0.05, 0.5, 3)), -1)
    return _bulge(mask, random.uniform(6, 50)), colors


def _sprite(random: Random) -> Array:
    height, colors = _hand(random) if random.random() < 0.7 else _object(random)
    down, across = np.gradient(cv2.GaussianBlur(height, (0, 0), 1.5))
    x, y = random.normal(0, 0.5, 2)
    facing = (1 + across * x + down * y) / np.sqrt((1 + across**2 + down**2) * (1 + x * x + y * y))
    ambient = random.uniform(0.2, 0.7)
    shading = np.sqrt(ambient + (1 - ambient) * np.clip(facing, 0, 1)) * random.uniform(0.8, 1.15)
    return np.dstack([np.clip(colors * shading[..., None] * 172, 0, 255), 255 * (height > 0)]).astype(np.uint8)


class Covers:
    """A stock of hands and other covers to lay over scenes, or to cast shadows with."""

    def __init__(self, random: Random, count: int = SPRITES) -> None:
        self._random = random
        self._sprites = [_sprite(random) for _ in range(count)]

    def _placed(self, size: tuple[int, int]) -> Array:
        random = self._random
        place = cv2.getRotationMatrix2D((SIDE_PX / 2, SIDE_PX / 2), random.uniform(0, 360), random.uniform(0.95, 1.8))
        place[:, 2] += random.uniform((-110, -110), np.add(size, 110)) - SIDE_PX / 2
        sprite = self._sprites[random.integers(len(self._sprites))]
        return cv2.warpAffine(sprite, place, size, borderMode=cv2.BORDER_REPLICATE)

    def shadow(self, picture: Array, shape: Array | None = None) -> Array:
        """The picture with the shadow of a cover, by default of one that is out of view."""
        random, size = self._random, picture.shape[1::-1]
        shape = self._placed((size[0], size[1]))[..., 3] if shape is None else shape
        soft = int(np.exp(random.uniform(1, 4.6)))
        shape = np.roll(shape, tuple(random.integers(-40, 40, 2)), axis=(0, 1))
        depth = cv2.blur(cv2.blur(shape, (soft, soft)), (soft, soft))
        strength = random.uniform(0.1, 0.68) * (1 + random.uniform(-0.12, 0.12, 3) * random.random())
        gain = cv2.merge([cv2.convertScaleAbs(depth, alpha=-channel, beta=255) for channel in strength])
        return cv2.multiply(picture, gain, scale=1 / 255)

    def cover(self, picture: Array) -> tuple[Array, Array]:
        """The picture with something over it, and which pixels that hides."""
        sprite = self._placed((picture.shape[1], picture.shape[0]))
        if self._random.random() < 0.3:
            sprite = cv2.blur(sprite, tuple(self._random.integers(1, 14, 2)))
        alpha = sprite[..., 3].astype(np.float32) / 255
        under = self.shadow(picture, sprite[..., 3])
        return cv2.blendLinear(np.ascontiguousarray(sprite[..., :3]), under, alpha, 1 - alpha), alpha > 0.5
