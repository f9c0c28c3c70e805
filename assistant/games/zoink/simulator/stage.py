"""Zoink! on the virtual table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import ClassVar

from assistant.games.zoink.effects import Duty
from assistant.games.zoink.simulator.paper_deck import PaperDeck
from assistant.games.zoink.state import State
from assistant.rules.chance import Chance
from assistant.rules.contract import Game
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import Mats, as_sightings, moved, size, totals
from assistant.simulator.hands import Gesture, pause, together
from assistant.simulator.mats import MatsOnTable
from assistant.simulator.phones import Phones, until
from assistant.simulator.room import lay_mats
from assistant.simulator.scene import Scene
from assistant.simulator.stage import Cue, Options, Slip, Stage
from assistant.simulator.things import PYRAMID_MM, Pyramid, Thing, Zoob
from vision.sightings import CENTER, COLORS, PILE, Sighting

LYING_SHARE = 0.25
ROOMY = 16
"""On a mat with more pieces than this, people stand their pyramids up."""
HANDFUL_SHARE = 0.4
MOST_BY_ONE_ARM = 8
"""When more pieces than this have to move, everybody helps."""
SHOW_COLORS = ("red", "blue", "yellow", "green", "purple", "orange", "silver")
ANSWER_S = 3.0


class ZoinkStage(Stage[State]):
    """Each color starts on a mat of its own, as it comes out of its tube."""

    demo_options: ClassVar[Options] = {"trios": 3}

    def __init__(self, scene: Scene, game: Game[State], players: int, options: Options) -> None:
        super().__init__(scene, game, players, options)
        keys = lay_mats(scene, players)
        self.places = {seat: scene[keys[seat]] for seat in self.seats}
        self.mats = MatsOnTable(scene)
        self._laid = Counter[str]()
        palette = COLORS["zoob" if options.get("zoob_pieces") else "pyramid"]
        colors = self.rng.sample(palette, players)
        if scene.for_show:
            colors = [color for color in SHOW_COLORS if color in palette][:players]
        for seat, color in zip(self.seats, colors, strict=True):
            for _ in range(3 * int(options.get("trios", 5))):
                self.mats.add(self._piece(color), seat)
        self._unmixed = self.mats.counts()
        self._deck = PaperDeck(scene) if options.get("paper_deck") else None

    @classmethod
    def any_options(cls, rng: Random, players: int) -> Options:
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

    def shows(self, state: State) -> bool:
        if self._deck and self._deck.truth().top != (state.pile[-1] if state.pile else 0):
            return False
        return not state.mats or self.mats.counts() == self._wanted(state)

    def _wanted(self, state: State) -> Mats:
        if state.phase == "share" and totals(self._unmixed) != Counter(state.goal):
            return {CENTER: {}} | {seat: {color: state.goal[color]} for seat, color in state.colors.items()}
        return self._unmixed if state.phase in ("rolloff", "colors", "share") else state.mats

    def choose(self, state: State, prompt: Prompt) -> Move | None:
        move = super().choose(state, prompt)
        if prompt.kind == "draw" and prompt.on_table and self._deck and not prompt.waits_for:
            return Move(prompt.key, {"top": self._deck.card_for(state.turn_number)})
        if prompt.kind == "color":
            laid = [choice.value for choice in prompt.choices if choice.value in totals(self._unmixed)]
            return Move(prompt.key, self.rng.choice(laid)) if laid else move
        if prompt.kind == "share" and move:
            dealt = self.game.play(state, move, Chance(self.rng.getrandbits(32))).state
            return Move(prompt.key, {seat: dealt.mats[seat] for seat in self.seats})
        return move

    def arrange(self, state: State, seat: str) -> Gesture:
        yield from self._lay(self._wanted(state), seat)
        if self._deck and state.pile:
            yield from self._deck.lay(state.pile[-1], self.arm(seat))

    def act(self, cue: Cue[State]) -> Gesture:
        if cue.prompt.kind == "effect" and cue.after.mats == cue.before.mats:
            (color,) = cue.move.value["take"]
            swap = {self._any(cue.seat, color): CENTER, self._any(CENTER, color): cue.seat}
            yield from self.arm(cue.seat).carry(self.mats.plan(swap))
        yield from super().act(cue)

    def tidy(self, regions: Sequence[str], seat: str) -> Gesture:
        for mat in regions or (CENTER, seat):
            yield from self.mats.spread(mat, self.arm(seat if mat == CENTER else mat))

    def is_opening(self, state: State) -> bool:
        return state.phase not in ("play", "over")

    def is_chore(self, prompt: Prompt) -> bool:
        return prompt.kind == "draw" and prompt.on_table

    def focus(self, state: State, seat: str) -> list[Thing]:
        return [self.scene[self.mats.keys[mat]] for mat in (CENTER, seat)]

    def slips(self, cue: Cue[State], phones: Phones) -> Sequence[Slip]:
        slips = [self.bump(cue, self.mats.keys[self.rng.choice((CENTER, cue.seat))])]
        if cue.prompt.kind != "effect":
            return slips
        slips += [Slip(kind, partial(self._lay, mats, seat)) for kind, mats, seat in self._fouls(cue)]
        if cue.after.mats != cue.before.mats and any(prompt.may_run_ahead for prompt in self.game.prompts(cue.before)):
            slips.append(Slip("running ahead", lambda: self._run_ahead(cue, phones), foul=False))
        return slips

    def _fouls(self, cue: Cue[State]) -> list[tuple[str, Mats, str]]:
        """Each foul that the pieces allow: its name, the mats that it leaves, and whose arm commits it."""
        before, after, seat, duty = cue.before.mats, cue.after.mats, cue.seat, Duty.of(cue.before)
        assert duty, "an effect is a duty"
        other = self.rng.choice([each for each in self.seats if each != seat])
        fouls: list[tuple[str, Mats, str]] = []
        # With paper cards the next player may move before their card is down, so that is no foul.
        may_be_ahead = self._deck is not None and other == cue.before.next_seat

        def one(mats: Mats, source: str, target: str) -> Mats:
            return moved(mats, source, target, {self.rng.choice(list(mats[source])): 1})

        source, target = (CENTER, seat) if duty.take else (seat, CENTER)
        if size(after[source]) and not (duty.take and duty.give):
            fouls.append(("one too many", one(after, source, target), seat))
        if size(before[other if duty.take else seat]) and not may_be_ahead:
            fouls.append(("wrong mat", one(before, other, seat) if duty.take else one(before, seat, other), seat))
        if size(before[CENTER]) and not may_be_ahead:
            fouls.append(("out of turn", one(before, CENTER, other), other))
        # A slip that wins the game on its way is over before it is one.
        return [] if cue.after.winners else fouls

    def _run_ahead(self, cue: Cue[State], phones: Phones) -> Gesture:
        """The next player draws, and moves too, while the first one's hand still hides the center."""
        first, center = self.arm(cue.seat), self.scene[self.mats.keys[CENTER]]
        yield from first.carry_handful(self._loads(cue.after.mats), withdraw=False)
        yield from first.reach((center.x, center.y))
        phones.line.press("roll")
        yield from until(lambda: phones.call or phones.state.turn_number > cue.before.turn_number, ANSWER_S)
        if phones.call and phones.call.kind == "question":
            phones.reply("yes", cue.after.next_seat)
        if phones.state.owed:
            state = self.game.play(phones.state, cue.move, Chance(0)).state
            effect = next((prompt for prompt in self.game.prompts(state) if prompt.kind == "effect"), None)
            if effect and effect.seat and (move := self.choose(state, effect)):
                yield from self.arrange(self.game.play(state, move, Chance(0)).state, effect.seat)
        yield from pause(0.3)
        yield from first.withdraw()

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
        return self.scene.plan({key: self.mats.keys[mat] for key, mat in targets.items()}, poses)

    def _piece(self, color: str) -> Thing:
        if self.options.get("zoob_pieces"):
            return Zoob(color)
        self._laid[color] += 1
        return Pyramid(color, list(PYRAMID_MM)[self._laid[color] % len(PYRAMID_MM)])

    def _any(self, mat: str, color: str) -> int:
        return next(key for key, has in self.mats.pieces(mat).items() if has == color)


STAGE = ZoinkStage
