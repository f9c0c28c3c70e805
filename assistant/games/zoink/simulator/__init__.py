"""Zoink! in the simulator."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, ClassVar

from assistant.games.zoink.cards import CARDS, WILD
from assistant.games.zoink.paper import card_of
from assistant.games.zoink.simulator.paper_deck import PaperDeck
from assistant.rules.contract import Game
from assistant.rules.moves import Button, Move, Prompt
from assistant.rules.pieces import Counts, Mats, as_sightings, moved, size, tidy, totals
from assistant.simulator.hands import Gesture, pause, together
from assistant.simulator.phones import Phones, Screen, until
from assistant.simulator.room import lay_mats
from assistant.simulator.scene import Scene
from assistant.simulator.table import Decision, Options, SimulatedTable, Slip
from assistant.simulator.things import PYRAMID_MM, Pyramid, Thing, ZoobPiece
from vision.sightings import CENTER, COLORS, PILE, Sighting

LYING_SHARE = 0.25
ROOMY = 16
"""On a mat with more pieces than this, people stand their pyramids up."""
HANDFUL_SHARE = 0.4
MOST_BY_ONE_ARM = 8
"""When more pieces than this have to move, everybody helps."""
DEMO_COLORS = ("red", "blue", "yellow", "green", "purple", "orange", "silver")
CONDITION_COLORS = {"misread": ("orange", "red"), "pale": ("white", "clear")}
DEEP_ORANGE = (228, 80, 56)
"""A third of the way from our red to our orange."""
ANSWER_S = 3.0
NUMBERS = {"one": 1, "two": 2, "three": 3}


class ZoinkTable(SimulatedTable):
    """The mats of Zoink! and their pieces. Each color starts on a mat of its own, as it comes out of its tube."""

    demo_options: ClassVar[Options] = {"trios": 3}

    def __init__(self, scene: Scene, game: Game[Any], players: int, options: Options) -> None:
        super().__init__(scene, game, players, options)
        keys = lay_mats(scene, players)
        self.places = {seat: scene[keys[seat]] for seat in self.seats}
        self._laid = Counter[str]()
        palette = COLORS["zoob" if options.get("zoob_pieces") else "pyramid"]
        colors = self.rng.sample(palette, players)
        if not options.get("zoob_pieces"):
            wanted = [color for name, pair in CONDITION_COLORS.items() if name in scene.conditions for color in pair]
            colors = list(dict.fromkeys([*wanted, *colors]))[:players]
        if scene.for_demo:
            colors = [color for color in DEMO_COLORS if color in palette][:players]
        for seat, color in zip(self.seats, colors, strict=True):
            for _ in range(3 * int(options.get("trios", 5))):
                self.mats.add(self._piece(color), seat)
        self._unmixed = self.mats.counts()
        self._deck = PaperDeck(scene) if options.get("paper_deck") else None

    @classmethod
    def random_options(cls, rng: Random, players: int) -> Options:
        options: dict[str, bool | int] = {"trios": rng.choice((2, 3, 4, 5, 5, 5))}
        options |= {name: rng.random() < 0.25 for name in ("choose_from_hand", "no_hoarding", "own_die")}
        if rng.random() < 0.15:
            options["turn_limit"] = rng.choice((20, 40, 60))
        if rng.random() < 0.05:
            options["own_color"] = True
        if players <= len(COLORS["zoob"]) and rng.random() < 0.1:
            # No more of these long pieces fit on a mat side by side.
            options |= {"zoob_pieces": True, "trios": 2}
        return options | {"paper_deck": rng.random() < 0.2}

    def owned(self) -> Mapping[str, int]:
        return totals(self.mats.counts())

    def truth(self) -> Sighting:
        return Sighting(as_sightings(self.mats.counts())).with_regions({PILE: self._deck.truth()} if self._deck else {})

    def matches(self, screen: Screen) -> bool:
        return self.mats.counts() == self._pictured(screen) and not (self._deck and self._deck.differs(screen))

    def _pictured(self, screen: Screen) -> Mats:
        """Before the share-out the screen pictures no mats, and each color that is in play lies on one."""
        phase, goal = screen.table["phase"], _goal(screen)
        if phase == "share" and totals(self._unmixed) != Counter(goal):
            return {CENTER: {}} | {seat: {color: goal[color]} for seat, color in screen.table["colors"].items()}
        return self._unmixed if phase in ("rolloff", "colors", "share") else dict(screen.table["mats"])

    def winners(self, screen: Screen) -> Collection[str]:
        mats = self.mats.counts()
        have = {
            seat: mats[seat].get(color, 0) + screen.head_starts[seat] for seat, color in screen.table["colors"].items()
        }
        on_time = [seat for seat in have if have[seat] == max(have.values()) and _is_last_turn(screen)]
        return _collectors(mats, screen) or on_time

    # Playing

    def choose(self, screen: Screen, prompt: Prompt) -> Move | None:
        table, seat, values = screen.table, prompt.seat or "", [choice.value for choice in prompt.choices]
        if prompt.kind == "effect":
            take, give = _amounts(prompt.text)
            is_due = (take or give) and prompt.form and not prompt.form["done"]
            return Move(prompt.key, self._exchange(screen, table["mats"], seat, take, give)) if is_due else None
        if prompt.waits_for or prompt.kind == "confirm" or not values:
            return None
        if prompt.kind == "share":
            return Move(prompt.key, self._shares(screen, mix="own color" not in prompt.text))
        if prompt.kind == "draw" and prompt.on_table and self._deck:
            return Move(prompt.key, card_of(self._deck.card_for(table["turn"])))
        if prompt.kind == "color":
            values = [color for color in values if color in totals(self._unmixed)] or values
        if prompt.kind == "seed":
            values = [color for color in values if color != table["colors"][seat]] or values
        if prompt.kind == "card":
            own_is_out = table["colors"][seat] in table["mats"][CENTER]
            values = [card for card in values if (CARDS[card].take if own_is_out else CARDS[card].give)] or values
        return Move(prompt.key, self.rng.choice(values))

    def _exchange(self, screen: Screen, mats: Mats, seat: str, take: int, give: int) -> dict[str, Counts]:
        """A player takes their own color first, and gives it last."""

        def pick(mat: str, count: int, own_first: bool) -> Counts:
            picked, own = Counter[str](), screen.table["colors"][seat]
            while picked.total() < count and (left := list(Counter(mats[mat]) - picked)):
                picked[self.rng.choice([color for color in left if (color == own) == own_first] or left)] += 1
            return tidy(picked)

        return {"take": pick(CENTER, take, own_first=True), "give": pick(seat, give, own_first=False)}

    def _shares(self, screen: Screen, mix: bool) -> Mats:
        colors, goal = screen.table["colors"], _goal(screen)
        shares = {seat: {color: goal[color]} for seat, color in colors.items()}
        needs = {seat: screen.table["progress"][seat]["goal"] for seat in colors}
        while mix and any(len(it) == 1 or it.get(colors[seat], 0) >= needs[seat] for seat, it in shares.items()):
            pile = self.rng.sample(list(Counter(goal).elements()), size(goal))
            shares = {seat: tidy(Counter(pile[at :: len(colors)])) for at, seat in enumerate(colors)}
        return shares

    def act(self, decision: Decision) -> Gesture:
        kind, value, seat = decision.prompt.kind, decision.move.value, decision.seat
        self.mats.own_colors = decision.screen.table["colors"]
        if kind == "effect" and value["take"] == value["give"]:
            (color,) = value["take"]
            (mine,), (theirs,) = (self.mats.described(f"1 {color}", mat) for mat in (seat, CENTER))
            yield from self.arm(seat).carry(self.mats.plan({mine: CENTER, theirs: seat}))
        if kind in ("effect", "seed", "share"):
            yield from self._lay(_after(decision), seat)
        elif decision.prompt.on_table and self._deck:
            yield from self._deck.lay(self._deck.card_for(decision.screen.table["turn"]), self.arm(seat))

    def closing_button(self, decision: Decision) -> Button | None:
        return "roll" if decision.prompt.kind == "effect" and not self._deck else None

    def arrange(self, screen: Screen, seat: str) -> Gesture:
        yield from self._lay(self._pictured(screen), seat)
        if self._deck and self._deck.differs(screen):
            yield from self._deck.clear(self.arm(seat))

    def follow(self, step: str, screen: Screen, seat: str) -> Gesture:
        """Where a step leaves the color open, the player chooses among the pieces that they have just moved."""
        found = re.fullmatch(r"(?:Put (\w+) back in|Take (\w+) back from) the center\.", step)
        if not found:
            yield from super().follow(step, screen, seat)
            return
        form = {prompt.kind: prompt.form or {} for prompt in screen.prompts}["effect"]
        source, target, before = (seat, CENTER, form["mine"]) if found[1] else (CENTER, seat, form["center"])
        mats, count = self.mats.counts(), NUMBERS[found[1] or found[2]]
        just_moved = list((Counter(mats[source]) - Counter(before)).elements())
        if len(just_moved) < count:
            raise LookupError(step)
        yield from self._lay(moved(mats, source, target, Counter(self.rng.sample(just_moved, count))), seat)

    def fidget(self, seat: str) -> Gesture:
        return self.mats.fidget(seat, self.arm(seat))

    def tidy(self, screen: Screen, seat: str) -> Gesture:
        for mat in screen.unreadable or ((CENTER, seat) if screen.advice else ()):
            if mat in self.mats.keys:
                yield from self.mats.spread(mat, self.arm(seat if mat == CENTER else mat))

    # Slips

    def slips(self, decision: Decision, phones: Phones) -> Sequence[Slip]:
        screen, seat = decision.screen, decision.seat
        slips = [self.bump(decision, self.mats.keys[self.rng.choice((CENTER, seat))])]
        # A slip that wins the game on its way is over before it is one.
        if decision.prompt.kind != "effect" or _collectors(_after(decision), screen):
            return slips
        may_draw = not (self._deck or _is_last_turn(screen) or screen.table["next"] == seat)
        if may_draw and _after(decision) != screen.table["mats"]:
            slips.append(Slip("running ahead", partial(self._run_ahead, decision, phones), seat))
        return [*slips, *self._fouls(decision)]

    def _fouls(self, decision: Decision) -> Iterator[Slip]:
        screen, seat, after = decision.screen, decision.seat, _after(decision)
        before, card = screen.table["mats"], screen.table["card"]
        take, give = (size(decision.move.value[way]) for way in ("take", "give"))
        other = self.rng.choice([each for each in self.seats if each != seat])
        name, others = screen.names[seat], f"{screen.names[other]}'s mat"

        def one(mats: Mats, source: str, target: str, arm: str) -> partial[Gesture]:
            return partial(self._lay, moved(mats, source, target, {self.rng.choice(list(mats[source])): 1}), arm)

        source, target = (CENTER, seat) if take else (seat, CENTER)
        if size(after[source]) and not (take and give):
            call, rule = f"^{name} {'took' if take else 'put'} {take + give + 1}", WILD.get(card["roll"])
            yield Slip("one too many", one(after, source, target, seat), seat, call, (rule or CARDS[card["card"]]).rule)
        # With paper cards the next player may move before their card is down, so that is no foul.
        if self._deck and other == screen.table["next"]:
            return
        if size(before[other if take else seat]):
            act = one(before, other, seat, seat) if take else one(before, seat, other, seat)
            yield Slip("wrong mat", act, seat, f"{name}.* {'from' if take else 'to'} {others}", "center")
        if size(before[CENTER]):
            yield Slip("out of turn", one(before, CENTER, other, other), other, f"^{others}.* {name}'s turn", "turn")

    def _run_ahead(self, decision: Decision, phones: Phones) -> Gesture:
        """The next player draws, and does what their card says, while the first one's hand still hides the center."""
        first, center = self.arm(decision.seat), self.scene[self.mats.keys[CENTER]]
        seat, turn = decision.screen.table["next"], decision.screen.table["turn"]
        yield from first.carry_handful(self._loads(_after(decision)), withdraw=False)
        yield from first.reach((center.x, center.y))
        phones.link.press("roll")
        yield from until(lambda: phones.screen().call or phones.screen().table["turn"] > turn, ANSWER_S)
        if phones.screen().call.get("kind") == "question":
            phones.reply("yes", seat)
        screen, mats = phones.screen(seat), self.mats.counts()
        if screen.table["turn"] > turn and screen.table["card"]:
            card = CARDS[screen.table["card"]["card"]]
            exchange = self._exchange(screen, mats, seat, card.take, card.give)
            if bool(exchange["take"] and exchange["give"]) == bool(card.take and card.give):
                yield from self._lay(_exchanged(mats, seat, exchange), seat)
        yield from pause(0.3)
        yield from first.withdraw()

    # Hands

    def _lay(self, mats: Mats, seat: str) -> Gesture:
        loads = self._loads(mats)
        if len(loads) > MOST_BY_ONE_ARM:
            shares = {each: loads[at :: len(self.seats)] for at, each in enumerate(self.seats)}
            yield from together(*(self.arm(each).carry_handful(share) for each, share in shares.items()))
        elif len(loads) > 1 and self.rng.random() < HANDFUL_SHARE:
            yield from self.arm(seat).carry_handful(loads)
        else:
            yield from self.arm(seat).carry(loads)

    def _loads(self, mats: Mats) -> list[tuple[int, Thing]]:
        """Where the pieces go from mat to mat. Those that do not belong to this game come and go at once."""
        moves, fetch = self.mats.route(mats)
        for key in [key for key, mat in moves.items() if mat is None]:
            self.scene.remove(key)
        for color, mat in fetch:
            self.mats.add(self._piece(color), mat)
        targets = {key: mat for key, mat in moves.items() if mat}
        poses = {
            key: replace(piece, lying=size(mats[targets[key]]) <= ROOMY and self.rng.random() < LYING_SHARE)
            for key, piece in self.scene.all(Pyramid).items()
            if key in targets
        }
        return self.mats.plan(targets, poses)

    def _piece(self, color: str) -> Thing:
        if self.options.get("zoob_pieces"):
            return ZoobPiece(color)
        self._laid[color] += 1
        plastic = DEEP_ORANGE if color == "orange" and "misread" in self.scene.conditions else None
        return Pyramid(color, list(PYRAMID_MM)[self._laid[color] % len(PYRAMID_MM)], plastic=plastic)

    # For the demo

    def is_opening(self, screen: Screen) -> bool:
        return screen.table["phase"] not in ("play", "over")

    def is_automatic(self, prompt: Prompt) -> bool:
        return prompt.kind == "draw" and prompt.on_table

    def focus(self, screen: Screen, seat: str) -> list[Thing]:
        return [self.scene[self.mats.keys[mat]] for mat in (CENTER, seat)]


def _goal(screen: Screen) -> Counts:
    return {color: screen.table["in_play"][color] for color in screen.table["colors"].values()}


def _is_last_turn(screen: Screen) -> bool:
    return bool(screen.table["turn"] == screen.table["turn_limit"])


def _collectors(mats: Mats, screen: Screen) -> list[str]:
    """The seats whose mat holds every piece of their color, but for their head start."""
    colors, excused = screen.table["colors"], screen.head_starts
    return [seat for seat, color in colors.items() if mats[seat].get(color, 0) + excused[seat] >= totals(mats)[color]]


def _amounts(instruction: str) -> tuple[int, int]:
    """How many pieces an instruction says to take from the center, and to put there."""
    if "swap one" in instruction:
        return 1, 1
    take, give = (re.search(rf"{verb} (\d+)", instruction) for verb in ("take", "put"))
    return int(take[1]) if take else 0, int(give[1]) if give else 0


def _exchanged(mats: Mats, seat: str, exchange: Mapping[str, Counts]) -> Mats:
    return moved(moved(mats, CENTER, seat, exchange["take"]), seat, CENTER, exchange["give"])


def _after(decision: Decision) -> Mats:
    """The mats that the screen pictures, once the decision is carried out."""
    mats, value = decision.screen.table["mats"], decision.move.value
    if decision.prompt.kind == "share":
        return {CENTER: {}, **value}
    return _exchanged(mats, decision.seat, {"take": {}, "give": {value: 1}} if isinstance(value, str) else value)


TABLE = ZoinkTable
