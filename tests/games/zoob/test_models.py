"""The builder's deck can be built from real pieces. Joints are found from where the pieces lie, not from the steps."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistant.games.zoob.models import MODELS
from assistant.games.zoob.models.geometry import Across, Model, Part
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM

SHAPES = {
    "red": (["ball", "socket"], False),
    "silver": (["ball", "socket"], True),
    "blue": (["socket", "socket"], True),
    "green": (["socket", "socket"], False),
    "yellow": (["ball", "ball"], True),
}
SNAP_MM, MOST_BEND = 0.5, 90.01
RADIUS_MM = {"ball": 6.6, "socket": 9.5, "shaft": 5.0}
BALANCE_MM = 10
"""How far inside its feet a model's center of mass stays. The five pieces are taken to weigh the same."""


def points(piece):
    return np.array([piece.tail, piece.middle, piece.tip])


def degrees_between(one, other):
    return np.degrees(np.arccos(np.clip(one @ other / np.linalg.norm(one) / np.linalg.norm(other), -1, 1)))


def overlap(one, other):
    """Each piece is taken as a row of spheres."""
    a, b = (np.linspace(piece.tail, piece.tip, 13) for piece in (one, other))
    r, s = (np.array([RADIUS_MM[kind] for kind in (it.ends[0], *["shaft"] * 11, it.ends[1])]) for it in (one, other))
    return (np.linalg.norm(a[:, None] - b, axis=2) < r[:, None] + s).any()


def joint_faults(one, at, other, other_at):
    a, b = points(one), points(other)
    if at == other_at == 1:
        if not (SHAPES[one.color][1] and SHAPES[other.color][1]):
            yield "no notch"
        if abs(degrees_between(a[2] - a[0], b[2] - b[0]) - 90) > 0.01:
            yield "notches not square"
    elif 1 in (at, other_at) or one.ends[at // 2] == other.ends[other_at // 2]:
        yield "no such joint"
    elif degrees_between(a[at] - a[1], b[1] - b[other_at]) > MOST_BEND:
        yield "bent too far"


def faults(model):
    pieces, used, attached = model.pieces, Counter(), {0}
    if any(sorted(piece.ends) != SHAPES[piece.color][0] for piece in pieces):
        yield "no such piece"
    for (first, one), (second, other) in combinations(enumerate(pieces), 2):
        gaps = np.linalg.norm(points(one)[:, None] - points(other), axis=2)
        joints = [(at, other_at) for at, other_at in product(range(3), repeat=2) if gaps[at, other_at] < SNAP_MM]
        for at, other_at in joints:
            yield from joint_faults(one, at, other, other_at)
            used.update([(first, at), (second, other_at)])
            attached.add(second)
        if len(joints) > 1 or (not joints and overlap(one, other)):
            yield "pieces collide"
    if max(used.values()) > 1:
        yield "used twice"
    if len(attached) < len(pieces):
        yield "a step attaches to nothing"
    ends = np.array([end for piece in pieces for end in (piece.tail, piece.tip)])
    if model.stands:
        feet = ends[ends[:, 1] < ends[:, 1].min() + 1][:, ::2].astype(np.float32)
        if cv2.pointPolygonTest(cv2.convexHull(feet), tuple(ends.mean(axis=0)[::2]), True) < BALANCE_MM:
            yield "falls over"
    elif np.abs(ends[:, 2]).max() > SNAP_MM:
        yield "not flat"


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.id)
def test_a_model_can_be_built(model):
    assert not set(faults(model))
    assert any(isinstance(part, Across) for step in model.steps for part in step), "it branches at a notch"
    assert all(1 <= len(step) <= 2 for step in model.steps)
    extent = np.ptp([end[:2] for piece in model.pictured for end in (piece.tail, piece.tip)], axis=0)
    assert max(extent) <= WIDTH_MM
    assert min(extent) <= HEIGHT_MM + 10, "on its mat, at most the ends overhang"


BLUE, CROSS = Part("blue", 0, 0), (Part("blue", 0, 0), Across("yellow", 1, 90))


@pytest.mark.parametrize(
    ("fault", "parts"),
    [
        ("no notch", (BLUE, Across("red", 1, 90))),
        ("notches not square", (BLUE, Across("yellow", 1, 60))),
        ("no such joint", (BLUE, Part("green", 1, 30))),
        ("bent too far", (BLUE, Part("red", 1, 100))),
        ("used twice", (BLUE, Part("red", 1, 60), Part("red", 1, -60))),
        ("pieces collide", (*CROSS, Part("red", 1, 90), Part("red", 2, 15))),
        ("falls over", (*CROSS, Part("red", 1, -90), Part("red", -1, -90))),
    ],
)
def test_the_check_finds_each_fault(fault, parts):
    found = set(faults(Model("bad", "Bad", (parts,), stands=fault == "falls over")))
    assert fault in found


def test_the_check_finds_a_loose_piece():
    one, other = Model("cross", "Cross", (CROSS,)).pieces
    loose = SimpleNamespace(pieces=(one, other, replace(one, tail=(200, 0, 0), tip=(247, 0, 0))), stands=False)
    assert set(faults(loose)) == {"a step attaches to nothing"}
