"""Pieces on a mat: from a picture and the mat's pose to a sighting."""

from vision.pieces.evidence import Candidate, MatEvidence, Trouble
from vision.pieces.judging import judge
from vision.pieces.reader import MatReader

__all__ = ["Candidate", "MatEvidence", "MatReader", "Trouble", "judge"]
