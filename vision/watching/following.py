"""The seam between the watcher and whatever follows one kind of thing on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from vision.sightings import Sighting, Watch
from vision.watching.scene import Scene


@dataclass(frozen=True, slots=True)
class Label:
    """Something to outline and name on the camera page."""

    text: str
    points: Sequence[tuple[float, float]]
    """In the large picture's pixels: a polygon, or one point for a piece."""
    sure: bool = True
    color: str | None = None
    """A piece's color."""
    region: str | None = None
    """The region of the sighting whose cutout shows this polygon. A sheet's goes clockwise from its top left."""
    private: bool = False
    """The polygon is painted over in every picture that leaves the watcher, instead of being outlined."""


class Follower(Protocol):
    """Keeps track of mats, a board or tiles from frame to frame."""

    def follow(self, scene: Scene, watch: Watch, sighting: Sighting) -> Sighting:
        """The sighting with this follower's regions added. Called for every frame, whatever is watched."""

    def labels(self) -> Sequence[Label]:
        """What was last seen. Called for every frame, so it must cost nothing."""
