"""A game of O Zoo le Mio with plain tiles, played by short calls.

A tile's name says what it is: "r3b1-w-e" has a red half with 3 stars and a blue one with 1, and exits west and east.
A last part "x2" is two bushes; any other extra part only makes the name unique.
"""

from dataclasses import replace

import msgspec

from assistant.games import Chance, Move
from assistant.games.zoo import Zoo
from assistant.games.zoo.edition import EXITS, Contents, Half, Tile
from assistant.rules.box import Box
from assistant.rules.verdicts import Moves
from tests.games.playing import setup_for
from vision.sightings import ROW, PlacedTile, RowSighting, TileGroupSighting

COLORS = {"r": "red", "b": "blue", "g": "gray"}
ANA, BEN, CLEO = "123"


def tile(name):
    faces, *parts = name.split("-")
    halves = Half(COLORS[faces[0]], int(faces[1])), Half(COLORS[faces[2]], int(faces[3]))
    bushes = int(parts[-1][1:]) if parts[-1].startswith("x") else 0
    return Tile(name, f"{name} tile", name, (tuple(part for part in parts if part in EXITS),), halves, bushes)


def box_of(names):
    tiles = tuple(map(tile, [*names, *(f"g1g1-w-e-{number}" for number in range(25 - len(names)))]))
    starts = tuple(Tile(f"start-{seat}", f"start tile {seat}", f"start-{seat}", (("w", "e"),)) for seat in "1234")
    data = Contents(48, {color: color for color in COLORS.values()}, tiles, starts)
    return Box("zoo", "plain", msgspec.json.encode(data), {each.name: each.name.encode() for each in tiles + starts})


class Table:
    """The tiles are sold in the order given, and the flags fly in the order of the seats."""

    def __init__(self, *names, players=2, row=True, **options):
        self.game, self.chance = Zoo(box_of(names)), Chance(0)
        state = self.game.start(setup_for(players, **options), self.chance).state
        self.state = msgspec.structs.replace(state, flagpole=tuple(state.names))
        self.news = ()
        if row:
            self.lay_row()

    def next_row(self):
        return self.state.unsold(self.game.edition)[:5][::-1]

    def lay_row(self):
        self.answer("row", self.next_row())

    def prompt(self, kind, seat=None):
        prompts = self.game.prompts(self.state)
        return next((each for each in prompts if each.kind == kind and seat in (None, each.seat)), None)

    def play(self, move):
        step = self.game.play(self.state, move, self.chance)
        self.state, self.news = step.state, step.news
        return step

    def answer(self, kind, value, seat=None):
        return self.play(Move(self.prompt(kind, seat).key, value))

    def bid(self, *amounts):
        for seat, amount in zip(self.state.names, amounts, strict=False):
            self.answer("bid", str(amount), seat)

    def sell_to(self, seat, price=1):
        self.bid(*(price if each == seat else 0 for each in self.state.names))

    def place(self, x, y, turn=0):
        self.answer("place", {"x": x, "y": y, "turn": turn})

    def give(self, seat, x, y, turn=0):
        self.sell_to(seat)
        self.place(x, y, turn)

    def confirm(self):
        self.answer("confirm", "done")

    def sighting(self, *laid, without=(), row=None, **changes):
        """The table as expected, but with these (seat, tile, x, y, turn) laid, and `changes` to the first zoo."""
        seen = self.game.expected(self.state)
        gone = {*without, *(each[1] for each in laid)}
        zoos = {
            start: replace(
                zoo,
                tiles=(
                    *(spot for spot in zoo.tiles if spot.tile not in gone),
                    *(PlacedTile(*spot) for seat, *spot in laid if start == f"start-{seat}"),
                ),
            )
            for start, zoo in seen.of(TileGroupSighting).items()
        }
        zoos |= {
            f"start-{seat}": replace(zoos["start-1"], tiles=(PlacedTile(*spot),))
            for seat, *spot in laid
            if f"start-{seat}" not in zoos
        }
        zoos["start-1"] = replace(zoos["start-1"], **changes)
        return seen.with_regions(zoos if row is None else {**zoos, ROW: RowSighting(tiles=tuple(row))})

    def see(self, *laid, **details):
        """Play the moves that the sighting shows, and return what is left to say."""
        sighting = self.sighting(*laid, **details)
        while isinstance(verdict := self.game.explain(self.state, sighting), Moves):
            for move in verdict.moves:
                self.play(move)
        return verdict

    @property
    def view(self):
        return self.game.view(self.state)

    def prizes(self, color):
        return {claim["seat"]: claim["prize"] for claim in self.view["standing"][color]}
