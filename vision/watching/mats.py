"""Follows the mats: finds them, reads each when it is due, and settles doubts with what the game knows."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from vision.mats import MatPose, find_mats, refind_mat
from vision.pieces import MatEvidence, judge
from vision.pieces.judging import confidence, is_plain
from vision.pieces.shades import shaded
from vision.sightings import MATS, MatSighting, Sighting, Watch
from vision.watching.conservation import settle, surplus, suspected
from vision.watching.lookout import Lookout
from vision.watching.memory import Memory
from vision.watching.palette import Palette
from vision.watching.patching import PatchingReader, Patchwork
from vision.watching.scene import Scene
from vision.watching.spot import Spot, State

SHIFTED_MM = 2.0
"""Twice what two findings of a resting mat differ by."""
LEANING_S = 1.5
"""So long, a mat that has vanished under something large is taken to be under an arm or a head."""
REMOVED_S = 3.0
"""At set-up, a mat that stays out of sight this long with no hand near has been put away."""
PAST_DOUBT = 0.95
"""The confidence from which the totals have no say in a reading."""

MOVING = MatSighting(sure=False, busy=True, why="something is moving over the mat")
HAND = MatSighting(sure=False, busy=True, why="a hand is over the mat")
SEARCHING = MatSighting(sure=False, busy=True, why="the camera is looking for the mat")
LOST = MatSighting(sure=False, why="the mat is covered or out of view; please let the camera see its corner squares")


@dataclass(slots=True)
class _Mat:
    pose: MatPose
    spot: Spot
    spot_corners: NDArray[np.float64]
    """Where the mat lay when its spot was made. Many small nudges add up."""
    state: State = State.DUE
    patchwork: Patchwork = field(default_factory=Patchwork)
    memory: Memory = field(default_factory=Memory)
    evidence: MatEvidence | None = None
    """The last reading, joined with earlier ones. None while the mat is lost or unread."""
    judged: MatSighting = SEARCHING
    settled: MatSighting | None = None
    """What the totals made of a doubtful reading."""
    shaky: bool = False
    """Not plain, and not borne out by the totals: worth another look even if sure."""
    lost_at: float | None = None

    @property
    def reading(self) -> MatSighting:
        return self.settled or self.judged

    @property
    def sighting(self) -> MatSighting:
        return {State.MOVING: MOVING, State.COVERED: HAND}.get(self.state, self.reading)

    @property
    def countable(self) -> MatEvidence | None:
        """The evidence, if it is current and nothing spoils it."""
        resting = self.state in (State.DUE, State.SAME)
        return self.evidence if resting and self.evidence and _usable(self.evidence) else None


def _usable(evidence: MatEvidence) -> bool:
    return not evidence.covered and not evidence.trouble


class MatFollower:
    def __init__(self, reader: PatchingReader) -> None:
        self._reader = reader
        self._watch = Watch()
        self._reset()

    def _reset(self) -> None:
        self._mats: dict[str, _Mat] = {}
        self._lookout = Lookout()
        self._searched = False
        self._found: dict[str, MatPose] | None = None
        self._palette = Palette()
        self._alike: tuple[tuple[str, str], ...] = ()

    @property
    def _setting_up(self) -> bool:
        """Whether it is still open which mats are in use."""
        return not self._watch.totals and self._watch.mats == MATS

    def poses(self) -> dict[str, MatPose]:
        return {name: mat.pose for name, mat in self._mats.items() if mat.lost_at is None}

    def evidence(self) -> dict[str, MatEvidence]:
        return {name: mat.evidence for name, mat in self._mats.items() if mat.evidence}

    def follow(self, scene: Scene, watch: Watch) -> Sighting:
        news = self._adopt(watch)
        if watch.pieces is None:
            return Sighting(taken_at=scene.taken_at)
        self._found = None
        for mat in self._mats.values():
            mat.state = mat.spot.look(scene)
        self._ration()
        self._locate(scene)
        due = [mat for mat in self._mats.values() if mat.state is State.DUE]
        for mat in due:
            self._read(scene, mat)
        if due or news:
            self._weigh()
        for mat in due:
            mat.spot.was_read(scene, sure=mat.reading.sure and not mat.shaky)
        return Sighting(self._sightings(scene), scene.taken_at, alike=self._alike)

    def _adopt(self, watch: Watch) -> bool:
        """Take up a changed watch, keeping all that still holds. True if it changed."""
        old, self._watch = self._watch, watch
        if all(getattr(watch, part) == getattr(old, part) for part in ("pieces", "colors", "totals", "mats", "taught")):
            return False
        if watch.pieces != old.pieces:
            self._reset()
        if set(watch.mats) - set(old.mats):
            self._lookout, self._searched = Lookout(), False
        if watch.candidates != old.candidates:
            self._palette = Palette()
        self._mats = {name: mat for name, mat in self._mats.items() if name in watch.mats}
        for mat in self._mats.values():
            mat.settled = None
        return True

    def _ration(self) -> None:
        """Second looks go one a frame, and after any move, so that they never keep a move waiting."""
        due = [mat for mat in self._mats.values() if mat.state is State.DUE]
        second_looks = sorted((mat for mat in due if not mat.spot.disturbed), key=lambda mat: mat.spot.read_at)
        for mat in second_looks[1:] if len(second_looks) == len(due) else second_looks:
            mat.state = State.SAME

    def _locate(self, scene: Scene) -> None:
        """Bring up to date where the mats lie that are due or missing."""
        for name, mat in list(self._mats.items()):
            if mat.state is State.DUE:
                pose = refind_mat(scene.large, mat.pose)
                if pose is None and (mat.lost_at is None or mat.spot.disturbed):
                    pose = self._search(scene).get(name)
                self._place(scene, name, pose)
        missing = [name for name in self._watch.mats if name not in self._mats or self._mats[name].lost_at is not None]
        known = (mat.pose.outline() / mat.spot.scale for name, mat in self._mats.items() if name not in missing)
        if missing and (self._lookout.due(scene, known) or self._found is not None):
            for name, pose in self._search(scene).items():
                if name in missing:
                    self._place(scene, name, pose)

    def _search(self, scene: Scene) -> dict[str, MatPose]:
        if self._found is None:
            lost = any(mat.lost_at is not None for mat in self._mats.values())
            expected = () if lost or self._setting_up else self._watch.mats
            self._found, self._searched = find_mats(scene.large, expected), True
            self._lookout.searched(scene)
        return self._found

    def _place(self, scene: Scene, name: str, pose: MatPose | None) -> None:
        mat = self._mats.get(name)
        if pose is None:
            if mat and (mat.lost_at is None or mat.spot.disturbed):
                mat.lost_at = scene.taken_at
        elif mat and np.abs(pose.corners - mat.spot_corners).max() <= SHIFTED_MM * pose.px_per_mm:
            mat.pose = pose
            if mat.lost_at is not None:
                mat.lost_at, mat.state = None, State.MOVING if mat.state is State.MOVING else State.DUE
        else:
            spot = Spot.around(scene, pose.corners)
            self._mats[name] = _Mat(pose, spot, pose.corners, State.MOVING if spot.stirs(scene) else State.DUE)

    def _read(self, scene: Scene, mat: _Mat) -> None:
        mat.settled, mat.shaky = None, False
        if mat.lost_at is not None or self._watch.pieces is None:
            leaning = mat.spot.hand and scene.taken_at - (mat.lost_at or 0.0) < LEANING_S
            mat.evidence, mat.judged = None, HAND if leaning else LOST
            return
        colors = self._watch.colors
        mat.memory.compare(scene, mat.pose)

        def enough(seen: MatEvidence) -> bool:
            return _usable(seen) and is_plain(mat.memory.preview(seen), colors)

        if not mat.spot.disturbed:
            mat.patchwork = Patchwork()  # A second look is there to check the old answers.
        evidence = self._reader.examine_again(mat.patchwork, scene.large, mat.pose, self._watch.pieces, colors, enough)
        mat.evidence = mat.memory.keep(evidence) if _usable(evidence) else evidence

    def _weigh(self) -> None:
        """Judge every mat by its evidence, this table's colors and the totals."""
        watch = self._watch
        read = {name: shaded(evidence, watch.taught, watch.colors) for name, evidence in self.evidence().items()}
        countable = {name: read[name] for name, mat in self._mats.items() if mat.countable}
        complete = bool(watch.totals) and set(countable) == set(watch.mats)
        if complete:
            self._palette.learn(list(countable.values()), watch.totals, watch.candidates)
        tinted = {name: self._palette.applied(evidence) for name, evidence in countable.items()}
        for name, mat in self._mats.items():
            if mat.evidence:
                mat.judged = judge(tinted.get(name, read[name]), watch.colors)
        if complete:
            self._conserve(tinted)
        if len(countable) == len(self._mats):
            self._alike = self._palette.alike(list(tinted.values()), watch.candidates, watch.totals)

    def _conserve(self, evidence: dict[str, MatEvidence]) -> None:
        mats, watch = self._mats, self._watch
        if any(count > 0 for count in surplus([mat.reading for mat in mats.values()], watch.totals).values()):
            for mat in mats.values():
                mat.settled = None
        doubtful = {
            name: seen
            for name, seen in evidence.items()
            if not mats[name].settled and confidence(seen, watch.colors) < PAST_DOUBT
        }
        plain = [mat.reading for name, mat in mats.items() if name not in doubtful]
        for name, settled in settle(doubtful, plain, watch.totals, watch.candidates).items():
            if (reading := judge(settled, watch.colors)).sure:
                mats[name].settled = reading
        for name in doubtful:
            mats[name].shaky = not mats[name].settled
        readings = [mat.reading for mat in mats.values()]
        if all(reading.sure for reading in readings) and any((extra := surplus(readings, watch.totals)).values()):
            for name, seen in suspected(evidence, extra, watch.candidates).items():
                mats[name].settled, mats[name].judged = None, judge(seen, watch.colors)

    def _sightings(self, scene: Scene) -> dict[str, MatSighting]:
        if not self._setting_up:
            unfound = LOST if self._searched else SEARCHING
            return {name: self._mats[name].sighting if name in self._mats else unfound for name in self._watch.mats}
        for name, mat in list(self._mats.items()):
            if mat.lost_at is not None and mat.sighting is LOST and scene.taken_at - mat.lost_at >= REMOVED_S:
                del self._mats[name]
        return {name: self._mats[name].sighting for name in MATS if name in self._mats}
