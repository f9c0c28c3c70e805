"""The games, as pure code behind one contract. The names listed in docs/interface.md are public."""

from typing import Any

from assistant.games.zoink import Zoink
from assistant.games.zoo import Zoo
from assistant.games.zoob import Zoob
from assistant.rules.chance import Chance
from assistant.rules.contract import Game
from assistant.rules.moves import IllegalMove, InvalidMove, Move
from assistant.rules.setup import Player, Setup

__all__ = ["GAMES", "Chance", "IllegalMove", "InvalidMove", "Move", "Player", "Setup", "Zoink"]

GAMES: dict[str, type[Game[Any]]] = {"zoink": Zoink, "zoo": Zoo, "zoob": Zoob}
