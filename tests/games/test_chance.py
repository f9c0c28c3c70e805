from collections import Counter

from assistant.games import Chance


def test_the_die_is_fair():
    chance = Chance("fair")
    tally = Counter(chance.roll() for _ in range(6000))
    chi_squared = sum((tally[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # Five degrees of freedom, p = 0.001.


def test_unseeded_games_differ():
    assert Chance().shuffled(range(50)) != Chance().shuffled(range(50))


def test_a_shuffle_in_between_does_not_change_the_next_rolls():
    straight, detour = Chance(1), Chance(1)
    detour.shuffled(range(9))
    assert [straight.roll() for _ in range(20)] == [detour.roll() for _ in range(20)]
