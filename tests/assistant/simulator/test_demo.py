"""The demo's bots and visitor, on a simulated clock and with a camera that makes no mistakes."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from msgspec import Raw, json
from msgspec.structs import replace as replace_struct

from assistant.cli import main
from assistant.games import GAMES
from assistant.games.zoink.state import Turn
from assistant.games.zoo import score_pad
from assistant.referee import Referee
from assistant.simulator.demo.lobby import DemoRequest, fill_gaps, open_game
from assistant.simulator.demo.loop import DemoSession
from assistant.simulator.hands import FRAME_S
from assistant.simulator.phones import DirectLink, Phones
from assistant.simulator.table import simulated
from assistant.simulator.things import Hand
from assistant.storage import boxes
from assistant.storage.journal import Journal
from assistant.storage.records import Event
from i18n.catalogs import language, using


class Evening:
    def __init__(self, asked):
        self.now = 0.0
        self.referee = Referee(GAMES, Journal(None), clock=lambda: self.now, boxes=boxes.shipped(GAMES), seed="1")
        self.phones = Phones(DirectLink(self.referee))
        open_game(self.phones, GAMES, asked)
        self.session = DemoSession(GAMES, self.phones, Random(1), lambda: self.now)
        self.table, self.calls = self.session.table, set()
        self.session.lay_out(skip_opening=True)
        if not asked.autoplay:
            self.referee.send("visitor", {"do": "claim", "seat": "1"})

    def run(self, seconds, until=lambda: False):
        for _ in range(round(seconds / FRAME_S)):
            if until():
                return True
            next(self.session.playing)
            self.now += FRAME_S
            if not self.table.scene.all(Hand):
                self.referee.see(replace(self.table.truth(), taken_at=self.now))
            if self.phones.screen().call:
                self.calls.add(self.phones.screen().call["id"])
        return False

    def drag(self, source, target):
        piece, mat = next(iter(self.table.mats.pieces(source))), self.table.scene[self.table.mats.keys[target]]
        self.session.visitor.drop(piece, mat.x, mat.y, 0, self.now)


@pytest.fixture
def evening():
    """Zoink!, waiting for the visitor to draw."""
    evening = Evening(DemoRequest("zoink", 3))
    assert evening.run(60, lambda: evening.referee.view.game.status(evening.referee.view.state).seat == "1")
    evening.run(5)
    return evening


def test_bots_alone_play_to_the_end_and_get_called_on_the_way(monkeypatch):
    monkeypatch.setattr("assistant.simulator.demo.bots.SLIP_SHARE", 0.5)
    evening = Evening(DemoRequest("zoink", 2, autoplay=True))
    assert evening.run(600, lambda: evening.referee.view.phase == "over")
    assert evening.calls


def test_bots_wait_for_the_visitor_unless_asked_to_help(evening):
    version = evening.referee.view.version
    assert not evening.run(20, lambda: evening.referee.view.version > version)
    evening.session.bots.asked_to_help = True
    assert evening.run(2, lambda: evening.referee.view.version > version)


def test_paper_cards_are_laid_for_the_visitor(monkeypatch):
    monkeypatch.setattr("assistant.games.zoink.simulator.ZoinkTable.demo_options", {"paper_deck": True})
    evening = Evening(DemoRequest("zoink", 2))
    assert evening.run(60, lambda: evening.referee.view.state.turn and evening.referee.view.state.turn.seat == "1")
    assert evening.referee.view.state.pile


def test_a_cheat_stays_called_until_the_table_is_put_right(evening):
    evening.drag("2", "1")
    evening.run(20)
    assert evening.phones.screen().call["kind"] == "foul"
    evening.session.bots.asked_to_help = True
    assert evening.run(10, lambda: not evening.phones.screen().call)
    assert evening.table.matches(evening.phones.screen())


def test_a_piece_dropped_beside_the_mats_goes_back(evening):
    piece = evening.table.movable()[0]
    before = dict(evening.table.scene.things)
    assert evening.session.visitor.drop(piece, 9000, 9000, 0, evening.now) == "Drop it on a mat."
    assert evening.table.scene.things == before


def test_the_bots_phones_are_english_whatever_the_visitor_speaks(evening):
    with using(language("de")):
        screen = Phones(evening.phones.link).screen()
    assert screen.json == Phones(evening.phones.link).screen().json


def test_a_mat_cannot_be_picked_up(evening):
    with pytest.raises(LookupError):
        evening.session.visitor.hold(evening.table.mats.keys["1"], 0, 0, evening.now)


@pytest.mark.parametrize(
    ("asked", "is_new"),
    [
        (DemoRequest(), False),
        (DemoRequest("zoink", 3), False),
        (DemoRequest(autoplay=True), False),
        (DemoRequest(players=4), True),
    ],
)
def test_an_unfinished_game_goes_on_unless_another_is_asked_for(evening, asked, is_new):
    match = evening.referee.view.snapshot.match.id
    assert open_game(evening.phones, GAMES, asked) == is_new
    snapshot = evening.referee.view.snapshot
    assert (snapshot.match.id != match) == is_new
    assert len(snapshot.seats) == (asked.players or 3)


def test_a_bot_takes_an_empty_chair_between_players(evening):
    evening.phones.send("1", "end", game=evening.referee.view.snapshot.match.id)
    evening.phones.send("2", "leave", seat="2")
    fill_gaps(evening.phones)
    assert [seat.seat for seat in evening.referee.view.snapshot.seats] == ["1", "2", "3"]


@pytest.mark.parametrize("game", simulated(GAMES))
def test_every_game_opens_on_a_table_that_shows_it_and_has_a_picture_of_each_thing(game):
    evening = Evening(DemoRequest(game))
    assert evening.table.matches(evening.phones.screen())
    snapshot = evening.session.snapshots.take(evening.phones.screen(), hidden=None)
    assert snapshot["things"]
    for thing in snapshot["things"]:
        png = np.frombuffer(evening.session.snapshots.picture(thing["sprite"]), np.uint8)
        assert cv2.imdecode(png, cv2.IMREAD_UNCHANGED)[..., 3].max() > 100


def test_the_score_pad_gets_a_table_on_which_the_bots_rest(evening):
    evening.phones.send("1", "end", game=evening.phones.screen().game["id"])
    evening.phones.send("1", "choose", game="zoo", options={score_pad.OPTION.key: True})
    assert evening.phones.send("1", "start") is None
    session = DemoSession(GAMES, evening.phones, Random(1), lambda: 0.0)
    session.lay_out(skip_opening=True)
    assert session.screen is None
    assert session.snapshots.take(None, hidden=None)["things"]


def test_too_many_players_are_refused_before_anything_starts(tmp_path):
    result = CliRunner().invoke(main, ["demo", "--players", "7", "--data", str(tmp_path / "demo")])
    assert result.exit_code == 2
    assert "Zoink! is for 2 to 6" in result.output
    assert not (tmp_path / "demo").exists()


def test_bots_play_on_after_a_call_is_overruled(evening):
    evening.drag("2", "1")
    evening.run(5)
    evening.phones.reply("camera")
    assert evening.run(10, lambda: evening.table.matches(evening.phones.screen()))
    turn = evening.referee.view.state.turn_number
    for _ in range(3):
        evening.session.bots.asked_to_help = True
        evening.run(10)
    assert evening.referee.view.state.turn_number > turn + 2
    assert evening.phones.screen().call == {}


def test_a_bot_that_swaps_two_of_one_color_says_so():
    evening = Evening(DemoRequest("zoink", 2))
    colors, store = evening.referee.view.state.colors, evening.referee.store
    mats = {"center": {colors["1"]: 1}, "1": {colors["2"]: 9}, "2": {colors["1"]: 8}}
    state = replace_struct(store.state, mats=mats, share_open=False, turn=Turn(1, "2", "zoink"))
    store.record(Event("position", "referee"), match=replace_struct(store.match, state=Raw(json.encode(state))))
    evening.referee.tick()
    evening.session.lay_out(skip_opening=False)
    assert evening.run(20, lambda: "Ben swapped" in evening.phones.screen().json["log"][-1]["text"])
    assert evening.referee.view.json("visitor")["main"]["id"].endswith("draw.2")


def test_a_tile_that_cannot_be_turned_or_dropped_says_why():
    evening = Evening(DemoRequest("zoo", 2))
    assert evening.run(60, lambda: evening.phones.screen().table["row"] and not evening.table.scene.all(Hand))
    key, visitor = evening.table.movable()[0], evening.session.visitor
    tile, start = evening.table.scene[key], evening.table.places["1"]
    assert "to your zoo first" in visitor.drop(key, tile.x, tile.y, 90, evening.now)
    assert "in the way" in visitor.drop(key, start.x, start.y, 0, evening.now)
    assert evening.table.scene[key] == tile
    assert visitor.drop(key, start.x, start.y - 110, 0, evening.now) is None
