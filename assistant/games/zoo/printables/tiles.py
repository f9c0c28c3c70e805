"""The tiles of our own edition. tools/benchmarks/zoo_tiles.py shows how they play."""

from typing import cast

from assistant.games.zoo.edition import COLORS, Contents, Exit, Half, Tile
from assistant.games.zoo.printables.animals import ANIMALS
from assistant.games.zoo.printables.faces import BADGES, HALF_MM

# First half, second half, exits, bushes. Tiles with many stars have few exits and few bushes. Two exits on one long
# side close a loop with a single neighbor, so few tiles have them.
_DESIGN = (
    ("toucan", "elephant", "e w", 0),
    ("turtle", "whale", "n1 e", 1),
    ("octopus", "flamingo", "n2 w", 0),
    ("flamingo", "lion", "n1 s2", 1),
    ("lion", "crocodile", "e s1", 0),
    ("gorilla", "giraffe", "n1 n2", 1),
    ("crab", "gorilla", "n2 e w", 2),
    ("lion", "octopus", "n2 s1 w", 1),
    ("elephant", "monkey", "n1 s2 w", 0),
    ("gorilla", "snake", "e s2 w", 2),
    ("crocodile", "crab", "n2 e s1", 1),
    ("lemur", "toucan", "n1 e s2", 0),
    ("elephant", "snake", "n1 e s1", 2),
    ("owl", "crocodile", "e s1 w", 1),
    ("giraffe", "flamingo", "n1 e w", 2),
    ("lemur", "octopus", "n2 s2 w", 1),
    ("turtle", "toucan", "n1 n2 e", 0),
    ("snake", "whale", "s2 s1 w", 1),
    ("lemur", "lion", "n1 n2 s1", 2),
    ("owl", "whale", "n1 e s1 w", 1),
    ("turtle", "monkey", "n2 e s1 w", 3),
    ("owl", "turtle", "n1 e s2 w", 2),
    ("toucan", "monkey", "n2 e s2 w", 3),
    ("lemur", "crab", "n1 n2 e w", 2),
    ("octopus", "giraffe", "n1 n2 s2 w", 3),
)
_HALVES = {
    animal.__name__: Half(color, stars) for color, animals in ANIMALS.items() for stars, animal in enumerate(animals, 1)
}

CONTENTS = Contents(
    half_mm=HALF_MM,
    colors=COLORS,
    tiles=tuple(
        Tile(
            name=f"{first}-{second}",
            title=f"{first} and {second} tile",
            picture=f"{first}-{second}.jpg",
            paths=(cast("tuple[Exit, ...]", tuple(exits.split())),),
            halves=(_HALVES[first], _HALVES[second]),
            bushes=bushes,
        )
        for first, second, exits, bushes in _DESIGN
    ),
    start_tiles=tuple(
        Tile(f"start-{number}", f"{badge.name} start tile", f"start-{number}.jpg", (("e", "w"),))
        for number, badge in enumerate(BADGES, 1)
    ),
)
