"""The referee: compares the table with the game, and is the only one to change it. It names no game."""

from assistant.referee.commands import Refused
from assistant.referee.desk import Desk
from assistant.referee.records import BOTS
from assistant.referee.referee import Referee
from assistant.referee.view import View

__all__ = ["BOTS", "Desk", "Referee", "Refused", "View"]
