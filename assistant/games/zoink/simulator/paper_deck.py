"""Zoink!'s printed cards and their discard sheet on the virtual table."""

from collections.abc import Mapping

import cv2
import numpy as np

from assistant.games.zoink.cards import CARDS, DECK
from assistant.games.zoink.paper import REMEMBERED, card_of
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.phones import Screen
from assistant.simulator.scene import Scene
from assistant.simulator.things import Point, Print, Sheet
from vision.cards import geometry
from vision.mats.geometry import DICTIONARY
from vision.sightings import PileSighting

PX_PER_MM = 6
PLACES = ((225.0, 0.0), (-225.0, 0.0), (290.0, 235.0), (-290.0, 235.0))
"""Beside the center mat, or else in a corner that no seat takes."""
ASKEW_MM, ASKEW_DEGREES = 6.0, 20.0
CARDS_DRAWN = 3
"""Those further down are hidden, and would only cost time."""


def _picture(size_mm: Point, markers: Mapping[int, Point], title: str = "") -> bytes:
    paper = np.full((round(size_mm[1] * PX_PER_MM), round(size_mm[0] * PX_PER_MM)), 255, np.uint8)
    side = round(geometry.MARKER_MM * PX_PER_MM)
    for marker, origin in markers.items():
        left, top = (round(mm * PX_PER_MM) for mm in origin)
        paper[top : top + side, left : left + side] = DICTIONARY.generateImageMarker(marker, side)
    cv2.putText(paper, title, (30, 200), cv2.FONT_HERSHEY_DUPLEX, 2.4, (60,), 6, cv2.LINE_AA)
    return cv2.imencode(".png", cv2.cvtColor(paper, cv2.COLOR_GRAY2BGR))[1].tobytes()


class PaperDeck:
    """A shuffled deck of printed cards, and the sheet on which they are discarded."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        side, sheets = geometry.SHEET_MM, scene.all(Sheet).values()
        x, y = next(at for at in PLACES if not any(sheet.holds(*at, margin=side / 2 + 10) for sheet in sheets))
        picture = _picture((side, side), {**geometry.SHEET_ORIGINS, geometry.EMPTY_MARKER: geometry.EMPTY_ORIGIN})
        self._sheet = scene.add(Print(picture, side, side, "discards", 0.1, x=x, y=y, angle=scene.rng.uniform(-4, 4)))
        self._order: list[int] = []

    def card_for(self, turns_played: int) -> int:
        while len(self._order) <= turns_played:
            rest = sorted(set(range(1, len(DECK) + 1)) - set(self._order[-REMEMBERED:]))
            self._order += self._scene.rng.sample(rest, len(rest))
        return self._order[turns_played]

    def _cards(self) -> dict[int, Print]:
        """From the bottom up."""
        return {key: card for key, card in self._scene.all(Print).items() if card.name.isdigit()}

    def truth(self) -> PileSighting:
        return PileSighting(top=int(next(reversed(self._cards().values())).name) if self._cards() else 0)

    def differs(self, screen: Screen) -> bool:
        """Whether the top card is another than the one that the screen shows for this turn."""
        top, turn, shown = self.truth().top, screen.table["turn"], screen.table["card"]
        return bool(top) and not (shown and top == self.card_for(turn - 1) and card_of(top) == shown["card"])

    def clear(self, arm: Arm) -> Gesture:
        """Take all cards off the sheet, as for shuffling."""
        *below, top = self._cards()
        for key in below:
            self._scene.remove(key)
        yield from arm.take_away(top)

    def lay(self, number: int, arm: Arm) -> Gesture:
        if self.truth().top == number:
            return
        rng, sheet, below = self._scene.rng, self._scene[self._sheet], self._cards()
        markers = dict(zip(geometry.CARD_MARKERS[number], geometry.CARD_ORIGINS, strict=True))
        yield from arm.bring(
            Print(
                _picture(geometry.CARD_MM, markers, CARDS[card_of(number)].title),
                *geometry.CARD_MM,
                str(number),
                max((card.thickness_mm for card in below.values()), default=0.3) + 0.01,
                x=sheet.x + rng.uniform(-ASKEW_MM, ASKEW_MM),
                y=sheet.y + rng.uniform(-ASKEW_MM, ASKEW_MM),
                angle=sheet.angle + rng.choice((0, 180)) + rng.uniform(-ASKEW_DEGREES, ASKEW_DEGREES),
            )
        )
        for key in list(self._cards())[:-CARDS_DRAWN]:
            self._scene.remove(key)
