"""The pen that draws the zoo, and its outlines."""

import math
from collections.abc import Sequence

from assistant.printing.pen import WHITE, PlainPen

INK = "#2b2622"
OUTLINE_MM = 0.45


class Pen(PlainPen):
    ink, outline_mm = INK, OUTLINE_MM

    def line(self, course: str, color: str = INK, width: float = OUTLINE_MM) -> None:
        self.shape(course, None, color, width)

    def limb(self, course: str, color: str, width: float) -> None:
        """A thick line with an outline."""
        self.line(course, INK, width + 2 * OUTLINE_MM)
        self.line(course, color, width)

    def dot(self, x: float, y: float, radius: float, fill: str = INK) -> None:
        self.oval(x, y, radius, radius, fill, None)

    def eye(self, x: float, y: float, radius: float = 1.2) -> None:
        self.oval(x, y, radius, radius, WHITE)
        self.dot(x, y + 0.1 * radius, 0.58 * radius)
        self.dot(x + 0.22 * radius, y - 0.15 * radius, 0.2 * radius, WHITE)


def polygon(points: Sequence[tuple[float, float]]) -> str:
    return "M" + " L".join(f"{x:.3f} {y:.3f}" for x, y in points) + " Z"


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def rosette(radii: Sequence[float], times: int, turn: float = 0) -> str:
    """A polygon around the origin that starts at the top and goes through these radii so many times."""
    count = len(radii) * times
    angles = (math.radians(turn) + math.tau * step / count for step in range(count))
    return polygon([(r * math.sin(a), -r * math.cos(a)) for r, a in zip([*radii] * times, angles, strict=True)])


def scalloped(radius: float, depth: float, lobes: int) -> str:
    return rosette([radius - depth * (1 - abs(math.cos(math.pi * step / 12))) for step in range(12)], lobes)
