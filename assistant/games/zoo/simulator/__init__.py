"""O Zoo le Mio in the simulator."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import msgspec

from assistant.games.zoo import Zoo, bot
from assistant.games.zoo.edition import ROUNDS
from assistant.games.zoo.layout import STEPS, Cell, Layout, beside, cells_of, lay_out
from assistant.games.zoo.simulator.plots import Bounds, Plot
from assistant.games.zoo.state import State
from assistant.rules.contract import Game
from assistant.rules.moves import Button, Move, Prompt
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.phones import Phones, Screen
from assistant.simulator.scene import Scene
from assistant.simulator.table import Decision, Options, SimulatedTable, Slip
from assistant.simulator.things import Block, Print, Rgb, Thing
from i18n import tr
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
TO_A_LEGAL_SPOT = r"(?:Turn or move|Move) it.* paths? meets? (?:a )?path.*"
"""The steps that a player follows by taking one of the spots that the screen offers."""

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


class ZooTable(SimulatedTable):
    """The zoos and the row of O Zoo le Mio. A tile that was sold waits in the row until it is placed."""

    def __init__(self, scene: Scene, game: Game[Any], players: int, options: Options) -> None:
        super().__init__(scene, game, players, options)
        assert isinstance(game, Zoo), "this table is for one game"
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
        self._rounds: dict[str, int] = {}
        """The round in which each tile was bought, the first tile first."""
        self._prices: dict[str, int] = {}

    @classmethod
    def random_options(cls, rng: Random, players: int) -> Options:
        return {"boxed_rules": rng.random() < 0.3}

    def truth(self) -> Sighting:
        zoos = {plot.start.name: plot.truth() for plot in self.plots.values()}
        return Sighting({**zoos, ROW: RowSighting(tiles=tuple(self._row()))})

    def matches(self, screen: Screen) -> bool:
        row = [tile for tile in self._row() if tile != _bought(screen)]
        return screen.table["row"] in (row, row[::-1]) and all(
            plot.truth() == TileGroupSighting(tiles=tuple(sorted(self._layout(screen, seat).placed)))
            for seat, plot in self.plots.items()
        )

    def winners(self, screen: Screen) -> Collection[str]:
        """Scores every round anew from the tiles as they lie. Only the flagpole, for a tie, is the screen's."""
        points = Counter[str]()
        for number in range(1, ROUNDS + 1):
            for seat, worth in self._worth([tile for tile in self._rounds if self._rounds[tile] <= number]).items():
                points[seat] += number * worth
        return [max(screen.table["flagpole"], key=points.__getitem__)]

    def _worth(self, tiles: list[str]) -> Counter[str]:
        """Each zoo's visitors, trees and benches when it had only these tiles, of which the later breaks a tie."""
        worth, boxed = Counter[str](), self.options.get("boxed_rules")
        contests: dict[str, list[tuple[int, int, str]]] = {name: [] for name in (*self.edition.colors, "bushes")}
        for seat, plot in self.plots.items():
            layout = lay_out(self.edition, plot.start.name, tuple(at for at in plot.truth().tiles if at.tile in tiles))
            worth[seat] = layout.loops
            for group in layout.groups:
                contests[group.color].append((group.stars, max(map(tiles.index, group.tiles)), seat))
            if boxed and (
                bushes := {at.tile: count for at in layout.placed if (count := self.edition[at.tile].bushes)}
            ):
                contests["bushes"].append((sum(bushes.values()), max(map(tiles.index, bushes)), seat))
        for entries in contests.values():
            ranking = list(dict.fromkeys(seat for *_, seat in sorted(entries, reverse=True)))
            worth.update(dict(zip(ranking, (1,) if boxed and len(ranking) == 1 else (2, 1), strict=False)))
        return worth

    # Playing

    def _layout(self, screen: Screen, seat: str) -> Layout:
        zoo = screen.table["zoos"][seat]
        return lay_out(self.edition, zoo["start"], tuple(PlacedTile(**spot) for spot in zoo["tiles"]))

    def _known(self, screen: Screen, seat: str) -> State:
        """The game as far as this player's screen tells it, which is enough to weigh a bid or a spot."""
        table, zoos = screen.table, screen.table["zoos"]
        owners = {spot["tile"]: owner for owner in zoos for spot in zoos[owner]["tiles"]}
        if sale := table["sale"]:
            self._prices[sale["tile"]] = sale["price"]
            owners.pop(sale["tile"], None)
        sales = [
            {"tile": tile, "seat": owner, "price": self._prices.get(tile, 0), "bids": {}}
            for tile, owner in owners.items()
        ]
        known = {name: table[name] for name in ("boxed_rules", "flagpole", "row", "placing", "scores")} | {
            "names": screen.names,
            "starts": {owner: zoo["start"] for owner, zoo in zoos.items()},
            "zoos": {owner: zoo["tiles"] for owner, zoo in zoos.items()},
            "purses": {seat: screen.game["secrets"][seat]["purse"]},
            "sales": [*sales, sale] if sale else [],
            "head_starts": screen.head_starts,
        }
        return msgspec.convert(known, State)

    def choose(self, screen: Screen, prompt: Prompt) -> Move | None:
        table, form, seat = screen.table, prompt.form or {}, prompt.seat or "1"
        if prompt.kind == "row":
            return None if table["row"] else Move(prompt.key, self.rng.sample(form["tiles"], form["length"]))
        if prompt.kind == "bid" and seat not in table["waiting"]:
            return None
        if prompt.kind == "place":
            self._rounds.setdefault(form["tile"], table["round"])
            overflows = [self._overflow(screen, seat, _spot(form["tile"], spot)) for spot in form["spots"]]
            roomy = [spot for spot, over in zip(form["spots"], overflows, strict=True) if over == min(overflows)]
            prompt = msgspec.structs.replace(prompt, form={**form, "spots": roomy})
        return bot.answer(self.edition, self._known(screen, seat), prompt, self.rng, screen.strength(seat))

    def act(self, decision: Decision) -> Gesture:
        screen, seat = decision.screen, decision.seat
        if decision.prompt.kind == "row":
            yield from self._lay_row(decision.move.value, seat)
        elif decision.prompt.kind == "place":
            yield from self._place(screen, seat, _spot(_bought(screen), decision.move.value), seat)
        yield from self.arm(seat).withdraw()

    def closing_button(self, decision: Decision) -> Button | None:
        return "confirm" if decision.prompt.kind == "place" else None

    def arrange(self, screen: Screen, seat: str) -> Gesture:
        table, placed = screen.table, {owner: self._layout(screen, owner).placed for owner in self.plots}
        row = [*table["row"], *([_bought(screen)] if table["placing"] and not table["tried"] else [])]
        for name, key in self._tiles().items():
            if name not in row and all(spot.tile != name for spots in placed.values() for spot in spots):
                yield from self.arm(seat).take_away(key)
        yield from self._lay_row(row, seat)
        for owner, plot in self.plots.items():
            for spot in placed[owner]:
                if spot not in plot.truth().tiles:
                    yield from self._place(screen, owner, spot, seat)
        yield from self._stand_pieces(screen, seat)
        yield from self.arm(seat).withdraw()

    def follow(self, step: str, screen: Screen, seat: str) -> Gesture:
        titles = {f"the {tile['title']}": name for name, tile in screen.table["tiles"].items()}
        zoos = {f"{name}'s zoo": owner for owner, name in screen.names.items()}
        if found := re.fullmatch(r"Put (.+) back in (.+), as on the screen\.", step):
            spots = {spot.tile: spot for spot in self._layout(screen, zoos[found[2]]).placed}
            yield from self._place(screen, zoos[found[2]], spots[titles[found[1]]], seat)
        elif found := re.fullmatch(r"Take (.+) back out of (.+)\.", step):
            tile = titles[found[1]]
            if not self.plots[zoos[found[2]]].holds(self.scene[self._tiles()[tile]]) or tile not in screen.table["row"]:
                raise LookupError(step)
            yield from self._put(self._in_slot(tile, screen.table["row"].index(tile)), seat)
        elif step.startswith("Push it straight"):
            tile = self.scene.get(self._tiles()[_bought(screen)], Print)
            near = [self.plots[seat].nearest_spot(tile, nudge)[0] for nudge in (-0.3, 0.3)]
            yield from self._place(
                screen, seat, max(near, key=lambda at: not self._layout(screen, seat).misfit(at)), seat
            )
        elif found := re.fullmatch(rf"Place (.+) instead\.|Move it to (.+'s zoo)\.|{TO_A_LEGAL_SPOT}", step):
            move = self.choose(screen, {each.kind: each for each in screen.prompts}["place"])
            spot = _spot(titles[found[1]] if found[1] else _bought(screen), move.value if move else {})
            yield from self._place(screen, zoos[found[2]] if found[2] else seat, spot, seat)
        else:
            raise LookupError(step)
        yield from self.arm(seat).withdraw()

    def tidy(self, screen: Screen, seat: str) -> Gesture:
        """Take the visitors off the zoos that cannot be read. They are put back after the move."""
        for name, ((owner, _, _), key) in list(self._pieces.items()):
            if self.plots[owner].start.name in screen.unreadable:
                del self._pieces[name]
                yield from self.arm(seat).take_away(key)

    # Slips

    def slips(self, decision: Decision, phones: Phones) -> Sequence[Slip]:
        if decision.prompt.kind != "place":
            return []
        screen, seat = decision.screen, decision.seat
        layout = self._layout(screen, seat)
        slips = [*self._fouls(screen, seat), Slip("zoo slid", partial(self._slide_and_place, decision), seat)]
        if others := [spot for spot in self._free_spots(seat, layout, _bought(screen)) if not layout.misfit(spot)]:
            slips.append(Slip("second thoughts", partial(self._try_first, decision, self.rng.choice(others)), seat))
        return slips

    def _fouls(self, screen: Screen, seat: str) -> Iterator[Slip]:
        """Each foul that the table allows. Its call has to name the tile that is wrong."""
        rng, bought, layout, name = self.rng, _bought(screen), self._layout(screen, seat), screen.names[seat]
        other, free = rng.choice([each for each in self.seats if each != seat]), self._free_spots(seat, layout, bought)
        misfits = {spot: misfit.why for spot in free if (misfit := layout.misfit(spot))}
        grass, detached = ([spot for spot in misfits if misfits[spot] == why] for why in ("grass", "detached"))
        elsewhere = self._free_spots(other, self._layout(screen, other), bought)
        unsold = [replace(spot, tile=tile) for spot in free for tile in screen.table["row"]]
        fouls = [
            ("path into grass", seat, grass, "{} there, a path runs into grass", "grass"),
            ("continues no path", seat, detached, "{} continues no path", "place"),
            ("wrong zoo", other, elsewhere, f"^{name} bought the {{}}.* {screen.names[other]}'s zoo", "place"),
            ("wrong tile", seat, unsold, f"^{name} bought .* not the {{}}", "row"),
        ]
        if layout.placed:
            last, rest = layout.placed[-1], lay_out(self.edition, layout.start, layout.placed[:-1])
            spots = [spot for spot in self._free_spots(seat, rest, last.tile) if spot != last]
            fouls.append(("old tile moved", seat, spots, "{} has been moved", "place"))

        def slip(kind: str, tile: Print, call: str, rule: str) -> Slip:
            title = re.escape(self.edition[tile.name].title)
            return Slip(kind, partial(self._lay, tile, seat), seat, call.format(title), rule)

        for kind, owner, spots, call, rule in fouls:
            if spots:
                spot = rng.choice(spots)
                yield slip(kind, self.plots[owner].laid(self._prints[spot.tile], spot), call, rule)
        # Halfway between a legal spot and a free one beside it.
        if pairs := [
            (at, dx) for at in free for dx in (-1, 1) if at not in misfits and replace(at, x=at.x + dx) in free
        ]:
            spot, side = rng.choice(pairs)
            (x1, y1), (x2, y2) = cells_of(spot)
            x, turn = (x1 + x2) / 2 + side * rng.uniform(0.38, 0.62), spot.turn + rng.uniform(-4, 4)
            tile = self.plots[seat].at(self._prints[bought], x, (y1 + y2) / 2, turn)
            yield slip("off the grid", tile, "{} is off the grid", "grid")

    def _slide_and_place(self, decision: Decision) -> Gesture:
        plot, cells = self.plots[decision.seat], self._layout(decision.screen, decision.seat).cells
        goal = plot.centered(cells, self.rng.uniform(-40, 40))
        goal = goal if plot.overflow(cells, goal) <= 0 else plot.centered(cells, 0)
        yield from plot.slide(self.arm(decision.seat), goal)
        yield from self.act(decision)

    def _try_first(self, decision: Decision, spot: PlacedTile) -> Gesture:
        yield from self._lay(self.plots[decision.seat].laid(self._prints[spot.tile], spot), decision.seat)
        yield from pause(self.rng.uniform(0.3, 2.5))
        yield from self.act(decision)

    # Hands

    def _lay_row(self, row: list[str], seat: str) -> Gesture:
        there = [name for name in self._row() if name in row]
        for slot, name in enumerate(row):
            if there not in (row, row[::-1]) and there[: slot + 1] != row[: slot + 1]:
                yield from self._put(self._in_slot(name, slot), seat)

    def _place(self, screen: Screen, owner: str, spot: PlacedTile, seat: str) -> Gesture:
        """Put a tile in a zoo, which is first slid aside if the tile needs the room."""
        plot = self.plots[owner]
        yield from plot.slide(self.arm(seat), plot.room_for([*self._layout(screen, owner).cells, *cells_of(spot)]))
        yield from self._put(plot.laid(self._prints[spot.tile], spot), seat)

    def _lay(self, tile: Print, seat: str) -> Gesture:
        yield from self._put(tile, seat)
        yield from self.arm(seat).withdraw()

    def _put(self, tile: Print, seat: str) -> Gesture:
        if (key := self._tiles().get(tile.name)) is None:
            yield from self.arm(seat).reach((tile.x, tile.y))
            self.scene.add(tile)
        else:
            yield from self.arm(seat).carry([(key, tile)], withdraw=False)

    def _stand_pieces(self, screen: Screen, seat: str) -> Gesture:
        wanted = dict(_pictured_pieces(screen))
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

    def _tiles(self) -> dict[str, int]:
        return {tile.name: key for key, tile in self.scene.all(Print).items() if tile.name in self.edition.tiles}

    def _row(self) -> list[str]:
        return [
            name for _, name in sorted((it.x, it.name) for it in self.scene.all(Print).values() if self._in_row(it))
        ]

    def _in_row(self, tile: Print) -> bool:
        return abs(tile.x) < AISLE_X and not tile.z

    def _in_slot(self, name: str, slot: int) -> Print:
        rng = self.rng
        x, y = (slot - 2) * ROW_PITCH_MM + rng.uniform(-1.5, 1.5), rng.uniform(-6, 6)
        return replace(self._prints[name], x=x, y=y, angle=rng.choice((90, 270)) + rng.uniform(-3, 3))

    def _overflow(self, screen: Screen, seat: str, spot: PlacedTile) -> float:
        plot, cells = self.plots[seat], [*self._layout(screen, seat).cells, *cells_of(spot)]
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
        assert isinstance(thing, Print), "only tiles are movable"
        if plot:
            spot, _ = plot.nearest_spot(thing)
            taken = {cell for tile in others if plot.holds(tile) for cell in cells_of(plot.nearest_spot(tile)[0])}
            if not taken.isdisjoint(cells_of(spot)):
                raise LookupError(tr("Another tile is in the way. Drop it on free table, beside the zoo."))
            return plot.laid(thing, spot)
        if thing.angle != self.scene[key].angle:
            raise LookupError(tr("Drag it to your zoo first, and turn it there."))
        filled = {round(tile.x / ROW_PITCH_MM) + 2 for tile in others if self._in_row(tile)}
        slot = next((slot for slot in range(5) if slot not in filled), None)
        if slot is None:
            raise LookupError(tr("The row is full."))
        return self._in_slot(thing.name, slot)

    def focus(self, screen: Screen, seat: str) -> list[Thing]:
        plot, tiles, bought = self.plots[seat], self.scene.all(Print).values(), _bought(screen)
        if not (bought and screen.table["sale"]["seat"] == seat):
            return [tile for tile in tiles if self._in_row(tile)] or [plot.start]
        cells = [cell for cell, (tile, _) in self._layout(screen, seat).cells.items() if tile != bought]
        room = [plot.at(plot.start, x + 1.5 * dx, y + 1.5 * dy) for x, y in cells for dx, dy in STEPS.values()]
        return [*room, *(tile for tile in tiles if tile.name == bought)]


def _bought(screen: Screen) -> str:
    """The tile that is being placed, if one is."""
    return screen.table["sale"]["tile"] if screen.table["placing"] else ""


def _spot(tile: str, place: dict[str, int]) -> PlacedTile:
    return PlacedTile(tile, place["x"], place["y"], place["turn"])


def _pictured_pieces(screen: Screen) -> Iterator[tuple[tuple[str, int], tuple[Block, tuple[str, float, float]]]]:
    """The visitors, trees and benches on the screen: a name for each, its shape, and its zoo and grid point."""
    for color, claims in screen.table["standing"].items():
        visitor = replace(TREE, rgb=VISITOR_COLORS.get(color, SHACK.rgb))
        stands = [(at["seat"], at["cells"][0], side) for at in claims for side in (-0.17, 0.17)[: at["prize"]]]
        for number, (owner, (x, y), side) in enumerate(stands):
            yield (color, number), (visitor, (owner, x + side, y))
    trees = [(at["seat"], side) for at in screen.table["bushes"] for side in (-0.38, 0.38)[: at["prize"]]]
    for number, (owner, side) in enumerate(trees):
        yield ("tree", number), (TREE, (owner, 1.33, side))
    for owner, zoo in screen.table["zoos"].items():
        for number, (x, y) in enumerate(zoo["benches"]):
            yield (f"bench {owner}", number), (BENCH, (owner, x - 0.5, y - 0.5))


TABLE = ZooTable
