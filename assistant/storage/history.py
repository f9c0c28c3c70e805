"""Past games, read from their stored states. No rule runs again, and nothing secret is shown."""

import re
from typing import Any

import msgspec

from assistant.games import GAMES
from assistant.storage.game_store import GameStore, read_snapshot, read_state, summary_of
from assistant.storage.records import Summary, read

PHOTO = "photo-"
"""With an event's version, the name under which its photo is fetched."""
GAMES_A_PAGE = 20


def overview(store: GameStore, page: int | None = None) -> dict[str, Any]:
    """One page of games, counted from 1, or else all of them. The wins always count all."""
    skip, most = ((page - 1) * GAMES_A_PAGE, GAMES_A_PAGE) if page else (0, -1)
    listed = [
        {"id": game, "at": at, "title": _title(summary.game), **msgspec.to_builtins(summary)}
        for game, version, at, stored in store.journal.games(skip=skip, most=most)
        for summary in [read(stored, Summary, version)]
    ]
    wins = [
        {"name": name, "game": game, "title": _title(game), "wins": won, "played": played}
        for name, game, won, played in store.past.wins()
    ]
    return {"games": listed, "wins": wins, "has_older": skip + len(listed) < store.journal.count_games()}


def _title(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def picture(store: GameStore, name: str, game_id: int | None) -> bytes | None:
    """A move's photo, or a picture from the box of that game or else of the one on the table."""
    if photo := re.fullmatch(rf"{PHOTO}([0-9]{{1,15}})", name):
        return store.album.photo(int(photo[1])) if store.album else None
    entry = store.journal.latest(game_id) if game_id is not None else None
    match = read_snapshot(entry).match if entry else None
    box = (store.game_of(match) if match else store.game).box
    return box.pictures.get(name) if box else None


def record(store: GameStore, game_id: int) -> dict[str, Any] | None:
    """One game, step by step. `moment` gives the table at a step."""
    last = store.journal.latest(game_id)
    snapshot = read_snapshot(last) if last else None
    if not (snapshot and snapshot.match):
        return None
    game, (steps, rolls) = store.game_of(snapshot.match), store.past.record(game_id)
    return {
        "game": game.name,
        "title": game.title,
        "players": [{"seat": seat.seat, "name": seat.name} for seat in snapshot.seats],
        "result": summary_of(game, snapshot).result,
        "rolls": rolls,
        "steps": steps,
    }


def moment(store: GameStore, version: int) -> dict[str, Any]:
    """The public table after one event of a game, and the name of its photo."""
    entry = store.journal.entry(version)
    match = read_snapshot(entry).match if entry else None
    if match is None:
        return {}
    game = store.game_of(match)
    table = msgspec.json.decode(msgspec.json.encode(game.view(read_state(game, match))))
    return {"table": table, "photo": f"{PHOTO}{version}" if store.album and store.album.has(version) else None}
