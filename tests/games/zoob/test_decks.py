"""Playing with the builder's deck."""

import statistics
from collections import Counter

import pytest
from msgspec.structs import replace

from assistant.games import Chance
from assistant.games.zoob.decks import BUILDER, BUILDER_CARDS, STARTING_PIECES
from assistant.games.zoob.models import MODELS
from assistant.games.zoob.printables.model_pictures import svg
from assistant.rules.verdicts import Partial, Same
from tests.games.playing import setup_for
from tests.games.zoob.playing import GAME, answer, pieces, position, step, table
from tools.benchmarks.zoob_balance import play
from tools.make_zoob_steps import FOLDER

DOG = "rryyggbbss"


def test_every_card_leaves_seven_pieces_to_collect():
    for card in BUILDER_CARDS:
        assert not card.lacking(GAME.edition.pieces)
        assert not card.spares(STARTING_PIECES[BUILDER])
        assert card.lacking(STARTING_PIECES[BUILDER]).total() == 7
        assert card.wild or sum(map(Counter, card.steps), Counter()) == card.pieces
    cards = [*BUILDER_CARDS, *GAME.edition.cards]
    assert len({card.id for card in cards}) == len(cards)


def test_the_screens_pictures_are_what_the_models_make():
    assert {file.stem: file.read_text() for file in FOLDER.iterdir()} == {model.id: svg(model) for model in MODELS}


def test_the_deck_is_dealt_and_the_starting_pieces_are_laid_out():
    state = GAME.start(setup_for(3, deck=BUILDER), Chance(0)).state
    assert set(state.cards.values()) <= {card.id for card in BUILDER_CARDS}
    assert list(state.mats.values()) == [pieces("bsy")] * 3
    laying = replace(position(mats="bsy/bsy/bsy", card="model-dog", deck=BUILDER), phase="table")
    assert GAME.explain(laying, table(laying, "bsy/bs/bsy")) == Partial("Put 1 yellow on Ben's mat.")


def test_too_few_pieces_to_start_with_are_a_problem():
    few = {"red": 5, "yellow": 3, "green": 5, "blue": 5, "silver": 5}
    assert not GAME.propose(setup_for(3, few, deck=BUILDER)).problems
    assert "everyone starts with" in GAME.propose(setup_for(4, few, deck=BUILDER)).problems[0]


def test_the_steps_are_public_from_finish_on_and_the_camera_lets_the_model_be():
    state = position("9", DOG, 1, card="model-dog", deck=BUILDER)
    assert GAME.view(state)["building"] == {}
    arrival = step(state, "move", "finish")
    assert arrival.reveals
    assert GAME.view(arrival.state)["building"]["1"].steps[0] == pieces("by")
    # Pieces that cross or stand hide one another.
    assert GAME.explain(arrival.state, table(arrival.state, "ryb", {"1": 7})) == Same()
    assert GAME.outcome(answer(answer(arrival.state, "claim"), "judge", "yes")).text == "Ana wins with the Dog!"


@pytest.mark.parametrize("players", [2, 4])
def test_a_game_is_about_as_long_as_with_the_easy_deck(players):
    easy, builder = (
        statistics.median(play(GAME, players, seed, deck)[0].turns for seed in range(9)) for deck in (0, 1)
    )
    assert 0.75 < builder / easy < 1.3
