"""One immutable picture of the table, from which every page, light and sound is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from assistant.games import GAMES
from assistant.referee import lobby
from assistant.referee.calls import Call
from assistant.referee.camera_report import CameraReport
from assistant.rules.contract import Game
from assistant.rules.moves import Prompt
from assistant.storage.history import PHOTO
from assistant.storage.records import BOTS, Match, Snapshot
from assistant.storage.taught_assets import TaughtAssets, paint

Json = dict[str, Any]
_PROMPT_FIELDS = ("kind", "seat", "text", "choices", "form", "secret", "on_table", "waits_for")


class Pick(NamedTuple):
    """One choice of a prompt or call."""

    id: str
    value: str


class Notice(Struct, frozen=True):
    serial: int
    text: str


def prompt_id(match: Match, prompt: Prompt) -> str:
    return f"{match.epoch}.{prompt.key}"


def may_act(snapshot: Snapshot, device: str | None) -> bool:
    """Players act and others watch. Anyone may run a table of bots."""
    return device is not None and (bool(snapshot.seats_of(device)) or all(seat.bot for seat in snapshot.seats))


def may_answer(snapshot: Snapshot, device: str | None, prompt: Prompt) -> bool:
    for_anyone = prompt.seat is None or (prompt.bot_cannot_answer and prompt.seat in snapshot.seats_of(BOTS))
    return may_act(snapshot, device) if for_anyone else prompt.seat in snapshot.seats_of(device)


@dataclass(frozen=True, kw_only=True)
class View:
    tick: int = field(default=0, compare=False)
    """Rises whenever anything else here changes."""
    version: int
    snapshot: Snapshot
    game: Game[Any]
    """The game being played, or in the lobby the one that is chosen."""
    state: Any
    prompts: tuple[Prompt, ...]
    counted: Mapping[str, int]
    todo: tuple[str, ...]
    call: Call | None
    cursor: Pick | None
    checking: bool
    notice: Notice | None
    camera: CameraReport
    assets: TaughtAssets

    @property
    def phase(self) -> str:
        return "lobby" if self.snapshot.match is None else "playing" if self.prompts else "over"

    def json(self, device: str | None) -> Json:
        """What this device may know."""
        snapshot, match = self.snapshot, self.snapshot.match
        mine = snapshot.seats_of(device)
        seats = [
            {"seat": seat.seat, "name": seat.name, "bot": seat.bot, "phone": seat.phone, "yours": seat.seat in mine}
            for seat in snapshot.seats
        ]
        whole = {
            "tick": self.tick,
            "version": self.version,
            "phase": self.phase,
            "seats": seats,
            "strict": snapshot.plan.strict,
            "lobby": None if match else self._lobby,
            "game": self._game(match, device) if match else None,
            "log": snapshot.log,
            "todo": self.todo,
            "call": self._call(self.call, device) if self.call else None,
            "cursor": self.cursor._asdict() if self.cursor else None,
            "checking": self.checking,
            "notice": self.notice,
            "camera": self.camera,
            "paints": {shade.name: paint(shade) for shade in self.assets.shades},
        }
        plain: Json = msgspec.json.decode(msgspec.json.encode(whole))
        return plain

    @cached_property
    def _lobby(self) -> Json:
        setup = lobby.setup_of(self.snapshot, self.counted)
        proposal = self.game.propose(setup)
        games = [
            {"name": game.name, "title": game.title, "min": game.seats[0], "max": game.seats[-1]}
            for game in GAMES.values()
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
        return {
            "game": self.game.name,
            "games": games,
            "options": options,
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

    def _game(self, match: Match, device: str | None) -> Json:
        mine = self.snapshot.seats_of(device)
        prompts = [
            {name: getattr(prompt, name) for name in _PROMPT_FIELDS}
            | {"id": prompt_id(match, prompt), "yours": may_answer(self.snapshot, device, prompt)}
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
        }

    def _call(self, call: Call, device: str | None) -> Json:
        shown = {name: getattr(call, name) for name in ("id", "kind", "text", "steps", "marks", "choices")}
        if device and device == call.not_for:
            shown["choices"] = [choice for choice in call.choices if choice.value != "yes"]
        return shown | {"rule": self._rule(call.rule), "yours": may_act(self.snapshot, device)}

    def _rule(self, key: str | None) -> object:
        return next((rule for rule in self.game.rules if rule.key == key), None)
