"""Past games. No move is played again: each step is its game's public view of a stored state."""

import hashlib
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from assistant.rules.moves import Refused
from assistant.storage import disputes, export
from assistant.storage.game_store import GameStore, read_snapshot, read_state
from assistant.storage.history_stats import HistoryStats
from assistant.storage.merge import MergedGame, Merger, MergeResult
from assistant.storage.records import Event, Summary, read
from i18n.catalogs import to_json, to_plain
from i18n.stored import encode

PHOTO = "photo-"
"""With an event's version, the name under which its photo is fetched."""
GAMES_A_PAGE = 20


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

    def overview(self, page: int | None = None) -> dict[str, Any]:
        """One page of games, counted from 1, or else all of them. The wins always count all."""
        skip, most = ((page - 1) * GAMES_A_PAGE, GAMES_A_PAGE) if page else (0, -1)
        listed = [
            {"id": game, "at": at, "title": self._title(summary.game), **to_plain(summary)}
            for game, version, at, stored in self._store.journal.games(skip=skip, most=most)
            for summary in [read(stored, Summary, version)]
        ]
        wins = [
            {"name": name, "game": game, "title": self._title(game), "wins": won, "played": played}
            for name, game, won, played in self._stats.wins()
        ]
        return {"games": listed, "wins": wins, "has_older": skip + len(listed) < self._store.journal.count_games()}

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
        game, (steps, rolls) = self._store.game_of(snapshot.match), self._stats.record(game_id)
        outcome = game.outcome(read_state(game, snapshot.match))
        given = game.given_head_starts(snapshot.match.setup) if snapshot.match.setup else {}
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
        match = read_snapshot(entry).match if entry else None
        if match is None:
            return {}
        game = self._store.game_of(match)
        state = read_state(game, match)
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
        game = self._store.game_of(snapshot.match)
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
                    raise Refused("That game is in the history already.")
                batch.append(*self.table_event("import"))
            return merged

        merged: MergedGame = self.call(add)
        for version, step in merged.photos:
            if step.photo and store.photos and not store.photos.has(version):
                store.photos.keep(version, step.photo)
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
                raise Refused(journal.busy or "That game is on the table. End it first.")
            if not (events := journal.events(game_id)):
                raise Refused("There is no such game.")
            if game_id == self._on_table:
                self._store.end("phone")
            # The pictures go first: that makes room, and a power cut leaves none without its game.
            if self._disputes:
                disputes.delete(self._disputes, is_of_this_game)
            if photos:
                photos.delete(version for version, _ in events)
            journal.delete(game_id, *self.table_event("delete"))

        self.call(remove)

    def table_event(self, kind: str) -> tuple[bytes, bytes]:
        """An event of no game, with the table as it is: the journal's last event is where a restart goes on."""
        return encode(Event(kind, "phone")), encode(self._store.snapshot)

    @property
    def _on_table(self) -> int | None:
        return self._store.snapshot.match.id if self._store.snapshot.match else None
