"""Draws the wiring picture from the settings, so that the two cannot differ.

The header stands in the middle. Each part lies on a straight wire in its pin's own row, and ends on a rail at the edge.
"""

from dataclasses import dataclass

from firmware_cfg import header
from firmware_cfg.settings import PanelSettings, Part, Settings

WIDTH, HEIGHT = 1060, 1270
MIDDLE, TOP, ROW = WIDTH // 2, 170, 40
GROUND_RAIL, POWER_RAIL = 490, 455
"""Distances from the middle."""
GROUND_POSITIONS = (39, 34)
"""A ground pin for each side of the header."""
POWER_POSITION = 1

INK, FAINT, POWER = "#1d232a", "#68717b", "#c62828"
WIRE = {"button": "#1565c0", "pip": "#d9650b", "light": "#2e7d32", "buzzer": "#7b1fa2"}
PIP_PLACES = {
    "top_left": (-1, -1),
    "top_right": (1, -1),
    "middle_left": (-1, 0),
    "center": (0, 0),
    "middle_right": (1, 0),
    "bottom_left": (-1, 1),
    "bottom_right": (1, 1),
}


@dataclass(frozen=True, slots=True)
class _Row:
    """One pin's half of a row."""

    position: int

    @property
    def y(self) -> int:
        return TOP + (self.position - 1) // 2 * ROW

    @property
    def side(self) -> int:
        return -1 if self.position % 2 else 1

    def x(self, from_middle: int) -> int:
        return MIDDLE + self.side * from_middle


def wiring_svg(settings: Settings) -> str:
    panel = settings.panel
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Arial, sans-serif">',
        "<title>Wiring of Umpire's panel</title>",
        _box(0, 0, WIDTH, HEIGHT, "#fff"),
        _text(MIDDLE, 40, "Wiring the panel", size=26),
        _text(MIDDLE, 68, "Unplug the Pi first. Look at it from above, the header on the right, the USB ports at you."),
        _text(MIDDLE, 90, "Pin 1 is then at the top left of the header. Wires join only where there is a dot."),
        _box(MIDDLE - 42, TOP - 24, 84, 19 * ROW + 48, "#e4e7ea"),
        _text(MIDDLE, TOP + 19 * ROW + 46, "USB ports at this end", color=FAINT),
        *_rails(panel),
        *(shape for part in panel.parts() for shape in _branch(part, panel.common_anode)),
        *_pins(panel),
        *_die_legend(panel),
        *_parts_legend(),
        "</svg>",
    ]
    return "\n".join(shapes) + "\n"


def _pins(panel: PanelSettings) -> list[str]:
    colors = {header.POSITION[part.gpio]: WIRE[part.kind] for part in panel.parts()}
    colors |= dict.fromkeys(GROUND_POSITIONS, INK)
    if panel.common_anode:
        colors[POWER_POSITION] = POWER
    shapes = []
    for row in map(_Row, range(1, 41)):
        color = colors.get(row.position)
        shapes.append(_dot(row.x(20), row.y, 15, color or "#fff"))
        shapes.append(_text(row.x(20), row.y + 5, str(row.position), color="#fff" if color else FAINT))
    return shapes


def _on_power(part: Part, common_anode: bool) -> bool:
    return common_anode and part.kind in ("pip", "light")


def _rails(panel: PanelSettings) -> list[str]:
    shapes = []
    power = _Row(POWER_POSITION)
    for ground in map(_Row, GROUND_POSITIONS):
        ends = [(_Row(header.POSITION[part.gpio]), _on_power(part, panel.common_anode)) for part in panel.parts()]
        grounded = [ground.y, *(row.y for row, powered in ends if row.side == ground.side and not powered)]
        x = ground.x(GROUND_RAIL)
        shapes += [
            _wire(f"M{ground.x(20)} {ground.y}H{x}M{x} {min(grounded)}V{max(grounded)}", INK),
            _dot(x, ground.y, 6, INK),
            _label(ground, "ground"),
        ]
        if supplied := [row.y for row, powered in ends if row.side == ground.side and powered]:
            path = f"M{power.x(20)} {power.y}V{TOP - 45}H{ground.x(POWER_RAIL)}V{max(supplied)}"
            shapes.append(_wire(path, POWER))
    if panel.common_anode:
        shapes.append(_text(power.x(20), TOP - 53, "3.3 V from pin 1, never 5 V from pin 2", color=POWER))
    return shapes


def _branch(part: Part, common_anode: bool) -> list[str]:
    row, color, powered = _Row(header.POSITION[part.gpio]), WIRE[part.kind], _on_power(part, common_anode)
    rail, x, y = row.x(POWER_RAIL if powered else GROUND_RAIL), row.x(385), row.y
    shapes = [
        _wire(f"M{row.x(20)} {y}H{x}", color),
        _wire(f"M{x} {y}H{rail}", POWER if powered else INK),
        _dot(rail, y, 6, POWER if powered else INK),
        _label(row, f"{part.title} (GPIO {part.gpio})"),
    ]
    if part.kind == "button":
        return [*shapes, *_button(x, y)]
    shapes += _resistor(row.x(290), y)
    if part.kind == "buzzer":
        return [*shapes, *_buzzer(x, y), _text(x - row.side * 26, y - 7, "+", size=17)]
    long_leg = row.side if powered else -row.side
    return [*shapes, _dot(x, y, 12, color), _text(x + long_leg * 32, y - 8, "long", size=13)]


def _die_legend(panel: PanelSettings) -> list[str]:
    x, y = 170, 1140
    shapes = [_text(x, y - 112, "The die from above, with header pins"), _box(x - 95, y - 95, 190, 190, "#e4e7ea")]
    for part in panel.parts():
        if part.kind == "pip":
            across, down = PIP_PLACES[part.name]
            shapes.append(_dot(x + 56 * across, y + 56 * down, 19, WIRE["pip"]))
            shapes.append(_text(x + 56 * across, y + 56 * down + 5, str(header.POSITION[part.gpio]), color="#fff"))
    return shapes


def _parts_legend() -> list[str]:
    x = 390
    led = [_wire(f"M{x - 5} 1045v32M{x + 5} 1045v20", FAINT), _dot(x, 1040, 12, WIRE["pip"])]
    entries = [
        (led, "LED. Its longer leg goes to the side marked “long”.", "The wrong way round it stays dark, unharmed."),
        (_resistor(x, 1108), "Resistor, 470 ohms: yellow, violet, brown. Either way round.", "Every LED has its own."),
        (_button(x, 1166), "Push button. Either way round.", "If it has four legs, use two diagonally opposite ones."),
        (_buzzer(x, 1224), "Passive piezo buzzer.", "It and the seat lights may be left out."),
    ]
    shapes = []
    for index, (symbol, first, second) in enumerate(entries):
        y = 1046 + 58 * index
        shapes += [*symbol, _text(x + 55, y, first, anchor="start")]
        shapes.append(_text(x + 55, y + 20, second, anchor="start", color=FAINT))
    return shapes


def _resistor(x: int, y: int) -> list[str]:
    stripes = zip((-16, -6, 4, 15), ("#f9d71c", "#8e24aa", "#6d4c2f", "#b8962e"), strict=True)
    body = _box(x - 24, y - 9, 48, 18, "#e3cfa5")
    return [body, *(_wire(f"M{x + offset} {y - 9}v18", color, width=5) for offset, color in stripes)]


def _button(x: int, y: int) -> list[str]:
    return [_box(x - 16, y - 16, 32, 32, "#aeb6bf"), _dot(x, y, 11, WIRE["button"])]


def _buzzer(x: int, y: int) -> list[str]:
    return [_dot(x, y, 16, INK), _dot(x, y, 4, "#fff")]


def _label(row: _Row, words: str) -> str:
    return _text(row.x(52), row.y - 8, words, anchor="start" if row.side > 0 else "end")


def _text(x: int, y: int, words: str, *, size: int = 15, anchor: str = "middle", color: str = INK) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{color}">{words}</text>'


def _wire(path: str, color: str, *, width: int = 3) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def _dot(x: int, y: int, radius: int, color: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{color}"/>'


def _box(x: int, y: int, width: int, height: int, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{color}"/>'
