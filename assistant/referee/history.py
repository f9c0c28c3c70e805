"""Past games, read from their stored states. No rule runs again, and nothing secret is shown."""

import re
from collections import Counter
from typing import Any

import msgspec

from assistant.games import GAMES
from assistant.referee.book import Book, read_snapshot, read_state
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
    """One game, step by step."""
    steps, rolls, whole = [], Counter[int](), None
    for entry in book.journal.entries(game_id):
        snapshot, event = read_snapshot(entry), msgspec.json.decode(entry.event, type=Event)
        if match := snapshot.match:
            game = book.game_of(match)
            state = read_state(game, match)
            # A roll that comes up again after an undo is the same roll, so the tally knows it by its number.
            first = match.tape.rolls - len(event.rolls)
            rolls.update(face for number, face in enumerate(event.rolls, first) if number >= rolls.total())
            photo = f"{PHOTO}{entry.version}" if book.album and book.album.has(entry.version) else None
            step = {"version": entry.version, "news": event.news, "photo": photo}
            steps.append(step | {"table": game.view(state), "scores": game.scores(state)})
            outcome = game.outcome(state)
            whole = {
                "game": game.name,
                "title": game.title,
                "players": [{"seat": seat.seat, "name": seat.name} for seat in snapshot.seats],
                "result": outcome.text if outcome else None,
            }
    if whole is None:
        return None
    tally = [rolls[face] for face in range(1, 7)]
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(whole | {"rolls": tally, "steps": steps}))
    return plain
