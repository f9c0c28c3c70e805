"""Finds the optional parts in a game's folder. They load on first use, so importing the rules stays light."""

import sys
from importlib import import_module, resources
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

from assistant.rules.contract import Games, GameType


def module_of(game: GameType, part: Literal["printables", "simulator", "teaching"]) -> ModuleType | None:
    """The module of this name beside the game's class, or None when the game does without that part."""
    package = sys.modules[game.__module__].__package__
    return import_module(f"{package}.{part}") if package and find_spec(f"{package}.{part}") else None


def folder_of(game: GameType, part: Literal["box", "static"]) -> Traversable | None:
    """The data folder of this name beside the game's class, or None when the game does without that part."""
    package = sys.modules[game.__module__].__package__
    return folder if package and (folder := resources.files(package) / part).is_dir() else None


def static_folders(games: Games) -> dict[str, str]:
    """The path of the scripts and styles of each game that has its own."""
    return {name: str(folder) for name, game in games.items() if (folder := folder_of(game, "static"))}
