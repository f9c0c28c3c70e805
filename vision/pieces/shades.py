"""Colors that were taught or learned at this table, laid over those that the network knows."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vision.pieces.evidence import Detection, MatEvidence
from vision.pieces.tints import TINT_FLOOR
from vision.sightings import COLORS, Content, PieceKind, Shade

DEPTH_SPREAD = 0.27
"""Pieces of one color differ mostly in depth, by their size and how they lie: this share of their log tint."""
HUE_SPREAD = {"pyramid": 0.07, "zoob": 0.04}
"""In log tint, in every other direction. Opaque plastic varies less than what the paper shows through."""
SAME_PIECE_MM = 5.0
"""Between the middles of two detections. ZOOBs that cross are farther apart, or differ in tint."""
REACH = 3.4
"""Spreads from a taught color at which a piece is as likely to have it as to be what the network says."""
LEAST_KINSHIP = 0.02
"""What is left of a taught color's claim on a piece that the network names unlike any that was shown."""

Floats = NDArray[np.float64]


def shaded(evidence: MatEvidence, shades: Sequence[Shade], in_play: Sequence[str] = ()) -> MatEvidence:
    """The evidence with the taught colors among each detection's. Those that are not in play claim nothing."""
    own = [shade for shade in shades if shade.kind == evidence.kind and (not in_play or shade.name in in_play)]
    if not own:
        return evidence
    detections = evidence.detections
    if evidence.kind == "zoob":
        detections = once_each(detections, lambda piece: any(distance(shade, piece.tint) < REACH for shade in own))
    return replace(evidence, detections=tuple(_weighed(detection, own) for detection in detections))


def once_each(detections: Sequence[Detection], is_taught: Callable[[Detection], bool]) -> tuple[Detection, ...]:
    """The network finds a ZOOB whose color is between two of its own once as each. These are made one again."""
    kept: list[Detection] = []
    for new in sorted(detections, key=lambda detection: -detection.score):
        near = (at for at, old in enumerate(kept) if math.dist((old.x, old.y), (new.x, new.y)) < SAME_PIECE_MM)
        at = next(near, None)
        if at is None or not (is_taught(new) and is_taught(kept[at])):
            kept.append(new)
            continue
        old, share = kept[at], new.score / (new.score + kept[at].score)
        colors = {color: (1 - share) * chance + share * new.colors[color] for color, chance in old.colors.items()}
        kept[at] = replace(old, score=min(old.score + new.score, 1.0), colors=colors)
    return tuple(kept)


def shade_of(name: str, kind: PieceKind, pieces: Sequence[Detection]) -> Shade:
    """The color that these pieces have."""
    looks_like = tuple((color, round(float(np.mean([p.colors[color] for p in pieces])), 3)) for color in COLORS[kind])
    tints = tuple((round(blue, 3), round(green, 3), round(red, 3)) for blue, green, red in (p.tint for p in pieces))
    return Shade(name, kind, tints, looks_like)


def distance(shade: Shade, tint: Sequence[float]) -> float:
    """In spreads."""
    center, whitening = _cloud(shade)
    return float(np.linalg.norm((_logarithm(np.array(tint)) - center) @ whitening))


def _weighed(detection: Detection, shades: Sequence[Shade]) -> Detection:
    weights = dict(detection.colors)
    for shade in shades:
        likeliest = max((share for _, share in shade.looks_like), default=0.0) or 1.0
        kinship = sum(
            detection.colors.get(color, 0.0) * (share / likeliest) ** 0.5 for color, share in shade.looks_like
        )
        odds = np.exp((REACH**2 - distance(shade, detection.tint) ** 2) / 2.5) * max(kinship, LEAST_KINSHIP)
        weights[shade.name] = weights.get(shade.name, 0.0) + float(odds)
    total = sum(weights.values())
    colors = {color: weight / total for color, weight in weights.items()}
    return replace(detection, colors=colors, stacks=_restacked(detection.stacks, shades), unshaded=detection.colors)


def _restacked(stacks: Mapping[Content, float], shades: Sequence[Shade]) -> dict[Content, float]:
    """A stack's tint says little, so each piece in it may as well have any of the shades that look like its color."""
    names: defaultdict[str, set[str]] = defaultdict(set)
    for shade in shades:
        for color, share in shade.looks_like:
            names[color] |= {shade.name} if share > 0.2 else set()
    spread: defaultdict[Content, float] = defaultdict(float)
    for stack, chance in stacks.items():
        ways = list(itertools.product(*(sorted(names[color] | {color}) for color in stack)))
        for way in ways:
            spread[way] += chance / len(ways)
    return dict(spread)


def _logarithm(tints: Floats) -> Floats:
    return np.asarray(np.log(np.maximum(tints, 0) + TINT_FLOOR))


@lru_cache(maxsize=64)
def _cloud(shade: Shade) -> tuple[Floats, Floats]:
    tints = _logarithm(np.array(shade.tints))
    center = tints.mean(axis=0)
    depth = DEPTH_SPREAD * (center - np.log(1 + TINT_FLOOR))
    shown = (tints - center).T @ (tints - center) / len(tints)
    spread = np.outer(depth, depth) + HUE_SPREAD[shade.kind] ** 2 * np.eye(3) + 0.3 * shown
    return center, np.asarray(np.linalg.cholesky(np.linalg.inv(spread)), np.float64)
