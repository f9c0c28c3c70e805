"""When one place on the table is worth reading."""

import math
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.frames import Picture
from vision.tracking import difference
from vision.tracking.comparing import ComparedFrame
from vision.tracking.difference import Mask

MARGIN_PX = 16
"""Around a place, in the small picture: an arm crosses all of it, a piece on the outline does not."""
OVERHANG_PX = 3
"""How far outside its outline a place is still watched."""
SPECK_PX = 3
"""Fewer differing pixels are noise. The smallest pyramid covers some thirty."""
FAINT_LEVELS = 5
"""Of 255: the least difference from the last reading that leads to another. White on white exceeds it."""
FAINT_NOISE_FACTOR = 6.0
STILL_S = 0.09
"""Three equal frames at 15 a second. A hand that turns around looks still for two."""
ARM_PATIENCE_S = 0.6
"""After resting so long, what looks like an arm may be a mug or a moved mat, and the reader has to judge."""
FLICKER_S = 1.0
"""What keeps stirring this long with no arm near is ignored if it is light, or as small as a glint of the LED die."""
FLICKER_GAP_S = 0.3
FLICKER_PX = 150
FLICKER_FORGOTTEN_S = 3.0
RETRY_S = (0.1, 0.3, 1.0, 3.0, 30.0)
"""Between readings of a place that stays in doubt. The last one repeats: the same view will hardly read otherwise."""
RELIT_S = 3.0
"""The longest pause between readings while the light keeps changing."""
REFRESH_S = 60.0
"""The longest that a reading stands, in case a change was too faint for the small picture."""


class PlaceStatus(Enum):
    """Whether a place can be read in this frame, and whether it has to be."""

    MOVING = auto()
    COVERED = auto()
    DUE = auto()
    """Read the place now, and then call `was_read`."""
    SAME = auto()
    """The last reading holds."""


class MotionTracker:
    """Decides from motion when a polygon is due for reading. Call `update` for every frame.

    Any difference from the picture last read leads to a new reading. The old reading holds until then only if the
    difference came slowly and light explains it.
    """

    def __init__(self, outline: ArrayLike, scale: float) -> None:
        """The outline is in the large picture's pixels, of which `scale` make a small one."""
        self._outline = (np.asarray(outline, np.float64).reshape(-1, 2) + 0.5) / scale
        self.scale = scale
        self._shape: tuple[int, ...] = ()
        self._disturbed = True
        self._still_since: float | None = None
        self._stirring_since = self._stirred_at = self._flickered_at = self._differed_at = -math.inf
        self.read_at = -math.inf
        self._repeats = 0
        self._sure = False
        self._relit = False
        self._now: Picture | None = None
        self._compared: Picture | None = None
        self._last_read: Picture | None = None
        self._uncovered: Picture | None = None
        self._flicker: Mask | None = None
        self.hand = False
        """Whether something like an arm reached in when the place was last still."""

    def update(self, frame: ComparedFrame) -> PlaceStatus:
        before, now = self._now, self._cut(frame)
        if self._stirred(frame, before, now) or frame.bumped or self._still_since is None:
            self._still_since, self._disturbed = frame.taken_at, True
        if frame.bumped:
            self._uncovered, self.hand = None, False
        if not self._disturbed:
            self._notice_changes(frame, before, now)
        still_s = frame.taken_at - self._still_since
        if self._disturbed:
            return self._wait_for_rest(frame, now, still_s)
        wait_s = RETRY_S[min(self._repeats, len(RETRY_S) - 1)]
        if self._relit:
            wait_s = min(wait_s, RELIT_S)
        elif self._sure:
            wait_s = REFRESH_S
        return PlaceStatus.DUE if frame.taken_at - self.read_at >= wait_s else PlaceStatus.SAME

    def stirs(self, frame: ComparedFrame) -> bool:
        """Whether anything here differs from the frame before. For a new place, which has no past to go by."""
        self._cut(frame)
        return cv2.countNonZero(cv2.bitwise_and(frame.moving[self._box], self._inside)) >= SPECK_PX

    def was_read(self, frame: ComparedFrame, sure: bool = True) -> None:
        """Take this frame as the one that the latest reading describes."""
        now = self._cut(frame).copy()
        rested = self._sure and frame.taken_at - self.read_at > 2 * RELIT_S
        self._repeats = 0 if self._disturbed or rested else self._repeats + 1
        self.scale = frame.scale
        self._last_read = self._compared = now
        self.read_at, self._sure = frame.taken_at, sure
        self._disturbed = self._relit = False
        if self._still_since is None:
            self._still_since = frame.taken_at
        if sure:
            self._uncovered, self.hand = now, False

    @property
    def disturbed(self) -> bool:
        """Whether anything has stirred here since the last reading, even if it left no trace."""
        return self._disturbed

    @property
    def moved(self) -> bool:
        """Whether more than the light differs from the last sure reading."""
        return bool(self.changes())

    def changes(self) -> list[tuple[int, int, int, int]]:
        """Boxes (x, y, width, height) in large pixels around what has moved since the last sure reading."""
        if self._now is None:
            return []
        found = self._inside if self._uncovered is None else self._moved_since(self._uncovered, self._now)
        outlines, _ = cv2.findContours(cv2.dilate(found, np.ones((5, 5))), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        origin = (self._box[1].start, self._box[0].start, 0, 0)
        boxes = [np.add(cv2.boundingRect(outline), origin) * self.scale for outline in outlines]
        return [(round(x), round(y), round(width), round(height)) for x, y, width, height in boxes]

    def _cut(self, frame: ComparedFrame) -> Picture:
        if frame.soft.shape != self._shape:
            self._fit(frame.soft.shape)
        self._now = frame.soft[self._box]
        return self._now

    def _fit(self, shape: tuple[int, ...]) -> None:
        inside = np.zeros(shape[:2], np.uint8)
        polygon = [np.clip(self._outline, -10_000, 10_000).astype(np.int32)]
        cv2.fillPoly(inside, polygon, (255,))
        cv2.polylines(inside, polygon, True, (255,), 2 * OVERHANG_PX)
        x, y, width, height = cv2.boundingRect(inside)
        self._box = np.s_[max(0, y - MARGIN_PX) : y + height + MARGIN_PX, max(0, x - MARGIN_PX) : x + width + MARGIN_PX]
        self._inside: Mask = inside[self._box].copy()
        self._shape, self._disturbed = shape, True
        self._last_read = self._compared = self._uncovered = self._flicker = None

    def _stirred(self, frame: ComparedFrame, before: Picture | None, now: Picture) -> bool:
        moving = cv2.bitwise_and(frame.moving[self._box], self._inside)
        if frame.taken_at - self._flickered_at > FLICKER_FORGOTTEN_S:
            self._flicker = None
        if cv2.countNonZero(moving) < SPECK_PX:
            return False
        if frame.taken_at - self._stirred_at > FLICKER_GAP_S:
            self._stirring_since = frame.taken_at
        self._stirred_at = frame.taken_at
        lasting = frame.taken_at - self._stirring_since >= FLICKER_S
        if not lasting or before is None or before.shape != now.shape or self._arm_in(now):
            return True
        moving = cv2.bitwise_and(difference.moved(before, now), self._inside)
        if self._flicker is None and 0 < cv2.countNonZero(moving) <= FLICKER_PX:
            self._flicker, self._flickered_at = cv2.dilate(moving, np.ones((5, 5), np.uint8)), frame.taken_at
        if self._flicker is not None:
            if cv2.countNonZero(cv2.bitwise_and(moving, self._flicker)):
                self._flickered_at = frame.taken_at
            moving = cv2.subtract(moving, self._flicker)
        return cv2.countNonZero(moving) >= SPECK_PX

    def _notice_changes(self, frame: ComparedFrame, before: Picture | None, now: Picture) -> None:
        if self._last_read is None or before is None or not self._differing(frame, self._compared, now):
            return
        calm, self._differed_at = frame.taken_at - self._differed_at > FLICKER_S, frame.taken_at
        self._compared, self._relit = now.copy(), True
        faint_piece = calm and 0 < self._differing(frame, before, now) <= FLICKER_PX
        if faint_piece or cv2.countNonZero(self._moved_since(self._last_read, now)) >= SPECK_PX:
            self._disturbed, self._compared = True, None

    def _differing(self, frame: ComparedFrame, before: Picture | None, now: Picture) -> int:
        """How many pixels look at all different, if they are more than a speck."""
        if before is None:
            return int(self._inside.size)
        limit = max(FAINT_LEVELS, FAINT_NOISE_FACTOR * frame.noise)
        same = cv2.inRange(cv2.absdiff(now, before), np.zeros(3), np.full(3, float(limit)))
        count = cv2.countNonZero(cv2.subtract(self._inside, same))
        return count if count >= SPECK_PX else 0

    def _moved_since(self, before: Picture, now: Picture) -> Mask:
        found = cv2.bitwise_and(difference.moved(before, now), self._inside)
        return found if self._flicker is None else cv2.subtract(found, self._flicker)

    def _arm_in(self, now: Picture) -> bool:
        return self._uncovered is not None and difference.arm_reaches(self._uncovered, now, self._inside)

    def _wait_for_rest(self, frame: ComparedFrame, now: Picture, still_s: float) -> PlaceStatus:
        if still_s < STILL_S:
            self._compared = None
            return PlaceStatus.MOVING
        if self._differing(frame, self._compared, now):
            self._compared, self.hand = now.copy(), self._arm_in(now)
        return PlaceStatus.COVERED if self.hand and still_s < ARM_PATIENCE_S else PlaceStatus.DUE
