"""One immutable picture of the table, from which every page, light and sound is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from assistant.referee import lobby
from assistant.referee.agenda import Agenda, PiecesToMove, prompt_id
from assistant.referee.announcements import Notice
from assistant.referee.calls import Call
from assistant.rules.contract import Game, Games
from assistant.rules.moves import Choice, Prompt
from assistant.rules.pieces import Transfer
from assistant.rules.setup import HeadStart, Setup
from assistant.storage.history import PHOTO
from assistant.storage.profiles import Profiles
from assistant.storage.records import BOTS, PANEL, LogLine, Match, Snapshot
from assistant.storage.taught_assets import TaughtAssets, paint
from i18n import joined, tr
from i18n.catalogs import to_plain
from vision.color_names import color_name
from vision.sightings import Sighting

Json = dict[str, Any]
_PROMPT_FIELDS = ("kind", "seat", "text", "choices", "form", "secret", "on_table", "waits_for")
MOVED = Choice("done", tr("The pieces are moved"), "confirm")


class Cursor(NamedTuple):
    """The choice of a prompt or call that the roll button has stepped to, and that confirm would take."""

    id: str
    value: str


class Equipment(Struct, frozen=True):
    """What this table has, so that no screen speaks of what is not there."""

    camera: bool = False
    panel: bool = False


class CameraReport(Struct, frozen=True):
    """What the camera is doing, in a line for the players."""

    state: Literal["none", "trouble", "watching", "busy", "unsure"]
    text: str
    warnings: tuple[str, ...] = ()
    unsure: tuple[str, ...] = ()
    overruled: bool = False
    """The players have said that it misreads a part of the table, so it may miss moves there."""
    unwatched: str | None = None
    """The mat that is entered by hand."""
    pieces: str | None = None
    colors: tuple[str, ...] = ()
    """The kind of pieces on the mats, and the colors that a correction may name."""


def camera_report(sighting: Sighting | None, expected: Sighting, trouble: str, snapshot: Snapshot) -> CameraReport:
    """`expected` has the regions that the game is played on. Before a game, all that are found count."""
    if sighting is None and trouble:
        return CameraReport("trouble", joined(trouble, tr("Until it is back, enter the moves on a phone.")))
    if sighting is None:
        return CameraReport("none", "")
    alike = (
        tr(
            "In this light I cannot tell {color} from {other}. Add light, or use only one of them.",
            color=color_name(a),
            other=color_name(b),
        )
        for a, b in sighting.alike
    )
    warnings, seen, needed = (*alike, *sighting.warnings), sighting.regions, expected.regions or sighting.regions
    watched = (name for name in needed if not (snapshot.match and name == snapshot.match.unwatched))
    unsure = tuple(name for name in watched if name not in seen or not seen[name].sure)
    if sighting.fault:
        return CameraReport("unsure", sighting.fault, warnings, unsure)
    for name in unsure:
        label = (
            snapshot.mat_name(name) if any(seat.seat == name for seat in snapshot.seats) else needed[name].label(name)
        )
        if name not in seen:
            return CameraReport("unsure", tr("I cannot find {place}.", place=label), warnings, unsure)
        if not seen[name].busy:
            return CameraReport(
                "unsure", tr("Not sure about {place}: {why}.", place=label, why=seen[name].why), warnings, unsure
            )
    if unsure:
        return CameraReport("busy", tr("A hand is in the way."), warnings, unsure)
    return CameraReport(
        "watching", tr("Watching the table.") if seen else tr("Watching. Nothing is laid out yet."), warnings
    )


def _steps(steps: tuple[str, ...]) -> Json:
    return {"steps": list(map(str, steps)), "moves": [it.values if isinstance(it, Transfer) else None for it in steps]}


@dataclass(frozen=True, kw_only=True)
class View:
    """The table at one moment, with every secret. `json` gives one device's share of it."""

    tick: int = field(default=0, compare=False)
    """Rises whenever anything else here changes."""
    version: int
    snapshot: Snapshot
    games: Games
    game: Game[Any]
    """The game being played, or in the lobby the one that is chosen."""
    state: Any
    prompts: tuple[Prompt, ...]
    counted: Mapping[str, int]
    todo: tuple[str, ...]
    call: Call | None
    cursor: Cursor | None
    checking: bool
    notice: Notice | None
    camera: CameraReport
    assets: TaughtAssets
    profiles: Profiles
    pieces: PiecesToMove | None
    news: tuple[LogLine, ...]
    away: frozenset[str]
    bots_wait: bool
    """People are reading the news, moving the pieces, or may be about to undo another step."""
    equipment: Equipment

    @cached_property
    def agenda(self) -> Agenda:
        status = self.game.status(self.state) if self.snapshot.match else None
        return Agenda(self.snapshot, self.prompts, status, self.call, self.pieces, self.away)

    @property
    def phase(self) -> str:
        return "lobby" if self.snapshot.match is None else "playing" if self.prompts else "over"

    def actor(self, device: str | None, as_panel: bool) -> str | None:
        """Whom a device stands for. A table screen is the panel, unless its own yes is what a call needs."""
        is_asked = self.call and device in self.call.approvers and PANEL not in self.call.approvers
        return PANEL if as_panel and not is_asked else device

    def json(self, device: str | None, *, public: bool = False, as_panel: bool = False) -> Json:
        """What this device may know. A `public` view is for a table screen, and holds no secret."""
        snapshot, match, agenda = self.snapshot, self.snapshot.match, self.agenda
        here, actor = snapshot.seats_of(device), self.actor(device, as_panel)
        mine = () if public else here
        seats = [
            {"seat": seat.seat, "name": seat.name, "bot": seat.bot, "phone": seat.phone, "yours": seat.seat in mine}
            | {"here": seat.seat in here, "away": seat.seat in self.away}
            | {"picture": None if seat.owner == BOTS else self.profiles.picture(seat.name)}
            | {"head_start": self._head_starts.get(seat.seat), "gentle": seat.allowances.gentle}
            | {"strength": seat.strength if seat.bot and self.game.has_strengths else None}
            for seat in snapshot.seats
        ]
        acts, pieces = agenda.may_act(actor), self.pieces
        whole = {
            "tick": self.tick,
            "version": self.version,
            "phase": self.phase,
            "seats": seats,
            "strict": snapshot.plan.strict,
            "lobby": None if match else self._lobby,
            "game": self._game(match, actor, mine) if match else None,
            "log": snapshot.log,
            "todo": list(map(str, self.todo)),
            "waiting": agenda.waiting,
            "main": agenda.main(actor, secrets=not public),
            "acts": acts,
            "pieces": pieces
            and {"id": pieces.id, "text": pieces.text, "choices": [MOVED], "yours": acts} | _steps(pieces.steps),
            "news": self.news,
            "bots_wait": self.bots_wait,
            "equipment": self.equipment,
            "call": self._call(self.call, actor) if self.call else None,
            "cursor": self.cursor._asdict() if self.cursor else None,
            "checking": self.checking,
            "notice": self.notice,
            "camera": self.camera,
            "paints": {shade.name: paint(shade) for shade in self.assets.shades},
        }
        plain: Json = to_plain(whole)
        return plain

    @cached_property
    def _setup(self) -> Setup:
        """What the game began with, or in the lobby what it would begin with."""
        match = self.snapshot.match
        return (match.setup or Setup(())) if match else lobby.setup_for(self.game, self.snapshot, self.counted)

    @cached_property
    def _head_starts(self) -> Mapping[str, HeadStart]:
        return self.game.given_head_starts(self._setup)

    @cached_property
    def _lobby(self) -> Json:
        setup = self._setup
        proposal = self.game.propose(setup)
        games = [
            {"name": game.name, "title": game.title, "min": game.seats[0], "max": game.seats[-1]}
            for game in self.games.values()
        ]
        options = [
            {
                "key": option.key,
                "label": option.label,
                "help": option.help,
                "value": proposal.options[option.key],
                "chosen": option.key in setup.options,
                "values": list(option.values.items()),
            }
            for option in self.game.options
        ]
        seated = {self.profiles.person(seat.name): seat.seat for seat in self.snapshot.seats}
        profiles = [
            {"name": profile.name, "picture": profile.picture, "seat": seated.get(self.profiles.person(profile.name))}
            for profile in self.profiles
        ]
        return {
            "profiles": profiles,
            "free_picture": self.profiles.free_picture(),
            "game": self.game.name,
            "games": games,
            "options": options,
            "head_starts": self.game.head_starts(setup),
            "piece_kind": self.game.setup_watch(setup).pieces,
            "colors": lobby.piece_colors(self.game, setup, self.assets),
            "boxes": self._boxes() if self.game.box else None,
            "pieces": setup.pieces,
            "counted_by": "hand" if self.snapshot.plan.pieces else "camera" if self.counted else None,
            "notes": proposal.notes,
            "problems": proposal.problems,
        }

    def _boxes(self) -> Json:
        name = self.game.name
        own = [{"id": key, "name": box.name} for key, box in self.assets.boxes_for(name).items()]
        return {"chosen": self.assets.chosen(name, self.snapshot.plan.boxes.get(name)), "taught": own}

    @cached_property
    def _public(self) -> Json:
        status = self.game.status(self.state)
        return {
            "name": self.game.name,
            "title": self.game.title,
            "status": {"seat": status.seat, "text": status.text, "rule": self._rule(status.rule)},
            "table": self.game.view(self.state),
            "outcome": self.game.outcome(self.state),
        }

    def _game(self, match: Match, device: str | None, mine: tuple[str, ...]) -> Json:
        agenda = self.agenda
        prompts = [
            {name: getattr(prompt, name) for name in _PROMPT_FIELDS}
            | {"id": prompt_id(match, prompt), "yours": agenda.may_answer(device, prompt)}
            | {"due": prompt in agenda.due, "discards": agenda.discards(prompt)}
            for prompt in self.prompts
            if not prompt.secret or prompt.seat in mine
        ]
        return self._public | {
            "id": match.id,
            "paused": match.paused,
            "secrets": {seat: self.game.secrets(self.state, seat) for seat in mine},
            "prompts": prompts,
            "die": match.die,
            "photo": f"{PHOTO}{match.photo}" if match.photo else None,
            "undo": match.undo.to if match.undo else None,
            "undo_text": match.undo.step if match.undo else None,
        }

    def _call(self, call: Call, device: str | None) -> Json:
        shown = {name: getattr(call, name) for name in ("id", "kind", "text", "marks")} | _steps(call.steps)
        yours = self.agenda.may_act(device) or call.involves(device)
        choices = call.choices_for(device if device and yours else PANEL)
        if asked := call.place:
            at = asked.question
            shown["place"] = {"id": at.place, "mat": asked.mat, "x": at.x, "y": at.y, "contents": asked.contents}
        return shown | {"choices": choices, "rule": self._rule(call.rule), "yours": yours}

    def _rule(self, key: str | None) -> object:
        rule = next((rule for rule in self.game.rules if rule.key == key), None)
        if rule and key in self.game.head_start_rules:
            return msgspec.structs.replace(rule, text=joined(rule.text, *self.game.head_start_news(self._setup)))
        return rule
