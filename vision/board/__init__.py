"""Finds a printed board by its reference picture, and the pawns that stand on it."""

from vision.board.locating import BoardPose
from vision.board.reader import BoardReader, BoardReading

__all__ = ["BoardPose", "BoardReader", "BoardReading"]
