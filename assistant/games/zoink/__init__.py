"""Zoink!, by Melissa Caprio: collect all the pyramids of your color."""

from assistant.games.zoink.game import Zoink

__all__ = ["Zoink"]
