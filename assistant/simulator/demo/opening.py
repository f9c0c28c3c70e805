"""Getting a game going before the visitor arrives, so that they can play at once."""

from dataclasses import dataclass

from assistant.games import GAMES
from assistant.simulator.phones import NAMES, Phones
from assistant.simulator.stages import stage_for

VISITOR = "1"
"""Their seat, at the bottom of the table. It belongs to an idle bot until they arrive."""
USUAL_GAME, USUAL_PLAYERS = "zoink", 3


@dataclass(frozen=True)
class Wish:
    """What the command line asks for. None leaves it open."""

    game: str | None = None
    players: int | None = None
    autoplay: bool = False


def open_game(phones: Phones, wish: Wish) -> bool:
    """Go on with the unfinished game that was found, unless another is wished for. Returns whether it is new."""
    view = phones.view
    match, seats = view.snapshot.match, view.snapshot.seats
    if match and view.phase == "playing" and wish.game in (None, match.game) and wish.players in (None, len(seats)):
        for seat in seats if wish.autoplay else ():
            phones.send(seat.seat, "leave", seat=seat.seat)
        return False
    if match:
        phones.send(seats[0].seat, "end", game=match.id)
    for seat in seats:
        phones.send(seat.seat, "leave", seat=seat.seat)
    game = GAMES[wish.game or USUAL_GAME]
    for number, name in list(NAMES.items())[: wish.players or USUAL_PLAYERS]:
        phones.send(number, "sit", name=name, seat=number, bot=True)
    options = {option.key: stage_for(game.name).demo_options.get(option.key) for option in game.options}
    phones.send(VISITOR, "choose", game=game.name, options=options, pieces={}, strict=True)
    phones.send(VISITOR, "start")
    return True


def fill_gaps(phones: Phones) -> None:
    """Seat bots between the players in the lobby: the virtual table has no empty chairs."""
    taken = {seat.seat: seat.name for seat in phones.view.snapshot.seats}
    for seat in NAMES:
        if taken and seat < max(taken) and seat not in taken:
            name = next(name for name in NAMES.values() if name not in taken.values())
            phones.send(seat, "sit", name=name, seat=seat, bot=True)
            return
