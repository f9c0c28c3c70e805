"""The game's bot at a real table: playing a seat, and giving hints. Both work from the view alone."""

from random import Random
from typing import Any

from assistant.referee.agenda import prompt_id
from assistant.referee.commands import Answer
from assistant.referee.view import View
from assistant.rules.chance import Chance
from assistant.rules.moves import Move, Prompt
from assistant.storage.records import BOTS
from i18n import joined, tr

THINK_S = 2.0
"""Time for people to take in one step before a bot makes the next."""


class BotDriver:
    """Answers for the bots' seats as a phone would. The screens ask people to move their pieces."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._due: tuple[int, float] | None = None
        """The version that the bots are thinking about, and when they answer."""

    def answer(self, view: View, now: float) -> Answer | None:
        match, seats = view.snapshot.match, view.snapshot.seats_of(BOTS)
        held_up = view.todo or view.checking or view.camera.state == "busy" or (view.call and view.call.blocks)
        if not (match and seats) or match.paused or view.bots_wait or held_up:
            self._due = None
            return None
        if self._due is None or self._due[0] != view.version:
            self._due = (view.version, now + THINK_S)
        if now < self._due[1]:
            return None
        self._due = None
        people_look = any(prompt.needs_human_check and prompt.seat not in seats for prompt in view.prompts)
        strengths = {seat.seat: seat.strength for seat in view.snapshot.seats}
        for prompt in view.prompts:
            mine = prompt.seat in seats or len(seats) == len(view.snapshot.seats)
            if not mine or view.agenda.discards(prompt) or (prompt.needs_human_check and people_look):
                continue
            if move := view.game.bot_at(strengths.get(prompt.seat or "", "usual"), view.state, prompt, self._random):
                return Answer(prompt_id(match, prompt), move.value)
        return None


def hint(view: View, device: str) -> dict[str, Any] | None:
    """What the bot would do with the first of this device's prompts, from what that seat may know."""
    match = view.snapshot.match
    for prompt in view.prompts:
        # Seeded by the moment, so that asking twice gives the same hint.
        mine = view.agenda.may_answer(device, prompt) and view.game.can_hint(view.state, prompt)
        if match and mine and (move := view.game.bot(view.state, prompt, Random(view.version))):
            return {"prompt": prompt_id(match, prompt), "text": _in_words(view, prompt, move), "value": move.value}
    return None


def _in_words(view: View, prompt: Prompt, move: Move) -> str:
    game, state = view.game, view.state
    label = next((choice.label for choice in prompt.choices if choice.value == move.value), None)
    choice = label and tr("I would choose “{label}”.", label=label)
    if prompt.on_table:
        # Luck of its own: a hint must not foretell the game's.
        after = game.play(state, move, Chance(0)).state
        if steps := game.repair_steps(after, game.expected(state)):
            return joined(*steps)
        return choice or tr("I would leave the table as it is.")
    return choice if choice and len(prompt.choices) > 1 else prompt.text
