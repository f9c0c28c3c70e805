"""Making the state follow the table, when the players say that the table is right."""

from msgspec.structs import replace

from assistant.games.zoo import play
from assistant.games.zoo.edition import Edition
from assistant.games.zoo.layout import cells_of
from assistant.games.zoo.reading import Reading
from assistant.games.zoo.standing import changes, standing
from assistant.games.zoo.state import State
from assistant.rules.contract import Step
from assistant.rules.moves import IllegalMove
from assistant.rules.verdicts import Doubt
from i18n import tr
from vision.sightings import PlacedTile, Sighting


def adopt_table(edition: Edition, state: State, sighting: Sighting) -> Step[State]:
    """Zoos become what they are seen to be, even against the rules of placing. Coins and past scores stay."""
    before = standing(edition, state)
    # A tile that is not seen may only be covered. It counts as lost when that is the very thing that was asked.
    lost = isinstance(Reading(edition, state, sighting).verdict(), Doubt)
    state = _with_start_tiles(Reading(edition, state, sighting))
    state = _with_tile_bought(Reading(edition, state, sighting))
    reading = Reading(edition, state, sighting)
    state = replace(state, zoos=_zoos(reading, drop_unseen=lost))
    news = (tr("The umpire follows the table."), *changes(before, standing(edition, state), state.names))
    if state.row_is_open and len(reading.row) == state.row_length(edition) and set(reading.row) != set(state.row):
        step = play.set_row(edition, state, reading.row, dealt=False)
    elif reading.bought and (reading.bought in reading.seen or not _has_room(edition, state)):
        step = play.close(edition, state)
    else:
        step = Step(state)
    return Step(step.state, news + step.news)


def _has_room(edition: Edition, state: State) -> bool:
    sale = state.sales[-1]
    return bool(state.settled_layout(edition, sale.seat).legal_spots(sale.tile))


def _with_start_tiles(reading: Reading) -> State:
    """A player's first tile at a start tile without tiles means that they sit at that one."""
    state = reading.state
    if reading.bought not in reading.seen:
        return state
    seat, start = state.sales[-1].seat, reading.seen[reading.bought][0]
    other = reading.owners.get(start)
    if state.settled(seat) or (other and state.settled(other)):
        return state
    return replace(state, starts={**state.starts, **({other: state.starts[seat]} if other else {}), seat: start})


def _with_tile_bought(reading: Reading) -> State:
    """When the buyer placed another tile than the one sold, that one was sold, and the two change places."""
    state, bought = reading.state, reading.bought
    unsold = [tile for tile in reading.strays if tile in state.unsold(reading.edition)]
    if not unsold:
        return state
    places = [reading.seen[tile][0] for tile in unsold]
    if bought is None or bought in reading.seen or places != [state.starts[state.sales[-1].seat]]:
        raise IllegalMove(
            tr("Nobody has paid for {tile}. Enter its auction first.", tile=reading.edition.the(unsold[0]))
        )
    return replace(
        state,
        zoos={seat: state.settled(seat) for seat in state.names},
        sales=(*state.sales[:-1], replace(state.sales[-1], tile=unsold[0])),
        row=tuple(bought if tile == unsold[0] else tile for tile in state.row),
        rows=state.rows + 1,
        bids={},
    )


def _zoos(reading: Reading, *, drop_unseen: bool) -> dict[str, tuple[PlacedTile, ...]]:
    state, the = reading.state, reading.edition.the
    zoos = {
        seat: [spot for spot in state.zoos[seat] if spot.tile not in reading.seen]
        if not (drop_unseen and start in reading.zoos)
        else []
        for seat, start in state.starts.items()
    }
    for tile, (start, spot) in reading.seen.items():
        if spot is None:
            raise IllegalMove(tr("{Tile} lies between two spots. Push it into one of them first.", tile=the(tile)))
        if start not in reading.owners:
            raise IllegalMove(tr("{Tile} lies in a zoo that belongs to nobody.", tile=the(tile)))
        zoos[reading.owners[start]].append(spot)
    for placed in zoos.values():
        cells = [(0, 0), (1, 0), *(cell for spot in placed for cell in cells_of(spot))]
        if len(set(cells)) < len(cells):
            raise IllegalMove(tr("Two tiles cannot lie on top of each other."))
    sold = [sale.tile for sale in state.sales]
    return {seat: tuple(sorted(placed, key=lambda spot: sold.index(spot.tile))) for seat, placed in zoos.items()}
