"""The two decks: the easy one, which is the box's, and the builder's, which plays with any box."""

from assistant.games.zoob.card_names import BUILDER_WILD
from assistant.games.zoob.edition import Card, Edition
from assistant.games.zoob.models import MODELS
from assistant.rules.pieces import Counts
from assistant.rules.setup import Option
from i18n import tr
from i18n.text import ENGLISH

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
        ModelCard(
            it.id,
            ENGLISH.translate(it.name),
            it.counts(),
            builder=True,
            steps=tuple(map(it.counts, range(len(it.steps)))),
        )
        for it in MODELS
    ),
    *(
        Card(f"model-wild-{number}", ENGLISH.translate(name), pieces, wild=True, builder=True)
        for number, (name, pieces) in enumerate(BUILDER_WILD.items(), 1)
    ),
)


def cards_of(edition: Edition, deck: int) -> dict[str, Card]:
    """By id. A creation that the family has kept is in the deck that it was invented with."""
    cards = (*BUILDER_CARDS, *edition.cards)
    return {card.id: card for card in cards if card.builder == (deck == BUILDER)}
