"""The referee: compares the table with the game, and is the only one to change it. It names no game."""

from assistant.referee.referee import Referee
from assistant.referee.thread import RefereeThread
from assistant.referee.view import View
from assistant.rules.moves import Refused
from assistant.storage.records import BOTS

__all__ = ["BOTS", "Referee", "RefereeThread", "Refused", "View"]
