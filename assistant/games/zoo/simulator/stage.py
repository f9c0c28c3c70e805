"""O Zoo le Mio on the virtual table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from msgspec.structs import replace as changed

from assistant.games.zoo import Zoo
from assistant.games.zoo.layout import STEPS, Cell, Layout, beside, cells_of, lay_out
from assistant.games.zoo.simulator.plots import Bounds, Plot
from assistant.games.zoo.standing import standing
from assistant.games.zoo.state import State
from assistant.rules.contract import Game
from assistant.rules.moves import Move, Prompt
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.phones import Phones
from assistant.simulator.scene import Scene
from assistant.simulator.stage import Cue, Options, Slip, Stage
from assistant.simulator.things import Block, Print, Rgb, Thing
from vision.sightings import ROW, PlacedTile, RowSighting, Sighting, TileGroupSighting

EDGE_X, EDGE_Y, AISLE_X, AISLE_Y = 625, 350, 175, 12
_WEST: Bounds = (-EDGE_X, -280, -AISLE_X, 280)
_EAST: Bounds = (AISLE_X, -280, EDGE_X, 280)
_SOUTHWEST: Bounds = (-EDGE_X, AISLE_Y, -AISLE_X, EDGE_Y)
_NORTHWEST: Bounds = (-EDGE_X, -EDGE_Y, -AISLE_X, -AISLE_Y)
_NORTHEAST: Bounds = (AISLE_X, -EDGE_Y, EDGE_X, -AISLE_Y)
_SOUTHEAST: Bounds = (AISLE_X, AISLE_Y, EDGE_X, EDGE_Y)
PLOTS = {
    2: ((_WEST, 0), (_EAST, 180)),
    3: ((_WEST, 0), (_NORTHEAST, 180), (_SOUTHEAST, 0)),
    4: ((_SOUTHWEST, 0), (_NORTHWEST, 180), (_NORTHEAST, 180), (_SOUTHEAST, 0)),
}
"""For each number of players: their ground, and the side that they sit on. The row lies between them."""
ROW_PITCH_MM = 57
CARD_MM = 1.5

SHACK = Block((150, 104, 60), 32, 32, 22)
BENCH = Block((181, 114, 46), 16, 8, 8)
TREE = Block((31, 107, 53), 13, 11, 15)
VISITOR_COLORS: dict[str, Rgb] = {
    "orange": (246, 134, 42),
    "yellow": (255, 226, 74),
    "red": (224, 53, 60),
    "gray": (180, 183, 191),
    "blue": (61, 151, 232),
}


class ZooStage(Stage[State]):
    """Face-down tiles and spare pieces are out of view. A tile that was sold waits in the row until it is placed."""

    def __init__(self, scene: Scene, game: Game[State], players: int, options: Options) -> None:
        super().__init__(scene, game, players, options)
        assert isinstance(game, Zoo), "this stage is for one game"
        self.edition, printer = game.edition, self.rng.randrange(1, 50)
        self._prints = {
            name: Print(tile.picture, tile.width_mm, tile.height_mm, name, CARD_MM, printer)
            for name, tile in (*game.references.tiles.items(), *game.references.start_tiles.items())
        }
        self.plots: dict[str, Plot] = {}
        for seat, start, (bounds, side) in zip(self.seats, self.edition.start_tiles, PLOTS[players], strict=False):
            plot = self.plots[seat] = Plot(scene, bounds, self._prints[start])
            self.places[seat] = Thing(x=plot.middle[0], y=plot.middle[1], angle=side)
            scene.add(plot.at(SHACK, self.rng.uniform(-0.06, 0.06), 0, self.rng.uniform(-8, 8)))
        self.bounds = [(x * (EDGE_X + 12), y * (EDGE_Y + 8)) for x in (-1, 1) for y in (-1, 1)]
        self._pieces: dict[tuple[str, int], tuple[tuple[str, float, float], int]] = {}
        """What each visitor, tree and bench stands for, and its key."""

    @classmethod
    def any_options(cls, rng: Random, players: int) -> Options:
        return {"boxed_rules": rng.random() < 0.3}

    def truth(self) -> Sighting:
        row = sorted((tile.x, tile.name) for tile in self.scene.all(Print).values() if self._in_row(tile))
        zoos = {plot.start.name: plot.truth() for plot in self.plots.values()}
        return Sighting({**zoos, ROW: RowSighting(tiles=tuple(name for _, name in row))})

    def shows(self, state: State) -> bool:
        truth, bought = self.truth(), state.sales[-1].tile if state.placing else None
        row = tuple(tile for tile in truth.of(RowSighting)[ROW].tiles if tile != bought)
        zoos = self.game.expected(state).of(TileGroupSighting)
        return truth.of(TileGroupSighting) == zoos and row in (state.row, state.row[::-1])

    def choose(self, state: State, prompt: Prompt) -> Move | None:
        form, rng = prompt.form or {}, self.rng
        if prompt.kind == "row":
            return Move(prompt.key, rng.sample(form["tiles"], form["length"])) if state.needs_row else None
        if prompt.kind == "place" and prompt.seat and not state.tried:
            spots = [PlacedTile(form["tile"], spot["x"], spot["y"], spot["turn"]) for spot in form["spots"]]
            overflows = [self._overflow(state, prompt.seat, spot) for spot in spots]
            roomy = [spot for spot, over in zip(form["spots"], overflows, strict=True) if over == min(overflows)]
            prompt = changed(prompt, form={**form, "spots": roomy})
        return super().choose(state, prompt)

    def arrange(self, state: State, seat: str) -> Gesture:
        arm, truth = self.arm(seat), self.truth()
        wanted = {spot.tile for placed in state.zoos.values() for spot in placed}
        row = [*state.row, *([state.sales[-1].tile] if state.placing and not state.tried else [])]
        for name, key in self._tiles().items():
            if name not in wanted and name not in row:
                yield from arm.take_away(key)
        in_row = [name for name in truth.of(RowSighting)[ROW].tiles if name in row]
        for slot, name in enumerate(row):
            if in_row not in (row, row[::-1]) and in_row[: slot + 1] != row[: slot + 1]:
                yield from self._put(self._in_slot(name, slot), seat)
        for owner, plot in self.plots.items():
            yield from plot.slide(arm, plot.room_for(state.layout(self.edition, owner).cells))
            for spot in state.zoos[owner]:
                if spot not in truth.of(TileGroupSighting)[plot.start.name].tiles:
                    yield from self._put(plot.laid(self._prints[spot.tile], spot), seat)
        yield from self._stand_pieces(state, seat)
        yield from arm.withdraw()

    def tidy(self, regions: Sequence[str], seat: str) -> Gesture:
        """Take the visitors off the zoos that cannot be read. They are put back with the next move."""
        for name, ((owner, _, _), key) in list(self._pieces.items()):
            if self.plots[owner].start.name in regions:
                del self._pieces[name]
                yield from self.arm(seat).take_away(key)

    def slips(self, cue: Cue[State], phones: Phones) -> Sequence[Slip]:
        if cue.prompt.kind != "place" or (right := cue.after.tried) is None:
            return []
        slips = [Slip(kind, partial(self._lay, tile, cue.seat)) for kind, tile in self._fouls(cue, right)]
        slips.append(Slip("zoo slid", partial(self._slide_and_place, cue), foul=False))
        layout = cue.before.layout(self.edition, cue.seat)
        others = [spot for spot in self._free_spots(cue.seat, layout, right.tile) if not layout.misfit(spot)]
        if others:
            slips.append(Slip("second thoughts", partial(self._try_first, cue, self.rng.choice(others)), foul=False))
        return slips

    def _fouls(self, cue: Cue[State], right: PlacedTile) -> Iterator[tuple[str, Print]]:
        """Each foul that the table allows, as the tile that it misplaces."""
        state, seat, rng = cue.before, cue.seat, self.rng
        layout, other = state.layout(self.edition, seat), rng.choice([each for each in self.seats if each != seat])
        free = self._free_spots(seat, layout, right.tile)
        misfits = {spot: misfit.why for spot in free if (misfit := layout.misfit(spot))}
        spots = {
            "path into grass": (seat, [spot for spot in misfits if misfits[spot] == "grass"]),
            "continues no path": (seat, [spot for spot in misfits if misfits[spot] == "detached"]),
            "wrong zoo": (other, self._free_spots(other, state.layout(self.edition, other), right.tile)),
            "wrong tile": (seat, [replace(spot, tile=tile) for spot in free for tile in state.row]),
        }
        if layout.placed:
            last, rest = layout.placed[-1], lay_out(self.edition, layout.start, layout.placed[:-1])
            spots["old tile moved"] = seat, [spot for spot in self._free_spots(seat, rest, last.tile) if spot != last]
        for kind, (owner, choices) in spots.items():
            if choices:
                spot = rng.choice(choices)
                yield kind, self.plots[owner].laid(self._prints[spot.tile], spot)
        # Halfway between two free spots that are side by side.
        if pairs := [spot for spot in free if replace(spot, x=spot.x + 1) in free]:
            plot, ((x1, y1), (x2, y2)) = self.plots[seat], cells_of(spot := rng.choice(pairs))
            x = (x1 + x2) / 2 + rng.uniform(0.38, 0.62)
            yield "off the grid", plot.at(self._prints[right.tile], x, (y1 + y2) / 2, spot.turn + rng.uniform(-4, 4))

    def _slide_and_place(self, cue: Cue[State]) -> Gesture:
        plot, cells = self.plots[cue.seat], cue.before.layout(self.edition, cue.seat).cells
        goal = plot.centered(cells, self.rng.uniform(-40, 40))
        yield from plot.slide(self.arm(cue.seat), goal if plot.overflow(cells, goal) <= 0 else plot.centered(cells, 0))
        yield from self.act(cue)

    def _try_first(self, cue: Cue[State], spot: PlacedTile) -> Gesture:
        yield from self._lay(self.plots[cue.seat].laid(self._prints[spot.tile], spot), cue.seat)
        yield from pause(self.rng.uniform(0.3, 2.5))
        yield from self.act(cue)

    def _lay(self, tile: Print, seat: str) -> Gesture:
        yield from self._put(tile, seat)
        yield from self.arm(seat).withdraw()

    def _put(self, tile: Print, seat: str) -> Gesture:
        if (key := self._tiles().get(tile.name)) is None:
            yield from self.arm(seat).reach((tile.x, tile.y))
            self.scene.add(tile)
        else:
            yield from self.arm(seat).carry([(key, tile)], withdraw=False)

    def _stand_pieces(self, state: State, seat: str) -> Gesture:
        wanted = dict(self._wanted_pieces(state))
        for name, (place, key) in list(self._pieces.items()):
            if name not in wanted or wanted[name][1] != place:
                self.scene.remove(key)
                del self._pieces[name]
        for name, (piece, place) in wanted.items():
            if name not in self._pieces:
                owner, x, y = place
                x, y = (at + self.rng.uniform(-0.1, 0.1) for at in (x, y))
                stood = self.plots[owner].at(piece, x, y, self.rng.uniform(0, 180))
                yield from self.arm(seat).reach((stood.x, stood.y))
                self._pieces[name] = place, self.scene.add(stood)

    def _wanted_pieces(self, state: State) -> Iterator[tuple[tuple[str, int], tuple[Block, tuple[str, float, float]]]]:
        now = standing(self.edition, state)
        for color, claims in now.colors.items():
            visitor = replace(TREE, rgb=VISITOR_COLORS.get(color, SHACK.rgb))
            stands = [(claim.seat, claim.cells[0], side) for claim in claims for side in (-0.17, 0.17)[: claim.prize]]
            for number, (owner, (x, y), side) in enumerate(stands):
                yield (color, number), (visitor, (owner, x + side, y))
        trees = [(claim.seat, side) for claim in now.bushes for side in (-0.38, 0.38)[: claim.prize]]
        for number, (owner, side) in enumerate(trees):
            yield ("tree", number), (TREE, (owner, 1.33, side))
        for owner in self.seats:
            for number, (x, y) in enumerate(state.layout(self.edition, owner).benches):
                yield (f"bench {owner}", number), (BENCH, (owner, x - 0.5, y - 0.5))

    def _tiles(self) -> dict[str, int]:
        return {tile.name: key for key, tile in self.scene.all(Print).items() if tile.name in self.edition.tiles}

    def _in_row(self, tile: Print) -> bool:
        return abs(tile.x) < AISLE_X and not tile.z

    def _in_slot(self, name: str, slot: int) -> Print:
        rng = self.rng
        x, y = (slot - 2) * ROW_PITCH_MM + rng.uniform(-1.5, 1.5), rng.uniform(-6, 6)
        return replace(self._prints[name], x=x, y=y, angle=rng.choice((90, 270)) + rng.uniform(-3, 3))

    def _overflow(self, state: State, seat: str, spot: PlacedTile) -> float:
        plot, cells = self.plots[seat], [*state.layout(self.edition, seat).cells, *cells_of(spot)]
        return max(0.0, plot.overflow(cells, plot.room_for(cells)))

    def _free_spots(self, seat: str, layout: Layout, tile: str) -> list[PlacedTile]:
        """Every spot that touches the zoo and has room, legal or not."""
        rim: set[Cell] = {beside(cell, angle) for cell in layout.cells for angle in STEPS}
        spots = {
            PlacedTile(tile, *at, turn) for cell in rim for turn in STEPS for at in (cell, beside(cell, turn + 180))
        }
        free = (spot for spot in sorted(spots) if layout.cells.keys().isdisjoint(cells_of(spot)))
        return [spot for spot in free if self.plots[seat].overflow(cells_of(spot)) <= 0]

    # For the demo

    def movable(self) -> list[int]:
        return list(self._tiles().values())

    def dropped(self, key: int, thing: Thing) -> Thing:
        """A tile snaps to the grid of the zoo that it is dropped at, or into the row. It never lands on another."""
        others = [tile for at, tile in self.scene.all(Print).items() if at != key]
        plot = next((plot for plot in self.plots.values() if plot.holds(thing)), None)
        if not isinstance(thing, Print):
            return self.scene[key]
        if plot:
            spot, _ = plot.nearest_spot(thing)
            taken = {cell for tile in others if plot.holds(tile) for cell in cells_of(plot.nearest_spot(tile)[0])}
            return plot.laid(thing, spot) if taken.isdisjoint(cells_of(spot)) else self.scene[key]
        filled = {round(tile.x / ROW_PITCH_MM) + 2 for tile in others if self._in_row(tile)}
        slot = next((slot for slot in range(5) if slot not in filled), None)
        return self.scene[key] if slot is None else self._in_slot(thing.name, slot)

    def focus(self, state: State, seat: str) -> list[Thing]:
        plot = self.plots[seat]
        tiles = self.scene.all(Print).values()
        if not (state.placing and state.sales[-1].seat == seat):
            return [tile for tile in tiles if self._in_row(tile)] or [plot.start]
        cells = state.settled_layout(self.edition, seat).cells
        room = [plot.at(plot.start, x + 1.5 * dx, y + 1.5 * dy) for x, y in cells for dx, dy in STEPS.values()]
        return [*room, *(tile for tile in tiles if tile.name == state.sales[-1].tile)]


STAGE = ZooStage
