"""The regions that the players have told the referee are misread, and how to read them from then on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from assistant.rules.contract import Game
from assistant.rules.verdicts import Doubt, Moves, Partial, Same, Verdict
from vision.sightings import MatSighting, Piece, Region, Sighting


def _subsets(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The smallest first."""
    return chain.from_iterable(combinations(names, size) for size in range(len(names) + 1))


def _misfit(verdict: Verdict) -> int:
    """How badly a reading fits the game: 0 for a table with nothing wrong."""
    return {Same: 0, Moves: 0, Partial: 1, Doubt: 3}.get(type(verdict), 2)


class Misreadings:
    """A misread region counts as the game has it while it reads the same. A mat may keep its error through a move."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Region, Region]] = {}
        """By name: how the region was last read, and what it truly held then."""

    def __bool__(self) -> bool:
        return bool(self._known)

    def disregard(self, game: Game[Any], state: Any, sighting: Sighting, *, may_have_moved: bool) -> None:
        """Blame the fewest regions that leave a legal move on the table, or else all that differ from the game."""
        true, believed = game.expected(state), self.believed(game, state, self.corrected(game, state, sighting))
        wanted = true.contents()
        differing = [name for name, seen in believed.contents().items() if seen != wanted.get(name, seen)]
        options = _subsets(differing) if may_have_moved else ()
        fits = (it for it in options if it and isinstance(game.explain(state, believed.overlaid(true, it)), Moves))
        self._known |= {name: (sighting.regions[name], true.regions[name]) for name in next(fits, differing)}

    def corrected(self, game: Game[Any], state: Any, sighting: Sighting) -> Sighting:
        """A sighting in which misread mats that have changed are rid of their old error, where that fits better."""
        contents = sighting.contents()
        changed = [name for name, (read, _) in self._known.items() if contents.get(name, read.content) != read.content]
        fixed = {name: mat for name in changed if (mat := self._without_error(name, sighting.regions[name]))}
        if not fixed:
            return sighting
        readings = (sighting.with_regions({name: fixed[name] for name in names}) for names in _subsets(list(fixed)))
        return min(readings, key=lambda reading: _misfit(game.explain(state, self.believed(game, state, reading))))

    def believed(self, game: Game[Any], state: Any, sighting: Sighting) -> Sighting:
        """A sighting with the game's word for the misread regions that still read the same."""
        if not self._known:
            return sighting
        contents = sighting.contents()
        names = [name for name, (read, _) in self._known.items() if contents.get(name) == read.content]
        return sighting.overlaid(game.expected(state), names)

    def update(self, game: Game[Any], state: Any, sighting: Sighting, *, agreed: bool) -> None:
        """Follow the game. `agreed` says that the table, as believed, shows this state."""
        if not self._known:
            return
        true, contents = game.expected(state).regions, sighting.contents()
        for name, (read, _) in list(self._known.items()):
            if name in contents and (agreed or contents[name] == read.content):
                self._known[name] = sighting.regions[name], true.get(name, sighting.regions[name])
        self._known = {
            it: pair for it, pair in self._known.items() if it in true and pair[0].content != pair[1].content
        }

    def _without_error(self, name: str, seen: Region) -> MatSighting | None:
        read, true = self._known[name]
        if not (isinstance(seen, MatSighting) and isinstance(read, MatSighting) and isinstance(true, MatSighting)):
            return None
        counts = seen.counts + true.counts
        if read.counts - counts:
            return None
        joints = max(0, seen.joints + true.joints - read.joints)
        return replace(seen, pieces=tuple(map(Piece, (counts - read.counts).elements())), joints=joints)
