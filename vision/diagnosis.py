"""Finds out, over the frames, why the table cannot be read, so that no hand is blamed for a fault of the camera."""

import math
from dataclasses import replace

import cv2

from vision.faults import picture_fault, shows_infrared, why_nothing_shows
from vision.mats import find_mats
from vision.mats.tracker import LOST
from vision.sightings import Sighting
from vision.tracking.comparing import ComparedFrame
from vision.trouble import Cause, Trouble

PAUSE_S = 1.0
"""Between two checks of the small picture."""
SHAKING_SHARE = 0.3
"""Of the frames of the last few seconds, bumped. One knock against the stand stays far below it."""
SHAKING_MEMORY = 0.03
"""The weight of the newest frame in that share."""
HIDING = (
    *(Trouble.FEW_PIXELS, Trouble.INTERLACED, Trouble.BLURRED, Trouble.FAINT_PRINT),
    *(Trouble.BANDS, Trouble.BURNT, Trouble.DARK),
)
"""Found at one mat, these explain why another is not found."""


class FaultMonitor:
    """Measures nothing while the whole table is sure, or while a faultless picture stays as it is."""

    def __init__(self) -> None:
        self.mirrored = False
        """Whether the camera's pictures have to be flipped."""
        self._spoils: Cause | None = None
        self._hides: Cause | None = None
        self._checked_at = self._searched_at = -math.inf
        self._stirred_at: float | None = None
        self._bumped = 0.0

    def explained(self, sighting: Sighting, frame: ComparedFrame, *, found: bool, has_mats: bool) -> Sighting:
        """With any fault named as the cause of its doubts. `found` is whether any of the game's things are in view."""
        now = frame.taken_at
        self._bumped += SHAKING_MEMORY * (frame.bumped - self._bumped)
        if found and all(region.sure for region in sighting.regions.values()):
            self._spoils = self._hides = None
            return sighting
        if self._stirred_at is None or cv2.countNonZero(frame.moving):
            self._stirred_at = now
        if not 0 <= now - self._checked_at < PAUSE_S and (self._spoils or self._stirred_at > self._checked_at):
            self._spoils, self._checked_at = picture_fault(frame.soft), now
            if found and not has_mats and not self._spoils and shows_infrared(frame.soft):  # A mat's paper tells more.
                self._spoils = Trouble.INFRARED
        if found:
            self._hides = next((it for each in sighting.regions.values() for it in HIDING if it == each.why), None)
        elif frame.fetched is not None and (self._hides or self._stirred_at > self._searched_at):
            self._hides, self._searched_at = why_nothing_shows(frame.large), now
            if has_mats and find_mats(cv2.flip(frame.large, 1)):
                self.mirrored, self._hides = not self.mirrored, None
        spoils = self._spoils or (Trouble.SHAKING if self._bumped > SHAKING_SHARE else None)
        hidden = not found or any(region is LOST for region in sighting.regions.values())
        if not (cause := spoils or (self._hides if hidden else None)):
            return sighting
        blamed = {
            name: replace(region, why=cause, busy=False)
            for name, region in sighting.regions.items()
            if region is LOST or (spoils and not region.sure)
        }
        return replace(sighting.with_regions(blamed), fault=cause.advice)
