"""Paper cards, which the umpire learns of only when a pawn reaches FINISH."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from assistant.games.zoob import decks, turns, wording
from assistant.games.zoob.edition import LONGEST_NAME, Card
from assistant.games.zoob.opening import fillable
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import State
from assistant.rules.chance import Chance
from assistant.rules.contract import Step
from assistant.rules.moves import Choice, IllegalMove, Move, Prompt
from assistant.rules.pieces import Count, tidy
from i18n import listed, tr
from vision.color_names import color_name

NOT_YET = "-not-yet"


class NewCard(Struct, frozen=True, forbid_unknown_fields=True):
    """A card that the box does not know yet."""

    name: str
    pieces: Mapping[str, Count]
    wild: bool = False


def prompts(position: Position) -> list[Prompt]:
    if not turns.awaits_card(position):
        return []
    state, turn = position.state, position.turn
    cards = [card.for_readers() for card in fillable(position.deck, state.totals)]
    prompt = Prompt(
        key=f"card.{state.turns}.{turn.landings}",
        kind="card",
        seat=turn.seat,
        text=tr("{name}, which card do you have?", name=state.name(turn.seat)),
        choices=(*(Choice(card.id, card.name) for card in cards), Choice(NOT_YET, tr("I still need ZOOBs"))),
        form={"cards": cards, "colors": list(state.totals), "longest": LONGEST_NAME},
    )
    return [prompt]


def name_card(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    """Judge a paper card. Without all its pieces, FINISH is a safe space that takes the exact number."""
    state, turn = position.state, position.turn
    name = state.name(turn.seat)
    card = position.deck.get(move.choice(prompt)) if isinstance(move.value, str) else _entered(position, move)
    if card and not position.to_collect(turn.seat, card, state.mats):
        new_cards = state.new_cards if position.deck.get(card.id) == card else {**state.new_cards, card.id: card}
        state = replace(turns.closed(position), cards={**state.cards, turn.seat: card.id}, new_cards=new_cards)
        return turns.arrive(position.at(state), turn.seat)
    # The pawn came by the exact number, or the players said that the table is right.
    if not position.finish_is_near:
        return Step(turns.closed(position), (tr("{name} still needs ZOOBs, but is safe here.", name=name),))
    state = replace(state, turn=replace(turns.landed(turn, None), exact_only=True))
    return Step(state, (tr("{name} still needs ZOOBs, so FINISH takes the exact number.", name=name),))


def _entered(position: Position, move: Move) -> Card:
    state, entered = position.state, move.read(NewCard)
    name, pieces = wording.typed_name(entered.name), tidy(entered.pieces)
    if not pieces or pieces.keys() - state.totals.keys():
        colors = listed(map(color_name, state.totals))
        raise IllegalMove(tr("Say how many ZOOBs the card takes of {colors}.", colors=colors))
    card = Card("", name, pieces, entered.wild, builder=state.options.deck == decks.BUILDER)
    if known := [other for other in state.new_cards.values() if replace(other, id="") == card]:
        return known[0]
    taken = {*position.deck, *state.new_cards}
    return replace(card, id=next(free for number in count(1) if (free := f"new-{number}") not in taken))
