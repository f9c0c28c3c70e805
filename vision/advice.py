"""Plain advice on framing, focus, light and glare."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

import numpy as np

from i18n import joined, listed, tr
from vision.faults import DIM_LEVEL, FEWEST_PX, picture_fault, why_nothing_shows
from vision.frames import Picture
from vision.mats import MatPose, find_mats_either_way
from vision.pieces import MatEvidence, MatReader
from vision.pieces.quality import POOR_BLUR_MM
from vision.sightings import MatSighting, PieceKind
from vision.trouble import Trouble

FEWEST_PX_PER_MM = 1.2
"""Below it, the smallest pyramid is under 17 pixels wide."""
STEEPEST_TILT_DEGREES = 38.0
"""A little over the 35 degrees that pieces are read at."""
SQUEEZED = 1.1
"""A lens's distortion passes for up to 1.03."""
UNEVEN_RATIO = 2.5
"""Between the brightest mat and the darkest: more than one exposure serves well."""
FAULTS = (
    *(Trouble.TORN, Trouble.FEW_PIXELS, Trouble.BANDS, Trouble.COLORLESS, Trouble.INFRARED, Trouble.BURNT),
    *(Trouble.TINTED, Trouble.BLOCKY, Trouble.INTERLACED, Trouble.FAINT_PRINT, Trouble.SMALL_PRINT, Trouble.OVERLAP),
)
"""What the reader finds at a mat, and is no matter of that mat alone."""

NO_MATS = joined(
    tr("No mat is in view."), tr("Lay the printed mats under the camera, with their corner squares uncovered.")
)
OUT_OF_FOCUS, TOO_DARK = Trouble.BLURRED.advice, Trouble.DARK.advice


def advise(picture: Picture, kind: PieceKind = "pyramid") -> tuple[str, ...]:
    """What would improve one large picture of the table with its mats: each a fault, `joined` with its remedy."""
    (picture, poses), reader = find_mats_either_way(picture), MatReader()
    return advice_on(picture, poses, {name: reader.examine(picture, pose, kind) for name, pose in poses.items()})


def advice_on(
    picture: Picture, poses: Mapping[str, MatPose], evidence: Mapping[str, MatEvidence], needs_mats: bool = True
) -> tuple[str, ...]:
    """The same from what is already known. Mats are the better gauge; without any, the whole picture is judged."""
    bare = {name: seen for name, seen in evidence.items() if not seen.covered}
    missing = [NO_MATS] if needs_mats and not poses else []
    whole = picture_fault(picture) if bare else why_nothing_shows(picture)
    named = {each for seen in bare.values() for each in (seen.trouble, seen.flaw)}
    faults = [fault.advice for fault in (whole, *(each for each in FAULTS if each in named)) if fault]
    # Such a picture says nothing of focus, light or where the mats lie.
    if whole in (Trouble.BLACK, Trouble.TORN, Trouble.BANDS):
        return (faults[0],)
    return tuple(dict.fromkeys([*faults, *missing, *_on_framing(picture, poses), *(_on_mats(bare) if bare else ())]))


def spoken(names: Sequence[str]) -> str:
    """Mats as people say them: "the center mat and mat 2"."""
    return listed(map(MatSighting().label, names))


def _on_framing(picture: Picture, poses: Mapping[str, MatPose]) -> Iterator[str]:
    size = picture.shape[1::-1]
    if cut := [name for name, pose in poses.items() if ((pose.corners < 0) | (pose.corners > size)).any()]:
        yield joined(
            tr("The picture's edge cuts off {mats}.", mats=spoken(cut)),
            tr("Move the mats toward the middle, or raise the camera."),
        )
    if poses and median(pose.px_per_mm for pose in poses.values()) < FEWEST_PX_PER_MM:
        few = max(size) < FEWEST_PX
        yield (
            Trouble.FEW_PIXELS.advice
            if few
            else joined(tr("The mats look small."), tr("Lower the camera until they fill the picture."))
        )
    if poses and median(pose.squeeze(picture.shape) for pose in poses.values()) > SQUEEZED:
        yield Trouble.SQUEEZED.advice
    elif poses and median(_tilt_degrees(pose) for pose in poses.values()) > STEEPEST_TILT_DEGREES:
        yield joined(
            tr("The camera looks from the side, so pieces hide each other."),
            tr("Move it over the table and point it down."),
        )


def _tilt_degrees(pose: MatPose) -> float:
    """By how much a circle on the mat is squashed."""
    middle, right, down = pose.to_pixels(np.array([(130.0, 90.0), (131.0, 90.0), (130.0, 91.0)]))
    long, short = np.linalg.svd([right - middle, down - middle], compute_uv=False)
    return float(np.degrees(np.arccos(short / long)))


def _on_mats(evidence: Mapping[str, MatEvidence]) -> Iterator[str]:
    levels = {name: float(max(seen.paper)) for name, seen in evidence.items()}
    brightest = max(levels.values())
    blurs = [seen.blur_mm for seen in evidence.values() if not {seen.trouble, seen.flaw} & set(FAULTS)]
    if blurs and median(blurs) > POOR_BLUR_MM:
        yield OUT_OF_FOCUS
    if median(levels.values()) < DIM_LEVEL:
        yield TOO_DARK
    elif shaded := [name for name, level in levels.items() if level < max(DIM_LEVEL, brightest / UNEVEN_RATIO)]:
        yield joined(
            tr("Little light falls on {mats}.", mats=spoken(shaded)), tr("Move the lamp, or add one on that side.")
        )
    glaring = [
        name
        for name, seen in evidence.items()
        if Trouble.GLARE in (seen.trouble, seen.flaw) or (seen.glare and not seen.flaw and not seen.trouble)
    ]
    if glaring:
        yield joined(
            tr("There is glare on {mats}.", mats=spoken(glaring)), tr("Move the lamp to one side, or draw the curtain.")
        )
