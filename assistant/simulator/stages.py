"""One module a game, named after it, whose `STAGE` says how that game is laid out and acted on the virtual table."""

from importlib import import_module
from typing import Any

from assistant.simulator.stage import Stage


def stage_for(game: str) -> type[Stage[Any]]:
    stage: type[Stage[Any]] = import_module(f"assistant.games.{game}.simulator.stage").STAGE
    return stage
