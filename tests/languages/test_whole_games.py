"""Whole games full of slips, as each phone gets them in the pseudo-language and in every real one."""

import json
import re

import pytest

from assistant.games import GAMES
from assistant.referee import Referee
from assistant.referee.bot_driver import hint
from assistant.simulator.phones import NAMES
from assistant.storage import export
from assistant.storage.history import History
from assistant.storage.journal import Journal
from i18n import catalogs
from tests.assistant.simulator.test_rehearsal import only_fouls
from tests.languages.pseudo import english_in, pseudo_language

REAL = catalogs.codes()[1:]
UNTRANSLATED = [*NAMES.values(), *(game.title for game in GAMES.values())]


def wordings(value, key=""):
    """Each string with its key, but for ids: values, marks, and all that has neither a space nor a capital."""
    if isinstance(value, dict):
        return {found for name in value.keys() - {"value", "marks"} for found in wordings(value[name], name)}
    if isinstance(value, list):
        return {found for each in value for found in wordings(each, key)}
    return {(key, value)} if isinstance(value, str) and re.search(r"\s|^[A-Z]", value) else set()


@pytest.fixture(scope="module")
def pseudo():
    with pseudo_language() as language:
        yield language


@pytest.mark.parametrize("name", GAMES)
def test_nothing_stays_english_from_the_lobby_to_an_imported_game(monkeypatch, pseudo, name):
    rehearsal = only_fouls(monkeypatch, name)
    referee, moments, publish = rehearsal.referee, {}, rehearsal.referee.publish

    def keep_each_kind_of_moment():
        publish()
        view = referee.view
        words = [view.agenda.waiting.text, *view.todo, *(line.text for line in view.snapshot.log[-1:])]
        moments[tuple(getattr(getattr(text, "source", ""), "id", "") for text in words)] = view

    monkeypatch.setattr(referee, "publish", keep_each_kind_of_moment)
    assert rehearsal.run().slips_called >= 5
    elsewhere = History(Referee(GAMES, Journal(None), lambda: 0).store)
    game = elsewhere.import_game(export.write(referee.store, referee.store.match.id))
    devices = [seat.device for seat in referee.view.snapshot.seats][:2]
    hints = [hint(view, device) for view in moments.values() for device in devices]

    def read(language):
        with catalogs.using(language):
            views = [view.json(device) for view in moments.values() for device in devices]
            past = [elsewhere.family_page(1), elsewhere.record(game)]
            return wordings([views, catalogs.to_plain([past, hints, referee.store.game.rules])])

    found = read(pseudo)
    taught = [card["name"] for card in json.loads(referee.store.game.box.data)["cards"]] if name == "zoob" else []
    assert len(found) > 100
    assert [(key, text) for key, text in found if english_in(text, UNTRANSLATED + taught)] == []
    for code in REAL:
        assert [text for _, text in read(catalogs.language(code)) if re.search(r"[{}|\[\]]", text)] == []
