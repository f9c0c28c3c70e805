"""What a game offers so that its box can be taught."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from assistant.rules.box import Box
from assistant.rules.contract import Games
from assistant.rules.parts import module_of
from assistant.teaching.cropping import Cropper
from assistant.teaching.drafts import Corners, GameDraft
from vision.frames import Picture


@dataclass(frozen=True)
class Teaching(Generic[GameDraft]):
    """One game's part in teaching. Its functions give a new draft, and words about what they found."""

    draft_type: type[GameDraft]
    box_name: str
    """Of a new box."""
    part_counts: Mapping[str, Callable[[int], str]]
    """By the key of a list in a box's data: the words for so many of its parts, as in "25 tiles"."""
    edits: Any
    """The union of the game's own kinds of `Edit`."""
    readers: Mapping[str, Callable[[GameDraft, Cropper, Picture, int], tuple[GameDraft, str]]]
    """By what a photo shows. The number is the id of the part that it is for, if it is for one."""
    recroppers: Mapping[str, Callable[[GameDraft, Cropper, Corners, int], tuple[GameDraft, str]]]
    """By kind of part: cut the one with this id out of its photo again."""
    trial: Callable[[GameDraft, Box, Cropper, Picture], GameDraft]
    """Look for the draft's box in a picture of the table, as the camera will in play."""
    entered_in_play: Callable[[Any, Any], tuple[Any, ...]] = lambda game, state: ()
    """The parts that players entered or invented in a game, and that its box lacks."""
    add_from_play: Callable[[Box, Any, Any, bytes | None], Box | None] = lambda box, game, parts, photo: None
    """A box with those parts, given the game's closing photo. None if the game was played with another box."""


def teachable(games: Games) -> dict[str, Teaching[Any]]:
    return {name: module.TEACHING for name, game in games.items() if (module := module_of(game, "teaching"))}
