"""What can be answered at each moment, and the status line that goes with it."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from assistant.games.zoo.edition import Edition
from assistant.games.zoo.standing import changes, standing, with_tile
from assistant.games.zoo.state import State
from assistant.games.zoo.wording import coins
from assistant.rules.contract import Status
from assistant.rules.moves import Choice, Prompt
from assistant.rules.pieces import listed

DEAL, REVERSE, NEXT, BACK, DONE = "deal", "reverse", "next", "back", "done"


def row_key(state: State) -> str:
    return f"row-{state.round}-{state.rows}"


def place_key(state: State) -> str:
    return f"place-{len(state.sales)}"


def confirm_key(state: State) -> str:
    return f"confirm-{len(state.sales)}"


def open_prompts(edition: Edition, state: State) -> Iterator[Prompt]:
    if state.placing:
        place, confirm = _place(edition, state), _confirm(edition, state)
        yield from (confirm, place) if state.tried else (place, confirm)
    if state.fist_price is not None:
        yield _fist_owner(state, state.fist_price)
    elif state.bidding:
        yield from (_bid(edition, state, seat) for seat in (*state.waiting, *state.bids))
        yield _fist_price(state)
    if state.row_is_open and not state.dealt and state.fist_price is None:
        yield _row(edition, state)


def _row(edition: Edition, state: State) -> Prompt:
    length = state.row_length(edition)
    return Prompt(
        key=row_key(state),
        kind="row",
        seat=None,
        text="Change the row" if state.row else f"Turn up {length} tiles in a row, or let the umpire pick them",
        choices=(Choice(REVERSE, "Sell from the other end") if state.row else Choice(DEAL, "Pick for us", "roll"),),
        form={"length": length, "tiles": state.unsold(edition)},
        optional=bool(state.row),
        on_table=True,
    )


def _auction_key(state: State) -> str:
    return f"{len(state.sales)}-{state.rows}-{state.fist_entries}"


def _bid(edition: Edition, state: State, seat: str) -> Prompt:
    return Prompt(
        key=f"bid-{_auction_key(state)}-{seat}",
        kind="bid",
        seat=seat,
        text=f"Your bid for {edition.the(state.row[-1])}",
        choices=tuple(Choice(str(amount), str(amount)) for amount in range(state.purses[seat] + 1)),
        optional=seat in state.bids,
        secret=True,
        # An eager neighbor's bid must not pin down a tile that its owner is still trying out.
        checks_table=state.placing and state.sales[-1].seat == seat,
    )


def _fist_price(state: State) -> Prompt:
    # The prices on offer go up to all that anyone ever had, so that they tell nothing about a purse.
    ceiling = max(map(state.received, state.names))
    who = listed(state.names[seat] for seat in state.waiting)
    return Prompt(
        key=f"price-{_auction_key(state)}",
        kind="price",
        seat=None,
        text=f"Bid by fist: {who}",
        choices=tuple(Choice(str(amount), str(amount)) for amount in range(ceiling + 1)),
        discards=tuple(state.waiting),
        checks_table=state.placing,
    )


def _fist_owner(state: State, price: int) -> Prompt:
    waiting = state.waiting
    sizes = range(1, len(waiting) + 1) if price else (len(waiting),)
    owners = (
        Choice("+".join(seats), listed(state.names[seat] for seat in seats))
        for size in sizes
        for seats in combinations(waiting, size)
    )
    return Prompt(
        key=f"fists-{_auction_key(state)}",
        kind="fists",
        seat=None,
        text=f"Who held {coins(price)}?",
        choices=(*owners, Choice(BACK, "Another price")),
    )


def _place(edition: Edition, state: State) -> Prompt:
    sale = state.sales[-1]
    return Prompt(
        key=place_key(state),
        kind="place",
        seat=sale.seat,
        text=f"{'Move' if state.tried else 'Place'} {edition.the(sale.tile)}",
        choices=(Choice(NEXT, "Try the next spot", "roll"),) if state.stepping or not state.tried else (),
        form={"tile": sale.tile, "spots": list(_offers(edition, state))},
        optional=bool(state.tried),
        revises=(place_key(state),) if state.tried else (),
        on_table=True,
    )


def _offers(edition: Edition, state: State) -> Iterator[dict[str, Any]]:
    """Every legal spot, with what it would earn."""
    sale = state.sales[-1]
    before = standing(edition, with_tile(state, None))
    for spot in state.settled_layout(edition, sale.seat).legal_spots(sale.tile):
        after = standing(edition, with_tile(state, spot))
        gain = after.worth(sale.seat) - before.worth(sale.seat)
        yield {"x": spot.x, "y": spot.y, "turn": spot.turn, "gain": gain, "says": changes(before, after, state.names)}


def _confirm(edition: Edition, state: State) -> Prompt:
    sale = state.sales[-1]
    return Prompt(
        key=confirm_key(state),
        kind="confirm",
        seat=sale.seat,
        text="Happy with that spot?",
        choices=(Choice(DONE, "Leave it there" if state.row else "Leave it there and score the round", "confirm"),),
        optional=bool(state.row),
        checks_table=True,
        waits_for="" if state.tried else f"{state.names[sale.seat]} has yet to place {edition.the(sale.tile)}.",
    )


def status(edition: Edition, state: State) -> Status:
    if state.needs_row:
        return Status(None, f"Round {state.round}: turn up {state.row_length(edition)} tiles in a row.", "row")
    if not state.bidding:
        sale = state.sales[-1]
        if state.tried:
            return Status(sale.seat, f"{state.names[sale.seat]}: confirm to score round {state.round}.", "score")
        return Status(sale.seat, f"{state.names[sale.seat]} places {edition.the(sale.tile)}.", "place")
    if state.fist_price is not None:
        return Status(None, f"Who held {coins(state.fist_price)}?", "tie")
    if not state.bids:
        return Status(None, f"Everyone bids for {edition.the(state.row[-1])}.", "bid")
    waiting = state.waiting
    who = listed(state.names[seat] for seat in waiting)
    return Status(waiting[0] if len(waiting) == 1 else None, f"Waiting for {who} to bid, by phone or by fist.", "bid")
