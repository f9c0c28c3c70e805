"""The camera asks, the players answer or correct it, and one mat is entered by hand."""

from dataclasses import replace

import pytest

from assistant.referee import Refused
from assistant.referee.corrections import ANSWERS_KEPT, MOST_IN_A_ROW
from assistant.storage.taught_assets import TaughtAssets
from tests.assistant.referee.tables import FRAME_S, START, Table
from tests.assistant.referee.test_camera import HAND, ONE, TWO, after_drawing
from tests.games.zoink.positions import mats
from tests.games.zoink.positions import table as seen
from vision.sightings import MatSighting, Piece, Question, Shade

ORANGE = Shade("orange", "pyramid", ((0.2, 0.3, 0.9),))


def doubtful(place=7, reason="count", doubt=0.0):
    question = Question(reason, place, 40.0, 60.0, (("red",), ("red", "red"), ("blue", "red"), ()), doubt)
    return MatSighting(sure=False, why="one piece may hide another", question=question)


def show(table, text, regions, seconds=FRAME_S):
    for _ in range(round(seconds / FRAME_S)):
        table.now += FRAME_S
        table.referee.see(seen(text, table.now).with_regions(regions))


def asked():
    table = after_drawing("gain1")
    show(table, ONE, {"1": doubtful()}, 3.2)
    return table


def test_a_doubt_that_lasts_and_hides_a_move_becomes_every_players_main_question():
    table = after_drawing("gain1")
    show(table, ONE, {"1": doubtful()}, 2.8)
    assert table.view.call is None
    show(table, ONE, {"1": doubtful()}, 0.4)
    view = table.view.json("Ben")
    assert (view["main"]["id"], view["call"]["text"]) == (view["call"]["id"], "How many are here, on Ana's mat?")
    labels = [choice["label"] for choice in view["call"]["choices"]]
    assert labels == ["1 red", "2 red", "1 blue and 1 red", "Nothing", "Not now"]
    assert view["call"]["place"].items() >= {"id": 7, "mat": "1", "x": 40, "y": 60}.items()


@pytest.mark.parametrize(("doubts", "place"), [((0.4, 0.1), 7), ((0.1, 0.4), 8)])
def test_the_most_doubtful_place_on_any_mat_is_asked_about_first(doubts, place):
    table = after_drawing("gain1")
    show(table, ONE, {"1": doubtful(7, doubt=doubts[0]), "2": doubtful(8, doubt=doubts[1])}, 3.5)
    assert table.view.json("Ben")["call"]["place"]["id"] == place


def test_an_answer_goes_to_the_camera_and_is_not_asked_again_while_that_catches_up():
    table = asked()
    table.answer_call("Ben", "red+red")
    assert table.referee.watch.answers == {7: ("red", "red")}
    show(table, ONE, {"1": doubtful()}, 3.5)
    assert table.view.agenda.waiting.kind == "prompt"
    table.show(ONE)
    assert table.tracks(ONE)
    assert table.referee.watch.answers == {7: ("red", "red")}


@pytest.mark.parametrize("presses", [True, False])
def test_no_advice_or_other_question_flashes_up_around_the_cameras(presses):
    table, shown = after_drawing("gain1", "gain1"), set()
    if presses:
        table.press("roll")
    for place in (7, 8):
        for _ in range(40):
            show(table, ONE, {"1": doubtful(place)})
            shown.add(table.view.call and table.view.call.id)
        table.answer_call("Ana", "red")
        shown.add(table.view.call)
        show(table, ONE, {"1": doubtful(place)}, 1)
        shown.add(table.view.call)
    assert shown == {None, "place.7", "place.8"}


def test_the_panel_answers():
    table = asked()
    for button in ("roll", "roll", "confirm"):
        table.press(button)
    assert (table.referee.watch.answers, table.turn) == ({7: ("red", "red")}, 1)


def test_a_doubt_that_hides_no_move_is_never_asked_about():
    table = after_drawing("gain1")
    show(table, ONE, {"3": doubtful()}, 20)
    assert table.tracks(ONE)
    assert table.view.call is None


def test_a_question_stands_under_a_hand_and_goes_when_the_camera_is_sure():
    table = asked()
    call = table.view.call
    table.show(HAND, 2)
    assert table.view.call == call
    table.show(ONE)
    assert table.view.call is None


def test_a_question_that_is_waved_away_leaves_advice_and_stays_away():
    table = asked()
    table.answer_call("Ana", "skip")
    show(table, ONE, {"1": doubtful(8)}, 10)
    assert (table.view.call.kind, table.referee.watch.answers) == ("doubt", {})
    table.show(ONE)
    show(table, ONE, {"1": doubtful()}, 10)
    assert table.view.call.kind == "doubt"


def test_one_doubt_draws_only_a_few_questions():
    table = after_drawing("gain1")
    for place in range(1, 9):
        show(table, ONE, {"1": doubtful(place, "color")}, 3.2)
        if table.view.call.place:
            table.answer_call("Ana", "red")
    assert len(table.referee.watch.answers) == MOST_IN_A_ROW


def test_a_press_that_runs_into_the_doubt_brings_the_question_and_goes_on_after_it():
    table = after_drawing("gain1", "gain1")
    table.press("roll")
    show(table, ONE, {"1": doubtful()}, 1.3)
    table.answer_call("Ana", "red+red")
    table.show(ONE)
    assert (table.turn, table.view.call, table.tracks(ONE)) == (2, None, True)


def test_a_player_corrects_any_piece_in_the_open():
    table = after_drawing("gain1")
    show(table, START, {"2": MatSighting(pieces=tuple(Piece("red", place=at) for at in range(1, 99)))})
    table.show("? | ? | ? | ?")
    for place in range(1, 99):
        table.send("Ana", "correct", place=place, colors=["red", "blue"])
    assert len(table.referee.watch.answers) == ANSWERS_KEPT
    assert table.referee.watch.answers[98] == ("blue", "red")
    assert table.view.notice.text == "Corrected on Ben's mat: 1 blue and 1 red in one place."


@pytest.mark.parametrize(
    ("device", "place", "colors", "why"),
    [
        ("Ana", 8, ["red"], "has moved"),
        ("Ana", 0, ["red"], "has moved"),
        ("Ana", 7, ["pink"], "not in this game"),
        ("Ana", 7, ["red"] * 16, "do not understand"),
        ("a guest", 7, ["red"], "Only players"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(device, place, colors, why):
    table = asked()
    with pytest.raises(Refused, match=why):
        table.send(device, "correct", place=place, colors=colors)
    assert table.referee.watch.answers == {}


def without_anas_mat(*cards):
    table = after_drawing(*cards)
    table.send("Ana", "unwatch", mat="1")
    show(table, START, {"1": None})
    return table


def test_one_mat_is_entered_by_hand_while_the_camera_follows_the_rest():
    table = without_anas_mat("gain1", "gain1")
    assert table.referee.watch.mats == ("center", "2", "3")
    assert table.referee.watch.totals == {"red": 4, "blue": 4, "green": 4}
    assert (table.view.camera.state, table.view.camera.overruled) == ("watching", True)
    show(table, ONE, {"1": None}, 5)
    assert (table.view.call.kind, table.view.call.text[:25]) == ("doubt", "I do not watch Ana's mat.")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    assert table.referee.watch.totals["red"] == 3
    table.press("roll")
    show(table, ONE, {"1": None})
    assert (table.turn, table.view.call, table.view.camera.overruled) == (2, None, False)
    show(table, "r | rrbg | rbbbgg | rbgg", {"1": None}, 2)
    assert table.view.call.text == "Ben took 2, and Gain 1 allows 1."
    show(table, "rg | rrbg | rbbbg | rbgg", {"1": None})
    assert table.tracks("rg | rrbg | rbbbg | rbgg")


def test_a_mat_stays_unwatched_through_an_undo_and_a_restart_until_it_is_handed_back():
    table = without_anas_mat("gain1")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    table.undo("Ana")
    table = Table(table.journal)
    assert table.view.camera.unwatched == "1"
    table.send("Ben", "unwatch", mat=None)
    assert "1" in table.referee.watch.mats
    with pytest.raises(Refused, match="not in play"):
        table.send("Ben", "unwatch", mat="6")


def test_after_a_restart_the_camera_is_told_what_it_counted_and_not_what_the_game_expects():
    table = after_drawing("gain2")
    table.show(HAND)
    table.answer("Ana", "effect", {"take": {"red": 2}})
    assert table.tracks(TWO)
    assert table.referee.watch.recorded == {}
    table = Table(table.journal)
    assert table.referee.watch.recorded == mats(START)
    table.send("Ana", "end", game=table.view.snapshot.match.id)
    assert table.referee.watch.recorded == Table(table.journal).referee.watch.recorded == {}


def test_what_is_learned_is_stored_once_and_stays_cleared():
    table, stored = Table(), []
    table.referee.when_learned = stored.append
    sighting = replace(seen(START), learned=(ORANGE,))
    table.referee.see(sighting)
    table.referee.set_assets(TaughtAssets(learned=(ORANGE,)))
    assert table.referee.watch.learned == (ORANGE,)
    table.referee.set_assets(TaughtAssets())
    table.referee.see(sighting)
    assert (stored, table.referee.watch.learned) == ([(ORANGE,)], ())
