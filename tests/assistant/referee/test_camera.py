"""The referee compares the table with the game."""

from dataclasses import replace

from assistant.games import Move, Zoink
from tests.assistant.referee.tables import START, Table
from tests.games.zoink.positions import table as seen
from vision.sightings import PILE, PileSighting, Watch

ONE = "rbg | rrbg | rbbg | rbgg"
OTHER = "rrg | rbbg | rbbg | rbgg"
TWO = "bg | rrrbg | rbbg | rbgg"
HAND = "? | ? | rbbg | rbgg"
LOST = "rrbg | rbg | rbbg | rbg"


def after_drawing(*cards, **options):
    table = Table.playing(*cards, **options)
    table.press("roll", START)
    return table


def test_a_legal_move_shows_at_once_and_stays_open_to_change():
    table = after_drawing("gain1")
    table.show(ONE)
    assert table.tracks(ONE)
    table.show(START)
    assert table.tracks(START)
    table.show(OTHER, 3)
    assert table.tracks(OTHER)
    assert table.view.call is None


def test_confirm_closes_the_move():
    table = after_drawing("gain1")
    table.press("confirm", ONE)
    table.show(OTHER, 2)
    assert table.tracks(ONE)
    assert table.view.call.kind == "foul"


def test_part_of_a_move_says_what_is_left_and_so_does_a_press():
    table = after_drawing("gain2")
    table.show(ONE, 5)
    assert (table.view.todo, table.view.call) == (("Ana, take 1 more from the center.",), None)
    table.press("roll", ONE)
    assert (table.turn, table.view.notice.text) == (1, "Ana, take 1 more from the center.")


def test_a_foul_is_called_after_a_second_and_a_half_and_clears_itself():
    table = after_drawing("gain1")
    table.show(TWO, 1.4)
    assert table.view.call is None
    table.show(TWO, 0.3)
    call = table.view.call
    assert call.text == "Ana took 2, and Gain 1 allows 1."
    table.show(HAND, 12)
    assert table.view.call == call
    table.show(ONE)
    assert table.view.call is None
    assert table.tracks(ONE)


def test_a_press_does_not_get_past_a_foul():
    table = after_drawing("gain1")
    table.press("roll", TWO)
    assert (table.turn, table.view.call.kind) == (1, "foul")


def test_a_press_right_after_mending_goes_through():
    table = after_drawing("gain1")
    table.show(TWO, 2)
    table.press("roll", HAND, 0.3)
    table.show(ONE)
    assert (table.turn, table.view.call, table.view.cursor) == (2, None, None)


def test_a_press_that_beats_the_camera_waits_for_it():
    table = after_drawing("gain1")
    table.press("roll", HAND, 0.8)
    assert (table.turn, table.view.checking, table.view.call) == (1, True, None)
    table.show(ONE)
    assert table.turn == 2
    assert table.tracks(ONE)


def test_a_sighting_from_before_the_press_does_not_count():
    table = after_drawing("zoink")
    table.press("roll")
    assert (table.turn, table.view.checking) == (1, True)


def test_after_a_second_the_press_asks_and_the_camera_can_still_answer():
    table = after_drawing("gain1")
    table.press("roll", HAND, 1.2)
    assert table.view.call.kind == "question"
    table.show(ONE)
    assert (table.turn, table.view.call) == (2, None)


def test_players_may_run_ahead_and_the_camera_catches_up():
    table = after_drawing("gain1", "lose1")
    table.press("roll", HAND, 1.2)
    table.press("confirm", HAND)
    assert table.turn == 2
    table.show("rbbg | rrbg | rbg | rbgg", 2)
    assert table.tracks("rbbg | rrbg | rbg | rbgg")
    assert table.view.call is None


def test_a_roll_of_the_own_die_is_asked_for():
    table = after_drawing("wild", own_die=True)
    table.show(TWO, 2)
    assert table.view.state.turn.roll is None
    table.answer_call("Ben", "0")
    assert table.view.state.turn.roll == 5
    assert table.tracks(TWO)


def test_a_missing_piece_is_a_doubt_that_can_lower_the_goal():
    table = Table.playing()
    table.show(LOST, 3)
    assert table.view.call is None
    table.show(LOST, 2)
    assert table.view.call.kind == "doubt"
    table.answer_call("Ana", "table")
    assert (table.view.state.goal["green"], table.view.call) == (4, None)
    assert table.referee.watch.totals["green"] == 4


def test_the_camera_is_wrong_lets_play_go_on_and_keeps_the_true_counts():
    table = after_drawing("gain1")
    table.show(TWO, 2)
    table.answer_call("Ben", "camera")
    table.show(TWO, 6)
    assert table.view.call is None
    table.answer("Ana", "effect", {"take": {"red": 1}})
    first, second = table.disputes
    assert (first["id"], len(second["true"]["mats"]["1"]["pieces"])) == (second["id"], 4)
    table.press("roll", TWO)
    assert table.turn == 2
    assert table.tracks(ONE)


def test_an_excuse_ends_when_the_mat_changes():
    table = after_drawing("gain1")
    table.show(TWO, 2)
    table.answer_call("Ben", "camera")
    table.show(ONE)
    table.show(TWO, 2)
    assert table.view.call.kind == "foul"


def test_the_table_is_right_can_be_said_on_the_panel():
    table = after_drawing("gain1")
    table.show(TWO, 2)
    table.press("confirm", TWO)
    assert table.tracks(START)
    table.press("roll", TWO)
    table.press("roll", TWO)
    assert table.view.cursor.value == "table"
    table.press("confirm", TWO)
    assert table.tracks(TWO)
    assert table.view.call is None


def test_after_a_move_by_phone_the_pieces_may_follow_at_leisure():
    table = after_drawing("gain1")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    table.show(START, 10)
    assert (table.view.todo, table.view.call) == (("Move 1 red from the center to Ana's mat.",), None)
    table.press("roll", START)
    assert (table.turn, table.view.call.kind) == (1, "foul")
    table.press("roll", ONE)
    assert (table.turn, table.view.call) == (2, None)


def test_a_move_by_phone_is_not_questioned_when_the_camera_cannot_see():
    table = after_drawing("gain1")
    table.show(HAND)
    table.answer("Ana", "effect", {"take": {"red": 1}})
    table.press("roll", HAND, 1.2)
    assert table.turn == 2


def test_without_a_camera_an_unentered_swap_is_asked_about():
    table = Table.playing("zoink", camera=False)
    table.press("roll")
    table.press("roll")
    assert table.view.call.text == "Did Ana swap two of the same color?"
    table.press("confirm")
    assert (table.turn, table.view.state.owed) == (2, ())


def test_a_lost_camera_takes_its_calls_with_it():
    table = after_drawing("gain1")
    table.show(TWO, 2)
    table.referee.lose_camera("The camera is unplugged.")
    assert (table.view.call, table.view.camera.state) == (None, "trouble")


def test_nothing_is_read_or_called_during_a_pause():
    table = after_drawing("gain1")
    table.send("Ben", "pause", on=True)
    table.show(TWO, 3)
    table.show(ONE)
    assert table.tracks(START)
    assert table.view.call is None
    table.press("confirm", ONE)
    assert table.tracks(ONE)


def test_a_table_that_just_keeps_score_takes_a_foul_as_it_lies():
    table = after_drawing("gain1", strict=False)
    table.show(TWO, 2)
    assert table.tracks(TWO)
    assert table.view.call is None


def test_the_camera_line_says_what_is_in_the_way():
    table = Table.playing()
    assert table.view.camera.state == "watching"
    table.show(HAND)
    assert (table.view.camera.state, table.view.camera.unsure) == ("busy", ("center", "1"))
    table.show("rrbg | rbg | rbbg")
    assert table.view.camera.text == "I cannot find Cleo's mat."


def test_a_still_table_makes_no_new_views():
    table = Table.playing()
    before = table.view
    table.show(START, 5)
    assert table.view is before


def test_players_who_insist_that_a_move_is_finished_are_offered_the_overrides():
    table = after_drawing("zoink")
    for asked in (False, False, True):
        table.press("roll", ONE, 0.5)
        assert (table.turn, table.view.call is not None) == (1, asked)
    table.answer_call("Ana", "camera")
    table.press("roll", ONE)
    assert table.turn == 2


def test_keeping_score_calls_a_foul_that_no_correction_takes_away():
    table = Table.playing(camera=False, strict=False, paper_deck=True, turn_limit=20)
    for _ in range(20):
        table.referee.store.play(Move(table.view.prompts[-1].key, "reverse"), "phone")
        table.referee.tick()
    late = seen(START).with_regions({PILE: PileSighting(top=1)})
    for _ in range(50):
        table.now += 0.1
        table.referee.see(replace(late, taken_at=table.now))
    events = table.journal.entries(table.view.snapshot.match.id)
    assert sum(b'"correction"' in entry.event for entry in events) <= 1
    assert table.view.call.text == "A card was played after the last turn."


def test_an_answer_that_waits_for_the_camera_can_be_changed():
    table = Table.playing(paper_deck=True)
    table.answer("Ana", "draw", "skip")
    table.answer("Ana", "draw", "reverse")
    table.show(START, 2)
    assert (table.turn, table.view.state.turn.card) == (1, "reverse")


def test_a_game_that_watches_nothing_is_played_as_with_no_camera(monkeypatch):
    monkeypatch.setattr(Zoink, "watch", lambda game, state: Watch(mats=()))
    table = Table.playing("gain1")
    table.press("roll")
    table.show(TWO, 2)
    assert (table.turn, table.tracks(START), table.view.call, table.view.camera.state) == (1, True, None, "none")
    table.referee.lose_camera("The camera is unplugged.")
    assert table.view.camera.state == "none"


def test_a_mat_with_a_phantom_piece_still_shows_legal_moves():
    table = Table.playing("gain1", "gain1")
    table.show("rrbbg | rbg | rbbg | rbgg", 5)
    table.answer_call("Ben", "camera")
    table.press("roll", "rrbbg | rbg | rbbg | rbgg")
    table.show("rbbg | rrbg | rbbg | rbgg", 5)
    assert (table.tracks(ONE), table.view.call, table.view.camera.overruled) == (True, None, True)
    table.press("roll", "rbbg | rrbg | rbbg | rbgg")
    table.show("rbb | rrbg | rbbgg | rbgg", 5)
    assert (table.tracks("rb | rrbg | rbbgg | rbgg"), table.view.call) == (True, None)
    table.show("rb | rrbg | rbbgg | rbgg")
    assert (table.tracks("rb | rrbg | rbbgg | rbgg"), table.view.camera.overruled) == (True, False)


def test_overruling_another_mats_misreading_keeps_the_legal_move():
    table = after_drawing("gain1")
    table.show("rbg | rrbg | rbbg | rbg", 5)
    table.answer_call("Ben", "camera")
    assert (table.tracks(ONE), table.view.call) == (True, None)


def test_the_true_move_by_phone_settles_a_misread_move():
    table, unseen = after_drawing("gain1"), "rbg | rbg | rbbg | rbgg"
    table.show(unseen, 5)
    assert [choice.label for choice in table.view.call.choices] == [
        "Ignore the camera and play on",
        "Count the pieces as they lie",
    ]
    table.answer_call("Ben", "camera")
    assert "enter it" in table.view.news[0].text
    table.answer("Ana", "effect", {"take": {"red": 1}})
    table.press("roll", unseen)
    assert (table.turn, table.tracks(ONE), table.view.call) == (2, True, None)
