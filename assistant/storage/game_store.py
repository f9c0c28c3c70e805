"""The table's recorded state, and the only way to change it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from assistant.rules.box import Box
from assistant.rules.chance import Chance
from assistant.rules.contract import Game, Games, Step
from assistant.rules.moves import Move, Prompt, Refused
from assistant.rules.setup import Setup
from assistant.storage.boxes import shipped
from assistant.storage.journal import Entry, Journal, JournalError
from assistant.storage.photos import PhotoStore
from assistant.storage.records import (
    FORMAT,
    Event,
    LastRoll,
    LogLine,
    Match,
    Plan,
    Seat,
    Snapshot,
    Source,
    Summary,
    UndoPoint,
    Veto,
    read,
)
from assistant.storage.taught_assets import TaughtAssets

LOG_LINES = 20
EXPORTED = "This game has been exported, so somebody may know its secrets."


class _Header(msgspec.Struct):
    format: int


def read_snapshot(entry: Entry) -> Snapshot:
    if read(entry.snapshot, _Header, entry.version).format > FORMAT:
        raise JournalError("The saved games were written by a newer Umpire. Upgrade to open them.")
    return read(entry.snapshot, Snapshot, entry.version)


def read_state(game: Game[Any], match: Match) -> Any:
    if match.state_version > game.state_version:
        raise JournalError(f"This game of {game.title} was saved by a newer Umpire. Upgrade to open it.")
    try:
        stored = msgspec.json.decode(match.state)
        if match.state_version < game.state_version:
            stored = game.migrate(stored, match.state_version)
        return msgspec.convert(stored, game.state_type, str_keys=True)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise JournalError(f"This saved game of {game.title} cannot be read: {error}.") from error


def summary_of(game: Game[Any], snapshot: Snapshot) -> Summary:
    outcome = game.outcome(read_state(game, snapshot.match)) if snapshot.match else None
    winners = tuple(map(snapshot.name, outcome.winners)) if outcome else ()
    return Summary(game.name, tuple(seat.name for seat in snapshot.seats), winners, outcome.text if outcome else None)


class GameStore:
    """The seats, the set-up and the game on the table, as recorded. Nothing changes until its event is on disk."""

    def __init__(
        self,
        games: Games,
        journal: Journal,
        boxes: Mapping[str, Box],
        seed: str | None = None,
        photos: PhotoStore | None = None,
        assets: TaughtAssets | None = None,
    ) -> None:
        self.games = games
        self.assets = assets or TaughtAssets()
        self.photos = photos
        self.journal = journal
        self._boxes = {**shipped(games), **boxes}
        self._seed = seed
        self._rules: dict[tuple[str, str | None], Game[Any]] = {}
        self.state: Any = None
        self.snapshot = Snapshot(plan=Plan(next(iter(games))))
        latest = journal.latest()
        self._show(read_snapshot(latest) if latest else self.snapshot)
        if journal.recovery:
            self.record(Event("recovery", "referee", (journal.recovery,)))

    @property
    def version(self) -> int:
        return self.journal.version

    @property
    def match(self) -> Match:
        if self.snapshot.match is None:
            raise Refused("No game has started yet.")
        return self.snapshot.match

    def game_of(self, match: Match) -> Game[Any]:
        """The rules, with the box that this game began with."""
        if match.game not in self.games:
            raise JournalError(f"A saved game of {match.game!r} needs a newer Umpire. Upgrade to open it.")
        # Pages' threads come here too, while `set_assets` may replace the cache.
        rules, key = self._rules, (match.game, match.box)
        if key not in rules:
            rules[key] = self.games[match.game](self.journal.box(match.box) if match.box else None)
        return rules[key].variant(match.setup.options if match.setup else {})

    def game_named(self, name: str, plan: Plan | None = None) -> Game[Any]:
        """The rules, with the box that a new game would use."""
        plan = plan or self.snapshot.plan
        wish = plan.boxes.get(name)
        box = self.assets.boxes.get(self.assets.chosen(name, wish)) or self._boxes.get(name)
        key = (name, box.digest if box else None)
        if key not in self._rules:
            self._rules[key] = self.games[name](box)
        return self._rules[key].variant(plan.options.get(name, {}))

    def set_assets(self, assets: TaughtAssets) -> None:
        """A game that has begun keeps its box."""
        self.assets = assets
        self._rules = {key: game for key, game in self._rules.copy().items() if game is self.game}
        self._show(self.snapshot)

    def _show(self, snapshot: Snapshot) -> None:
        match, before = snapshot.match, self.snapshot.match
        game = self.game_of(match) if match else self.game_named(snapshot.plan.game, snapshot.plan)
        if not (match and before and match.state is before.state):
            self.state = read_state(game, match) if match else None
        self.snapshot, self.game = snapshot, game
        self.prompts: tuple[Prompt, ...] = game.prompts(self.state) if match else ()

    def record(self, event: Event, **changes: Any) -> None:
        """Store an event with the changes that it makes to the snapshot."""
        snapshot = replace(self.snapshot, **changes)
        lines = (LogLine(self.version + 1, text) for text in event.news)
        snapshot = replace(snapshot, log=(*snapshot.log, *lines)[-LOG_LINES:])
        listing = None
        if match := snapshot.match:
            game = self.game_of(match)
            event = replace(event, rolled=match.rng.rolls, scores=game.scores(read_state(game, match)))
            listing = (match.id, msgspec.json.encode(summary_of(game, snapshot)))
        self.journal.append(msgspec.json.encode(event), msgspec.json.encode(snapshot), listing)
        self._show(snapshot)

    def start(self, game: Game[Any], setup: Setup, source: Source) -> None:
        number = self.version + 1
        chance = Chance(None if self._seed is None else f"{self._seed} {number}")
        step = game.start(setup, chance)
        if game.box:
            self.journal.keep_box(game.box)
        match = Match(
            id=number,
            epoch=number,
            game=game.name,
            box=game.box.digest if game.box else None,
            state=Raw(msgspec.json.encode(step.state)),
            state_version=game.state_version,
            rng=chance.rng,
            setup=setup,
        )
        self.record(Event("start", source, step.news, rolls=tuple(chance.rolled)), match=match, log=())

    def prompt(self, key: str) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.key == key), None)

    def play(self, move: Move, source: Source) -> None:
        chance, prompt = Chance(self.match.rng), self.prompt(move.prompt)
        step = self.game.play(self.state, move, chance)
        entered_by_hand = source != "camera" and prompt is not None and prompt.on_table and not prompt.checks_table
        self._step(Event("move", source, step.news, move, tuple(chance.rolled)), step, chance, entered_by_hand)

    def adopt_table(self, step: Step[Any], source: Source) -> None:
        self._step(Event("correction", source, step.news), step, Chance(self.match.rng), entered_by_hand=False)

    def _step(self, event: Event, step: Step[Any], chance: Chance, entered_by_hand: bool) -> None:
        before = self.match
        photo = self.photos.take(self._to_photograph(event, step)) if self.photos else None
        match = replace(
            before,
            state=Raw(msgspec.json.encode(step.state)),
            state_version=self.game.state_version,
            rng=chance.rng,
            die=LastRoll(chance.rolled[-1], self.version + 1) if chance.rolled else before.die,
            undo=UndoPoint(self.version, next(iter(step.news), ""), step.reveals or chance.rng != before.rng),
            entered_by_hand=entered_by_hand,
            photo=self.version + 1 if photo and step.photo else before.photo,
        )
        self.record(event, match=match)
        if self.photos and photo:
            self.photos.keep(self.version, photo)

    def _to_photograph(self, event: Event, step: Step[Any]) -> list[str]:
        """What the step changed, if the table already shows it."""
        if step.photo or (event.source != "camera" and event.kind != "correction"):
            return [step.photo] if step.photo else []
        before, after = (self.game.expected(state).contents() for state in (self.state, step.state))
        return [name for name in after if after[name] != before.get(name)]

    @property
    def exported(self) -> bool:
        """Whether this game's secrets have left the table. An undo then needs consent, and says so."""
        return self.journal.is_exported(self.match.id)

    def remind(self, text: str) -> None:
        match = replace(self.match, reminded=(*self.match.reminded, text))
        self.record(Event("reminder", "referee", (text,)), match=match)

    def pause(self, on: bool, source: Source) -> None:
        if on != self.match.paused:
            event = Event("pause", source, ("The game is paused." if on else "The game goes on.",))
            self.record(event, match=replace(self.match, paused=on))

    def keep_veto(self, veto: Veto, news: str, source: Source) -> None:
        """It replaces an earlier no to the same request."""
        others = (other for other in self.match.vetoes if replace(other, version=veto.version) != veto)
        self.record(Event("veto", source, (news,)), match=replace(self.match, vetoes=(*others, veto)))

    def way_back(self, version: int) -> UndoPoint:
        """The undo that leads to an earlier moment of this game."""
        earlier = self._match_at(version)
        if earlier.state == self.match.state:
            raise Refused("The game is at that point now.")
        entry = self.journal.entry(version)
        news = read(entry.event, Event, version).news if entry else ()
        return UndoPoint(version, f"all after “{news[0]}”" if news else "several moves.", needs_consent=True)

    def _match_at(self, version: int) -> Match:
        entry = self.journal.entry(version)
        match = read_snapshot(entry).match if entry else None
        if not match or match.id != self.match.id:
            raise Refused("That is no moment of this game.")
        return match

    def undo(self, undo: UndoPoint, source: Source) -> None:
        now, earlier = self.match, self._match_at(undo.to)
        match = replace(earlier, epoch=self.version + 1, paused=now.paused, reminded=now.reminded, vetoes=now.vetoes)
        news = (f"Undone: {undo.text or 'the last move.'}", *([EXPORTED] if self.exported else []))
        self.record(Event("undo", source, news), match=match)

    def unfinished(self, game: int) -> Snapshot:
        """A game as it was put away."""
        entry = self.journal.latest(game)
        saved = read_snapshot(entry) if entry else None
        if not (saved and saved.match):
            raise Refused("There is no such game.")
        if summary_of(self.game_of(saved.match), saved).result:
            raise Refused("That game is finished.")
        return saved

    def resume(self, saved: Snapshot, seats: tuple[Seat, ...], news: list[str]) -> None:
        assert saved.match, "it comes from `unfinished`"
        match = replace(saved.match, epoch=self.version + 1, paused=False)
        event = Event("resume", "phone", ("The game goes on from where it was put away.", *news))
        plan = self.snapshot.plan
        if plan.game != match.game:
            plan = replace(plan, game=match.game, pieces={})
        self.record(event, match=match, seats=seats, log=saved.log, plan=plan)
