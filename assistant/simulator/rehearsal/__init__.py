"""Bots play whole games on the virtual table, and the referee's every mistake is counted."""

from assistant.simulator.rehearsal.rig import rehearse
from assistant.simulator.rehearsal.tally import Tally

__all__ = ["Tally", "rehearse"]
