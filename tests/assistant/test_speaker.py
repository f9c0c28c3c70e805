import os

from assistant.device.speaker import Speaker, text_to_say
from assistant.games import GAMES
from assistant.storage import boxes
from tests.assistant.referee.tables import START, Table
from tests.assistant.test_app import eventually


def test_a_draw_a_call_and_its_end_are_each_said_once():
    table, said = Table.playing("gain1"), []
    heard = table.view
    table.press("roll")
    for text in (START, START, "bg | rrrbg | rbbg | rbgg", "? | ? | rbbg | rbgg", "rbg | rrbg | rbbg | rbgg"):
        table.show(text, 2)
        said.append(text_to_say(heard, table.view))
        heard = table.view
    assert said == [
        "Ana drew Gain 1. Ana, take 1 pyramid from the center.",
        None,
        "Ana took 2, and Gain 1 allows 1. Put one back in the center.",
        None,
        "Ana took 1 red. Ben, draw.",
    ]


def test_a_card_that_goes_into_a_hand_is_not_named():
    table = Table.playing("gain1", camera=False, choose_from_hand=True)
    before = table.view
    table.press("roll")
    assert text_to_say(before, table.view) == "Ana drew a card. Ana, choose a card to play."


def test_the_buyer_of_a_sealed_auction_is_named_after_the_countdown():
    table, said = Table(boxes=boxes.shipped(GAMES)), []
    table.send("Ana", "choose", game="zoo")
    for name in ("Ana", "Ben"):
        table.send(name, "sit", name=name)
    table.send("Ana", "start")
    table.press("roll")
    for name, bid in (("Ana", "1"), ("Ben", "2")):
        before = table.view
        table.answer(name, "bid", bid)
        said.append(text_to_say(before, table.view))
    assert ["Three, two, one." in words for words in said] == [False, True]
    assert said[1].startswith("Three, two, one. Ben")


def test_newer_words_cut_off_the_older(tmp_path, monkeypatch):
    program, said = tmp_path / "espeak-ng", tmp_path / "said"
    program.write_text(f"#!/bin/sh\ncat > {said}\nexec sleep 600\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    table = Table.playing("skip", "reverse", camera=False)
    speaker, voices = Speaker(table.view), []
    for words in ("Skip", "Reverse"):
        table.press("roll")
        speaker(table.view)
        voices.append(speaker._speaking)
        eventually(lambda words=words: said.exists() and words in said.read_text())
    assert [voice.poll() is None for voice in voices] == [False, True]
    speaker.stop()


def test_a_doubt_that_lasts_does_not_silence_the_game():
    table, unclear = Table.playing("gain1"), "rrbg | rbg | rbbg | rbg"
    table.show(unclear, 5)
    before = table.view
    table.press("roll", unclear, 2)
    assert table.view.call.text == before.call.text
    assert text_to_say(before, table.view) == "Ana drew Gain 1. Ana, take 1 pyramid from the center."


def test_pieces_to_move_are_said_in_place_of_the_next_turn():
    table = Table.playing("gain1", camera=False)
    table.send("Ana", "leave", seat="1")
    table.let_bots_answer()
    before = table.view
    table.let_bots_answer()
    assert (
        text_to_say(before, table.view) == "Ana took 1 red. Move the pieces. Move 1 red from the center to Ana's mat."
    )
    before = table.view
    table.press("confirm")
    assert text_to_say(before, table.view) == "Ben, draw."
