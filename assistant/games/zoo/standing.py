"""Who holds the visitors, trees and benches, and what a tile changes about that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from assistant.games.zoo.edition import Edition
from assistant.games.zoo.layout import Cell
from assistant.games.zoo.state import State
from assistant.rules.pieces import numbered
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
    said = [
        sentence
        for color, claims in after.colors.items()
        for sentence in _handed_over(before.colors[color], claims, f"{color} visitor", names)
    ]
    said += _handed_over(before.bushes, after.bushes, "tree", names)
    for seat, name in names.items():
        if more := after.benches[seat] - before.benches[seat]:
            said.append(f"{name} {'gets' if more > 0 else 'gives back'} {_some(abs(more), 'bench', 'benches')}.")
    return said


def _handed_over(
    before: tuple[Holding, ...], after: tuple[Holding, ...], thing: str, names: Mapping[str, str]
) -> Iterator[str]:
    had, has = (Counter({claim.seat: claim.prize for claim in claims}) for claims in (before, after))
    spare, lacking = had - has, has - had
    for target in lacking:
        for source in spare:
            if count := min(spare[source], lacking[target]):
                spare[source] -= count
                lacking[target] -= count
                goes = "goes" if count == 1 else "go"
                yield f"{_some(count, thing).capitalize()} {goes} from {names[source]} to {names[target]}."
    for seat, count in (+lacking).items():
        yield f"{names[seat]} gets {_some(count, thing)}."
    for seat, count in (+spare).items():
        yield f"{names[seat]} gives back {_some(count, thing)}."
    stood = {claim.seat: set(claim.cells) for claim in before if claim.prize and claim.cells}
    for claim in after:
        if claim.prize and claim.seat in stood and stood[claim.seat].isdisjoint(claim.cells):
            yield f"{names[claim.seat]}'s {thing}s now stand on the group of {numbered(claim.size, 'star')}."


def _some(count: int, thing: str, plural: str = "") -> str:
    if count == 1:
        return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"
    return f"{({2: 'two', 3: 'three'}).get(count, count)} {plural or thing + 's'}"
