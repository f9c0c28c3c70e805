"""Tracks the mats: finds them, reads each when it is due, and hands the readings to the `PieceTracker`."""

from collections.abc import Sequence
from dataclasses import replace

from i18n import tr
from vision.mats import MatPose, find_mats, refind_mat
from vision.mats.pose import with_overlaps
from vision.pieces import MatEvidence, MatReader, decide_alone
from vision.pieces.joints import count_joints, may_be_joined
from vision.pieces.tracking import PieceTracker
from vision.sightings import MATS, MatSighting, PieceKind, Sighting, Watch
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import PlaceStatus
from vision.tracking.tracker import SheetTracker, TrackedPlace, Unread

SHIFTED_MM = 2.0
"""Twice what two poses of a resting mat differ by."""
REMOVED_S = 3.0
"""At set-up, a mat that stays out of sight this long with no hand near has been put away."""

SEARCHING = MatSighting(sure=False, busy=True, why=tr("the camera is looking for the mat"))
LOST = MatSighting(
    sure=False, why=tr("the mat is covered or out of view; please let the camera see its corner squares")
)


class _Mat(TrackedPlace[MatPose]):
    def __init__(self, frame: ComparedFrame, pose: MatPose) -> None:
        super().__init__(frame, pose)
        self.evidence: MatEvidence | None = None
        """The last reading. None while the mat is lost or unread."""
        self.decided, self.doubted = SEARCHING, False
        self.with_joints: MatSighting | None = None
        """The last reading whose joints were counted."""

    def holds(self, pose: MatPose) -> bool:
        return self.shift_px(pose) <= SHIFTED_MM * pose.px_per_mm

    @property
    def readable(self) -> bool:
        """Whether its last reading is current, and nothing spoils it."""
        return self.status in (PlaceStatus.DUE, PlaceStatus.SAME) and bool(self.evidence and self.evidence.is_usable)


class MatTracker(SheetTracker[MatPose, _Mat]):
    """Finds mats by their markers, and counts the pieces on each whenever it has changed and come to rest."""

    unread = Unread(
        moving=MatSighting(sure=False, busy=True, why=tr("something is moving over the mat")),
        hand=MatSighting(sure=False, busy=True, why=tr("a hand is over the mat")),
        searching=SEARCHING,
        lost=LOST,
        hand_patience_s=1.5,
    )

    def __init__(self, reader: MatReader, pieces: PieceTracker) -> None:
        super().__init__(_Mat)
        self._reader, self._pieces, self._watch = reader, pieces, Watch()
        self._decided = Sighting()

    @property
    def _setting_up(self) -> bool:
        """Whether it is still open which mats are in use."""
        return not self._watch.totals and self._watch.mats == MATS

    def poses(self) -> dict[str, MatPose]:
        return {name: mat.pose for name, mat in self._places.items() if mat.lost_at is None}

    def evidence(self) -> dict[str, MatEvidence]:
        return {name: mat.evidence for name, mat in self._places.items() if mat.evidence}

    def track(self, frame: ComparedFrame, watch: Watch) -> Sighting:
        news = self._adopt(watch)
        if watch.pieces is None:
            return Sighting()
        self._update_motion(frame)
        self._ration()
        to_read = self._locate(frame, watch.mats)
        if self._due():
            to_read += self._note_overlaps()
        due = self._due()
        for mat in due:
            mat.evidence = None
        for mat in to_read:
            self._read(frame, mat, watch.pieces)
        if due or news:
            self._decided = self._pieces.sighting([name for name, mat in self._places.items() if mat.readable])
            for name, decided in self._decided.of(MatSighting).items():
                self._places[name].decided = decided
        for mat in to_read:
            mat.doubted = not mat.decided.sure or self._pieces.wants_another_look(mat.pose.name)
            mat.motion.was_read(frame, sure=not mat.doubted)
        for mat in self._places.values():
            if mat.evidence:
                counts_joints = watch.joints and mat.decided.sure and mat.readable
                mat.reading = _with_joints(frame, mat) if counts_joints else mat.decided
        return replace(self._decided, regions=self._regions(self._in_use(frame)))

    def _adopt(self, watch: Watch) -> bool:
        """Take up a changed watch, keeping all that still holds. True if it changed."""
        old, self._watch = self._watch, watch
        if watch == old:
            return False
        self._pieces.adopt(watch)
        if watch.pieces != old.pieces:
            self._forget()
        if set(watch.mats) - set(old.mats):
            self._search_anew()
        self._places = {name: mat for name, mat in self._places.items() if name in watch.mats}
        return True

    def _ration(self) -> None:
        """Second looks go one a frame, and after any move, so that they never keep a move waiting."""
        due = self._due()
        second_looks = sorted((mat for mat in due if not mat.motion.disturbed), key=lambda mat: mat.motion.read_at)
        for mat in second_looks[1:] if len(second_looks) == len(due) else second_looks:
            mat.status = PlaceStatus.SAME

    def _note_overlaps(self) -> list[_Mat]:
        """Returns the resting mats that have to be read again, since another has been slid onto or off them."""
        changed = []
        for name, pose in with_overlaps(self.poses()).items():
            mat = self._places[name]
            if mat.status is PlaceStatus.SAME and pose.overlaps != mat.pose.overlaps:
                mat.status = PlaceStatus.DUE
                changed.append(mat)
            mat.pose = pose
        return changed

    def _refind(self, frame: ComparedFrame, place: _Mat) -> MatPose | None:
        return refind_mat(frame.large, place.pose)

    def _search(self, frame: ComparedFrame) -> dict[str, MatPose]:
        lost = any(mat.lost_at is not None for mat in self._places.values())
        return find_mats(frame.large, () if lost or self._setting_up else self._watch.mats)

    def _read(self, frame: ComparedFrame, mat: _Mat, kind: PieceKind) -> None:
        name, watch = mat.pose.name, self._watch
        # A second look is there to check the first, so it builds on nothing. One at a doubt is thorough.
        again, earlier = not mat.motion.disturbed, self._pieces.last_reading(name)
        mat.evidence = self._reader.examine(
            frame.large, mat.pose, kind, watch.colors, earlier=earlier, afresh=again, thorough=again and mat.doubted
        )
        if mat.evidence.is_usable:
            self._pieces.update(name, mat.evidence, disturbed=not again)
        else:
            mat.decided = decide_alone(self._pieces.shaded(mat.evidence), watch.colors)

    def _in_use(self, frame: ComparedFrame) -> Sequence[str]:
        """The mats to report. At set-up, those that have been put away are dropped."""
        if not self._setting_up:
            return self._watch.mats
        for name, mat in list(self._places.items()):
            long_gone = mat.lost_at is not None and frame.taken_at - mat.lost_at >= REMOVED_S
            if long_gone and self._regions([name])[name] is LOST:
                del self._places[name]
        return [name for name in MATS if name in self._places]


def _with_joints(frame: ComparedFrame, mat: _Mat) -> MatSighting:
    """The mat's reading with its ZOOB joints, which are counted only when its pieces have changed."""
    seen = mat.decided
    if mat.with_joints is None or mat.with_joints.pieces != seen.pieces:
        joints = count_joints(frame.large, mat.pose, seen.pieces) if may_be_joined(seen.pieces) else 0
        mat.with_joints = replace(seen, joints=joints)
    return replace(seen, joints=mat.with_joints.joints)
