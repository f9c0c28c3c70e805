"""Bots at a real table. They answer as a phone would, and the to-do line asks people to move their pieces."""

from random import Random

from assistant.referee.commands import Answer
from assistant.referee.view import View, prompt_id
from assistant.storage.records import BOTS

THINK_S = 2.0
"""Time for people to take in one step before a bot makes the next."""


class BotDriver:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._due: tuple[int, float] | None = None
        """The version that the bots are thinking about, and when they answer."""

    def answer(self, view: View, now: float) -> Answer | None:
        match, seats = view.snapshot.match, view.snapshot.seats_of(BOTS)
        held_up = view.todo or view.checking or view.camera.state == "busy" or (view.call and view.call.kind != "doubt")
        if not (match and seats) or match.paused or held_up:
            self._due = None
            return None
        if self._due is None or self._due[0] != view.version:
            self._due = (view.version, now + THINK_S)
        if now < self._due[1]:
            return None
        self._due = None
        people_to_move = False
        people_look = any(prompt.needs_human_check and prompt.seat not in seats for prompt in view.prompts)
        for prompt in view.prompts:
            if prompt.needs_human_check and people_look:
                continue
            move = view.game.bot(view.state, prompt, self._random)
            mine = prompt.seat in seats or len(seats) == len(view.snapshot.seats)
            # Some turns can end with the table unchanged, and a bot must not end one that a person is still pondering.
            if move and mine and not (prompt.checks_table and people_to_move):
                return Answer(prompt_id(match, prompt), move.value)
            people_to_move = people_to_move or bool(move and prompt.on_table)
        return None
