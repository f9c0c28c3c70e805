"""Which space each pawn stands on, in one picture."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from i18n import tr
from vision.board import lighting, pawns
from vision.board.locating import BoardPose, Floats, Locator, relief
from vision.board.pawns import ColorPatch
from vision.color_names import color_name
from vision.frames import Picture
from vision.pictures import decode_picture
from vision.sightings import BOARD, BoardSighting, Reference, Shade
from vision.tracking.tracker import Label

FAINT_MM2, PLAIN_MM2 = 30.0, 55.0
"""A patch's strength: under the first it is nothing, over the second a pawn. A bare 14 mm pawn from above has 150."""
RIVAL = 0.55
"""A second patch of a pawn's color that is this strong, as a share of the first, leaves in doubt which is the pawn."""
APART_MM = 45.0
"""A patch this far from a pawn is not its tip or its shadow."""
LARGEST_MM2 = 2000
"""A large pyramid at a slant, with its tinted shadow. Anything larger is a sleeve or a toy."""
OVERHANG_MM = 6.0
"""A pawn whose middle is this far beyond a space's edge still touches it."""
CLEARLY_NEARER_MM = 5.0
SAME_PRINT = 0.5
"""How well a space's detail has to correlate with the reference for the space to be in view."""
MIN_PX_PER_MM = 0.7
DARKEST = 30
"""Of 255, for the board's light parts. Below that, colors drown in noise."""

COVERED = tr("board|something covers part of it")


@dataclass(frozen=True, eq=False)
class BoardReading:
    """What one picture shows of the board."""

    sighting: BoardSighting
    feet: Mapping[str, Floats] = field(default_factory=dict)
    """Where each pawn stands, on a space or not, in the board's millimeters."""


class BoardReader:
    """Finds the pawns on one board by comparing it with its reference picture."""

    def __init__(self, reference: Reference) -> None:
        self._size = round(reference.width_mm), round(reference.height_mm)
        flat = cv2.resize(decode_picture(reference.picture), self._size, interpolation=cv2.INTER_AREA)
        self._flat = cv2.GaussianBlur(flat, (3, 3), 0.6)
        self.locator = Locator(flat)
        self._names, self._centers = list(reference.spots), np.array(list(reference.spots.values()))
        self._radius = reference.spot_radius_mm

    def read(
        self, picture: Picture, pose: BoardPose, colors: Collection[str], taught: Iterable[Shade] = ()
    ) -> BoardReading:
        if why := self._framing_trouble(picture, pose):
            return BoardReading(BoardSighting(sure=False, why=why))
        view = self.locator.aligned(picture, pose)
        if np.quantile(view[::8, ::8].max(axis=2), 0.75) < DARKEST:
            return BoardReading(BoardSighting(sure=False, why=tr("board|it is too dark; switch on a lamp")))
        seen, printed = lighting.even_out(view, self._flat)
        if _colorfulness(printed) < 0.5 * _colorfulness(self._flat):
            return BoardReading(BoardSighting(sure=False, why=tr("board|its colors do not show; try a whiter light")))
        hues = pawns.hues(colors, taught)
        patches = pawns.patches(seen, printed, hues)
        if weak := set(colors) - {patch.color for patch in patches if patch.strength > 2 * PLAIN_MM2}:
            smoky = [patch for patch in pawns.smoky_patches(seen, printed, hues) if patch.color in weak]
            patches = _merged(patches, smoky)
        if any(len(patch.points) > LARGEST_MM2 for patch in patches) or self._is_covered(view, patches):
            return BoardReading(BoardSighting(sure=False, why=COVERED))
        return self._placed(patches, colors, pose.below_camera(picture.shape))

    def _framing_trouble(self, picture: Picture, pose: BoardPose) -> str:
        centers, margin = pose.to_pixels(self._centers), 0.8 * self._radius * pose.px_per_mm
        if (centers < margin).any() or (centers > np.array(picture.shape[1::-1]) - margin).any():
            return tr("board|part of it is out of view; move it toward the middle")
        return tr("board|it is too far away; lower the camera") if pose.px_per_mm < MIN_PX_PER_MM else ""

    def _is_covered(self, view: Picture, patches: list[ColorPatch]) -> bool:
        """Whether the print is missing around some space, where no pawn accounts for that."""
        standing = np.zeros(view.shape[:2], np.uint8)
        for patch in patches:
            standing[tuple(patch.points[:, ::-1].astype(int).T)] = 1
        free = cv2.dilate(standing, np.ones((7, 7), np.uint8)) == 0
        found, reach = _fine(relief(view)), round(self._radius + 3)
        wanted = _fine(self.locator.relief)
        for x, y in self._centers.astype(int).tolist():
            box = np.s_[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
            has, should = found[box][free[box]], wanted[box][free[box]]
            if len(has) > reach**2 and has @ should < SAME_PRINT * np.sqrt((has @ has + 1) * (should @ should)):
                return True
        return False

    def _placed(self, patches: list[ColorPatch], colors: Collection[str], below_camera: Floats) -> BoardReading:
        feet: dict[str, Floats] = {}
        spaces: dict[str, str] = {}
        doubts: list[str] = []
        for color in colors:
            if not (found := [patch for patch in patches if patch.color == color and patch.strength > FAINT_MM2]):
                continue
            best, *others = found
            feet[color] = pawns.foot(best, [patch for patch in patches if patch.color != color], below_camera)
            distances = np.linalg.norm(self._centers - feet[color], axis=1)
            nearest, second = np.argsort(distances)[:2]
            if best.strength < PLAIN_MM2:
                doubts.append(
                    tr("the {color} pawn is hard to see; stand it on a free part of its space", color=color_name(color))
                )
            elif any(_rivals(other, best) for other in others):
                doubts.append(tr("two {color} things are on it; leave only the pawn", color=color_name(color)))
            elif distances[nearest] > self._radius + OVERHANG_MM:
                continue
            elif distances[second] - distances[nearest] < CLEARLY_NEARER_MM:
                doubts.append(tr("the {color} pawn stands between two spaces", color=color_name(color)))
            else:
                spaces[color] = self._names[nearest]
        return BoardReading(BoardSighting(sure=not doubts, why=next(iter(doubts), ""), pawns=spaces), feet)


def labels(reading: BoardReading, pose: BoardPose) -> list[Label]:
    """The board's outline, and then each pawn."""
    found = [Label(tr("Board"), pose.corners.tolist(), reading.sighting.sure, region=BOARD)]
    for color, foot in reading.feet.items():
        space = reading.sighting.pawns.get(color)
        # Translators: a pawn's label in the camera's picture.
        text = tr("{color}: {space}", color=color_name(color), space=space or tr("no space"))
        found.append(Label(text, pose.to_pixels(foot).tolist(), bool(space), color))
    return found


def read_still(
    picture: Picture, reader: BoardReader, colors: Collection[str], taught: Iterable[Shade] = ()
) -> tuple[BoardSighting | None, list[Label]]:
    """The board, or None if it is not in the picture, and what to draw on the picture."""
    if (pose := reader.locator.find(picture)) is None:
        return None, []
    reading = reader.read(picture, pose, colors, taught)
    return reading.sighting, labels(reading, pose)


def _rivals(patch: ColorPatch, best: ColorPatch) -> bool:
    """Whether a weaker patch may as well be the pawn, as when a ZOOB piece of its color lies on the board."""
    is_apart = np.linalg.norm(patch.points.mean(axis=0) - best.points.mean(axis=0)) > APART_MM
    return bool(patch.strength > RIVAL * best.strength or (is_apart and patch.strength > PLAIN_MM2))


def _merged(plain: list[ColorPatch], smoky: list[ColorPatch]) -> list[ColorPatch]:
    """For each color, the kind of patches that has the strongest one."""
    everything = sorted([*plain, *smoky], key=lambda patch: -patch.strength)
    is_smoky = {patch.color: patch in smoky for patch in reversed(everything)}
    return [patch for patch in everything if (patch in smoky) == is_smoky[patch.color]]


def _fine(picture: Picture) -> lighting.Floats:
    """Lines and small shapes alone, without the soft edges of shadows."""
    return np.asarray(cv2.subtract(picture, cv2.blur(picture, (9, 9)), dtype=cv2.CV_32F), np.float32)


def _colorfulness(picture: Picture) -> float:
    sample = picture[::4, ::4].astype(np.float32)
    return float(np.std(sample[..., 2] - sample[..., 1]) + np.std(sample[..., 0] - sample[..., 1]))
