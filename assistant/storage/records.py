"""What the journal stores of each event. This is a stored format: a new field needs a default."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct, field

from assistant.rules.chance import RngState
from assistant.rules.moves import Move
from assistant.rules.setup import Setup, Strength
from assistant.storage.journal import JournalError
from i18n import stored, tr
from i18n.stored import StoredText
from vision.sightings import CENTER, MATS

T = TypeVar("T")

FORMAT = 1
NAME_LENGTH = 24
"""Characters. Longer names would not fit a phone's scoreboard."""
SEATS = tuple(mat for mat in MATS if mat != CENTER)
BOTS = "bots"
"""The device that answers for every bot."""
PANEL = "panel"
"""The device that stands for whoever presses the panel's buttons."""

Source = Literal["camera", "phone", "panel", "referee"]


def source_of(device: str) -> Source:
    return "panel" if device == PANEL else "phone"


class Allowances(Struct, frozen=True, omit_defaults=True):
    """The house rules that make games easier for one player."""

    head_starts: Mapping[str, Annotated[int, Meta(ge=0)]] = {}
    """By game: the step, counted from 1."""
    gentle: bool = False
    """A slip with this player's own pieces is taken as it lies, and not called."""


class Seat(Struct, frozen=True):
    """A player, at the mat with the number `seat`."""

    seat: str
    name: str
    device: str
    """Who answers for this seat and sees its secrets."""
    phone: bool = True
    """False when the device is somebody else's, or a shared screen."""
    left_by: str | None = None
    """While a bot plays on for a person: the device that had the seat."""
    allowances: Allowances = Allowances()
    strength: Strength = "usual"
    """Of the bot, when one plays this seat."""

    @property
    def bot(self) -> bool:
        return self.device == BOTS

    @property
    def owner(self) -> str:
        """The device whose secrets these are, even while a bot plays on."""
        return self.left_by or self.device

    def moved(self, device: str, phone: bool) -> "Seat":
        left_by = self.owner if device == BOTS != self.owner else None
        return msgspec.structs.replace(self, device=device, phone=phone and device != BOTS, left_by=left_by)

    @property
    def takeover_news(self) -> str:
        """For when another device takes this seat: nobody's secrets change hands unnoticed."""
        return (
            tr("{name} sits down to play.", name=self.name)
            if self.bot
            else tr("{name}'s seat has moved to another phone.", name=self.name)
        )


class Plan(Struct, frozen=True):
    """The choices on the set-up screen."""

    game: str
    options: Mapping[str, Mapping[str, bool | int]] = {}
    """By game."""
    pieces: Mapping[str, int] = {}
    """As entered by hand; empty to let the camera count."""
    strict: bool = True
    """False to just keep score: what would be called is taken as it lies."""
    boxes: Mapping[str, str] = {}
    """By game: the id of one of the family's boxes, or "" for our own."""


class LastRoll(Struct, frozen=True):
    """The latest roll, for the pages and the panel's die."""

    face: int | None = None
    serial: int = 0
    """Differs for each roll, so that the same face twice shows as two rolls."""


class UndoPoint(Struct, frozen=True):
    """An earlier moment that the game can go back to."""

    to: int
    """The version that holds the game as it was before the last step."""
    text: StoredText
    needs_consent: bool
    secret_of: str | None = None
    """The seat whose secret answer the step was."""
    by_bot: bool = False

    @property
    def step(self) -> str:
        return self.text or tr("the last move.")


class UndoRequest(Struct, frozen=True):
    """An undo that waits for a yes."""

    asker: str
    undo: UndoPoint
    warning: StoredText
    version: int = 0
    """Of the event that asked."""


class RealTable(Struct, frozen=True):
    """What the real pieces still show, while the players have yet to move them and no camera can tell."""

    version: int
    """Of the last event that left them further behind."""
    state: Raw
    """JSON null for an empty table."""
    state_version: int


class Veto(Struct, frozen=True):
    """A player's no to a request, kept so that asking in another way does not get round it."""

    version: int
    asker: str
    seat: str | None
    """The seat that was asked for; None for an undo."""
    approvers: tuple[str, ...]
    """The devices that can still say yes to an undo that goes back before `version`."""


class Match(Struct, frozen=True, kw_only=True):
    """One game, as it stands."""

    id: int
    game: str
    box: str | None
    state: Raw
    state_version: int
    rng: RngState = field(name="tape")
    epoch: int
    """The version of the last start, undo or resumption. Prompts from before it are stale."""
    die: LastRoll = LastRoll()
    undo: UndoPoint | None = None
    paused: bool = False
    entered_by_hand: bool = field(default=False, name="told")
    """The last step was a move on the table that a player entered by hand."""
    photo: int | None = None
    """The version of the last photo that the game asked for."""
    reminded: tuple[StoredText, ...] = ()
    setup: Setup | None = None
    """What it began with, for a rematch."""
    vetoes: tuple[Veto, ...] = ()
    unwatched: str | None = None
    """The mat that is entered by hand, while the camera follows the rest."""


class LogLine(Struct, frozen=True, omit_defaults=True):
    """One line of the list of last moves."""

    version: int
    text: StoredText
    important: bool = False
    prompt: str = ""
    """The key of the prompt whose answer it tells of."""


class Snapshot(Struct, frozen=True, kw_only=True):
    """All that is stored of the table after an event."""

    format: int = FORMAT
    seats: tuple[Seat, ...] = ()
    plan: Plan
    match: Match | None = None
    log: tuple[LogLine, ...] = ()
    undo_request: UndoRequest | None = None
    real_table: RealTable | None = None
    sitting_out: tuple[Seat, ...] = ()
    """Those who had sat down when a game without them was taken up again. They are back in the next lobby."""
    counts_seen: Mapping[str, Mapping[str, int]] = {}
    """By mat, what the camera had last counted there in this game. It picks up from that after a restart."""

    def portable(self) -> "Snapshot":
        """Without what is open at this table just now."""
        return msgspec.structs.replace(self, undo_request=None, real_table=None, sitting_out=(), counts_seen={})

    def seats_of(self, device: str | None) -> tuple[str, ...]:
        return tuple(seat.seat for seat in self.seats if seat.device == device)

    def name(self, seat: str) -> str:
        return next(taken.name for taken in self.seats if taken.seat == seat)

    def mat_name(self, mat: str) -> str:
        return tr("the center mat") if mat == CENTER else tr("{name}'s mat", name=self.name(mat))

    def name_on(self, device: str) -> str:
        """Whose phone this is, as far as anyone knows."""
        return next((seat.name for seat in self.seats if seat.device == device and seat.phone), tr("Someone"))


class Event(Struct, frozen=True, omit_defaults=True):
    """What happened in one step of the journal."""

    kind: str
    source: Source
    news: tuple[StoredText, ...] = ()
    move: Move | None = None
    rolls: tuple[int, ...] = ()
    rolled: int = 0
    """How many rolls the game has had with these. After an undo, a roll comes again under the same number."""
    revises: tuple[str, ...] = ()
    """The keys of the prompts whose earlier answers this move replaces."""
    scores: Mapping[str, int] = {}
    """Kept here so that the chart of a long game needs none of its states."""


class Summary(Struct, frozen=True):
    """One line of the history."""

    game: str
    players: tuple[str, ...]
    winners: tuple[str, ...]
    result: StoredText | None
    """None while the game is unfinished."""


def read(content: bytes | Raw, kind: type[T], version: int) -> T:
    """A part of the event with this version. Raises JournalError."""
    try:
        return stored.decode(content, kind)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise JournalError(
            tr("Event {version} of the saved games cannot be read: {cause}.", version=str(version), cause=str(error))
        ) from error
