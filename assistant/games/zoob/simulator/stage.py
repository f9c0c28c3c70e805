"""ZOOB The Game on the virtual table, played by children who fidget."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from assistant.games.zoob import Zoob as ZoobGame
from assistant.games.zoob.simulator.table import ZoobTable
from assistant.games.zoob.state import State
from assistant.rules.chance import Chance
from assistant.rules.contract import Game
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import Mats, as_sightings, moved
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.phones import Phones
from assistant.simulator.scene import Scene
from assistant.simulator.stage import Cue, Options, Slip, Stage
from assistant.simulator.things import Mat, Thing, Zoob
from vision.sightings import BOARD, BoardSighting, Sighting

PICK_UP_SHARE, SNAP_SHARE, PUT_BACK_SHARE = 0.1, 0.015, 0.3
"""With each move: how often a child takes a piece in hand, snaps two together, and lays a piece down again."""
RARE_SLIPS = ("inexact finish", "taking from someone safe", "spares kept")
"""Seldom possible, and so made whenever they are and a slip is due."""
DECLINE_SHARE = 0.3
STILL_BUILDING_SHARE = 0.8
"""How often a builder lets the others' next step go first."""


class ZoobStage(Stage[State]):
    def __init__(self, scene: Scene, game: Game[State], players: int, options: Options) -> None:
        super().__init__(scene, game, players, options)
        assert isinstance(game, ZoobGame), "this stage is for one game"
        self._rules = game
        self.table = ZoobTable(scene, game, self.seats)
        for seat, key in self.table.mats.keys.items():
            x, y = scene[key].x, scene[key].y
            self.places[seat] = Thing(x=x, y=y, angle=0 if (y or -x) > 0 else 180)
        self._declined: dict[str, bool] = {}
        """For the last trade that a bot was asked about: whether it leaves the table as it is."""

    @classmethod
    def any_options(cls, rng: Random, players: int) -> Options:
        return {"paper_cards": rng.random() < 0.3, "own_die": rng.random() < 0.2}

    def truth(self) -> Sighting:
        return Sighting({**as_sightings(self.table.owned()), BOARD: BoardSighting(pawns=self.table.spaces())})

    def choose(self, state: State, prompt: Prompt) -> Move | None:
        position, prompts = self._rules.position(state), self.game.prompts(state)
        if prompt.kind == "claim" and any(other.kind == "roll" for other in prompts):
            bots_only = not self.scene.for_show
            return None if bots_only and self.rng.random() < STILL_BUILDING_SHARE else super().choose(state, prompt)
        if prompt.kind == "trade" and (move := super().choose(state, prompt)):
            unseen = self._rules.position(self.game.play(state, move, Chance(0)).state).mats == position.mats
            passes = unseen or (position.is_optional and self.rng.random() < DECLINE_SHARE)
            self._declined = {prompt.key: unseen or self._declined.get(prompt.key, passes)}
            return None if self._declined[prompt.key] else move
        # A turn without a trade ends with confirm, or simply with the next roll.
        declined = any(self._declined.get(other.key) for other in prompts) and not prompt.waits_for
        confirms = prompt.kind == "done" and (self.scene.for_show or self.rng.random() < 0.5)
        if declined and (confirms or prompt.kind == "roll"):
            return Move(prompt.key, self.rng.choice(prompt.choices).value)
        return super().choose(state, prompt)

    def arrange(self, state: State, seat: str) -> Gesture:
        position, table, arm = self._rules.position(state), self.table, self.arm(seat)
        for other in position.counted:
            if len(table.joined(other)) > (other not in state.builders):
                yield from table.unsnap(other, arm)
        yield from self._lay(self._pawns(state), position.mats, seat)
        for builder in state.builders:
            if builder not in position.counted and not table.joined(builder):
                yield from pause(1)
                yield from table.snap(builder, sum(position.mats[builder].values()), self.arm(builder))

    def _pawns(self, state: State) -> dict[str, str]:
        return dict(self.game.expected(state).of(BoardSighting)[BOARD].pawns)

    def _lay(self, pawns: Mapping[str, str], mats: Mats, seat: str) -> Gesture:
        yield from self.table.put_pawns(pawns, self.arm(seat))
        yield from self.table.put_pieces(mats, self.arm(seat))
        yield from self.arm(seat).withdraw()

    def act(self, cue: Cue[State]) -> Gesture:
        if not self.scene.for_show:
            yield from self._fidget(cue)
        yield from super().act(cue)
        # A piece in hand can hide which piece of its color moved. The referee then asks for it to be laid down.
        trade = cue.after.turn.trade if cue.after.turn else None
        for seat, piece in list(self.table.held.items()):
            if trade and piece.color in (trade.take, trade.give):
                yield from pause(2)
                yield from self.table.put_back(seat, self.arm(seat))

    def _fidget(self, cue: Cue[State]) -> Gesture:
        table, rng = self.table, self.rng
        for seat in [seat for seat in table.held if seat in cue.after.builders or rng.random() < PUT_BACK_SHARE]:
            yield from table.put_back(seat, self.arm(seat))
        seat = rng.choice(self.seats)
        if seat not in cue.after.builders and seat not in table.held and table.mats.pieces(seat):
            if rng.random() < PICK_UP_SHARE:
                yield from table.pick_up(seat, self.arm(seat))
            elif rng.random() < SNAP_SHARE and not table.joined(seat) and len(table.chain(seat, 2)) == 2:
                yield from table.snap(seat, 2, self.arm(seat))

    def tidy(self, regions: Sequence[str], seat: str) -> Gesture:
        table, arm = self.table, self.arm(seat)
        for region in regions:
            if region in table.mats.keys:
                yield from table.mats.spread(region, arm)
            else:
                for color, space in table.spaces().items():
                    yield from arm.carry([(table.pawns[color], table.standing(table.pawns[color], space))])

    # Slips

    def slips(self, cue: Cue[State], phones: Phones) -> Sequence[Slip]:
        sheet = self.table.board if cue.prompt.kind == "move" else self.table.mats.keys[cue.seat]
        found = {"move": self._pawn_slips, "trade": self._piece_slips, "spares": self._spare_slips}[cue.prompt.kind]
        slips = [self.bump(cue, sheet), *found(cue)]
        slips = [slip for slip in slips if slip.kind in RARE_SLIPS] or slips
        return [replace(slip, act=partial(self._with_empty_hands, slip)) for slip in slips]

    def _with_empty_hands(self, slip: Slip) -> Gesture:
        """One piece too many, with one of its color in a hand, looks like no slip at all until that is laid down."""
        for seat in list(self.table.held):
            yield from self.table.put_back(seat, self.arm(seat))
        yield from slip.act()

    def _pawn_slips(self, cue: Cue[State]) -> Iterator[Slip]:
        state, rng, position = cue.before, self.rng, self._rules.position(cue.before)
        board, origin = position.board, state.pawns[cue.seat]

        def stand(seat: str, space: str) -> Gesture:
            return self._lay({**self._pawns(state), state.colors[seat]: space}, position.mats, seat)

        def think_again(space: str) -> Gesture:
            yield from stand(cue.seat, space)
            yield from pause(2)
            yield from self.act(cue)

        off_by_one = [name for step in (-1, 1) for name in board.walks(origin, position.turn.roll + step)]
        if wrong := [name for name in off_by_one if name not in (origin, board.finish, *position.exact)]:
            yield Slip("miscounted", partial(stand, cue.seat, rng.choice(wrong)))
        if position.finish_is_near and not position.may_land(board.finish):
            yield Slip("inexact finish", partial(stand, cue.seat, board.finish))
        if others := [seat for seat in self.seats if seat != cue.seat and seat not in state.builders]:
            other = rng.choice(others)
            yield Slip("out of turn", partial(stand, other, rng.choice(board.neighbors[state.pawns[other]])))
        if len(self.table.chain(cue.seat, 3)) == 3 and not self.table.joined(cue.seat):
            yield Slip("building too early", partial(self.table.snap, cue.seat, 4, self.arm(cue.seat)))
        if spaces := [name for name in position.exact if name not in (board.finish, cue.move.value)]:
            yield Slip("change of mind", partial(think_again, rng.choice(spaces)), foul=False)

    def _piece_slips(self, cue: Cue[State]) -> Iterator[Slip]:
        position, rng, seat = self._rules.position(cue.before), self.rng, cue.seat
        before, space = position.mats, position.landing
        assert space, "a trade follows a landing"

        def slip(kind: str, mats: Mats) -> Slip:
            return Slip(kind, partial(self._lay, self._pawns(cue.before), mats, seat))

        def one_more(mats: Mats, colors: Sequence[str]) -> Mats:
            return {**mats, seat: Counter(mats[seat]) + Counter([rng.choice(colors)])}

        colors = list(cue.before.totals)
        yield slip("second piece", one_more(self._rules.position(cue.after).mats, colors))
        if space.kind == "piece":
            yield slip("wrong piece", one_more(before, [color for color in colors if color != space.color]))
        for other in position.sources(space):
            if position.is_safe(other) and before[other] and other in position.counted:
                yield slip("taking from someone safe", moved(before, other, seat, {rng.choice(list(before[other])): 1}))

    def _spare_slips(self, cue: Cue[State]) -> Iterator[Slip]:
        if not self.table.joined(cue.seat):
            yield Slip("spares kept", partial(self.table.snap, cue.seat, 3, self.arm(cue.seat)))

    # For the demo

    def is_opening(self, state: State) -> bool:
        return state.phase in ("youngest", "colors")

    def movable(self) -> list[int]:
        return [*self.table.pawns.values(), *self.scene.all(Zoob)]

    def dropped(self, key: int, thing: Thing) -> Thing:
        """A pawn settles on the space under it. A piece lies on the mat under it, or else goes back in the box."""
        table = self.table
        if not isinstance(thing, Zoob):
            return table.standing(key, space) if (space := table.space_of(thing)) else thing
        if any(mat.holds(thing.x, thing.y, margin=18) for mat in self.scene.all(Mat).values()):
            lying = super().dropped(key, thing)
            table.restock()
            return lying
        if (offered := table.in_box(thing.color)) not in (None, key):
            self.scene.remove(offered or key)
        return table.slot(thing.color)


STAGE = ZoobStage
