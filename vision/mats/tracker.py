"""Tracks the mats: finds them, reads each when it is due, and settles doubts with what the game knows."""

from collections.abc import Sequence
from dataclasses import replace

from vision.mats import MatPose, find_mats, refind_mat
from vision.mats.conservation import settle, surplus, suspected
from vision.mats.memory import Memory
from vision.mats.palette import Palette
from vision.mats.patching import PatchingReader, Patchwork
from vision.pieces import MatEvidence, judge
from vision.pieces.joints import count_joints, may_be_joined
from vision.pieces.judging import confidence, is_plain
from vision.pieces.shades import shaded
from vision.sightings import MATS, MatSighting, PieceKind, Sighting, Watch
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import PlaceStatus
from vision.tracking.tracker import SheetTracker, TrackedPlace, Unread

SHIFTED_MM = 2.0
"""Twice what two poses of a resting mat differ by."""
REMOVED_S = 3.0
"""At set-up, a mat that stays out of sight this long with no hand near has been put away."""
PAST_DOUBT = 0.95
"""The confidence from which the totals have no say in a reading."""

SEARCHING = MatSighting(sure=False, busy=True, why="the camera is looking for the mat")
LOST = MatSighting(sure=False, why="the mat is covered or out of view; please let the camera see its corner squares")


class _Mat(TrackedPlace[MatPose]):
    def __init__(self, frame: ComparedFrame, pose: MatPose) -> None:
        super().__init__(frame, pose)
        self.patchwork, self.memory = Patchwork(), Memory()
        self.evidence: MatEvidence | None = None
        """The last reading, joined with earlier ones. None while the mat is lost or unread."""
        self.judged = SEARCHING
        self.settled: MatSighting | None = None
        """What the totals made of a doubtful reading."""
        self.shaky = False
        """Not plain, and not borne out by the totals: worth another look even if sure."""
        self.with_joints: MatSighting | None = None
        """The last reading whose joints were counted."""

    def holds(self, pose: MatPose) -> bool:
        return self.shift_px(pose) <= SHIFTED_MM * pose.px_per_mm

    @property
    def weighed(self) -> MatSighting:
        return self.settled or self.judged

    @property
    def countable(self) -> MatEvidence | None:
        """The evidence, if it is current and nothing spoils it."""
        resting = self.status in (PlaceStatus.DUE, PlaceStatus.SAME)
        return self.evidence if resting and self.evidence and _usable(self.evidence) else None


def _usable(evidence: MatEvidence) -> bool:
    return not evidence.covered and not evidence.trouble


class MatTracker(SheetTracker[MatPose, _Mat]):
    """Finds mats by their markers, and counts the pieces on each whenever it has changed and come to rest."""

    unread = Unread(
        moving=MatSighting(sure=False, busy=True, why="something is moving over the mat"),
        hand=MatSighting(sure=False, busy=True, why="a hand is over the mat"),
        searching=SEARCHING,
        lost=LOST,
        hand_patience_s=1.5,
    )

    def __init__(self, reader: PatchingReader) -> None:
        super().__init__(_Mat)
        self._reader, self._watch, self._palette = reader, Watch(), Palette()
        self._alike: tuple[tuple[str, str], ...] = ()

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
        due = self._due()
        for mat in due:
            mat.evidence, mat.settled, mat.shaky = None, None, False
        for mat in to_read:
            self._read(frame, mat, watch.pieces)
        if due or news:
            self._weigh()
        for mat in to_read:
            mat.motion.was_read(frame, sure=mat.weighed.sure and not mat.shaky)
        for mat in self._places.values():
            if mat.evidence:
                mat.reading = mat.weighed
                if watch.joints and mat.weighed.sure and mat.countable:
                    mat.reading = _with_joints(frame, mat)
        return Sighting(self._regions(self._in_use(frame)), alike=self._alike)

    def _adopt(self, watch: Watch) -> bool:
        """Take up a changed watch, keeping all that still holds. True if it changed."""
        old, self._watch = self._watch, watch
        if all(getattr(watch, part) == getattr(old, part) for part in ("pieces", "colors", "totals", "mats", "taught")):
            return False
        if watch.pieces != old.pieces:
            self._forget()
            self._palette, self._alike = Palette(), ()
        if set(watch.mats) - set(old.mats):
            self._search_anew()
        if watch.candidates != old.candidates:
            self._palette = Palette()
        self._places = {name: mat for name, mat in self._places.items() if name in watch.mats}
        for mat in self._places.values():
            mat.settled = None
        return True

    def _ration(self) -> None:
        """Second looks go one a frame, and after any move, so that they never keep a move waiting."""
        due = self._due()
        second_looks = sorted((mat for mat in due if not mat.motion.disturbed), key=lambda mat: mat.motion.read_at)
        for mat in second_looks[1:] if len(second_looks) == len(due) else second_looks:
            mat.status = PlaceStatus.SAME

    def _refind(self, frame: ComparedFrame, place: _Mat) -> MatPose | None:
        return refind_mat(frame.large, place.pose)

    def _search(self, frame: ComparedFrame) -> dict[str, MatPose]:
        lost = any(mat.lost_at is not None for mat in self._places.values())
        return find_mats(frame.large, () if lost or self._setting_up else self._watch.mats)

    def _read(self, frame: ComparedFrame, mat: _Mat, kind: PieceKind) -> None:
        colors = self._watch.colors
        mat.memory.compare(frame, mat.pose)

        def enough(seen: MatEvidence) -> bool:
            return _usable(seen) and is_plain(mat.memory.preview(seen), colors)

        if not mat.motion.disturbed:
            mat.patchwork = Patchwork()  # A second look is there to check the old answers.
        evidence = self._reader.examine_again(mat.patchwork, frame.large, mat.pose, kind, colors, enough)
        mat.evidence = mat.memory.keep(evidence) if _usable(evidence) else evidence

    def _weigh(self) -> None:
        """Judge every mat by its evidence, this table's colors and the totals."""
        watch = self._watch
        read = {name: shaded(evidence, watch.taught, watch.colors) for name, evidence in self.evidence().items()}
        countable = {name: read[name] for name, mat in self._places.items() if mat.countable}
        complete = bool(watch.totals) and set(countable) == set(watch.mats)
        if complete:
            self._palette.learn(list(countable.values()), watch.totals, watch.candidates)
        tinted = {name: self._palette.applied(evidence) for name, evidence in countable.items()}
        for name, mat in self._places.items():
            if mat.evidence:
                mat.judged = judge(tinted.get(name, read[name]), watch.colors)
        if complete:
            self._conserve(tinted)
        if len(countable) == len(self._places):
            self._alike = self._palette.alike(list(tinted.values()), watch.candidates, watch.totals)

    def _conserve(self, evidence: dict[str, MatEvidence]) -> None:
        mats, watch = self._places, self._watch
        if any(count > 0 for count in surplus([mat.weighed for mat in mats.values()], watch.totals).values()):
            for mat in mats.values():
                mat.settled = None
        doubtful = {
            name: seen
            for name, seen in evidence.items()
            if not mats[name].settled and confidence(seen, watch.colors) < PAST_DOUBT
        }
        plain = [mat.weighed for name, mat in mats.items() if name not in doubtful]
        for name, settled in settle(doubtful, plain, watch.totals, watch.candidates).items():
            if (reading := judge(settled, watch.colors)).sure:
                mats[name].settled = reading
        for name in doubtful:
            mats[name].shaky = not mats[name].settled
        readings = [mat.weighed for mat in mats.values()]
        if all(reading.sure for reading in readings) and any((extra := surplus(readings, watch.totals)).values()):
            for name, seen in suspected(evidence, extra, watch.candidates).items():
                mats[name].settled, mats[name].judged = None, judge(seen, watch.colors)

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
    seen = mat.weighed
    if mat.with_joints is None or mat.with_joints.pieces != seen.pieces:
        joints = count_joints(frame.large, mat.pose, seen.pieces) if may_be_joined(seen.pieces) else 0
        mat.with_joints = replace(seen, joints=joints)
    return mat.with_joints
