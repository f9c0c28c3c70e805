"""ZOOB's things on the virtual table: the board with its pawns, the mats, and the box."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from assistant.games.zoob import Zoob
from assistant.games.zoob.models.geometry import SPAN_MM
from assistant.rules.pieces import Mats, tidy
from assistant.simulator.drawing.reliefs import ZOOB_SHAPES
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.mats import MatsOnTable
from assistant.simulator.scene import Scene
from assistant.simulator.things import PYRAMID_MM, Mat, Pawn, Print, Pyramid, Thing, ZoobPiece, turned

SIDES = {2: ((-1, 0), (1, 0)), 3: ((-1, 1), (-1, -1), (1, 0)), 4: ((-1, 1), (-1, -1), (1, -1), (1, 1))}
"""For each number of players: at which end of the board their mats lie, and whether beside a neighbor's."""
MAT_OFFSET_MM = (135, 158)
"""A mat's middle: from the board's edge, and from the table's long axis."""
BOX_MM = (250, 84)
PYRAMID_SHARE = 0.4


class Equipment:
    """The board, pawns, mats and pieces on a scene. The box is a tray that always offers one piece of each color."""

    def __init__(self, scene: Scene, game: Zoob, seats: Sequence[str]) -> None:
        self._scene, self._rng, self._reference = scene, scene.rng, game.reference
        rng, askew = scene.rng, 0.0 if scene.for_demo else 1.0
        width, height = game.reference.width_mm, game.reference.height_mm
        angle, printer = (
            askew * (rng.choice((0, 180)) + rng.uniform(-3, 3)),
            0 if scene.for_demo else rng.randint(1, 99),
        )
        self.board = scene.add(Print(game.reference.picture, width, height, "board", printer=printer, angle=angle))
        for seat, (side, row) in zip(seats, SIDES[len(seats)], strict=True):
            x, y = side * (width / 2 + MAT_OFFSET_MM[0]), row * MAT_OFFSET_MM[1]
            scene.add(Mat(seat, x=x, y=y, angle=180 + 90 * side + askew * rng.uniform(-2, 2)))
        self.mats = MatsOnTable(scene)
        self.box = scene.add(Print(_box_picture(), *BOX_MM, "box", y=height / 2 + 30 + BOX_MM[1] / 2))
        self.held: dict[str, ZoobPiece] = {}
        """The piece in each fidgeting child's hand."""
        self.restock()
        pyramids = rng.random() < PYRAMID_SHARE * askew
        self._homes = {
            color: (BOX_MM[0] / 2 + 25 + 30 * at, scene[self.box].y) for at, color in enumerate(game.board.starts)
        }
        self.pawns = {
            color: scene.add(
                Pyramid(color, rng.choice(list(PYRAMID_MM)), x=x, y=y) if pyramids else Pawn(color, 17, 30, x=x, y=y)
            )
            for color, (x, y) in self._homes.items()
        }

    # Pawns

    def space_of(self, thing: Thing) -> str | None:
        spots, here = self._reference.spots, self._scene.get(self.board, Print).local(thing.x, thing.y)
        nearest = min(spots, key=lambda name: math.dist(spots[name], here))
        return nearest if math.dist(spots[nearest], here) <= self._reference.spot_radius_mm + 6 else None

    def spaces(self) -> dict[str, str]:
        things = {color: self._scene[key] for color, key in self.pawns.items()}
        return {color: space for color, thing in things.items() if not thing.z and (space := self.space_of(thing))}

    def standing(self, key: int, space: str | None) -> Thing:
        """A pawn as it would stand on a free part of a space, or beside the box."""
        pawn, rng = self._scene[key], self._rng
        assert isinstance(pawn, Pawn | Pyramid), "only pawns stand on spaces"
        if space is None:
            return replace(pawn, x=self._homes[pawn.color][0], y=self._homes[pawn.color][1], z=0)
        board, (u, v) = self._scene.get(self.board, Print), self._reference.spots[space]
        others = [circle for other in self.pawns.values() if other != key for circle in self._scene[other].circles()]
        offsets = (
            turned(rng.uniform(0, 0.8) * self._reference.spot_radius_mm, 0, rng.uniform(0, 360)) for _ in range(30)
        )

        def room(point: tuple[float, float]) -> float:
            return min([pawn.footprint[0][1], *(math.dist(point, (x, y)) - radius for x, y, radius in others)])

        x, y = max((board.point(u + du, v + dv) for du, dv in offsets), key=room)
        return replace(pawn, x=x, y=y, z=0, angle=rng.uniform(0, 90))

    def put_pawns(self, spaces: Mapping[str, str], arm: Arm) -> Gesture:
        for color, key in self.pawns.items():
            if self.spaces().get(color) != spaces.get(color):
                yield from arm.carry([(key, self.standing(key, spaces.get(color)))], withdraw=False)

    # Pieces

    def owned(self) -> Mats:
        """What each player has, on their mat or in their hand."""
        held = {seat: Counter([piece.color]) for seat, piece in self.held.items()}
        return {seat: tidy(Counter(mat) + held.get(seat, Counter())) for seat, mat in self.mats.counts().items()}

    def slot(self, color: str) -> ZoobPiece:
        x, y = self._scene.get(self.box, Print).point(72 + 38 * list(ZOOB_SHAPES).index(color), BOX_MM[1] / 2)
        return ZoobPiece(color, x=x, y=y, angle=100)

    def in_box(self, color: str) -> int | None:
        return next((key for key, piece in self._scene.all(ZoobPiece).items() if piece == self.slot(color)), None)

    def restock(self) -> None:
        for color in ZOOB_SHAPES:
            if self.in_box(color) is None:
                self._scene.add(self.slot(color))

    def put_pieces(self, owned: Mats, arm: Arm) -> Gesture:
        """What is in a child's hand stays there, unless it has to go to someone else."""
        for seat in [seat for seat, piece in self.held.items() if seat in owned and piece.color not in owned[seat]]:
            yield from self.put_back(seat, arm)
        wanted = {seat: Counter(mat) for seat, mat in owned.items()}
        for seat in self.held.keys() & wanted:
            wanted[seat] -= Counter([self.held[seat].color])
        moves, fetch = self.mats.route(wanted)
        for key, mat in moves.items():
            if mat:
                yield from arm.carry(self.mats.plan({key: mat}), withdraw=False)
            else:
                yield from self.put_in_box(key, arm)
        for color, mat in fetch:
            yield from arm.carry(self.mats.plan({self._scene.add(self.slot(color)): mat}), withdraw=False)
        self.restock()

    def put_in_box(self, key: int, arm: Arm) -> Gesture:
        yield from arm.carry([(key, self.slot(self._scene.get(key, ZoobPiece).color))], withdraw=False)
        self._scene.remove(key)

    def pick_up(self, seat: str, arm: Arm) -> Gesture:
        key = self._rng.choice(list(self.mats.pieces(seat)))
        piece = self._scene.get(key, ZoobPiece)
        yield from arm.reach((piece.x, piece.y))
        self._scene.remove(key)
        self.held[seat] = piece
        yield from arm.withdraw()

    def put_back(self, seat: str, arm: Arm) -> Gesture:
        piece = self._scene.fit(self.held[seat], self.mats.keys[seat])
        yield from arm.reach((piece.x, piece.y))
        del self.held[seat]
        self._scene.add(piece)
        yield from arm.withdraw()

    # Joints

    def joined(self, seat: str) -> list[tuple[int, int]]:
        """The pairs of pieces on a mat that have an end in common."""
        ends = {key: self._scene[key].circles()[::3] for key in self.mats.pieces(seat)}
        return [
            (one, other)
            for one, other in combinations(ends, 2)
            if any(math.dist(a[:2], b[:2]) < 2 for a in ends[one] for b in ends[other])
        ]

    def chain(self, seat: str, most: int) -> list[tuple[int, bool]]:
        """Up to `most` of a mat's pieces that snap into a row, each with whether it is turned around."""
        colors = self.mats.pieces(seat)

        def grown(chain: list[tuple[int, bool]], open_end: str | None) -> list[tuple[int, bool]]:
            best = chain
            for color, key in {color: key for key, color in colors.items() if key not in dict(chain)}.items():
                for flipped in (False, True):
                    near, far = ZOOB_SHAPES[color][:2][:: -1 if flipped else 1]
                    if near != open_end and len(best) < min(most, len(colors)):
                        best = max(best, grown([*chain, (key, flipped)], str(far)), key=len)
            return best

        return grown([], None)

    def snap(self, seat: str, most: int, arm: Arm) -> Gesture:
        """Join pieces into an arc in the middle of their mat, and push the others out of its way."""
        scene, chain = self._scene, self.chain(seat, most)
        mat, bend = scene.get(self.mats.keys[seat], Mat), 360 / max(len(chain), 7)
        radius, start = SPAN_MM / 2 / math.tan(math.radians(bend / 2)), self._rng.uniform(0, 360)
        loads: list[tuple[int, Thing]] = []
        for at, (key, flipped) in enumerate(chain):
            dx, dy = turned(0, -radius, start + bend * at)
            loads.append(
                (key, replace(scene[key], x=mat.x + dx, y=mat.y + dy, angle=start + bend * at + 180 * flipped))
            )
        yield from arm.carry_handful(loads, withdraw=False)
        taken = [circle for _, thing in loads for circle in thing.circles()]
        in_the_way = [
            key
            for key in self.mats.pieces(seat).keys() - dict(chain)
            if any(math.dist(a[:2], b[:2]) < a[2] + b[2] + 4 for a in scene[key].circles() for b in taken)
        ]
        yield from arm.carry_handful(self.mats.plan(dict.fromkeys(sorted(in_the_way), seat)))

    def shows(self, seat: str, built: Sequence[ZoobPiece]) -> bool:
        """Whether a mat's pieces lie like these."""
        lying = [self._scene.get(key, ZoobPiece) for key in self.mats.pieces(seat)]
        return all(
            any(it.color == goal.color and math.dist(it.circles()[0], goal.circles()[0]) < 2 for it in lying)
            for goal in built
        )

    def build(self, seat: str, built: Sequence[ZoobPiece], arm: Arm) -> Gesture:
        """Lay a mat's pieces like these, in their order."""
        spare, loads = self.mats.pieces(seat), []
        for goal in built:
            if (key := next((key for key, color in spare.items() if color == goal.color), None)) is not None:
                del spare[key]
                loads.append((key, goal))
        yield from arm.carry_handful(loads)

    def unsnap(self, seat: str, arm: Arm) -> Gesture:
        loose = dict.fromkeys((key for _, key in self.joined(seat)), seat)
        flat = {key: replace(self._scene.get(key, ZoobPiece), tilt=0) for key in loose}
        yield from arm.carry_handful(self.mats.plan(loose, flat), withdraw=False)


def _box_picture() -> bytes:
    picture = np.full((2 * BOX_MM[1], 2 * BOX_MM[0], 3), (150, 190, 218), np.uint8)
    cv2.rectangle(picture, (0, 0), (2 * BOX_MM[0] - 1, 2 * BOX_MM[1] - 1), (96, 136, 176), 12)
    cv2.putText(picture, "BOX", (22, BOX_MM[1] + 11), cv2.FONT_HERSHEY_DUPLEX, 1.1, (60, 90, 126), 2, cv2.LINE_AA)
    return cv2.imencode(".png", picture)[1].tobytes()
