"""What the page "Players" does: renaming, merging and removing profiles."""

from collections.abc import Callable
from typing import Any

from assistant.rules.moves import Refused
from assistant.storage.game_store import GameStore
from assistant.storage.history import History
from assistant.storage.profiles import Profiles, name_key
from assistant.storage.records import Event
from i18n import tr


class ProfileEditor:
    """Changes profiles from any thread. No change touches a game. Refusals are ValueErrors, in words for players."""

    def __init__(self, store: GameStore, history: History) -> None:
        self._store, self._history = store, history

    def players(self) -> list[dict[str, Any]]:
        profiles = self._store.profiles.current
        finished = (game for game in self._history.highlights.games() if game.summary.result)
        games = [set(map(profiles.person, game.people.values())) for game in finished]
        return [
            {"name": profile.name, "picture": profile.picture, "former_names": profile.former_names}
            | {"games": sum(name_key(profile.name) in people for people in games)}
            for profile in profiles
        ]

    def edit(self, name: str, new_name: str, picture: str) -> None:
        self._change(lambda profiles: profiles.edited(name, new_name, picture))

    def merge(self, name: str, into: str) -> None:
        def merged(profiles: Profiles) -> Profiles:
            seated = {profiles.person(seat.name) for seat in self._store.snapshot.seats if not seat.bot}
            if len(seated & {profiles.person(name), profiles.person(into)}) > 1:
                raise Refused(tr("Both have a seat at the table. One of them has to leave it first."))
            return profiles.merged(name, into)

        self._change(merged)

    def split(self, former_name: str) -> None:
        has_games = name_key(former_name) in self._played_under()
        self._change(lambda profiles: profiles.split(former_name, has_games=has_games))

    def remove(self, name: str) -> None:
        """They leave their seat too, where they would play on with no picture and no wins."""
        store, names = self._store, self._played_under()

        def without(profiles: Profiles) -> Profiles:
            after, seats = profiles.without(name, names), store.snapshot.seats
            others = tuple(seat for seat in seats if seat.bot or profiles.person(seat.name) != profiles.person(name))
            if others != seats:
                if store.snapshot.match:
                    raise Refused(tr("{name} is in the game on the table. End it first.", name=profiles.name(name)))
                store.leave(profiles.name(name), others)
            return after

        self._change(without)

    def _played_under(self) -> set[str]:
        return set(map(name_key, self._history.highlights.names()))

    def _change(self, change: Callable[[Profiles], Profiles]) -> None:
        store = self._store

        def save() -> None:
            if store.journal.busy:
                raise Refused(store.journal.busy)
            store.profiles.save(change(store.profiles.current))
            # A game keeps its players' names until it is ended.
            if not store.snapshot.match and (seats := store.renamed(store.snapshot.seats)) != store.snapshot.seats:
                store.record(Event("rename", "phone"), seats=seats)

        self._history.call(save)
