"""The steps of a round: the row, the auction, the placement and the score."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from assistant.games.zoo.edition import ROUNDS, Edition
from assistant.games.zoo.standing import changes, standing, with_tile
from assistant.games.zoo.state import Sale, Score, State
from assistant.games.zoo.wording import MISFITS, coins, with_number, zoo_of
from assistant.rules.contract import Step
from assistant.rules.moves import IllegalMove
from i18n import listed, tr, trn
from vision.sightings import PlacedTile


def set_row(edition: Edition, state: State, row: Sequence[str], *, dealt: bool) -> Step[State]:
    length = state.row_length(edition)
    if len(row) != length or len(set(row)) != length:
        raise IllegalMove(trn("A row has {count} tile.", "A row has {count} different tiles.", length))
    if not set(row) <= set(state.unsold(edition)):
        raise IllegalMove(tr("A row is made of tiles that have not been sold."))
    after = replace(state, row=tuple(row), dealt=dealt)
    if state.row[-1:] != after.row[-1:]:
        after = replace(after, rows=state.rows + 1, bids={}, fist_price=None)
    opening = tr("The row has changed.") if state.row else tr("Round {number} begins.", number=state.round)
    return Step(after, (opening, tr("First for sale: {tile}.", tile=edition.the(row[-1]))), moves_pieces=dealt)


def seal_bid(edition: Edition, state: State, seat: str, amount: int) -> Step[State]:
    name, purse = state.names[seat], state.purses[seat]
    if not 0 <= amount <= purse:
        raise IllegalMove(tr("You have {coins}: bid from 0 to {most}.", coins=coins(purse), most=purse))
    closed = close(edition, state) if state.placing and state.sales[-1].seat == seat else Step(state)
    news = tr("{name} has bid again.", name=name) if seat in state.bids else tr("{name} has bid.", name=name)
    state = replace(closed.state, bids={**state.bids, seat: amount})
    if state.waiting:
        return Step(state, (news,))
    return _sell(edition, state, state.bids)


def name_price(edition: Edition, state: State, price: int | None) -> Step[State]:
    """The fists are open, which ends the sealed bids. None takes the price back."""
    closed = close(edition, state) if state.placing else Step(state)
    news = (
        tr("The fists are counted again.")
        if price is None
        else tr("The highest fist holds {coins}.", coins=coins(price))
    )
    return Step(replace(closed.state, fist_price=price, fist_entries=state.fist_entries + 1), (news,))


def name_fists(edition: Edition, state: State, seats: Sequence[str], price: int) -> Step[State]:
    for seat in seats:
        if price > state.purses[seat]:
            raise IllegalMove(
                tr(
                    "{name} does not have {coins}. Count again, or bid again.",
                    name=state.names[seat],
                    coins=coins(price),
                )
            )
    return _sell(edition, state, {**state.bids, **dict.fromkeys(seats, price)})


def _sell(edition: Edition, state: State, bids: Mapping[str, int]) -> Step[State]:
    price = max(bids.values())
    highest = tuple(seat for seat in state.flagpole if bids.get(seat) == price)
    seat, tile, tie = highest[0], state.row[-1], len(highest) > 1
    name = state.names[seat]
    fits = bool(state.layout(edition, seat).legal_spots(tile))
    news = [
        tr("{name} buys {tile} for {coins}.", name=name, tile=edition.the(tile), coins=coins(price))
        if price
        else tr("{name} buys {tile} for nothing.", name=name, tile=edition.the(tile))
    ]
    if state.bids:
        amounts = listed(with_number(state.names[bidder], bids[bidder]) for bidder in sorted(bids))
        news.append(tr("The bids: {bids}.", bids=amounts))
    if tie:
        tied = listed(state.names[seat] for seat in highest)
        news.append(tr("{names} tied. {name}'s flag was higher, and goes to the bottom.", names=tied, name=name))
    if not fits:
        news.append(tr("It fits nowhere in {zoo}: put it back in the box.", zoo=zoo_of(name)))
    sale = Sale(
        tile=tile, seat=seat, price=price, bids=dict(sorted(bids.items())), sealed=bool(state.bids), set_aside=not fits
    )
    state = replace(
        state,
        flagpole=(*(other for other in state.flagpole if other != seat), seat) if tie else state.flagpole,
        purses={**state.purses, seat: state.purses[seat] - price},
        row=state.row[:-1],
        bids={},
        fist_price=None,
        sales=(*state.sales, replace(sale, tied=highest) if tie else sale),
        placing=True,
    )
    after = Step(state) if fits else close(edition, state)
    return Step(after.state, (*news, *after.news), reveals=True, important=True)


def place(edition: Edition, state: State, spot: PlacedTile | None, *, stepping: bool = False) -> Step[State]:
    """Put the tile that was just sold at a spot, move it there, or lift it."""
    sale = state.sales[-1]
    if spot and (misfit := state.settled_layout(edition, sale.seat).misfit(spot)):
        raise IllegalMove(MISFITS[misfit.why])
    after = replace(with_tile(state, spot), stepping=stepping)
    name, tile = state.names[sale.seat], edition.the(sale.tile)
    if spot == state.tried:
        return Step(after, (tr("{Tile} stays where it is.", tile=tile),))
    if spot is None:
        return Step(after, (tr("{name} lifts {tile}.", name=name, tile=tile),))
    said = (
        tr("{name} moves {tile}.", name=name, tile=tile)
        if state.tried
        else tr("{name} places {tile}.", name=name, tile=tile)
    )
    # Nobody moves visitors for a spot that is only tried, so each spot is told against the zoo without the tile.
    changed = changes(standing(edition, with_tile(state, None)), standing(edition, after), state.names)
    return Step(after, (said, *(changed or [tr("Nothing changes hands.")])))


def next_spot(edition: Edition, state: State) -> PlacedTile:
    sale = state.sales[-1]
    spots = state.settled_layout(edition, sale.seat).legal_spots(sale.tile)
    tried = state.tried
    return spots[(spots.index(tried) + 1) % len(spots)] if tried in spots else spots[0]


def close(edition: Edition, state: State) -> Step[State]:
    """End the placement, and with the row's last tile the round."""
    state = replace(state, placing=False, stepping=False)
    return Step(state) if state.row else _score(edition, state)


def confirm(edition: Edition, state: State) -> Step[State]:
    step, sale = close(edition, state), state.sales[-1]
    left = tr("{name} leaves {tile} there.", name=state.names[sale.seat], tile=edition.the(sale.tile))
    return step if step.news else Step(step.state, (left,))


def _score(edition: Edition, state: State) -> Step[State]:
    now, last = standing(edition, state), state.round == ROUNDS
    sheet = {
        seat: Score(
            visitors=now.visitors(seat),
            benches=now.benches[seat],
            trees=now.trees(seat),
            points=now.worth(seat) * state.round,
            income=0 if last else len(state.zoos[seat]),
        )
        for seat in state.names
    }
    purses = {seat: purse + sheet[seat].income for seat, purse in state.purses.items()}
    after = replace(state, scores=(*state.scores, sheet), purses=purses, dealt=False)
    points = listed(
        tr("{name} scores {points}", name=name, points=sheet[seat].points) for seat, name in state.names.items()
    )
    income = listed(
        tr("{coins} for {name}", coins=coins(sheet[seat].income), name=name) for seat, name in state.names.items()
    )
    # Translators: {scores} is a list of "Ana scores 4".
    scored = tr("Round {number}: {scores}.", number=state.round, scores=points)
    # Translators: {incomes} is a list of "2 coins for Ana".
    then = after.result.text if last else tr("Income: {incomes}.", incomes=income)
    return Step(after, (scored, then), important=True)
