"""How any thing on the table is found, lost and found again. Each kind's tracker builds on this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from vision.sightings import Region, Sighting, Watch
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import MotionTracker, PlaceStatus
from vision.tracking.searching import SearchScheduler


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


class Pose(Protocol):
    """Where a thing was found in one picture."""

    @property
    def corners(self) -> NDArray[np.float64]:
        """Its outline, in the large picture's pixels."""


AnyPose = TypeVar("AnyPose", bound=Pose)


class TrackedPlace(ABC, Generic[AnyPose]):
    """One thing for as long as it lies in one place. Each kind adds what it remembers of it."""

    def __init__(self, frame: ComparedFrame, pose: AnyPose) -> None:
        self.pose = pose
        self.anchor = pose
        """The first pose. Later ones are compared with it, because many small nudges add up."""
        self.motion = MotionTracker(pose.corners, frame.scale)
        self.status = PlaceStatus.MOVING if self.motion.stirs(frame) else PlaceStatus.DUE
        self.lost_at: float | None = None
        """When the thing went missing; None while it is in view."""
        self.reading: Region | None = None
        """What the last reading made of it."""
        self.labels: Sequence[Label] = ()

    @abstractmethod
    def holds(self, pose: AnyPose) -> bool:
        """Whether a thing with this pose still lies in this place."""

    def shift_px(self, pose: AnyPose) -> float:
        return float(np.abs(pose.corners - self.anchor.corners).max())


AnyPlace = TypeVar("AnyPlace", bound=TrackedPlace[Any])


class Tracker(ABC, Generic[AnyPose, AnyPlace]):
    """Keeps a place for each thing of one kind, by the name of its region."""

    def __init__(self, new_place: Callable[[ComparedFrame, AnyPose], AnyPlace]) -> None:
        self._new_place = new_place
        self._places: dict[str, AnyPlace] = {}
        self._search_anew()

    @abstractmethod
    def track(self, frame: ComparedFrame, watch: Watch) -> Sighting:
        """The regions of this kind. Called for every frame, whatever is watched."""

    def labels(self) -> Sequence[Label]:
        """What was last seen. Called for every frame, so it must cost next to nothing."""
        return [label for place in self._places.values() if place.lost_at is None for label in place.labels]

    def _search_anew(self) -> None:
        self._scheduler, self._searched = SearchScheduler(), False

    def _forget(self) -> None:
        self._places = {}
        self._search_anew()

    def _update_motion(self, frame: ComparedFrame) -> None:
        for place in self._places.values():
            place.status = place.motion.update(frame)

    def _due(self) -> list[AnyPlace]:
        return [place for place in self._places.values() if place.status is PlaceStatus.DUE]

    def _put(self, frame: ComparedFrame, name: str, pose: AnyPose) -> AnyPlace:
        """Note that a thing was found. If it has moved, all that its old place remembered is dropped."""
        place = self._places.get(name)
        if place is None or not place.holds(pose):
            place = self._places[name] = self._new_place(frame, pose)
        elif place.lost_at is not None and place.status is not PlaceStatus.MOVING:
            place.status = PlaceStatus.DUE
        place.pose, place.lost_at = pose, None
        return place


@dataclass(frozen=True, slots=True)
class Unread:
    """What a kind of sheet reports while it cannot be read."""

    moving: Region
    hand: Region
    searching: Region
    lost: Region | None
    """None leaves the region out of the sighting."""
    hand_patience_s: float
    """For so long, a sheet that has vanished where an arm reaches in is taken to be under that arm."""


class SheetTracker(Tracker[AnyPose, AnyPlace]):
    """Tracks printed sheets, whose names are known before they are found: mats, a board, the discard sheet."""

    unread: Unread

    @abstractmethod
    def _refind(self, frame: ComparedFrame, place: AnyPlace) -> AnyPose | None:
        """The sheet at or near its last place, which costs far less than a search."""

    @abstractmethod
    def _search(self, frame: ComparedFrame) -> Mapping[str, AnyPose]:
        """Every sheet of this kind in the whole picture."""

    def _locate(self, frame: ComparedFrame, names: Collection[str]) -> list[AnyPlace]:
        """Look for the sheets that are due or missing. Returns those that are to be read now."""
        searches: list[Mapping[str, AnyPose]] = []

        def search_once() -> Mapping[str, AnyPose]:
            if not searches:
                searches.append(self._search(frame))
                self._scheduler.searched(frame)
                self._searched = True
            return searches[0]

        for name, place in list(self._places.items()):
            if place.status is PlaceStatus.DUE:
                may_have_moved = place.lost_at is None or place.motion.disturbed
                if pose := self._refind(frame, place) or (search_once().get(name) if may_have_moved else None):
                    self._put(frame, name, pose)
                elif may_have_moved:
                    place.lost_at = frame.taken_at
        found = {name: place for name, place in self._places.items() if place.lost_at is None}
        missing = [name for name in names if name not in found]
        known = (place.pose.corners / place.motion.scale for place in found.values())
        if missing and (self._scheduler.due(frame, known) or searches):
            for name, pose in search_once().items():
                if name in missing:
                    self._put(frame, name, pose)
        for place in self._due():
            if place.lost_at is not None:
                under_arm = place.motion.hand and frame.taken_at - place.lost_at <= self.unread.hand_patience_s
                place.reading = self.unread.hand if under_arm else self.unread.lost
                place.motion.was_read(frame, sure=False)
        return [place for place in self._due() if place.lost_at is None]

    def _regions(self, names: Collection[str]) -> dict[str, Region]:
        """What to report of each sheet: its last reading, or why that does not hold."""
        unread, regions = self.unread, {}
        for name in names:
            if place := self._places.get(name):
                busy = {PlaceStatus.MOVING: unread.moving, PlaceStatus.COVERED: unread.hand}
                regions[name] = busy.get(place.status, place.reading)
            else:
                regions[name] = unread.lost if self._searched else unread.searching
        return {name: region for name, region in regions.items() if region}
