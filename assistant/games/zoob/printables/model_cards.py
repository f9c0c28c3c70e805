"""The faces of the builder's deck. The steps would be too small to follow on a card, so only screens show them."""

from functools import partial

from assistant.games.zoob.decks import BUILDER_CARDS
from assistant.games.zoob.edition import Card
from assistant.games.zoob.models import MODELS
from assistant.games.zoob.printables import cards, model_pictures
from assistant.printing.pen import Drawing

_MODELS = {model.id: model for model in MODELS}


def _picture(card: Card) -> Drawing:
    if card.wild:
        return partial(cards.picture, creation=None)
    return partial(model_pictures.draw, model=_MODELS[card.id], side_mm=cards.PICTURE_MM)


FACES = [partial(cards.face, card=card, art=_picture(card)) for card in BUILDER_CARDS]
