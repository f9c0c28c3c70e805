"""Measures the tracker on whole games from our ray tracer: python -m tools.training.games FIRST LAST.

Each number is the seed of one game on three mats. Its players keep pyramids loose, in trees or in mixed stacks, hold
one in the hand for a while, push others about meanwhile, and answer every question.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import click
import cv2
import numpy as np

from tools.training.arranging import Arrangement, Placement
from tools.training.bodies import Plastics, Solid, rotation
from tools.training.camera import CameraEffects
from tools.training.scenes import SIZE, render
from tools.training.tracer import Array, Tracer
from vision.pieces import MatEvidence, MatReader
from vision.pieces.evidence import NetworkOutputs
from vision.pieces.tracking import PieceTracker
from vision.pieces.view import paper_color
from vision.sightings import COLORS, Content, MatSighting, Watch

HABITS = ("loose", "trees", "mixed stacks")
MATS, MOVES = ("center", "1", "2"), 20
SLOTS = [np.array((x, y), float) for x in range(50, 211, 40) for y in range(30, 151, 40)]
STACKING, NESTING = 0.5, 0.15
"""Of the pieces that players with mixed stacks put down: the shares that go on a larger one, and over a smaller."""
NUDGING = 0.4
"""The share of stacks that shift a little when a piece is put on or taken off."""
PUSHING, SWAPPING = 0.4, 0.15
"""The shares of moves in which another piece is pushed about, and in which one goes the other way."""


class Step(NamedTuple):
    """The table at rest."""

    readings: dict[str, MatEvidence]
    """Of the mats that were touched."""
    places: dict[str, list[tuple[Array, Content]]]
    held: bool


class Game:
    """A table whose pyramids move at random."""

    def __init__(self, seed: int) -> None:
        self._seed, self._random, self.habit = seed, np.random.default_rng(seed), HABITS[seed % len(HABITS)]
        self._plastics, self._tracer = Plastics(self._random), Tracer()
        self._room = np.random.default_rng(seed)
        """Is set back for each picture, so that a mat keeps its light and its camera."""
        self._camera = CameraEffects(self._room, 0)
        colors = tuple(self._random.choice(COLORS["pyramid"], 3, replace=False).tolist())
        self.watch = Watch("pyramid", colors, dict.fromkeys(colors, 6), MATS)
        self._stacks: dict[str, dict[int, list[tuple[str, int]]]] = {mat: {} for mat in MATS}
        self._poses: dict[tuple[str, int], Array] = {}
        pieces = [(color, size) for color in colors for size in (0, 0, 1, 1, 2, 2)]
        for at in sorted(self._random.permutation(len(pieces)), key=lambda at: -pieces[at][1]):
            self._put(MATS[self._random.integers(3)], pieces[at])

    def _put(self, mat: str, piece: tuple[str, int]) -> None:
        stacks, random = self._stacks[mat], self._random
        larger = [slot for slot, stack in stacks.items() if stack[-1][1] > piece[1] and mat != "center"]
        own = [slot for slot in larger if stacks[slot][-1][0] == piece[0]]
        smaller = [slot for slot, stack in stacks.items() if max(size for _, size in stack) < piece[1]]
        mixed = smaller if random.random() < NESTING else larger * (random.random() < STACKING)
        if fitting := {"loose": [], "trees": own, "mixed stacks": mixed}[self.habit]:
            stacks[slot := random.choice(fitting)].append(piece)
            self._nudge(mat, slot)
            return
        slot = int(random.choice([slot for slot in range(len(SLOTS)) if slot not in stacks]))
        stacks[slot], self._poses[mat, slot] = [piece], np.append(SLOTS[slot] + random.uniform(-4, 4, 2), slot)

    def _take(self, mat: str) -> tuple[str, int]:
        slot = self._random.choice(list(self._stacks[mat]))
        piece = self._stacks[mat][slot].pop()
        self._stacks[mat] = {slot: stack for slot, stack in self._stacks[mat].items() if stack}
        self._nudge(mat, slot)
        return piece

    def _nudge(self, mat: str, slot: int) -> None:
        if self._random.random() < NUDGING:
            self._poses[mat, slot] += self._random.normal(0, (0.7, 0.7, 0.08))

    def _push(self, mat: str) -> None:
        slot = self._random.choice(list(self._stacks[mat]))
        *rest, heading = self._poses[mat, slot]
        way = SLOTS[slot] - np.sign(rest - SLOTS[slot]) * self._random.uniform(0, 4, 2)
        self._poses[mat, slot] = np.append(way, heading + self._random.normal(0, 0.4))

    def _view(self, mat: str) -> Array:
        arrangement = Arrangement(self._random)
        for slot, stack in self._stacks[mat].items():
            things: list[Solid] = [self._plastics.pyramid(*piece, lying=False) for piece in stack]
            (*rest, heading), tip = self._poses[mat, slot], 0.0
            for thing, (_, size) in zip(things, stack, strict=True):
                tip = max(tip + self._plastics.nest_gap, self._plastics.height(size))
                thing.move(rotation(z=heading), np.append(rest, tip - self._plastics.height(size)))
            arrangement.spots.append(Placement(things, np.array(rest)))
        self._room.bit_generator.state = np.random.PCG64([self._seed, MATS.index(mat)]).state
        picture = render(self._room, self._tracer, arrangement)["picture"]
        # A mat is never found in quite the same place twice.
        picture = cv2.warpAffine(picture, np.c_[np.eye(2), self._random.normal(0, 0.1, 2)], SIZE, None, 1, 1)
        return self._camera.photograph(picture, paper_color(picture))[0]

    def steps(self, reader: MatReader) -> Iterator[Step]:
        random, last = self._random, dict[str, NetworkOutputs | None]()

        def step(mats: Iterable[str], *, held: bool = False) -> Step:
            readings = {
                mat: reader.examine_view(self._view(mat), "pyramid", self.watch.colors, last.get(mat)) for mat in mats
            }
            last.update({mat: reading.outputs for mat, reading in readings.items() if reading.is_usable})
            places = {
                mat: [(self._poses[mat, slot][:2], tuple(sorted(color for color, _ in of))) for slot, of in on.items()]
                for mat, on in self._stacks.items()
            }
            return Step({mat: replace(reading, outputs=None) for mat, reading in readings.items()}, places, held)

        yield step(MATS)
        for _ in range(MOVES):
            source = str(random.choice([mat for mat in MATS if len(self._stacks[mat]) > 2]))
            target = str(random.choice(MATS[1:])) if source == "center" else "center"
            pieces = [self._take(source) for _ in range(random.choice((1, 1, 2)))]
            if pushes := random.random() < PUSHING:
                self._push(target if self._stacks[target] else source)
            if pushes and random.random() < 0.5:
                yield step((source, target), held=True)
            if len(self._stacks[target]) > 1 and random.random() < SWAPPING:
                self._put(source, self._take(target))
            for piece in pieces:
                self._put(target, piece)
            yield step((source, target))


def follow(watch: Watch, steps: Iterable[Step]) -> Counter[str]:
    """How the tracker does. Nobody answers while holding a piece.

    A table that is sure and not true is `unnoticed` if it is the one before, `miscounted` if it does not add up, and
    else `wrong`.
    """
    tracker, tally, readable = PieceTracker(), Counter[str](), set[str]()
    tracker.adopt(watch)
    before: dict[str, Counter[str]] = {}
    for number, (readings, places, held) in enumerate(steps):
        for mat, reading in readings.items():
            readable = readable | {mat} if reading.is_usable else readable - {mat}
            if reading.is_usable:
                tracker.update(mat, reading)
        when, mats = "held" if held else "moves" if number else "starts", tracker.sighting(readable).of(MatSighting)
        tally.update({when: 1, f"{when} unreadable": len(mats) < len(MATS)})
        tally[f"{when} unsure"] += len(mats) == len(MATS) and not all(mat.sure for mat in mats.values())
        for _ in range(0 if held else 6):
            if not (asked := [(name, mat.question) for name, mat in mats.items() if mat.question]):
                break
            name, question = asked[0]
            there = (content for at, content in places[name] if np.hypot(*at - (question.x, question.y)) < 10)
            tracker.adopt(watch := replace(watch, answers={**watch.answers, question.place: next(there, ())}))
            mats = tracker.sighting(readable).of(MatSighting)
            tally[f"{when} questions"] += 1
        truth = {name: Counter(color for _, content in of for color in content) for name, of in places.items()}
        wrong = any(mat.sure and mat.counts != truth[name] for name, mat in mats.items())
        silent = sum((mat.counts for mat in mats.values() if mat.sure), Counter[str]()) == watch.totals
        unnoticed = all(mat.counts == before.get(name) for name, mat in mats.items())
        tally[f"{when} {'unnoticed' if unnoticed else 'wrong' if silent else 'miscounted'}"] += wrong
        before = truth
    return +tally


@click.command(help=__doc__)
@click.argument("first", type=int)
@click.argument("last", type=int)
def main(first: int, last: int) -> None:
    cv2.setNumThreads(1)
    reader, tallies = MatReader(), {habit: Counter[str]() for habit in HABITS}
    for game in map(Game, range(first, last + 1)):
        tallies[game.habit] += follow(game.watch, game.steps(reader))
    for habit, tally in tallies.items():
        click.echo(f"{habit}: " + "; ".join(f"{what} {count}" for what, count in sorted(tally.items())))


if __name__ == "__main__":
    main()
