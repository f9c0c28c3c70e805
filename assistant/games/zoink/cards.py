"""The deck."""

from collections import Counter
from typing import NamedTuple

from i18n import tr


class Card(NamedTuple):
    """One kind of card: how many the deck has, and how many pieces it takes or gives."""

    title: str
    copies: int
    rule: str
    take: int = 0
    give: int = 0


EXTRA = "extra"
"""Not a card: with the paper deck, a turn spent on getting rid of extra cards."""
CARDS = {
    # Translators: the names of cards, here and below, have room for about 11 letters.
    "lose1": Card(tr("Lose 1"), 15, "lose", give=1),
    "lose2": Card(tr("Lose 2"), 15, "lose", give=2),
    "lose3": Card(tr("Lose 3"), 3, "lose", give=3),
    "gain1": Card(tr("Gain 1"), 15, "gain", take=1),
    "gain2": Card(tr("Gain 2"), 15, "gain", take=2),
    "zoink": Card("Zoink!", 30, "zoink", take=1, give=1),
    "wild": Card(tr("card|Wild"), 15, "wild"),
    "skip": Card(tr("card|Skip"), 6, "skip"),
    "reverse": Card(tr("card|Reverse"), 6, "reverse"),
    EXTRA: Card(tr("Extra cards"), 0, "hand"),
}
WILD = {
    1: CARDS["lose3"],
    2: CARDS["lose2"],
    3: CARDS["lose1"],
    4: CARDS["gain1"],
    5: CARDS["gain2"],
    6: Card(tr("Gain 3"), 0, "gain", take=3),
}
"""What a Wild turns into, by the roll."""
DECK = tuple(Counter({name: card.copies for name, card in CARDS.items()}).elements())
"""Printed cards are numbered from 1 in this order, so it may not change."""
HAND_SIZE = 7
