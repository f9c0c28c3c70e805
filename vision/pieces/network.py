"""Runs the trained network: its body through OpenCV, and its describer on the few cells where a piece may be."""

import io
from importlib import resources
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pieces import layout

Floats: TypeAlias = NDArray[np.float32]

_TAPS = np.array(layout.TAPS)


class Network:
    """For one thread at a time. `training.weights` describes the file."""

    def __init__(self, weights: bytes | None = None) -> None:
        weights = weights or resources.files("vision.pieces").joinpath("network.npz").read_bytes()
        with np.load(io.BytesIO(weights)) as stored:
            self._body = cv2.dnn.readNetFromONNX(stored["body"])
            self._layers = {name: stored[name].astype(np.float32) for name in stored.files if name != "body"}

    def look(self, pixels: Floats, across: int, down: int) -> Floats:
        """`layout.CHANNELS` logits for each cell. With -1 the view is mirrored across or down, and the answer back."""
        self._body.setInput(np.ascontiguousarray(pixels[::down, ::across].transpose(2, 0, 1)[None]))
        features = np.asarray(self._body.forward(), np.float32)[0]
        maps = self._linear("maps", features.reshape(layout.FEATURES, -1)).reshape(-1, *features.shape[1:])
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
        around = around.transpose(1, 0, 2).reshape(len(_TAPS) * layout.FEATURES, len(rows))
        hidden = np.maximum(self._linear("gather", around), 0)
        hidden += np.maximum(self._linear("ponder", hidden), 0)
        return self._linear("tell", np.vstack([hidden, around[: layout.FEATURES]]))

    def _linear(self, layer: str, inputs: Floats) -> Floats:
        """Each column of `inputs` is one cell."""
        weights = self._layers[layer]
        return np.asarray(weights[:-1].T @ inputs + weights[-1, :, None], np.float32)
