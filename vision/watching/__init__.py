"""Vision in a running game: frames in, sightings out."""

from vision.watching.advice import advise
from vision.watching.loop import CameraLoop
from vision.watching.watcher import Watcher

__all__ = ["CameraLoop", "Watcher", "advise"]
