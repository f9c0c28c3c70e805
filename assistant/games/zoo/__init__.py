"""O Zoo le Mio: five rounds of five auctions, and a zoo of dominoes for each player."""

from assistant.games.zoo.game import Zoo

__all__ = ["Zoo"]
