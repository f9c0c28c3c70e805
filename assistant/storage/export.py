"""A game apart from its table: its steps, their check, and the JSON file of an export. This is a stored format."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from assistant.rules.box import Box, BoxError
from assistant.rules.chance import RngState
from assistant.rules.contract import Game, Games
from assistant.rules.moves import Refused
from assistant.storage import boxes, records
from assistant.storage.boxes.manifest import MAX_MANIFEST_BYTES, is_one_line
from assistant.storage.boxes.versions import LAST_DATE, Sha256
from assistant.storage.game_store import GameStore, read_snapshot, read_state, summary_of
from assistant.storage.journal import Entry, JournalError
from assistant.storage.records import BOTS, NAME_LENGTH, Event, Match, Snapshot, Summary
from i18n import joined, tr
from i18n.catalogs import to_json, using
from i18n.stored import StoredText, decode, encode
from i18n.text import ENGLISH

FORMAT = 1
MAX_BYTES = 80_000_000
"""The largest box in base 64, and a game of 6,000 events."""
MAX_BYTES_WITH_PHOTOS = 30_000_000
"""The earliest moves' photos are left out of a file that they would push past this."""
MAX_STEPS = 50_000
MAX_PART_BYTES = 256 * 1024
"""Of one event, state or summary, which in memory can take thirty times as much. A real one has a few kilobytes."""
WHERE_FILES_GO = tr("A game is added under History, a box under Your boxes, and a backup under Backup.")
_KIND = "umpire-game"
_NO_MESSAGES = Raw()
"""msgspec leaves out only the default itself. Any other empty `Raw` would be written as nothing, which is not JSON."""


class StoredStep(Struct, omit_defaults=True):
    """One event of a game in a file. Its parts stay JSON until they are needed, one step at a time."""

    at: Annotated[float, Meta(ge=0, le=LAST_DATE)]
    event: Raw
    snapshot: Raw
    photo: bytes | None = None
    """In an export."""
    photo_file: Sha256 | None = None
    """In a backup."""
    messages: Raw = _NO_MESSAGES
    """In an export, whose `news` are English sentences for other programs: the same news for any language."""

    @classmethod
    def of(cls, entry: Entry) -> "StoredStep":
        """Without what belongs to this table alone: devices, the seed, and pointers into its journal."""
        snapshot = read_snapshot(entry)
        assert snapshot.match, "the journal lists a game's events only"
        seats = tuple(replace(seat, device=BOTS if seat.bot else "", left_by=None) for seat in snapshot.seats)
        rng = RngState("", snapshot.match.rng.rolls, snapshot.match.rng.shuffles)
        match = replace(snapshot.match, id=0, epoch=0, rng=rng, undo=None, photo=None, vetoes=())
        event = records.read(entry.event, Event, entry.version)
        portable = replace(snapshot.portable(), seats=seats, match=match, log=())
        return cls(entry.at, Raw(encode(event)), Raw(encode(portable)))

    def with_english_news(self) -> "StoredStep":
        event, snapshot, _ = self.parts()
        with using(ENGLISH):
            english = Raw(to_json(event)), Raw(to_json(snapshot))
        return StoredStep(self.at, *english, messages=Raw(encode(event.news)) if event.news else _NO_MESSAGES)

    def with_messages_as_news(self) -> "StoredStep":
        if not self.messages:
            return self
        _check_size(len(self.messages), MAX_PART_BYTES)
        event = replace(self.parts()[0], news=decode(self.messages, tuple[StoredText, ...]))
        return replace(self, event=Raw(encode(event)), messages=_NO_MESSAGES)

    def parts(self) -> tuple[Event, Snapshot, Match]:
        _check_size(max(len(self.event), len(self.snapshot)), MAX_PART_BYTES)
        snapshot = decode(self.snapshot, Snapshot, strict=False)
        if snapshot.format > records.FORMAT:
            raise Refused(tr("That game was saved by a newer Umpire. Upgrade to open it."))
        if snapshot.match is None:
            raise Refused(tr("A step in that file belongs to no game."))
        return decode(self.event, Event, strict=False), snapshot, snapshot.match


class _Header(Struct):
    kind: str = ""
    format: float = 0
    summary: Raw = Raw()
    box: Raw = Raw()


class _Box(Struct):
    name: str
    data: bytes
    pictures: dict[str, bytes]


class Export(Struct):
    """The file of one finished game."""

    kind: str
    format: int
    summary: Summary
    box: _Box | None
    steps: Annotated[list[StoredStep], Meta(min_length=1)]

    @property
    def own_box(self) -> Box | None:
        return Box(self.summary.game, self.box.name, self.box.data, self.box.pictures) if self.box else None


def write(store: GameStore, game_id: int) -> bytes | None:
    """None unless the game is finished: its states hold every secret. Raises Refused for one that would not import."""
    steps = {entry.version: StoredStep.of(entry).with_english_news() for entry in store.journal.entries(game_id)}
    if not steps:
        return None
    _, last, match = steps[max(steps)].parts()
    game = store.game_of(match)
    if (summary := summary_of(game, last)).result is None:
        return None
    summary = replace(summary, result=ENGLISH.translate(summary.result))
    box = _Box(game.box.name, game.box.data, dict(game.box.pictures)) if game.box else None
    export = Export(_KIND, FORMAT, summary, box, list(steps.values()))
    if (size := len(encode(export))) > MAX_BYTES or len(steps) > MAX_STEPS:
        raise Refused(tr("That game is too long for a file of its own. A backup holds it."))
    for version in reversed(steps):
        photo = store.photos.photo(version) if store.photos else None
        # Base 64 and its key take less than half as much again.
        if photo and (size := size + len(photo) * 3 // 2 + 16) < MAX_BYTES_WITH_PHOTOS:
            steps[version].photo = photo
    return encode(export)


def read(content: bytes, games: Games) -> Export:
    """An exported game, checked thoroughly. Raises Refused."""
    if len(content) > MAX_BYTES:
        raise Refused(tr("That file is too large: a game may have {limit} MB.", limit=MAX_BYTES // 10**6))
    with refusing_damage():
        chunks, header = iter(partial(io.BytesIO(content).read, 2**20), b""), _Header()
        with suppress(msgspec.DecodeError, UnicodeError):
            text = b"".join(map(str.encode, codecs.iterdecode(chunks, json.detect_encoding(content))))
            header = msgspec.json.decode(text, type=_Header)
        if header.kind != _KIND:
            raise Refused(
                joined(tr("That file is not a game that Umpire exported, or only a part of one."), WHERE_FILES_GO)
            )
        if header.format > FORMAT:
            raise Refused(tr("That game was exported by a newer Umpire. Upgrade to import it."))
        _check_size(len(header.summary), MAX_PART_BYTES)
        _check_size(bytes(header.box).count(b","), 2 * boxes.MAX_FILES)
        _check_size(text.count(b'"snapshot"'), MAX_STEPS)
        export = decode(text, Export, strict=False)
        export.steps = [step.with_messages_as_news() for step in export.steps]
        summary = check(rules_for(games, export.summary.game, export.own_box), export.steps, draw_all=True)
        if summary.result is None:
            raise Refused(tr("The game in that file is not finished."))
        # The result is a sentence, which another release may word otherwise.
        if replace(export.summary, result=summary.result) != summary:
            raise Refused(tr("The game in that file does not end as it says."))
    return replace(export, summary=summary)


def rules_for(games: Games, name: str, box: Box | None) -> Game[Any]:
    """The rules of a game from a file, with its box checked. Raises Refused or BoxError."""
    if name not in games:
        raise Refused(tr("I do not know the game {name}.", name=repr(name)))
    # The box goes into every later backup and export, and has to come out again.
    if box:
        _check_size(len(box.data), MAX_MANIFEST_BYTES)
        boxes.as_stored(box)
    return games[name](box)


def check(game: Game[Any], steps: Iterable[StoredStep], *, draw_all: bool = False) -> Summary:
    """Read every state, and draw the last as the pages will, so that a bad file fails here and not there."""
    for step in steps:
        _, snapshot, match = step.parts()
        if (match.game, match.box) != (game.name, game.box and game.box.digest):
            raise Refused(tr("A step in that file belongs to another game or box."))
        state = read_state(game, match)
        if draw_all:
            to_json([game.view(state), game.scores(state), game.outcome(state)])
    if not all(0 < len(seat.name) <= NAME_LENGTH and is_one_line(seat.name) for seat in snapshot.seats):
        raise Refused(tr("A player in that file has a name that nobody could have typed."))
    seats, prompts = [seat.seat for seat in snapshot.seats], game.prompts(state)
    if len(set(seats)) < len(seats) or not {prompt.seat for prompt in prompts} <= {*seats, None}:
        raise Refused(tr("The seats in that file do not match its game."))
    secrets = [game.secrets(state, seat) for seat in seats]
    to_json([game.view(state), game.scores(state), game.status(state), prompts, secrets])
    game.watch(state)
    game.expected(state)
    return summary_of(game, snapshot)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns whatever a damaged or edited game raises into Refused."""
    try:
        yield
    except Refused:
        raise
    except (msgspec.DecodeError, UnicodeError, RecursionError, BoxError, JournalError) as error:
        raise Refused(tr("That file cannot be read as a game: {cause}", cause=str(error))) from error
    except (LookupError, StopIteration, ValueError, TypeError, AssertionError, ArithmeticError) as error:
        raise Refused(tr("That game's states contradict themselves. The file is damaged or edited.")) from error


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise Refused(tr("That file holds far more than a game does."))
