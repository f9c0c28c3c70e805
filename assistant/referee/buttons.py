"""What the roll and confirm buttons mean at each moment."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.referee.calls import Call
from assistant.referee.play import Play
from assistant.referee.view import Pick, prompt_id
from assistant.rules.moves import Button, Choice, Prompt, Refused
from assistant.storage.game_store import GameStore


class _Asked(NamedTuple):
    """A prompt or a call, as far as the panel cares."""

    id: str
    choices: Sequence[Choice]

    @property
    def picks(self) -> list[Pick]:
        return [Pick(self.id, choice.value) for choice in self.choices]


def _fits_beside(prompt: Prompt, move: Prompt) -> bool:
    """Whether a prompt stays on the panel while a move is entered there: one of the two has to leave roll free."""

    def is_on_confirm(asked: Prompt) -> bool:
        return all(choice.button == "confirm" for choice in asked.choices)

    return is_on_confirm(prompt) or (is_on_confirm(move) and not prompt.on_table)


class Buttons:
    def __init__(self, store: GameStore, play: Play) -> None:
        self._book = store
        self._play = play
        self.cursor: Pick | None = None
        """The choice that roll has stepped to, and that confirm would take."""

    def press(self, button: Button) -> Pick | None:
        """The answer that a press gives in a game, or None if it only moves the cursor. Raises Refused."""
        if button == "confirm" and self.cursor:
            pick, self.cursor = self.cursor, None
            return pick
        call, (calls, prompts) = self._play.call, self._asked()
        # A foul may have been mended a moment ago, so roll still tries to go on; a question takes the buttons.
        for ask in calls if call and call.kind in ("question", "consent") else prompts:
            if choice := next((choice for choice in ask.choices if choice.button == button), None):
                return Pick(ask.id, choice.value)
        menu = next((ask for ask in calls + prompts if not all(choice.button for choice in ask.choices)), None)
        if menu and button == "roll":
            self.step_through(menu)
            return None
        text = call.text if calls and call else self._book.game.status(self._book.state).text
        raise Refused(text + (" Press roll to choose, then confirm." if menu else ""))

    def step_through(self, ask: Call | _Asked) -> None:
        picks = _Asked(ask.id, ask.choices).picks
        self.cursor = picks[(picks.index(self.cursor) + 1) % len(picks)] if self.cursor in picks else picks[0]

    def drop_stale_cursor(self) -> None:
        calls, prompts = self._asked()
        if all(self.cursor not in ask.picks for ask in calls or prompts):
            self.cursor = None

    def _asked(self) -> tuple[list[_Asked], list[_Asked]]:
        """What the panel can answer: the open call, and the prompts that are no secret."""
        match, call = self._book.snapshot.match, self._play.call
        calls = [_Asked(call.id, call.choices)] if call and call.kind != "doubt" else []
        prompts = [prompt for prompt in self._book.prompts if prompt.choices and not prompt.secret]
        first = next((prompt for prompt in prompts if not prompt.waits_for), None)
        blind = self._play.detector.sighting is None or (call is not None and call.kind == "doubt")
        if first and first.on_table and blind:
            # The camera will not see this move, so roll steps through its choices instead of starting the next turn.
            free = (prompt for prompt in prompts if prompt is not first and not prompt.waits_for)
            prompts = [first, *(prompt for prompt in free if _fits_beside(prompt, first))]
        return calls, [_Asked(prompt_id(match, prompt), prompt.choices) for prompt in prompts if match]
