"""What the panel shows and sounds for each view."""

from assistant.panel import Display, Panel, Sound
from assistant.referee import View


def display(view: View) -> Display:
    match = view.snapshot.match
    if match is None:
        return Display("fault" if view.camera.state == "trouble" else "ready")
    outcome = view.game.outcome(view.state)
    seats = outcome.winners if outcome else view.agenda.waiting.seats
    return Display("playing", match.die.face, match.die.serial, frozenset(map(int, seats)))


def sound(before: View, view: View) -> Sound | None:
    if (before.phase, view.phase) == ("playing", "over"):
        return "win"
    if view.call and view.call.kind == "foul" and not (before.call and before.call.id == view.call.id):
        return "call"
    return None


class PanelOutput:
    """A listener that shows each of the referee's views on the panel."""

    def __init__(self, panel: Panel, view: View) -> None:
        self._panel = panel
        self._shown = view

    def __call__(self, view: View) -> None:
        self._panel.show(display(view))
        if tune := sound(self._shown, view):
            self._panel.sound(tune)
        self._shown = view
