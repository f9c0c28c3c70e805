"""Past games. No move is played again: each step is its game's public view of a stored state."""

import hashlib
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

import msgspec

from assistant.rules.moves import Refused
from assistant.storage import export
from assistant.storage.export import Archive
from assistant.storage.game_store import GameStore, read_snapshot, read_state, summary_of
from assistant.storage.history_stats import HistoryStats
from assistant.storage.records import Event, Summary, read

PHOTO = "photo-"
"""With an event's version, the name under which its photo is fetched."""
GAMES_A_PAGE = 20


class History:
    """Past games, for any thread. What changes the journal goes through `call`, onto the referee's thread."""

    def __init__(self, store: GameStore, call: Callable[[Callable[[], Any]], Any] = lambda work: work()) -> None:
        self._store, self._call = store, call
        self._stats = HistoryStats(store.journal)

    def overview(self, page: int | None = None) -> dict[str, Any]:
        """One page of games, counted from 1, or else all of them. The wins always count all."""
        skip, most = ((page - 1) * GAMES_A_PAGE, GAMES_A_PAGE) if page else (0, -1)
        listed = [
            {"id": game, "at": at, "title": self._title(summary.game), **msgspec.to_builtins(summary)}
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
        return {
            "game": game.name,
            "title": game.title,
            "players": [{"seat": seat.seat, "name": seat.name} for seat in snapshot.seats],
            "result": summary_of(game, snapshot).result,
            "rolls": rolls,
            "steps": steps,
        }

    def moment(self, version: int) -> dict[str, Any]:
        """The public table after one event of a game, and the name of its photo."""
        entry = self._store.journal.entry(version)
        match = read_snapshot(entry).match if entry else None
        if match is None:
            return {}
        game = self._store.game_of(match)
        table = msgspec.json.decode(msgspec.json.encode(game.view(read_state(game, match))))
        return {
            "table": table,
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
        return f"https://app.bgstatsapp.com/createPlay.html?data={quote(msgspec.json.encode(play), safe='')}"

    def _title(self, game: str) -> str:
        return self._store.games[game].title if game in self._store.games else game

    def export(self, game_id: int) -> bytes | None:
        """A finished game as a file; None for any other."""

        def release() -> bool:
            match = self._store.snapshot.match
            if match and match.id == game_id:
                if self._store.prompts:
                    return False
                self._store.journal.mark_exported(game_id)
            return True

        # The mark comes after the reading and is checked, so an undo in between cannot slip through.
        exported = export.export(self._store, game_id)
        return exported if exported and self._call(release) else None

    def import_game(self, content: bytes) -> int:
        """Add an exported game and return its id. Raises Refused."""
        return self.add(export.read(content, self._store.games))

    def add(self, game: Archive) -> int:
        return int(self._call(lambda: export.adopt(self._store, game)))

    def delete(self, game_id: int) -> None:
        self._call(lambda: self._delete(game_id))

    def _delete(self, game_id: int) -> None:
        store = self._store
        if store.snapshot.match and store.snapshot.match.id == game_id:
            raise Refused("That game is on the table. End it first.")
        if not (events := store.journal.events(game_id)):
            raise Refused("There is no such game.")
        store.record(Event("delete", "phone"))
        store.journal.delete(game_id)
        if store.photos:
            for version, _ in events:
                store.photos.discard(version)
