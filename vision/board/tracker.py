"""Tracks the board from frame to frame."""

from i18n import tr
from vision.board.locating import BoardPose
from vision.board.reader import COVERED, BoardReader, labels
from vision.sightings import BOARD, BoardSighting, Sighting, Watch
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import PlaceStatus
from vision.tracking.tracker import SheetTracker, TrackedPlace, Unread

SHIFTED_MM = 4.0
"""More than two poses of a resting board differ by."""


class _Board(TrackedPlace[BoardPose]):
    def holds(self, pose: BoardPose) -> bool:
        return self.shift_px(pose) <= SHIFTED_MM * pose.px_per_mm


class BoardTracker(SheetTracker[BoardPose, _Board]):
    """Finds the board by its reference picture, and reads its pawns whenever it has changed and come to rest."""

    unread = Unread(
        moving=BoardSighting(sure=False, busy=True, why=tr("board|something is moving over it")),
        hand=BoardSighting(sure=False, busy=True, why=tr("board|a hand is over it")),
        searching=BoardSighting(sure=False, busy=True, why=tr("board|the camera is looking for it")),
        lost=None,
        hand_patience_s=0.0,
    )
    _reader: BoardReader

    def __init__(self) -> None:
        super().__init__(_Board)
        self._watch = Watch()

    def track(self, frame: ComparedFrame, watch: Watch) -> Sighting:
        old, self._watch = self._watch, watch
        if watch.board is not old.board and watch.board != old.board:
            self._forget()
            if watch.board:
                self._reader = BoardReader(watch.board)
        if watch.board is None:
            return Sighting()
        self._update_motion(frame)
        for board in self._places.values():
            if board.status is PlaceStatus.SAME and (watch.pawns, watch.taught) != (old.pawns, old.taught):
                board.status = PlaceStatus.DUE
        for board in self._locate(frame, [BOARD]):
            read = self._reader.read(frame.large, board.pose, watch.pawns, watch.taught)
            board.reading = self.unread.hand if read.sighting.why == COVERED and board.motion.hand else read.sighting
            board.labels = labels(read, board.pose)
            board.motion.was_read(frame, sure=board.reading.sure)
        return Sighting(self._regions([BOARD]))

    def _refind(self, frame: ComparedFrame, place: _Board) -> BoardPose | None:
        return self._reader.locator.refind(frame.large, place.pose)

    def _search(self, frame: ComparedFrame) -> dict[str, BoardPose]:
        pose = self._reader.locator.find(frame.large)
        return {BOARD: pose} if pose else {}
