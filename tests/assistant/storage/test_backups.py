import errno
import io
import json
import resource
import zipfile
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from assistant import app
from assistant.games import GAMES
from assistant.referee import Refused
from assistant.storage import boxes, syncing
from assistant.storage.library import MAX_BOXES, Library
from assistant.teaching.teacher import Teacher
from tests.assistant.storage.homes import PINK, home, rezipped, small_box
from tests.browser.tables import PIN, make_app
from vision.sightings import Sighting
from web.app import Page
from web.backups import backup_pages

DRAFT = {"draft.json": b'{"id":"d1"}', "0123456789abcdef0123.jpg": b"a photo of cards"}


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def taught_files(folder):
    return {name: content for name, content in files(folder).items() if not name.startswith("journal")}


def with_fewer_cards(box):
    data = json.loads(box.data)
    return replace(box, data=json.dumps(data | {"cards": data["cards"][:-1]}, separators=(",", ":")).encode())


@pytest.fixture
def here(tmp_path):
    with home(tmp_path / "here", on_disk=True) as opened:
        yield opened


@pytest.fixture
def there(tmp_path):
    with home(tmp_path / "there") as opened:
        yield opened


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """Has one of everything."""
    with home(tmp_path_factory.mktemp("old")) as opened:
        opened.states = {}
        for game in GAMES:
            opened.photos.keep(opened.start(game), game.encode())
            opened.go_on(12)
            opened.states[game] = opened.referee_thread.current.state
            opened.put_away()
        opened.library.save_box("ours", small_box(name="Before"))
        opened.library.save_box("ours", small_box())
        opened.library.save_color(PINK)
        for name, content in DRAFT.items():
            syncing.write_private(opened.folder / "drafts" / "d1" / name, content)
        opened.file = opened.backup()
        yield opened


def test_a_fresh_table_gets_all_that_the_old_one_had_once_and_says_so(old, here):
    assert here.restore(old.file) == [
        "Games: 3 added.",
        "Photos of moves: 3 added.",
        "Boxes: 1 added (Ours).",
        "Earlier versions of boxes: 1 added.",
        "Half-taught boxes: 1 added.",
        "Colors: 1 added (pink).",
        "Players: 2 added (Ana, Ben).",
        "No backup holds the PIN, the Wi-Fi, the phones' seats or the pictures of disputed calls.",
    ]
    assert all("here already" in line for line in here.restore(old.file)[:-1])
    assert [here.moves(game["id"]) for game in here.games()] == [old.moves(game["id"]) for game in old.games()]
    for library in (here.library, Library(here.folder, GAMES)):
        assert (library.assets.boxes, library.assets.shades) == ({"ours": small_box()}, (PINK,))
        assert library.versions("ours") == old.library.versions("ours")
    assert files(here.folder / "drafts" / "d1") == DRAFT
    for game in here.games():
        here.resume(game["id"])
        assert here.referee_thread.current.state == old.states[game["game"]]
        here.go_on(4)
        here.put_away()


def test_colors_learned_in_play_outlast_a_restart_and_travel_in_a_backup_until_they_are_cleared(here, there):
    with app.running(there.folder / "played", host="127.0.0.1", port=0, camera=None) as umpire:
        umpire.referee_thread.see(Sighting(learned=(PINK,)))
        umpire.referee_thread.call(lambda: None)
    with app.running(there.folder / "played", host="127.0.0.1", port=0, camera=None) as umpire:
        assert umpire.referee_thread.watch.learned == (PINK,)
    there.library.save_learned((PINK,))
    there.library.save_box("ours", small_box())
    assert "Colors: 1 added as learned in play (pink)." in here.restore(there.backup())
    teacher = Teacher(here.folder, Library(here.folder, GAMES), GAMES, None)
    assert [color["name"] for color in teacher.overview()["learned"]] == ["pink"]
    teacher.remove({"do": "unlearn"})
    assert Library(here.folder, GAMES).assets.learned == ()


@pytest.mark.parametrize("folder", ["My backup/", "a\\b\\"])
def test_a_backup_that_was_unpacked_and_zipped_again_restores(old, there, folder):
    def moved(name, content):
        return folder + name.replace("/", folder[-1]), content.replace(b'"format":2,', b'"format":2.0,')

    with zipfile.ZipFile(file := io.BytesIO(rezipped(old.file, moved)), "a") as packed:
        packed.writestr(f"__MACOSX/{folder}._backup.json", b"\0\5\x16\7")
    assert there.restore(file.getvalue())[0] == "Games: 3 added."


@pytest.mark.parametrize("part", ["games/", "boxes/", "files/"])
def test_a_backup_with_one_bad_file_changes_nothing(old, here, part):
    last = [name for name in zipfile.ZipFile(io.BytesIO(old.file)).namelist() if name.startswith(part)][-1]
    spoiled = rezipped(old.file, lambda name, content: (name, b"{}" if name == last else content))
    for content in (spoiled, old.file[:-99], b"", b"PK\x05\x06" + bytes(18)):
        with pytest.raises(ValueError, match=r"That file.*Nothing was restored"):
            here.restore(content)
    assert (here.journal.version, here.games(), here.library.ids(), taught_files(here.folder)) == (0, [], [], {})
    here.play(moves=1)


@pytest.mark.parametrize("name", ["colors.json", "version"])
def test_a_disk_that_fills_up_late_in_a_restore_changes_nothing(old, here, monkeypatch, name):
    def write(path, content, write=syncing.write_private):
        if path.name == name:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    monkeypatch.setattr(syncing, "write_private", write)
    with pytest.raises(ValueError, match=r"No space left on device\. Nothing was restored"):
        here.restore(old.file)
    assert (here.journal.version, here.games(), here.library.ids(), taught_files(here.folder)) == (0, [], [], {})


def test_a_restore_that_a_power_cut_stops_after_its_commit_is_finished_at_the_start(old, here, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(syncing.StagedFiles, "settle", lambda *_: None)
        here.restore(old.file)
    assert not (here.folder / "boxes").exists()
    with app.running(here.folder, host="127.0.0.1", port=0, camera=None) as umpire:
        assert umpire.referee_thread.store.assets.boxes == {"ours": small_box()}
    assert files(here.folder / "drafts" / "d1") == DRAFT


def test_no_game_begins_during_a_restore_and_no_restore_during_a_game(old, here):
    here.play(moves=0)
    answers, shares = set(), []

    def show(doing, share):
        shares.append((doing, share))
        if here.journal.busy:
            answers.add(here.referee_thread.send("phone", {"do": "start"}))

    here.backups._show = show
    here.restore(old.file)
    assert answers == {"A backup is being restored. Try again when that is done."}
    assert [share for doing, share in shares if doing == "Restoring games"] == [0, 1 / 3, 2 / 3]
    here.start()
    with pytest.raises(ValueError, match="A game is on"):
        here.restore(old.file)


@pytest.mark.parametrize("by", ["backup", "export"])
def test_a_game_that_is_unfinished_here_and_finished_in_the_file_is_finished(here, there, by):
    game = there.play(moves=1)
    here.restore(early := there.backup())
    here.resume(number := here.games()[0]["id"])
    here.put_away()
    there.resume(game)
    there.go_on(2000)
    if by == "backup":
        assert here.restore(there.backup())[0] == "Games: 1 brought up to date."
    else:
        assert here.history.import_game(there.history.export(game)) == number
    assert here.restore(early)[0] == "Games: 1 here already."
    assert [(each["id"], each["result"]) for each in here.games()] == [(number, there.games()[0]["result"])]
    assert here.moves(number) == there.moves(game)


def test_a_game_that_was_played_on_at_two_tables_is_kept_both_ways(here, there):
    game = there.play("zoob", 4)
    here.restore(there.backup())
    for table, number, moves in ((here, here.games()[0]["id"], 2), (there, game, 5)):
        table.resume(number)
        table.go_on(moves)
        table.put_away()
    both = {here.moves(here.games()[0]["id"]), there.moves(game)}
    assert here.restore(there.backup())[0] == "Games: 1 played on differently here and there, and kept both ways."
    assert {here.moves(each["id"]) for each in here.games()} == both


def test_boxes_that_both_tables_imported_are_not_doubled(here, there):
    for number in range(7):
        here.library.save_box(f"here{number}", small_box(name=str(number)))
        there.library.save_box(f"there{number}", small_box(name=str(number)))
    there.library.save_box("there6", small_box(name="Renamed"))
    assert there.library.find(small_box(name="6")) == "there6"
    assert here.restore(there.backup())[2].startswith("Boxes: 6 here already (0, 1, 2, 3, 4, 5); 1 replaced")
    assert [box.name for box in here.library.assets.boxes.values()] == [*"012345", "Renamed"]


def test_a_gutted_or_deleted_box_comes_back_and_a_restore_guts_none(here):
    whole = small_box()
    here.library.save_box("ours", whole)
    before = here.backup()
    here.library.save_box("ours", gutted := with_fewer_cards(whole))
    after = here.backup()
    assert "1 replaced" in here.restore(before)[2]
    assert "1 kept as it is here" in here.restore(after)[2]
    assert (here.library.box("ours"), here.library.version("ours", gutted.digest)) == (whole, gutted)
    here.library.delete_box("ours")
    assert "1 added" in here.restore(before)[2]
    assert here.library.box("ours") == whole


def test_an_older_backup_does_not_take_back_a_correction_that_removed_no_part(here, there):
    for table in (here, there):
        table.library.save_box("ours", small_box())
    before, data = here.backup(), json.loads(small_box().data)
    data["board"]["links"].pop()
    here.library.save_box("ours", replace(small_box(), data=json.dumps(data).encode()))
    corrected = here.library.box("ours")
    here.restore(before)
    there.restore(here.backup())
    assert here.library.box("ours") == there.library.box("ours") == corrected


def test_an_unsaved_correction_finds_its_box_under_any_id_and_does_not_return_once_saved(here, there):
    theirs, ours = (Teacher(table.folder, table.library, GAMES) for table in (there, here))
    there.library.save_box("theirs", small_box())
    here.library.save_box("ours", small_box())
    theirs.open_draft({"do": "correct", "box": "theirs"})
    assert here.restore(there.backup())[4] == "Half-taught boxes: none in this backup."

    theirs.edit("theirs", {"do": "rename", "name": "Renamed"})
    ours.open_draft({"do": "correct", "box": "ours"})
    backup = there.backup()
    assert [here.restore(backup)[4].partition(": ")[2] for _ in range(2)] == ["1 added.", "1 here already."]
    assert [(draft["id"], draft["name"]) for draft in ours.overview()["drafts"]] == [("ours", "Renamed")]

    ours.edit("ours", {"do": "finish"})
    assert "has been saved here since" in here.restore(backup)[4]
    assert ([box.name for box in here.library.assets.boxes.values()], ours.overview()["drafts"]) == (["Renamed"], [])


def test_a_file_of_the_wrong_kind_is_told_where_it_goes(old, there):
    box, photo = boxes.pack(small_box()), b"\xff\xd8\xff\xe0"
    for content in (old.file, box, photo, b"", b'{"kind": "umpire-game", "steps": [{'):
        with pytest.raises(Refused, match=r"^That file is not a game .* a backup under Backup\.$"):
            there.history.import_game(content)
    for content in (box, photo, b'{"kind": "umpire-game"}'):
        with pytest.raises(Refused, match=r"^That file is not a backup.* a box under Your boxes"):
            there.restore(content)


def test_every_version_of_a_box_can_be_brought_back_after_a_restart(tmp_path):
    library, boxes = Library(tmp_path, GAMES), [small_box(name=name) for name in "abc"]
    for box in boxes:
        library.save_box("ours", box)
    library.delete_box("ours")
    library = Library(tmp_path, GAMES)
    assert (library.assets.boxes, library.deleted()["ours"].name) == ({}, "c")
    library.bring_back("ours", boxes[0].digest)
    assert (library.box("ours"), [old.name for old in library.versions("ours")]) == (boxes[0], ["c", "b"])


def test_what_has_no_room_is_named_and_pushes_nothing_out(old, tmp_path):
    with home(tmp_path, photo_budget=12) as full:
        for number in range(MAX_BOXES):
            full.library.save_box(str(number), small_box(name=str(number)))
        full.photos.keep(own := full.play(moves=0), b"our own")
        report = full.restore(old.file)
        assert report[1] == "Photos of moves: 1 added; 2 left out for lack of room."
        assert report[2] == "Boxes: 1 put aside for lack of room, to be brought back under Your boxes (Ours)."
        assert (full.photos.photo(own), full.library.deleted()["ours"].name) == (b"our own", "Ours")


def test_each_picture_is_in_the_backup_once_however_often_its_box_was_renamed(there):
    for name in "abcde":
        there.library.save_box("ours", small_box(name=name))
        there.play("zoob", 0)
    names = zipfile.ZipFile(io.BytesIO(there.backup())).namelist()
    assert [sum(name.startswith(part) for name in names) for part in ("boxes/", "files/")] == [
        5,
        len(small_box().pictures) + 1,
    ]


def test_a_damaged_game_does_not_stop_the_backup_and_is_reported(here, there):
    damaged, _ = there.play(moves=2), there.play(moves=2)
    there.journal._db.executescript(f"UPDATE events SET snapshot = 'x' WHERE version = {damaged + 1}")
    report = here.restore(there.backup())
    assert (report[0], report[-2][:11]) == ("Games: 1 added.", "Missing: 1 ")


def test_no_file_depends_on_how_the_result_is_worded(here, there):
    exported = json.loads(there.history.export(there.play()))
    exported["summary"]["result"] = "The winner is, in other words, the same."
    here.history.import_game(json.dumps(exported | {"format": 1.0}).encode())
    assert here.games()[0]["result"] == there.games()[0]["result"]
    exported["summary"]["winners"] = ["Cleo"]
    with pytest.raises(Refused, match="does not end as it says"):
        here.history.import_game(json.dumps(exported).encode())


def test_the_history_is_in_date_order_after_an_import(here, there):
    first, second, third = there.history.export(there.play()), here.play(moves=0), there.history.export(there.play())
    third, first = here.history.import_game(third), here.history.import_game(first)
    assert [game["id"] for game in here.games()] == [third, second, first]


def test_a_game_with_a_very_large_box_exports_and_imports(here, there):
    box = small_box()
    there.library.save_box(
        "ours", replace(box, pictures={**box.pictures, "board.jpg": box.pictures["board.jpg"] + bytes(28_000_000)})
    )
    exported = there.history.export(there.play("zoob"))
    assert len(exported) > 37_000_000
    assert here.history.record(here.history.import_game(exported))["result"]


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_deleting_takes_the_games_pictures_too_and_works_on_a_full_disk(here, there):
    doomed = here.start()
    here.history.import_game(there.history.export(there.play()))
    versions = [doomed, here.journal.version]
    here.put_away()
    kept = here.play(moves=3)
    for version in (*versions, kept):
        for suffix in ("jpg", "json"):
            syncing.write_private(here.folder / "disputes" / f"{version:010}.{suffix}", b"the living room")
    here.photos.keep(doomed, b"a mat")
    here.photos.keep(kept, b"a mat")
    with files_limited_to(1_000_000):
        refusals = (here.referee_thread.send("phone", {"do": "choose", "strict": at % 2 == 0}) for at in range(1, 999))
        assert "I cannot save" in next(filter(None, refusals))
        here.backups.delete(doomed)
        here.start()
    assert doomed not in [game["id"] for game in here.games()]
    assert sorted(taught_files(here.folder)) == [
        f"disputes/{kept:010}.jpg",
        f"disputes/{kept:010}.json",
        f"photos/{kept:012}.jpg",
        "profiles.json",
    ]


def records(table):
    return sorted((table.moves(game["id"]) for game in table.games()), key=repr)


def versions(table):
    return {digest for key in table.library.ids() for digest in table.library.digests(key)}


def play_on(table, random):
    if unfinished := [game["id"] for game in table.games() if not game["result"]]:
        table.resume(random.choice(unfinished))
    if not unfinished:
        table.start("zoob")
    for _ in range(random.randrange(3)):
        before = table.journal.version
        table.go_on(1)
        if table.journal.version > before:
            table.photos.keep(table.journal.version, random.randbytes(8))
    table.put_away()


def edit_box(table, random):
    family = random.choice("abc")
    key = next((key for key in table.library.ids() if key[0] == family), f"{family}{table.folder.name}")
    if key not in table.library.ids():
        table.library.save_box(key, small_box(name=family))
    elif key in table.library.assets.boxes and random.random() < 0.3:
        table.library.delete_box(key)
    else:
        table.library.save_box(key, small_box(name=f"{family} {random.random()}"))


@pytest.mark.parametrize("seed", range(3))
def test_backups_and_restores_in_any_order_lose_nothing_and_double_nothing(tmp_path, seed):
    """The model: a table's games are the longest records that it has played or been given, and so for box versions."""
    random, saved = Random(seed), []

    def back_up(table):
        saved.append((table.backup(), records(table), versions(table), {key[0] for key in table.library.assets.boxes}))

    def restore(table):
        content, their_records, their_versions, their_boxes = random.choice(saved)
        both, all_versions = {*records(table), *their_records}, versions(table) | their_versions
        boxes = their_boxes | {key[0] for key in table.library.assets.boxes}
        longest = [one for one in both if not any(other[: len(one)] == one for other in both - {one})]
        for _ in range(random.choice((1, 2))):
            table.restore(content)
            assert (records(table), versions(table)) == (sorted(longest, key=repr), all_versions)
            assert sorted(key[0] for key in table.library.assets.boxes) == sorted(boxes)

    with ExitStack() as stack:
        tables = [stack.enter_context(home(tmp_path / name)) for name in "xyz"]
        tables[0].play("zoob", 2)
        back_up(tables[0])
        actions = [
            partial(play_on, random=random),
            partial(edit_box, random=random),
            back_up,
            restore,
            lambda table: table.play(moves=1),
        ]
        for action in random.choices(actions, (3, 2, 3, 4, 1), k=40):
            action(random.choice(tables))


def test_the_page_needs_the_pin_and_gives_no_backup_during_a_game(old, here):
    client = make_app(here.referee_thread, pages=[Page("Backup", "/backup", backup_pages(here.backups))]).test_client()
    client.post("/api/join", json={})

    def post(path, pin=PIN, **body):
        return client.post(path, headers={"Umpire-Pin": pin}, **body)

    assert [post(path, "0").status_code for path in ("/backup", "/api/backup/restore", "/api/backup/delete")] == [
        403
    ] * 3
    report = post("/api/backup/restore", data=old.file).json["report"]
    assert (report[0], client.get("/api/backup/progress").json) == ("Games: 3 added.", {"report": report})
    first, second, _ = (game["id"] for game in here.games())
    version = here.referee_thread.current.version
    assert post("/api/backup/delete", json={"game": first}).status_code == 204
    assert (len(here.games()), here.referee_thread.current.version) == (2, version + 1)
    assert zipfile.ZipFile(io.BytesIO(client.post("/backup", data={"pin": PIN}).data)).testzip() is None
    here.resume(second)
    assert all("every secret" in post(path).text for path in ("/backup", "/api/backup/ready"))
    assert "on the table" in post("/api/backup/delete", json={"game": second}).text
