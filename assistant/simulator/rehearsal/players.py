"""The bots of a rehearsal. They play by their screens, and count each time that a screen and the table disagree."""

import re
from collections.abc import Callable, Generator

from assistant.rules.moves import Button, Prompt
from assistant.rules.pieces import size, transfers
from assistant.simulator.hands import FRAME_S, Gesture, pause
from assistant.simulator.phones import NAMES, Json, Phones, Screen, until
from assistant.simulator.rehearsal.disturbances import Disturbances
from assistant.simulator.rehearsal.tally import Tally
from assistant.simulator.table import Decision, SimulatedTable, Slip

SLIP_SHARE = 0.1
HASTY_SHARE = 0.2
"""How often the next player presses the button at once, before the camera has seen the move."""
LINGER_SHARE = 0.05
FIDGET_SHARE = 0.3
LOOKING_S = 1.0
"""How long it takes to look at a place that the camera asks about, and tap."""
MISREAD = {"orange", "red"}
PATIENCE_S = 6.0
"""How long people wait for the referee to see a move, a foul or its mending."""
GLANCE_S = 0.2
"""The least time between the referee's word and the next thing that anyone does."""
MOST_STEPS = 5000
MOST_STEPS_IN_VAIN = 6
"""A game is given up after this many steps, or after this many in a row that changed nothing."""


class RehearsalBots:
    """All the players of one game. `play` is the whole game as one gesture, and fills the tally."""

    def __init__(
        self, table: SimulatedTable, phones: Phones, room: Disturbances, tally: Tally, note: Callable[[str], None]
    ) -> None:
        self._table, self._rng, self._phones = table, table.rng, phones
        self._room, self._tally, self._note = room, tally, note
        self._slip: Slip | None = None
        self._last_call: object = None
        self._last_die: object = None
        self._interrupted_move = -1
        self._question: tuple[object, int] = None, 0
        """The camera's question, and for how many frames it has been shown."""
        self._answered = 0
        self._done: set[str] = set()
        """Prompts that were answered with a move that leaves the table looking the same."""

    @property
    def _screen(self) -> Screen:
        return self._phones.screen()

    def play(self) -> Gesture:
        self._tally.games += 1
        self._tally.color_questions += [0] * ("misread" in self._table.scene.conditions)
        yield from self._sit_down()
        in_vain = 0
        for _ in range(MOST_STEPS):
            before = self._screen
            if before.json["phase"] != "playing" or in_vain > MOST_STEPS_IN_VAIN:
                break
            if before.question:
                yield from self._patiently(lambda: not self._screen.question)
            elif before.call:
                yield from self._dismiss_call()
            elif decision := next(self._table.decisions(self._phones, self._done), None):
                yield from (self._move if decision.prompt.on_table else self._answer)(decision)
            elif before.advice:
                yield from self._wait_for(lambda: not self._screen.advice, "1")
            else:
                yield from pause(1)
            in_vain = in_vain + (not before.question) if self._screen.table == before.table else 0
        self._check_winners()

    def read_screen(self) -> None:
        """Judge each new call, question and piece of advice. Call this after every frame."""
        screen = self._screen
        call, die = screen.json["call"], screen.game.get("die")
        if screen.question:
            self._look_and_answer(screen.question)
            return
        # A call keeps its id while its words change, and during a foul each wording has to be true.
        identity = call and (call["id"], call["text"] if self._slip and self._slip.call else "")
        if call and identity != self._last_call and not self._is_right_call(screen):
            if call["kind"] != "foul":
                self._count_interruption(call["text"])
            excused = call["kind"] == "question" and self._slip and not self._slip.call
            if screen.call and not excused:
                self._tally.false_calls += 1
                self._note(f"false call{f' during the slip {self._slip.kind!r}' if self._slip else ''}: {call['text']}")
        self._last_call = identity
        if die and die["face"] and die != self._last_die:
            self._last_die = die
            self._room.tumble(die["face"])

    def _look_and_answer(self, question: Json) -> None:
        frames = self._question[1] + 1 if self._question[0] == question["id"] else 0
        self._question = question["id"], frames
        if frames * FRAME_S < LOOKING_S:
            return
        colors, self._question = self._table.answer_camera(self._phones), (None, 0)
        self._answered += 1
        words = f"{question['text']} Offered {list(question['place']['contents'])}, and it is {colors}."
        if self._tally.color_questions and question["text"].startswith("Which color") and MISREAD & set(colors):
            self._tally.color_questions[-1] += 1
            self._note(f"question about the misread color: {words}")
        else:
            self._count_interruption(words)

    def _patiently(self, done: Callable[[], object]) -> Gesture:
        """Wait for the referee, and start over after each of the camera's questions."""
        for _ in range(MOST_STEPS_IN_VAIN):
            answered = self._answered
            yield from until(done, PATIENCE_S)
            if done() or (self._answered == answered and not self._screen.question):
                return

    def _is_right_call(self, screen: Screen) -> bool:
        """Whether the screen says who made the present foul and what it was, or asks about just that."""
        slip, call = self._slip, screen.call
        if not (slip and slip.call and call):
            return False
        if call["kind"] == "question":
            return screen.named(call["text"]) == [slip.seat] and self._table.confirms(call["text"], screen)
        return bool(re.search(slip.call, call["text"])) and (call["rule"] or {}).get("key") == slip.rule

    def _check_winners(self) -> None:
        screen = self._screen
        if not (outcome := screen.game.get("outcome")):
            self._note(f"the game got stuck. {self._said()}")
        elif (won := set(self._table.winners(screen))) == set(outcome["winners"]) == set(screen.named(outcome["text"])):
            self._tally.finished += bool(won)
        else:
            self._note(f"wrong winner: the table shows {[NAMES[seat] for seat in sorted(won)]}, the screen {outcome}")

    def _sit_down(self) -> Gesture:
        phones, owned = self._phones, dict(self._table.owned())
        for seat in self._table.seats:
            phones.send(seat, "sit", name=NAMES[seat], seat=seat)
        phones.send("1", "choose", game=self._table.game.name, options=dict(self._table.options))
        if owned:
            self._tally.moves += 1
            yield from self._wait_for(lambda: self._screen.json["lobby"]["pieces"] == owned, "1")
            if (counted := self._screen.json["lobby"]["pieces"]) != owned:
                if self._tally.color_questions:  # With no totals yet, nothing could tell the camera.
                    self._tally.color_questions[-1] += 1
                else:
                    self._tally.moves_missed += 1
                self._note(f"missed the count of {owned}, and has {counted}. {self._said()}")
                phones.send("1", "choose", pieces=owned)
        if refusal := phones.send("1", "start"):
            self._note(f"the game did not start: {refusal}")
        else:
            yield from self._copy_screen("1")

    # Moves on the table

    def _move(self, decision: Decision) -> Gesture:
        table, rng = self._table, self._rng
        self._tally.moves += 1
        if "fidgeting" in table.scene.conditions and rng.random() < FIDGET_SHARE:
            yield from table.fidget(rng.choice(table.seats))
        self._room.maybe_begin(table.places[rng.choice([seat for seat in table.seats if seat != decision.seat])])
        if rng.random() < SLIP_SHARE and (slips := table.slips(decision, self._phones)):
            yield from self._make_slip(decision, rng.choice(slips))
            return
        table.arm(decision.seat).dawdle_s = rng.uniform(1, 4) if rng.random() < LINGER_SHARE else 0
        yield from table.act(decision)
        is_hasty = rng.random() < HASTY_SHARE and not self._room.hands and not table.matches(decision.screen)
        if is_hasty and (button := table.closing_button(decision)):
            self._phones.link.press(button)
            yield from until(lambda: not self._screen.json["checking"], PATIENCE_S)
            if not (
                self._is_open(decision.prompt)
                or self._screen.call
                or self._screen.question
                or table.matches(self._screen)
            ):
                self._count_silent_error()
                yield from self._copy_screen(decision.seat)
        yield from self._await_move(decision)

    def _make_slip(self, decision: Decision, slip: Slip) -> Gesture:
        tally, self._slip = self._tally, slip
        tally.slips += 1
        tally.slip_kinds[slip.kind] += 1
        false_calls, missed = tally.false_calls, tally.moves_missed
        yield from slip.act()
        fault = ""
        if slip.call:
            if fault := (yield from self._mend(slip)):
                yield from self._copy_screen(slip.seat)
            if self._screen.table == decision.screen.table:
                yield from self._table.act(decision)
        yield from self._await_move(decision)
        if tally.false_calls > false_calls:
            fault = fault or "drew a false call"
        elif not slip.call and tally.moves_missed > missed:
            fault = "was not followed"
        tally.slips_called += not fault
        if fault:
            self._note(f"the slip {slip.kind!r} {fault}")
        self._slip = None

    def _mend(self, slip: Slip) -> Generator[None, None, str]:
        """Wait for the call and do its steps, once. Returns what went wrong, if anything did."""
        yield from self._wait_for(lambda: self._screen.call, slip.seat)
        if self._screen.call.get("kind") == "question" and self._is_right_call(self._screen):
            self._phones.reply("yes", slip.seat)
        yield from pause(GLANCE_S)
        screen, said, before = self._phones.screen(slip.seat), self._said(), self._table.mats.counts()
        if screen.call.get("kind") != "foul":
            return f"was not called. {said}"
        for step in screen.call["steps"]:
            try:
                yield from self._table.follow(step, screen, slip.seat)
            except LookupError:
                return f"has a step that cannot be followed: {step!r}. {said}"
        if sum(map(size, transfers(before, self._table.mats.counts()).values())) > slip.pieces:
            return f"has steps that move more pieces than were wrong. {said}"
        yield from self._wait_for(lambda: not (self._screen.call or self._screen.question), slip.seat)
        return f"was not mended by its steps. {said} Afterward: {self._said()}" if self._screen.call else ""

    def _await_move(self, decision: Decision) -> Gesture:
        """Wait until the screen shows what is on the table, and else enter the move by hand."""
        yield from self._wait_for(self._agrees, decision.seat)
        screen = self._screen
        if not self._table.matches(screen):
            self._tally.moves_missed += 1
            self._note(f"missed {decision.prompt.text!r}, done as {decision.move.value}. {self._said()}")
            if screen.json["camera"]["state"] == "watching" and not (screen.json["call"] or screen.json["todo"]):
                self._count_silent_error()
            if screen.call:
                self._phones.reply("camera")
            self._phones.answer(decision.prompt, decision.move)
        elif screen.table == decision.screen.table:
            self._done.add(decision.prompt.key)
        yield from self._copy_screen(decision.seat)
        yield from pause(GLANCE_S)

    def _agrees(self) -> bool:
        screen = self._screen
        is_open = screen.call or screen.question or screen.json["camera"]["state"] == "busy"
        return not is_open and self._table.matches(screen)

    def _wait_for(self, done: Callable[[], object], seat: str) -> Gesture:
        """Wait for the referee once idle hands are away, and once more if there is something to tidy."""
        while self._room.hands and not done():
            yield
        yield from self._patiently(done)
        if not done():
            said, before = self._said(), dict(self._table.scene.things)
            yield from self._table.tidy(self._phones.screen(seat), seat)
            if self._table.scene.things != before:
                self._count_interruption(f"the players had to tidy. {said}")
                yield from self._patiently(done)

    def _copy_screen(self, seat: str) -> Gesture:
        """Do what the screen's picture asks for: set up, hand out prizes, or show a move that was entered by hand."""
        before = dict(self._table.scene.things)
        yield from self._table.arrange(self._phones.screen(seat), seat)
        if self._table.scene.things != before:
            yield from self._patiently(lambda: self._agrees() and not self._screen.json["todo"])

    # Answers on the panel and on phones

    def _answer(self, decision: Decision) -> Gesture:
        while self._room.hands:
            yield
        yield from self._table.act(decision)
        before = self._screen
        matched = self._table.matches(before)
        if (button := self._button_for(decision)) and self._rng.random() < 0.5:
            self._phones.link.press(button)
        else:
            self._phones.answer(decision.prompt, decision.move)
        yield
        yield from self._patiently(lambda: not (self._screen.json["checking"] or self._screen.question))
        if self._screen.table != before.table:
            if not matched and not self._screen.call:
                self._count_silent_error()
            yield from self._copy_screen(decision.seat)
        yield from pause(GLANCE_S)

    def _button_for(self, decision: Decision) -> Button | None:
        """The panel's button that gives this answer, unless a more pressing prompt has that button."""
        button = next((each.button for each in decision.prompt.choices if each.value == decision.move.value), None)
        public = (prompt for prompt in self._screen.prompts if not prompt.secret)
        first = next((prompt for prompt in public if any(each.button == button for each in prompt.choices)), None)
        return button if first == decision.prompt else None

    def _is_open(self, prompt: Prompt) -> bool:
        return any(each.key == prompt.key for each in self._screen.prompts)

    def _dismiss_call(self) -> Gesture:
        """Nobody slipped, so the players overrule a call and say yes to a question."""
        yield from until(lambda: not self._screen.call, 1)
        if call := self._screen.call:
            values = [choice["value"] for choice in call["choices"]]
            self._phones.reply("camera" if "camera" in values else values[0])
            yield
            yield from self._copy_screen("1")

    def _count_interruption(self, words: str) -> None:
        self._tally.interruptions += self._interrupted_move != self._tally.moves
        self._interrupted_move = self._tally.moves
        self._note(f"interruption: {words}")

    def _count_silent_error(self) -> None:
        self._tally.silent_errors += 1
        self._note(f"silent error: the screen does not show the table, which has {self._table.truth().contents()}")

    def _said(self) -> str:
        json = self._screen.json
        call = json["call"] or {"text": "", "steps": ()}
        words = [call["text"], *call["steps"], *json["todo"], json["camera"]["text"]]
        return f"The referee says: {' '.join(filter(None, words))}"
