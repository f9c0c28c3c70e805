"""Our cards' names follow the reader's language. Typed and taught names do not."""

import msgspec
import pytest

from assistant.games.zoob import Zoob, decks
from assistant.games.zoob.state import State
from i18n import catalogs, stored
from i18n.catalogs import to_plain, translated
from tests.games.zoob.playing import BARN, GAME, answer, box_with, position, step
from tests.languages.pseudo import english_in, pseudo, pseudo_language

PLAYERS = ("Ana", "Ben", "Cleo")


@pytest.fixture(scope="module", autouse=True)
def pseudo_reader():
    with pseudo_language() as language, catalogs.using(language):
        yield


def claimed(card, letters):
    return step(answer(position("6", letters, roll=3, card=card), "move", "finish"), "claim")


def test_every_card_of_both_decks_has_a_translated_name():
    for card in (*GAME.edition.cards, *decks.BUILDER_CARDS):
        assert translated(card.title) == pseudo(card.name)


def test_our_card_keeps_its_translation_in_an_edited_box_and_a_taught_one_has_none():
    def edit(data):
        ours = data["cards"][0]
        data["cards"] = [ours | {"id": "1"}, ours | {"id": "2", "pieces": {"red": 3}}]

    titles = [translated(card.title) for card in Zoob(box_with(edit)).edition.cards]
    assert titles == [pseudo("Barn"), "Barn"]


def test_the_log_the_page_and_the_gallery_name_a_stored_win_in_the_readers_language():
    claim = claimed("barn", BARN)
    won = step(claim.state, "judge", "yes")
    state = msgspec.json.decode(msgspec.json.encode(won.state), type=State)
    news = stored.decode(stored.encode([claim.news[-1], won.news[-1]]), list[stored.StoredText])
    view = GAME.view(state)
    texts = [*news, GAME.outcome(state).text, GAME.creation(state).name, view["creation"], view["shown"]["1"].name]
    assert state.creation == "Barn"
    for text in to_plain(texts):
        assert pseudo("Barn") in text
        assert not english_in(text, PLAYERS)


def test_an_invention_keeps_its_typed_name_even_if_one_of_our_cards_has_it():
    naming = answer(claimed("wild-1", "ryyggbs").state, "judge", "yes")
    state = answer(naming, "name", "Bird")
    assert translated(GAME.creation(state).name) == "Bird"
    assert english_in(translated(GAME.outcome(state).text), PLAYERS) == ["Bird"]
    suggested = answer(naming, "name")
    assert not english_in(translated(GAME.outcome(suggested).text), PLAYERS)
