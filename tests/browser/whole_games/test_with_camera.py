"""Whole games in the demo, with its real camera code, by a visitor who does what the coach says."""

import math
import re
import time
from collections import Counter
from random import Random

import pytest

from assistant.cli import demo as command
from assistant.simulator.demo.lobby import DemoRequest
from assistant.simulator.demo.loop import Demo
from tests.browser.phones import HOST, thorough
from tests.browser.whole_games.devices import Device
from tests.browser.whole_games.players import NAME, NAMES, PLAYERS, color_in, counts_in, short_zoob

SEED = 44
STALLED_S = 90
"""The camera runs in real time, also on a busy machine."""
TRY_AGAIN_S = 5
HURRY = {
    "assistant.simulator.demo.bots.THINK_S": 0.1,
    "assistant.simulator.demo.bots.SECOND_THOUGHTS_S": 0.3,
    "assistant.simulator.demo.bots.CALM_MM_PER_S": 2500.0,
    "assistant.referee.announcements.NOTICE_S": 0.5,
    "assistant.games.zoink.simulator.ZoinkTable.demo_options": {"trios": 2, "turn_limit": 20},
}
THINGS = """() => [...document.querySelectorAll(".demo-thing")].map((thing) => {
    const { x, y } = thing.getBoundingClientRect();
    const box = thing.firstChild.getBoundingClientRect();
    return { name: thing.dataset.name, movable: "movable" in thing.dataset, at: [x, y], box };
})"""


class Visitor:
    """Ana, who reads the coach and the game's page, and looks at the virtual table."""

    def __init__(self, device, players):
        self.device, self.players, self.random, self.tally = device, players, players.random, Counter()
        self.things, self.moment, self.waits_at, self.waits_until = [], None, None, 0.0

    def play(self, page):
        """Having done as she was told, she waits for the words to change. Only a button is tried again."""
        self.things = self.device.page.evaluate(THINGS)
        self.moment = page.headline, page.log, [control.label for control in page.controls if control.primary]
        is_waiting = self.moment == self.waits_at and time.monotonic() < self.waits_until
        if is_waiting or not page.coach or any(thing["name"] == "hand" for thing in self.things):
            return
        lit = [control for control in page.find("Roll / draw|Confirm", main=False) if control.primary]
        if overrule := page.find("(I|No, i)gnore the camera"):
            self.tally["overruled"] += 1
            self.tap(overrule[0])
        elif lit and self.tally["turns"] == 1 and not self.tally["cheats"]:
            self.tally["cheats"] += 1
            self.cheat() or self.tap(lit[0])
        elif lit:
            self.tally["turns"] += 1
            self.tap(lit[0], *(page.choices if self.random.random() < 0.3 and len(page.choices) == 1 else ()))
        elif "Move it by dragging" in page.coach[0]:
            self.move(page) or self.tap(page.find("Do it for me", main=False)[0])
        elif "Answer on the game's page" in page.coach[0] and page.choices:
            self.tap(self.random.choice(page.find("Yes|Bid [0-3] ") or page.choices))

    def tap(self, *controls):
        """With two controls, the panel's button and the page's are pressed at once."""
        points = [self.device.aim(control) for control in controls]
        self.tally["simultaneous"] += len(points) > 1
        if not sum(self.device.tap(point)[0] for point in points):
            return
        self.device.release()
        self.waits_at, self.waits_until = self.moment, time.monotonic() + TRY_AGAIN_S
        if self.random.random() < 0.4:
            self.tally["double taps"] += 1
            assert self.device.tap(points[0]) == [0, 0]

    def sheet(self, name):
        return next((thing["box"] for thing in self.things if re.search(rf"\b{name}$", thing["name"])), None)

    def pieces_on(self, name):
        box = self.sheet(name)
        loose = (thing for thing in self.things if thing["movable"])
        return [
            it for it in loose if box["left"] < it["at"][0] < box["right"] and box["top"] < it["at"][1] < box["bottom"]
        ]

    def drag(self, thing, name, across=0.5, down=0.5):
        mouse, box = self.device.page.mouse, self.sheet(name)
        mouse.move(*thing["at"])
        mouse.down()
        mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=2)
        mouse.up()
        self.device.page.locator(".carried").wait_for(state="detached")
        self.things = self.device.page.evaluate(THINGS)
        self.tally["drags"] += 1
        self.waits_at, self.waits_until = self.moment, math.inf
        return True

    def cheat(self):
        """Help herself to a piece, where there are pieces."""
        return self.sheet("mat 1") and self.drag(self.pieces_on("box" if self.sheet("box") else "mat 2")[0], "mat 1")

    def move(self, page):
        """Make the move by hand, if the words say enough for that."""
        words = page.headline[0]
        if "center" in words:
            own = color_in(page.own_mat[0])
            steps = [("mat 1", "mat center", min)] * ("put" in words or "swap" in words)
            steps += [("mat center", "mat 1", max)] * ("take" in words or "swap" in words)
            for source, target, best in steps * (1 if "swap" in words else int(re.search(r"\d", words)[0])):
                self.drag(best(self.pieces_on(source), key=lambda it: own in it["name"]), target)
            return True
        if page.card:
            needs = counts_in(page.card[0].partition("missing")[2])
            if re.match(r"Ana, move \d", words):
                board = self.players.game.reference
                self.players.cards["Ana"] = needs
                goal = max(page.lit, key=lambda it: self.players.worth("Ana", self.players.game.board[it]))
                space, pawn = self.players.game.board[goal], f"pawn {page.pawns[0]}"
                pawn = next(thing for thing in self.things if thing["name"] == pawn)
                return self.drag(pawn, "board", space.x / board.width_mm, space.y / board.height_mm)
            if found := re.match(r"Ana, take (?:a (\w+)|any) ZOOB from the box", words):
                wanted = [found[1]] if found[1] else needs
                return self.drag(max(self.pieces_on("box"), key=lambda it: color_in(it["name"]) in wanted), "mat 1")
        return False


@thorough
@pytest.mark.parametrize("game", PLAYERS)
def test_a_visitor_who_follows_the_coach_plays_to_the_right_winner(phone, tmp_path, monkeypatch, game):
    demos = []
    monkeypatch.setattr(command, "Demo", lambda *given: demos.append(Demo(*given)) or demos[0])
    monkeypatch.setattr("assistant.storage.game_store.shipped", lambda games: short_zoob())
    for name, value in HURRY.items():
        monkeypatch.setattr(name, value)
    with command.running(DemoRequest(game, 2), SEED, tmp_path, "127.0.0.1", 0) as (umpire, _):
        referee = umpire.referee_thread
        device = Device(phone(f"http://{HOST}:{umpire.port}/", width=1280, height=800), "Ana")
        visitor = Visitor(device, PLAYERS[game](["Ana", "Ben"], Random(SEED), referee.current.game))
        version, changed_at, calls = 0, 0.0, {}
        while (view := referee.current).phase == "playing":
            if view.version != version:
                version, changed_at = view.version, time.monotonic()
            page = device.look(view.tick)
            assert time.monotonic() - changed_at < STALLED_S, f"the game has stalled at {page}"
            device.photograph(f"{game}-demo", view, page)
            device.check_secrets(page, view)
            calls |= {view.call.id: view.call.text} if view.call else {}
            visitor.play(page)
            device.page.wait_for_timeout(150)

        table, screen = demos[0]._session.table, demos[0]._session.screen
        print(game, dict(visitor.tally), calls, view.agenda.waiting.text)
        assert len(calls) == visitor.tally["overruled"] == (game != "zoo"), calls
        assert table.matches(screen)
        winners = view.game.outcome(view.state).winners
        if game == "zoob":
            assert [table.equipment.spaces()[view.state.colors[seat]] for seat in winners] == ["finish"]
            assert (
                Counter(table.equipment.owned()[winners[0]]) == view.game.secrets(view.state, winners[0])["card"].pieces
            )
        else:
            assert list(winners) == list(table.winners(screen))
        assert re.findall(NAME, device.look(view.tick).headline[0]) == [NAMES[seat] for seat in winners]
