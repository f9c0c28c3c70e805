"""What the family has taught the umpire."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median

from assistant.rules.box import Box
from vision.sightings import Shade


@dataclass(frozen=True, eq=False)
class TaughtAssets:
    """The family's boxes and colors at one moment."""

    boxes: Mapping[str, Box] = field(default_factory=dict)
    """Valid ones by id, the oldest first. An id outlives corrections, which a digest does not."""
    shades: tuple[Shade, ...] = ()
    learned: tuple[Shade, ...] = ()
    """The colors that the camera has learned by itself, from answers and from tables that add up."""

    def boxes_for(self, game: str) -> dict[str, Box]:
        return {key: box for key, box in self.boxes.items() if box.game == game}

    def chosen(self, game: str, wish: str | None) -> str:
        """The id of the box to play with, or "" for our own. Until somebody chooses, it is the family's newest."""
        own = self.boxes_for(game)
        return wish if wish is not None and (not wish or wish in own) else next(reversed(own), "")


def paint(shade: Shade) -> str:
    """A taught color as a page draws it."""
    blue, green, red = (round(255 * min(max(median(channel), 0), 1)) for channel in zip(*shade.tints, strict=True))
    return f"#{red:02x}{green:02x}{blue:02x}"
