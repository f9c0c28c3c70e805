"""Follows the pieces on all mats: readings in, sightings out."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from vision.pieces.beliefs import Stacking, shows_mixing
from vision.pieces.deciding import Decision, adds_up, decide
from vision.pieces.evidence import Detection, MatEvidence
from vision.pieces.learning import alike, learn
from vision.pieces.places import FollowedMat
from vision.pieces.shades import shaded
from vision.sightings import MatSighting, Shade, Sighting, Watch


class PieceTracker:
    """Knows where the pieces were, on each mat by name, whether or not the mat is in view just now."""

    def __init__(self) -> None:
        self._watch = Watch()
        self._mats: dict[str, FollowedMat] = {}
        self._readings: dict[str, MatEvidence] = {}
        self._started: set[str] = set()
        self._answered: set[str] = set()
        """The colors that answers have named since they were last learned from a whole table."""
        self._miscounted = False
        self._stacking: Stacking = None
        """None without totals, since only they can tell a stack from a bright rim. Trees, until colors are mixed."""
        self._alike: tuple[tuple[str, str], ...] = ()
        self.learned: tuple[Shade, ...] = ()

    def adopt(self, watch: Watch) -> None:
        """Takes up a changed watch, keeping all that still holds."""
        old, self._watch, learned = self._watch, watch, self.learned
        if watch.learned != old.learned and not (watch.learned and learned):
            self.learned = watch.learned
        if watch.pieces != old.pieces:
            self._mats, self._alike = {}, ()
        self._stacking = (self._stacking or "trees") if watch.totals else None
        self._mats = {name: mat for name, mat in self._mats.items() if name in watch.mats}
        self._readings = {name: self._readings[name] for name in self._mats}
        if self.learned != learned or any(
            getattr(watch, of) != getattr(old, of) for of in ("colors", "taught", "totals")
        ):
            self._reinterpret()

    def last_reading(self, name: str) -> MatEvidence | None:
        return self._readings.get(name)

    def wants_another_look(self, name: str) -> bool:
        """Even if the mat is sure: its last readings disagree, or the table does not add up."""
        return name in self._mats and (self._mats[name].wavers or self._miscounted)

    def update(self, name: str, evidence: MatEvidence, *, disturbed: bool = True) -> None:
        """Takes a reading that nothing spoils, and that was compared with the `last_reading`."""
        self._readings[name] = evidence
        if name in self._mats:
            self._mats[name].update(self.shaded(evidence), disturbed=disturbed)
        else:
            recorded = None if name in self._started else self._watch.recorded.get(name)
            self._mats[name] = FollowedMat(self.shaded(evidence), self._watch.candidates, self._stacking, recorded)
            self._started.add(name)

    def shaded(self, evidence: MatEvidence) -> MatEvidence:
        return shaded(evidence, (*self._watch.taught, *self.learned), self._watch.candidates)

    def sighting(self, readable: Collection[str]) -> Sighting:
        """The mats whose last reading still holds."""
        watch, mats = self._watch, {name: self._mats[name] for name in readable}
        whole = set(readable) == set(watch.mats)
        if answered := [content for mat in mats.values() for content in mat.answer(watch.answers)]:
            self._answered |= {content[0] for content in answered if len(content) == 1}
            self._learn({name: mat.answers() for name, mat in mats.items()})
        detections = (seen for mat in mats.values() for seen in mat.evidence.detections)
        if self._stacking == "trees" and (shows_mixing(detections) or any(len({*of}) > 1 for of in answered)):
            self._stacking = "mixed"
            self._reinterpret()
        decisions: Mapping[str, Decision] = decide(mats, watch.totals, whole=whole)
        sightings: dict[str, MatSighting] = {name: decision.sighting for name, decision in decisions.items()}
        self._miscounted = whole and bool(watch.totals) and not adds_up(list(sightings.values()), watch.totals)
        if whole and watch.totals and not self._miscounted and self._misnames(decisions):
            self._learn({name: decision.contents for name, decision in decisions.items()})
            self._answered = set()
        if len(mats) == len(self._mats):
            pieces = (seen for mat in mats.values() for seen in mat.evidence.detections if seen.is_lone)
            self._alike = alike(pieces, watch.candidates, watch.totals)
        return Sighting(sightings, alike=self._alike)

    def _lone(self, contents: Mapping[str, Mapping[int, tuple[str, ...]]]) -> Iterator[tuple[str, Detection]]:
        for name, held in contents.items():
            for place in self._mats[name].places:
                if len(content := held.get(place.id, ())) == 1 and place.detection.is_lone:
                    yield content[0], place.detection

    def _misnames(self, decisions: Mapping[str, Decision]) -> bool:
        lone = self._lone({name: decision.contents for name, decision in decisions.items()})
        return bool(self._answered) or any(seen.color != color for color, seen in lone)

    def _learn(self, contents: Mapping[str, Mapping[int, tuple[str, ...]]]) -> None:
        assert self._watch.pieces
        pieces = [(color, replace(seen, colors=seen.unshaded or seen.colors)) for color, seen in self._lone(contents)]
        learned = learn(self.learned, self._watch.pieces, pieces, self._answered)
        if learned != self.learned:
            self.learned = learned
            self._reinterpret()

    def _reinterpret(self) -> None:
        for name, mat in self._mats.items():
            mat.reinterpret(self.shaded(self._readings[name]), self._watch.candidates, self._stacking)
