"""ZOOB on phones, and on the panel with a shared screen. Cards take three pieces, to keep the games short."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from assistant.games import Chance
from assistant.referee.agenda import prompt_id
from assistant.rules.pieces import as_sightings
from tests.browser.tables import add_guest, asks, catch_up, is_over, open_table, sit
from tests.games.zoob.playing import box_with


def shorten(data, names):
    data["cards"] = [
        card | {"pieces": {"red": 1, "yellow": 1, "green": 1}} for card in data["cards"] if card["id"] in names
    ]


@pytest.fixture
def table(request):
    with open_table(boxes={"zoob": box_with(lambda data: shorten(data, request.param))}) as table:
        table.send("anyone", do="choose", game="zoob")
        yield table


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def next_move(table, random):
    """What a good player would do now. A take or swap is never declined."""
    view = table.referee_thread.current
    prompt, move = next((each, move) for each in view.prompts if (move := view.game.bot(view.state, each, random)))
    return prompt, move, next(choice.label for choice in prompt.choices if choice.value == move.value)


def after(table, version):
    return table.until(lambda view: view["version"] > version)


def lit(page):
    return sorted(page.locator(".zoob-lit").evaluate_all("circles => circles.map(circle => circle.dataset.space)"))


def tap_on_the_board(page, label):
    target = page.locator(".zoob-spots").get_by_role("button", name=label, exact=True)
    target.wait_for()
    bottom = page.locator(".zoob-board").evaluate("(board) => board.getBoundingClientRect().bottom + scrollY")
    assert bottom <= page.viewport_size["height"], "the whole board is on the first screen"
    target.click()


@pytest.mark.parametrize("table", [("wild-1", "wild-2")], indirect=True)
def test_two_phones_play_to_a_wild_card_win(table, url, phone):
    """Each phone gives each kind of answer twice. The repeats after that go straight to the referee."""
    phones, screen, random = {"1": phone(url), "2": phone(url)}, None, Random(1)
    sit(phones["1"], "Ana")
    sit(phones["2"], "Ben")
    tap(phones["1"], "Start ZOOB The Game")
    view, kinds, answered = table.until(lambda view: view["game"]), set(), Counter()
    for page in phones.values():
        expect(page.locator(".secrets").get_by_role("img", name="missing 1 green, 1 red, 1 yellow")).to_be_visible()
    outlines = (
        phones["1"].locator(".zoob-box .piece g > path").evaluate_all("all => all.map(it => it.getAttribute('d'))")
    )
    assert len(set(outlines)) == 5, "each color has its own shape"
    while not is_over(view):
        prompt, move, label = next_move(table, random)
        page, state = phones[prompt.seat or "1"], table.referee_thread.current.state
        kinds.add(prompt.kind)
        may_finish = (
            prompt.kind == "move" and table.referee_thread.current.game.secrets(state, prompt.seat)["may_finish"]
        )
        answer = prompt.seat, prompt.kind, may_finish, move.value.count(":")
        answered[answer] += 1
        if answered[answer] > 2:
            identity = prompt_id(table.referee_thread.current.snapshot.match, prompt)
            table.send(table.device(prompt.seat or "1"), do="answer", prompt=identity, value=move.value)
            view = table.view
            continue
        catch_up(page, view)
        if may_finish:
            kinds.add("inexact finish")
            screen = screen or phone(f"{url}/screen?code={table.code}", width=1280, height=720)
            exact = sorted(view["game"]["table"]["turn"]["reach"])
            for each in (*phones.values(), screen):
                expect(each.locator(".zoob-lit")).to_have_count(len(exact) + 1)
                assert lit(each) == sorted([*exact, "finish"])
            expect(page.locator(".stage")).to_contain_text("You have them all")
            expect(screen.locator("main")).not_to_contain_text("You have them all")
        if prompt.kind == "judge":
            expect(screen.locator(".zoob-card")).to_contain_text("Wild")
        elif prompt.kind == "claim":
            expect(screen.locator(".zoob-card")).to_have_count(0)
        if prompt.kind == "move":
            tap_on_the_board(page, label)
        elif prompt.kind == "name":
            page.get_by_role("textbox", name="Its name").fill("<i>Wobbler</i>")
            page.get_by_role("switch", name="Keep it as a new card").click()
            tap(page, "That's its name!")
        else:
            if prompt.kind == "trade" and move.value.count(":") == 2:
                tap(page, label.split(" for ")[1])
            tap(page, label)
        view = after(table, view["version"])

    assert kinds >= {"youngest", "color", "roll", "move", "trade", "inexact finish", "claim", "judge", "name"}
    for page in (*phones.values(), screen):
        expect(page.get_by_role("heading", level=1)).to_contain_text("wins with the <i>Wobbler</i>!")
    over = table.referee_thread.current
    assert [card.name for card in over.game.new_cards(over.state)] == ["<i>Wobbler</i>"]


@pytest.mark.parametrize("table", [("barn", "swan")], indirect=True)
def test_each_color_has_its_own_shape_and_the_first_roll_has_no_rival_without_a_camera(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.start("Ben")
    table.play_until(asks("roll"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("roll!")
    pieces = page.locator(".zoob-box .piece path")
    expect(pieces).to_have_count(5)
    assert len({piece.get_attribute("d") for piece in pieces.all()}) == 5
    expect(page.get_by_text("The table is ready")).to_have_count(0)


def on_the_panel(table, prompt, move):
    """Press the answer's own button, or step to it with roll and take it with confirm."""
    button = next(choice.button for choice in prompt.choices if choice.value == move.value)
    while not button and (table.view["cursor"] or {}).get("value") != move.value:
        before = table.view["cursor"]
        table.referee_thread.press("roll")
        table.until(lambda view, before=before: view["cursor"] != before)
    table.referee_thread.press(button or "confirm")


@pytest.mark.parametrize("table", [("barn", "swan", "fish")], indirect=True)
@pytest.mark.parametrize("camera", [True, False], ids=["camera", "no camera"])
def test_a_game_on_the_panel_and_a_shared_screen_alone(table, url, phone, camera):
    tablet, random = phone(url, width=900, height=1200), Random(2)
    add_guest(tablet, "Ana")
    add_guest(tablet, "Ben")
    tablet.get_by_text("More house rules").click()
    tablet.get_by_role("switch", name="Paper cards").click()
    table.until(lambda view: view["lobby"]["options"][0]["value"])
    table.referee_thread.press("confirm")
    view, game = table.until(lambda view: view["game"]), table.referee_thread.current.game
    while not is_over(view):
        (prompt, move, label), state = next_move(table, random), table.referee_thread.current.state
        if camera:
            laid = game.play(state, move, Chance(0)).state if prompt.on_table else state
            table.sighting = game.expected(laid).with_regions(as_sightings(game.view(laid)["mats"]))
        if prompt.kind == "move" and not camera:
            turn = view["game"]["table"]["turn"]
            expect(tablet.locator(".zoob-lit")).to_have_count(len(turn["reach"]) + turn["finish_is_near"])
        if prompt.kind == "card":
            expect(tablet.locator(".zoob-deck img")).to_have_count(3)
            tap(tablet, label)
        elif not (camera and prompt.on_table):
            on_the_panel(table, prompt, move)
        view = after(table, view["version"])

    (winner,) = view["game"]["outcome"]["winners"]
    expect(tablet.get_by_role("heading", level=1)).to_contain_text("wins with the")
    expect(tablet.locator(f'[data-pawn="{view["game"]["table"]["colors"][winner]}"]')).to_have_attribute(
        "data-on", "finish"
    )
