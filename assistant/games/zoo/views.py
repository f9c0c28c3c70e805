"""What the pages are told."""

from collections.abc import Iterable
from typing import Any

from assistant.games.zoo.edition import ROUNDS, Edition
from assistant.games.zoo.standing import Holding, changes, standing, with_tile
from assistant.games.zoo.state import State
from assistant.games.zoo.titles import animals_title, tile_title


def public(edition: Edition, state: State) -> dict[str, Any]:
    now = standing(edition, state)
    return {
        "round": state.round,
        "rounds": ROUNDS,
        "boxed_rules": state.boxed_rules,
        "colors": {color: animals_title(animals) for color, animals in edition.colors.items()},
        "tiles": {
            name: {"title": tile_title(tile.title), "picture": tile.picture}
            for name, tile in (edition.tiles | edition.start_tiles).items()
        },
        "row": state.row,
        "bidding": state.bidding,
        "waiting": state.waiting if state.bidding else (),
        "flagpole": state.flagpole,
        "sold": len(state.sales),
        "sale": state.sales[-1] if state.sales else None,
        "placing": state.placing,
        "tried": state.tried,
        "changes": changes(standing(edition, with_tile(state, None)), now, state.names) if state.tried else (),
        "zoos": {
            seat: {
                **_zoo(edition, state, seat),
                "visitors": now.visitors(seat),
                "trees": now.trees(seat),
                "worth": now.worth(seat),
            }
            for seat in state.names
        },
        "standing": {color: _claims(claims) for color, claims in now.colors.items()},
        "bushes": _claims(now.bushes),
        "scores": state.scores,
        "totals": state.totals,
    }


def _zoo(edition: Edition, state: State, seat: str) -> dict[str, Any]:
    layout = state.layout(edition, seat)
    return {
        "start": layout.start,
        "flag": list(edition.start_tiles).index(layout.start) + 1,
        "tiles": layout.placed,
        "groups": [{"color": group.color, "stars": group.stars, "cells": group.cells} for group in layout.groups],
        "loops": layout.loops,
        "enclosures": layout.enclosures if layout.loops else (),
        "benches": layout.benches,
    }


def _claims(claims: Iterable[Holding]) -> list[dict[str, Any]]:
    return [{"seat": claim.seat, "size": claim.size, "prize": claim.prize, "cells": claim.cells} for claim in claims]


def private(edition: Edition, state: State, seat: str) -> dict[str, Any]:
    return {
        "purse": state.purses[seat],
        "bid": state.bids.get(seat),
        "fits_nowhere": state.bidding and not state.layout(edition, seat).legal_spots(state.row[-1]),
    }
