"""Who holds the visitors, trees and benches, and what a tile changes about that."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from assistant.games.zoo.edition import Edition
from assistant.games.zoo.layout import Cell
from assistant.games.zoo.state import State
from i18n import tr, trn
from vision.color_names import color_name
from vision.sightings import PlacedTile


class Holding(NamedTuple):
    """A player's best group of one color, or all of their bushes."""

    size: int
    grew: int
    """The number of the sale that last added to it."""
    seat: str
    cells: tuple[Cell, ...] = ()
    prize: int = 0


class Standing(NamedTuple):
    """Who leads in each color and in bushes, and each zoo's benches."""

    colors: Mapping[str, tuple[Holding, ...]]
    """The best claim first."""
    bushes: tuple[Holding, ...]
    benches: Mapping[str, int]

    def visitors(self, seat: str) -> int:
        return sum(claim.prize for claims in self.colors.values() for claim in claims if claim.seat == seat)

    def trees(self, seat: str) -> int:
        return sum(claim.prize for claim in self.bushes if claim.seat == seat)

    def worth(self, seat: str) -> int:
        """What the round's number multiplies."""
        return self.visitors(seat) + self.trees(seat) + self.benches[seat]


def standing(edition: Edition, state: State) -> Standing:
    sold = {sale.tile: number for number, sale in enumerate(state.sales)}
    layouts = {seat: state.layout(edition, seat) for seat in state.names}
    groups: dict[str, list[Holding]] = {color: [] for color in edition.colors}
    bushes = []
    for seat, layout in layouts.items():
        for group in layout.groups:
            groups[group.color].append(Holding(group.stars, max(sold[tile] for tile in group.tiles), seat, group.cells))
        if state.boxed_rules and (green := [spot.tile for spot in layout.placed if edition[spot.tile].bushes]):
            bushes.append(Holding(sum(edition[tile].bushes for tile in green), max(sold[tile] for tile in green), seat))
    return Standing(
        {color: ranked(claims, state.boxed_rules) for color, claims in groups.items()},
        ranked(bushes, state.boxed_rules),
        {seat: layout.loops for seat, layout in layouts.items()},
    )


def ranked(claims: Iterable[Holding], boxed_rules: bool) -> tuple[Holding, ...]:
    best: dict[str, Holding] = {}
    for claim in sorted(claims, reverse=True):
        best.setdefault(claim.seat, claim)
    prizes = iter((1,) if boxed_rules and len(best) == 1 else (2, 1))
    return tuple(claim._replace(prize=next(prizes, 0)) for claim in best.values())


def with_tile(state: State, spot: PlacedTile | None) -> State:
    """The state with the tile that is being placed at this spot, or lifted."""
    seat = state.sales[-1].seat
    return replace(state, zoos={**state.zoos, seat: state.settled(seat) + ((spot,) if spot else ())})


def changes(before: Standing, after: Standing, names: Mapping[str, str]) -> list[str]:
    """What to move on the table, and nothing else."""
    said: list[str] = []
    for color, claims in after.colors.items():
        said += _handed_over(before.colors[color], claims, partial(_visitors, color), names)
        said += _regrouped(before.colors[color], claims, color, names)
    said += _handed_over(before.bushes, after.bushes, _trees, names)
    for seat, name in names.items():
        if more := after.benches[seat] - before.benches[seat]:
            said.append(_gains(name, more, _benches))
    return said


def _handed_over(
    before: tuple[Holding, ...], after: tuple[Holding, ...], things: Callable[[int], str], names: Mapping[str, str]
) -> Iterator[str]:
    had, has = (Counter({claim.seat: claim.prize for claim in claims}) for claims in (before, after))
    spare, lacking = had - has, has - had
    for target in lacking:
        for source in spare:
            if count := min(spare[source], lacking[target]):
                spare[source] -= count
                lacking[target] -= count
                # Translators: {things} is "a red visitor" or "two trees".
                yield trn(
                    "{Things} goes from {name} to {other}.",
                    "{Things} go from {name} to {other}.",
                    count,
                    things=things(count),
                    name=names[source],
                    other=names[target],
                )
    for seat, count in (+lacking).items():
        yield _gains(names[seat], count, things)
    for seat, count in (+spare).items():
        yield _gains(names[seat], -count, things)


def _regrouped(
    before: tuple[Holding, ...], after: tuple[Holding, ...], color: str, names: Mapping[str, str]
) -> Iterator[str]:
    stood = {claim.seat: set(claim.cells) for claim in before if claim.prize}
    for claim in after:
        if claim.prize and claim.seat in stood and stood[claim.seat].isdisjoint(claim.cells):
            yield trn(
                "{name}'s {color} visitors now stand on the group of {count} star.",
                "{name}'s {color} visitors now stand on the group of {count} stars.",
                claim.size,
                name=names[claim.seat],
                color=color_name(color),
            )


def _gains(name: str, count: int, things: Callable[[int], str]) -> str:
    if count < 0:
        return tr("{name} gives back {things}.", name=name, things=things(-count))
    # Translators: {things} is "a red visitor", "two trees" or "a bench".
    return tr("{name} gets {things}.", name=name, things=things(count))


def _visitors(color: str, count: int) -> str:
    # Translators: there are never more than two.
    return trn("[a /an ]{color} visitor", "two {color} visitors", count, color=color_name(color))


def _trees(count: int) -> str:
    # Translators: there are never more than two.
    return trn("a tree", "two trees", count)


def _benches(count: int) -> str:
    return {2: tr("two benches"), 3: tr("three benches")}.get(count) or trn("a bench", "{count} benches", count)
