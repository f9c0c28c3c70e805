import itertools
import math
from collections import Counter

import numpy as np
import pytest

from vision.pieces.accounts import Accounts, Combined, counted

COLORS = ("red", "blue")
CONTENTS = [(), ("red",), ("blue",), ("red", "red"), ("blue", "red")]


@pytest.mark.parametrize("seed", range(3))
def test_merging_accounts_gives_what_listing_them_all_would(seed):
    chances = np.random.default_rng(seed).dirichlet(np.ones(len(CONTENTS)), 4)
    places = [Accounts(counted(CONTENTS, COLORS), row, CONTENTS) for row in chances]
    table = Combined([Combined(places[:3], 2), Combined(places[3:], 2)], 2)
    posterior, listed = table.weighed([3, 1], 0.1, 0.01), np.zeros_like(chances)
    for picks in itertools.product(range(len(CONTENTS)), repeat=4):
        counts = Counter(color for pick in picks for color in CONTENTS[pick])
        fit = math.prod((0.1 if off < 0 else 0.01) ** abs(off) for off in (counts["red"] - 3, counts["blue"] - 1))
        listed[range(4), picks] += fit * chances[range(4), picks].prod()
    merged = dict(table.spread(posterior))
    assert np.array([merged[place] for place in places]) == pytest.approx(listed / listed[0].sum())
    assert Counter(color for _, content in table.unpack(posterior.argmax()) for color in content) == {
        "red": 3,
        "blue": 1,
    }
