"""The camera's question about one place on a mat, and what the players say stands there."""

from collections import Counter
from collections.abc import Callable, Collection

from msgspec import Struct

from assistant.rules.moves import Choice, Refused
from assistant.rules.pieces import spoken
from assistant.rules.verdicts import Doubt
from i18n import tr
from vision.sightings import Content, MatSighting, Question, Sighting

ASK_AFTER_S = 3.0
"""The camera's second looks, and a piece on its way from mat to mat, are over by then."""
CATCH_UP_S = 2.0
"""For the camera to take up an answer."""
MOST_IN_A_ROW = 3
"""About one doubt. A mat that needs more is quicker to spread out, and the advice says so."""
ANSWERS_KEPT = 50
SKIP = Choice("skip", tr("Not now"))


class PlaceQuestion(Struct, frozen=True):
    """A question of the camera's, with the mat that it is about."""

    mat: str
    question: Question

    @property
    def contents(self) -> dict[str, Content]:
        """By the value of each answer."""
        return {"+".join(content) or "nothing": content for content in self.question.choices}

    @property
    def choices(self) -> tuple[Choice, ...]:
        labels = {value: tr("{Pieces}", pieces=spoken(Counter(it))) for value, it in self.contents.items()}
        return (*(Choice(value, label) for value, label in labels.items()), SKIP)


class Corrections:
    """Decides when the camera's question is put to the players, and keeps their answers for `Watch.answers`."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.answers: dict[int, Content] = {}
        """By place. Never stored, since a place means nothing after a restart."""
        self.asked: PlaceQuestion | None = None
        self.is_pending = False
        """A question is about to be asked, or its answer has yet to reach the camera. Advice would be premature."""
        self._answered_at = -CATCH_UP_S
        self._mats: dict[str, MatSighting] = {}
        """Each as it was last seen with no hand over it."""
        self._open: list[PlaceQuestion] = []
        self._skipped: set[int] = set()
        self._since: float | None = None
        self._in_a_row = 0

    def see(self, sighting: Sighting) -> None:
        self._mats |= {name: mat for name, mat in sighting.of(MatSighting).items() if not mat.busy}
        self._open = [
            PlaceQuestion(name, mat.question) for name, mat in sighting.of(MatSighting).items() if mat.question
        ]

    def update(self, verdict: object, *, urgent: bool) -> None:
        """Ask once a doubt about a mat has kept the game waiting, or at once after an answer or an `urgent` press."""
        self.is_pending, now = False, self._clock()
        if not isinstance(verdict, Doubt):
            self.asked, self._since, self._in_a_row = None, None, 0
            return
        if verdict.busy:  # A hand that points at the place leaves the question standing.
            self._since = None
            return
        mat = self._mats.get(verdict.region)
        question = mat.question if mat else None
        doubted = {verdict.region, *(other.mat for other in self._open)}
        if self.asked and question and self.mat_of(self.asked.question.place) in doubted:
            return
        self.asked = None
        if not question or question.place in {*self.answers, *self._skipped} or self._in_a_row >= MOST_IN_A_ROW:
            self._since = None
            self.is_pending = now - self._answered_at < CATCH_UP_S
            return
        self._since, self.is_pending = now if self._since is None else self._since, True
        if urgent or self._in_a_row or now - self._since >= ASK_AFTER_S:
            # The mats share their totals, so the most doubtful place on any of them settles the most.
            others = [it for it in self._open if it.question.place not in {*self.answers, *self._skipped}]
            self.asked = max([PlaceQuestion(verdict.region, question), *others], key=lambda it: it.question.doubt)

    def answer(self, value: str) -> None:
        """Take one of the choices of the question that is asked."""
        assert self.asked, "only a question that is shown can be answered"
        place = self.asked.question.place
        if value == SKIP.value:
            self._skipped, self._in_a_row, self.asked = {*self._skipped, place}, MOST_IN_A_ROW, None
        else:
            self._keep(place, self.asked.contents[value])

    def correct(self, place: int, colors: Content, in_play: Collection[str]) -> str:
        """Take the players' word for any place, and return its mat. Raises Refused."""
        if (mat := self.mat_of(place)) is None:
            raise Refused(tr("That piece has moved since the picture. Look again."))
        if not set(colors) <= set(in_play):
            raise Refused(tr("That color is not in this game."))
        self._keep(place, tuple(sorted(colors)))
        return mat

    def mat_of(self, place: int) -> str | None:
        for name, mat in self._mats.items():
            if place and place in (mat.question and mat.question.place, *(piece.place for piece in mat.pieces)):
                return name
        return None

    def _keep(self, place: int, content: Content) -> None:
        others = [pair for pair in self.answers.items() if pair[0] != place]
        self.answers = dict([*others, (place, content)][-ANSWERS_KEPT:])
        self._answered_at = self._clock()
        if self.asked and self.asked.question.place == place:
            self.asked, self._in_a_row = None, self._in_a_row + 1
