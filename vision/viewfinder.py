"""Lets other threads see what the camera sees, at no cost while nobody looks."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.annotation import annotate, draw_labels
from vision.cutout import SHEET_WIDTH_PX, Cutout, MatPortrait, side_by_side
from vision.frames import Picture, as_jpeg
from vision.mats import MatPose
from vision.pieces import MatEvidence
from vision.sightings import MatSighting, Piece, Sighting, Watch
from vision.tracking.comparing import ComparedFrame
from vision.tracking.tracker import Label

LIVE_WAIT_S = 0.5
"""For the camera's thread to hand over its next large picture. After that, the small one has to do."""
FRESH_WAIT_S = 5.0
"""For a picture that will be kept, and so has to be new and large. A busy Pi needs some of this."""
LIVE_WIDTH_PX = 1536
"""Enough to zoom in on a phone."""
LIVE_QUALITY = 80
PLAIN_QUALITY = 95
"""High enough for the picture to read as it did."""
CUTOUT_QUALITY = 70
CUTOUT_MARGIN_MM = 10.0
"""Around a mat: enough for the tips of pieces by its outline."""
PRIVATE_BGR = (90, 90, 90)


@dataclass(frozen=True, slots=True)
class TrackedFrame:
    """One frame, and what was made of it."""

    frame: ComparedFrame
    watch: Watch
    sighting: Sighting
    poses: Mapping[str, MatPose]
    evidence: Mapping[str, MatEvidence]
    labels: Sequence[Label]


class Viewfinder:
    """Hands the camera's pictures to other threads.

    A large picture can only be fetched on the camera's thread, so the others ask and wait for the next one.
    """

    def __init__(self) -> None:
        self._tracked: TrackedFrame | None = None
        self._last_read: Picture | None = None
        self._cutouts: dict[str, Cutout] = {}
        self._read_mats: dict[str, tuple[Cutout, Sequence[Piece]]] = {}
        self._camera_thread: int | None = None
        self._turn = threading.Condition()
        self._waiting = 0
        self._live: tuple[TrackedFrame, Picture] | None = None

    def _show(self, tracked: TrackedFrame) -> None:
        """Called by the camera's thread at the end of each frame."""
        if (fetched := tracked.frame.fetched) is not None:
            self._last_read = _redacted(fetched, tracked)
            self._cutouts = {**self._cutouts, **_cutouts(tracked, self._last_read)}
        for name, mat in tracked.sighting.of(MatSighting).items():  # An answer changes a mat without a new picture.
            if (mat.sure or mat.question) and name in self._cutouts:
                self._read_mats[name] = self._cutouts[name], mat.pieces
        self._tracked, self._camera_thread = tracked, threading.get_ident()
        if self._waiting:
            live = tracked, _redacted(tracked.frame.large, tracked)
            with self._turn:
                self._live = live
                self._turn.notify_all()

    def live_picture(self) -> Picture | None:
        """The table as it is now, untouched; None while the camera gives no frames."""
        live = self._next_large(FRESH_WAIT_S)
        return live[1] if live else None

    def _plain(self, live: bool = False) -> Picture | None:
        if self._last_read is not None and not live:
            return self._last_read
        latest = self._next_live()
        return latest[1] if latest else None

    def plain_jpeg(self) -> bytes | None:
        """The large picture that was last read, untouched; None before the first frame."""
        picture = self._plain()
        return None if picture is None else as_jpeg(picture, PLAIN_QUALITY)

    def cutout_jpeg(self, names: Sequence[str]) -> bytes | None:
        """The named regions alone and side by side, each as it was last seen with nothing over it."""
        cutouts = [cutout for name in names if (cutout := self._cutouts.get(name))]
        return as_jpeg(side_by_side(cutouts), CUTOUT_QUALITY) if cutouts else None

    def portrait(self, mat: str) -> MatPortrait | None:
        """A mat and the places of its pieces, as it was last read for sure or with a question."""
        if mat not in self._read_mats:
            return None
        cutout, pieces = self._read_mats[mat]
        return MatPortrait.of(as_jpeg(cutout.straightened(SHEET_WIDTH_PX), LIVE_QUALITY), pieces, CUTOUT_MARGIN_MM)

    def annotated_jpeg(self) -> bytes | None:
        """The live picture with everything found outlined and named; None before the first frame."""
        live = self._next_live()
        if live is None:
            return None
        tracked, picture = live
        drawn = annotate(picture, tracked.sighting, tracked.poses)
        draw_labels(drawn, (label for label in tracked.labels if not label.private))
        if (shrink := LIVE_WIDTH_PX / drawn.shape[1]) < 1:
            drawn = cv2.resize(drawn, None, fx=shrink, fy=shrink)
        return as_jpeg(drawn, LIVE_QUALITY)

    def _next_large(self, wait_s: float) -> tuple[TrackedFrame, Picture] | None:
        if self._tracked is None:
            return None
        if threading.get_ident() == self._camera_thread:
            return self._tracked, _redacted(self._tracked.frame.large, self._tracked)
        with self._turn:
            before = self._live
            self._waiting += 1
            self._turn.wait_for(lambda: self._live is not before, wait_s)
            self._waiting -= 1
            live = None if self._live is before else self._live
            if not self._waiting:
                self._live = None
            return live

    def _next_live(self) -> tuple[TrackedFrame, Picture] | None:
        live, tracked = self._next_large(LIVE_WAIT_S), self._tracked
        if live or tracked is None:
            return live
        full = tracked.frame.soft if self._last_read is None else self._last_read
        return tracked, _redacted(cv2.resize(tracked.frame.soft, (full.shape[1], full.shape[0])), tracked)


def _redacted(picture: Picture, tracked: TrackedFrame) -> Picture:
    """A copy of a large picture without what is private."""
    copy = picture.copy()
    for label in tracked.labels:
        if label.private:
            cv2.fillConvexPoly(copy, np.round(label.points).astype(np.int32), PRIVATE_BGR)
    return copy


def _cutouts(tracked: TrackedFrame, picture: Picture) -> dict[str, Cutout]:
    """Of every region with nothing over it."""
    cutouts = {}
    for name, region in tracked.sighting.regions.items():
        polygons: list[ArrayLike] = [label.points for label in tracked.labels if label.region == name]
        if name in tracked.poses:
            polygons.append(tracked.poses[name].outline(CUTOUT_MARGIN_MM))
        if polygons and not region.busy and (cutout := Cutout.of(picture, polygons)):
            cutouts[name] = cutout
    return cutouts
