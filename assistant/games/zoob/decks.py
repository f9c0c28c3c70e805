"""The two decks: the easy one, which is the box's, and the builder's, which plays with any box."""

from assistant.games.zoob.edition import Card, Edition
from assistant.games.zoob.models import MODELS
from assistant.rules.pieces import Counts
from assistant.rules.setup import Option
from i18n import tr

EASY, BUILDER = 0, 1
OPTION = Option(
    "deck",
    tr("Cards"),
    tr("The builder's deck has bigger creations with legs and wings, shown step by step."),
    EASY,
    {EASY: tr("Easy deck"), BUILDER: tr("Builder's deck")},
)
STARTING_PIECES: dict[int, Counts] = {EASY: {}, BUILDER: {"blue": 1, "silver": 1, "yellow": 1}}
"""On every mat before the first roll. Every builder's card takes these and seven more, as many as an easy card."""


class ModelCard(Card, frozen=True):
    """A card that is built in steps. Its pictures are in static/models/ID.svg."""

    steps: tuple[Counts, ...] = ()
    """The pieces that each step adds."""


BUILDER_CARDS = (
    *(
        ModelCard(it.id, it.name, it.counts(), builder=True, steps=tuple(map(it.counts, range(len(it.steps)))))
        for it in MODELS
    ),
    Card("model-wild-1", "Wild 1", {"red": 2, "yellow": 3, "green": 1, "blue": 2, "silver": 2}, True, builder=True),
    Card("model-wild-2", "Wild 2", {"red": 1, "yellow": 3, "green": 2, "blue": 2, "silver": 2}, True, builder=True),
)


def cards_of(edition: Edition, deck: int) -> dict[str, Card]:
    """By id. A creation that the family has kept is in the deck that it was invented with."""
    cards = (*BUILDER_CARDS, *edition.cards)
    return {card.id: card for card in cards if card.builder == (deck == BUILDER)}
