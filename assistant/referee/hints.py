"""What the bot would do in a player's place, in words."""

from random import Random
from typing import Any

from assistant.referee.view import View, may_answer, prompt_id
from assistant.rules.chance import Chance
from assistant.rules.moves import Move, Prompt


def hint(view: View, device: str) -> dict[str, Any] | None:
    """For the first of this device's prompts that is worth answering. A bot knows only what its seat may know."""
    match = view.snapshot.match
    for prompt in view.prompts:
        # Seeded by the moment, so that asking twice gives the same hint.
        mine = may_answer(view.snapshot, device, prompt) and view.game.can_hint(view.state, prompt)
        if match and mine and (move := view.game.bot(view.state, prompt, Random(view.version))):
            return {"prompt": prompt_id(match, prompt), "text": _in_words(view, prompt, move), "value": move.value}
    return None


def _in_words(view: View, prompt: Prompt, move: Move) -> str:
    game, state = view.game, view.state
    label = next((choice.label for choice in prompt.choices if choice.value == move.value), None)
    choice = label and f"I would choose: {label}{'' if label.endswith('!') else '.'}"
    if prompt.on_table:
        # Luck of its own: a hint must not foretell the game's.
        after = game.play(state, move, Chance(0)).state
        if steps := game.repair_steps(after, game.expected(state)):
            return " ".join(steps)
        return choice or "I would leave the table as it is."
    return choice if choice and len(prompt.choices) > 1 else prompt.text
