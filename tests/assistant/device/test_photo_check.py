"""The verdicts that the browser test does not reach."""

import numpy as np
import pytest

from assistant.device import photo_check
from assistant.device.photo_check import PhotoCheck, ReadPhoto
from tests.vision.cameras.phone_apps import jpeg
from vision.sightings import MatSighting, Piece

RED = (Piece("red"),)
SURE, UNSURE = MatSighting(pieces=RED), MatSighting(pieces=RED, sure=False, why="there is glare")


def verdict(mats, *colors):
    check = PhotoCheck()
    check._photos["p"] = ReadPhoto(b"", "pyramid", {}, dict(zip("12", mats, strict=False)), ("Add a lamp.",))
    pieces = [{"mat": mat, "color": color, "seen": "red"} for mat, color in zip("12", colors, strict=False)]
    return check.verdict({"photo": "p", "pieces": pieces})


@pytest.mark.parametrize(
    ("mats", "colors", "headline"),
    [
        ([SURE], ["red"], "Yes."),
        ([UNSURE], ["red"], "Almost."),
        ([UNSURE], ["other"], "Not like this."),
        ([SURE, UNSURE], ["red", "blue"], "Not like this."),
        ([SURE, UNSURE], ["blue", "red"], "No."),
    ],
)
def test_only_a_sure_mat_that_is_wrong_is_a_no(mats, colors, headline):
    judged = verdict(mats, *colors)
    assert judged["headline"].startswith(headline)
    assert any("there is glare" in line for line in judged["advice"]) == (UNSURE in mats)
    assert judged["advice"][-1] == "Add a lamp."


@pytest.mark.parametrize(("color", "why"), [("", "An empty mat"), ("silver", "cannot have"), (7, "not a list")])
def test_a_correction_that_says_nothing_is_refused(color, why):
    with pytest.raises(ValueError, match=why):
        verdict([SURE], color)


def test_a_photo_without_a_mat_and_a_forgotten_one_are_named():
    with pytest.raises(ValueError, match=photo_check.NO_MAT):
        PhotoCheck().read(jpeg(np.full((480, 640, 3), 200, np.uint8)), "zoob")
    with pytest.raises(ValueError, match="Choose it again"):
        PhotoCheck().report({"photo": "p", "pieces": []})
