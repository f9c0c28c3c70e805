"""Reading and rearranging the pieces on mats, for the games that use them."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from assistant.rules.pieces import Mats, tidy, transfers
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.scene import Scene
from assistant.simulator.stacking import stacked
from assistant.simulator.things import Mat, Pyramid, Thing, ZoobPiece

POINTED_MM = 14.0
"""How far from the camera's ring a player looks for what it asks about."""


def counts_in(words: str) -> Counter[str]:
    """The pieces that words such as "1 blue and 2 red" mean. Raises LookupError."""
    if not re.fullmatch(r"\d+ \w+((,| and) ?\d+ \w+)*", words):
        raise LookupError(words)
    return Counter({color: int(count) for count, color in re.findall(r"(\d+) (\w+)", words)})


class MatsOnTable:
    """The mats of a scene, by name."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.own_colors: Mapping[str, str] = {}
        """By mat, the color that its player collects."""

    @cached_property
    def keys(self) -> dict[str, int]:
        return {mat.name: key for key, mat in self._scene.all(Mat).items()}

    def pieces(self, mat: str) -> dict[int, str]:
        """The color of each piece on a mat, by key."""
        things = {key: self._scene[key] for key in self._scene.on(self.keys[mat])}
        return {key: thing.color for key, thing in things.items() if isinstance(thing, Pyramid | ZoobPiece)}

    def described(self, words: str, mat: str) -> list[int]:
        """The keys of such pieces as "1 blue and 2 red" on a mat. Raises LookupError if they are not there."""
        pieces = self.pieces(mat)
        of_color = {color: [key for key in pieces if pieces[key] == color] for color in counts_in(words)}
        return [of_color[color][index] for color, count in counts_in(words).items() for index in range(count)]

    def at(self, mat: str, u: float, v: float) -> list[str]:
        """The colors of the piece or stack nearest to a point in a mat's millimeters, in alphabetical order."""
        scene, pieces = self._scene, self.pieces(mat)
        point = scene.get(self.keys[mat], Mat).point(u, v)
        gaps = {key: math.dist(point, (scene[key].x, scene[key].y)) for key in pieces}
        near = scene.stacks(key for key in sorted(gaps, key=gaps.__getitem__) if gaps[key] < POINTED_MM)
        return sorted(pieces[key] for stack in near[:1] for key in stack)

    def counts(self) -> Mats:
        return {mat: tidy(Counter(self.pieces(mat).values())) for mat in self.keys}

    def add(self, piece: Thing, mat: str) -> int:
        return self._scene.add(self._scene.fit(piece, self.keys[mat]))

    def route(self, wanted: Mats) -> tuple[dict[int, str | None], list[tuple[str, str]]]:
        """The fewest changes that give these counts.

        First the mat that each piece goes to, None being off the table; then color and mat of each piece to fetch.
        """
        seen = {mat: counts for mat, counts in self.counts().items() if mat in wanted}
        moves: dict[int, str | None] = {}
        fetch: list[tuple[str, str]] = []
        for (source, target), pieces in transfers(seen, wanted).items():
            for color, count in pieces.items():
                if source:
                    keys = [key for key, has in self.pieces(source).items() if has == color and key not in moves]
                    moves |= dict.fromkeys(self._scene.rng.sample(keys, count), target)
                elif target:
                    fetch += [(color, target)] * count
        return moves, fetch

    def plan(self, moves: Mapping[int, str], poses: Mapping[int, Thing] | None = None) -> list[tuple[int, Thing]]:
        """Players stack what comes to a mat, if that is their habit. What they only rearrange, they spread out."""
        arrives = any(key not in self.pieces(mat) for key, mat in moves.items())
        sheets = {key: self.keys[mat] for key, mat in moves.items()}
        return self._scene.plan(sheets, poses, self._stacked if arrives else None)

    def _stacked(self, draft: Scene, piece: Thing, sheet: int) -> Thing | None:
        return stacked(draft, piece, sheet, self.own_colors.get(draft.get(sheet, Mat).name))

    def fidget(self, mat: str, arm: Arm) -> Gesture:
        """Turn a piece or stack where it stands, or put a piece elsewhere on its mat, perhaps after toying with it."""
        scene, rng = self._scene, self._scene.rng
        if not (stacks := scene.stacks(self.pieces(mat))):
            return
        stack, way = rng.choice(stacks), rng.choice(("turn", "restack", "toy"))
        top = max(stack, key=lambda key: scene[key].z)
        loads = scene.plan({top: self.keys[mat]}, spot=self._stacked)
        if way == "turn":
            turn = rng.uniform(-20, 20)
            yield from arm.carry_handful([(key, replace(scene[key], angle=scene[key].angle + turn)) for key in stack])
        else:
            yield from arm.toy_with(*loads[0], rng.uniform(0.3, 1.5)) if way == "toy" else arm.carry(loads)

    def spread(self, mat: str, arm: Arm) -> Gesture:
        """Lay all of a mat's pieces out anew."""
        yield from arm.carry_handful(self.plan(dict.fromkeys(self.pieces(mat), mat)))
