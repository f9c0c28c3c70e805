"""ZOOB The Game in the simulator."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import msgspec

from assistant.games.zoob import Zoob, bot, decks
from assistant.games.zoob.edition import Card
from assistant.games.zoob.position import Position
from assistant.games.zoob.simulator.building import as_built
from assistant.games.zoob.simulator.equipment import Equipment
from assistant.games.zoob.state import State, Trade
from assistant.rules.contract import Game
from assistant.rules.moves import Button, Move, Prompt
from assistant.rules.pieces import Mats, as_sightings, moved, size, totals
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.mats import counts_in
from assistant.simulator.phones import Phones, Screen
from assistant.simulator.scene import Scene
from assistant.simulator.table import Decision, Options, SimulatedTable, Slip
from assistant.simulator.things import Mat, Thing, ZoobPiece
from vision.sightings import BOARD, BoardSighting, Sighting

PICK_UP_SHARE, SNAP_SHARE, PUT_BACK_SHARE = 0.1, 0.015, 0.3
"""With each move: how often a child takes a piece in hand, snaps two together, and lays a piece down again."""
RARE_SLIPS = ("inexact finish", "taking from someone safe", "spares kept")
"""Seldom possible, and so made whenever they are and a slip is due."""
DECLINE_SHARE = 0.3
STILL_BUILDING_SHARE = 0.8
"""How often a builder lets the others' next step go first."""


class ZoobTable(SimulatedTable):
    """The board, mats and box of ZOOB The Game, and children who fidget."""

    def __init__(self, scene: Scene, game: Game[Any], players: int, options: Options) -> None:
        super().__init__(scene, game, players, options)
        assert isinstance(game, Zoob), "this table is for one game"
        self._board, self._edition = game.board, game.edition
        self.equipment = Equipment(scene, game, self.seats)
        for seat, key in self.mats.keys.items():
            x, y = scene[key].x, scene[key].y
            self.places[seat] = Thing(x=x, y=y, angle=0 if (y or -x) > 0 else 180)
        self._cards: dict[str, Card] = {}
        """The card that each player holds, on paper or on their screen."""
        self._claims: list[str] = []
        """Who has said "I built it!", the first one first."""
        self._declined: dict[str, bool] = {}
        """For the last trade that a player was asked about: whether they leave the table as it is."""

    @classmethod
    def random_options(cls, rng: Random, players: int) -> Options:
        return {"paper_cards": rng.random() < 0.3, "own_die": rng.random() < 0.2}

    def truth(self) -> Sighting:
        mats = as_sightings(self.mats.counts())
        mats = {seat: replace(mat, joints=len(self.equipment.joined(seat))) for seat, mat in mats.items()}
        return Sighting({**mats, BOARD: BoardSighting(pawns=self.equipment.spaces())})

    def matches(self, screen: Screen) -> bool:
        """A builder may take a head start's pieces from the box at any time."""
        gifted = {seat: screen.table["mats"][seat] for seat in screen.table["gifts"]}
        mats = {**self.equipment.owned(), **gifted}
        return self.equipment.spaces() == _pawns(screen) and mats == screen.table["mats"]

    def confirms(self, question: str, screen: Screen) -> bool:
        if found := re.fullmatch(r"Does .+ mat hold (.+)\?", question):
            return counts_in(found[1]).items() <= self.mats.counts()[screen.named(question)[0]].items()
        return "snapped together" in question and bool(self.equipment.joined(screen.named(question)[0]))

    def winners(self, screen: Screen) -> Collection[str]:
        """The first to claim who stands on FINISH, with just the pieces of their card, built as it shows."""
        spaces, mats = self.equipment.spaces(), self.mats.counts()
        arrived = [seat for seat in self._claims if spaces[screen.table["colors"][seat]] == self._board.finish]
        complete = [seat for seat in arrived if Counter(mats[seat]) == Counter(self._cards[seat].pieces)]
        return [seat for seat in complete if not self._can_build(seat)][:1]

    # Playing

    def _read_card(self, screen: Screen, seat: str) -> None:
        if card := screen.game.get("secrets", {}).get(seat, {}).get("card"):
            self._cards[seat] = msgspec.convert(card, decks.ModelCard if "steps" in card else Card)

    def _position(self, screen: Screen, seat: str) -> Position:
        """What this player can work out from the printed board, their screen and their own card."""
        table, turn = screen.table, screen.table["turn"]
        pieces = totals(table["mats"]) + Counter(table["box"])
        self._read_card(screen, seat)
        if seat not in self._cards:
            deck = decks.cards_of(self._edition, table["deck"]).values()
            pile = [card for card in deck if not card.lacking(pieces) and card not in self._cards.values()]
            self._cards[seat] = self.rng.choice(pile or [Card("own", "Mystery", dict.fromkeys(pieces, 1), wild=True)])
        players = [it | {"head_start": screen.head_starts[it["seat"]]} for it in screen.json["seats"]]
        known = {name: table[name] for name in ("colors", "mats", "builders")} | {
            "setup": {"players": players},
            "options": {"paper_cards": table["paper_cards"]},
            "totals": pieces,
            "cards": {seat: self._cards[seat].id},
            "next_seat": table["next"],
            "pawns": table["pawns"] | ({turn["seat"]: turn["origin"]} if turn else {}),
            "turn": turn and {name: turn[name] for name in ("seat", "roll", "landing")},
        }
        return Position(self._board, {self._cards[seat].id: self._cards[seat]}, msgspec.convert(known, State))

    def choose(self, screen: Screen, prompt: Prompt) -> Move | None:
        prompts, turn, rng = screen.prompts, screen.table["turn"], self.rng
        if prompt.kind == "trade" and turn["trade"]:
            return None
        if prompt.kind == "claim" and any(other.kind == "roll" for other in prompts):
            is_building = not self.scene.for_demo and rng.random() < STILL_BUILDING_SHARE
            return None if is_building else Move(prompt.key, "done")
        position = self._position(screen, prompt.seat or "1")
        move = bot.answer(position, prompt, rng, screen.strength(prompt.seat or "1"))
        if prompt.kind == "trade" and move:
            unseen = _trade(move).take == _trade(move).give
            passes = unseen or (position.is_optional and rng.random() < DECLINE_SHARE)
            self._declined = {prompt.key: unseen or self._declined.get(prompt.key, passes)}
            return None if self._declined[prompt.key] else move
        # A turn without a trade ends with confirm, or simply with the next roll.
        declined = any(self._declined.get(other.key) for other in prompts)
        if declined and prompt.kind == "done" and (self.scene.for_demo or rng.random() < 0.5):
            return Move(prompt.key, "done")
        return move

    def act(self, decision: Decision) -> Gesture:
        screen, kind, seat = decision.screen, decision.prompt.kind, decision.seat
        if kind == "claim":
            if seat in screen.table["gifts"]:
                yield from self.equipment.put_pieces({seat: screen.table["mats"][seat]}, self.arm(seat))
            yield from self._build(seat)
            self._claims.append(seat)
        elif decision.prompt.on_table:
            if not self.scene.for_demo:
                yield from self._fidget(screen)
            if decision.move.value == self._board.finish:
                yield from self._empty_hands()
            pawn = {screen.table["colors"][seat]: decision.move.value} if kind == "move" else {}
            yield from self._lay(_pawns(screen) | pawn, _mats_after(decision), seat)

    def closing_button(self, decision: Decision) -> Button | None:
        table, move = decision.screen.table, decision.move.value
        ends_turn = decision.prompt.kind == "trade" or (table["turn"] and move in table["turn"]["idle"])
        busy = table["builders"] or move == self._board.finish or self.equipment.held or self.options.get("own_die")
        return "roll" if ends_turn and not busy else None

    def arrange(self, screen: Screen, seat: str) -> Gesture:
        table = screen.table
        building = [builder for builder in table["builders"] if builder not in table["spares"]]
        for other in self.seats:
            if other not in building and len(self.equipment.joined(other)) > (other not in table["builders"]):
                yield from self.equipment.unsnap(other, self.arm(seat))
        yield from self._lay(_pawns(screen), table["mats"], seat)
        for builder in building:
            self._read_card(screen, builder)
            yield from self._build(builder)

    def _creation(self, seat: str) -> list[ZoobPiece]:
        card = self._cards.get(seat)
        return as_built(card, self.scene.get(self.mats.keys[seat], Mat)) if card else []

    def _can_build(self, seat: str) -> bool:
        if creation := self._creation(seat):
            return not self.equipment.shows(seat, creation)
        return len(self.equipment.joined(seat)) < min(2, len(self.equipment.chain(seat, 3)) - 1)

    def _build(self, seat: str) -> Gesture:
        if seat in self.equipment.held:
            yield from self.equipment.put_back(seat, self.arm(seat))
        if self._can_build(seat):
            yield from pause(1)
            if creation := self._creation(seat):
                yield from self.equipment.build(seat, creation, self.arm(seat))
            else:
                yield from self.equipment.snap(seat, len(self.mats.pieces(seat)), self.arm(seat))

    def _lay(self, pawns: Mapping[str, str], mats: Mats, seat: str) -> Gesture:
        yield from self.equipment.put_pawns(pawns, self.arm(seat))
        yield from self.equipment.put_pieces(mats, self.arm(seat))
        yield from self.arm(seat).withdraw()

    def _fidget(self, screen: Screen) -> Gesture:
        things, rng, builders = self.equipment, self.rng, screen.table["builders"]
        for seat in [seat for seat in things.held if seat in builders or rng.random() < PUT_BACK_SHARE]:
            yield from things.put_back(seat, self.arm(seat))
        seat = rng.choice(self.seats)
        if seat not in builders and seat not in things.held and self.mats.pieces(seat):
            if rng.random() < PICK_UP_SHARE:
                yield from things.pick_up(seat, self.arm(seat))
            elif rng.random() < SNAP_SHARE and not things.joined(seat) and len(things.chain(seat, 2)) == 2:
                yield from things.snap(seat, 2, self.arm(seat))

    def follow(self, step: str, screen: Screen, seat: str) -> Gesture:
        things, arm = self.equipment, self.arm(seat)
        titles = {space.title: name for name, space in self._board.spaces.items()}
        if found := re.fullmatch(r"Go to (.+)\.", step):
            named = [titles[title] for title in re.split(", | or ", found[1])] if "bright" not in step else []
            pawn = {screen.table["colors"][seat]: self.rng.choice(named or screen.call["marks"])}
            yield from things.put_pawns(things.spaces() | pawn, arm)
        elif found := re.fullmatch(r"Put the (\w+) pawn on (.+)\.", step):
            yield from things.put_pawns(things.spaces() | {found[1]: titles[found[2]]}, arm)
        elif found := re.fullmatch(r"Put (.+?)(?: from (.+))? back in the box\.", step):
            for key in self.mats.described(found[1], screen.mat(found[2]) if found[2] else seat):
                yield from things.put_in_box(key, arm)
        elif step == "Take your ZOOBs apart.":
            yield from things.unsnap(seat, arm)
        else:
            yield from super().follow(step, screen, seat)
        yield from arm.withdraw()

    def tidy(self, screen: Screen, seat: str) -> Gesture:
        """A piece in a hand can hide a move of its color, so a screen that lags makes everyone lay theirs down."""
        things, arm = self.equipment, self.arm(seat)
        yield from self._empty_hands()
        for region in screen.unreadable:
            if region in self.mats.keys:
                yield from self.mats.spread(region, arm)
            else:
                for color, space in things.spaces().items():
                    yield from arm.carry([(things.pawns[color], things.standing(things.pawns[color], space))])

    def _empty_hands(self) -> Gesture:
        for seat in list(self.equipment.held):
            yield from self.equipment.put_back(seat, self.arm(seat))

    # Slips

    def slips(self, decision: Decision, phones: Phones) -> Sequence[Slip]:
        def with_empty_hands(slip: Slip) -> Gesture:
            """One piece too many, with one of its color in a hand, looks like no slip until that is laid down."""
            yield from self._empty_hands()
            yield from slip.act()

        kind, position = decision.prompt.kind, self._position(decision.screen, decision.seat)
        sheet = self.equipment.board if kind == "move" else self.mats.keys[decision.seat]
        found = {"move": self._pawn_slips, "trade": self._piece_slips, "spares": self._spare_slips}[kind]
        slips = [self.bump(decision, sheet), *found(decision, position)]
        slips = [slip for slip in slips if slip.kind in RARE_SLIPS] or slips
        return [replace(slip, act=partial(with_empty_hands, slip)) for slip in slips]

    def _pawn_slips(self, decision: Decision, position: Position) -> Iterator[Slip]:
        state, rng, board, seat = position.state, self.rng, self._board, decision.seat
        origin, roll, name = state.pawns[seat], position.turn.roll, state.name(seat)

        def stand(owner: str, space: str) -> Gesture:
            return self._lay(_pawns(decision.screen) | {state.colors[owner]: space}, state.mats, owner)

        def think_again(space: str) -> Gesture:
            yield from stand(seat, space)
            yield from pause(2)
            yield from self.act(decision)

        off_by_one = [space for step in (-1, 1) for space in board.walks(origin, roll + step)]
        if wrong := [space for space in off_by_one if space not in (origin, board.finish, *position.exact)]:
            yield Slip("miscounted", partial(stand, seat, rng.choice(wrong)), seat, f"^{name} rolled {roll}", "move")
        if position.finish_is_near and not position.may_land(board.finish):
            yield Slip("inexact finish", partial(stand, seat, board.finish), seat, f"^{name} still needs", "exact")
        if others := [other for other in self.seats if other != seat and other not in state.builders]:
            other = rng.choice(others)
            act = partial(stand, other, rng.choice(board.neighbors[state.pawns[other]]))
            yield Slip("out of turn", act, other, f"{state.colors[other]} pawn moved.* {name}'s turn", "turns")
        if len(self.equipment.chain(seat, 3)) == 3 and not self.equipment.joined(seat):
            act = partial(self.equipment.snap, seat, 4, self.arm(seat))
            yield Slip("building too early", act, seat, f"^{name}, building", "early")
        if spaces := [space for space in position.exact if space not in (board.finish, decision.move.value)]:
            yield Slip("change of mind", partial(think_again, rng.choice(spaces)), seat)

    def _piece_slips(self, decision: Decision, position: Position) -> Iterator[Slip]:
        state, rng, seat, space = position.state, self.rng, decision.seat, position.landing
        before, colors, name = state.mats, list(state.totals), state.name(seat)
        assert space, "a trade follows a landing"

        def lay(mats: Mats, *extra: str) -> partial[Gesture]:
            return partial(
                self._lay, _pawns(decision.screen), {**mats, seat: Counter(mats[seat]) + Counter(extra)}, seat
            )

        act = lay(_mats_after(decision), rng.choice(colors))
        yield Slip("second piece", act, seat, f"^{name}, a turn gives only one|wrong ZOOB. {name}", space.kind)
        if space.kind == "piece":
            act = lay(before, rng.choice([color for color in colors if color != space.color]))
            yield Slip("wrong piece", act, seat, f"wrong ZOOB. {name}", space.kind)
        for other in position.sources(space):
            if position.is_safe(other) and before[other] and other not in state.builders:
                act = lay(moved(before, other, seat, {rng.choice(list(before[other])): 1}))
                yield Slip("taking from someone safe", act, seat, f"^{state.name(other)} is safe", "safe")

    def _spare_slips(self, decision: Decision, position: Position) -> Iterator[Slip]:
        seat, call = decision.seat, f"^{position.state.name(decision.seat)}, spare"
        if not self.equipment.joined(seat):
            act = partial(self.equipment.snap, seat, 3, self.arm(seat))
            yield Slip("spares kept", act, seat, call, "spares", size(decision.screen.table["spares"][seat]))

    # For the demo

    def is_opening(self, screen: Screen) -> bool:
        return screen.table["phase"] in ("youngest", "colors")

    def movable(self) -> list[int]:
        return [*self.equipment.pawns.values(), *self.scene.all(ZoobPiece)]

    def dropped(self, key: int, thing: Thing) -> Thing:
        """A pawn settles on the space under it. A piece lies on the mat under it, or else goes back in the box."""
        things = self.equipment
        if not isinstance(thing, ZoobPiece):
            return things.standing(key, space) if (space := things.space_of(thing)) else thing
        if any(mat.holds(thing.x, thing.y, margin=18) for mat in self.scene.all(Mat).values()):
            lying = super().dropped(key, thing)
            things.restock()
            return lying
        if (offered := things.in_box(thing.color)) not in (None, key):
            self.scene.remove(offered or key)
        return things.slot(thing.color)


def _pawns(screen: Screen) -> dict[str, str]:
    """The space on which the screen pictures each pawn, by color."""
    return {screen.table["colors"][seat]: space for seat, space in screen.table["pawns"].items()}


def _trade(move: Move) -> Trade:
    return Trade(*move.value.split(":"))


def _mats_after(decision: Decision) -> Mats:
    """The mats that the screen pictures, once the decision is carried out."""
    table, seat = decision.screen.table, decision.seat
    mats: Mats = table["mats"]
    if decision.prompt.kind == "spares":
        return {**mats, seat: Counter(mats[seat]) - Counter(table["spares"][seat])}
    return _trade(decision.move).applied(mats, seat) if decision.prompt.kind == "trade" else mats


TABLE = ZoobTable
