"""Two phones that play one game after another through the server's routes."""

from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from assistant.device.owner import Owner
from assistant.games import GAMES
from assistant.referee.agenda import prompt_id
from assistant.storage.data_folder import JOURNAL
from assistant.storage.game_store import GameStore
from assistant.storage.journal import Journal
from tools.trials.server import Phone
from tools.trials.teaching import PIN

NAMES = {"1": "Ana", "2": "Ben"}
UNDO_SHARE = 0.05


class BotPhones:
    """Two phones that have joined with the PIN. Their moves are the game's bot's, which reads the server's journal."""

    def __init__(self, data: Path, random: Random) -> None:
        Owner(data).set_pin(PIN)
        self.phones = {seat: Phone() for seat in NAMES}
        self._data = data
        self._random = random
        self._games = cycle(GAMES)

    def connect(self, port: int) -> None:
        for phone in self.phones.values():
            phone.port = port
            if not phone.cookie:
                phone.join(PIN)

    def step(self) -> dict[str, Any] | None:
        """Do the next thing. Returns the view that acknowledged it."""
        ana, ben = self.phones.values()
        view = ana.get("/api/view")
        if len(view["seats"]) < len(NAMES):
            seat = list(NAMES)[len(view["seats"])]
            return self.phones[seat].send(do="sit", name=NAMES[seat], seat=seat)
        if view["phase"] == "lobby":
            ana.send(do="choose", game=next(self._games))
            return ana.send(do="start")
        if view["phase"] == "over":
            return ana.send(do="end", game=view["game"]["id"])
        if view["call"]:
            return ben.send(do="answer", prompt=view["call"]["id"], value="yes")
        if view["game"]["undo"] and self._random.random() < UNDO_SHARE:
            return ana.send(do="undo", step=view["game"]["undo"])
        with closing(Journal(self._data / JOURNAL, read_only=True)) as journal:
            store = GameStore(GAMES, journal, {})
        for prompt in store.prompts:
            if move := store.game.bot(store.state, prompt, self._random):
                identity = prompt_id(store.match, prompt)
                return self.phones[prompt.seat or "1"].send(do="answer", prompt=identity, value=move.value)
        raise AssertionError(f"Nobody has a move: {view['game']['status']}")
