"""Plain advice on framing, focus, light and glare."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

import cv2
import numpy as np

from vision.frames import Picture
from vision.mats import MatPose, find_mats
from vision.pieces import MatEvidence, MatReader
from vision.pieces.quality import POOR_BLUR_MM
from vision.sightings import CENTER

FEWEST_PX_PER_MM = 1.2
"""Below it, the smallest pyramid is under 17 pixels wide."""
STEEPEST_TILT_DEGREES = 38.0
"""A little over the 35 degrees that pieces are read at."""
SOFTEST_EDGE_SHARE = 0.16
"""Of an edge's contrast, climbed within a pixel. A focused camera climbs a third or more."""
DIM_LEVEL = 70
"""Of 255, for paper or whatever else is brightest."""
BURNT_LEVEL = 252
BURNT_SHARE = 0.2
UNEVEN_RATIO = 2.5
"""Between the brightest mat and the darkest: more than one exposure serves well."""
TINTED_RATIO = 2.0
"""Between paper's strongest and weakest color channel."""

NO_MATS = "No mat is in view. Lay the printed mats under the camera, with their corner squares uncovered."
OUT_OF_FOCUS = "The picture is blurred. Wipe the lens, and check the focus and that the stand does not shake."
TOO_DARK = "The table is too dark. Switch on another lamp."
TOO_BRIGHT = "The picture is washed out. Dim the lamp or draw the curtain."


def advise(picture: Picture) -> tuple[str, ...]:
    """What would improve one large picture of the table with its mats; empty when all is well."""
    poses, reader = find_mats(picture), MatReader()
    return advice_on(picture, poses, {name: reader.examine(picture, pose, "pyramid") for name, pose in poses.items()})


def advice_on(
    picture: Picture, poses: Mapping[str, MatPose], evidence: Mapping[str, MatEvidence], needs_mats: bool = True
) -> tuple[str, ...]:
    """The same from what is already known. Mats are the better gauge; without any, the whole picture is judged."""
    bare = {name: seen for name, seen in evidence.items() if not seen.covered}
    missing = [NO_MATS] if needs_mats and not poses else []
    quality = _on_mats(bare) if bare else _on_picture(picture)
    return (*missing, *_on_framing(picture, poses), *quality)


def spoken(names: Sequence[str]) -> str:
    """Mats as people say them: "the center mat and mat 2"."""
    words = ["the center mat" if name == CENTER else f"mat {name}" for name in names]
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _on_framing(picture: Picture, poses: Mapping[str, MatPose]) -> Iterator[str]:
    size = picture.shape[1::-1]
    if cut := [name for name, pose in poses.items() if ((pose.corners < 0) | (pose.corners > size)).any()]:
        yield f"The picture's edge cuts off {spoken(cut)}. Move the mats toward the middle, or raise the camera."
    if poses and median(pose.px_per_mm for pose in poses.values()) < FEWEST_PX_PER_MM:
        yield "The mats look small. Lower the camera until they nearly fill the picture."
    if poses and median(_tilt_degrees(pose) for pose in poses.values()) > STEEPEST_TILT_DEGREES:
        yield "The camera looks from the side, so pieces hide each other. Move it over the table and point it down."


def _tilt_degrees(pose: MatPose) -> float:
    """By how much a circle on the mat is squashed."""
    middle, right, down = pose.to_pixels(np.array([(130.0, 90.0), (131.0, 90.0), (130.0, 91.0)]))
    long, short = np.linalg.svd([right - middle, down - middle], compute_uv=False)
    return float(np.degrees(np.arccos(short / long)))


def _on_mats(evidence: Mapping[str, MatEvidence]) -> Iterator[str]:
    levels = {name: float(max(seen.paper)) for name, seen in evidence.items()}
    brightest = max(levels.values())
    if median(seen.blur_mm for seen in evidence.values()) > POOR_BLUR_MM:
        yield OUT_OF_FOCUS
    if median(levels.values()) < DIM_LEVEL:
        yield TOO_DARK
    elif shaded := [name for name, level in levels.items() if level < max(DIM_LEVEL, brightest / UNEVEN_RATIO)]:
        yield f"Little light falls on {spoken(shaded)}. Move the lamp, or add one on that side."
    if median(min(seen.paper) for seen in evidence.values()) >= BURNT_LEVEL:
        yield TOO_BRIGHT
    elif glaring := [name for name, seen in evidence.items() if seen.glare]:
        yield f"There is glare on {spoken(glaring)}. Move the lamp to one side, or draw the curtain."
    if median(max(seen.paper) / max(1, min(seen.paper)) for seen in evidence.values()) > TINTED_RATIO:
        yield "The light is strongly colored, which makes colors look alike. Use a white lamp."


def _on_picture(picture: Picture) -> Iterator[str]:
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if np.percentile(gray[::8, ::8], 98) < DIM_LEVEL:
        yield TOO_DARK
        return
    if np.mean(gray[::8, ::8] >= BURNT_LEVEL) > BURNT_SHARE:
        yield TOO_BRIGHT
    step, contrast = (
        np.percentile(cv2.morphologyEx(gray, cv2.MORPH_GRADIENT, np.ones((width, width), np.uint8))[::3, ::3], 99.9)
        for width in (2, 25)
    )
    if step < SOFTEST_EDGE_SHARE * contrast:
        yield OUT_OF_FOCUS
