"""Builds and calls the ray tracer in tracer.cpp. Colors are linear light, in OpenCV's order."""

import ctypes
import subprocess
import tempfile
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Random: TypeAlias = np.random.Generator

CONVEX, ZOOB, SWEET, BRICK = range(4)
MAX_BODIES = 64
MAX_LIGHTS = 3
BODY = np.dtype(
    [
        ("shape", "i4"),
        ("planes", "i4"),  # how many rows of `plane` count
        ("hollow", "i4"),  # how many of those have a wall behind them; 0 for a solid
        ("balls", "i4"),  # how many rows of `ball` count
        ("plane", "f4", (10, 4)),  # outward normal and offset
        ("ball", "f4", (20, 4)),  # center and radius; together they cast a rounded body's shadow
        ("bounds", "f4", 4),
        ("axes", "f4", (3, 3)),
        ("origin", "f4", 3),
        ("extent", "f4", 3),  # half sizes of a rounded body
        ("color", "f4", 3),  # reflectance, or what one translucent wall lets through
        ("shadow", "f4", 3),  # what one wall lets through to the paper
        ("wall", "f4"),
        ("glass", "f4"),
        ("guide", "f4"),  # what survives a total reflection inside a wall; the less, the darker the edges
        ("dyed", "f4"),  # 1: color deepens with the path through the plastic; 0: with each wall
        ("haze", "f4"),
        ("glow", "f4"),
        ("rough", "f4"),
        ("metal", "f4"),
        ("pips", "f4"),  # strength of small bumps
        ("rim", "f4"),  # how brightly the base's edge and the pips shine
        ("form", "f4", 8),
        ("lit", "f4", MAX_LIGHTS),  # the share of each light that players' shadows leave
    ]
)
STAGE = np.dtype(
    [
        ("camera", "f4", 3),
        ("ambient", "f4", 3),
        ("left", "f4"),
        ("top", "f4"),
        ("px_per_mm", "f4"),
        ("width", "i4"),
        ("height", "i4"),
        ("lights", "i4"),
        ("bounces", "i4"),
        ("light", [("direction", "f4", 3), ("color", "f4", 3), ("radius", "f4")], MAX_LIGHTS),
    ]
)


def _address(array: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


class Tracer:
    """Needs a C++17 compiler called `c++`."""

    def __init__(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder, "tracer.so")
            source = Path(__file__).with_suffix(".cpp")
            flags = ["-std=c++17", "-O3", "-march=native", "-ffast-math", "-shared", "-fPIC"]
            subprocess.run(["c++", *flags, source, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))

    def shade(self, stage: Array, bodies: Array, directions: Array, coarse: int, blur_px: float) -> Array:
        """The share of the light from these directions that reaches the paper, worked out at every `coarse` pixels."""
        grid = stage.copy()
        grid["width"] //= coarse
        grid["height"] //= coarse
        grid["px_per_mm"] /= coarse
        rays = np.ascontiguousarray(directions, np.float32)
        planes = np.zeros((3, grid["height"], grid["width"]), np.float32)
        self._library.shade(_address(grid), _address(bodies), len(bodies), _address(rays), len(rays), _address(planes))
        shares = cv2.GaussianBlur(cv2.merge(list(planes / len(rays))), (0, 0), blur_px)
        return cv2.resize(shares, (int(stage["width"]), int(stage["height"])))

    def trace(self, stage: Array, bodies: Array, lit_paper: Array) -> tuple[Array, Array]:
        """The picture, and the index of the body seen in each pixel, or -1."""
        paper = np.ascontiguousarray(lit_paper, np.float32)
        bounce, picture = cv2.blur(paper, (15, 15)), paper.copy()
        seen = np.full(paper.shape[:2], -1, np.int8)
        maps = map(_address, (paper, bounce, picture, seen))
        self._library.trace(_address(stage), _address(bodies), len(bodies), *maps)
        return picture, seen
