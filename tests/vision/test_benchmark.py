import json

import cv2
import numpy as np
from click.testing import CliRunner

from assistant.cli.benchmark import command
from tests.vision.table import Table


def test_every_figure_is_measured(tmp_path):
    cv2.imwrite(str(tmp_path / "table.jpg"), Table().frame().large())
    cv2.imwrite(str(tmp_path / "bare.png"), np.zeros((90, 160, 3), np.uint8))
    result = CliRunner().invoke(command, [str(tmp_path), "--frames", "100", "--json"])
    assert result.exit_code == 0
    assert "bare.png: it shows fewer than two mats" in result.output
    figures = json.loads(result.output.splitlines()[-1])
    assert (figures["pictures"], figures["mats"], figures["moves_missed"]) == (1, 3, 0)
    assert figures["delay"]["value"] <= figures["delay"]["at_most"]
    assert all(figures[name]["value"] > 0 for name in ("still", "move", "cold", "memory"))


def test_pictures_that_cannot_be_used_are_refused_at_once(tmp_path):
    assert "holds no JPEG or PNG" in CliRunner().invoke(command, [str(tmp_path)]).output
    (tmp_path / "broken.jpg").write_text("not a picture")
    result = CliRunner().invoke(command, [str(tmp_path)])
    assert result.exit_code == 1
    assert "broken.jpg" in result.output
