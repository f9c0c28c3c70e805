"""Ranks the accounts of where the pieces are.

An account says what stands in every place. Only counts matter to a game, so accounts with the same count of each
color are merged as the places are added up, and the unlikeliest are dropped: a beam search over counts. Going back
through the same steps then tells each mat and each place how likely its own alternatives are.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from vision.sightings import Content

BEAM = 200
"""How many accounts are carried from one step to the next."""

Weights: TypeAlias = NDArray[np.float64]
Posteriors: TypeAlias = Mapping["Accounts", Weights]

_HASH = np.random.default_rng(0).integers(2**56, size=256)


def counted(contents: Sequence[Content], colors: Sequence[str]) -> NDArray[np.int16]:
    return np.array([[content.count(color) for color in colors] for content in contents], np.int16)


def _sums(groups: NDArray[np.intp], weights: Weights, count: int = 0) -> Weights:
    return np.asarray(np.bincount(groups, weights, count), np.float64)


class Accounts:
    """The alternatives for one place, as counts by color with a weight for each."""

    def __init__(self, counts: NDArray[np.int16], weights: Sequence[float], contents: Sequence[Content] = ()) -> None:
        self.counts, self.contents = counts, contents
        self.weights: Weights = np.array(weights)

    def spread(self, posterior: Weights) -> Iterator[tuple["Accounts", Weights]]:
        """Given the probability of each of these accounts: it, and those of all that they were added up from."""
        yield self, posterior

    def unpack(self, index: int) -> Iterator[tuple["Accounts", Content]]:
        """What each place holds, in the likeliest way to this account's counts."""
        yield self, self.contents[index]


class Combined(Accounts):
    """The alternatives for several places, or several mats, together."""

    def __init__(self, parts: Sequence[Accounts], columns: int) -> None:
        super().__init__(np.zeros((1, columns), np.int16), [1.0])
        self._steps, self._certain = [], [part for part in parts if len(part.weights) == 1]
        self.counts = sum((part.counts for part in self._certain), self.counts)
        for part in (part for part in parts if len(part.weights) > 1):
            joint = np.outer(self.weights, part.weights).ravel()
            kept = np.argpartition(joint, -min(BEAM, len(joint)))[-BEAM:]
            joint = np.maximum(joint[kept] / joint.max(), 1e-100)
            earlier, added = np.divmod(kept, len(part.weights))
            counts = self.counts[earlier] + part.counts[added]
            _, first, merged = np.unique(counts @ _HASH[:columns], return_index=True, return_inverse=True)
            before, self.counts, self.weights = len(self.weights), counts[first], _sums(merged, joint)
            self._steps.append((part, before, earlier, added, merged, joint / self.weights[merged]))

    def spread(self, posterior: Weights) -> Iterator[tuple[Accounts, Weights]]:
        yield self, posterior
        for part in self._certain:
            yield from part.spread(np.ones(1))
        for part, before, earlier, added, merged, shares in reversed(self._steps):
            flow = posterior[merged] * shares
            yield from part.spread(_sums(added, flow, len(part.weights)))
            posterior = _sums(earlier, flow, before)

    def unpack(self, index: int) -> Iterator[tuple[Accounts, Content]]:
        for part in self._certain:
            yield from part.unpack(0)
        for part, _, earlier, added, merged, shares in reversed(self._steps):
            likeliest = (shares * (merged == index)).argmax()
            yield from part.unpack(added[likeliest])
            index = earlier[likeliest]

    def weighed(self, wanted: Sequence[int], missing: float, extra: float) -> Weights:
        """The probability of each account, if each piece fewer or more than wanted has these odds."""
        surplus = self.counts - np.array(wanted)
        odds = np.where(surplus < 0, missing, extra) ** np.abs(surplus)
        weights = np.maximum(self.weights * odds.prod(axis=1), 1e-300)
        return np.asarray(weights / weights.sum())
