"""A pen for outlined shapes, in millimeters with y down."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

INK, WHITE = "#2b2622", "#ffffff"
OUTLINE_MM = 0.45
_STEP = re.compile(r"([MLCZ])([^MLCZ]*)")


class Pen:
    """Draws on a canvas that has been set to millimeters and y down. A color of None draws nothing."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        canvas.setDash([])

    @contextmanager
    def at(self, x: float, y: float, *, scale: float = 1, turn: float = 0, mirror: bool = False) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if mirror else scale, scale)
        yield
        self._canvas.restoreState()

    def clip(self, outline: str) -> None:
        """Keep inside this outline until the enclosing `at` ends."""
        self._canvas.clipPath(self._path(outline), stroke=0, fill=0)

    def shape(self, outline: str, fill: str | None, edge: str | None = INK, width: float = OUTLINE_MM) -> None:
        """`outline` is an SVG path of M, L, C and Z steps."""
        self._dip(fill, edge, width)
        self._canvas.drawPath(self._path(outline), stroke=bool(edge), fill=bool(fill))

    def line(self, course: str, color: str = INK, width: float = OUTLINE_MM) -> None:
        self.shape(course, None, color, width)

    def limb(self, course: str, color: str, width: float) -> None:
        """A thick line with an outline."""
        self.line(course, INK, width + 2 * OUTLINE_MM)
        self.line(course, color, width)

    def oval(self, x: float, y: float, rx: float, ry: float, fill: str | None, edge: str | None = INK) -> None:
        self._dip(fill, edge, OUTLINE_MM)
        self._canvas.ellipse(x - rx, y - ry, x + rx, y + ry, stroke=bool(edge), fill=bool(fill))

    def dot(self, x: float, y: float, radius: float, fill: str = INK) -> None:
        self.oval(x, y, radius, radius, fill, None)

    def eye(self, x: float, y: float, radius: float = 1.2) -> None:
        self.oval(x, y, radius, radius, WHITE)
        self.dot(x, y + 0.1 * radius, 0.58 * radius)
        self.dot(x + 0.22 * radius, y - 0.15 * radius, 0.2 * radius, WHITE)

    def words(self, x: float, y: float, text: str, size: float, color: str = INK) -> None:
        """Centered, with the baseline at `y`."""
        with self.at(x, y, turn=180, mirror=True):
            self._canvas.setFillColor(color)
            self._canvas.setFont("Helvetica-Bold", size)
            self._canvas.drawCentredString(0, 0, text)

    def _dip(self, fill: str | None, edge: str | None, width: float) -> None:
        self._canvas.setFillColor(fill or INK)
        self._canvas.setStrokeColor(edge or INK)
        self._canvas.setLineWidth(width)

    def _path(self, outline: str) -> PDFPathObject:
        path = self._canvas.beginPath()
        for letter, numbers in _STEP.findall(outline):
            step = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}[letter]
            step(*map(float, numbers.split()))  # type: ignore[operator]
        return path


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
