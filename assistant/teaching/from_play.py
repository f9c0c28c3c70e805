"""Parts that players enter during a game, such as a paper card, go into the family's box once it is over."""

import hashlib
import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from assistant.referee import View
from assistant.rules.contract import Game
from assistant.storage import boxes
from assistant.storage.library import Library
from assistant.storage.syncing import write_private
from assistant.teaching.contract import Teaching

log = logging.getLogger(__name__)

LEARNED = "learned.txt"
MAX_REMEMBERED = 200


class PlayLearner:
    """A listener of the referee's. It waits for a game's end, because a card is a secret until then.

    It notes on disk what it has added, so that a part which the family renames or removes does not come back.
    Our own box never changes, so what is entered in a game with it goes into a copy, which is then the family's.
    """

    def __init__(
        self,
        data: Path,
        library: Library,
        teachings: Mapping[str, Teaching[Any]],
        lock: threading.RLock,
        new_id: Callable[[], str],
    ) -> None:
        self._path, self._library, self._teachings, self._lock = data / LEARNED, library, teachings, lock
        self._new_id, self._version = new_id, -1
        self.photo_of: Callable[[int], bytes | None] = lambda version: None
        """Finds a move's photo."""

    def __call__(self, view: View) -> None:
        if view.phase == "over" and view.version != self._version and (match := view.snapshot.match):
            self._version = view.version
            teaching = self._teachings.get(view.game.name)
            if teaching and (parts := teaching.entered_in_play(view.game, view.state)):
                photo = self.photo_of(match.photo) if match.photo else None
                threading.Thread(target=self.learn, args=(match.id, view.game, parts, photo), name="learning").start()

    def learn(self, match: int, game: Game[Any], parts: tuple[Any, ...], photo: bytes | None = None) -> None:
        with self._lock:
            try:
                learned = self._path.read_bytes().split() if self._path.exists() else []
                marks = {
                    hashlib.sha256(msgspec.json.encode((match, part))).hexdigest().encode(): part for part in parts
                }
                if new := {mark: part for mark, part in marks.items() if mark not in learned}:
                    self._add(game, tuple(new.values()), photo)
                    write_private(self._path, b"\n".join([*learned, *new][-MAX_REMEMBERED:]))
            except (ValueError, OSError) as error:
                log.warning("What was entered in this game cannot be added to its box: %s", error)

    def _add(self, game: Game[Any], parts: tuple[Any, ...], photo: bytes | None) -> None:
        add, own = self._teachings[game.name].add_from_play, self._library.assets.boxes_for(game.name)
        added = {key: after for key, box in own.items() if (after := add(box, game, parts, photo))}
        ours = boxes.shipped({game.name: type(game)}).get(game.name)
        if not added and ours and (after := add(ours, game, parts, photo)) and after != ours:
            # The name is stored, and read in every language.
            added = {self._new_id(): replace(after, name=f"{ours.name} +")}
        for key, after in added.items():
            if after != own.get(key):
                self._library.save_box(key, after)
