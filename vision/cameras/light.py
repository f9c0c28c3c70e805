"""Holds a Pi camera's exposure and white balance still, and changes them when the room's light has changed.

Left to itself, the camera would answer every passing arm, which looks like motion all over the table. It would also
expose for a dark table and burn out the mats and tiles. So the light is metered on what the watcher has found.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.frames import Picture

TONE_CURVE = (
    np.array([0, 1, 2, 4, 6, 8, 12, 16, 20, 24, 28, 32, 40, 48, 64]) / 64,
    np.array([0, 20, 36, 60, 81, 100, 132, 158, 178, 193, 205, 214, 228, 238, 255]),
)
"""Shares of the sensor's full scale, and the levels that a Pi 4 makes of them with Camera Module 3."""
FOUND_PERCENTILES = (80, 92)
"""Of the pixels of mats, boards and tiles: their paper or their light colors. The very brightest may be glare."""
SEARCHING_PERCENTILES = (99.5, 99.9)
"""Of the whole view, while nothing is found. A few tiles on a dark table must not burn out, or they never will be."""
TINT_PERCENTILES = (95, 98)
"""Of the whole view: paper where there are mats, and else something that stays the same."""
LOST_S = 5.0
"""Outlines hold this long after nothing is found any more."""
MEASURE_S = 0.2
SAMPLE_STEP_PX = 4
PAPER_TARGET = 210
PAPER_RANGE = (175, 238)
"""Levels of 255 that need no change: bright enough for dark pieces, with room for the paper nearest the lamp."""
PAPER_TOLERANCE = 12
"""A correction goes on until the paper is this near its target, so that it does not end at the range's edge."""
CLIPPED = 250
"""Paper above this level hides how much too bright it is."""
TINT_DRIFT = 0.06
"""The change in the paper's red or blue, relative to its green, at which white balance is measured anew."""
PATIENCE_S = 2.0
"""Longer than a reaching arm shades the table."""
SETTLE_S = 0.6
"""New settings reach the picture some five frames later."""
BALANCE_S = 4.0
"""libcamera's white balance glides by 5 % a frame, so it arrives in some sixty frames."""
LONGEST_EXPOSURE_US = 42_000
"""Four flickers at 50 Hz, five at 60 Hz. Longer exposures would show the stand's sway."""
SHORTEST_EXPOSURE_US = 100
FLICKER_HEADROOM = 1.3
"""Paper stays within its range with this much more light, which is better than a part of a flicker."""


def flicker_period_us(mains_hz: int) -> float:
    return 1_000_000 / (2 * mains_hz)


class SteadyLight:
    """Chooses the exposure and white balance for each frame of a Pi camera."""

    def __init__(self, mains_hz: int, gain_range: tuple[float, float], large_width: int) -> None:
        self._large_width = large_width
        self._outlines: Sequence[ArrayLike] = ()
        self._found_at = -math.inf
        self._period_us = flicker_period_us(mains_hz)
        self._least_gain, self._most_gain = gain_range
        self._exposure_us: float | None = None
        """Time multiplied by gain. None while the camera still chooses for itself."""
        self._settled_at: float | None = None
        self._correcting = True
        self._off_since: float | None = None
        self._balanced_at = -math.inf
        self._tint: np.ndarray[Any, Any] | None = None
        """The paper's color when white balance was locked. None while the camera measures it."""

    def meter(self, now: float, outlines: Sequence[ArrayLike]) -> None:
        """Expose for what lies within these polygons, in the large picture's pixels."""
        if outlines:
            self._outlines, self._found_at = outlines, now

    def controls(self, small: Picture, metadata: Mapping[str, Any], now: float) -> dict[str, Any]:
        """The libcamera controls to set after this frame. Nearly always there are none."""
        if self._settled_at is None:
            self._settled_at, self._balanced_at = now + SETTLE_S, now + BALANCE_S
        if now < self._settled_at:
            return {}
        self._settled_at = now + MEASURE_S
        pixels = np.asarray(small, np.uint8)[::SAMPLE_STEP_PX, ::SAMPLE_STEP_PX]
        level, tint = self._level(pixels, now), _mean_color(pixels, TINT_PERCENTILES)
        tint /= tint[1]
        if self._exposure_us is None:
            chosen = metadata["ExposureTime"] * metadata["AnalogueGain"] * metadata.get("DigitalGain", 1.0)
            return self._expose(chosen, now)
        if self._correcting and abs(level - PAPER_TARGET) > PAPER_TOLERANCE:
            factor = 0.5 if level > CLIPPED else min(4.0, _linear(PAPER_TARGET) / _linear(level))
            if controls := self._expose(self._exposure_us * factor, now):
                return controls
        self._correcting = False
        if self._tint is None and now >= self._balanced_at and "ColourGains" in metadata:
            self._tint = tint
            return {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}
        return self._watch(level, tint, now)

    def _level(self, pixels: NDArray[np.uint8], now: float) -> float:
        found = np.zeros(pixels.shape[:2], np.uint8)
        for outline in self._outlines if now - self._found_at < LOST_S else ():
            corners = np.asarray(outline, np.float64) * pixels.shape[1] / self._large_width
            cv2.fillPoly(found, [corners.round().astype(np.int32)], (1,))
        if found.any():
            return float(_mean_color(pixels[found > 0], FOUND_PERCENTILES).max())
        return float(_mean_color(pixels, SEARCHING_PERCENTILES).max())

    def _watch(self, level: float, tint: np.ndarray[Any, Any], now: float) -> dict[str, Any]:
        exposed = PAPER_RANGE[0] <= level <= PAPER_RANGE[1]
        balanced = self._tint is None or np.abs(tint / self._tint - 1).max() <= TINT_DRIFT
        if exposed and balanced:
            self._off_since = None
        elif self._off_since is None:
            self._off_since = now
        elif now - self._off_since >= PATIENCE_S:
            self._off_since, self._correcting = None, not exposed
            if not balanced:
                self._tint, self._balanced_at = None, now + BALANCE_S
                return {"AwbEnable": True}
        return {}

    def _expose(self, exposure_us: float, now: float) -> dict[str, Any]:
        """Split an exposure into time and gain. Whole flickers give every row of the sensor the same light."""
        longest_us = LONGEST_EXPOSURE_US // self._period_us * self._period_us
        exposure_us = min(max(exposure_us, SHORTEST_EXPOSURE_US * self._least_gain), longest_us * self._most_gain)
        one_flicker_us = self._period_us * self._least_gain
        if one_flicker_us / FLICKER_HEADROOM < exposure_us < one_flicker_us:
            exposure_us = one_flicker_us
        if exposure_us == self._exposure_us:
            return {}
        self._exposure_us, self._settled_at = exposure_us, now + SETTLE_S
        time_us = min(exposure_us / self._least_gain, longest_us)
        if time_us >= self._period_us:
            time_us = math.floor(round(time_us / self._period_us, 6)) * self._period_us
        return {"ExposureTime": round(time_us), "AnalogueGain": exposure_us / time_us}


def _mean_color(pixels: NDArray[np.uint8], percentiles: tuple[float, float]) -> NDArray[np.float64]:
    """Of the pixels whose brightness lies between these percentiles. No channel is zero."""
    pixels = pixels.reshape(-1, 3)
    first, last = (int(len(pixels) * percent / 100) for percent in percentiles)
    order = np.argpartition(pixels @ np.ones(3, np.float32), (first, last))
    return np.asarray(pixels[order[first : last + 1]].mean(axis=0) + 1)


def _linear(level: float) -> float:
    shares, levels = TONE_CURVE
    return float(np.interp(level, levels, shares))
