"""Whole games by players who only press their screen's main control, with double and simultaneous taps mixed in."""

import re
from collections import Counter
from random import Random

import pytest

from assistant.games import GAMES
from tests.browser.phones import thorough
from tests.browser.tables import add_guest, open_table, sit
from tests.browser.whole_games.devices import Device
from tests.browser.whole_games.players import NAME, NAMES, PLAYERS, short_zoob

OPTIONS = {"zoink": {"trios": 2, "turn_limit": 20, "choose_from_hand": True}}
SETTINGS = ("phones", "shared phone", "table screen")
QUICK = (("zoink", "shared phone"), ("zoob", "phones"))
DOUBLE_SHARE, RIVAL_SHARE = 0.4, 0.6
STEP_S = 2.0
MOST_STEPS = 1000
MOST_IDLE_STEPS = 12
"""Taps in a row that send nothing, such as to look at a hand or to try another spot."""


class Evening:
    """Takes the players' taps to their devices, and watches that the referee makes of them what they meant."""

    def __init__(self, name, table, devices, players):
        self.name, self.table, self.devices, self.players = name, table, devices, players
        self.random, self.tally = players.random, Counter()
        self.peeking, self.out_of_sight = False, set()

    def look(self, device):
        page, view = device.look(self.table.view["tick"]), self.table.referee_thread.current
        waiting = view.agenda.waiting
        device.photograph(self.name, view, page)
        device.check_secrets(page, view, self.peeking)
        assert view.call is None, "pressing main controls never leads to a question"
        assert page.headline == [waiting.text]
        assert page.rule or waiting.kind != "prompt"
        if page.choices and waiting.kind == "prompt" and not page.way_back:
            first = max(page.choices, key=lambda control: control.primary)
            self.out_of_sight |= set() if first.on_first_screen else {first.label}
        assert not re.search("camera|panel", page.text, re.IGNORECASE)
        return page

    def touch(self, device, control):
        """One careful tap, outside the main control."""
        if control.label in ("My cards or coins", "Back to the table screen") or "take this screen" in control.label:
            device.follow_link(control)
        else:
            assert device.tap(device.aim(control)) == [1, 0]

    def look_at_cards(self):
        """In ZOOB, each player has to find their card."""
        for name in self.players.names:
            device = next(device for device in self.devices if device.owner in (name, None))
            for label in ("My cards or coins", f"{name}, tap to look", "Hide again", "Back to the table screen"):
                self.peeking = label == "Hide again" and name
                page = self.look(device)
                if page.card:
                    self.players.learn_card(name, page)
                for control in page.find(label, main=False):
                    self.touch(device, control)

    def step(self):
        """Everyone who has something to do does it. Returns whether the referee took a command."""
        pages = {device: self.look(device) for device in self.devices}
        for device, page in pages.items():
            if page.way_back:
                return self.touch(device, page.way_back)
        taps = {device: self.players.choose(page, device.owner) for device, page in pages.items() if page.choices}
        assert taps, f"nobody has anything to do: {pages}"
        order = self.random.sample(list(taps), len(taps))
        first = taps[order[0]]
        if "take this screen" in first.control.label:
            return self.touch(order[0], first.control)
        return self.tap_at_once([(device, pages[device], taps[device]) for device in order])

    def tap_at_once(self, aimed):
        """Some fingers land before any page has heard of the others, and some just after their page has changed."""
        points = {device: device.aim(tap.control) for device, _, tap in aimed}
        cut = self.random.randint(1, len(aimed))
        accepted = []
        for group in (aimed[:cut], aimed[cut:]):
            sent = [(device, self.put_finger(device, page, tap, points[device])) for device, page, tap in group]
            for device, taps in sent:
                refusals = device.release()
                for tap, refusal in zip(taps, refusals, strict=True):
                    assert refusal is None or accepted, f"{tap}: {refusal}"
                    self.tally["refused" if refusal else "commands"] += 1
                    if not refusal:
                        accepted.append(tap.then())
                if taps and self.random.random() < DOUBLE_SHARE:
                    self.tally["double taps"] += 1
                    assert device.tap(points[device]) == [0, 0], f"the second tap on {taps[0]} hit what came next"
        self.tally["simultaneous"] += len(aimed) > 1
        return bool(accepted)

    def put_finger(self, device, page, tap, point):
        """Returns the tap behind each command that now waits."""
        rival = device.owner is None and self.random.random() < RIVAL_SHARE and self.players.rival(page, tap)
        rival_point = rival and device.aim(rival.control)
        took, commands = device.tap(point)
        if took:
            self.peeking = not commands and (self.peeking or "tap to look" in tap.control.label)
        if took and not commands:
            tap.then()
        taps = [tap] * commands
        if rival and commands:
            self.tally["simultaneous"] += 1
            taps += [rival] * (device.tap(rival_point)[1] - commands)
        elif took and (commands or not tap.control.repeats) and self.random.random() < DOUBLE_SHARE:
            self.tally["double taps"] += 1
            took_again, waiting = device.tap(point)
            assert waiting == commands, f"a double tap has sent {tap} twice"
            assert tap.control.repeats or not took_again, f"the second tap on {tap} was taken"
        return taps


@pytest.mark.parametrize(
    ("game", "setting"),
    [pytest.param(game, it, marks=() if (game, it) in QUICK else thorough) for game in PLAYERS for it in SETTINGS],
)
def test_main_controls_play_a_game_to_the_right_winner(serve, phone, game, setting):
    names, steps = list(NAMES.values()), 0
    with open_table("whole", short_zoob(), clock=lambda: steps * STEP_S) as table:
        url = serve(table.app)
        table.send("anyone", do="choose", game=game, options=OPTIONS.get(game, {}))
        if setting == "table screen":
            pages = {None: phone(f"{url}/screen", width=1024, height=768)}
        else:
            pages = {name: phone(f"{url}/?code={table.code}") for name in (names if setting == "phones" else [None])}
        for name in names:
            page = pages.get(name) or pages[None]
            (sit if setting == "phones" or (setting, name) == ("shared phone", names[0]) else add_guest)(page, name)
        page.get_by_role("button", name=f"Start {GAMES[game].title}").click()
        table.until(lambda view: view["game"])
        devices = [Device(page, owner) for owner, page in pages.items()]
        players = PLAYERS[game](names, Random(f"{game} {setting}"), table.referee_thread.current.game)
        evening, last_command = Evening(f"{game}-{setting}", table, devices, players), 0
        if game == "zoob":
            evening.look_at_cards()
        while table.view["phase"] == "playing":
            steps += 1
            last_command = steps if evening.step() else last_command
            assert steps - last_command < MOST_IDLE_STEPS, "the game has stalled"
            assert steps < MOST_STEPS, "the game goes round in circles"

        players.check(table.referee_thread.current.state)
        assert [NAMES[seat] for seat in table.view["game"]["outcome"]["winners"]] == players.winners
        for device in devices:
            assert re.findall(NAME, evening.look(device).headline[0]) == players.winners
        assert evening.tally["double taps"]
        print(evening.name, dict(evening.tally), table.view["waiting"]["text"])
        assert not evening.out_of_sight, "these main controls took scrolling"
