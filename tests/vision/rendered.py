"""The rendered pictures in tests/pictures, each with its truth."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

from vision.mats import find_mats
from vision.pictures import load_picture

FOLDER = Path(__file__).parents[1] / "pictures"
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


@cache
def rendered(name):
    """The picture, which must not be changed, its truth and the mats found in it."""
    picture = load_picture(FOLDER / f"{name}.jpg")
    picture.flags.writeable = False
    return picture, json.loads((FOLDER / f"{name}.json").read_text()), find_mats(picture)


def counts(mat):
    return Counter(piece["color"] for piece in mat["pieces"])
