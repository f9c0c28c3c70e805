"""A wild creation that is kept as a card."""

import io

import pytest

from assistant import app
from assistant.games import GAMES
from assistant.games.zoob.decks import BUILDER, EASY, cards_of
from assistant.storage.backup import Backups
from assistant.storage.library import Library
from assistant.storage.photos import PhotoStore
from tests.assistant.teaching.driver import TeacherDriver
from tests.browser.tables import OpenTable, asks
from tests.games.zoob.playing import BOX, GAME, answer, box_with, position

PHOTO = BOX.pictures["board.jpg"]
WILD = {EASY: ("wild-1", "ryyggbs"), BUILDER: ("model-wild-1", "rryyygbbss")}


def won(deck, name, keep=True):
    card, mat = WILD[deck]
    state = answer(position("9", mat, 1, card=card, deck=deck), "move", "finish")
    return answer(answer(answer(state, "claim"), "judge", "yes"), "name", {"name": name, "keep": keep})


def own_cards(library, deck):
    (box,) = library.assets.boxes.values()
    ours = {card.name for card in cards_of(GAME.edition, deck).values()}
    cards = cards_of(GAMES["zoob"](box).edition, deck).values()
    return {card.name: box.pictures.get(card.picture) for card in cards if card.name not in ours}


def test_it_is_kept_only_if_asked():
    assert GAME.new_cards(won(EASY, "Wiggle Bot", keep=False)) == ()


@pytest.mark.parametrize(("deck", "other"), [(EASY, BUILDER), (BUILDER, EASY)])
def test_it_joins_its_own_deck_in_one_copy_of_our_box(tmp_path, deck, other):
    driver = TeacherDriver(tmp_path)
    driver.teacher.play_learner.learn(1, GAME, GAME.new_cards(won(deck, "Wiggle Bot")), PHOTO)
    driver.teacher.play_learner.learn(2, GAME, GAME.new_cards(won(deck, "No Camera")), None)
    library = Library(tmp_path, GAMES)
    assert own_cards(library, deck) == {"Wiggle Bot": PHOTO, "No Camera": None}
    assert own_cards(library, other) == {}
    assert library.assets.chosen("zoob", None), "later games are played with the copy"
    assert [box.name for box in library.assets.boxes.values()] == ["ZOOB Garden +"], "it is read in every language"


def test_it_outlives_a_correction_that_was_open_and_can_be_removed(tmp_path):
    driver = TeacherDriver(tmp_path).correct("zoob")
    driver.edit("write", card=1, pieces={"red": 1})
    driver.teacher.play_learner.learn(1, GAME, GAME.new_cards(won(BUILDER, "Wiggle Bot")), PHOTO)
    driver.edit("finish")
    assert own_cards(driver.library, BUILDER) == {"Wiggle Bot": PHOTO}
    driver.teacher.open_draft({"do": "correct", "box": "own"})
    driver.edit("remove", part="card", id=25)
    driver.edit("finish")
    assert own_cards(driver.library, BUILDER) == {}


def test_the_running_program_keeps_it_with_the_mats_photo_and_backs_it_up(tmp_path, monkeypatch):
    def only_wild(data):
        data["cards"] = [card | {"pieces": {"red": 1}} for card in data["cards"] if card.get("wild")]

    def backups(umpire, folder):
        library = Library(folder, GAMES)
        return Backups(umpire.referee_thread.store, umpire.history, library, lambda text: None)

    first, second = tmp_path / "first", tmp_path / "second"
    Library(first, GAMES).save_box("own", box_with(only_wild))
    monkeypatch.setattr(PhotoStore, "take", lambda self, regions: PHOTO if regions else None)
    with app.running(first, host="127.0.0.1", port=0, camera=None, seed="kept") as umpire:
        table = OpenTable(umpire.referee_thread, None)
        table.send("anyone", do="choose", game="zoob")
        table.start("Ana", "Ben")
        (prompt,) = table.play_until(asks("name"))["game"]["prompts"]
        table.send(table.device(prompt["seat"]), do="answer", prompt=prompt["id"], value={"name": "Bot", "keep": True})
        table.until(lambda view: len(umpire.referee_thread.store.game_named("zoob").edition.cards) == 3)
        backup = b"".join(backups(umpire, first).make())
    with app.running(second, host="127.0.0.1", port=0, camera=None) as umpire:
        backups(umpire, second).restore(io.BytesIO(backup))
    assert own_cards(Library(second, GAMES), EASY) == {"Bot": PHOTO}
