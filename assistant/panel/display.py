"""What the lamps and the buzzer do at each moment. Pure: time comes in as a number."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Sound: TypeAlias = Literal["ack", "call", "win"]

PIPS = ("top_left", "top_right", "middle_left", "center", "middle_right", "bottom_left", "bottom_right")
_RING = ("top_left", "top_right", "middle_right", "bottom_right", "bottom_left", "middle_left")
_CORNERS = frozenset({"top_left", "top_right", "bottom_left", "bottom_right"})

FACES = {
    1: frozenset({"center"}),
    2: frozenset({"top_right", "bottom_left"}),
    3: frozenset({"top_right", "center", "bottom_left"}),
    4: _CORNERS,
    5: _CORNERS | {"center"},
    6: frozenset(_RING),
}
PATTERNS: dict[str, tuple[float, tuple[frozenset[str], ...]]] = {
    "starting": (0.15, tuple(frozenset({pip}) for pip in _RING)),
    "ready": (math.inf, (frozenset(PIPS),)),
    "fault": (0.5, (frozenset({"top_left", "top_right"}), frozenset({"bottom_left", "bottom_right"}))),
}
"""Seconds a step, and the steps. None of them is a die face."""

TUMBLE_STEPS_S = (0.06, 0.12, 0.19, 0.27, 0.37, 0.49, 0.63, 0.8)
"""When the tumbling die turns over: ever more slowly, and soon enough done that nobody waits for it."""

BLINK_S, BLINK_GAP_S, BLINK_PAUSE_STEPS = 1.2, 0.3, 2
"""Each face of a code gets a step that ends in a dark gap. Two dark steps come before the first face."""

MELODIES: dict[Sound, tuple[tuple[float | None, float], ...]] = {
    "ack": ((1760, 0.06),),
    "call": ((1319, 0.16), (None, 0.06), (988, 0.3)),
    "win": ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.24), (1568, 0.12), (2093, 0.48)),
}
"""Hertz (None is a rest) and seconds. A piezo disk is too quiet much below 1 kHz."""


@dataclass(frozen=True, slots=True)
class Display:
    """What the panel is to show."""

    state: Literal["starting", "ready", "fault", "playing"] = "playing"
    face: int | None = None
    serial: int = 0
    """Changes with each recorded roll, so that the die tumbles even when it lands on the same face again."""
    seats: frozenset[int] = frozenset()
    """The seats whose turn lights are on."""

    def __post_init__(self) -> None:
        if self.face is not None and self.face not in FACES:
            raise ValueError(f"A die has no face {self.face!r}.")


def lit_lamps(display: Display, since_roll_s: float, now: float) -> frozenset[str]:
    lights = frozenset(f"seat_{seat}" for seat in display.seats)
    if display.state != "playing":
        step_s, steps = PATTERNS[display.state]
        return lights | steps[int(now / step_s) % len(steps)]
    if display.face is None:
        return lights
    turns_left = len(TUMBLE_STEPS_S) - bisect_right(TUMBLE_STEPS_S, since_roll_s)
    return lights | FACES[(display.face - 1 + turns_left) % len(FACES) + 1]


def blinked_pips(faces: Sequence[int], since_s: float) -> frozenset[str]:
    """The die while it repeats a code, face by face."""
    steps, within_s = divmod(since_s + BLINK_S, BLINK_S)
    index = int(steps) % (len(faces) + BLINK_PAUSE_STEPS) - BLINK_PAUSE_STEPS
    return FACES[faces[index]] if index >= 0 and within_s < BLINK_S - BLINK_GAP_S else frozenset()


def is_moving(display: Display, since_roll_s: float) -> bool:
    return display.state in ("starting", "fault") or since_roll_s < TUMBLE_STEPS_S[-1]


def duration_s(sound: Sound) -> float:
    return sum(seconds for _, seconds in MELODIES[sound])


def pitch_hz(sound: Sound, since_s: float) -> float | None:
    for hertz, seconds in MELODIES[sound]:
        if since_s < seconds:
            return hertz
        since_s -= seconds
    return None
