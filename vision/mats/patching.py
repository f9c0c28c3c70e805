"""Reading a mat again costs less when the network looks only at what has changed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.frames import Picture, strongest
from vision.mats import MatPose
from vision.pieces import MatEvidence, MatReader
from vision.pieces.decoding import Answers, mean_of
from vision.pieces.layout import CELL_PX, CHANNELS, VIEW_CELLS
from vision.pieces.network import DetectorNetwork, Floats
from vision.sightings import PieceKind

WINDOW_CELLS = 44
"""Room for a ZOOB piece with its shadow and the context around it, at about a quarter of the whole view's cost."""
CONTEXT_CELLS = 4
"""The network must see at least this far beyond any answer that is used."""
SPREAD_CELLS = 4
"""A change alters the answers this far around it, about the radius of a piece."""
ALIGN_CELLS = 4
"""The network's coarsest grid. A window on it is seen as the whole view would be."""
MOST_WINDOWS = 3
CLOSE_UP_CELLS = 8
"""A close-up shows this far beyond a box, so a change there makes it stale."""
CHANGED = 0.07
"""In a cell's mean, where paper is 2 from black: 3.5 %, under the faintest facet and over sensor noise."""
EDGE_SHARE = 0.2
"""Of the contrast around a cell: what finding the mat a third of a millimeter off changes."""

Box = tuple[slice, slice]


@dataclass(slots=True)
class Patchwork:
    """What the network last answered for one mat, and the view that it answered to."""

    cells: Floats | None = None
    answers: Picture | None = None
    """In half precision, to which OpenCV converts many times faster than NumPy."""
    close_ups: dict[tuple[int, int, int], Floats] = field(default_factory=dict)
    """By their peaks' channel, row and column."""


class PatchingReader(MatReader):
    """Keeps a mat's old answers wherever its view is the same, and looks only at windows around the rest."""

    def __init__(self) -> None:
        super().__init__()
        # A second network, since OpenCV sets one up anew whenever the size of its input changes.
        self._windows = DetectorNetwork()
        self._patchwork: Patchwork | None = None
        self._boxes: list[Box] = []
        self._looks: list[Floats] = []

    def examine_again(
        self,
        patchwork: Patchwork,
        picture: Picture,
        pose: MatPose,
        kind: PieceKind,
        colors: Collection[str],
        enough: Callable[[MatEvidence], bool],
    ) -> MatEvidence:
        """As `examine`, and brings the patchwork up to date. Unless a few small places differ, all is looked at."""
        self._patchwork = patchwork
        try:
            evidence = self.examine(picture, pose, kind, colors, enough)
            if self._looks:
                patchwork.answers = cv2.convertFp16(mean_of(self._looks).reshape(CHANNELS, -1))
        finally:
            self._patchwork, self._boxes, self._looks = None, [], []
        return evidence

    def close_ups(self, answers: Answers, doubts: Sequence[int]) -> dict[int, Floats]:
        if self._patchwork is None:
            return super().close_ups(answers, doubts)
        kept, places = self._patchwork.close_ups, {at: answers.peaks[at][:3] for at in doubts}
        wanted = [at for at, place in places.items() if answers.again or place not in kept]
        for at, told in super().close_ups(answers, wanted).items():
            kept[places[at]] = told
        return {at: kept[place] for at, place in places.items()}

    def _look(self, pixels: Floats, across: int, down: int) -> Floats:
        patchwork = self._patchwork
        if patchwork is None:
            return super()._look(pixels, across, down)
        if not self._looks:
            self._boxes = _take_changes(patchwork, _cells(pixels))
        if patchwork.answers is None or not self._boxes:
            answers = super()._look(pixels, across, down)
        else:
            answers = np.asarray(cv2.convertFp16(patchwork.answers), np.float32).reshape(CHANNELS, *VIEW_CELLS)
            for box in self._boxes:
                window = _window(box)
                rows, columns = (slice(side.start * CELL_PX, side.stop * CELL_PX) for side in window)
                inner = (slice(b.start - w.start, b.stop - w.start) for b, w in zip(box, window, strict=True))
                answers[:, *box] = self._windows.look(pixels[rows, columns], across, down)[:, *inner]
        self._looks.append(answers)
        return answers


def _take_changes(patchwork: Patchwork, cells: Floats) -> list[Box]:
    """The boxes to look at. Only they are updated in the old view, so that slow changes elsewhere add up."""
    if patchwork.cells is not None and (boxes := _changes(patchwork.cells, cells)):
        for box in boxes:
            patchwork.cells[box] = cells[box]
            patchwork.close_ups = {at: told for at, told in patchwork.close_ups.items() if not _shows(at[1:], box)}
        return boxes
    patchwork.cells, patchwork.close_ups = cells, {}
    return []


def _shows(cell: tuple[int, int], box: Box) -> bool:
    """Whether a close-up at this row and column shows a part of the box."""
    return all(s.start - CLOSE_UP_CELLS <= at < s.stop + CLOSE_UP_CELLS for at, s in zip(cell, box, strict=True))


def _cells(pixels: Floats) -> Floats:
    return np.asarray(
        cv2.resize(pixels, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA), np.float32
    )


def _changes(before: Floats, after: Floats) -> list[Box]:
    """Boxes of cells whose answers may have changed. None at all if windows cannot hold them."""
    near = np.ones((3, 3), np.uint8)
    edges = cv2.min(*(strongest(cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, near)) for cells in (before, after)))
    changed = (strongest(cv2.absdiff(before, after)) > CHANGED + EDGE_SHARE * edges).astype(np.uint8)
    spread = cv2.dilate(changed, np.ones((2 * SPREAD_CELLS + 1,) * 2, np.uint8))
    places = cv2.connectedComponentsWithStats(spread)[2][1:, :4]
    if len(places) > MOST_WINDOWS or (places[:, 2:] > WINDOW_CELLS - 2 * CONTEXT_CELLS - ALIGN_CELLS).any():
        return []
    return [(slice(y, y + height), slice(x, x + width)) for x, y, width, height in places.tolist()]


def _window(box: Box) -> Box:
    def around(side: slice, length: int) -> slice:
        start = ALIGN_CELLS * round((side.start + side.stop - WINDOW_CELLS) / 2 / ALIGN_CELLS)
        start = min(max(start, 0), length - WINDOW_CELLS)
        return slice(start, start + WINDOW_CELLS)

    return around(box[0], VIEW_CELLS[0]), around(box[1], VIEW_CELLS[1])
