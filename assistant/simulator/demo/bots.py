"""The demo's bots. They play at a pace that can be followed, and put up with whatever the visitor does."""

from collections.abc import Callable

from assistant.simulator.demo.visitor import Visitor
from assistant.simulator.hands import Gesture, pause
from assistant.simulator.phones import Json, Phones, Screen, until
from assistant.simulator.table import Decision, SimulatedTable

CALM_MM_PER_S = 650.0
THINK_S = 1.1
"""Before each answer: time to read the card, or to see the die land."""
SECOND_THOUGHTS_S = 2.5
"""After the visitor's move, which a bot's draw would close: time to change it, or to cheat."""
PATIENCE_S = 8.0
READ_CALL_S = 3.5
"""How long a bot leaves a call standing, so that it can be read."""
SLIP_SHARE = 0.15
"""When bots are among themselves."""


class DemoBots:
    """The players of every seat that no visitor has. `play` is an endless gesture."""

    def __init__(self, table: SimulatedTable, phones: Phones, visitor: Visitor, clock: Callable[[], float]) -> None:
        self._table, self._phones, self._visitor, self._clock = table, phones, visitor, clock
        self.kept_seat: str | None = None
        """Waits for a visitor, so that no bot plays it."""
        self.asked_to_help = False
        """The visitor wants their move made for them, or the table put right."""
        for seat in table.seats:
            table.arm(seat).speed = CALM_MM_PER_S

    def skip_opening(self) -> None:
        """Answer for everyone until the first real turn."""
        while self._table.is_opening(self._phones.screen()):
            decision = next(self._table.decisions(self._phones), None)
            if decision is None or self._phones.answer(decision.prompt, decision.move):
                return

    def play(self) -> Gesture:
        while True:
            yield from pause(0.2)
            if self._is_on(screen := self._phones.screen()) and self._visitor.hand is None:
                yield from self._step(screen)

    def _is_on(self, screen: Screen) -> bool:
        return screen.game.get("name") == self._table.game.name and not screen.game["paused"]

    def _step(self, screen: Screen) -> Gesture:
        helping, self.asked_to_help = self.asked_to_help, False
        if screen.advice and screen.json["camera"]["state"] == "unsure":
            yield from self._table.tidy(screen, self._table.seats[-1])
            yield from pause(THINK_S)
        if screen.question:
            if helping or len(self._bots()) == len(self._table.seats):
                self._table.answer_camera(self._phones)
            return
        if not self._table.matches(screen):
            if helping or screen.json["camera"]["overruled"] or not self._visitor.has_moved:
                yield from self._table.arrange(screen, screen.game["status"]["seat"] or "1")
            return
        self._visitor.has_moved = False
        if screen.call:
            self._answer_question(screen.call)
        elif helping or not self._phones.link.current.bots_wait:
            yield from self._take_turn(helping)

    def _take_turn(self, helping: bool) -> Gesture:
        """Give the first answer that is due from a bot, unless it would end a move that the visitor is still in."""
        bots, visitor_is_due = self._bots(), False
        for decision in list(self._table.decisions(self._phones)):
            prompt, is_automatic = decision.prompt, self._table.is_automatic(decision.prompt)
            if prompt.seat not in (*bots, None) and not (helping or is_automatic):
                visitor_is_due |= prompt.on_table
            elif not (visitor_is_due and (is_automatic or not prompt.on_table)):
                if not helping:
                    yield from pause(THINK_S)
                    if self._clock() - self._visitor.touched_at < SECOND_THOUGHTS_S:
                        return
                if self._is_current(decision) and self._table.matches(decision.screen):
                    yield from (self._move if prompt.on_table else self._answer)(decision)
                    if self._is_on(screen := self._phones.screen()) and self._table.matches(screen):
                        yield from self._table.arrange(screen, decision.seat)
                return

    def _is_current(self, decision: Decision) -> bool:
        return self._phones.screen().table == decision.screen.table

    def _bots(self) -> list[str]:
        seats = self._phones.screen().json["seats"]
        return [seat["seat"] for seat in seats if seat["bot"] and seat["seat"] != self.kept_seat]

    def _answer_question(self, call: Json) -> None:
        """A bot agrees to an undo, and among bots alone to anything."""
        bots = self._bots()
        if bots and call["choices"] and (call["kind"] == "consent" or len(bots) == len(self._table.seats)):
            self._phones.reply(call["choices"][0]["value"], bots[-1])

    def _answer(self, decision: Decision) -> Gesture:
        phones = self._phones
        yield from self._table.act(decision)
        phones.answer(decision.prompt, decision.move)
        yield from until(lambda: not phones.screen().json["checking"], PATIENCE_S)
        if (call := phones.screen().call).get("kind") == "question":
            yield from pause(READ_CALL_S)
            if phones.screen().call == call and self._table.matches(decision.screen):
                phones.reply(call["choices"][0]["value"])

    def _move(self, decision: Decision) -> Gesture:
        table, phones = self._table, self._phones
        among_bots = len(self._bots()) == len(table.seats)
        fouls = [slip for slip in table.slips(decision, phones) if slip.call] if among_bots else []
        if fouls and table.rng.random() < SLIP_SHARE:
            foul = table.rng.choice(fouls)
            yield from foul.act()
            yield from until(lambda: phones.screen().call, PATIENCE_S)
            yield from pause(READ_CALL_S)
            yield from table.arrange(decision.screen, foul.seat)
        yield from table.act(decision)
        yield from until(lambda: not self._is_on(phones.screen()) or table.matches(phones.screen()), PATIENCE_S)
        # What the camera has missed, or cannot see, as with a swap of two of one color, is entered on the phone.
        if self._is_current(decision) and not self._visitor.has_moved:
            phones.answer(decision.prompt, decision.move)
