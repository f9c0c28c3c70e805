"""The panel through its pins: fingers drive mock inputs, and eyes read mock outputs."""

import queue
import threading
from itertools import groupby

import pytest
from msgspec.structs import replace

from assistant.panel import Display, MockPanel
from assistant.panel.check import LEASE_S
from firmware_cfg import default_text, parse

SETTINGS = parse(default_text()).panel
DRAWN_FACES = {1: "..|.o.|..", 2: ".o|...|o.", 3: ".o|.o.|o.", 4: "oo|...|oo", 5: "oo|.o.|oo", 6: "oo|o.o|oo"}


class Bench:
    def __init__(self, **changes):
        self.now = 100.0
        self.presses = []
        self.panel = MockPanel(self.presses.append, replace(SETTINGS, **changes), clock=lambda: self.now)

    def wait(self, seconds):
        """Let time pass, and return what was lit along the way."""
        seen = []
        for _ in range(round(seconds / 0.01)):
            self.now += 0.01
            self.panel.step()
            seen.append(self.panel.lit())
        return seen

    def hold(self, *buttons, seconds=0.1, then=0.1):
        for button in buttons:
            self.panel.push(button)
        self.wait(seconds)
        for button in buttons:
            self.panel.release(button)
        self.wait(then)

    def chatter(self, button):
        for _ in range(4):
            self.panel.push(button)
            self.now += 0.002
            self.panel.release(button)
            self.now += 0.002

    def die(self):
        return "{}{}|{}{}{}|{}{}".format(*("o" if pip else "." for pip in self.panel.lit()["pips"]))


@pytest.fixture
def make_bench():
    benches = []

    def make(**changes):
        benches.append(Bench(**changes))
        return benches[-1]

    yield make
    for bench in benches:
        bench.panel.close()


@pytest.fixture
def bench(make_bench):
    return make_bench()


def test_roll_acts_on_the_way_down(bench):
    bench.panel.push("roll")
    bench.wait(0.01)
    assert bench.presses == ["roll"]


@pytest.mark.parametrize("button", ["roll", "confirm", "undo"])
def test_a_bouncing_contact_acts_once(bench, button):
    bench.chatter(button)
    bench.hold(button, seconds=2, then=0)
    bench.chatter(button)
    bench.wait(2)
    assert bench.presses == [button]


@pytest.mark.parametrize("button", ["roll", "confirm"])
@pytest.mark.parametrize("gap", [0.06, 0.2, 0.4])
def test_ten_quick_presses_act_once(bench, button, gap):
    for _ in range(10):
        bench.hold(button, then=gap)
    assert bench.presses == [button]


def test_holding_confirm_asks_to_join_and_confirms_nothing(bench):
    bench.hold("confirm", seconds=8)
    assert bench.presses == ["join"]


def test_the_die_repeats_a_code_until_its_time_is_up_or_a_roll_comes(bench):
    bench.panel.show(Display(face=6))
    bench.panel.blink([2, 2, 5, 1], 14.3)
    faces = [face for face, _ in groupby(lit["face"] for lit in bench.wait(15))]
    assert faces == [None, 2, None, 2, None, 5, None, 1] * 2 + [None, 6]
    bench.panel.blink([2, 2, 5, 1], 90)
    bench.panel.show(Display(face=3, serial=1))
    assert {lit["face"] for lit in bench.wait(5)[100:]} == {3}


def test_a_deliberate_second_press_counts(bench):
    bench.hold("roll", then=0.55)
    bench.hold("roll")
    assert bench.presses == ["roll", "roll"]


def test_one_button_does_not_silence_another(bench):
    bench.hold("confirm", then=0.05)
    bench.hold("roll")
    assert bench.presses == ["confirm", "roll"]


def test_undo_needs_a_full_second_and_acts_while_still_held(bench):
    bench.hold("undo", seconds=0.98)
    assert bench.presses == []
    bench.panel.push("undo")
    bench.wait(1.02)
    assert bench.presses == ["undo"]
    bench.wait(6)
    assert bench.presses == ["undo"]


def test_drumming_on_undo_is_no_hold(bench):
    for _ in range(15):
        bench.hold("undo", then=0.05)
    assert bench.presses == []


@pytest.mark.parametrize(("first", "second"), [("confirm", "undo"), ("undo", "confirm")])
@pytest.mark.parametrize(("seconds", "expected"), [(0.2, []), (4.9, []), (5.1, ["shutdown"]), (12, ["shutdown"])])
def test_confirm_and_undo_together_shut_down_and_do_nothing_else(bench, first, second, seconds, expected):
    bench.panel.push(first)
    bench.wait(0.7)
    bench.hold(second, seconds=seconds, then=6)
    bench.panel.release(first)
    bench.wait(1)
    assert bench.presses == expected


@pytest.mark.parametrize(("seconds", "expected"), [(9.9, []), (10.1, ["owner"])])
def test_undo_and_roll_together_prove_that_the_owner_is_there(bench, seconds, expected):
    bench.hold("undo", "roll", seconds=seconds)
    assert bench.presses == expected


def test_a_palm_on_all_three_buttons_does_nothing(bench):
    bench.hold("confirm", "undo", "roll", seconds=11)
    assert bench.presses == []


def test_a_release_that_the_driver_lost_is_no_hold(bench):
    bench.panel.push("undo")
    bench.wait(0.1)
    bench.panel.pins["undo"].edges = "falling"
    bench.panel.release("undo")
    bench.wait(2)
    assert bench.presses == []


def test_presses_are_judged_by_when_they_happened_however_late_the_thread_runs(bench):
    bench.panel.push("undo")
    bench.now += 0.1
    bench.panel.release("undo")
    bench.now += 3
    bench.panel.tap("confirm")
    bench.now += 3
    bench.wait(0.01)
    assert bench.presses == ["confirm"]


@pytest.mark.parametrize("common_anode", [False, True])
def test_every_face_lights_its_pips(make_bench, common_anode):
    bench = make_bench(common_anode=common_anode)
    for face, drawn in DRAWN_FACES.items():
        bench.panel.show(Display(face=face, serial=face))
        bench.wait(0.85)
        assert bench.die() == drawn
    assert bench.panel.pins["top_left"].state == (not common_anode)
    assert bench.panel.pins["center"].state == common_anode
    assert bench.panel.pins["buzzer"].state == 0


def test_the_same_face_tumbles_again_only_for_a_new_roll(bench):
    bench.panel.show(Display(face=4, serial=1))
    assert {lit["face"] for lit in bench.wait(1)} == {4}
    bench.panel.show(Display(face=4, serial=2))
    faces = [lit["face"] for lit in bench.wait(1)]
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert faces[-15:] == [4] * 15
    bench.panel.show(Display(face=4, serial=2, seats=frozenset({1})))
    assert {lit["face"] for lit in bench.wait(1)} == {4}


def test_states_look_like_no_face_and_unlike_each_other(bench):
    looks = []
    for state in ("starting", "ready", "fault"):
        bench.panel.show(Display(state))
        seen = bench.wait(2)
        assert all(lit["face"] is None and any(lit["pips"]) for lit in seen)
        looks += {tuple(lit["pips"]) for lit in seen}
    assert len(looks) == len(set(looks))


def test_turn_lights_follow_the_seats_that_have_one(make_bench):
    bench = make_bench(turn_lights=(17, 27), buzzer=None)
    bench.panel.show(Display(seats=frozenset({2, 5})))
    bench.panel.sound("win")
    assert bench.wait(0.01) == [{"pips": [False] * 7, "face": None, "seats": [2], "buzzing": False}]


@pytest.mark.parametrize("sound", ["ack", "call", "win"])
def test_a_sound_plays_and_ends_and_the_thread_may_rest(bench, sound):
    bench.panel.show(Display("ready"))
    bench.panel.sound(sound)
    assert bench.wait(0.02)[-1]["buzzing"]
    assert bench.panel.pins["buzzer"].frequency > 900
    assert not bench.wait(1.5)[-1]["buzzing"]
    assert not bench.panel.step()


def test_an_acknowledgment_does_not_cut_the_fanfare_short(bench):
    bench.panel.sound("win")
    bench.wait(0.1)
    bench.panel.sound("ack")
    assert bench.wait(0.5)[-1]["buzzing"]


def test_the_doctor_lights_each_lamp_alone(bench):
    bench.panel.show(Display(face=6, seats=frozenset({1})))
    assert len(bench.panel.lamps) == 14
    for lamp in bench.panel.lamps:
        bench.panel.check.light(lamp)
        bench.wait(0.02)
        assert [name for name in bench.panel.lamps if bench.panel.pins[name].state] == [lamp]
    bench.panel.check.end()
    assert bench.wait(0.02)[-1]["face"] == 6
    with pytest.raises(ValueError, match="no 'seat_7'"):
        bench.panel.check.light("seat_7")


def test_the_doctor_hears_a_button_and_the_game_does_not(bench):
    heard = []
    doctor = threading.Thread(target=lambda: heard.append(bench.panel.check.wait_for_press(20)))
    doctor.start()
    while not bench.panel.check.active:
        doctor.join(0.001)
    bench.panel.push("confirm")
    bench.wait(0.05)
    doctor.join()
    bench.panel.check.end()
    bench.panel.release("confirm")
    bench.wait(1)
    assert (heard, bench.presses) == (["confirm"], [])


def test_an_abandoned_check_gives_the_buttons_back(bench):
    assert bench.panel.check.wait_for_press(0.001) is None
    bench.hold("roll")
    bench.now += LEASE_S
    bench.hold("confirm")
    assert bench.presses == ["confirm"]


def test_the_running_panel_outlives_a_callback_that_fails(caplog):
    presses = queue.SimpleQueue()

    def on_press(press):
        presses.put(press)
        raise RuntimeError("the queue is full")

    panel = MockPanel(on_press)
    panel.tap("roll")
    assert presses.get(timeout=20) == "roll"
    panel.tap("confirm")
    assert presses.get(timeout=20) == "confirm"
    panel.close()
    assert "the queue is full" in caplog.text
    assert {pin.function for pin in panel.pins.values()} == {"input"}
