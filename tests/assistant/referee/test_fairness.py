"""House rules for one seat: a head start, gentle calls, and a bot's strength."""

import pytest
from msgspec.structs import replace

from assistant.games.zoob import Zoob
from assistant.rules.moves import Refused
from assistant.storage.history import History
from tests.assistant.referee.tables import START, Table
from tests.games.zoink.positions import position


def lobby(*names):
    table = Table()
    for name in names:
        table.send(name, "sit", name=name)
    return table


def head_starts(table):
    return [seat["head_start"] and seat["head_start"]["amount"] for seat in table.view.json(None)["seats"]]


def test_a_step_follows_the_game_and_its_options():
    table = lobby("Ana", "Ben")
    assert head_starts(table) == [None, None]
    table.send("Ana", "adjust", seat="2", head_start=3)
    for change, amount in [({}, 5), ({"trios": 2}, 2), ({"own_color": True}, None)]:
        table.send("Ana", "choose", options=change)
        assert head_starts(table) == [None, amount]
    table.send("Ana", "choose", game="zoo")
    assert head_starts(table) == [None, None]


@pytest.mark.parametrize(
    "change", [{"head_start": 4}, {"head_start": -1}, {"strength": "strong"}, {"strength": "x"}, {"seat": "5"}]
)
def test_what_is_not_on_offer_is_refused(change):
    with pytest.raises(Refused):
        lobby("Ana").send("Ana", "adjust", **{"seat": "1", **change})


def test_a_game_keeps_its_head_start_through_undo_resume_and_export_and_quotes_it():
    table = lobby("Ana", "Ben")
    table.send("Ana", "adjust", seat="1", head_start=2)
    table.send("Ana", "start")
    game = table.view.snapshot.match.id
    with pytest.raises(Refused, match="under way"):
        table.send("Ana", "adjust", seat="1", head_start=0)
    table.send("Ana", "end", game=game)
    table.send("Ana", "adjust", seat="1", head_start=1)
    table.send("Ana", "resume", game=game)
    table.set_state(replace(position("rrrrb | r | bbbb", "gain1"), setup=table.view.state.setup))
    table.answer("Ana", "draw", "draw")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    table.undo("Ana")
    assert table.view.phase == "playing"
    table.answer("Ana", "effect", {"take": {"red": 1}})
    status = table.view.json(None)["game"]["status"]
    assert status["text"] == "Ana wins with 2 red and a head start!"
    assert status["rule"]["text"].endswith("is the winner. Ana has a head start: 3 fewer to collect.")

    elsewhere = History(Table().referee.store)
    record = elsewhere.record(elsewhere.import_game(History(table.referee.store).export(game)))
    assert [each["head_start"] and each["head_start"]["amount"] for each in record["house_rules"]] == [3, None]
    table.send("Ana", "end", game=game)
    assert head_starts(table) == [1, None]


@pytest.mark.parametrize(
    ("gentle", "slip", "is_called"),
    [
        ("1", "g | rrrbbg | rbbg | rbgg", False),
        ("2", "g | rrrbbg | rbbg | rbgg", True),
        ("1", "rrbg | rrbg | bbg | rbgg", True),
        ("1", "g | rrrbg | rbbbg | rbgg", True),
    ],
    ids=["her own slip", "another's slip", "taking from another", "two slips at once"],
)
def test_only_a_gentle_players_own_slip_is_taken_as_it_lies(gentle, slip, is_called):
    table = lobby("Ana", "Ben", "Cleo")
    table.send("Ana", "adjust", seat=gentle, gentle=True)
    table.send("Ana", "start")
    table.set_state(position(START, "gain1"))
    table.show(START)
    table.press("roll", START)
    table.show(slip, 2)
    assert (bool(table.view.call), table.tracks(slip)) == (is_called, not is_called)


def test_a_bot_plays_at_its_seats_strength(monkeypatch):
    asked, bot_at = set(), Zoob.bot_at
    monkeypatch.setattr(Zoob, "bot_at", lambda game, at, *rest: asked.add(at) or bot_at(game, at, *rest))
    table = lobby("Ana")
    table.send("Ana", "sit", name="Beep", bot=True)
    table.send("Ana", "adjust", seat="2", strength="strong")
    table.send("Ana", "choose", game="zoob")
    table.send("Ana", "start")
    table.answer("Ana", "youngest", "2")
    assert table.let_bots_answer()
    assert asked == {"strong"}
