"""A phone or tablet as a player has it: words to read, and controls to tap with a finger that waits for nothing."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SCRIPT = Path(__file__).with_name("device.js")
SCREENSHOTS = os.environ.get("UMPIRE_SCREENSHOTS")
"""A folder for a screenshot of each kind of moment on each kind of device."""
PARTS = {
    "headline": "h1",
    "whose": ".whose",
    "asked": "[data-main] .prompt-text",
    "main": "[data-main]",
    "steps": ".steps li",
    "rule": ".rule-now, .lesson",
    "secrets": ":is(.secrets, .zoink-pick) .zoink-card, .zoob-secret, .zoob-wishes, .zoo-purse:not(.zoo-fists *)",
    "card": ".zoob-secret .zoob-pieces",
    "flags": "[aria-label^='The flagpole'] li",
    "zoos": ".zoo-zoo .spread",
    "own_mat": ".zoink-mat:has(.you) .zoink-score",
    "lit": ".zoob-lit",
    "pawns": ".zoob-standing",
    "log": ".log li",
    "coach": "#demo-coach p",
}


@dataclass(frozen=True)
class Control:
    index: int
    label: str
    asked: str
    main: bool
    primary: bool
    repeats: bool
    on_first_screen: bool


@dataclass(frozen=True)
class Tap:
    """A control that a player goes for, and what they do to the real table when the page has taken the tap."""

    control: Control
    then: Callable[[], object] = lambda: None


class Reading:
    """What one device shows. Each of `PARTS` is an attribute, with the words of every visible element."""

    def __init__(self, controls, text, tick, parts):
        self.controls, self.text = [Control(**control) for control in controls], text
        self.tick = tick
        self.choices = [control for control in self.controls if control.main]
        self.way_back = next((it for it in self.find("Back to the table screen", main=False) if it.primary), None)
        self.__dict__.update(parts)

    def find(self, pattern, main=True):
        """The controls whose label starts like this."""
        return [control for control in (self.choices if main else self.controls) if re.match(pattern, control.label)]

    def __repr__(self):
        return f"{self.headline} {self.coach} {[control.label for control in self.choices]}"


class Device:
    """A page on which a game has begun. Its commands wait for `release`. `owner` is None if it is shared."""

    def __init__(self, page, owner=None):
        self.page, self.owner = page, owner
        page.context.add_init_script(path=SCRIPT)
        page.reload()

    def look(self, tick):
        return Reading(**self.page.evaluate("(given) => device.look(...given)", [tick, PARTS]))

    def aim(self, control):
        return self.page.evaluate("(index) => device.aim(index)", control.index)

    def tap(self, point):
        """Returns whether a control took the tap, and how many commands now wait."""
        self.page.mouse.click(*point)
        return self.page.evaluate("device.count()")

    def follow_link(self, control):
        with self.page.expect_navigation():
            self.page.mouse.click(*self.aim(control))

    def release(self):
        return self.page.evaluate("device.release()")

    def check_secrets(self, page, view, peeking=False):
        """`peeking` says that a player has asked a shared device for a secret, and not yet answered or hidden it."""
        assert self.owner or peeking or not page.secrets, f"a secret lies open on a shared device: {page.secrets}"
        for seat in view.snapshot.seats:
            secret, is_own = view.game.secrets(view.state, seat.seat), seat.name == self.owner
            if (card := secret.get("card")) and not (is_own or peeking == seat.name or seat.seat in view.state.shown):
                assert card.wild or not re.search(rf"\b{card.name}\b", page.text)
            if is_own and "purse" in secret and page.tick == view.tick and view.phase == "playing":
                assert re.findall(r"\d+", page.secrets[-1]) == [str(secret["purse"])]
            if is_own and "hand" in secret and page.secrets:
                assert set(page.secrets) == {card["title"] for card in secret["hand"]}

    def photograph(self, name, view, page):
        """Once for each kind of moment."""
        kind = view.agenda.due[0].kind if view.agenda.waiting.kind == "prompt" else view.agenda.waiting.kind
        traits = {
            "main": page.choices,
            "lit": any(it.primary for it in page.choices),
            "secret": page.secrets,
            "news": view.news,
        }
        name = "-".join([name, kind, *(trait for trait in traits if traits[trait])])
        if SCREENSHOTS and not (path := Path(SCREENSHOTS, f"{name}.png")).exists():
            self.page.screenshot(path=path)
