"""Whatever happened before, the players can finish the game on their phones, even against a camera that stays wrong.

`UMPIRE_EXAMPLES=500 pytest tests/assistant/referee/test_never_stuck.py` searches longer.
"""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from assistant.games import GAMES, Chance, IllegalMove, Move
from assistant.referee import Referee, Refused
from assistant.referee.agenda import prompt_id
from assistant.storage import boxes
from assistant.storage.journal import Journal
from tests.games.playing import NAMES
from vision.sightings import Sighting

BOXES = boxes.shipped(GAMES)
SHORT = {"zoink": {"trios": 2, "turn_limit": 20}}
MOST_STEPS = 3000
picks = st.integers(0, 999)


def pick(items, number):
    return items[number % len(items)]


class Evening(RuleBasedStateMachine):
    game = "zoink"

    @initialize(seed=picks, players=st.integers(2, 3), strict=st.booleans(), head_start=st.integers(0, 40))
    def sit_down(self, seed, players, strict, head_start):
        self.now, self.random, self.journal, self.seen, self.version = 0.0, Random(seed), Journal(None), None, 0
        self.restart()
        for seat in range(1, min(players, GAMES[self.game].seats[-1]) + 1):
            self.referee.send(str(seat), {"do": "sit", "name": NAMES[seat - 1]})
        switches = [option.key for option in GAMES[self.game].options if not option.values]
        options = {key: self.random.random() < 0.3 for key in switches} | SHORT.get(self.game, {})
        self.referee.send("1", {"do": "choose", "game": self.game, "options": options, "strict": strict})
        self.referee.send("1", {"do": "start"})
        self.tables = [Sighting()]
        for _ in range(head_start):
            self.play_on()

    @property
    def view(self):
        return self.referee.view

    def send(self, seat, **command):
        with suppress(Refused):
            self.referee.send(seat or "1", command)

    def answer(self, prompt, value):
        self.send(prompt.seat, do="answer", prompt=prompt_id(self.view.snapshot.match, prompt), value=value)

    def wait(self, seconds):
        for step in (0.1, seconds):
            self.now += step
            self.referee.see(replace(self.seen, taken_at=self.now)) if self.seen else self.referee.tick()

    def next_move(self):
        for prompt in self.view.prompts:
            if move := self.view.game.bot(self.view.state, prompt, self.random):
                return prompt, move
        # Where a bot cannot know, as with a paper card, a person tells.
        prompt = next(prompt for prompt in self.view.prompts if prompt.choices and not prompt.waits_for)
        return prompt, Move(prompt.key, self.random.choice(prompt.choices).value)

    @rule()
    def play_on(self):
        """What patient players do next."""
        call = self.view.call
        if self.view.snapshot.match.paused:
            self.send("1", do="pause", on=False)
        elif call and call.kind != "doubt":
            values = [choice.value for choice in call.choices]
            wanted = "no" if call.kind == "consent" else "camera" if "camera" in values else "yes"
            self.send("1", do="answer", prompt=call.id, value=wanted)
        elif self.view.prompts:
            prompt, move = self.next_move()
            self.answer(prompt, move.value)
            self.tables.append(self.view.game.expected(self.view.state))
        self.wait(1.1)

    @rule()
    def move_on_the_table(self):
        if not self.view.prompts:
            return
        with suppress(IllegalMove):
            game = self.view.game
            self.seen = game.expected(game.play(self.view.state, self.next_move()[1], Chance(0)).state)
            self.tables.append(self.seen)
            self.wait(0.1)

    @rule(first=picks, second=picks, region=picks, busy=st.booleans(), how=st.sampled_from(["old", "mixed", "unsure"]))
    def see_something_else(self, first, second, region, busy, how):
        self.seen, other = pick(self.tables, first), pick(self.tables, second)
        if how == "unsure":
            other = Sighting(
                {name: replace(it, sure=False, busy=busy, why="glare") for name, it in other.regions.items()}
            )
        if how != "old" and other.regions:
            self.seen = self.seen.overlaid(other, [pick(list(other.regions), region)])
        self.wait(0.1)

    @rule(seconds=st.sampled_from([0.5, 2, 11]))
    def let_time_pass(self, seconds):
        self.wait(seconds)

    @rule(buttons=st.lists(st.sampled_from(["roll", "confirm", "undo"]), min_size=1, max_size=4))
    def press(self, buttons):
        for button in buttons:
            self.referee.press(button)

    @rule(which=picks, choice=picks)
    def tap_any_choice(self, which, choice):
        if prompts := [prompt for prompt in self.view.prompts if prompt.choices]:
            self.answer(pick(prompts, which), pick(pick(prompts, which).choices, choice).value)

    @rule(choice=picks, seat=st.sampled_from("12"))
    def answer_the_call(self, choice, seat):
        self.wait(2)
        if (call := self.view.call) and call.choices:
            self.send(seat, do="answer", prompt=call.id, value=pick(call.choices, choice).value)

    @rule(back=st.integers(1, 30))
    def go_back(self, back):
        self.send("1", do="rewind", version=max(self.view.version - back, 0))
        if self.view.call:
            self.send("2", do="answer", prompt=self.view.call.id, value="yes")

    @rule()
    def pause(self):
        self.send("2", do="pause", on=True)

    @rule()
    def lose_the_camera(self):
        self.seen = None
        self.referee.lose_camera("The camera is unplugged.")

    @rule()
    def restart(self):
        self.referee = Referee(GAMES, self.journal, lambda: self.now, BOXES, seed="evening")

    @invariant()
    def the_version_never_falls_and_every_view_can_be_drawn(self):
        assert self.view.version >= self.version
        self.version = self.view.version
        assert self.view.json("1")["game"]["status"]["text"]

    def teardown(self):
        if not hasattr(self, "tables"):
            return
        for _ in range(MOST_STEPS):
            if self.view.phase == "over":
                return
            self.play_on()
        raise AssertionError(f"stuck at: {self.view.json('1')['game']['status']} {self.view.call} {self.view.notice}")


@pytest.mark.parametrize("game", GAMES)
def test_the_players_can_always_finish(game):
    search = settings(
        max_examples=int(os.environ.get("UMPIRE_EXAMPLES", 5)),
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(type("Evening", (Evening,), {"game": game}), settings=search)
