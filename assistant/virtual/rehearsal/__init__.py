"""Bots play whole games on the virtual table, and the referee's every mistake is counted."""

from assistant.virtual.rehearsal.rig import rehearse
from assistant.virtual.rehearsal.tally import Tally

__all__ = ["Tally", "rehearse"]
