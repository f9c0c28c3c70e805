"""ZOOB The Game: collect the pieces on your secret card, reach FINISH, and build first."""

from assistant.games.zoob.game import Zoob

__all__ = ["Zoob"]
