"""Frames in, sightings out."""

from collections.abc import Sequence

from vision.advice import advice_on
from vision.board.tracker import BoardTracker
from vision.cards.tracker import PileTracker
from vision.cutout import Portrait
from vision.frames import Frame, Picture
from vision.mats.patching import PatchingReader
from vision.mats.tracker import MatTracker
from vision.sightings import Sighting, Watch
from vision.tiles.tracker import TileTracker
from vision.tracking.comparing import ComparedFrame
from vision.viewfinder import TrackedFrame, Viewfinder


class Watcher:
    """Tracks the table from frame to frame, reading only what has changed and come to rest.

    `see` and `forget` belong to one thread. The pictures and the advice may be asked for from any.
    """

    def __init__(self, reader: PatchingReader | None = None) -> None:
        self._reader = reader or PatchingReader()
        self._viewfinder = Viewfinder()
        self.forget()

    def forget(self) -> None:
        """Start afresh, as after a gap in the frames."""
        self._last: ComparedFrame | None = None
        self._mats = MatTracker(self._reader)
        self._trackers = self._mats, BoardTracker(), PileTracker(), TileTracker()

    def see(self, frame: Frame, watch: Watch) -> Sighting:
        """The table in this frame. Time passes only by `frame.taken_at`."""
        if self._last and (frame.taken_at < self._last.taken_at or frame.small.shape != self._last.soft.shape):
            self.forget()
        compared = self._last = ComparedFrame(frame, self._last)
        parts = [tracker.track(compared, watch) for tracker in self._trackers]
        sighting = Sighting(
            {name: region for part in parts for name, region in part.regions.items()},
            frame.taken_at,
            alike=tuple(pair for part in parts for pair in part.alike),
            warnings=tuple(warning for part in parts for warning in part.warnings),
        )
        labels = [label for tracker in self._trackers for label in tracker.labels()]
        self._viewfinder.show(
            TrackedFrame(compared, watch, sighting, self._mats.poses(), self._mats.evidence(), labels)
        )
        return sighting

    def annotated_jpeg(self) -> bytes | None:
        """The live picture with everything found outlined and named; None before the first frame."""
        return self._viewfinder.annotated_jpeg()

    def live_picture(self) -> Picture | None:
        """The table as it is now, untouched; None while the camera gives no frames."""
        return self._viewfinder.fresh()

    def plain_jpeg(self) -> bytes | None:
        """The large picture that was last read, untouched; None before the first frame."""
        return self._viewfinder.plain_jpeg()

    def cutout_jpeg(self, names: Sequence[str]) -> bytes | None:
        """The named regions alone and side by side, each as it was last seen with nothing over it."""
        return self._viewfinder.cutout_jpeg(names)

    def portrait(self, mat: str) -> Portrait | None:
        """A mat and the places of its pieces, as it was last read for sure."""
        return self._viewfinder.portrait(mat)

    def advice(self) -> tuple[str, ...]:
        """What would improve framing, focus, light and glare; empty when all is well."""
        last = self._viewfinder.last
        picture = self._viewfinder.plain(live=not (last and last.evidence))
        if last is None or picture is None:
            return ()
        return advice_on(picture, last.poses, last.evidence, needs_mats=last.watch.pieces is not None)
