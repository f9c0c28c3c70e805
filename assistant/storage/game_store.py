"""The table's recorded state, and the only way to change it."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from assistant.rules.box import Box
from assistant.rules.chance import Chance
from assistant.rules.contract import Game, Games, Step
from assistant.rules.moves import TOO_LATE, Move, Prompt, Refused
from assistant.rules.setup import Setup
from assistant.storage.boxes import shipped
from assistant.storage.journal import Entry, Journal, JournalError
from assistant.storage.photos import PhotoStore
from assistant.storage.profiles import ProfileStore
from assistant.storage.records import (
    BOTS,
    FORMAT,
    SEATS,
    Event,
    LastRoll,
    LogLine,
    Match,
    Plan,
    RealTable,
    Seat,
    Snapshot,
    Source,
    Summary,
    UndoPoint,
    UndoRequest,
    Veto,
    read,
    source_of,
)
from assistant.storage.taught_assets import TaughtAssets
from i18n import tr
from i18n.stored import encode
from vision.sightings import Sighting

LOG_LINES = 20
MOST_BOT_STEPS = 4
"""That bots can make between a person seeing the undo button and the tap arriving."""
EXPORTED = tr("This game has been exported, so somebody may know its secrets.")


class _Header(msgspec.Struct):
    format: int


def read_snapshot(entry: Entry) -> Snapshot:
    if read(entry.snapshot, _Header, entry.version).format > FORMAT:
        raise JournalError(tr("The saved games were written by a newer Umpire. Upgrade to open them."))
    return read(entry.snapshot, Snapshot, entry.version)


def read_state(game: Game[Any], match: Match) -> Any:
    if match.state_version > game.state_version:
        raise JournalError(tr("This game of {game} was saved by a newer Umpire. Upgrade to open it.", game=game.title))
    try:
        stored = msgspec.json.decode(match.state)
        if match.state_version < game.state_version:
            stored = game.migrate(stored, match.state_version)
        return msgspec.convert(stored, game.state_type, str_keys=True)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise JournalError(
            tr("This saved game of {game} cannot be read: {cause}.", game=game.title, cause=str(error))
        ) from error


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
        self.profiles = ProfileStore(journal.path.parent if journal.path else None)
        self._boxes = {**shipped(games), **boxes}
        self._seed = seed
        self._rules: dict[tuple[str, str | None], Game[Any]] = {}
        self.state: Any = None
        self.snapshot = Snapshot(plan=Plan(next(iter(games))))
        latest = journal.latest()
        self._show(read_snapshot(latest) if latest else self.snapshot)
        self.counts_seen = self.snapshot.counts_seen
        """Stored with the next event."""
        if journal.recovery:
            self.record(Event("recovery", "referee", (journal.recovery,)))

    @property
    def version(self) -> int:
        return self.journal.version

    @property
    def match(self) -> Match:
        if self.snapshot.match is None:
            raise Refused(tr("No game has started yet."))
        return self.snapshot.match

    def game_of(self, match: Match) -> Game[Any]:
        """The rules, with the box that this game began with."""
        if match.game not in self.games:
            raise JournalError(
                tr("A saved game of {game} needs a newer Umpire. Upgrade to open it.", game=repr(match.game))
            )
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
        rules, key = self._rules, (name, box.digest if box else None)
        if key not in rules:
            rules[key] = self.games[name](box)
        return rules[key].variant(plan.options.get(name, {}))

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
        self.steps_behind = self._steps_from(snapshot.real_table, match, self.state) if match else ()
        """What makes the real table show the game."""

    def _steps_from(self, table: RealTable | None, match: Match, state: Any) -> tuple[str, ...]:
        if table is None:
            return ()
        game = self.game_of(match)
        if bytes(table.state) == b"null":
            shown = Sighting({name: type(region)() for name, region in game.expected(state).regions.items()})
        else:
            shown = game.expected(
                read_state(game, replace(match, state=table.state, state_version=table.state_version))
            )
        return game.repair_steps(state, shown)

    def _left_behind(self, match: Match, *, empty: bool = False) -> RealTable | None:
        """The real table, once the game has become `match` by itself. None if it shows that already."""
        before, state = self.snapshot.real_table, read_state(self.game_of(match), match)
        if before and self._steps_from(before, match, state) == self.steps_behind:
            return before
        table = before or RealTable(0, Raw(msgspec.json.encode(None if empty else self.state)), self.game.state_version)
        table = replace(table, version=self.version + 1)
        return table if self._steps_from(table, match, state) else None

    def record(self, event: Event, *, important: bool = False, **changes: Any) -> None:
        """Store an event with the changes that it makes to the snapshot."""
        snapshot = replace(self.snapshot, **changes)
        self.counts_seen = self.counts_seen if snapshot.match else {}
        snapshot = replace(snapshot, counts_seen=self.counts_seen)
        lines = (
            LogLine(self.version + 1, text, important, event.move.prompt if event.move else "") for text in event.news
        )
        standing = (line for line in snapshot.log if line.prompt not in event.revises)
        snapshot = replace(snapshot, log=(*standing, *lines)[-LOG_LINES:])
        listing = None
        if match := snapshot.match:
            game = self.game_of(match)
            event = replace(event, rolled=match.rng.rolls, scores=game.scores(read_state(game, match)))
            listing = (match.id, encode(summary_of(game, snapshot)))
        self.journal.append(encode(event), encode(snapshot), listing)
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
        event = Event("start", source, step.news, rolls=tuple(chance.rolled))
        self.record(event, match=match, log=(), undo_request=None, real_table=None)

    def end(self, source: Source) -> None:
        """Back to the lobby, where those who sat this game out take the free mats."""
        seats = {seat.seat: seat for seat in self.snapshot.seats}
        for seat in self.snapshot.sitting_out:
            if mat := next((mat for mat in (seat.seat, *SEATS) if mat not in seats), None):
                seats[mat] = replace(seat, seat=mat)
        lobby = Snapshot(seats=self.renamed(seats[mat] for mat in sorted(seats)), plan=self.snapshot.plan)
        self.record(Event("end", source), **asdict(lobby))

    def leave(self, name: str, others: tuple[Seat, ...]) -> None:
        """A player leaves the lobby, and these seats remain."""
        self.record(Event("leave", "phone", (tr("{name} left the table.", name=name),)), seats=others)

    def renamed(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        """With the names that their players have now, unless two of them would then have the same."""
        seats, name = tuple(seats), self.profiles.current.name
        after = tuple(seat if seat.owner == BOTS else replace(seat, name=name(seat.name)) for seat in seats)
        return after if len({seat.name for seat in after}) == len(after) else seats

    def prompt(self, key: str) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.key == key), None)

    def play(self, move: Move, source: Source, *, by_bot: bool = False, unseen: bool = False) -> None:
        """`unseen` says that no camera can tell whether the real pieces follow."""
        chance, prompt = Chance(self.match.rng), self.prompt(move.prompt)
        step = self.game.play(self.state, move, chance)
        assert prompt, "the game refuses a move that answers no open prompt"
        self._step(
            Event("move", source, step.news, move, tuple(chance.rolled), revises=prompt.revises),
            step,
            chance,
            entered_by_hand=source != "camera" and prompt.on_table and not prompt.checks_table,
            table_lags=unseen and (by_bot or step.moves_pieces),
            secret_of=prompt.seat if prompt.secret else None,
            by_bot=by_bot,
        )

    def adopt_table(self, step: Step[Any], source: Source) -> None:
        self._step(Event("correction", source, step.news), step, Chance(self.match.rng))

    def _step(
        self,
        event: Event,
        step: Step[Any],
        chance: Chance,
        *,
        entered_by_hand: bool = False,
        table_lags: bool = False,
        secret_of: str | None = None,
        by_bot: bool = False,
    ) -> None:
        before, important = self.match, step.important
        photo = self.photos.take(self._to_photograph(event, step)) if self.photos else None
        reveals = step.reveals or chance.rng != before.rng
        match = replace(
            before,
            state=Raw(msgspec.json.encode(step.state)),
            state_version=self.game.state_version,
            rng=chance.rng,
            die=LastRoll(chance.rolled[-1], self.version + 1) if chance.rolled else before.die,
            undo=UndoPoint(self.version, next(iter(step.news), ""), reveals, secret_of, by_bot),
            entered_by_hand=entered_by_hand,
            photo=self.version + 1 if photo and step.photo else before.photo,
        )
        if self.snapshot.undo_request:
            event, important = replace(event, news=(tr("Play went on, so nothing was undone."), *event.news)), True
        real_table = self._left_behind(match) if table_lags else None
        self.record(event, important=important, match=match, undo_request=None, real_table=real_table)
        if self.photos and photo:
            self.photos.keep(self.version, photo)

    def pieces_moved(self, source: Source) -> None:
        self.record(Event("pieces", source), real_table=None)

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
            event = Event("pause", source, (tr("The game is paused.") if on else tr("The game goes on."),))
            self.record(event, match=replace(self.match, paused=on))

    def unwatch(self, mat: str | None, source: Source) -> None:
        """Have this mat, and no other, entered by hand."""
        if mat != self.match.unwatched:
            news = (
                tr("Enter the moves on {mat} by hand.", mat=self.snapshot.mat_name(mat))
                if mat
                else tr("I watch every mat again.")
            )
            self.record(Event("unwatch", source, (news,)), important=True, match=replace(self.match, unwatched=mat))

    def keep_veto(self, veto: Veto, news: str, source: Source) -> None:
        """It replaces an earlier no to the same request."""
        others = (other for other in self.match.vetoes if replace(other, version=veto.version) != veto)
        asked, match = self.snapshot.undo_request, replace(self.match, vetoes=(*others, veto))
        if asked and veto.seat is None:
            event = Event("veto", source, (news, tr("Not undone: {step}", step=asked.undo.step)))
            self.record(event, important=True, match=match, undo_request=None)
        else:
            self.record(Event("veto", source, (news,)), important=True, match=match)

    def ask_to_undo(self, request: UndoRequest) -> None:
        asked = self.snapshot.undo_request
        if not (asked and replace(asked, version=0) == request):
            self.record(Event("ask", source_of(request.asker)), undo_request=replace(request, version=self.version + 1))

    def withdraw_undo(self, source: Source) -> None:
        self.record(Event("withdraw", source), undo_request=None)

    def last_step(self, to: int) -> UndoPoint:
        """The undo that leads to this version, if the step after it is the last, or only bots have moved since."""
        undo, reveals = self.match.undo, False
        for _ in range(MOST_BOT_STEPS):
            if undo and undo.by_bot and undo.to > to:
                reveals |= undo.needs_consent
                undo = self._match_at(undo.to).undo
        if not (undo and undo.to == to):
            raise Refused(TOO_LATE)
        return replace(undo, needs_consent=reveals or undo.needs_consent)

    def way_back(self, version: int) -> UndoPoint:
        """The undo that leads to an earlier moment of this game."""
        earlier = self._match_at(version)
        if earlier.state == self.match.state:
            raise Refused(tr("The game is at that point now."))
        entry = self.journal.entry(version)
        news = read(entry.event, Event, version).news if entry else ()
        # Translators: these follow "Undone:".
        step = tr("all after “{news}”", news=news[0]) if news else tr("several moves.")
        return UndoPoint(version, step, needs_consent=True)

    def _match_at(self, version: int) -> Match:
        entry = self.journal.entry(version)
        match = read_snapshot(entry).match if entry else None
        if not match or match.id != self.match.id:
            raise Refused(tr("That is no moment of this game."))
        return match

    def undo(self, undo: UndoPoint, source: Source, *, unseen: bool = False) -> None:
        now, earlier = self.match, self._match_at(undo.to)
        match = replace(earlier, epoch=self.version + 1, paused=now.paused, reminded=now.reminded, vetoes=now.vetoes)
        match = replace(match, unwatched=now.unwatched)
        news = (tr("Undone: {step}", step=undo.step), *([EXPORTED] if self.exported else []))
        real_table = self._left_behind(match) if unseen else None
        self.record(Event("undo", source, news), important=True, match=match, undo_request=None, real_table=real_table)

    def unfinished(self, game: int) -> Snapshot:
        """A game as it was put away."""
        entry = self.journal.latest(game)
        saved = read_snapshot(entry) if entry else None
        if not (saved and saved.match):
            raise Refused(tr("There is no such game."))
        if summary_of(self.game_of(saved.match), saved).result:
            raise Refused(tr("That game is finished."))
        return saved

    def resume(self, saved: Snapshot, news: list[str], *, unseen: bool) -> None:
        assert saved.match, "it comes from `unfinished`"
        match = replace(saved.match, epoch=self.version + 1, paused=False, unwatched=None)
        event = Event("resume", "phone", (tr("The game goes on from where it was put away."), *news))
        plan = self.snapshot.plan
        if plan.game != match.game:
            plan = replace(plan, game=match.game, pieces={})
        real_table = self._left_behind(match, empty=True) if unseen else None
        resumed = replace(saved, match=match, plan=plan, undo_request=None, real_table=real_table)
        self.record(event, important=True, **asdict(resumed))
