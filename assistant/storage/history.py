"""Past games. No move is played again: each step is its game's public view of a stored state."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from msgspec.structs import asdict, replace

from assistant.rules.contract import Game
from assistant.rules.moves import Refused
from assistant.storage import disputes, export
from assistant.storage.game_store import GameStore, read_snapshot, read_state
from assistant.storage.highlights import Highlights
from assistant.storage.history_stats import HistoryStats
from assistant.storage.journal import JournalError, Listing
from assistant.storage.merge import MergedGame, Merger, MergeResult
from assistant.storage.records import Event, Match, Snapshot, Summary, read
from i18n import tr
from i18n.catalogs import to_json, to_plain
from i18n.stored import encode

log = logging.getLogger(__name__)

PHOTO = "photo-"
"""With an event's version, the name under which its photo is fetched."""
GAMES_A_PAGE = 20
LATEST_CREATIONS = 4


class History:
    """Past games, for any thread. What changes the journal goes through `call`, onto the referee's thread."""

    def __init__(
        self,
        store: GameStore,
        call: Callable[[Callable[[], Any]], Any] = lambda work: work(),
        disputed: Path | None = None,
    ) -> None:
        self._store, self.call, self._disputes = store, call, disputed
        self._stats = HistoryStats(store.journal)
        self.highlights = Highlights(store)
        if store.photos:
            store.photos.lasting = lambda: [game.photo for game, _ in self.highlights.creations()]

    def overview(self, page: int | None = None) -> dict[str, Any]:
        """One page of games, counted from 1, or else all of them."""
        skip, most = ((page - 1) * GAMES_A_PAGE, GAMES_A_PAGE) if page else (0, -1)
        listed = [self._listed(listing) for listing in self._store.journal.games(skip=skip, most=most)]
        return {"games": listed, "has_older": skip + len(listed) < self._store.journal.count_games()}

    def _listed(self, listing: Listing) -> dict[str, Any]:
        summary, journal = read(listing.summary, Summary, listing.version), self._store.journal
        is_renamed = any(self._store.profiles.current.name(name) != name for name in summary.players)
        if is_renamed and summary.game in self._store.games and (entry := journal.entry(listing.version)):
            with suppress(JournalError):  # A damaged game stays in the list, so that it can be deleted.
                snapshot = read_snapshot(entry)
                if snapshot.match:
                    game, state, snapshot = self._today(snapshot, snapshot.match)
                    outcome = game.outcome(state)
                    winners = tuple(map(snapshot.name, outcome.winners if outcome else ()))
                    players = tuple(seat.name for seat in snapshot.seats)
                    summary = Summary(summary.game, players, winners, outcome.text if outcome else None)
        head = {"id": listing.id, "version": listing.version, "at": listing.at, "title": self._title(summary.game)}
        return {**head, **asdict(summary), "result": to_plain(summary.result)}

    def _today(self, snapshot: Snapshot, match: Match) -> tuple[Game[Any], Any, Snapshot]:
        """A stored moment's rules, state and snapshot, with the names that its players have now."""
        game, seats = self._store.game_of(match), self._store.renamed(snapshot.seats)
        state = read_state(game, match)
        if seats != snapshot.seats:
            state = game.renamed(state, {seat.seat: seat.name for seat in seats})
        return game, state, replace(snapshot, seats=seats)

    def family_page(self, page: int) -> dict[str, Any]:
        """The overview with pictures and playing times. The first page also has the sums over all games."""
        overview, highlights = self.overview(page), self.highlights
        shown = self._store.profiles.current.shown
        for game in overview["games"]:
            game["profiles"] = list(map(shown, game["players"]))
            game["minutes"] = game["result"] and highlights.minutes(game["id"], game["version"])
        return overview | (highlights.sums() | {"creations": highlights.gallery(LATEST_CREATIONS)} if page == 1 else {})

    def gallery(self) -> list[dict[str, Any]]:
        return self.highlights.gallery()

    def make_profiles(self) -> None:
        """For all who have played or sit at the table, and have none. Without one they still count, by their name."""
        store = self._store
        try:
            names = [*self.highlights.names(), *(seat.name for seat in store.snapshot.seats if not seat.bot)]
            self.call(lambda: store.profiles.save(store.profiles.current.with_players(names)))
        except (Refused, JournalError) as error:
            log.warning("The players of past games get no profiles: %s", error)

    def picture(self, name: str, game_id: int | None = None) -> bytes | None:
        """A move's photo, or a picture from the box of that game or else of the one on the table."""
        if photo := re.fullmatch(rf"{PHOTO}([0-9]{{1,15}})", name):
            return self._store.photos.photo(int(photo[1])) if self._store.photos else None
        entry = self._store.journal.latest(game_id) if game_id is not None else None
        match = read_snapshot(entry).match if entry else None
        box = (self._store.game_of(match) if match else self._store.game).box
        return box.pictures.get(name) if box else None

    def record(self, game_id: int) -> dict[str, Any] | None:
        """One game, step by step. `moment` gives the table at a step."""
        last = self._store.journal.latest(game_id)
        snapshot = read_snapshot(last) if last else None
        if not (snapshot and snapshot.match):
            return None
        setup, (steps, rolls) = snapshot.match.setup, self._stats.record(game_id)
        game, state, snapshot = self._today(snapshot, snapshot.match)
        outcome, given = game.outcome(state), game.given_head_starts(setup) if setup else {}
        return {
            "game": game.name,
            "title": game.title,
            "players": [{"seat": seat.seat, "name": seat.name} for seat in snapshot.seats],
            "house_rules": [
                {"seat": seat.seat, "name": seat.name, "head_start": to_plain(given.get(seat.seat))}
                | {"gentle": seat.allowances.gentle}
                | {"strength": seat.strength if seat.bot and game.has_strengths else None}
                for seat in snapshot.seats
            ],
            "result": outcome and outcome.text,
            "winners": outcome.winners if outcome else (),
            "rolls": rolls,
            "steps": steps,
        }

    def moment(self, version: int) -> dict[str, Any]:
        """The public table after one event of a game, what was to do then, and the name of its photo."""
        entry = self._store.journal.entry(version)
        snapshot = read_snapshot(entry) if entry else None
        if not (snapshot and snapshot.match):
            return {}
        game, state, _ = self._today(snapshot, snapshot.match)
        with export.refusing_damage():  # A restore draws only the last step of each game.
            table = to_plain(game.view(state))
            status = game.status(state).text
        return {
            "table": table,
            "status": status,
            "photo": f"{PHOTO}{version}" if self._store.photos and self._store.photos.has(version) else None,
        }

    def bg_stats_link(self, game_id: int) -> str | None:
        """The link with which the BG Stats app takes over a finished play."""
        entry = self._store.journal.latest(game_id)
        snapshot = read_snapshot(entry) if entry else None
        if not (entry and snapshot and snapshot.match):
            return None
        game, state, today = self._today(snapshot, snapshot.match)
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
                for seat in today.seats
            ],
        }
        return f"https://app.bgstatsapp.com/createPlay.html?data={quote(to_json(play), safe='')}"

    def _title(self, game: str) -> str:
        return self._store.games[game].title if game in self._store.games else game

    def export(self, game_id: int) -> bytes | None:
        """A finished game as a file; None for any other. Raises Refused."""

        def release_secrets() -> bool:
            """False for a game in play. A finished one on the table is noted, so that no undo goes unnoticed."""
            if game_id == self._on_table:
                if self._store.prompts:
                    return False
                self._store.journal.mark_exported(game_id)
            return True

        return export.write(self._store, game_id) if self.call(release_secrets) else None

    def import_game(self, content: bytes) -> int:
        """Add an exported game, or what it has beyond the record here, and return its id. Raises Refused."""
        store, file = self._store, export.read(content, self._store.games)

        def add() -> MergedGame:
            if store.journal.busy:
                raise Refused(store.journal.busy)
            with store.journal.batch() as batch:
                merged = Merger(batch, self._on_table).add(file.steps, file.summary, file.own_box)
                if merged.result is MergeResult.KNOWN:
                    raise Refused(tr("That game is in the history already."))
                batch.append(*self.table_event("import"))
            return merged

        merged: MergedGame = self.call(add)
        for version, step in merged.photos:
            if step.photo and store.photos and not store.photos.has(version):
                store.photos.keep(version, step.photo)
        self.make_profiles()
        return merged.id

    def delete(self, game_id: int) -> None:
        """Remove a game with its photos and disputed pictures. Raises Refused."""
        journal, photos = self._store.journal, self._store.photos

        def is_of_this_game(version: int) -> bool:
            """Or of one that an earlier release has deleted."""
            entry = journal.entry(version)
            return entry is None or getattr(read_snapshot(entry).match, "id", None) == game_id

        def remove() -> None:
            if (game_id == self._on_table and self._store.prompts) or journal.busy:
                raise Refused(journal.busy or tr("That game is on the table. End it first."))
            if not (events := journal.events(game_id)):
                raise Refused(tr("There is no such game."))
            if game_id == self._on_table:
                self._store.end("phone")
            # The pictures go first: that makes room, and a power cut leaves none without its game.
            if self._disputes:
                disputes.delete(self._disputes, is_of_this_game)
            if photos:
                photos.delete(version for version, _ in events)
            journal.delete(game_id, *self.table_event("delete"))

        self.call(remove)
        self.make_profiles()

    def table_event(self, kind: str) -> tuple[bytes, bytes]:
        """An event of no game, with the table as it is: the journal's last event is where a restart goes on."""
        return encode(Event(kind, "phone")), encode(self._store.snapshot)

    @property
    def _on_table(self) -> int | None:
        return self._store.snapshot.match.id if self._store.snapshot.match else None
