"""Printed sets are read by the shipped boxes' pictures, so the drawings must keep making those pictures."""

import cv2
import pytest
from click.testing import CliRunner

from assistant.games import GAMES
from assistant.storage import boxes
from tools.make_box import main
from vision.pictures import decode_picture

MOST_DIFFERENCE = 45
"""Of 255, in any pixel, after a blur. The zoo's stored JPEGs halve the colors' resolution, which alone gives 38."""


@pytest.mark.parametrize("game", ["zoo", "zoob"])
def test_the_drawings_still_make_the_shipped_box(game, tmp_path):
    assert CliRunner().invoke(main, [game, str(tmp_path / "box")]).exit_code == 0
    made, shipped = boxes.load(tmp_path / "box"), boxes.shipped(GAMES)[game]
    assert (made.game, made.name, made.data) == (shipped.game, shipped.name, shipped.data)
    assert made.pictures.keys() == shipped.pictures.keys()
    for name in shipped.pictures:
        new, old = (cv2.GaussianBlur(decode_picture(box.pictures[name]), (0, 0), 1.5) for box in (made, shipped))
        assert cv2.absdiff(new, old).max() <= MOST_DIFFERENCE, name


@pytest.mark.parametrize(("game", "error"), [("zoo", "is not empty"), ("zoink", "has no box")])
def test_nothing_is_overwritten(game, error, tmp_path):
    (tmp_path / "box.json").write_text("released")
    result = CliRunner().invoke(main, [game, str(tmp_path)])
    assert result.exit_code == 1
    assert error in result.output
    assert (tmp_path / "box.json").read_text() == "released"
