"""Profiles, and what the history sums up by person."""

import json
from pathlib import Path

import pytest

from assistant.rules.moves import Refused
from assistant.storage import journal, profiles
from assistant.storage.journal import JournalError
from assistant.storage.profile_editor import ProfileEditor
from assistant.storage.profiles import PICTURES, Profiles, ProfileStore
from tests.assistant.storage.homes import home

STATIC = Path(__file__).parents[3] / "web/static"


def play(here, *names, game="zoink", **options):
    """Returns the game's id, and the name under which it was won."""
    for seat in here.referee_thread.current.snapshot.seats:
        here.send("leave", seat=seat.seat)
    for name in names:
        here.send("sit", name=name)
    here.send("choose", game=game, options={"trios": 1} if game == "zoink" else options)
    here.send("start")
    here.go_on(2000)
    view = here.referee_thread.current
    here.put_away()
    return view.snapshot.match.id, view.snapshot.name(view.game.outcome(view.state).winners[0])


def editor(here):
    return ProfileEditor(here.referee_thread.store, here.history)


def people(here):
    return [(player["name"], player["games"]) for player in editor(here).players()]


def wins(here):
    return {line["name"]: line["wins"] for line in here.history.family_page(1)["wins"]}


@pytest.fixture
def here(tmp_path):
    with home(tmp_path / "here") as opened:
        yield opened


def test_every_picture_is_drawn_and_has_a_label():
    assert {path.stem for path in (STATIC / "profiles").glob("*.svg")} == set(PICTURES)
    assert all(picture in (STATIC / "profiles.js").read_text() for picture in PICTURES)


def test_all_spellings_of_a_name_are_one_person_and_a_program_gets_the_name_that_it_sent(here):
    winners = [play(here, *names)[1].title() for names in (("Zoë", "Ben"), ("ZOE\u0308", " ben "), ("zoë", "BEN"))]
    assert people(here) == [("Zoë", 3), ("Ben", 3)]
    assert wins(here) == {name: winners.count(name) for name in winners}
    [pair] = here.history.family_page(1)["pairs"]
    assert (pair[0]["name"], pair[0]["wins"]) == max(wins(here).items(), key=lambda item: item[1])
    assert sum(side["wins"] for side in pair) == 3
    here.send("leave", seat="2")
    here.send("sit", name="bEN")
    here.send("sit", name="Beep", bot=True)
    seats = here.referee_thread.view(None)["seats"]
    assert [(seat["name"], seat["picture"]) for seat in seats] == [("Zoë", "fox"), ("bEN", "frog"), ("Beep", None)]
    assert len(people(here)) == 2


@pytest.mark.parametrize(("game", "options"), [("zoink", {}), ("zoob", {}), ("zoo", {"score_pad": True})])
def test_a_rename_holds_for_old_games_and_for_the_seat(here, game, options):
    number, winner = play(here, "Ana", "Ben", game=game, **options)
    editor(here).edit(winner, "Grandma", "moon")
    assert wins(here) == {"Grandma": 1}
    for shown in (here.games()[0], here.history.record(number)):
        assert "Grandma" in shown["result"]
        assert winner not in json.dumps([shown["result"], shown["players"]])
    assert ("Grandma", "moon") in [(seat["name"], seat["picture"]) for seat in here.referee_thread.view(None)["seats"]]
    assert "already at the table" in here.referee_thread.send("other", {"do": "sit", "name": winner})


def test_a_merge_joins_the_wins_holds_for_an_import_and_can_be_taken_back(here, tmp_path):
    play(here, "Ben", "Ana")
    play(here, "Benny", "Ana")
    before = wins(here)
    with pytest.raises(Refused, match="belongs to Ben"):
        editor(here).edit("Benny", "ben", "fox")
    with pytest.raises(Refused, match="Both have a seat"):
        editor(here).merge("Benny", "Ana")
    editor(here).merge("Benny", "Ben")
    assert people(here) == [("Ben", 2), ("Ana", 2)]
    assert wins(here).get("Ben", 0) == 2 - before.get("Ana", 0)
    editor(here).split("Benny")
    assert wins(here) == before
    editor(here).merge("Benny", "Ben")
    with home(tmp_path / "there") as there:
        here.history.import_game(there.history.export(play(there, "benny", "Cleo")[0]))
    assert people(here) == [("Ben", 3), ("Ana", 2), ("Cleo", 1)]


def test_a_removed_player_stays_away_until_they_sit_down_again(here):
    _, winner = play(here, "Ana", "Ben")
    for seat in "12":
        here.send("leave", seat=seat)
    editor(here).remove(winner)
    here.history.make_profiles()
    assert (len(people(here)), wins(here), len(here.games())) == (1, {}, 1)
    here.send("sit", name=winner)
    assert wins(here) == {winner: 1}
    here.send("sit", name="Typo")
    editor(here).remove("Typo")
    assert here.referee_thread.store.profiles.current.find("Typo") is None


def test_a_removed_player_leaves_their_seat_but_no_game_under_way(here):
    here.start()
    with pytest.raises(Refused, match="Ben is in the game"):
        editor(here).remove("ben")
    here.put_away()
    editor(here).remove("ben")
    assert [seat.name for seat in here.referee_thread.current.snapshot.seats] == ["Ana"]


def test_once_their_games_are_deleted_nothing_is_left_of_removed_players(tmp_path):
    with home(tmp_path, on_disk=True) as here:
        games = [play(here, "Ana", other)[0] for other in ("Ben", "Cleo")]
        editor(here).edit("Ben", "Benjamin", "dog")
        for name in ("Ana", "Benjamin"):
            editor(here).remove(name)
        here.history.delete(games[0])
        assert [profile.name for profile in ProfileStore(tmp_path).current.all] == ["Ana", "Cleo"]
        here.history.delete(games[1])
        editor(here).remove("Cleo")
    assert json.loads((tmp_path / "profiles.json").read_text())["profiles"] == []


def test_a_released_backup_brings_its_players_and_joins_those_who_are_here(here):
    here.send("sit", name="BEN", picture="moon")
    here.restore((STATIC.parents[1] / "tests/stored/0.1.0/backup.zip").read_bytes())
    assert people(here) == [("BEN", 3), ("Ana", 3)]
    assert wins(here) == {"BEN": 3}


def test_an_old_game_is_taken_up_under_the_new_name(here):
    number = here.play(moves=5)
    editor(here).edit("Ben", "Benjamin", "dog")
    here.send("resume", game=number)
    assert here.referee_thread.current.snapshot.sitting_out == ()
    editor(here).edit("Ana", "Anna", "fox")
    here.go_on(2000)
    assert wins(here) in ({"Anna": 1}, {"Benjamin": 1})
    editor(here).edit("Anna", "Ana", "fox")
    here.put_away()
    assert [seat.name for seat in here.referee_thread.current.snapshot.seats] == ["Ana", "Benjamin"]


def test_profiles_outlast_a_restart_and_travel_in_a_backup(tmp_path):
    with home(tmp_path / "here", on_disk=True) as here:
        play(here, "Ana", "Ben")
        here.send("adjust", seat="2", gentle=True)
        editor(here).edit("Ben", "Benjamin", "dog")
        backup, kept = here.backup(), here.referee_thread.store.profiles.current.all
    assert ProfileStore(tmp_path / "here").current.all == kept
    with home(tmp_path / "new", on_disk=True) as new:
        assert "Players: 2 added (Ana, Benjamin)." in new.restore(backup)
        assert "Players: 2 here already (Ana, Benjamin)." in new.restore(backup)
        new.send("sit", name="Benjamin")
        [seat] = new.referee_thread.view(None)["seats"]
        assert (seat["picture"], seat["gentle"], people(new)) == ("dog", True, [("Ana", 1), ("Benjamin", 1)])
    assert ProfileStore(tmp_path / "new").current.all == kept


def test_a_damaged_file_is_kept_aside_and_a_newer_one_is_refused(tmp_path):
    (tmp_path / "profiles.json").write_text("{half")
    store = ProfileStore(tmp_path)
    store.save(store.current.with_new("Ana"))
    assert (tmp_path / "profiles.damaged.json").read_text() == "{half"
    (tmp_path / "profiles.json").write_text('{"format": 2}')
    with pytest.raises(JournalError, match="newer Umpire"):
        ProfileStore(tmp_path)


def test_past_the_limit_people_still_sit_down(here):
    here.referee_thread.store.profiles.save(Profiles().with_players(map(str, range(profiles.MAX_PROFILES))))
    _, winner = play(here, "Ana", "Ben")
    assert (len(people(here)), wins(here)) == (profiles.MAX_PROFILES, {winner: 1})


def test_the_best_zoo_stays_with_whoever_reached_it_first(here):
    for name in ("Ana", "Ben"):
        here.send("sit", name=name)
    here.send("choose", game="zoo", options={"score_pad": True})
    numbers = []
    for seat, visitors in (("1", 1), ("2", 2), ("1", 2)):
        here.send("start")
        [pad] = (game := here.referee_thread.view(None)["game"])["prompts"]
        here.send("answer", prompt=pad["id"], value={"seat": seat, "kind": "visitors", "by": visitors})
        here.go_on(10)
        here.put_away()
        numbers.append(game["id"])
    [best] = here.history.family_page(1)["records"]
    assert (best["title"], best["text"], best["by"]["name"]) == ("Best zoo", "30 points", "Ben")
    assert best["game"] == numbers[1]


def test_playing_time_leaves_out_breaks(here, monkeypatch):
    play(here, "Ana", "Ben")
    monkeypatch.setattr(journal.Journal, "times", lambda *_: [0, 300, 420, 90_000, 90_180, 50])
    page = here.history.family_page(1)
    assert (page["games"][0]["minutes"], page["times"]) == (10, [{"title": "Zoink!", "played": 1, "minutes": 10}])


def test_a_creation_is_in_the_gallery_also_after_an_import_and_its_photo_outlasts_newer_ones(tmp_path):
    with home(tmp_path / "here", photo_budget=25) as here, home(tmp_path / "there") as there:
        here.photos._photographer = lambda regions: b"a creation"
        number, winner = play(here, "Ana", "Ben", game="zoob")
        for version in range(10_000, 10_004):
            here.photos.keep(version, b"a new move")
        here.photos.room()
        assert [here.photos.has(version) for version in range(10_000, 10_004)] == [False, False, False, True]
        there.history.import_game(here.history.export(number))
        for each in (here, there):
            [creation] = each.history.gallery()
            assert (creation["by"]["name"], each.photos.photo(creation["photo"])) == (winner, b"a creation")
            assert creation["name"] in each.games()[0]["result"]


def test_a_name_that_a_profile_cannot_store_gets_none(tmp_path):
    ProfileStore(tmp_path).save(Profiles().with_players(["Ana", "x" * 500, " "]))
    assert [profile.name for profile in ProfileStore(tmp_path).current] == ["Ana"]
