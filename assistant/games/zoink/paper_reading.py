"""What the discard pile adds to the reading of the mats."""

from msgspec.structs import replace

from assistant.games.zoink import paper, turns
from assistant.games.zoink.cards import CARDS, DECK, WILD
from assistant.games.zoink.state import Exchange, State, Turn
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import size
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Stories, Story, Verdict
from i18n import tr
from vision.sightings import PILE, PileSighting, Sighting

TAKE_OFF = tr("Take the top card off the discards.")


def expected(state: State) -> dict[str, PileSighting]:
    """Unknown before the first card, and after one that was entered by hand."""
    return {PILE: PileSighting(top=state.pile[-1])} if state.pile and not state.entered else {}


def repair_steps(state: State, sighting: Sighting) -> tuple[str, ...]:
    pile = sighting.of(PileSighting).get(PILE)
    return (TAKE_OFF,) if pile and pile.sure and _is_new(state, pile.top) else ()


def _is_new(state: State, top: int) -> bool:
    return state.options.paper_deck and top <= len(DECK) and paper.is_draw(state, top)


def _draw_prompt(state: State) -> Prompt | None:
    return next((prompt for prompt in turns.prompts(state) if prompt.kind == "draw"), None)


def card_is_due(state: State) -> bool:
    draw = _draw_prompt(state)
    return draw is not None and draw.on_table and not draw.waits_for


def explain(state: State, sighting: Sighting, of_mats: Verdict, ahead: dict[str, Exchange]) -> Verdict:
    """`of_mats` leaves out what the players in `ahead` have moved, who have yet to show a card."""
    pile = sighting.of(PileSighting).get(PILE)
    if isinstance(of_mats, Moves | Foul | Doubt | Stories) or (isinstance(of_mats, Partial) and of_mats.retract):
        return of_mats
    draw = _draw_prompt(state)
    due = card_is_due(state) and isinstance(of_mats, Same)
    if pile is None or not pile.sure or pile.top > len(DECK):
        return _cannot_see(pile) if due else of_mats
    if not (due and draw):
        return _too_early(state, of_mats, draw) if _is_new(state, pile.top) else of_mats
    if paper.is_draw(state, pile.top) and len(ahead) > 1:
        return _missed_card(state, draw, ahead[state.next_seat])
    if paper.needs_noting(state, pile.top):
        return Moves((Move(draw.key, {"top": pile.top}),))
    name = state.name(state.next_seat)
    return Partial(tr("{name}, lay your card face up on the discards.", name=name)) if ahead else Same()


def _cannot_see(pile: PileSighting | None) -> Doubt:
    if pile is None:
        return Doubt(tr("I cannot find the discard sheet. Lay it where the camera sees its corners."))
    why = pile.why or tr("the top card is not of this deck")
    return Doubt(tr("I cannot read the discards: {why}.", why=why), busy=pile.busy)


def _too_early(state: State, of_mats: Verdict, draw: Prompt | None) -> Verdict:
    turn = state.turn
    if turn is None:
        return of_mats if isinstance(of_mats, Partial) else Partial(tr("Take all cards off the discard sheet."))
    if draw and not draw.on_table:
        return Foul(tr("A card was played after the last turn."), "turn_limit", (TAKE_OFF,), (PILE,))
    text = tr("A new card is down, and {name} has not finished.", name=state.name(turn.seat))
    return Foul(text, "turn", (TAKE_OFF,), (PILE,))


def may_precede_card(change: Exchange) -> bool:
    """Whether some card allows this, or is on the way to it."""
    effects = (*CARDS.values(), *WILD.values())
    return any(size(change.take) <= card.take and size(change.give) <= card.give for card in effects)


def _missed_card(state: State, draw: Prompt, change: Exchange) -> Stories:
    """Two players have moved and one card shows, so the first card went by unseen."""
    took, gave = size(change.take), size(change.give)
    fitting = [name for name, card in CARDS.items() if took <= card.take and gave <= card.give]
    fitting.sort(key=lambda name: CARDS[name].take + CARDS[name].give)
    names = fitting if took and gave else [*(name for name in fitting if name != "zoink"), "wild"]
    stories = tuple(Story(CARDS[name].title, (Move(draw.key, {"covered": name}),)) for name in names)
    return Stories(tr("I missed a card. What did {name} draw?", name=state.name(state.next_seat)), stories)


def ahead_of_their_cards(state: State, changes: dict[str, Exchange]) -> dict[str, Exchange]:
    """What the next players in a row have moved. At a real table, many move first and discard after."""
    ahead: dict[str, Exchange] = {}
    busy = {turn.seat for turn in state.open_turns} | (
        {state.turn.seat} if state.turn and state.turn.undecided else set()
    )
    while (seat := state.next_seat) not in {*busy, *ahead} and changes[seat] and may_precede_card(changes[seat]):
        ahead[seat] = changes[seat]
        state = replace(state, turn=Turn(state.turn_number + 1, seat, "gain1"))
    return ahead
