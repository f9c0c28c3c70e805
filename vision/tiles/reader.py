"""Keeping track of which tiles lie where."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.frames import Picture
from vision.tiles.appearance import Matrix, Mipmap, carried, within
from vision.tiles.catalog import Catalog
from vision.tiles.fitting import PLAIN_MATCH, Fit, fit, identify, refit
from vision.tiles.mirroring import is_mirrored
from vision.tiles.neighbors import guesses_beside
from vision.tiles.plane import Plane
from vision.tiles.search import Guess, guesses
from vision.tiles.surroundings import grassy_cells, is_colorless


class FitThreshold(NamedTuple):
    """The least that a fit has to reach."""

    match: float
    lead_share: float
    """Of the match. It is 0.7 or more for most tiles, covered or not."""
    each_cell: float = -1.0

    def met_by(self, found: Fit) -> bool:
        clear = found.lead >= self.lead_share * found.match
        return clear and found.match >= self.match and min(found.cells) >= self.each_cell


NEW_TILE = FitThreshold(0.5, 0.42, 0.3)
"""Tablecloths and two halves of different tiles reach a match of 0.45."""
NEW_START_TILE = FitThreshold(0.68, 0.5)
"""By one half, or its outer end. A check of a green cloth reaches 0.6."""
KNOWN_TILE = FitThreshold(0.35, 0.1)
"""A tile that lies where it lay needs less proof, so that visitors and benches may crowd on it."""
KNOWN_START_TILE = FitThreshold(0.6, 0.1)
"""So little is compared that a fit which is stuck beside a tile that was slid may reach 0.55."""
MATCH_WOBBLE = 0.04
"""A known tile whose match changes by more is fitted anew: it was nudged, or its last fit was made under a hand."""
BARE_HALF = 0.85
"""A half with nothing on it matches better."""
SHIFTED_CELLS = 0.04
"""A tile whose corners move further gives another grid, on which its neighbors are looked for again."""
FAINT_MATCH, SAFE_MATCH = 0.35, 0.7
"""Between these, a fit may be to the wrong tile, and so far askew that the right one does not show."""
SUSPECT_MATCH, SUSPECT_HALF = 0.48, 0.68
"""What matches this well, whole or by one half, is a tile, even though it cannot be named."""
SUSPECT_ROOM_CELLS = 0.2
"""A tile's middle is half a cell from any other tile. What lies closer than this is a misfit of known ones."""
MOST_FAILURES = 12
"""Of guesses in a row. They come in order of promise, so the rest are a tablecloth's pattern."""
SAME_GUESS_CELLS, SAME_FIT_CELLS = 0.1, 0.2
"""A guess this close to an earlier one, or to a fit of the same tile, would bring nothing new."""
OVERLAP_SHARE = 0.25
MOST_STRETCH = 1.2
"""Of a tile on the table's plane: one that is held up toward the camera is larger."""
MOST_STRETCH_UNSURVEYED = 1.5
VIEW_WIDTHS_CELLS = (27, 22.5, 32, 19, 38, 16, 13.5, 11.4, 9.6, 8, 6.7, 5.6, 4.7, 4, 45)
"""How much table a picture may show, the likeliest first. A disc is still found at 10 % off its size."""
FEWEST_PX_A_CELL = 40
SURVEYED_SHARE = 0.4
"""Of the picture's width. Tiles that are spread so far give the plane of the whole table."""
SURVEY_EFFORT = 0.4
"""Of a full search, at a size that is only tried. One tile is enough, since a full search on its plane follows."""
MOST_PASSES = 4


class TileReader:
    """Remembers the tiles that it has found, so that only what changed has to be searched."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.fits: dict[str, Fit] = {}
        self.plane: Plane | None = None
        self.suspects: list[Matrix] = []
        """The middles of what looks like a tile and could not be named."""
        self.colorless = False
        """Whether the picture is gray, so that nothing gives away a tile that was missed."""
        self.mirrored: bool | None = None
        """Whether the picture has to be flipped. None while no tile is plain to see."""
        self._lost: dict[str, Fit] = {}
        """Where tiles lay that are not in view now, as under a passing hand."""
        self._earlier: dict[str, Fit] = {}
        """The fits from before the present reading. Such a tile may have been moved meanwhile."""
        self._shape: tuple[int, ...] = ()

    def outline(self, found: Fit, margin: float = 0.0) -> Matrix:
        """With a margin of so many cells."""
        return carried(found.pose, self.catalog.corners + margin * np.sign(self.catalog.corners))

    @property
    def surveyed(self) -> bool:
        middles = [found.middle for found in self.fits.values()]
        return len(middles) > 2 and math.hypot(*np.ptp(middles, axis=0)) > SURVEYED_SHARE * self._shape[1]

    def marked_halves(self) -> Iterator[Matrix]:
        """The half of each start tile that something stands on, also while a hand hides the tile."""
        square = 0.5 * np.sign(self.catalog.corners)
        for name, found in (self._lost | self.fits).items():
            if name in self.catalog.starts and min(found.cells) < BARE_HALF:
                yield carried(found.pose, self.catalog.cells[np.argmin(found.cells)] + square)

    def around_suspects(self) -> list[Matrix]:
        """Areas in which another look would settle them."""
        reach = 1.5 * max((_scale(found.pose) for found in self.fits.values()), default=0)
        return [middle + reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) for middle in self.suspects]

    def read(self, picture: Picture, areas: Sequence[Matrix], also: Collection[str] = ()) -> None:
        """Look again inside these convex polygons, and at the known tiles named in `also`."""
        self._shape = picture.shape
        before = self._earlier = dict(self.fits)
        mipmap = Mipmap(picture)
        self.suspects = [middle for middle in self.suspects if not within(middle, areas)]
        for name, known in (before | self._lost).items():
            if name in also or any(_shared(self.outline(known), area) > 0 for area in areas):
                self._confirm(mipmap, known, may_have_shifted=self.fits.pop(name, None) is not None)
        for area in areas:
            self._search(mipmap, area)
        self._follow_neighbors(mipmap, before)
        searched = set(self.fits)
        self._probe_grid(mipmap, [*areas, *self._around_shifted(before)])
        # A tile beside the grid, as in the row, can pass for a crowded other one. The search finds it where it lies.
        for probed in [
            found for name, found in self.fits.items() if name not in searched and found.match < PLAIN_MATCH
        ]:
            self._search_plane(mipmap, self.outline(probed))
        self.mirrored = is_mirrored(mipmap, self.catalog, self.fits.values())
        self.colorless = bool(self.fits) and is_colorless(picture, self.catalog, self.fits.values())
        self.suspects += grassy_cells(picture, self.catalog, self.fits.values(), areas)
        self._lost = {name: known for name, known in (self._lost | before).items() if name not in self.fits}
        crowded = self._outlines(SUSPECT_ROOM_CELLS)
        self.suspects = [middle for middle in self.suspects if not within(middle, [crowded])]

    def _confirm(self, picture: Mipmap, known: Fit, *, may_have_shifted: bool) -> None:
        found = identify(picture, self.catalog, known.pose, known.part)
        if abs(found.match - known.match) > MATCH_WOBBLE and (may_have_shifted or found.name == known.name):
            found = fit(picture, self.catalog, known.name, known.pose, known.part)
        stayed, least = _alike(found.pose, known.pose), KNOWN_TILE if known.part is None else KNOWN_START_TILE
        if found.name == known.name and stayed and least.met_by(found) and not self._in_the_way(found.pose):
            self.fits[found.name] = found

    def _follow_neighbors(self, picture: Mipmap, before: dict[str, Fit]) -> None:
        """A crowded tile that was slid along with its group is looked for where its nearest neighbor has taken it."""
        for name, lost in before.items():
            others = [other for other in self.fits if other in before]
            if name not in self.fits and others:
                nearest = min(others, key=lambda other: math.dist(before[other].middle, lost.middle))
                if math.dist(before[nearest].middle, self.fits[nearest].middle) > 0.1 * _scale(lost.pose):
                    pose = self.fits[nearest].pose @ np.linalg.inv(before[nearest].pose) @ lost.pose
                    self._confirm(picture, replace(lost, pose=pose, match=1.0), may_have_shifted=True)

    def _around_shifted(self, before: dict[str, Fit]) -> Iterator[Matrix]:
        for name, found in self.fits.items():
            old = before.get(name)
            if old is None or np.abs(self.outline(found) - self.outline(old)).max() > SHIFTED_CELLS * _scale(old.pose):
                yield self.outline(found, 0.75)

    def _probe_grid(self, picture: Mipmap, areas: Sequence[Matrix]) -> None:
        """The search misses a tile with visitors on both halves. Beside a known tile, the grid says where to look."""
        plane, anchors = self.plane, list(self.fits.values())
        tried: list[Guess] = []
        for _ in self.catalog.names:  # No chain of neighbors is longer, and fits that displace each other must end.
            if not (plane and anchors and self.catalog.length == 2):
                return
            known, taken = set(self.fits.values()), self._outlines()
            beside = [at for tile in anchors for at in guesses_beside(picture, self.catalog, plane, tile, areas, taken)]
            for guess in self._worth_fitting(sorted(beside, key=lambda at: -at.promise)):
                if not any(_same(guess, other, SAME_GUESS_CELLS) for other in tried):
                    tried.append(guess)
                    found = self._fit(picture, guess.name, guess.pose, guess.part)
                    self._judge(picture, found, _alike(found.pose, guess.pose) or _alike(-found.pose, guess.pose))
            anchors = [found for found in self.fits.values() if found not in known]

    def _outlines(self, margin: float = 0.0) -> Matrix:
        return np.array([self.outline(found, margin) for found in self.fits.values()]).reshape(-1, 4, 2)

    def _fit(self, picture: Mipmap, name: str, pose: Matrix, part: int | None) -> Fit:
        found = fit(picture, self.catalog, name, pose, part)
        if part is not None or not FAINT_MATCH < found.resemblance < SAFE_MATCH:
            return found
        found = refit(picture, self.catalog, found)
        lacks_lead = found.match >= NEW_TILE.match and not self._proven(found)
        if not lacks_lead or found.name in self.fits or self._in_the_way(found.pose):
            return found
        # Visitors may hide all that tells two tiles apart. But each exists once, and the other may be in plain view.
        plain = (identify(picture, self.catalog, known.pose) for known in self.fits.values())
        elsewhere = {other.name for other in plain if other.match > PLAIN_MATCH} - {found.name}
        return identify(picture, self.catalog, found.pose, elsewhere=elsewhere)

    def _judge(self, picture: Mipmap, found: Fit, in_shape: bool) -> bool:
        """Whether this is a tile, which is then kept."""
        if in_shape and self._proven(found) and self._admit(picture, found):
            return True
        suspect = max(found.cells) > SUSPECT_HALF or (found.part is None and found.resemblance > SUSPECT_MATCH)
        if in_shape and suspect and not self._in_the_way(found.pose):
            self.suspects.append(found.middle)
        return False

    def _search(self, picture: Mipmap, area: Matrix) -> None:
        if self.fits:
            self._search_plane(picture, area)
        for px_per_cell in self._other_scales(area):
            if self._try(picture, Plane.facing(px_per_cell), area, MOST_STRETCH_UNSURVEYED, SURVEY_EFFORT):
                self._search_plane(picture, area)

    def _other_scales(self, area: Matrix) -> Iterator[float]:
        """The sizes that tiles may have where the plane is not known."""
        for width in VIEW_WIDTHS_CELLS:
            px_per_cell = self._shape[1] / width
            if self.fits:
                scale = float(np.median([_scale(found.pose) for found in self.fits.values()]))
                reach = max(min(math.dist(corner, found.middle) for found in self.fits.values()) for corner in area)
                if self.surveyed or reach < 6 * scale:
                    return
                if not 1 / MOST_STRETCH_UNSURVEYED < px_per_cell / scale < MOST_STRETCH_UNSURVEYED:
                    continue
            if px_per_cell >= FEWEST_PX_A_CELL:
                yield px_per_cell

    def _search_plane(self, picture: Mipmap, area: Matrix) -> None:
        """Each tile found improves the plane, which may bring more tiles out."""
        for _ in range(MOST_PASSES):
            used = Plane.under(self.fits.values(), self._shape)
            self.plane = used
            if not self._try(picture, used, area, MOST_STRETCH if self.surveyed else MOST_STRETCH_UNSURVEYED):
                return
            self.plane = Plane.under(self.fits.values(), self._shape)
            sides = [np.linalg.norm(np.diff(plane.cells(area), axis=0), axis=1) for plane in (used, self.plane)]
            if np.allclose(sides[0], sides[1], rtol=0.04):
                return

    def _try(self, picture: Mipmap, plane: Plane, area: Matrix, most_stretch: float, effort: float = 1) -> bool:
        """Whether the search found a tile."""
        failures, news = 0, False
        plain = [found for found in self.fits.values() if found.match > PLAIN_MATCH]
        settled = {found.name for found in plain if found is not self._earlier.get(found.name)}
        for guess in self._worth_fitting(
            guesses(picture, self.catalog, plane, area, map(self.outline, plain), settled, effort)
        ):
            found = self._fit(picture, guess.name, guess.pose, guess.part)
            stretches = np.linalg.svd(plane.placement(found)[:2, :2], compute_uv=False)
            in_shape = 1 / most_stretch < stretches.min() and stretches.max() < most_stretch
            if self._judge(picture, found, in_shape):
                failures, news = 0, True
                continue
            failures += 1
            if failures == MOST_FAILURES:
                break
        return news

    def _proven(self, found: Fit) -> bool:
        if found.part is None:
            return NEW_TILE.met_by(found)
        return found.name in self.catalog.starts and NEW_START_TILE.met_by(found)

    def _worth_fitting(self, found: Iterable[Guess]) -> Iterator[Guess]:
        for guess in found:
            rivals = self._in_the_way(guess.pose)
            if not any(rival.match > PLAIN_MATCH or _same(rival, guess, SAME_FIT_CELLS) for rival in rivals):
                yield guess

    def _in_the_way(self, pose: Matrix) -> list[Fit]:
        scale, outline = _scale(pose), carried(pose, self.catalog.corners)
        return [
            other
            for other in self.fits.values()
            if math.dist(other.middle, pose[:2, 2]) < self.catalog.length * scale
            and _shared(self.outline(other), outline) > OVERLAP_SHARE * self.catalog.length * scale**2
        ]

    def _admit(self, picture: Mipmap, found: Fit) -> bool:
        """Of two claims to one place, or two places for one tile, the better stands."""
        rivals = self._in_the_way(found.pose)
        if any(rival.match >= found.match for rival in rivals):
            return False
        if elsewhere := self.fits.get(found.name):
            there = identify(picture, self.catalog, elsewhere.pose, elsewhere.part)
            if there.name == found.name and there.match > found.match:
                return False
        for rival in rivals:
            del self.fits[rival.name]
        self.fits[found.name] = found
        return True


def whole(picture: Picture) -> Matrix:
    height, width = picture.shape[:2]
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float64)


def _scale(pose: Matrix) -> float:
    """Pixels a cell."""
    return math.sqrt(abs(pose[0, 0] * pose[1, 1] - pose[0, 1] * pose[1, 0]))


def _alike(one: Matrix, other: Matrix) -> bool:
    """In size and direction."""
    return bool(np.abs(one[:2, :2] - other[:2, :2]).max() < 0.2 * _scale(other))


def _same(one: Guess | Fit, other: Guess, within_cells: float) -> bool:
    return one.name == other.name and np.abs(one.pose - other.pose).max() < within_cells * _scale(one.pose)


def _shared(one: Matrix, other: Matrix) -> float:
    return float(cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])
