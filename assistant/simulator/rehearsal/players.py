"""The bots of a rehearsal. They know what really lies on the table, and hold the referee to it."""

from collections.abc import Callable
from typing import Any

from assistant.rules.chance import Chance
from assistant.rules.moves import Button, Move, Prompt
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.phones import NAMES, Phones, until
from assistant.simulator.rehearsal.mishaps import Mishaps
from assistant.simulator.rehearsal.tally import Tally
from assistant.simulator.stage import Cue, Slip, Stage

SLIP_SHARE = 0.1
HASTY_SHARE = 0.2
"""How often the next player presses the button at once, before the camera has seen the move."""
LINGER_SHARE = 0.05
PATIENCE_S = 6.0
"""How long people wait for the referee to see a move or a foul."""
GLANCE_S = 0.2
"""The least time between the referee's word and the next thing that anyone does."""
MOST_STEPS = 5000
MOST_STEPS_IN_VAIN = 6
"""A game is given up after this many steps, or after this many in a row that changed nothing."""


class Players:
    def __init__(
        self, stage: Stage[Any], phones: Phones, mishaps: Mishaps, tally: Tally, note: Callable[[str], None]
    ) -> None:
        self._stage, self._game, self._rng = stage, stage.game, stage.rng
        self._phones, self._mishaps, self._tally, self._note = phones, mishaps, tally, note
        self._slip: Slip | None = None
        self._accused = False
        self._heard: object = None
        self._die: object = None
        self._acted: set[str] = set()

    def play(self) -> Gesture:
        self._tally.games += 1
        yield from self._sit_down()
        in_vain = 0
        for _ in range(MOST_STEPS):
            before = self._phones.state
            if before is None or self._game.outcome(before) or in_vain > MOST_STEPS_IN_VAIN:
                break
            yield from self._step()
            in_vain = in_vain + 1 if self._phones.state == before else 0
        if self._phones.state is not None and self._game.outcome(self._phones.state):
            self._tally.finished += 1
        else:
            self._note(f"the game got stuck. {self._said()}")

    def listen(self) -> None:
        """Take note of what the referee shows. Call it after every frame."""
        call, match = self._phones.call, self._phones.view.snapshot.match
        if call and call.id != self._heard:
            self._accused |= call.kind == "foul"
            if not self._slip or (call.kind == "foul" and not self._slip.foul):
                self._tally.false_calls += 1
                self._note(f"false call: {call.text}")
        self._heard = call and call.id
        if match and match.die.face and match.die != self._die:
            self._die = match.die
            self._mishaps.tumble(match.die.face)

    def _sit_down(self) -> Gesture:
        phones, owned = self._phones, dict(self._stage.owned())
        for seat in self._stage.seats:
            phones.send(seat, "sit", name=NAMES[seat], seat=seat)
        phones.send("1", "choose", game=self._game.name, options=dict(self._stage.options))
        if owned:
            self._tally.moves += 1
            yield from self._wait_for(lambda: phones.view.counted == owned, "1")
            if (counted := phones.view.counted) != owned:
                self._tally.moves_missed += 1
                self._note(f"missed the count of {owned}, and has {counted}. {self._said()}")
                phones.send("1", "choose", pieces=owned)
        if refusal := phones.send("1", "start"):
            self._note(f"the game did not start: {refusal}")
        else:
            yield from self._catch_up("1")

    def _step(self) -> Gesture:
        state = self._phones.state
        if self._phones.call:
            yield from self._settle_call()
        elif found := self._next(state):
            prompt, move = found
            if prompt.on_table:
                after = self._game.play(state, move, Chance(0)).state
                yield from self._move(Cue(state, prompt, move, after, prompt.seat or "1"))
            else:
                yield from self._answer(prompt, move)
        else:
            self._acted.clear()
            yield from pause(1)

    def _next(self, state: Any) -> tuple[Prompt, Move] | None:
        for prompt in self._game.prompts(state):
            if prompt.key not in self._acted and (move := self._stage.choose(state, prompt)):
                return prompt, move
        return None

    # Moves on the table

    def _move(self, cue: Cue[Any]) -> Gesture:
        stage, rng = self._stage, self._rng
        self._tally.moves += 1
        self._mishaps.tempt(stage.places[rng.choice([seat for seat in stage.seats if seat != cue.seat])])
        if rng.random() < SLIP_SHARE and (slips := stage.slips(cue, self._phones)):
            yield from self._slip_up(cue, rng.choice(slips))
            return
        stage.arm(cue.seat).dawdle_s = rng.uniform(1, 4) if rng.random() < LINGER_SHARE else 0
        yield from stage.act(cue)
        if rng.random() < HASTY_SHARE and not self._mishaps.hands and (button := self._hasty_button(cue)):
            yield from self._press_at_once(cue, button)
        else:
            yield from self._have_it_seen(cue)

    def _slip_up(self, cue: Cue[Any], slip: Slip) -> Gesture:
        tally = self._tally
        tally.slips += 1
        tally.slip_kinds[slip.kind] += 1
        self._slip, self._accused, missed = slip, False, tally.moves_missed
        yield from slip.act()
        if slip.foul:
            yield from self._wait_for(lambda: self._phones.call, cue.seat)
            handled, said = bool(self._phones.call), self._said()
            yield from self._stage.arrange(cue.after, cue.seat)
        yield from self._have_it_seen(cue)
        if not slip.foul:
            handled, said = not self._accused and tally.moves_missed == missed, self._said()
        tally.slips_called += handled
        if not handled:
            self._note(f"the slip '{slip.kind}' was not {'called' if slip.foul else 'followed'}. {said}")
        self._slip = None

    def _hasty_button(self, cue: Cue[Any]) -> Button | None:
        """The button that ends this turn, if the table stays as it is when it is pressed."""
        if self._stage.shows(cue.before) or not (found := self._next(cue.after)) or not found[0].checks_table:
            return None
        prompt, move = found
        stays = self._stage.shows(self._game.play(cue.after, move, Chance(0)).state)
        return _button(prompt, move) if stays else None

    def _press_at_once(self, cue: Cue[Any], button: Button) -> Gesture:
        self._phones.line.press(button)
        yield from until(lambda: not self._phones.view.checking, PATIENCE_S)
        turn_is_over = all(prompt.key != cue.prompt.key for prompt in self._game.prompts(self._phones.state))
        if turn_is_over:
            yield from self._check_turn(cue.seat)
        else:
            yield from self._have_it_seen(cue)

    def _have_it_seen(self, cue: Cue[Any]) -> Gesture:
        """Wait until the referee has what is on the table, and else enter the move by hand."""
        phones = self._phones
        yield from self._wait_for(self._agreed, cue.seat)
        if not self._stage.shows(phones.state):
            view = phones.view
            self._tally.moves_missed += 1
            self._note(f"missed '{cue.prompt.text}', done as {cue.move.value}. {self._said()}")
            if view.camera.state == "watching" and not (view.call or view.todo):
                self._silent_error()
            if phones.call:
                phones.reply("camera")
            for prompt in self._game.prompts(phones.state):
                if prompt.key == cue.prompt.key:
                    phones.answer(prompt, cue.move)
            yield from self._catch_up(cue.seat)
        elif phones.state == cue.before:
            self._acted.add(cue.prompt.key)
        yield from pause(GLANCE_S)

    def _agreed(self) -> bool:
        view = self._phones.view
        return not self._phones.call and view.camera.state != "busy" and self._stage.shows(self._phones.state)

    def _wait_for(self, done: Callable[[], object], seat: str) -> Gesture:
        """Wait for the referee once idle hands are away, and once more after following its advice."""
        while self._mishaps.hands and not done():
            yield
        yield from until(done, PATIENCE_S)
        view = self._phones.view
        if not done() and not self._phones.call and (view.call or view.camera.state == "unsure"):
            said = self._said()
            yield from self._stage.tidy(view.camera.unsure, seat)
            yield from until(done, PATIENCE_S)
            if done():
                self._tally.advised += 1
                self._note(f"seen only after tidying. {said}")

    # Answers on the panel and on phones

    def _answer(self, prompt: Prompt, move: Move) -> Gesture:
        phones, seat = self._phones, prompt.seat or "1"
        while prompt.checks_table and self._mishaps.hands:
            yield
        before = phones.state
        if prompt not in self._game.prompts(before):
            return
        was_shown = self._stage.shows(before)
        button = _button(prompt, move)
        if button and self._first_on(button) == prompt and self._rng.random() < 0.5:
            phones.line.press(button)
        else:
            phones.answer(prompt, move)
        yield
        yield from until(lambda: not phones.view.checking, PATIENCE_S)
        if phones.state != before:
            self._acted.clear()
            if not was_shown and not phones.call:
                self._silent_error()
            yield from self._catch_up(seat)
        yield from pause(GLANCE_S)

    def _first_on(self, button: Button) -> Prompt | None:
        public = (prompt for prompt in self._game.prompts(self._phones.state) if not prompt.secret)
        return next((prompt for prompt in public if any(choice.button == button for choice in prompt.choices)), None)

    def _settle_call(self) -> Gesture:
        """Nobody slipped, so the players overrule a call and say yes to a question."""
        yield from until(lambda: not self._phones.call, 1)
        if call := self._phones.call:
            values = [choice.value for choice in call.choices]
            self._phones.reply("camera" if "camera" in values else values[0])
            self._acted.clear()
            yield
            yield from self._catch_up("1")

    def _check_turn(self, seat: str) -> Gesture:
        if not self._stage.shows(self._phones.state) and not self._phones.call:
            self._silent_error()
            yield from self._catch_up(seat)

    def _catch_up(self, seat: str) -> Gesture:
        """Make the table follow the referee, as when it has dealt tiles or taken a move by phone."""
        if not self._stage.shows(self._phones.state):
            yield from self._stage.arrange(self._phones.state, seat)
            yield from until(lambda: self._agreed() and not self._phones.view.todo, PATIENCE_S)

    def _silent_error(self) -> None:
        self._tally.silent_errors += 1
        tracked, truth = self._game.expected(self._phones.state).contents(), self._stage.truth().contents()
        wrong = {name: (held, truth.get(name)) for name, held in tracked.items() if held != truth.get(name)}
        self._note(f"silent error; as tracked and as it lies: {wrong}")

    def _said(self) -> str:
        view = self._phones.view
        words = [view.call.text if view.call else "", *view.todo, view.camera.text]
        return f"The referee says: {' '.join(filter(None, words))}"


def _button(prompt: Prompt, move: Move) -> Button | None:
    return next((choice.button for choice in prompt.choices if choice.value == move.value), None)
