"""Getting a game going before the visitor arrives, so that they can play at once."""

from dataclasses import dataclass

from assistant.rules.contract import Games
from assistant.simulator.phones import NAMES, Phones
from assistant.simulator.table import table_type

VISITOR = "1"
"""Their seat, at the bottom of the table. It belongs to an idle bot until they arrive."""
USUAL_PLAYERS = 3


@dataclass(frozen=True)
class DemoRequest:
    """What the command line asks for. None leaves it open."""

    game: str | None = None
    players: int | None = None
    autoplay: bool = False


def open_game(phones: Phones, games: Games, request: DemoRequest) -> bool:
    """Go on with the unfinished game that was found, unless another is asked for. Returns whether it is new."""
    screen = phones.screen()
    found, seats = screen.game, list(screen.names)
    is_wanted = request.game in (None, found.get("name")) and request.players in (None, len(seats))
    goes_on = screen.json["phase"] == "playing" and is_wanted
    if found and not goes_on:
        phones.send(seats[0], "end", game=found["id"])
    for seat in seats if request.autoplay or not goes_on else ():
        phones.send(seat, "leave", seat=seat)
    if goes_on:
        return False
    game = games[request.game or next(iter(games))]
    for number, name in list(NAMES.items())[: request.players or min(USUAL_PLAYERS, game.seats[-1])]:
        phones.send(number, "sit", name=name, seat=number, bot=True)
    options = {option.key: table_type(game).demo_options.get(option.key) for option in game.options}
    phones.send(VISITOR, "choose", game=game.name, options=options, pieces={}, strict=True)
    phones.send(VISITOR, "start")
    return True


def fill_gaps(phones: Phones) -> None:
    """Seat bots between the players in the lobby: the virtual table has no empty chairs."""
    taken = phones.screen().names
    for seat in NAMES:
        if taken and seat < max(taken) and seat not in taken:
            name = next(name for name in NAMES.values() if name not in taken.values())
            phones.send(seat, "sit", name=name, seat=seat, bot=True)
            return
