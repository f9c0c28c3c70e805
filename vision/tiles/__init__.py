"""Tiles, recognized by their reference pictures alone: which they are, where they lie, and what they form."""

from vision.tiles.catalog import Catalog
from vision.tiles.reader import TileReader
from vision.tiles.still import Still, read_still

__all__ = ["Catalog", "Still", "TileReader", "read_still"]
