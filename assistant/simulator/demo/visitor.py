"""The visitor's hand, which follows their mouse or finger."""

from dataclasses import replace

from assistant.simulator.hands import LIFT_MM
from assistant.simulator.table import SimulatedTable
from assistant.simulator.things import Hand, Thing
from i18n import tr

LET_GO_S = 5.0
"""A page that holds a thing says so every second. After this long without a word the thing goes back."""
REACH_MM = (640.0, 380.0)


class Visitor:
    """The hand of the person at the browser, which holds one thing at a time."""

    def __init__(self, table: SimulatedTable) -> None:
        self._table, self._scene = table, table.scene
        self._held: tuple[int, Thing] | None = None
        self.hand: int | None = None
        self.touched_at = -LET_GO_S
        self.has_moved = False
        """The visitor has changed the table since it last agreed with the referee, so that bots leave it alone."""

    def hold(self, key: int, x: float, y: float, now: float) -> None:
        """Raises LookupError for a thing that cannot be picked up now."""
        scene = self._scene
        if not (self._held and self._held[0] == key):
            if key not in self._table.movable() or scene[key].z:
                raise LookupError(tr("That cannot be picked up just now."))
            self.put_back()
            self._held = key, scene[key]
        if self.hand is None:
            self.hand = scene.add(Hand())
        x, y = (min(max(at, -most), most) for at, most in zip((x, y), REACH_MM, strict=True))
        scene.move(self.hand, x=x, y=y)
        scene.things[key] = replace(self._held[1], x=x, y=y, z=LIFT_MM)
        self.touched_at, self.has_moved = now, True

    def drop(self, key: int, x: float, y: float, turn: float, now: float) -> str | None:
        """Returns why the thing has gone back, if it has. One that is turned goes on turning until it has room."""
        self.hold(key, x, y, now)
        held, refusal = self._scene[key], None
        self.put_back()
        for angle in (turn, 2 * turn, 3 * turn) if turn else (0,):
            try:
                self._scene.things[key] = self._table.dropped(key, replace(held, z=0, angle=held.angle + angle))
            except LookupError as error:
                refusal = str(error)
            else:
                return None
        return refusal

    def put_back(self) -> None:
        if self._held:
            key, thing = self._held
            self._scene.things[key] = thing
        if self.hand is not None:
            self._scene.remove(self.hand)
        self._held = self.hand = None
