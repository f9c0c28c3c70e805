"""What the settings file may say. A `Settings` that exists describes hardware that can be built."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from firmware_cfg import header

VERSION = 1
SEATS = 6


class SettingsError(Exception):
    """The settings cannot be used. The message names the key and the cause."""


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table of the file."""


class ButtonPins(Section, frozen=True):
    """The GPIO number of each button."""

    roll: int
    confirm: int
    undo: int


class DiePins(Section, frozen=True):
    """The GPIO number of each of the die's seven LEDs."""

    top_left: int
    top_right: int
    middle_left: int
    center: int
    middle_right: int
    bottom_left: int
    bottom_right: int


@dataclass(frozen=True, slots=True)
class Part:
    """Something that is wired to one pin."""

    kind: Literal["button", "pip", "light", "buzzer"]
    name: str
    gpio: int

    @property
    def title(self) -> str:
        """The part as people call it: "top left pip"."""
        return self.name if self.kind == "buzzer" else f"{self.name.replace('_', ' ')} {self.kind}"


class PanelSettings(Section, frozen=True):
    """How the panel is wired. No pin is reserved or used twice."""

    buttons: ButtonPins
    die: DiePins
    enabled: bool = True
    common_anode: bool = False
    buzzer: int | None = None
    turn_lights: Annotated[tuple[int, ...], Meta(max_length=SEATS)] = ()

    def __post_init__(self) -> None:
        taken: dict[int, Part] = {}
        for part in self.parts():
            if part.gpio not in header.USABLE:
                raise SettingsError(f"The {part.title} cannot be on GPIO {part.gpio}: {self._why_not(part.gpio)}")
            if first := taken.get(part.gpio):
                raise SettingsError(
                    f"GPIO {part.gpio} is used twice, by the {first.title} and the {part.title}. {self._free_pins()}"
                )
            taken[part.gpio] = part

    def parts(self) -> list[Part]:
        return [
            *(Part("button", name, gpio) for name, gpio in structs.asdict(self.buttons).items()),
            *(Part("pip", name, gpio) for name, gpio in structs.asdict(self.die).items()),
            *(Part("light", f"seat_{seat}", gpio) for seat, gpio in enumerate(self.turn_lights, start=1)),
            *([] if self.buzzer is None else [Part("buzzer", "buzzer", self.buzzer)]),
        ]

    def _why_not(self, gpio: int) -> str:
        if gpio in header.RESERVED:
            return f"that pin is reserved, as {header.RESERVED[gpio]}. {self._free_pins()}"
        at_position = {position: number for number, position in header.POSITION.items()}.get(gpio)
        hint = f" If you mean pin {gpio} of the header, write {at_position}." if at_position in header.USABLE else ""
        return f"GPIO numbers run from 0 to 27.{hint}"

    def _free_pins(self) -> str:
        used = {part.gpio for part in self.parts()}
        return f"Still free: GPIO {', '.join(str(gpio) for gpio in header.USABLE if gpio not in used)}."


class CameraSettings(Section, frozen=True):
    """Which camera to use, and what it cannot find out by itself."""

    source: str = "auto"
    mains_hz: Literal[50, 60] = 50
    focus_m: Annotated[float, Meta(ge=0.1, le=5)] | None = None


class SpeakerSettings(Section, frozen=True):
    """Whether the Pi speaks, in which language, and through which ALSA device."""

    enabled: bool = False
    device: Annotated[str, Meta(pattern=r"^[\w:=,.-]{1,80}\Z")] | None = None
    language: Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*\Z")] = "en"


class Settings(Section, frozen=True):
    """The whole of hardware.toml."""

    version: int
    panel: PanelSettings
    camera: CameraSettings = field(default_factory=CameraSettings)
    speaker: SpeakerSettings = field(default_factory=SpeakerSettings)
