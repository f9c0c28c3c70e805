"""The demo's bots. They play at a pace that can be followed, and put up with whatever the visitor does."""

from collections.abc import Callable
from typing import Any

from assistant.referee.calls import Call
from assistant.referee.view import View
from assistant.rules.chance import Chance
from assistant.rules.moves import Move, Prompt
from assistant.simulator.demo.visitor import Visitor
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.phones import Phones, until
from assistant.simulator.stage import Cue, Stage

CALM_MM_PER_S = 650.0
THINK_S = 1.1
"""Before each answer: time to read the card, or to see the die land."""
SECOND_THOUGHTS_S = 2.5
"""After the visitor's move, which a bot's draw would close: time to change it, or to cheat."""
PATIENCE_S = 8.0
SHAME_S = 3.5
"""How long a bot leaves a call standing, so that it can be read."""
SLIP_SHARE = 0.15
"""When bots are among themselves."""


class Bots:
    def __init__(
        self,
        stage: Stage[Any],
        phones: Phones,
        visitor: Visitor,
        clock: Callable[[], float],
    ) -> None:
        self._stage, self._game, self._phones, self._visitor = stage, stage.game, phones, visitor
        self._clock = clock
        self._acted: set[str] = set()
        self.kept_seat: str | None = None
        """Waits for a visitor, so that no bot plays it."""
        self.asked_to_help = False
        """The visitor wants their move made for them, or the table put right."""
        for seat in stage.seats:
            stage.arm(seat).speed = CALM_MM_PER_S

    def skip_opening(self) -> None:
        """Answer for everyone until the first real turn."""
        while self._stage.is_opening(state := self._phones.state) and (found := self._moves(state)):
            if self._phones.answer(*found[0]):
                return

    def play(self) -> Gesture:
        while True:
            yield from pause(0.2)
            view = self._phones.view
            if self._is_on(view) and self._visitor.hand is None:
                yield from self._step(view.state)

    def _is_on(self, view: View) -> bool:
        return view.game.name == self._game.name and view.snapshot.match is not None and not view.snapshot.match.paused

    def _step(self, state: Any) -> Gesture:
        helping, self.asked_to_help = self.asked_to_help, False
        view = self._phones.view
        if view.call and view.call.kind == "doubt" and view.camera.state == "unsure":
            yield from self._stage.tidy(view.camera.unsure, self._stage.seats[-1])
            yield from pause(THINK_S)
        if not self._stage.shows(state):
            if helping or not self._visitor.has_moved:
                yield from self._stage.arrange(state, self._game.status(state).seat or "1")
            return
        self._visitor.has_moved = False
        if call := self._phones.call:
            self._answer_question(call)
        else:
            yield from self._take_turn(state, helping)

    def _take_turn(self, state: Any, helping: bool) -> Gesture:
        """Give the first answer that is due from a bot, unless it would end a turn that the visitor is still in."""
        bots, visitor_is_due = self._bots(), False
        for prompt, move in self._moves(state):
            is_chore = self._stage.is_chore(prompt)
            if prompt.seat not in (*bots, None) and not (helping or is_chore):
                visitor_is_due |= prompt.on_table
            elif not ((prompt.checks_table or is_chore) and visitor_is_due):
                if not helping:
                    yield from pause(THINK_S)
                    if self._clock() - self._visitor.touched_at < SECOND_THOUGHTS_S:
                        return
                if self._phones.state == state and self._stage.shows(state):
                    yield from (self._move if prompt.on_table else self._answer)(state, prompt, move)
                return

    def _bots(self) -> list[str]:
        return [seat.seat for seat in self._phones.view.snapshot.seats if seat.bot and seat.seat != self.kept_seat]

    def _moves(self, state: Any) -> list[tuple[Prompt, Move]]:
        prompts = [prompt for prompt in self._game.prompts(state) if prompt.key not in self._acted]
        return [(prompt, move) for prompt in prompts if (move := self._stage.choose(state, prompt))]

    def _answer_question(self, call: Call) -> None:
        """A bot agrees to an undo, and among bots alone to anything."""
        bots = self._bots()
        if bots and call.choices and (call.kind == "consent" or len(bots) == len(self._stage.seats)):
            self._phones.reply(call.choices[0].value, bots[-1])

    def _answer(self, state: Any, prompt: Prompt, move: Move) -> Gesture:
        phones = self._phones
        phones.answer(prompt, move)
        yield from until(lambda: not phones.view.checking, PATIENCE_S)
        self._acted.clear()
        if (call := phones.call) and call.kind == "question":
            yield from pause(SHAME_S)
            if phones.call == call and self._stage.shows(state):
                phones.reply(call.choices[0].value)

    def _move(self, state: Any, prompt: Prompt, move: Move) -> Gesture:
        stage, phones = self._stage, self._phones
        cue = Cue(state, prompt, move, self._game.play(state, move, Chance(0)).state, prompt.seat or stage.seats[-1])
        fouls = [slip for slip in stage.slips(cue, phones) if slip.foul]
        if fouls and len(self._bots()) == len(stage.seats) and stage.rng.random() < SLIP_SHARE:
            yield from stage.rng.choice(fouls).act()
            yield from until(lambda: phones.call, PATIENCE_S)
            yield from pause(SHAME_S)
            yield from stage.arrange(cue.after, cue.seat)
        else:
            yield from stage.act(cue)
        if stage.shows(state):
            self._acted.add(prompt.key)
        yield from until(lambda: phones.state is None or stage.shows(phones.state), PATIENCE_S)
        if phones.state == state and not (stage.shows(state) or self._visitor.has_moved):
            phones.answer(prompt, move)
