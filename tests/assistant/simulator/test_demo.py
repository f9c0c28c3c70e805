"""The demo's bots and visitor, on a simulated clock and with a camera that makes no mistakes."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import GAMES
from assistant.referee import Referee
from assistant.simulator.demo.opening import Wish, fill_gaps, open_game
from assistant.simulator.demo.show import Table
from assistant.simulator.hands import FRAME_S
from assistant.simulator.phones import Phones
from assistant.simulator.rehearsal.rig import DirectLine
from assistant.simulator.things import Hand
from assistant.storage import boxes
from assistant.storage.journal import Journal


class Evening:
    def __init__(self, wish):
        self.now = 0.0
        self.referee = Referee(GAMES, Journal(None), clock=lambda: self.now, boxes=boxes.shipped(GAMES), seed="1")
        self.phones = Phones(DirectLine(self.referee))
        open_game(self.phones, wish)
        self.table = Table(self.phones.view, self.phones, Random(1), lambda: self.now)
        self.stage, self.calls = self.table.stage, set()
        self.table.bots.skip_opening()
        self.table.lay_out(self.phones.state)
        if not wish.autoplay:
            self.referee.send("visitor", {"do": "claim", "seat": "1"})

    def run(self, seconds, until=lambda: False):
        for _ in range(round(seconds / FRAME_S)):
            if until():
                return True
            next(self.table.playing)
            self.now += FRAME_S
            if not self.stage.scene.all(Hand):
                self.referee.see(replace(self.stage.truth(), taken_at=self.now))
            if self.phones.call:
                self.calls.add(self.phones.call.id)
        return False

    def drag(self, source, target):
        piece, mat = next(iter(self.stage.mats.pieces(source))), self.stage.scene[self.stage.mats.keys[target]]
        self.table.visitor.drop(piece, mat.x, mat.y, 0, self.now)


@pytest.fixture
def evening():
    """Zoink!, waiting for the visitor to draw."""
    evening = Evening(Wish("zoink", 3))
    assert evening.run(60, lambda: evening.phones.view.game.status(evening.phones.state).seat == "1")
    evening.run(5)
    return evening


def test_bots_alone_play_to_the_end_and_get_called_on_the_way(monkeypatch):
    monkeypatch.setattr("assistant.simulator.demo.bots.SLIP_SHARE", 0.5)
    evening = Evening(Wish("zoink", 2, autoplay=True))
    assert evening.run(600, lambda: evening.phones.view.phase == "over")
    assert evening.calls


def test_bots_wait_for_the_visitor_unless_asked_to_help(evening):
    version = evening.phones.view.version
    assert not evening.run(20, lambda: evening.phones.view.version > version)
    evening.table.bots.asked_to_help = True
    assert evening.run(2, lambda: evening.phones.view.version > version)


def test_paper_cards_are_laid_for_the_visitor(monkeypatch):
    monkeypatch.setattr("assistant.games.zoink.simulator.stage.ZoinkStage.demo_options", {"paper_deck": True})
    evening = Evening(Wish("zoink", 2))
    assert evening.run(60, lambda: evening.phones.state.turn and evening.phones.state.turn.seat == "1")
    assert evening.phones.state.pile


def test_a_cheat_stays_called_until_the_table_is_put_right(evening):
    evening.drag("2", "1")
    evening.run(20)
    assert evening.phones.call.kind == "foul"
    evening.table.bots.asked_to_help = True
    assert evening.run(10, lambda: not evening.phones.call)
    assert evening.stage.shows(evening.phones.state)


def test_a_piece_dropped_beside_the_mats_goes_back(evening):
    piece = evening.stage.movable()[0]
    before = dict(evening.stage.scene.things)
    evening.table.visitor.drop(piece, 9000, 9000, 0, evening.now)
    assert evening.stage.scene.things == before


def test_a_mat_cannot_be_picked_up(evening):
    with pytest.raises(LookupError):
        evening.table.visitor.hold(evening.stage.mats.keys["1"], 0, 0, evening.now)


@pytest.mark.parametrize(
    ("wish", "is_new"),
    [(Wish(), False), (Wish("zoink", 3), False), (Wish(autoplay=True), False), (Wish(players=4), True)],
)
def test_an_unfinished_game_goes_on_unless_another_is_asked_for(evening, wish, is_new):
    match = evening.phones.view.snapshot.match.id
    assert open_game(evening.phones, wish) == is_new
    snapshot = evening.phones.view.snapshot
    assert (snapshot.match.id != match) == is_new
    assert len(snapshot.seats) == (wish.players or 3)


def test_a_bot_takes_an_empty_chair_between_players(evening):
    evening.phones.send("1", "end", game=evening.phones.view.snapshot.match.id)
    evening.phones.send("2", "leave", seat="2")
    fill_gaps(evening.phones)
    assert [seat.seat for seat in evening.phones.view.snapshot.seats] == ["1", "2", "3"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_opens_on_a_table_that_shows_it_and_has_a_picture_of_each_thing(game):
    evening = Evening(Wish(game))
    assert evening.stage.shows(evening.phones.state)
    snapshot = evening.table.snapshots.take(evening.phones.state, hidden=None)
    assert snapshot["things"]
    for thing in snapshot["things"]:
        png = np.frombuffer(evening.table.snapshots.picture(thing["sprite"]), np.uint8)
        assert cv2.imdecode(png, cv2.IMREAD_UNCHANGED)[..., 3].max() > 100


def test_too_many_players_are_refused_before_anything_starts(tmp_path):
    result = CliRunner().invoke(main, ["demo", "--players", "7", "--data", str(tmp_path / "demo")])
    assert result.exit_code == 2
    assert "Zoink! is for 2 to 6" in result.output
    assert not (tmp_path / "demo").exists()
