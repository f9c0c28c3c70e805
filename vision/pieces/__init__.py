"""Pieces on mats, in three steps: detect (`reader`), track (`places`, `accounts`) and decide (`deciding`)."""

from vision.pieces.deciding import decide_alone
from vision.pieces.evidence import Detection, MatEvidence, Trouble
from vision.pieces.reader import MatReader

__all__ = ["Detection", "MatEvidence", "MatReader", "Trouble", "decide_alone"]
