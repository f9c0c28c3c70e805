"""What the panel's buttons mean at each moment: the command that a press stands for, read from the view."""

from collections.abc import Sequence
from typing import Literal

from assistant.referee import commands
from assistant.referee.agenda import prompt_id
from assistant.referee.view import MOVED, Cursor, View
from assistant.rules.moves import Button, Choice, Prompt, Refused
from assistant.storage.records import PANEL
from i18n import joined, tr

_Menus = dict[str, Sequence[Choice]]
"""The choices of prompts or calls, by their id."""


def interpret(view: View, button: Button | Literal["undo"]) -> tuple[commands.Command | None, Cursor | None]:
    """The command for a press, or None if it only steps through choices; and the cursor after it. Raises Refused."""
    match, call = view.snapshot.match, view.call
    if button == "undo":
        if not (match and match.undo):
            raise Refused(tr("There is nothing to undo.") if match else tr("No game has started yet."))
        return commands.Undo(match.undo.to), view.cursor
    if match is None or (match.paused and not call):
        if button != "confirm":
            why = tr("The game is paused. Press confirm to go on.") if match else tr("Press confirm to start the game.")
            raise Refused(why)
        return commands.Pause(on=False) if match else commands.Start(), view.cursor
    if button == "confirm" and view.cursor:
        return commands.Answer(*view.cursor), None
    if button == "confirm" and view.pieces and view.agenda.waiting.kind == "pieces":
        return commands.Answer(view.pieces.id, MOVED.value), None
    calls, prompts = _menus(view)
    # A foul may have been mended a moment ago, so roll still tries to go on; a question takes the buttons.
    for identity, choices in (calls if call and call.kind in ("question", "consent") else prompts).items():
        if choice := next((choice for choice in choices if choice.button == button), None):
            return commands.Answer(identity, choice.value), view.cursor
    menu = next((menu for menu in (calls | prompts).items() if not all(choice.button for choice in menu[1])), None)
    if menu and button == "roll":
        return None, advanced(view.cursor, *menu)
    text = view.agenda.waiting.text
    raise Refused(joined(text, tr("Press roll to choose, then confirm.") if menu else ""))


def advanced(cursor: Cursor | None, identity: str, choices: Sequence[Choice]) -> Cursor:
    """The cursor on the next of these choices, or on the first if it was elsewhere."""
    stops = [Cursor(identity, choice.value) for choice in choices]
    return stops[(stops.index(cursor) + 1) % len(stops)] if cursor in stops else stops[0]


def is_on_offer(view: View, cursor: Cursor) -> bool:
    calls, prompts = _menus(view)
    return any(choice.value == cursor.value for choice in (calls or prompts).get(cursor.id, ()))


def _menus(view: View) -> tuple[_Menus, _Menus]:
    """What the panel can answer: the open call, and the prompts that are no secret."""
    match, call = view.snapshot.match, view.call
    prompts = [prompt for prompt in view.prompts if prompt.choices and not prompt.secret]
    prompts.sort(key=lambda prompt: prompt not in view.agenda.due)
    first = next((prompt for prompt in prompts if not prompt.waits_for), None)
    is_blind = view.camera.state in ("none", "trouble") or view.camera.overruled
    if first and first.on_table and (is_blind or (call and not call.blocks)):
        # The camera will not see this move, so roll steps through its choices instead of starting the next turn.
        free = (prompt for prompt in prompts if prompt is not first and not prompt.waits_for)
        prompts = [first, *(prompt for prompt in free if _fits_beside(prompt, first))]
    calls: _Menus = {call.id: call.choices_for(PANEL)} if call and call.blocks else {}
    return calls, {prompt_id(match, prompt): prompt.choices for prompt in prompts if match}


def _fits_beside(prompt: Prompt, move: Prompt) -> bool:
    """Whether a prompt stays on the panel while a move is entered there: one of the two has to leave roll free."""

    def is_on_confirm(asked: Prompt) -> bool:
        return all(choice.button == "confirm" for choice in asked.choices)

    return is_on_confirm(prompt) or (is_on_confirm(move) and not prompt.on_table)
