"""A finished game as one JSON file, out and in again. This is a stored format."""

import hashlib
import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Literal
from urllib.parse import quote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from assistant.games import GAMES
from assistant.games.box import Box, BoxError
from assistant.games.chance import Chance, Tape
from assistant.journal import Entry, JournalError
from assistant.referee.book import Book, read_snapshot, read_state, summary_of
from assistant.referee.commands import Refused
from assistant.referee.records import BOTS, FORMAT, Event, Snapshot, Summary

ARCHIVE_FORMAT = 1
MOST_BYTES = 30 * 1024 * 1024
"""A game of 5,000 events. Moves' pictures are left out of a file that they would push past it."""
_YEAR_9999 = 253_370_764_800


class _Header(Struct):
    kind: str = ""
    format: int = 0


class _Box(Struct):
    name: str
    data: bytes
    pictures: dict[str, bytes]


class _Step(Struct, omit_defaults=True):
    at: Annotated[float, Meta(ge=0, le=_YEAR_9999)]
    event: Event
    snapshot: Snapshot
    photo: bytes | None = None


class Archive(Struct):
    kind: Literal["umpire-game"]
    format: int
    summary: Summary
    box: _Box | None
    steps: Annotated[list[_Step], Meta(min_length=1)]


class AlreadyKept(Refused):
    """The game is in the history."""


def without_box(book: Book, game_id: int) -> tuple[Archive, Box | None] | None:
    """Any game, with all its secrets and no photos, and its box apart from it."""
    steps = [_portable(entry) for entry in book.journal.entries(game_id)]
    if not (steps and (match := steps[-1].snapshot.match)):
        return None
    game = book.game_of(match)
    return Archive("umpire-game", ARCHIVE_FORMAT, summary_of(game, steps[-1].snapshot), None, steps), game.box


def export(book: Book, game_id: int) -> bytes | None:
    """None unless the game is finished: its states hold every secret."""
    archive, box = without_box(book, game_id) or (None, None)
    if archive is None or archive.summary.result is None:
        return None
    archive.box = _Box(box.name, box.data, dict(box.pictures)) if box else None
    room = MOST_BYTES - len(msgspec.json.encode(archive))
    for (version, _), step in reversed(list(zip(book.journal.events(game_id), archive.steps, strict=False))):
        photo = book.album.photo(version) if book.album else None
        # Base 64 and its key take less than half as much again.
        if photo and (room := room - len(photo) * 3 // 2 - 16) > 0:
            step.photo = photo
    return msgspec.json.encode(archive)


def _portable(entry: Entry) -> _Step:
    """Without what belongs to this table alone: devices, the seed, and pointers into its journal."""
    snapshot = read_snapshot(entry)
    assert snapshot.match, "the journal lists a game's events only"
    seats = tuple(replace(seat, device=BOTS if seat.bot else "") for seat in snapshot.seats)
    tape = Tape("", snapshot.match.tape.rolls, snapshot.match.tape.shuffles)
    match = replace(snapshot.match, id=0, epoch=0, tape=tape, undo=None, photo=None)
    event = msgspec.json.decode(entry.event, type=Event)
    return _Step(entry.at, event, replace(snapshot, seats=seats, match=match, log=()))


def read(content: bytes, box_of: Callable[[str], Box] | None = None) -> Archive:
    """Check a file thoroughly, on any thread. Raises Refused.

    With `box_of` it is a part of a backup: its box is found by digest, and it may be unfinished.
    """
    if len(content) > MOST_BYTES:
        raise Refused(f"That file is too large: a game may have {MOST_BYTES // 2**20} MB.")
    try:
        text = content.decode(json.detect_encoding(content))
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != "umpire-game":
            raise Refused("That file is not a game that Umpire exported.")
        if header.format > ARCHIVE_FORMAT:
            raise Refused("That game was exported by a newer Umpire. Upgrade to import it.")
        archive = msgspec.json.decode(text, type=Archive)
        match = archive.steps[0].snapshot.match
        if box_of and match and match.box:
            box = box_of(match.box)
            archive.box = _Box(box.name, box.data, dict(box.pictures))
        if not (box_of or archive.summary.result):
            raise Refused("The game in that file is not finished.")
        _check(archive)
    except (msgspec.DecodeError, UnicodeError, RecursionError, BoxError, JournalError) as error:
        raise Refused(f"That file cannot be read as a game: {str(error).rstrip('.')}.") from error
    except (LookupError, StopIteration, ValueError, TypeError, AssertionError, ArithmeticError) as error:
        raise Refused("That game's states contradict themselves. The file is damaged or edited.") from error
    return archive


def _box(archive: Archive) -> Box | None:
    box = archive.box
    return Box(archive.summary.game, box.name, box.data, box.pictures) if box else None


def _check(archive: Archive) -> None:
    """Draw everything that the history will draw, so that a bad file fails here and not there."""
    name, box = archive.summary.game, _box(archive)
    if name not in GAMES:
        raise Refused(f"I do not know the game {name!r}.")
    game = GAMES[name](box)
    for step in archive.steps:
        match = step.snapshot.match
        if not match or (match.game, match.box) != (name, box and box.digest) or step.snapshot.format > FORMAT:
            raise Refused("A step in that file belongs to another game or box.")
        state = read_state(game, match)
        msgspec.json.encode([game.view(state), game.scores(state), game.outcome(state)])
    msgspec.json.encode([game.status(state), game.prompts(state)])
    if summary_of(game, archive.steps[-1].snapshot) != archive.summary:
        raise Refused("The game in that file does not end as it says.")


def adopt(book: Book, archive: Archive) -> int:
    """Add a game to the history, and return its id. The table stays as it is."""
    summary, first = msgspec.json.encode(archive.summary), book.version + 1
    if book.journal.has_game_from(archive.steps[0].at):
        raise AlreadyKept("That game is in the history already.")
    if box := _box(archive):
        book.journal.keep_box(box)
    entries, seed = [], Chance().tape.seed
    for version, step in enumerate(archive.steps, first):
        assert step.snapshot.match, "`read` has checked every step"
        tape = replace(step.snapshot.match.tape, seed=seed)
        snapshot = replace(step.snapshot, match=replace(step.snapshot.match, id=first, tape=tape, undo=None))
        entries.append(Entry(version, step.at, msgspec.json.encode(step.event), msgspec.json.encode(snapshot)))
    book.journal.adopt(
        entries, summary, msgspec.json.encode(Event("import", "phone")), msgspec.json.encode(book.snapshot)
    )
    for version, step in enumerate(archive.steps, first):
        if step.photo and book.album:
            book.album.keep(version, step.photo)
    return first


def bg_stats_link(book: Book, game_id: int) -> str | None:
    """The link with which the BG Stats app takes over a finished play."""
    entry = book.journal.latest(game_id)
    snapshot = read_snapshot(entry) if entry else None
    if not (entry and snapshot and snapshot.match):
        return None
    game = book.game_of(snapshot.match)
    state = read_state(game, snapshot.match)
    if (outcome := game.outcome(state)) is None:
        return None
    scores = game.scores(state)
    play = {
        "sourceName": "Umpire",
        "sourcePlayId": hashlib.sha256(bytes(snapshot.match.state)).hexdigest()[:16],
        "playDate": datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M:%S"),
        "game": {"name": game.title, "sourceGameId": game.name, "highestWins": True, "noPoints": not scores},
        "players": [
            {"name": seat.name, "sourcePlayerId": seat.name, "winner": seat.seat in outcome.winners}
            | ({"score": scores[seat.seat]} if scores else {})
            for seat in snapshot.seats
        ],
    }
    return f"https://app.bgstatsapp.com/createPlay.html?data={quote(msgspec.json.encode(play), safe='')}"
