"""What players call the tiles and animals. A box stores English: Umpire's own words are translated, typed ones not."""

import re
from functools import lru_cache

from assistant.rules.names import ARTICLE
from i18n import tr
from vision.color_names import color_name

_ANIMALS = {
    str(animal): animal
    for animal in (
        tr("lemur"), tr("monkey"), tr("gorilla"), tr("giraffe"), tr("lion"), tr("elephant"), tr("owl"), tr("toucan"),
        tr("flamingo"), tr("snake"), tr("turtle"), tr("crocodile"), tr("crab"), tr("octopus"), tr("whale"),
    )
}  # fmt: skip
_START_TILES = {
    str(title): (title, with_article)
    for title, with_article in (
        (tr("sun start tile"), tr("the sun start tile")),
        (tr("moon start tile"), tr("the moon start tile")),
        (tr("heart start tile"), tr("the heart start tile")),
        (tr("crown start tile"), tr("the crown start tile")),
        (tr("first start tile"), tr("the first start tile")),
        (tr("second start tile"), tr("the second start tile")),
        (tr("third start tile"), tr("the third start tile")),
        (tr("fourth start tile"), tr("the fourth start tile")),
        (tr("fifth start tile"), tr("the fifth start tile")),
        (tr("sixth start tile"), tr("the sixth start tile")),
        (tr("start tile"), tr("the start tile")),
    )
}
_KINDS = {str(kind): kind for kind in (tr("apes"), tr("mammals"), tr("birds"), tr("reptiles"), tr("sea animals"))}


def animals_title(stored: str) -> str:
    """The animals of one color, as in "birds"."""
    return _KINDS.get(stored, stored)


def tile_title(stored: str) -> str:
    """As in "lion and crab tile"."""
    return _wordings(stored)[0]


def the_tile(stored: str) -> str:
    """As in "the lion and crab tile"."""
    return _wordings(stored)[1]


@lru_cache(maxsize=256)
def _wordings(stored: str) -> tuple[str, str]:
    if stored in _START_TILES:
        return _START_TILES[stored]
    if (
        (halves := re.fullmatch(r"(.+) and (.+) tile", stored))
        and (first := _half(halves[1]))
        and (second := _half(halves[2]))
    ):
        # Translators: each half is an animal, as in "lion", or a color with its stars, as in "red 2".
        title = tr("{first} and {second} tile", first=first, second=second)
        return title, tr("the {first} and {second} tile", first=first, second=second)
    if ARTICLE.match(stored):
        return stored, stored
    # Translators: a tile whose title the owner typed, in any language and gender. Say "the tile '{title}'".
    return stored, tr("tile|the {title}", title=stored)


def _half(words: str) -> str | None:
    if found := re.fullmatch(r"(\S+) ([0-9])", words):
        return tr("half of a tile|{color} {stars}", color=color_name(found[1]), stars=int(found[2]))
    return _ANIMALS.get(words)
