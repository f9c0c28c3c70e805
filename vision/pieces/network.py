"""Runs the two networks that see: their bodies through OpenCV, and their describers where a piece may be."""

import io
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import ClassVar, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pieces import layout

Floats: TypeAlias = NDArray[np.float32]

_TAPS = np.array(layout.TAPS)


class Trained:
    """For one thread at a time. `tools.training.weights` describes the file."""

    FILE: ClassVar[str]

    def __init__(self, folder: Path | None = None) -> None:
        """With the weights in `folder`, if it has this network's; else with the package's."""
        own = folder and (folder / self.FILE).exists()
        weights = (folder if folder and own else resources.files("vision.pieces")).joinpath(self.FILE).read_bytes()
        with np.load(io.BytesIO(weights)) as stored:
            self._layers = {name: of if name == "body" else of.astype(np.float32) for name, of in stored.items()}

    def _linear(self, layer: str, inputs: Floats) -> Floats:
        """Each row of `inputs` is one place."""
        weights = self._layers[layer]
        return np.asarray(inputs @ weights[:-1] + weights[-1], np.float32)


class _Seeing(Trained):
    def __init__(self, folder: Path | None = None) -> None:
        super().__init__(folder)
        self._body = cv2.dnn.readNetFromONNX(self._layers.pop("body"))

    def _features(self, pixels: Floats) -> Floats:
        self._body.setInput(np.ascontiguousarray(pixels.transpose(2, 0, 1)[None]))
        return np.asarray(self._body.forward()[0], np.float32)

    def _hidden(self, gathered: Floats) -> Floats:
        hidden = np.maximum(self._linear("embed", gathered), 0)
        return np.asarray(hidden + np.maximum(self._linear("mlp", hidden), 0))


class CloseUpNetwork(_Seeing):
    """Classifies detections from close-ups of them."""

    FILE = "close-up.npz"

    def look(self, close_ups: Sequence[Floats]) -> Floats:
        """A row of logits, up to `layout.PAIR`, for each."""
        # One at a time, since OpenCV sets a network up anew whenever the size of its input changes.
        features = np.array([self._features(pixels).ravel() for pixels in close_ups])
        return self._linear("head", self._hidden(features))


class DetectorNetwork(_Seeing):
    """Detects and describes the pieces in a mat's straightened view."""

    FILE = "network.npz"

    def look(self, pixels: Floats, across: int, down: int) -> Floats:
        """`layout.CHANNELS` logits for each cell. With -1 the view is mirrored across or down, and the answer back."""
        features = self._features(pixels[::down, ::across])
        weights = self._layers["maps"]
        maps = np.tensordot(weights[:-1].T, features, 1) + weights[-1, :, None, None]
        logits = np.zeros((layout.CHANNELS, *features.shape[1:]), np.float32)
        logits[layout.CENTERS], logits[layout.SURFACE] = np.split(maps, [layout.CENTERS.stop])
        rows, columns = np.nonzero(logits[layout.CENTERS].max(axis=0) > layout.LIT)
        told = self._describe(features, rows, columns)
        told[layout.REST] *= np.array([[across], [down]], np.float32)
        logits[layout.DESCRIBED, rows, columns] = told
        return logits[:, ::down, ::across]

    def _describe(self, features: Floats, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Floats:
        _, height, width = features.shape
        down, across = rows + _TAPS[:, :1], columns + _TAPS[:, 1:]
        inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
        places = (down * width + across) * inside
        around = features.reshape(layout.FEATURES, -1).take(places, axis=1) * inside
        around = around.transpose(1, 0, 2).reshape(len(_TAPS) * layout.FEATURES, len(rows)).T
        return self._linear("head", np.hstack([self._hidden(around), around[:, : layout.FEATURES]])).T
