"""The real watcher and the real referee, wired to the virtual camera on a simulated clock."""

from collections.abc import Callable
from random import Random

from assistant import boxes
from assistant.games import GAMES
from assistant.games.moves import Button
from assistant.journal import Journal
from assistant.referee import Referee, Refused, View
from assistant.virtual.camera import VirtualCamera
from assistant.virtual.hands import FRAME_S
from assistant.virtual.phones import Phones
from assistant.virtual.rehearsal.mishaps import Mishaps
from assistant.virtual.rehearsal.players import Players
from assistant.virtual.rehearsal.tally import Tally
from assistant.virtual.room import furnish
from assistant.virtual.scene import Scene
from assistant.virtual.stage import Options
from assistant.virtual.stages import stage_for
from vision.frames import Frame
from vision.watching import Watcher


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


def rehearse(
    game: str,
    seed: int,
    *,
    options: Options | None = None,
    spoil: Callable[[Frame], Frame] = lambda frame: frame,
) -> Tally:
    """Play one game. The seed decides everything, and in turn every number of players.

    `options` take the place of the seed's. `spoil` stands between camera and watcher,
    to find out what a bad camera does to the figures.
    """
    now, tally = 0.0, Tally()
    shipped, kind, rng = boxes.shipped(), stage_for(game), Random(f"{game} {seed}")
    rules = GAMES[game](shipped.get(game))
    seats = rules.seats[seed % len(rules.seats)]
    scene = Scene(rng)
    stage = kind(scene, rules, seats, kind.any_options(rng, seats) if options is None else options)
    furnish(scene, stage.bounds)
    camera, watcher, mishaps = VirtualCamera(scene, lambda: now, seed), Watcher(), Mishaps(scene)
    referee = Referee(Journal(None), clock=lambda: now, boxes=shipped, seed=f"rehearsal {seed}")

    def note(words: str) -> None:
        tally.incidents.append(f"seed {seed}, at {now:.1f} s: {words}")

    players = Players(stage, Phones(DirectLine(referee)), mishaps, tally, note)
    for _ in players.play():
        mishaps.step()
        now += FRAME_S
        referee.see(watcher.see(spoil(camera.capture()), referee.watch))
        players.listen()
    return tally
