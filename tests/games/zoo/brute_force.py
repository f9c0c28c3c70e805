"""The rules of a zoo worked out a second way, on a raster, sharing no code with the game.

A half is 4 x 4 steps and shares its border with its neighbors, so cell (x, y) has its middle at (4x, 4y).
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

BARE, GRASS, PATH = 0, 1, 2
REACH = 30
"""Cells from the start tile to the raster's border."""
MOUTHS = {"n1": (0, 2), "n2": (0, 6), "e": (2, 8), "s2": (4, 6), "s1": (4, 2), "w": (2, 0)}
CORNER = {0: (-2, -2), 90: (-2, -2), 180: (-2, -6), 270: (-6, -2)}
"""From the middle of the first half to the top-left of the turned tile: rows and columns."""


def stamps(tile, turn):
    """Layers: which path is at each mouth (or -1 for grass), the paths as lines, and which half is where."""
    mouths, lines, halves = np.zeros((3, 5, 9), int)
    for place in MOUTHS.values():
        mouths[place] = -1
    for number, path in enumerate(tile.paths, 1):
        for way in path:
            row, column = MOUTHS[way]
            mouths[row, column] = number
            lines[min(row, 2) : max(row, 2) + 1, column] = lines[2, min(column, 4) : max(column, 4) + 1] = 1
    halves[2, 2], halves[2, 6] = 1, 2
    return [np.rot90(layer, -turn // 90) for layer in (mouths, lines, halves)]


class Raster:
    def __init__(self, start):
        side = 8 * REACH + 1
        self.ground, self.lines, self.covered = np.zeros((3, side, side), np.uint8)
        self.halves = {}
        self.mouths = {}
        self.paths = 0
        self.add(start, 0, 0, 0)

    def add(self, tile, x, y, turn):
        mouths, lines, halves = stamps(tile, turn)
        top, left = 4 * (y + REACH) + CORNER[turn][0], 4 * (x + REACH) + CORNER[turn][1]
        here = np.s_[top : top + mouths.shape[0], left : left + mouths.shape[1]]
        self.ground[here][mouths != 0] = np.where(mouths > 0, PATH, GRASS)[mouths != 0]
        self.lines[here][lines > 0] = 1
        self.covered[here][halves > 0] = 1
        for row, column in np.argwhere(mouths > 0):
            self.mouths.setdefault((top + row, left + column), []).append(self.paths + mouths[row, column] - 1)
        self.paths += len(tile.paths)
        for row, column in np.argwhere(halves > 0) if tile.halves else ():
            self.halves[(top + row) // 4, (left + column) // 4] = tile.halves[halves[row, column] - 1]

    def legal_spots(self, tile):
        """Try the tile everywhere near the zoo."""
        rows, columns = np.nonzero(self.covered)
        top, left = rows.min() - 14, columns.min() - 14
        near = np.s_[top : rows.max() + 15, left : columns.max() + 15]
        found = set()
        for turn in CORNER:
            mouths, _, halves = stamps(tile, turn)
            ground = sliding_window_view(self.ground[near], mouths.shape)[::4, ::4]
            covered = sliding_window_view(self.covered[near], mouths.shape)[::4, ::4]
            free = ~covered[..., halves > 0].any(axis=-1)
            continues = (ground[..., mouths > 0] == PATH).any(axis=-1)
            clash = (ground[..., mouths > 0] == GRASS).any(axis=-1) | (ground[..., mouths < 0] == PATH).any(axis=-1)
            for down, across in np.argwhere(free & continues & ~clash):
                x, y = (left - CORNER[turn][1]) // 4 + across, (top - CORNER[turn][0]) // 4 + down
                found.add((int(x) - REACH, int(y) - REACH, turn))
        return found

    def groups(self):
        found = []
        for color in {half.color for half in self.halves.values()}:
            stars = np.zeros((2 * REACH + 1,) * 2, np.uint8)
            for place, half in self.halves.items():
                stars[place] = half.stars * (half.color == color)
            count, labels = cv2.connectedComponents(stars, connectivity=4)
            found += [(color, int(stars[labels == label].sum())) for label in range(1, count)]
        return sorted(found)

    def areas(self):
        """The number of areas that lines shut in, and a function from a corner of the grid to its area."""
        count, labels = cv2.connectedComponents(1 - self.lines, connectivity=4)
        return count - 2, lambda x, y: labels[4 * (y + REACH) - 2, 4 * (x + REACH) - 2]

    def independent_loops(self):
        """Edges less the rank of the incidence matrix. It also holds where a tile has several paths."""
        edges = [ends for ends in self.mouths.values() if len(ends) == 2]
        incidence = np.zeros((len(edges) + 1, self.paths))
        for number, ends in enumerate(edges):
            incidence[number, ends] = 1, -1
        return len(edges) - np.linalg.matrix_rank(incidence)
