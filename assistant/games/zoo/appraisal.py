"""What a tile would change at each of its spots. It works from the spot's neighbors, so a bot can weigh a whole row."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.games.zoo.edition import Edition
from assistant.games.zoo.layout import STEPS, Cell, DisjointSets, Edge, beside, cells_of, edges_of
from assistant.games.zoo.standing import Holding, ranked, standing
from assistant.games.zoo.state import State
from vision.sightings import PlacedTile


class Effect(NamedTuple):
    """What placing a tile at one spot does."""

    spot: PlacedTile
    won: int
    """Visitors and trees."""
    lost_by_rivals: int
    benches: int
    stars: int
    """Added to the zoo's best groups."""
    open_exits: list[Edge]
    """All that the zoo then has."""


class Appraiser:
    """Weighs tiles for one player's zoo, from what lies on the table."""

    def __init__(self, edition: Edition, state: State, seat: str) -> None:
        self._edition, self._state, self._seat = edition, state, seat
        self._standing = standing(edition, state)
        self.layout = state.layout(edition, seat)
        self._groups = {cell: group for group in self.layout.groups for cell in group.cells}

    def effects(self, tile: str) -> list[Effect]:
        """At each legal spot, in reading order."""
        bushes = self._edition[tile].bushes * self._state.boxed_rules
        trees = self._claim(self._standing.bushes, self._size(self._standing.bushes) + bushes) if bushes else (0, 0)
        return [self._effect(spot, *trees) for spot in self.layout.legal_spots(tile)]

    def _effect(self, spot: PlacedTile, won: int, lost: int) -> Effect:
        stars = 0
        for color, size in self._new_groups(spot):
            claims = self._standing.colors[color]
            if (more := size - self._size(claims)) >= 0:
                gained, taken = self._claim(claims, size)
                won, lost, stars = won + gained, lost + taken, stars + more
        cells, edges, layout = cells_of(spot), edges_of(spot.x, spot.y, spot.turn), self.layout
        open_exits = [edge for edge in layout.open_exits if edge[1] not in cells]
        networks: DisjointSets[tuple[str, int]] = DisjointSets()
        benches = 0
        for number, path in enumerate(self._edition[spot.tile].paths):
            for inner, outer in (edges[way] for way in path):
                if met := layout.exits.get((outer, inner)):
                    benches += not networks.join((spot.tile, number), layout.networks.root(met))
                else:
                    open_exits.append((inner, outer))
        return Effect(spot, won, lost, benches, stars, open_exits)

    def _new_groups(self, spot: PlacedTile) -> Iterator[tuple[str, int]]:
        """The color and the stars of each group that the tile would be part of."""
        cells: dict[str, dict[Cell, int]] = {}
        for cell, half in zip(cells_of(spot), self._edition[spot.tile].halves, strict=True):
            cells.setdefault(half.color, {})[cell] = half.stars
        for color, stars in cells.items():
            around = {self._groups.get(beside(cell, angle)) for cell in stars for angle in STEPS}
            yield color, sum(stars.values()) + sum(group.stars for group in around if group and group.color == color)

    def _size(self, claims: tuple[Holding, ...]) -> int:
        return next((claim.size for claim in claims if claim.seat == self._seat), 0)

    def _claim(self, claims: tuple[Holding, ...], size: int) -> tuple[int, int]:
        """What this player wins, and what the others lose, by a newest holding of this size."""
        after = ranked((*claims, Holding(size, len(self._state.sales), self._seat)), self._state.boxed_rules)
        won = sum(claim.prize for claim in after if claim.seat == self._seat)
        won -= sum(claim.prize for claim in claims if claim.seat == self._seat)
        return won, won + sum(claim.prize for claim in claims) - sum(claim.prize for claim in after)
