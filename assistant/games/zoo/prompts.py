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
from i18n import listed, tr, trn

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
    turn_up = trn(
        "Turn up {count} tile, or let the umpire pick it",
        "Turn up {count} tiles in a row, or let the umpire pick them",
        length,
    )
    return Prompt(
        key=row_key(state),
        kind="row",
        seat=None,
        text=tr("Change the row") if state.row else turn_up,
        choices=(
            Choice(REVERSE, tr("Sell from the other end")) if state.row else Choice(DEAL, tr("Pick for us"), "roll"),
        ),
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
        text=tr("Your bid for {tile}", tile=edition.the(state.row[-1])),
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
        text=tr("Bid by fist: {names}", names=who),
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
        text=tr("Who held {coins}?", coins=coins(price)),
        choices=(*owners, Choice(BACK, tr("Another price"))),
    )


def _place(edition: Edition, state: State) -> Prompt:
    sale = state.sales[-1]
    tile = edition.the(sale.tile)
    return Prompt(
        key=place_key(state),
        kind="place",
        seat=sale.seat,
        text=tr("Move {tile}", tile=tile) if state.tried else tr("Place {tile}", tile=tile),
        choices=(Choice(NEXT, tr("Try the next spot"), "roll"),) if state.stepping or not state.tried else (),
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
    unplaced = tr("{name} has yet to place {tile}.", name=state.names[sale.seat], tile=edition.the(sale.tile))
    return Prompt(
        key=confirm_key(state),
        kind="confirm",
        seat=sale.seat,
        text=tr("Happy with that spot?"),
        choices=(
            Choice(DONE, tr("Leave it there") if state.row else tr("Leave it there and score the round"), "confirm"),
        ),
        optional=bool(state.row),
        checks_table=True,
        waits_for="" if state.tried else unplaced,
    )


def status(edition: Edition, state: State) -> Status:
    if state.needs_row:
        text = trn(
            "Round {number}: turn up {count} tile.",
            "Round {number}: turn up {count} tiles in a row.",
            state.row_length(edition),
            number=state.round,
        )
        return Status(None, text, "row")
    if not state.bidding:
        sale = state.sales[-1]
        name = state.names[sale.seat]
        if state.tried:
            text = tr("{name}: confirm to score round {number}.", name=name, number=state.round)
            return Status(sale.seat, text, "score")
        return Status(sale.seat, tr("{name} places {tile}.", name=name, tile=edition.the(sale.tile)), "place")
    if state.fist_price is not None:
        return Status(None, tr("Who held {coins}?", coins=coins(state.fist_price)), "tie")
    if not state.bids:
        return Status(None, tr("Everyone bids for {tile}.", tile=edition.the(state.row[-1])), "bid")
    waiting = state.waiting
    text = tr("Waiting for {names} to bid, by phone or by fist.", names=listed(state.names[seat] for seat in waiting))
    return Status(waiting[0] if len(waiting) == 1 else None, text, "bid")
