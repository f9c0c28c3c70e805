"""What players and watchers are shown."""

from typing import Any

from assistant.games.zoink import opening, turns
from assistant.games.zoink.cards import CARDS, EXTRA
from assistant.games.zoink.effects import Duty
from assistant.games.zoink.state import State
from assistant.rules.contract import Status
from assistant.rules.moves import Prompt


def status(state: State, prompts: tuple[Prompt, ...]) -> Status:
    if state.phase == "over":
        return Status(state.winners[0], turns.result(state), "win")
    if state.phase == "share":
        return Status(None, opening.share_text(state), "own_color" if state.options.own_color else "share")
    if state.phase == "seed":
        return Status(None, opening.seed_text(state), "seed")
    if state.phase != "play":
        tie = state.phase == "rolloff" and all(state.rolls.values())
        return Status(prompts[0].seat, prompts[0].text, "ties" if tie else state.phase)
    duty = Duty.of(state)
    if duty and not duty.turn.done:
        effect = duty.turn.effect
        whole = (duty.take, duty.give) == (effect.take, effect.give)
        rule = "no_hoarding" if duty.give and state.options.no_hoarding else effect.rule
        return Status(duty.turn.seat, prompts[0].text, rule if whole else "as-far-as-possible")
    prompt = next(prompt for prompt in prompts if prompt.kind in ("card", "roll", "draw"))
    played = state.turn.card if state.turn else None
    rules = {"card": "choose_from_hand", "roll": "wild", "draw": played if played in ("skip", "reverse") else "turn"}
    return Status(prompt.seat, prompt.text, rules[prompt.kind] or "turn")


def public(state: State) -> dict[str, Any]:
    turn = state.turn
    card = None
    if turn and turn.card and turn.card != EXTRA:
        card = {"card": turn.card, "title": CARDS[turn.card].title, "seat": turn.seat, "roll": turn.roll}
    return {
        "phase": state.phase,
        "pieces": state.options.kind,
        "order": state.setup.seats if state.phase == "rolloff" else state.ranking,
        "colors": state.colors,
        "rolls": state.rolls,
        "mats": state.mats,
        "progress": {seat: {"have": state.have(seat), "goal": state.needs(seat)} for seat in state.colors},
        "in_play": {color: state.goal.get(color, state.options.share) for color in state.colors.values()},
        "direction": state.direction,
        "turn": state.turn_number,
        "turn_limit": state.options.turn_limit or None,
        "next": state.next_seat,
        "card": card,
        "deck": None if state.options.paper_deck else len(state.deck),
        "discards": len(state.discards),
    }


def secret(state: State, seat: str) -> dict[str, Any]:
    if not state.options.choose_from_hand:
        return {}
    return {"hand": [{"card": card, "title": CARDS[card].title} for card in sorted(state.hands[seat])]}
