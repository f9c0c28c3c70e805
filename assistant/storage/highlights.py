"""What a family cares about in its past games: wins, head to head, records, playing times and creations."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from statistics import median
from typing import Any

from assistant.rules.contract import Creation, Record
from assistant.storage.game_store import GameStore, read_snapshot, read_state
from assistant.storage.journal import JournalError, Listing
from assistant.storage.profiles import Profiles
from assistant.storage.records import Event, Plan, Summary, read

Json = dict[str, Any]

BREAK_S = 15 * 60
"""A longer gap between two events is a break, or a jump of the clock, and is no playing time."""
TIMED_GAMES = 10
"""Of each kind, the latest that give its usual playing time."""
MOST_PAIRS = 30
MOST_CREATIONS = 500
"""In the gallery. Their photos, a tenth of all that there is room for, never make way for newer ones."""


@dataclass(frozen=True)
class PlayedGame:
    """What the sums need of one game."""

    id: int
    version: int
    at: float
    summary: Summary
    people: Mapping[str, str]
    """By seat, the names of those who began it. Bots are not among them."""
    records: tuple[Record, ...] = ()
    creation: Creation | None = None
    photo: int = 0
    """The version that has the creation's photo, if a camera took one."""


class Highlights:
    """Sums over all games, by person. Any thread may ask. Each reading takes only what is new from the journal."""

    def __init__(self, store: GameStore) -> None:
        self._store, self._lock = store, threading.Lock()
        self._games: dict[int, PlayedGame] = {}
        self._read_to = 0
        self.minutes = lru_cache(1000)(self._minutes)

    def games(self) -> list[PlayedGame]:
        """The latest first."""
        journal = self._store.journal
        with self._lock:
            for listing in journal.games(after=self._read_to):
                self._games[listing.id] = self._read(listing)
                self._read_to = max(self._read_to, listing.version)
            if len(self._games) > journal.count_games():
                self._games = {game: self._games[game] for game, _ in journal.beginnings() if game in self._games}
            return sorted(self._games.values(), key=lambda game: (game.at, game.version), reverse=True)

    def _read(self, listing: Listing) -> PlayedGame:
        store, summary = self._store, read(listing.summary, Summary, listing.version)
        head, people = (listing.id, listing.version, listing.at, summary), {}
        with suppress(JournalError):  # One damaged game must not hide the others.
            if first := store.journal.entry(listing.id):
                people = {seat.seat: seat.name for seat in read_snapshot(first).seats if not seat.bot}
            last = store.journal.entry(listing.version) if summary.result and summary.game in store.games else None
            if last and (match := read_snapshot(last).match):
                # With today's box, since the boxes of all old games would not fit into memory.
                options = match.setup.options if match.setup else {}
                game = store.game_named(match.game, Plan(match.game, {match.game: options}))
                state = read_state(game, match)
                creation = game.creation(state)
                photo = (match.photo or self._last_move(listing.id)) if creation else 0
                return PlayedGame(*head, people, game.records(state), creation, photo)
        return PlayedGame(*head, people)

    def _last_move(self, game: int) -> int:
        """A game from a file does not say which of its photos it asked for."""
        events = reversed(self._store.journal.events(game))
        return next((version for version, event in events if read(event, Event, version).move), 0)

    def _minutes(self, game: int, version: int) -> int:
        """A game's playing time up to this version."""
        gaps = (later - earlier for earlier, later in pairwise(self._store.journal.times(game, version)))
        return max(round(sum(gap for gap in gaps if 0 < gap <= BREAK_S) / 60), 1)

    def names(self) -> list[str]:
        """All that people have played under, the most played first."""
        return [name for name, _ in Counter(name for it in self.games() for name in it.people.values()).most_common()]

    def creations(self) -> Iterator[tuple[PlayedGame, Creation]]:
        """Those of people that have a photo, the latest first."""
        photos = self._store.photos
        made = ((game, it) for game in self.games() if (it := game.creation) and it.seat in game.people)
        return islice(((game, it) for game, it in made if photos and photos.has(game.photo)), MOST_CREATIONS)

    def gallery(self, most: int | None = None) -> list[Json]:
        person = self._store.profiles.current.shown
        return [
            {"game": game.id, "at": game.at, "photo": game.photo, "name": it.name, "by": person(game.people[it.seat])}
            for game, it in islice(self.creations(), most)
        ]

    def sums(self) -> Json:
        profiles, titles = self._store.profiles.current, {name: it.title for name, it in self._store.games.items()}
        finished = [game for game in self.games() if game.summary.result and game.people]
        by_title = {title: [it for it in finished if it.summary.game == name] for name, title in titles.items()}
        return {
            **_wins(by_title, profiles),
            "records": [
                {"game_title": title, **record}
                for title, games in by_title.items()
                for record in _records(games, profiles)
            ],
            "times": [
                {"title": title, "played": len(games), "minutes": round(median(minutes))}
                for title, games in by_title.items()
                if (minutes := [self.minutes(game.id, game.version) for game in games[:TIMED_GAMES]])
            ],
        }


def _wins(by_title: Mapping[str, list[PlayedGame]], profiles: Profiles) -> Json:
    """Those who have won, and the pairs of which one has beaten the other. The most come first."""
    played, beat, shown = Counter[str](), Counter[tuple[str, str]](), dict[str, Json]()
    won: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title, games in by_title.items():
        for game in games:
            names = [name for name in game.people.values() if not profiles.is_removed(name)]
            people = {profiles.person(name) for name in names}
            winners = {profiles.person(name) for name in names if name in game.summary.winners}
            shown |= {key: profiles.shown(name) for name in names if (key := profiles.person(name)) not in shown}
            played.update(people)
            for winner in winners:
                won[winner][title] += 1
                beat.update((winner, loser) for loser in people - winners)
    ranked = sorted(won, key=lambda person: (-won[person].total(), played[person], person))
    pairs = {tuple(sorted(pair, key=lambda one: (-beat[pair if one == pair[0] else pair[::-1]], one))) for pair in beat}
    busiest = sorted(pairs, key=lambda pair: (-beat[pair[0], pair[1]] - beat[pair[1], pair[0]], pair))
    return {
        "wins": [
            shown[person] | {"wins": won[person].total(), "played": played[person], "games": won[person].most_common()}
            for person in ranked
        ],
        "pairs": [
            [shown[one] | {"wins": beat[one, other]}, shown[other] | {"wins": beat[other, one]}]
            for one, other in busiest[:MOST_PAIRS]
        ],
    }


def _records(games: list[PlayedGame], profiles: Profiles) -> list[Json]:
    """A record stays with whoever reached it first."""
    best: dict[str, tuple[Record, PlayedGame]] = {}
    for game in reversed(games):
        for record in game.records:
            counts = record.seat in game.people and not profiles.is_removed(game.people[record.seat])
            if counts and (record.key not in best or record.rank > best[record.key][0].rank):
                best[record.key] = record, game
    return [
        {"title": it.title, "text": it.text, "game": game.id, "by": profiles.shown(game.people[it.seat])}
        for _, (it, game) in sorted(best.items())
    ]
