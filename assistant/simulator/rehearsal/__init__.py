"""Bots play whole games on the simulator while the real camera code and referee follow, on a simulated clock."""

from collections.abc import Collection
from random import Random
from typing import Any

from assistant.referee import Referee
from assistant.rules.box import Box
from assistant.rules.contract import Game, GameType
from assistant.rules.setup import Player, Setup
from assistant.simulator.camera import VirtualPiCamera
from assistant.simulator.hands import FRAME_S
from assistant.simulator.phones import NAMES, DirectLink, Phones
from assistant.simulator.rehearsal.disturbances import Disturbances
from assistant.simulator.rehearsal.players import RehearsalBots
from assistant.simulator.rehearsal.tally import Tally
from assistant.simulator.room import furnish
from assistant.simulator.scene import Scene
from assistant.simulator.table import Options, table_type
from assistant.storage import boxes
from assistant.storage.journal import Journal
from vision.sightings import Sighting
from vision.watcher import Watcher

__all__ = ["Rehearsal", "Tally", "rehearse"]


class Rehearsal:
    """One game. The seed decides everything, and in turn every number of players.

    `options` take the place of the seed's. The referee plays with `box`, or our own. `printed` is the same box with
    the pictures that lie on the table, if they are not those that it was taught. `conditions` are keys of
    `CONDITIONS`.
    """

    def __init__(
        self,
        game: GameType,
        seed: int,
        *,
        options: Options | None = None,
        box: Box | None = None,
        printed: Box | None = None,
        conditions: Collection[str] = (),
    ) -> None:
        self.seed, self.now = seed, 0.0
        games, kind, rng = {game.name: game}, table_type(game), Random(f"{game.name} {seed}")
        in_play = boxes.shipped(games) | ({game.name: box} if box else {})
        rules = game(printed or in_play.get(game.name))
        possible = [count for count in rules.seats if count == rules.seats[0] or _has_room(rules, count)]
        players = possible[seed % len(possible)]
        options = kind.random_options(rng, players) if options is None else options
        self.table = kind(Scene(rng, conditions=conditions), rules, players, options)
        furnish(self.table.scene, self.table.bounds)
        self.camera, self.watcher = VirtualPiCamera(self.table.scene, lambda: self.now, seed), Watcher()
        self.referee = Referee(games, Journal(None), clock=lambda: self.now, boxes=in_play, seed=f"rehearsal {seed}")

    def see(self) -> Sighting:
        """One frame's way from the table to the referee."""
        return self.watcher.see(self.camera.capture(), self.referee.watch)

    def run(self) -> Tally:
        tally, room = Tally(), Disturbances(self.table.scene)

        def note(words: str) -> None:
            tally.incidents.append(f"seed {self.seed}, at {self.now:.1f} s: {words}")

        bots = RehearsalBots(self.table, Phones(DirectLink(self.referee)), room, tally, note)
        for _ in bots.play():
            room.step()
            self.now += FRAME_S
            self.referee.see(self.see())
            bots.read_screen()
        return tally


def rehearse(
    game: GameType, seed: int, box: Box | None = None, printed: Box | None = None, conditions: Collection[str] = ()
) -> Tally:
    return Rehearsal(game, seed, box=box, printed=printed, conditions=conditions).run()


def _has_room(rules: Game[Any], players: int) -> bool:
    """A family's box may have parts for fewer players than the game has seats."""
    seated = tuple(Player(seat, NAMES[seat]) for seat in list(NAMES)[:players])
    return not rules.propose(Setup(seated)).problems
