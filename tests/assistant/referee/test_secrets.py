"""Whatever the others hold, a device is told the very same: so nothing that it is told can give their secrets away."""

import json
from dataclasses import replace as replace_view
from random import Random

import pytest
from msgspec.structs import replace

from assistant.games import GAMES
from assistant.referee import Referee
from assistant.referee.agenda import prompt_id
from assistant.referee.bot_driver import hint
from assistant.storage.journal import Journal
from tests.games.playing import NAMES

SEATS = "123"


def other_hands(game, state, seats, random):
    cards = [*state.deck, *(card for seat in seats for card in state.hands[seat])]
    random.shuffle(cards)
    hands = {seat: tuple(cards.pop() for _ in state.hands[seat]) for seat in seats}
    return replace(state, hands={**state.hands, **hands}, deck=tuple(cards))


def other_cards(game, state, seats, random):
    """A builder's spares are put aside in the open."""
    hidden = [seat for seat in seats if seat not in (*state.shown, *state.builders)]
    spare = sorted({card["id"] for card in json.loads(game.box.data)["cards"]} - set(state.cards.values()))
    return replace(state, cards={**state.cards, **dict(zip(hidden, random.sample(spare, len(hidden)), strict=True))})


def other_coins(game, state, seats, random):
    bids = {seat: random.randint(0, 5) for seat in seats if seat in state.bids}
    purses = {seat: random.randint(20, 40) for seat in seats}
    return replace(state, bids={**state.bids, **bids}, purses={**state.purses, **purses})


def told(view, device):
    return view.json(device), hint(view, device) if device else None


@pytest.mark.parametrize(
    ("game", "options", "redeal"),
    [("zoink", {"choose_from_hand": True}, other_hands), ("zoob", {}, other_cards), ("zoo", {}, other_coins)],
)
def test_views_and_hints_do_not_depend_on_the_secrets_of_others(game, options, redeal):
    referee, random, redealt = Referee(GAMES, Journal(None), lambda: 0.0, seed="secrets"), Random(1), 0
    for seat, name in zip(SEATS, NAMES, strict=False):
        referee.send(seat, {"do": "sit", "name": name})
    referee.send("1", {"do": "choose", "game": game, "options": options})
    referee.send("1", {"do": "start"})
    for step in range(120):
        view = referee.view
        if view.phase == "over":
            break
        device = (*SEATS, "watcher", None)[step % 5]
        state = redeal(view.game, view.state, [seat for seat in SEATS if seat != device], random)
        redealt += state != view.state
        assert told(replace_view(view, state=state, prompts=view.game.prompts(state)), device) == told(view, device)
        if view.call:
            referee.send("1", {"do": "answer", "prompt": view.call.id, "value": "yes"})
        else:
            prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, random)))
            answer = {"do": "answer", "prompt": prompt_id(view.snapshot.match, prompt), "value": move.value}
            referee.send(prompt.seat or "1", answer)
    assert redealt > 40
