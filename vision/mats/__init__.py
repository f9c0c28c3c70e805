"""Mats: what is printed on them, and where they lie in a picture."""

from vision.mats.finding import find_mats, find_mats_either_way, refind_mat
from vision.mats.pose import MatPose

__all__ = ["MatPose", "find_mats", "find_mats_either_way", "refind_mat"]
