"""Frames in, sightings out."""

from collections.abc import Sequence

from vision.cards.follower import PileFollower
from vision.frames import Frame, Picture
from vision.sightings import Sighting, Watch
from vision.watching.advice import advice_on
from vision.watching.board import BoardFollower
from vision.watching.following import Follower
from vision.watching.joints import JointCounter
from vision.watching.mats import MatFollower
from vision.watching.patching import PatchingReader
from vision.watching.portrait import Portrait
from vision.watching.scene import Scene
from vision.watching.tiles import TileFollower
from vision.watching.viewfinder import Shot, Viewfinder


def _followers() -> list[Follower]:
    """Whatever is followed besides mats."""
    return [BoardFollower(), PileFollower(), TileFollower()]


class Watcher:
    """Follows the table from frame to frame, reading only what has changed and come to rest.

    `see` and `forget` belong to one thread. The pictures and the advice may be asked for from any.
    """

    def __init__(self, reader: PatchingReader | None = None) -> None:
        self._reader = reader or PatchingReader()
        self._viewfinder = Viewfinder()
        self.forget()

    def forget(self) -> None:
        """Start afresh, as after a gap in the frames."""
        self._scene: Scene | None = None
        self._mats = MatFollower(self._reader)
        self._joints = JointCounter()
        self._followers = _followers()

    def see(self, frame: Frame, watch: Watch) -> Sighting:
        """The table in this frame. Time passes only by `frame.taken_at`."""
        if self._scene and (frame.taken_at < self._scene.taken_at or frame.small.shape != self._scene.soft.shape):
            self.forget()
        scene = self._scene = Scene(frame, self._scene)
        sighting = self._mats.follow(scene, watch)
        if watch.joints:
            sighting = self._joints.follow(scene, sighting, self._mats.poses())
        for follower in self._followers:
            sighting = follower.follow(scene, watch, sighting)
        labels = tuple(label for follower in self._followers for label in follower.labels())
        mats = self._mats
        self._viewfinder.show(Shot(scene, watch, sighting, mats.poses(), mats.evidence(), labels))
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
        shot = self._viewfinder.shot
        picture = self._viewfinder.plain(live=not (shot and shot.evidence))
        if shot is None or picture is None:
            return ()
        return advice_on(picture, shot.poses, shot.evidence, needs_mats=shot.watch.pieces is not None)
