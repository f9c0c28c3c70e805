"""Tracks the discard pile from frame to frame."""

import math

from i18n import tr
from vision.cards.reader import PileReading, find_sheet, read_pile
from vision.sightings import PILE, PileSighting, Sighting, Watch
from vision.tracking.comparing import ComparedFrame
from vision.tracking.tracker import Label, SheetTracker, TrackedPlace, Unread

SHIFTED_PX = 6.0
"""More than two readings of a resting sheet differ by."""
HAND = PileSighting(sure=False, busy=True, why=tr("discards|a hand is over it"))


class _Pile(TrackedPlace[PileReading]):
    def holds(self, pose: PileReading) -> bool:
        return self.shift_px(pose) <= SHIFTED_PX


class PileTracker(SheetTracker[PileReading, _Pile]):
    """Finds the discard sheet by its markers. The same pass decodes the top card, so finding it is reading it."""

    unread = Unread(moving=HAND, hand=HAND, searching=HAND, lost=None, hand_patience_s=math.inf)

    def __init__(self) -> None:
        super().__init__(_Pile)

    def track(self, frame: ComparedFrame, watch: Watch) -> Sighting:
        if not watch.pile:
            self._forget()
            return Sighting()
        self._update_motion(frame)
        for pile in self._locate(frame, [PILE]):
            seen = pile.pose.sighting
            pile.reading = HAND if not seen.sure and pile.motion.hand else seen
            pile.labels = [Label(tr("Discards"), pile.pose.corners.tolist(), seen.sure, region=PILE)]
            pile.motion.was_read(frame, sure=seen.sure)
        return Sighting(self._regions([PILE]))

    def _refind(self, frame: ComparedFrame, place: _Pile) -> PileReading | None:
        return read_pile(frame.large, place.anchor.sheet)

    def _search(self, frame: ComparedFrame) -> dict[str, PileReading]:
        sheet = find_sheet(frame.large)
        reading = None if sheet is None else read_pile(frame.large, sheet)
        return {PILE: reading} if reading else {}
