"""Adding games from files to the history, so that none is lost and none is doubled, in any order."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from assistant.rules.box import Box
from assistant.rules.chance import Chance
from assistant.rules.moves import Refused
from assistant.storage.export import StoredStep
from assistant.storage.journal import Entry, Journal
from assistant.storage.records import Summary
from i18n import tr
from i18n.stored import encode


class MergeResult(Enum):
    """What became of a game from a file."""

    ADDED = "added"
    EXTENDED = "extended"
    FORKED = "forked"
    KNOWN = "known"


class MergedGame(NamedTuple):
    """A game from a file, as it is in the history now."""

    id: int
    result: MergeResult
    photos: list[tuple[int, StoredStep]]
    """The file's steps that have a photo, each with its version here."""


def identity(first: StoredStep) -> str:
    """The same wherever a game has traveled, in any release: a hash of when and how it began."""
    _, snapshot, match = first.parts()
    start = (first.at, match.game, [seat.name for seat in snapshot.seats], msgspec.json.decode(match.state))
    return hashlib.sha256(msgspec.json.encode(start, order="sorted")).hexdigest()


class _Play(NamedTuple):
    """A step that moved the game on. Pauses, seat changes and the like do not make a record longer or different."""

    number: int
    mark: tuple[float, str, str | None]


def _plays(steps: Iterable[StoredStep]) -> list[_Play]:
    plays, before = [], None
    for number, step in enumerate(steps):
        event, _, match = step.parts()
        if event.move or match.state != before:
            plays.append(_Play(number, (step.at, event.kind, event.move.prompt if event.move else None)))
        before = match.state
    return plays


class Merger:
    """Merges games into a batch of the journal. Of two records of one game the longer wins; forks are both kept."""

    def __init__(self, batch: Journal, on_table: int | None) -> None:
        self._journal, self._on_table = batch, on_table
        self._began: defaultdict[float, list[int]] = defaultdict(list)
        for game, at in batch.beginnings():
            self._began[at].append(game)

    def add(self, steps: Iterable[StoredStep], summary: Summary, box: Box | None) -> MergedGame:
        """`steps` have been checked, and are read more than once."""
        first = next(iter(steps))
        same = [game for game in self._began[first.at] if identity(next(self._steps(game))) == identity(first)]
        theirs, shorter = _plays(steps) if same else [], None
        for game in same:
            ours = _plays(self._steps(game))
            shared = list(zip(ours, theirs, strict=False))
            if all(our.mark == their.mark for our, their in shared):
                versions = [version for version, _ in self._journal.events(game)]
                here = {their.number: versions[our.number] for our, their in shared}
                if len(theirs) <= len(ours):
                    return MergedGame(game, MergeResult.KNOWN, _photos(steps, here))
                shorter = game, here
        game, here = shorter or (self._journal.version + 1, {})
        if game == self._on_table:
            raise Refused(tr("The file holds more of the game that is on the table. End that game first."))
        if not shorter:
            self._began[first.at].append(game)
        if box:
            self._journal.keep_box(box)
        photos = _photos(steps, here) if here else []
        rest = islice(steps, max(here, default=-1) + 1, None)
        self._journal.extend(game, self._entries(game, rest, photos), encode(summary))
        result = MergeResult.EXTENDED if shorter else MergeResult.FORKED if same else MergeResult.ADDED
        return MergedGame(game, result, photos)

    def _steps(self, game: int) -> Iterator[StoredStep]:
        return (StoredStep(entry.at, Raw(entry.event), Raw(entry.snapshot)) for entry in self._journal.entries(game))

    def _entries(self, game: int, steps: Iterable[StoredStep], photos: list[tuple[int, StoredStep]]) -> Iterator[Entry]:
        """Numbered on from the journal's version, with a seed of this table's. Adds to `photos` on the way."""
        seed = Chance().rng.seed
        for version, step in enumerate(steps, self._journal.version + 1):
            event, snapshot, match = step.parts()
            state, rng = Raw(msgspec.json.format(match.state, indent=-1)), replace(match.rng, seed=seed)
            match = replace(match, id=game, state=state, rng=rng, undo=None, photo=None, vetoes=())
            if step.photo or step.photo_file:
                photos += _photos([step], {0: version})
            snapshot = replace(snapshot.portable(), match=match)
            yield Entry(version, step.at, encode(event), encode(snapshot))


def _photos(steps: Iterable[StoredStep], versions: dict[int, int]) -> list[tuple[int, StoredStep]]:
    return [
        (versions[number], replace(step, event=Raw(), snapshot=Raw()))
        for number, step in enumerate(steps)
        if number in versions and (step.photo or step.photo_file)
    ]
