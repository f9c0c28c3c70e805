"""Runs the networks through OpenCV. `tools.training.network` defines them."""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pieces import layout

Floats: TypeAlias = NDArray[np.float32]

_TAPS = np.array(layout.TAPS)
_FIRST_INPUT_PX = 176
"""OpenCV keeps Winograd kernels, seven times as large, for each layer that is 12 or more wide at its first run.

This size leaves out the deepest layers, where they cost 10 MB and gain next to nothing.
"""


class Network:
    """One ONNX file, for one thread at a time."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        """From `folder`, if it has this network; else the package's."""
        file = f"{name}.onnx"
        source = folder if folder and (folder / file).exists() else resources.files("vision.pieces")
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(source.joinpath(file).read_bytes(), np.uint8))
        self._outputs = sorted(self._net.getUnconnectedOutLayersNames())

    def run(self, **inputs: Floats) -> Sequence[Floats]:
        """The outputs, in the order of their names."""
        for name, values in inputs.items():
            self._net.setInput(np.ascontiguousarray(values), name)
        return [np.asarray(output, np.float32) for output in self._net.forward(self._outputs)]


class DetectorNetwork:
    """The detector, which sees a whole view or a window of it, and the describer, for cells where a piece may be."""

    def __init__(self, folder: Path | None = None) -> None:
        self._detector, self._describer = Network("detector", folder), Network("describer", folder)
        self._detector.run(pixels=np.zeros((1, 3, _FIRST_INPUT_PX, _FIRST_INPUT_PX), np.float32))

    def look(self, pixels: Floats, across: int, down: int) -> Floats:
        """`layout.CHANNELS` logits for each cell. With -1 the view is mirrored across or down, and the result back."""
        (features,), (maps,) = self._detector.run(pixels=pixels[::down, ::across].transpose(2, 0, 1)[None])
        logits = np.zeros((layout.CHANNELS, *features.shape[1:]), np.float32)
        logits[layout.CENTERS], logits[layout.SURFACE] = np.split(maps, [layout.CENTERS.stop])
        rows, columns = np.nonzero(logits[layout.CENTERS].max(axis=0) > layout.LIT)
        if len(rows):
            around = _gather(features, rows, columns)
            described = self._describer.run(around=around, own=around[:, : layout.FEATURES])[0].T
            described[layout.REST] *= np.array([[across], [down]], np.float32)
            logits[layout.DESCRIBED, rows, columns] = described
        return logits[:, ::down, ::across]


def _gather(features: Floats, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Floats:
    """For each of these cells, a row with the features at its `layout.TAPS`; zeros past the edge."""
    reach = _TAPS.max()
    padded = np.pad(features.transpose(1, 2, 0), ((reach, reach), (reach, reach), (0, 0)))
    around: Floats = padded[rows[:, None] + _TAPS[:, 0] + reach, columns[:, None] + _TAPS[:, 1] + reach]
    return around.reshape(len(rows), -1)
