"""Frames in, sightings out."""

from vision.advice import advice_on
from vision.board.tracker import BoardTracker
from vision.cards.tracker import PileTracker
from vision.diagnosis import FaultMonitor
from vision.frames import Frame, mirrored
from vision.mats.tracker import MatTracker
from vision.pieces import MatReader
from vision.pieces.tracking import PieceTracker
from vision.sightings import Sighting, Watch
from vision.tiles.tracker import TileTracker
from vision.tracking.comparing import ComparedFrame
from vision.viewfinder import TrackedFrame, Viewfinder


class Watcher(Viewfinder):
    """Tracks the table from frame to frame, reading only what has changed and come to rest.

    `see` and `forget` belong to one thread. The pictures and the advice may be asked for from any.
    """

    def __init__(self, reader: MatReader | None = None) -> None:
        super().__init__()
        self._reader = reader or MatReader()
        self._pieces = PieceTracker()
        self._faults = FaultMonitor()
        self.forget()

    def forget(self) -> None:
        """Look for everything afresh, as after a gap in the frames. What is known of the pieces is kept."""
        self._compared: ComparedFrame | None = None
        self._mats = MatTracker(self._reader, self._pieces)
        self._tiles = TileTracker()
        self._trackers = self._mats, BoardTracker(), PileTracker(), self._tiles

    def see(self, frame: Frame, watch: Watch) -> Sighting:
        """The table in this frame. Time passes only by `frame.taken_at`."""
        last, was_mirrored = self._compared, self._faults.mirrored
        if was_mirrored and self._last_read is not None:
            frame = mirrored(frame, self._last_read.shape[1])
        if last and (frame.taken_at < last.taken_at or frame.small.shape != last.soft.shape):
            self.forget()
        compared = self._compared = ComparedFrame(frame, self._compared)
        parts = [tracker.track(compared, watch) for tracker in self._trackers]
        sighting = Sighting(
            {name: region for part in parts for name, region in part.regions.items()},
            frame.taken_at,
            alike=tuple(pair for part in parts for pair in part.alike),
            learned=self._pieces.learned,
            warnings=tuple(warning for part in parts for warning in part.warnings),
        )
        labels = [label for tracker in self._trackers for label in tracker.labels()]
        outlines = [label.points for label in labels if label.region and len(label.points) > 2]
        frame.meter([*outlines, *(pose.corners for pose in self._mats.poses().values())])
        if watch.pieces or watch.board or watch.tiles:
            # A mirrored board can match roughly, so where there should be mats it has to be sure.
            found = bool(self._mats.poses()) or any(label.sure or not watch.pieces for label in labels)
            sighting = self._faults.explained(sighting, compared, found=found, has_mats=watch.pieces is not None)
        self._show(TrackedFrame(compared, watch, sighting, self._mats.poses(), self._mats.evidence(), labels))
        self._faults.mirrored ^= self._tiles.mirrored
        if self._faults.mirrored != was_mirrored:
            self.forget()
        return sighting

    def advice(self) -> tuple[str, ...]:
        """What would improve framing, focus, light and glare; empty when all is well."""
        last = self._tracked
        picture = self._plain(live=not (last and last.evidence))
        if last is None or picture is None:
            return ()
        return advice_on(picture, last.poses, last.evidence, needs_mats=last.watch.pieces is not None)
