"""Pictures of the builder's deck: one list of shapes, drawn with a pen for the cards and as SVG for the screens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.games.zoob.models.geometry import BALL, NOTCHED, SPAN_MM, Model, Piece
from assistant.games.zoob.printables.doodles import STYLE
from assistant.games.zoob.printables.pieces import PAINT
from assistant.printing.pen import WHITE, Pen, blend, polar

BACKDROP, _SHADOW = "#f4faff", "#d3deec"
_MARGIN_MM = 16
_END_MM = 9
"""From the center of a ball or socket to the table that it rests on."""
_FADED = 0.6
"""How much of the backdrop's color the pieces of earlier steps take."""


@dataclass(frozen=True)
class Shape:
    """A path, as both SVG and the pen read it. One with no fill is a line."""

    path: str
    fill: str | None
    edge: str | None = None
    width: float = 1.1


def _path(commands: str, *points: complex) -> str:
    """`commands` has a {} for each point."""
    return commands.format(*(f"{round(point.real, 1) + 0:g} {round(point.imag, 1) + 0:g}" for point in points))


def _oval(center: complex, radius: float, flat: float = 1) -> str:
    arcs = [1j**quarter * corner for quarter in range(4) for corner in (1 + 0.552j, 0.552 + 1j, 1j)]
    points = (center + radius * complex(point.real, point.imag * flat) for point in (1, *arcs))
    return _path("M{}" + "C{} {} {}" * 4 + "Z", *points)


def _flat(point: tuple[float, float, float]) -> complex:
    return complex(point[0], -point[1])


def _shaft(piece: Piece) -> Iterator[Shape]:
    paint, middle, reach = PAINT[piece.color], _flat(piece.middle), _flat(piece.tip) - _flat(piece.middle)
    along = reach / abs(reach)
    side, half = along * 1j, along * max(abs(reach) - 7, 2)
    corners = (-half - 2.8 * side, -8 * side, half - 2.8 * side, half + 2.8 * side, 8 * side, -half + 2.8 * side)
    yield Shape(_path("M{}Q{} {}L{}Q{} {}Z", *(middle + corner for corner in corners)), paint, STYLE.ink)
    if piece.color in NOTCHED:
        width = reach * 6.4 / SPAN_MM
        notch = (middle + width * x + side * y for x, y in ((-1, -5), (1, -5), (1, 0.8), (-1, 0.8)))
        yield Shape(_path("M{}L{} {} {}Z", *notch), blend(paint, STYLE.ink, 0.45), STYLE.ink, 0.8)


def _end(piece: Piece, kind: str, center: complex) -> Iterator[Shape]:
    paint, inward = PAINT[piece.color], _flat(piece.middle) - center
    inward /= abs(inward)
    if kind == BALL:
        neck = (center + inward * corner for corner in (10.5 - 3.3j, 4 - 2.5j, 4 + 2.5j, 10.5 + 3.3j))
        yield Shape(_path("M{}L{} {} {}", *neck), paint, STYLE.ink)
        yield Shape(_oval(center, 6.6), paint, STYLE.ink)
        dimples = (center + complex(*polar(3.7 * (step > 0), 60 * step)) for step in range(7))
        yield Shape("".join(_path("M{}L{}", at, at + 0.1) for at in dimples), None, blend(paint, WHITE, 0.5), 1.8)
    else:
        claw = _path("M{}L" + "{} " * 13, *(center + inward * complex(*polar(8, at)) for at in range(-130, 131, 20)))
        yield Shape(claw, None, STYLE.ink, 5.6)
        yield Shape(claw + _path("M{}L{}", center + 8.5 * inward, center + 11 * inward), None, paint, 3.4)


def shapes(model: Model) -> list[tuple[int, Shape]]:
    """Each shape with the step that adds it, from back to front. A ball lies in front of its socket."""
    layers: list[tuple[float, int, int, Iterator[Shape]]] = []
    for piece in model.pictured:
        depth = piece.middle[2]
        layers.append((depth, 0, piece.step, _shaft(piece)))
        for kind, point in zip(piece.ends, (piece.tail, piece.tip), strict=True):
            shafts = (other.middle[2] for other in model.pictured if point in (other.tail, other.tip))
            layers.append((max(point[2], *shafts), 1 + (kind == BALL), piece.step, _end(piece, kind, _flat(point))))
    layers.sort(key=lambda layer: (round(layer[0], 1), layer[1]))
    return [(step, shape) for _, _, step, layer in layers for shape in layer]


def _shadows(model: Model) -> list[Shape]:
    """Under the feet of a standing model."""
    ends = [end for piece in model.pieces for end in (piece.tail, piece.tip)]
    floor = min(y for _, y, _ in ends)
    feet = {_flat(model.as_seen((x, floor - _END_MM + 1, z))) for x, y, z in ends if model.stands and y < floor + 1}
    return [Shape(_oval(foot, 15, 0.33), _SHADOW) for foot in sorted(feet, key=abs)]


def _square(model: Model, step: int | None = None) -> tuple[complex, float]:
    """The top-left corner and the side of the square that holds the model, or what is built by a step."""
    built = [piece for piece in model.pictured if step is None or piece.step <= step]
    points = [_flat(end) for piece in built for end in (piece.tail, piece.tip)]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    side = max(max(xs) - min(xs), max(ys) - min(ys)) + 2 * _MARGIN_MM
    return complex(min(xs) + max(xs) - side, min(ys) + max(ys) - side) / 2, side


def _faded(shape: Shape) -> Shape:
    fill, edge = (color and blend(color, BACKDROP, _FADED) for color in (shape.fill, shape.edge))
    return replace(shape, fill=fill, edge=edge)


def _at_step(model: Model, step: int | None) -> list[Shape]:
    """What is built once this step is done, with the earlier steps' pieces faded. None is the finished model."""
    if step is None:
        return [*_shadows(model), *(shape for _, shape in shapes(model))]
    return [shape if added == step else _faded(shape) for added, shape in shapes(model) if added <= step]


def draw(pen: Pen, model: Model, side_mm: float) -> None:
    """A square from the origin."""
    corner, side = _square(model)
    pen.rect(0, 0, side_mm, side_mm, BACKDROP, None)
    with pen.at(0, 0, scale=side_mm / side), pen.at(-corner.real, -corner.imag):
        for shape in _at_step(model, None):
            pen.shape(shape.path, shape.fill, shape.edge, shape.width)


def svg(model: Model) -> str:
    """The finished model. With "#step-1" and so on after its address, the same file shows that step."""
    paths: dict[str, int] = {}
    views, frames = [], []
    for at, step in enumerate((None, *range(len(model.steps)))):
        corner, side = _square(model, step)
        box = f"{corner.real + 1000 * at:.0f} {corner.imag:.0f} {side:.0f} {side:.0f}"
        views.append(box if step is None else f'<view id="step-{at}" viewBox="{box}"/>')
        uses = "".join(
            f'<use href="#p{paths.setdefault(shape.path, len(paths))}" fill="{shape.fill or "none"}" '
            f'stroke="{shape.edge or "none"}" stroke-width="{shape.width}"/>'
            for shape in _at_step(model, step)
        )
        frames.append(f'<g transform="translate({1000 * at})">{uses}</g>')
    style = 'stroke-linecap="round" stroke-linejoin="round"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="480" height="480" viewBox="{views[0]}" {style}>'
    defs = "".join(f'<path id="p{number}" d="{path}"/>' for path, number in paths.items())
    return "\n".join([head, *views[1:], f"<defs>{defs}</defs>", *frames, "</svg>\n"])
