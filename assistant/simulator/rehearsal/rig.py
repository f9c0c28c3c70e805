"""The real watcher and the real referee, wired to the virtual camera on a simulated clock."""

from collections.abc import Callable
from random import Random
from typing import Any

from assistant.games import GAMES, Player, Setup
from assistant.referee import Referee, Refused, View
from assistant.rules.box import Box
from assistant.rules.contract import Game
from assistant.rules.moves import Button
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.hands import FRAME_S
from assistant.simulator.phones import NAMES, Phones
from assistant.simulator.rehearsal.mishaps import Mishaps
from assistant.simulator.rehearsal.players import Players
from assistant.simulator.rehearsal.tally import Tally
from assistant.simulator.room import furnish
from assistant.simulator.scene import Scene
from assistant.simulator.stage import Options
from assistant.simulator.stages import stage_for
from assistant.storage import boxes
from assistant.storage.journal import Journal
from vision.frames import Frame
from vision.watcher import Watcher


class DirectLine:
    """The referee without its thread."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @property
    def current(self) -> View:
        return self._referee.view

    def send(self, device: str, command: object) -> str | None:
        try:
            self._referee.send(device, command)
        except Refused as refusal:
            return str(refusal)
        return None

    def press(self, button: Button) -> None:
        self._referee.press(button)


def _has_room(rules: Game[Any], players: int) -> bool:
    """A family's box may have fewer STARTs or start tiles than the game has seats."""
    seated = tuple(Player(seat, NAMES[seat]) for seat in list(NAMES)[:players])
    return not rules.propose(Setup(seated)).problems


def rehearse(
    game: str,
    seed: int,
    *,
    options: Options | None = None,
    box: Box | None = None,
    printed: Box | None = None,
    spoil: Callable[[Frame], Frame] = lambda frame: frame,
) -> Tally:
    """Play one game. The seed decides everything, and in turn every number of players.

    `options` take the place of the seed's. `spoil` stands between camera and watcher,
    to find out what a bad camera does to the figures. The referee plays with `box`, or our own.
    `printed` is the same box with the pictures that lie on the table, if they are not those that it was taught.
    """
    now, tally = 0.0, Tally()
    shipped = boxes.shipped(GAMES) | ({game: box} if box else {})
    kind, rng = stage_for(game), Random(f"{game} {seed}")
    rules = GAMES[game](printed or shipped.get(game))
    possible = [count for count in rules.seats if count == rules.seats[0] or _has_room(rules, count)]
    seats = possible[seed % len(possible)]
    scene = Scene(rng)
    stage = kind(scene, rules, seats, kind.any_options(rng, seats) if options is None else options)
    furnish(scene, stage.bounds)
    camera, watcher, mishaps = VirtualCamera(scene, lambda: now, seed), Watcher(), Mishaps(scene)
    referee = Referee(GAMES, Journal(None), clock=lambda: now, boxes=shipped, seed=f"rehearsal {seed}")

    def note(words: str) -> None:
        tally.incidents.append(f"seed {seed}, at {now:.1f} s: {words}")

    players = Players(stage, Phones(DirectLine(referee)), mishaps, tally, note)
    for _ in players.play():
        mishaps.step()
        now += FRAME_S
        referee.see(watcher.see(spoil(camera.capture()), referee.watch))
        players.listen()
    return tally
