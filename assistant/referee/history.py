"""Past games, read from their stored states. No rule runs again, and nothing secret is shown."""

import re
from collections import Counter
from typing import Any

import msgspec

from assistant.games import GAMES
from assistant.referee.book import Book, read_snapshot, read_state, summary_of
from assistant.referee.records import Event, Summary

PHOTO = "photo-"
"""With an event's version, the name under which its photo is fetched."""
LISTED_GAMES = 100
"""The newest. The wins count all."""


def overview(book: Book) -> dict[str, Any]:
    games = [(game, at, msgspec.json.decode(summary, type=Summary)) for game, at, summary in book.journal.games()]
    finished = [summary for _, _, summary in games if summary.result]
    played = Counter((name, summary.game) for summary in finished for name in summary.players)
    won = Counter((name, summary.game) for summary in finished for name in summary.winners)
    listed = [
        {"id": game, "at": at, "title": GAMES[summary.game].title, **msgspec.to_builtins(summary)}
        for game, at, summary in games[:LISTED_GAMES]
    ]
    wins = [
        {"name": name, "game": game, "title": GAMES[game].title, "wins": won[name, game], "played": played[name, game]}
        for name, game in sorted(played, key=lambda key: (-won[key], key))
    ]
    return {"games": listed, "wins": wins}


def picture(book: Book, name: str, game_id: int | None) -> bytes | None:
    """A move's photo, or a picture from the box of that game or else of the one on the table."""
    if photo := re.fullmatch(rf"{PHOTO}([0-9]{{1,15}})", name):
        return book.album.photo(int(photo[1])) if book.album else None
    entry = book.journal.latest(game_id) if game_id is not None else None
    match = read_snapshot(entry).match if entry else None
    box = (book.game_of(match) if match else book.game).box
    return box.pictures.get(name) if box else None


def record(book: Book, game_id: int) -> dict[str, Any] | None:
    """One game, step by step. `moment` gives the table at a step."""
    last = book.journal.latest(game_id)
    snapshot = read_snapshot(last) if last else None
    if not (snapshot and snapshot.match):
        return None
    steps, faces = [], dict[int, int]()
    for version, stored in book.journal.events(game_id):
        event = msgspec.json.decode(stored, type=Event)
        faces.update(enumerate(event.rolls, event.rolled - len(event.rolls)))
        steps.append({"version": version, "news": event.news, "scores": event.scores})
    game, tally = book.game_of(snapshot.match), Counter(faces.values())
    return {
        "game": game.name,
        "title": game.title,
        "players": [{"seat": seat.seat, "name": seat.name} for seat in snapshot.seats],
        "result": summary_of(game, snapshot).result,
        "rolls": [tally[face] for face in range(1, 7)],
        "steps": steps,
    }


def moment(book: Book, version: int) -> dict[str, Any]:
    """The public table after one event of a game, and the name of its photo."""
    entry = book.journal.entry(version)
    match = read_snapshot(entry).match if entry else None
    if match is None:
        return {}
    game = book.game_of(match)
    table = msgspec.json.decode(msgspec.json.encode(game.view(read_state(game, match))))
    return {"table": table, "photo": f"{PHOTO}{version}" if book.album and book.album.has(version) else None}
