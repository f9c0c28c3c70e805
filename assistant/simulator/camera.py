"""The camera above the virtual table."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import cv2
import numpy as np

from assistant.simulator.drawing.canvas import Canvas
from assistant.simulator.optics import LARGE_PX
from assistant.simulator.scene import Scene
from vision.cameras.light import TONE_CURVE, SteadyLight
from vision.frames import SMALL_WIDTH_PX, Frame, Picture

SMALL_PX = (SMALL_WIDTH_PX, SMALL_WIDTH_PX * LARGE_PX[1] // LARGE_PX[0])
FULL_HD_PX = (1920, 1080)
LARGE_NOISE, SMALL_NOISE = 3.0, 1.2
"""Standard deviations, in steps of 255. Shrinking a picture averages some of its noise away."""
NOISE_ROWS = 54
LINEAR = (np.arange(256) / 255) ** 2.2
"""The light that each level of a drawn picture stands for."""
FULL_SCALE_US = 60_000
"""The exposure, as time by gain, at which the brightest that can be drawn just fills the sensor: a living room."""
AUTO_EXPOSURE_MEAN = 0.16
"""Of full scale: what libcamera exposes for, until it is told otherwise."""
GAIN_RANGE = (1.12, 16.0)
CONTROL_DELAY_FRAMES = 4


class Sensor:
    """Adds noise that differs from frame to frame. It is cut from one stored patch, since making it afresh is slow."""

    def __init__(self, size: tuple[int, int], noise: float, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        shape = 2 * NOISE_ROWS, size[0] + NOISE_ROWS
        grain = 0.85 * self._rng.standard_normal((*shape, 1), np.float32)
        grain = grain + 0.5 * self._rng.standard_normal((*shape, 3), np.float32)
        self._up = np.clip(np.rint(noise * grain), 0, 255).astype(np.uint8)
        self._down = np.clip(np.rint(-noise * grain), 0, 255).astype(np.uint8)

    def expose(self, picture: Picture, into: Picture | None = None) -> Picture:
        exposed = np.empty_like(picture) if into is None else into
        for top in range(0, picture.shape[0], NOISE_ROWS):
            rows = slice(top, top + NOISE_ROWS)
            y, x = self._rng.integers(NOISE_ROWS, size=2)
            cut = slice(y, y + NOISE_ROWS), slice(x, x + picture.shape[1])
            cv2.add(picture[rows], self._up[cut], dst=exposed[rows])
            cv2.subtract(exposed[rows], self._down[cut], dst=exposed[rows])
        return exposed


class VirtualCamera:
    """Pictures a scene as it is at each capture. It never waits: whoever owns the clock sets the pace.

    A `frugal` one saves memory: its large pictures are Full HD, and each overwrites the last, as a real camera's do.
    """

    def __init__(self, scene: Scene, clock: Callable[[], float], seed: int = 0, frugal: bool = False) -> None:
        self.scene, self._clock = scene, clock
        size = FULL_HD_PX if frugal else LARGE_PX
        self._buffer = np.empty((size[1], size[0], 3), np.uint8) if frugal else None
        self._small = Canvas(SMALL_PX), Sensor(SMALL_PX, SMALL_NOISE, seed)
        self._large = Canvas(size), Sensor(size, LARGE_NOISE, seed)

    def capture(self) -> Frame:
        scene = self.scene
        moment = dict(scene.things), scene.view, scene.light, scene.top

        def picture(canvas: Canvas, sensor: Sensor, into: Picture | None = None) -> Picture:
            return sensor.expose(canvas.draw(*moment), into)

        return Frame(self._clock(), picture(*self._small), cache(lambda: picture(*self._large, self._buffer)))

    def close(self) -> None:
        """There is no device to let go of."""


class VirtualPiCamera(VirtualCamera):
    """The virtual camera with a Pi's tone curve, and with the real exposure control in the loop."""

    def __init__(self, scene: Scene, clock: Callable[[], float], seed: int = 0) -> None:
        super().__init__(scene, clock, seed)
        self._light = SteadyLight(50, GAIN_RANGE, LARGE_PX[0])
        self._settings: dict[str, Any] = {}
        self._pending: deque[dict[str, Any]] = deque([{}] * CONTROL_DELAY_FRAMES)

    def capture(self) -> Frame:
        scene, now = self.scene, self._clock()
        moment = dict(scene.things), scene.view, scene.light, scene.top
        drawn = self._small[0].draw(*moment)
        if not self._settings:
            mean = LINEAR[np.asarray(drawn[::8, ::8], np.uint8)].mean()
            exposure_us = FULL_SCALE_US * AUTO_EXPOSURE_MEAN / max(mean, 0.01)
            self._settings = {"ExposureTime": exposure_us, "AnalogueGain": 1.0}
        self._settings |= self._pending.popleft()
        gain = self._settings["ExposureTime"] * self._settings["AnalogueGain"] / FULL_SCALE_US
        tones = np.interp(gain * LINEAR, *TONE_CURVE).round().astype(np.uint8)

        def developed(drawn: Picture, sensor: Sensor) -> Picture:
            toned = cv2.LUT(drawn, tones)
            return sensor.expose(toned, toned)

        small = developed(drawn, self._small[1])
        self._pending.append(self._light.controls(small, self._settings, now))
        large = cache(lambda: developed(self._large[0].draw(*moment), self._large[1]))
        return Frame(now, small, large, meter=partial(self._light.meter, now))
