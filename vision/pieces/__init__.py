"""Pieces on mats, in three steps: detect (`reader`), track (`places`, `beliefs`, `accounts`), decide (`deciding`)."""

from vision.pieces.deciding import decide_alone
from vision.pieces.evidence import Detection, MatEvidence
from vision.pieces.reader import MatReader
from vision.trouble import Trouble

__all__ = ["Detection", "MatEvidence", "MatReader", "Trouble", "decide_alone"]
