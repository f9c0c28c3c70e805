"""Where players with a habit of stacking put a piece down."""

from dataclasses import replace

from assistant.simulator.scene import Scene
from assistant.simulator.things import Pyramid, Sheet, Thing, ZoobPiece

MIXED_SHARE, NEST_SHARE, CROSSED_SHARE = 0.3, 0.2, 0.3
"""Of the pieces that are put down. A player who keeps trees does so whenever the sizes allow."""


def stacked(scene: Scene, piece: Thing, sheet: int, own_color: str | None) -> Thing | None:
    """The piece as it joins others on a sheet, by the scene's conditions. None if it is put down by itself."""
    rng, habits = scene.rng, scene.conditions
    if isinstance(piece, ZoobPiece) and "crossed" in habits and rng.random() < CROSSED_SHARE:
        lone = [stack[0] for stack in scene.stacks(scene.on(sheet)) if len(stack) == 1]
        rng.shuffle(lone)
        for key in lone:
            across = replace(piece, x=scene[key].x, y=scene[key].y, angle=scene[key].angle + rng.uniform(50, 130))
            if all(scene.get(sheet, Sheet).holds(x, y, -radius) for x, y, radius in across.circles()):
                return replace(across, stack="crossed", z=1.0)
    if not isinstance(piece, Pyramid):
        return None
    is_tree = "trees" in habits and piece.color == own_color
    is_nest = not is_tree and "nests" in habits and rng.random() < NEST_SHARE
    if not (is_tree or is_nest or ("mixed" in habits and rng.random() < MIXED_SHARE)):
        return None
    room = []
    for keys in scene.stacks(scene.on(sheet)):
        stack = [it for key in keys if isinstance(it := scene[key], Pyramid) and not it.lying and it.size != piece.size]
        same_kind = len(keys) == 1 or all((it.stack == "nest") == is_nest for it in stack)
        if len(stack) == len(keys) and same_kind and not (is_tree and any(it.color != own_color for it in stack)):
            room.append(stack)
    if not room:
        return scene.fit(replace(piece, lying=False), sheet) if is_tree else None
    base = (max(room, key=len) if is_tree else rng.choice(room))[0]
    return replace(piece, x=base.x, y=base.y, angle=base.angle, lying=False, stack="nest" if is_nest else "tree")
