"""Reading and rearranging the pieces on mats, for the stages of games that use them."""

from collections import Counter
from collections.abc import Mapping

from assistant.rules.pieces import Mats, tidy, transfers
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.scene import Scene
from assistant.simulator.things import Mat, Pyramid, Thing, Zoob


class MatsOnTable:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.keys = {mat.name: key for key, mat in scene.all(Mat).items()}

    def pieces(self, mat: str) -> dict[int, str]:
        """The color of each piece on a mat, by key."""
        things = {key: self._scene[key] for key in self._scene.on(self.keys[mat])}
        return {key: thing.color for key, thing in things.items() if isinstance(thing, Pyramid | Zoob)}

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

    def plan(self, moves: Mapping[int, str]) -> list[tuple[int, Thing]]:
        return self._scene.plan({key: self.keys[mat] for key, mat in moves.items()})

    def spread(self, mat: str, arm: Arm) -> Gesture:
        """Lay all of a mat's pieces out anew."""
        yield from arm.carry_handful(self.plan(dict.fromkeys(self.pieces(mat), mat)))
