"""What a cheap camera does to a scene: exposure, color cast, tone curve, blur, noise, sharpening and JPEG."""

import cv2
import numpy as np

from tools.training.scenes import HEADROOM
from tools.training.tracer import Array, Random

NOISE_SIDE_PX = 640


class CameraEffects:
    """Applies a random camera's faults to rendered scenes."""

    def __init__(self, random: Random, dim_share: float = 0.16) -> None:
        self._random = random
        self._dim_share = dim_share
        self._grains = [self._grain(blur, color) for blur in (0.3, 0.55, 0.8) for color in (0.2, 0.6, 1.2, 2.5)]

    def _grain(self, blur_px: float, colorfulness: float) -> Array:
        side = NOISE_SIDE_PX
        gray = cv2.GaussianBlur(self._random.standard_normal((side, side), np.float32), (0, 0), blur_px)
        color = cv2.GaussianBlur(self._random.standard_normal((side, side, 3), np.float32), (0, 0), blur_px + 0.4)
        grain = (gray / gray.std())[..., None] + colorfulness * color / color.std() * (1.2, 0.6, 1.0)
        return np.asarray(np.clip(28 * grain / grain.std(), -127, 127), np.int8)

    def tones(self) -> Array:
        """A look-up table from a scene's stored pixels to a camera's."""
        random = self._random
        exposure = random.uniform(0.07, 0.35) if random.random() < self._dim_share else random.uniform(0.35, 1.1)
        cast = np.exp(np.array([-1, 0, 0.6]) * random.normal(0.1, 0.25) + random.normal(0, 0.04, 3))
        # Noise that is cut off at black lifts the channels with the most gain, so black turns purple in a dim room.
        tinge = np.exp(np.array([0.5, -0.5, 0.5]) * random.uniform(0, 0.7) + random.normal(0, 0.12, 3))
        flare = random.uniform(0, 0.03) * (random.random() < 0.6) * tinge
        light = ((np.arange(256)[:, None] / 255) ** 2 * HEADROOM + flare) * exposure * cast
        knee = random.choice([3, 6, 30])
        light = light / (1 + light**knee) ** (1 / knee)
        tone = light ** (1 / random.uniform(1.8, 2.4))
        tone += random.uniform(-0.1, 0.5) * (tone * tone * (3 - 2 * tone) - tone)
        toe = random.uniform(0, 0.1) * (random.random() < 0.5)  # A Pi's tone curve deepens the shadows.
        tone = tone * tone * (1 + toe) / (tone + toe + 1e-6)
        return np.asarray(np.clip(tone * 255 + 0.5, 0, 255), np.uint8)[None]

    def color_mix(self) -> Array:
        """A matrix that changes saturation and hue, and leaves gray alone."""
        saturation = self._random.uniform(0.85, 1.3)
        drift = self._random.normal(0, 0.025, (3, 3))
        gray = np.tile([0.15, 0.55, 0.3], (3, 1))
        return np.asarray(gray + saturation * (np.eye(3) - gray) + drift - drift.mean(axis=1, keepdims=True))

    def photograph(self, picture: Array, paper: Array) -> tuple[Array, Array]:
        """A scene, or a part of one, as a camera shows it; and so too the color of the scene's paper."""
        tones, mix = self.tones(), self.color_mix()
        paper = mix @ tones[0, np.rint(paper).astype(int), (0, 1, 2)]
        paper = np.clip(paper, 8, 255) * self._random.normal(1, 0.025) * self._random.normal(1, 0.007, 3)
        return self.spoil(cv2.transform(cv2.LUT(picture, tones), mix), paper.mean()), paper.astype(np.float32)

    def spoil(self, picture: Array, paper_level: float) -> Array:
        random = self._random
        blur_px = random.uniform(0.1, 0.65) if random.random() < 0.93 else random.uniform(0.65, 1.4)
        picture = cv2.GaussianBlur(picture, (5, 5), blur_px, sigmaY=blur_px * random.uniform(0.8, 1.25))
        # A camera brightens a dim room, and its noise with it.
        dim = paper_level < 150 or random.random() < 0.1
        noise = paper_level * np.exp(random.uniform(-4.6, -2.35) if dim else random.uniform(-5.6, -3.5))
        (height, width), (x, y) = picture.shape[:2], random.integers(NOISE_SIDE_PX - 384, size=2)
        grain = self._grains[random.integers(len(self._grains))][y : y + height, x : x + width]
        # The tone curve stretches the noise of dark parts, and the camera's denoising may take that back.
        by_level = (0.3 + 0.7 * np.arange(256) / paper_level) ** random.uniform(-0.6, 0.3)
        strengths = cv2.LUT(picture, np.clip(60 * by_level, 0, 127).astype(np.int8))
        grain = cv2.multiply(grain, strengths, scale=noise / 28 / 60, dtype=cv2.CV_8S)
        picture = cv2.add(picture, grain, dtype=cv2.CV_8U)
        if random.random() < 0.4:
            amount = random.uniform(0.2, 0.9)
            picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 0.9), -amount, 0)
        if random.random() < 0.3:
            _, encoded = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, int(random.integers(78, 98))))
            picture = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
        return picture
