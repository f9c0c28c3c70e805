"""Every parser reads a spoiled input or refuses it in words, and what it has read can be used."""

import io
import json
from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from PIL import Image

from assistant.games import GAMES
from assistant.referee import Referee, Refused
from assistant.referee.agenda import prompt_id
from assistant.referee.bot_driver import hint
from assistant.rules.box import BoxError
from assistant.storage import boxes, export
from assistant.storage.backup import Backups
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.library import COLORS, Library
from assistant.storage.taught_assets import paint
from firmware_cfg import SettingsError, reading
from tests.assistant.referee.test_record import won
from tests.assistant.storage.homes import PINK, home, small_box
from tests.assistant.teaching.driver import TeacherDriver
from tests.trials.mutations import fuzz, spoiled_bytes, spoiled_json, spoiled_value, spoiled_zip
from tests.vision.test_pictures import IMAGE, saved
from vision import pictures


def try_spoiled(examples, use, refusal):
    """Some inputs have to get through and some not, or the search has missed the parser."""
    outcomes = Counter()

    def check(random):
        try:
            use(random)
            outcomes["read"] += 1
        except refusal as error:
            outcomes["refused" if str(error) and not isinstance(error, UnicodeError) else repr(error)] += 1

    fuzz(check, examples)
    assert set(outcomes) == {"read", "refused"}


def table(game, box=None):
    referee = Referee(GAMES, Journal(None), lambda: 0.0, {game: box} if box else {}, seed="fuzz")
    for name in ("Ana", "Ben"):
        referee.send("phone", {"do": "sit", "name": name})
    referee.send("phone", {"do": "choose", "game": game})
    referee.send("phone", {"do": "start"})
    return referee


def next_command(referee, random):
    view = referee.view
    if view.phase == "lobby":
        return {"do": "start"}
    if view.snapshot.match.paused:
        return {"do": "pause", "on": False}
    if view.call:
        return {"do": "answer", "prompt": view.call.id, "value": "yes"}
    for prompt in view.prompts:
        if move := view.game.bot(view.state, prompt, random):
            value = msgspec.to_builtins(move.value)
            return {"do": "answer", "prompt": prompt_id(view.snapshot.match, prompt), "value": value}
    return {"do": "rematch", "game": view.snapshot.match.id}


def show_everything(referee):
    referee.view.json("phone")
    hint(referee.view, "phone")
    for game in History(referee.store).overview()["games"]:
        History(referee.store).bg_stats_link(game["id"])
        for step in History(referee.store).record(game["id"])["steps"]:
            History(referee.store).moment(step["version"])


@pytest.mark.parametrize("game", GAMES)
def test_moves(game):
    referee = table(game)

    def use(random):
        with suppress(Refused):
            referee.send("phone", next_command(referee, random))
        command, before = next_command(referee, random), referee.store.snapshot
        spoiled = command | {"value": spoiled_value(command.get("value"), random)}
        try:
            referee.send("phone", spoiled_value(command, random) if random.random() < 0.2 else spoiled)
        except Refused:
            assert referee.store.snapshot == before
            raise
        assert referee.view.json("phone")["game"]["status"]["text"]

    try_spoiled(80, use, Refused)


@pytest.mark.parametrize("game", GAMES)
def test_set_ups(game):
    options = {option.key: next(iter(option.values), True) for option in GAMES[game].options}
    pieces = {} if game == "zoo" else dict.fromkeys(["red", "yellow", "green", "blue"], 9)
    pieces |= {"silver": 9} if game == "zoob" else {}
    box = {game: small_box(game)} if game in boxes.shipped(GAMES) else {}

    def use(random):
        referee = Referee(GAMES, Journal(None), lambda: 0.0, box)
        some = {key: value for key, value in options.items() if random.random() < 0.4}
        commands = [
            {"do": "sit", "name": "Ana", "seat": "2", "phone": True, "bot": False},
            {"do": "sit", "name": "Ben"},
            {"do": "choose", "game": game, "options": some, "pieces": pieces, "strict": True, "box": ""},
        ]
        at = random.choice((0, 2, 2))
        commands[at] = spoiled_value(commands[at], random)
        for command in (*commands, {"do": "start"}):
            referee.send("phone", command)
            referee.view.json("phone")

    try_spoiled(60, use, Refused)


@pytest.mark.parametrize("game", ["zoob", "zoo"])
def test_boxes(game):
    valid = boxes.pack(small_box(game))

    def use(random):
        box = boxes.unpack(spoiled_zip(valid, random))
        GAMES[game](box)
        assert boxes.unpack(boxes.pack(box)) == box
        with suppress(Refused):
            referee = table(game, box)
            for _ in range(5):
                referee.send("phone", next_command(referee, random))
            show_everything(referee)

    try_spoiled(40, use, BoxError)


def test_exported_games():
    source, game = won()
    valid = export.write(source.referee.store, game)

    def use(random):
        referee = Referee(GAMES, Journal(None), lambda: 0.0)
        adopted = History(referee.store).import_game(spoiled_json(valid, random))
        show_everything(referee)
        assert export.read(export.write(referee.store, adopted), GAMES)

    try_spoiled(100, use, Refused)


@pytest.mark.parametrize("game", GAMES)
def test_backups(game, tmp_path_factory):
    small = {name: small_box(name) for name in ("zoob", "zoo")}
    with home(tmp_path_factory.mktemp("old")) as old:
        old.play(game, 3)
        old.library.save_color(PINK)
        valid = old.backup()

    def use(random):
        referee, library = (
            Referee(GAMES, Journal(None), lambda: 0.0, small),
            Library(tmp_path_factory.mktemp("new"), GAMES),
        )
        try:
            Backups(referee.store, History(referee.store), library, print).restore(
                io.BytesIO(spoiled_zip(valid, random))
            )
        except ValueError:
            assert (referee.store.version, library.assets.shades) == (0, ())
            raise
        referee.set_assets(library.assets)
        show_everything(referee)
        for listed in History(referee.store).overview()["games"]:
            referee.send("phone", {"do": "resume", "game": listed["id"]})
            for seat in referee.view.snapshot.seats:
                with suppress(Refused):
                    referee.send("phone", {"do": "claim", "seat": seat.seat})
            show_everything(referee)

    try_spoiled(25, use, ValueError)


def test_settings(tmp_path):
    valid, path = reading.default_text().replace("# focus", "focus").replace("# device", "device"), tmp_path / "h.toml"

    def use(random):
        lines = valid.splitlines()
        at = random.choice([at for at, line in enumerate(lines) if " = " in line])
        key, value = lines[at].split(" = ")
        lines[at] = f"{key} = {json.dumps(spoiled_value(json.loads(value), random))}"
        content = "\n".join(lines).encode(random.choice(("utf-8", "utf-16")))
        path.write_bytes(spoiled_bytes(valid.encode(), random) if random.random() < 0.5 else content)
        assert len(reading.load(path).panel.parts()) >= 10

    try_spoiled(150, use, SettingsError)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("enabled = false", 'enabled = "no"', "speaker.enabled must be true or false"),
        ("# device =", "devise =", "Did you mean 'device'"),
        ('# device = "', 'device = "a b', "speaker.device must be a name"),
    ],
)
def test_a_mistake_about_the_speaker_is_named(old, new, cause):
    with pytest.raises(SettingsError, match=cause):
        reading.parse(reading.default_text().replace(old, new))


@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_pictures(kind, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_MEMORY_BYTES", 8_000_000)
    exif = Image.Exif()
    exif[0x0112] = 6
    valid = saved(IMAGE, kind, exif=exif.tobytes())

    def use(random):
        picture = pictures.decode_picture(spoiled_bytes(valid, random))
        assert (picture.shape[2], picture.dtype) == (3, "uint8")

    try_spoiled(30, use, pictures.UnreadablePicture)


def test_colors(tmp_path):
    Library(tmp_path, GAMES).save_color(PINK)
    valid = (tmp_path / COLORS).read_bytes()

    def use(random):
        (tmp_path / COLORS).write_bytes(spoiled_json(valid, random))
        library = Library(tmp_path, GAMES)
        assert all(len(bytes.fromhex(paint(shade)[1:])) == 3 for shade in library.assets.shades)
        if library.troubles:
            raise Refused(library.troubles[0])

    try_spoiled(100, use, Refused)


@pytest.mark.parametrize("game", ["zoob", "zoo"])
def test_drafts(game, tmp_path):
    driver = TeacherDriver(tmp_path)
    driver.library.save_box("own", small_box(game))
    driver.teacher.open_draft({"do": "correct", "box": "own"})
    driver.library.delete_box("own")
    path = tmp_path / "drafts/own/draft.json"
    valid = path.read_bytes()

    def use(random):
        path.write_bytes(spoiled_json(valid, random))
        teacher = TeacherDriver(tmp_path).teacher
        if not teacher.overview()["drafts"]:
            raise ValueError("passed over")
        assert teacher.draft("own")["id"] == "own"

    try_spoiled(40, use, ValueError)
