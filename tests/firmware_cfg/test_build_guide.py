import runpy
from itertools import combinations
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
SCRIPT = runpy.run_path(str(DOCS / "pictures/draw_table.py"))


def test_the_guide_shows_what_the_script_draws_and_computes():
    guide = (DOCS / "manual/build.md").read_text(encoding="utf-8")
    assert SCRIPT["heights_table"]() in guide
    for name, svg in SCRIPT["pictures"]().items():
        assert (DOCS / "pictures" / name).read_text(encoding="utf-8") == svg
        assert name in guide


@pytest.mark.parametrize("game", ["zoink", "zoob", "zoo"])
def test_every_layout_is_in_view_and_nothing_overlaps(game):
    for players, spots in SCRIPT["LAYOUTS"][game].items():
        assert len(spots) == players + 1
        assert all(abs(spot.x) + spot.width / 2 <= 650 and abs(spot.y) + spot.height / 2 <= 375 for spot in spots)
        for a, b in combinations(spots, 2):
            assert abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > (a.height + b.height) / 2
