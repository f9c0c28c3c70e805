"""The demo as a newcomer meets it: the real program, with its real camera code, in a real browser."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from assistant.cli.demo import running
from assistant.simulator.demo.lobby import DemoRequest
from tests.browser.phones import HOST, thorough

SEED = 44
"""The visitor starts, and draws Gain 1."""
PATIENCE_MS = 60_000
"""These tests run in real time, also on a busy machine."""


@pytest.fixture
def demo(tmp_path):
    """demo() starts the program, after stopping the one before, and returns its address and referee."""
    with ExitStack() as stack:

        def start(game="zoink"):
            stack.close()
            umpire, _ = stack.enter_context(running(DemoRequest(game, 2), SEED, tmp_path, "127.0.0.1", 0))
            return f"http://{HOST}:{umpire.port}/", umpire.referee_thread

        yield start


def says(page, words):
    expect(page.locator("#demo-coach")).to_contain_text(words, timeout=PATIENCE_MS)


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def mat(page, name):
    return page.locator(f'[data-name="mat {name}"] img').bounding_box()


def pieces_on(page, name):
    box = mat(page, name)
    spots = page.locator("[data-movable]").evaluate_all(
        "pieces => pieces.map((piece) => piece.getBoundingClientRect()).map(({ x, y }) => [x, y])"
    )
    return [(x, y) for x, y in spots if 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]]


def drag(page, source, target):
    page.mouse.move(*pieces_on(page, source)[0])
    page.mouse.down()
    page.mouse.move(*middle(mat(page, target)), steps=4)
    page.mouse.up()
    expect(page.locator(".carried")).to_have_count(0, timeout=PATIENCE_MS)


def test_a_newcomer_draws_moves_cheats_and_is_called(demo, phone):
    url, referee_thread = demo()
    page = phone(url, width=1280, height=720)
    says(page, "Press the lit button")
    page.locator(".demo-button.due").click()
    says(page, "take 1 pyramid from the center")
    drag(page, "2", "1")
    expect(page.locator('#demo-coach[data-mood="call"]')).to_contain_text("to Ben's mat", timeout=PATIENCE_MS)
    page.get_by_role("button", name="Put it right").click()
    expect(page.locator('#demo-coach[data-mood="yours"]')).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator('[data-name="hand"]')).to_have_count(0, timeout=PATIENCE_MS)
    drag(page, "center", "1")
    expect(page.locator("#play")).to_contain_text("Ana took 1", timeout=PATIENCE_MS)
    assert sum(referee_thread.current.state.mats["1"].values()) == 9


def test_on_a_phone_two_taps_move_a_piece_and_a_restart_keeps_the_game(demo, phone):
    url, referee_thread = demo()
    page = phone(url, has_touch=True, is_mobile=True)
    says(page, "Press the lit button")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator(".demo-button.due").tap()
    says(page, "take 1 pyramid from the center")
    page.touchscreen.tap(*pieces_on(page, "center")[0])
    expect(page.locator(".demo-thing.selected")).to_have_count(1)
    page.touchscreen.tap(mat(page, "1")["x"] + 15, middle(mat(page, "1"))[1])
    expect(page.locator("#play")).to_contain_text("Ana took 1", timeout=PATIENCE_MS)
    page.goto("about:blank")
    game = referee_thread.current.snapshot.match.id

    url, referee_thread = demo()
    page.goto(url)
    expect(page.locator(".demo-name").first).to_have_text("Ana (you)", timeout=PATIENCE_MS)
    assert referee_thread.current.snapshot.match.id == game
    assert len(pieces_on(page, "1")) == 9

    page.context.add_cookies([{"name": "language", "value": "de", "url": url}])
    page.reload()
    expect(page.locator(".demo-name").first).to_have_text("Ana (du)", timeout=PATIENCE_MS)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_coach_leads_through_a_zoo_tile_and_the_wheel_leaves_the_table_in_view(demo, phone):
    url, _ = demo("zoo")
    page = phone(url, width=1280, height=800)
    says(page, "Everyone bids")
    page.get_by_role("button", name="Bid 8 coins").click()
    says(page, "Move it by dragging. Tap it to turn it.")
    expect(page.locator(".demo-button.due")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight") <= 800
    page.get_by_role("button", name="Do it for me").click()
    says(page, "Answer on the game's page. Until then you can change your move.")


@thorough
def test_no_button_is_lit_while_the_visitor_has_a_piece_to_put_back(demo, phone):
    url, _ = demo("zoob")
    page = phone(url, width=1280, height=800)
    says(page, "Press the lit button")
    page.mouse.click(*middle(page.locator('[data-name="zoobpiece red"] img').bounding_box()))
    page.mouse.click(*middle(mat(page, "1")))
    says(page, "back in the box.Move it by dragging.")
    expect(page.locator(".demo-button.due")).to_have_count(0)
    page.get_by_role("button", name="Do it for me").click()
    says(page, "Press the lit button")
