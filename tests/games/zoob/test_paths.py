"""The path rules against a search that shares nothing with them: it tries every order of spaces."""

from itertools import combinations, pairwise, permutations
from random import Random

import pytest

from assistant.games.zoob.board import Board, Space
from assistant.games.zoob.position import Position
from tests.games.zoob.playing import BARN, GAME, position


def random_board(rng):
    names = [str(number) for number in range(rng.randint(2, 8))]
    tree = {(rng.choice(names[:at]), name) for at, name in enumerate(names) if at}
    density = rng.random() * 0.6
    links = sorted(tree | {pair for pair in combinations(names, 2) if rng.random() < density})
    return [Space(name, "finish" if name == "0" else "free", 0, 0) for name in names], links


def ends_by_brute_force(names, links, origin, steps):
    linked = {*links, *(link[::-1] for link in links)}
    orders = permutations([name for name in names if name != origin], steps)
    return {order[-1] for order in orders if all(pair in linked for pair in pairwise((origin, *order)))}


@pytest.mark.parametrize("seed", range(40))
def test_a_roll_leads_where_brute_force_says(seed):
    rng = Random(seed)
    spaces, links = random_board(rng)
    board = Board(spaces, links)
    deck = {card.id: card for card in GAME.edition.cards}
    for origin in rng.sample(list(board.spaces), 2):
        passed = set()
        for roll in range(1, 7):
            exact = ends_by_brute_force(board.spaces, links, origin, roll)
            passed |= exact
            for end, path in board.walks(origin, roll).items():
                assert (path[0], path[-1], len(path), len(set(path))) == (origin, end, roll + 1, roll + 1)
                assert all(pair in links or pair[::-1] in links for pair in pairwise(path))
            for mat, allowed in (("", exact), (BARN, exact | (passed & {"0"}))):
                here = Position(board, deck, position(origin, mat, roll))
                assert {name for name in board.spaces if here.may_land(name)} == allowed
