"""A finished game as one JSON file, out and in again. This is a stored format."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from assistant.rules.box import Box, BoxError
from assistant.rules.chance import Chance, RngState
from assistant.rules.contract import Game, Games
from assistant.rules.moves import Refused
from assistant.storage import boxes
from assistant.storage.boxes.manifest import CONTROL_CHARACTER
from assistant.storage.game_store import GameStore, read_snapshot, read_state, summary_of
from assistant.storage.journal import Entry, JournalError
from assistant.storage.records import BOTS, FORMAT, NAME_LENGTH, Event, Snapshot, Summary
from assistant.storage.records import read as read_stored

ARCHIVE_FORMAT = 1
MOST_BYTES = 30_000_000
"""A game of 5,000 events. Moves' pictures are left out of a file that they would push past it."""
MOST_STEPS = 50_000
MOST_PART_BYTES = 256 * 1024
"""Of one event, state or summary, which in memory can take thirty times as much. A real one has a few kilobytes."""
MOST_BOX_PARTS = 1000
_YEAR_9999 = 253_370_764_800


class _Header(Struct):
    kind: str = ""
    format: int = 0
    summary: Raw = Raw()
    box: Raw = Raw()


class _Box(Struct):
    name: str
    data: bytes
    pictures: dict[str, bytes]


class _Step(Struct, omit_defaults=True):
    """Its parts stay JSON until they are needed, one step at a time."""

    at: Annotated[float, Meta(ge=0, le=_YEAR_9999)]
    event: Raw
    snapshot: Raw
    photo: bytes | None = None

    def parts(self) -> tuple[Event, Snapshot]:
        _check_size(len(self.event), MOST_PART_BYTES)
        _check_size(len(self.snapshot), MOST_PART_BYTES)
        return msgspec.json.decode(self.event, type=Event), msgspec.json.decode(self.snapshot, type=Snapshot)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise Refused("That file holds far more than a game does.")


class Archive(Struct):
    kind: Literal["umpire-game"]
    format: int
    summary: Summary
    box: _Box | None
    steps: Annotated[list[_Step], Meta(min_length=1)]


class AlreadyKept(Refused):
    """The game is in the history."""


def without_box(store: GameStore, game_id: int) -> tuple[Archive, Box | None] | None:
    """Any game, with all its secrets and no photos, and its box apart from it."""
    steps = [_portable(entry) for entry in store.journal.entries(game_id)]
    last = steps[-1].parts()[1] if steps else None
    if not (last and last.match):
        return None
    game = store.game_of(last.match)
    return Archive("umpire-game", ARCHIVE_FORMAT, summary_of(game, last), None, steps), game.box


def export(store: GameStore, game_id: int) -> bytes | None:
    """None unless the game is finished: its states hold every secret."""
    archive, box = without_box(store, game_id) or (None, None)
    if archive is None or archive.summary.result is None:
        return None
    archive.box = _Box(box.name, box.data, dict(box.pictures)) if box else None
    room = MOST_BYTES - len(msgspec.json.encode(archive))
    for (version, _), step in reversed(list(zip(store.journal.events(game_id), archive.steps, strict=False))):
        photo = store.photos.photo(version) if store.photos else None
        # Base 64 and its key take less than half as much again.
        if photo and (room := room - len(photo) * 3 // 2 - 16) > 0:
            step.photo = photo
    return msgspec.json.encode(archive)


def _portable(entry: Entry) -> _Step:
    """Without what belongs to this table alone: devices, the seed, and pointers into its journal."""
    snapshot = read_snapshot(entry)
    assert snapshot.match, "the journal lists a game's events only"
    seats = tuple(replace(seat, device=BOTS if seat.bot else "", left_by=None) for seat in snapshot.seats)
    rng = RngState("", snapshot.match.rng.rolls, snapshot.match.rng.shuffles)
    match = replace(snapshot.match, id=0, epoch=0, rng=rng, undo=None, photo=None, vetoes=())
    event = read_stored(entry.event, Event, entry.version)
    portable = replace(snapshot, seats=seats, match=match, log=())
    return _Step(entry.at, Raw(msgspec.json.encode(event)), Raw(msgspec.json.encode(portable)))


def read(content: bytes, games: Games, box_of: Callable[[str], Box] | None = None) -> Archive:
    """Check a file thoroughly, on any thread. Raises Refused.

    With `box_of` it is a part of a backup: its box is found by digest, and it may be unfinished.
    """
    if len(content) > MOST_BYTES:
        raise Refused(f"That file is too large: a game may have {MOST_BYTES // 10**6} MB.")
    try:
        encoding = json.detect_encoding(content)
        text = content if encoding == "utf-8" else content.decode(encoding).encode()
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != "umpire-game":
            raise Refused("That file is not a game that Umpire exported.")
        if header.format > ARCHIVE_FORMAT:
            raise Refused("That game was exported by a newer Umpire. Upgrade to import it.")
        _check_size(len(header.summary), MOST_PART_BYTES)
        _check_size(bytes(header.box).count(b","), MOST_BOX_PARTS)
        _check_size(text.count(b'"snapshot"'), MOST_STEPS)
        archive = msgspec.json.decode(text, type=Archive)
        match = archive.steps[0].parts()[1].match
        if box_of and match and match.box:
            box = box_of(match.box)
            archive.box = _Box(box.name, box.data, dict(box.pictures))
        elif own := _box(archive):
            _check_box(own)
        if not (box_of or archive.summary.result):
            raise Refused("The game in that file is not finished.")
        _check(archive, games)
    except Refused:
        raise
    except (msgspec.DecodeError, UnicodeError, RecursionError, BoxError, JournalError) as error:
        raise Refused(f"That file cannot be read as a game: {str(error).rstrip('.')}.") from error
    except (LookupError, StopIteration, ValueError, TypeError, AssertionError, ArithmeticError) as error:
        raise Refused("That game's states contradict themselves. The file is damaged or edited.") from error
    return archive


def _box(archive: Archive) -> Box | None:
    box = archive.box
    return Box(archive.summary.game, box.name, box.data, box.pictures) if box else None


def _check_box(box: Box) -> None:
    """It goes into every later backup, and has to come out again."""
    _check_size(len(box.data), MOST_PART_BYTES)
    if boxes.unpack(boxes.pack(box)) != box:
        raise Refused("The box in that file is damaged or edited.")


def _check(archive: Archive, games: Games) -> None:
    """Draw everything that the pages will draw, so that a bad file fails here and not there."""
    name, box = archive.summary.game, _box(archive)
    if name not in games:
        raise Refused(f"I do not know the game {name!r}.")
    players, result = archive.summary.players, archive.summary.result or ""
    if CONTROL_CHARACTER.search("".join([*players, result])) or not all(0 < len(who) <= NAME_LENGTH for who in players):
        raise Refused("A player in that file has a name that nobody could have typed.")
    game = games[name](box)
    for step in archive.steps:
        snapshot = step.parts()[1]
        match = snapshot.match
        if not match or (match.game, match.box) != (name, box and box.digest) or snapshot.format > FORMAT:
            raise Refused("A step in that file belongs to another game or box.")
        state = read_state(game, match)
        msgspec.json.encode([game.view(state), game.scores(state), game.outcome(state)])
        # An unfinished game can be taken up again, and then taken back to any of its steps.
        if not archive.summary.result:
            _check_playable(game, state, snapshot)
    if summary_of(game, snapshot) != archive.summary:
        raise Refused("The game in that file does not end as it says.")


def _check_playable(game: Game[Any], state: Any, snapshot: Snapshot) -> None:
    seats = [seat.seat for seat in snapshot.seats]
    prompts = game.prompts(state)
    if len(set(seats)) < len(seats) or not {prompt.seat for prompt in prompts} <= {*seats, None}:
        raise Refused("The seats in that file do not match its game.")
    msgspec.json.encode([game.status(state), prompts, [game.secrets(state, seat) for seat in seats]])
    game.watch(state)
    game.expected(state)


def adopt(store: GameStore, archive: Archive) -> int:
    """Add a game to the history, and return its id. The table stays as it is."""
    summary, first = msgspec.json.encode(archive.summary), store.version + 1
    if store.journal.has_game_from(archive.steps[0].at):
        raise AlreadyKept("That game is in the history already.")
    if box := _box(archive):
        store.journal.keep_box(box)
    entries, seed = [], Chance().rng.seed
    for version, step in enumerate(archive.steps, first):
        event, snapshot = step.parts()
        assert snapshot.match, "`read` has checked every step"
        rng = replace(snapshot.match.rng, seed=seed)
        snapshot = replace(snapshot, match=replace(snapshot.match, id=first, rng=rng, undo=None))
        entries.append(Entry(version, step.at, msgspec.json.encode(event), msgspec.json.encode(snapshot)))
    store.journal.adopt(
        entries, summary, msgspec.json.encode(Event("import", "phone")), msgspec.json.encode(store.snapshot)
    )
    for version, step in enumerate(archive.steps, first):
        if step.photo and store.photos:
            store.photos.keep(version, step.photo)
    return first
