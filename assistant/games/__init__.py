"""The games, as pure code behind one contract. The names listed in docs/interface.md are public."""

from typing import Any

from assistant.games.chance import Chance
from assistant.games.contract import Game
from assistant.games.moves import IllegalMove, InvalidMove, Move
from assistant.games.setup import Player, Setup
from assistant.games.zoink import Zoink
from assistant.games.zoo import Zoo
from assistant.games.zoob import Zoob

__all__ = ["GAMES", "Chance", "IllegalMove", "InvalidMove", "Move", "Player", "Setup", "Zoink"]

GAMES: dict[str, type[Game[Any]]] = {"zoink": Zoink, "zoo": Zoo, "zoob": Zoob}
