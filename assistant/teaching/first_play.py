"""Cards that players enter when they are first played go into the family's box once the game is over."""

import logging
import threading
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from assistant.games.zoob import Zoob
from assistant.games.zoob.edition import Card, Edition
from assistant.referee import View
from assistant.rules.box import Box
from assistant.storage.library import Library

log = logging.getLogger(__name__)


class CardCollector:
    """A listener of the referee's. It waits for the end, because a card is a secret until then."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._collected = -1

    def __call__(self, view: View) -> None:
        if view.phase == "over" and isinstance(view.game, Zoob) and view.version != self._collected:
            self._collected = view.version
            if cards := view.game.new_cards(view.state):
                threading.Thread(target=self.collect, args=(view.game, cards), name="cards").start()

    def collect(self, game: Zoob, cards: Sequence[Card]) -> None:
        """The box is known by its board, since it may have been corrected during the game."""
        for key, box in self._library.assets.boxes_for(game.name).items():
            edition = msgspec.json.decode(box.data, type=Edition)
            if box.pictures[edition.board.picture] == game.reference.picture:
                after = _with_cards(edition, cards)
                try:
                    if after != edition:
                        self._library.save_box(key, Box(box.game, box.name, msgspec.json.encode(after), box.pictures))
                except (ValueError, OSError) as error:
                    log.warning("The cards of this game cannot be added to %s: %s", box.name, error)


def _with_cards(edition: Edition, entered: Sequence[Card]) -> Edition:
    cards = list(edition.cards)
    for card in entered:
        if all((known.name, known.pieces) != (card.name, card.pieces) for known in cards):
            number = max((int(known.id) for known in cards if known.id.isdecimal()), default=0) + 1
            cards.append(replace(card, id=str(number)))
    return replace(edition, cards=tuple(cards))
