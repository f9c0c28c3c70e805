"""Comparing the table with the state."""

from collections.abc import Iterator

from assistant.games.zoo.edition import Edition
from assistant.games.zoo.layout import Edge
from assistant.games.zoo.prompts import DONE, confirm_key, place_key, row_key
from assistant.games.zoo.state import State
from assistant.games.zoo.wording import zoo_of
from assistant.rules.moves import Move
from assistant.rules.pieces import Transfer
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Verdict
from i18n import joined, listed, tr, trn
from vision.sightings import ROW, PlacedTile, RowSighting, Sighting, TileGroupSighting

UNSURE = tr("the camera is not sure")


def expected(state: State) -> Sighting:
    zoos = {state.starts[seat]: TileGroupSighting(tiles=tuple(sorted(placed))) for seat, placed in state.zoos.items()}
    return Sighting({**zoos, ROW: RowSighting(tiles=state.row)})


def spot_move(state: State, spot: PlacedTile) -> Move:
    return Move(place_key(state), {"x": spot.x, "y": spot.y, "turn": spot.turn})


class Reading:
    """One sighting, held against one state. Only its sure parts count."""

    def __init__(self, edition: Edition, state: State, sighting: Sighting) -> None:
        self.edition, self.state = edition, state
        self._groups, self._row_seen = sighting.of(TileGroupSighting), sighting.of(RowSighting).get(ROW)
        self.owners = {start: seat for seat, start in state.starts.items()}
        self.zoos = {start: zoo for start, zoo in self._groups.items() if zoo.sure and start in edition.start_tiles}
        self.seen: dict[str, tuple[str, PlacedTile | None]] = {}
        """The zoo of each tile that is in one, and its spot unless it is off the grid."""
        for start, zoo in self.zoos.items():
            self.seen |= {spot.tile: (start, spot) for spot in zoo.tiles if spot.tile in edition.tiles}
            self.seen |= {tile: (start, None) for tile in zoo.off_grid if tile in edition.tiles}
        self.settled = {spot.tile: (state.starts[seat], spot) for seat in state.names for spot in state.settled(seat)}
        self.bought = state.sales[-1].tile if state.placing else None
        self.strays = [tile for tile in self.seen if tile not in self.settled and tile != self.bought]
        row = self._row_seen.tiles if self._row_seen and self._row_seen.sure else ()
        unsold = state.unsold(edition)
        self.row = tuple(tile for tile in row if tile in unsold)

    def verdict(self) -> Verdict:
        return self._old_tiles() or self._new_tile() or self._stray_tiles() or self._row() or self._doubt() or Same()

    def at_fault(self) -> frozenset[str]:
        """The owners of the zoos that a misplaced tile lies in or belongs in."""
        state = self.state
        wanted = {spot.tile: (state.starts[seat], spot) for seat, placed in state.zoos.items() for spot in placed}
        homes = {tile: start for tile, (start, _) in wanted.items()}
        homes |= {self.bought: state.starts[state.sales[-1].seat]} if self.bought else {}
        misplaced = [tile for tile, place in self.seen.items() if place != wanted.get(tile)]
        starts = {start for tile in misplaced for start in (self.seen[tile][0], homes.get(tile))}
        return frozenset(seat for start, seat in self.owners.items() if start in starts)

    def steps(self) -> Iterator[str]:
        """What makes the table show the state."""
        state, the = self.state, self.edition.the
        wanted = {spot.tile: (state.starts[seat], spot) for seat, placed in state.zoos.items() for spot in placed}
        for tile, (start, _) in self.seen.items():
            if tile not in wanted:
                yield self._step(tr("Take {tile} out of {zoo}.", tile=the(tile), zoo=self.zoo_name(start)), tile, None)
        for tile, (start, spot) in wanted.items():
            if self.seen.get(tile) != (start, spot) and (tile in self.seen or start in self.zoos):
                text = tr("Put {tile} in {zoo}, where the screen shows it.", tile=the(tile), zoo=self.zoo_name(start))
                yield self._step(text, tile, start)
        # Later in a round the row is not checked, unless none of it is there, as in a game that is taken up again.
        if (state.row_is_open or not self.row) and (self._row_seen is None or self._row_seen.sure):
            yield from self._row_steps()

    def _step(self, text: str, tile: str, start: str | None) -> Transfer:
        """A step that takes a tile from where it is seen to the zoo at this start tile, or out of all zoos."""
        source = self.owners.get(self.seen[tile][0]) if tile in self.seen else None
        return Transfer(text, "tile", {tile: 1}, source, self.owners.get(start or ""))

    def zoo_name(self, start: str) -> str:
        if start in self.owners:
            return zoo_of(self.state.names[self.owners[start]])
        return tr("the zoo at {tile}", tile=self.edition.the(start))

    def _marks(self, tile: str, edges: tuple[Edge, ...] = ()) -> tuple[str, ...]:
        """Where the page shows the tile that is at fault, and the seams where a path meets grass."""
        start, spot = self.seen[tile]
        if spot is None or start not in self.owners:
            return (f"tile {tile}",)
        seat = self.owners[start]
        seams = (f"edge {seat} {inner[0]} {inner[1]} {outer[0]} {outer[1]}" for inner, outer in edges)
        return (f"tile {tile}", f"spot {seat} {tile} {spot.x} {spot.y} {spot.turn}", *seams)

    def _old_tiles(self) -> Foul | None:
        moved = [tile for tile, place in self.settled.items() if self.seen.get(tile, place) != place]
        if not moved:
            return None
        the, start = self.edition.the, self.settled[moved[0]][0]
        whole = [tile for tile, (home, _) in self.settled.items() if home == start]
        if len(whole) > 1 and all(tile in moved and self.seen[tile][0] == start for tile in whole):
            step = tr("Put {tile} back where the screen shows it.", tile=the(start))
            text = tr("The start tile of {zoo} has been moved.", zoo=self.zoo_name(start))
            return Foul(text, "place", (step,), (f"tile {start}",))
        text = trn("{Tiles} has been moved.", "{Tiles} have been moved.", len(moved), tiles=listed(map(the, moved)))
        homes = {tile: self.settled[tile][0] for tile in moved}
        steps = (
            self._step(
                tr("Put {tile} back in {zoo}, as on the screen.", tile=the(tile), zoo=self.zoo_name(home)), tile, home
            )
            for tile, home in homes.items()
        )
        return Foul(text, "place", tuple(steps), tuple(mark for tile in moved for mark in self._marks(tile)))

    def _new_tile(self) -> Verdict | None:
        if self.bought is None:
            return None
        state, tile, the = self.state, self.bought, self.edition.the
        seat = state.sales[-1].seat
        name, home = state.names[seat], state.starts[seat]
        if tile not in self.seen:
            if home not in self.zoos:
                return None
            if wrong := [stray for stray in self.strays if self.seen[stray][0] == home]:
                steps = (
                    self._step(
                        tr("Take {tile} back out of {zoo}.", tile=the(wrong[0]), zoo=zoo_of(name)), wrong[0], None
                    ),
                    self._step(tr("Place {tile} instead.", tile=the(tile)), tile, home),
                )
                text = tr("{name} bought {tile}, not {other}.", name=name, tile=the(tile), other=the(wrong[0]))
                return Foul(text, "row", steps, self._marks(wrong[0]))
            if state.tried:
                return Partial(
                    tr("{name} places {tile}.", name=name, tile=the(tile)), retract=Move(place_key(state), None)
                )
            return None
        start, spot = self.seen[tile]
        if start != home:
            text = tr(
                "{name} bought {tile}, but it lies in {zoo}.", name=name, tile=the(tile), zoo=self.zoo_name(start)
            )
            step = tr("Move it to {zoo}.", zoo=zoo_of(name))
            return Foul(text, "place", (self._step(step, tile, home),), self._marks(tile))
        if spot is None:
            step = tr("Push it straight, so that its halves line up with its neighbors'.")
            return Foul(tr("{Tile} is off the grid.", tile=the(tile)), "grid", (step,), self._marks(tile))
        return self._new_spot(seat, spot)

    def _new_spot(self, seat: str, spot: PlacedTile) -> Verdict | None:
        state, the = self.state, self.edition.the(spot.tile)
        if spot == state.tried:
            next_auction = state.row[-1] in self.strays if state.row else self._row_is_full()
            return Moves((Move(confirm_key(state), DONE),)) if next_auction else None
        misfit = state.settled_layout(self.edition, seat).misfit(spot)
        if misfit is None:
            return Moves((spot_move(state, spot),))
        marks = self._marks(spot.tile, misfit.edges)
        if misfit.why == "grass":
            text, rule = tr("With {tile} there, a path runs into grass.", tile=the), "grass"
            step = tr("Turn or move it, so that path meets path and grass meets grass.")
        elif misfit.why == "detached":
            text, rule = tr("{Tile} continues no path.", tile=the), "place"
            step = tr("Move it to where one of its paths meets a path of the zoo.")
        else:
            text, rule = tr("{Tile} is in another tile's place.", tile=the), "place"
            step = tr("Move it to a free spot.")
        return Foul(text, rule, (self._step(step, spot.tile, state.starts[seat]),), marks)

    def _stray_tiles(self) -> Verdict | None:
        if not self.strays:
            return None
        state, the = self.state, self.edition.the
        if set(self.strays) == set(state.row[-len(self.strays) :]):
            # Someone tries the tile before bidding, or the table bid with fists and ran ahead.
            return Partial(tr("Enter the bids for {tile}, or put it back in the row.", tile=the(state.row[-1])))
        tile = next(tile for tile in self.strays if state.row[-1:] != (tile,))
        step = self._step(tr("Take it out of {zoo}.", zoo=self.zoo_name(self.seen[tile][0])), tile, None)
        if any(sale.tile == tile for sale in state.sales):
            return Foul(tr("{Tile} is out of the game.", tile=the(tile)), "aside", (step,), self._marks(tile))
        return Foul(tr("{Tile} has not been sold yet.", tile=the(tile)), "row", (step,), self._marks(tile))

    def _row_is_full(self) -> bool:
        return bool(self.row) and len(self.row) == self.state.row_length(self.edition)

    def _row(self) -> Verdict | None:
        state = self.state
        if not state.row_is_open or state.fist_price is not None or (self._row_seen and not self._row_seen.sure):
            return None
        if state.dealt:
            if self._row_is_full() and set(self.row) != set(state.row):
                return Foul(tr("These are not the tiles that the umpire picked."), "row", tuple(self._row_steps()))
            steps = joined(*self._row_steps())
            return Partial(steps) if steps else None
        # People sit all around the table, so the camera's left may be their right: both orders are the same row.
        if self._row_is_full() and state.row not in (self.row, self.row[::-1]):
            return Moves((Move(row_key(state), list(self.row)),))
        if state.needs_row and self.row:
            text = trn(
                "The row needs {count} tile, and the camera sees {seen}.",
                "The row needs {count} tiles, and the camera sees {seen}.",
                state.row_length(self.edition),
                seen=len(self.row),
            )
            return Partial(text)
        return None

    def _row_steps(self) -> Iterator[str]:
        the = self.edition.the
        if wrong := [tile for tile in self.row if tile not in self.state.row]:
            text = tr("Take {tiles} out of the row.", tiles=listed(map(the, wrong)))
            yield Transfer(text, "tile", dict.fromkeys(wrong, 1), None, None)
        if missing := [tile for tile in self.state.row if tile not in self.row]:
            text = tr("Lay out {tiles}.", tiles=listed(map(the, missing)))
            yield Transfer(text, "tile", dict.fromkeys(missing, 1), None, None)

    def _doubt(self) -> Doubt | None:
        state, the = self.state, self.edition.the
        zoos = {start: self._groups.get(start) for start in self.owners}
        for start, zoo in sorted(zoos.items(), key=lambda item: bool(item[1] and item[1].busy)):
            where = self.zoo_name(start)
            if zoo is None:
                return Doubt(tr("The camera cannot find {zoo}. Is {tile} in plain view?", zoo=where, tile=the(start)))
            if not zoo.sure:
                return Doubt(tr("{Zoo}: {why}.", zoo=where, why=zoo.why or UNSURE), zoo.busy)
        if missing := [tile for tile in self.settled if tile not in self.seen]:
            where = self.zoo_name(self.settled[missing[0]][0])
            text = tr("The camera cannot find {tile} in {zoo}. Is it covered?", tile=the(missing[0]), zoo=where)
            return Doubt(text, correctable=True)
        row = self._row_seen
        if state.needs_row and row and not row.sure:
            return Doubt(tr("The row: {why}.", why=row.why or UNSURE), row.busy)
        return None
