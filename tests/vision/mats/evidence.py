"""Evidence as the reader might give it."""

from vision.pieces import Candidate, MatEvidence
from vision.sightings import COLORS, MatSighting, Piece


def candidate(x=100.0, score=0.999, tint=(0.5, 0.5, 0.5), **chances):
    colors = {color: chances.get(color, 1e-6) for color in COLORS["pyramid"]}
    return Candidate(x=x, y=90.0, score=score, colors=colors, tint=tint)


def evidence(*candidates):
    return MatEvidence(kind="pyramid", candidates=candidates)


def holding(*colors):
    return MatSighting(pieces=tuple(map(Piece, colors)))
