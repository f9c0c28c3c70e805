"""Playing with the printed deck: the players hold the cards, and the top of the discard pile tells each draw."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from assistant.games.zoink.cards import CARDS, DECK, EXTRA
from assistant.games.zoink.state import State
from assistant.rules.moves import Choice, IllegalMove, Move, Prompt
from i18n import tr

REMEMBERED = 12
"""Cards below the top that are known again when a lifted card uncovers them."""


class PaperDraw(Struct, frozen=True, forbid_unknown_fields=True):
    """The answer to a draw from the paper deck."""

    top: Annotated[int, Meta(ge=0, le=len(DECK))] | None = None
    """What the camera reads on the pile: a card's number, or 0 for none."""
    covered: str | None = None
    """Or else the name of a card that the next one covered before the camera saw it."""


def card_of(number: int) -> str:
    return DECK[number - 1]


def draw_prompt(state: State, usual: Prompt) -> Prompt:
    choices = tuple(Choice(name, card.title) for name, card in CARDS.items() if name != EXTRA)
    return replace(
        usual,
        text=tr("{name}, draw a card and lay it face up on the discards.", name=state.name(state.next_seat)),
        choices=(*choices, Choice(EXTRA, tr("No card: I put my extra cards under the pile"))),
        on_table=True,
        may_run_ahead=False,
        bot_cannot_answer=True,
    )


def is_draw(state: State, top: int) -> bool:
    """Whether a card on top is a new one, rather than one that was entered by hand or has been uncovered."""
    entered = state.entered is not None and top != 0 and card_of(top) == state.entered
    return top != 0 and top not in state.pile and not entered


def noted(state: State, top: int) -> State:
    """The pile with this on top. Once it is taken away to be shuffled, every card but the last may come again."""
    pile = (*state.pile, top)[-REMEMBERED:] if top else state.pile[-1:]
    return replace(state, pile=pile, entered=None if top else state.entered)


def needs_noting(state: State, top: int) -> bool:
    return top not in state.pile if top else len(state.pile) > 1


def read_draw(state: State, prompt: Prompt, move: Move) -> tuple[State, str | None]:
    """The state with the pile as it is now, and the card that was drawn, if one was."""
    if isinstance(move.value, str):
        card = move.choice(prompt)
        return replace(state, entered=None if card == EXTRA else card), card
    seen = move.read(PaperDraw)
    if seen.covered:
        return state, Move(prompt.key, seen.covered).choice(prompt)
    if seen.top is None or not needs_noting(state, seen.top):
        raise IllegalMove(tr("That is no new card."))
    return noted(state, seen.top), card_of(seen.top) if is_draw(state, seen.top) else None
