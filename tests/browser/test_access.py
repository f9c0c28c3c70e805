"""WCAG 2.2 AA by axe, the keyboard, any name, and the size of a first load."""

import io
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.referee import consent
from assistant.rules.pieces import moved
from assistant.storage import boxes
from tests.browser.phones import thorough
from tests.browser.tables import asks, is_over, offers, open_table, sit

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NAMES = ["<img src=x>&amp;", "نور الهدى", "W" * 24, "さくら"]
FIRST_LOAD_BYTES = 150_000
LONGEST_LANGUAGE = "fr"
"""Its translations come on top of all that an English phone loads."""
ALL_PICTURES_LOADED = """() => {
    const shown = [...document.querySelectorAll("image")].map((image) => new URL(image.href.baseVal, location).href);
    return shown.length > 0 && shown.every((address) => performance.getEntriesByName(address).length > 0);
}"""
SPILLING = """(stage) => [...stage.querySelectorAll("p, li, p > span:not(.visually-hidden), b")]
    .filter((each) => each.getBoundingClientRect().left + each.scrollWidth > stage.getBoundingClientRect().right)
    .map((each) => each.textContent)"""


def check(page, *ready):
    for text in ready:
        expect(page.get_by_role("main").get_by_text(text).first).to_be_visible()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("(tags) => axe.run({ runOnly: tags, preload: false, resultTypes: ['violations'] })", WCAG)[
        "violations"
    ]
    assert [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def table():
    picture = io.BytesIO()
    Image.new("RGB", (64, 36)).save(picture, "JPEG")
    camera = SimpleNamespace(annotated_jpeg=picture.getvalue, advice=lambda: ["Add light."])
    with open_table(boxes=boxes.shipped(GAMES), camera=camera) as table:
        yield table


def fitted_type_px(page, table):
    """The table screen's type, once it shows this moment without scrolling."""
    expect(page.get_by_role("heading", level=1)).to_have_text(table.view["game"]["status"]["text"])
    page.evaluate("new Promise((resolve) => requestAnimationFrame(resolve))")
    page.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")
    return page.evaluate("parseFloat(document.documentElement.style.fontSize)")


def check_light_and_dark(page, *ready):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        check(page, *ready)


@thorough
def test_a_game_is_accessible_with_any_names(table, url, phone):
    page = phone(url, width=320)
    page.get_by_label("Your name").focus()
    page.keyboard.type(NAMES[0])
    page.keyboard.press("Enter")
    check_light_and_dark(page, "Hello,")
    table.send("anyone", do="choose", options={"trios": 2})
    table.start(*NAMES[1:])
    page.get_by_role("button", name="Roll").press("Enter")
    expect(page.locator('[data-mat="1"] .die')).to_be_visible()
    assert page.evaluate("document.activeElement.closest('.turn') !== null")
    expect(page.locator("[data-mat] .name")).to_have_text(NAMES)
    mats = table.play_until(asks("effect", "1"))["game"]["table"]["mats"]
    table.lay(moved(mats, "2", "3", {next(iter(mats["2"])): 1}))
    page.get_by_text("Enter it here instead").press("Enter")
    check_light_and_dark(page, "Hold on!")
    table.unplug()
    table.play_until(is_over)
    check_light_and_dark(page, "The race")


@thorough
@pytest.mark.parametrize(("game", "moments"), [("zoob", ("color", "move")), ("zoo", ("bid", "place"))])
def test_the_other_games_are_accessible_give_hints_and_fit_a_tablet(table, url, phone, game, moments):
    table.send("anyone", do="choose", game=game)
    page = phone(url, width=320)
    sit(page, "Ana")
    table.start("Ben", "Cleo")
    for kind in moments:
        table.play_until(offers(table, kind, "1"))
        page.locator(f'.prompt[data-kind="{kind}"]').wait_for()
        expect(page.locator(".zoo-countdown")).to_be_hidden()
        check_light_and_dark(page)
    page.get_by_role("button", name="What can I do?").click()
    page.get_by_role("button", name="Give me a hint").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Put the")
    expect(page.get_by_role("dialog").locator(".zoo-placed.ghost, .zoob-trail")).to_have_count(1)
    check_light_and_dark(page)
    page.goto(f"{url}/screen")
    for width, height in ((768, 1024), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".table > *").wait_for()
        page.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")
    check_light_and_dark(page)


@thorough
def test_the_other_pages_are_accessible(table, url, phone):
    table.send("anyone", do="choose", options={"trios": 1})
    table.start(*NAMES)
    page = phone(url)
    check(page, "Or ask a player")
    page.goto(f"{url}/camera?code={table.code}")
    expect(page.get_by_role("img", name="outlined and named")).to_have_js_property("naturalWidth", 64)
    check(page, "Add light.")
    game = table.play_until(is_over)["game"]["id"]
    for path, ready in (("rules/", "Our ruling"), ("history", "Wins"), (f"history/{game}", "How the die fell")):
        page.goto(f"{url}/{path}")
        check(page, ready)
    page.get_by_label("Step", exact=True).press("Home")
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("play Zoink!")


@thorough
def test_the_table_screen_fits_six_players_on_a_tv_and_can_stay_awake(table, url, phone):
    page = phone(f"{url}/screen", width=1280, height=720)
    table.start("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")
    table.play_until(asks("effect"))
    check(page, "’s card")
    assert fitted_type_px(page, table) >= 20
    assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('h1')).fontSize)") >= 36
    page.get_by_role("button", name="Stay awake").click()
    expect(page.get_by_role("button", name="Stay awake")).to_be_hidden()
    assert page.evaluate("!document.querySelector('video').paused")


@thorough
@pytest.mark.parametrize("size", [(1280, 720), (768, 1024)], ids=["tv", "tablet"])
def test_the_table_screens_type_grows_back_after_a_crowded_moment(table, url, phone, size, monkeypatch):
    monkeypatch.setattr(consent, "GONE_AFTER_S", 600)  # These players have no pages, and a note about that takes room.
    table.send("anyone", do="choose", game="zoob")
    table.start("Ana", "Ben", "Cleo", "Dev")
    table.play_until(asks("move"))
    page = phone(f"{url}/screen?code={table.code}", width=size[0], height=size[1])
    page.locator(".zoob-board").wait_for()
    assert fitted_type_px(page, table) >= 20
    page.evaluate("document.querySelector('main').style.paddingTop = innerWidth > innerHeight ? '15vh' : '20vh'")
    table.play_until(asks("roll"))
    crowded = fitted_type_px(page, table)
    page.evaluate("document.querySelector('main').style.paddingTop = ''")
    table.play_until(asks("move"))
    assert fitted_type_px(page, table) >= max(20, 1.12 * crowded)
    page.goto("about:blank")
    table.play_until(asks("judge"))
    page.goto(f"{url}/screen")
    page.locator(".zoob-card img").wait_for()
    assert fitted_type_px(page, table) >= 16


@thorough
@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (768, 1024)], ids=["tv", "tablet", "upright"])
@pytest.mark.parametrize(("game", "kind"), [("zoink", "effect"), ("zoob", "move"), ("zoo", "bid")])
def test_no_words_spill_over_the_table_screens_felt(table, url, phone, size, game, kind):
    table.send("anyone", do="choose", game=game)
    table.start("Ana", "Ben")
    table.play_until(offers(table, kind))
    page = phone(f"{url}/screen?code={table.code}", width=size[0], height=size[1])
    page.locator(".stage > *").first.wait_for()
    assert fitted_type_px(page, table) >= 16
    assert page.locator(".stage").evaluate(SPILLING) == []


def bytes_loaded(page, url):
    loaded = page.evaluate(
        "performance.getEntries().filter((each) => 'transferSize' in each).map((each) => each.toJSON())"
    )
    assert all(each["name"].startswith(url) for each in loaded)
    return sum(each["transferSize"] for each in loaded)


def test_a_first_load_is_small_and_all_from_the_table(url, phone):
    page = phone(url, locale=LONGEST_LANGUAGE)
    expect(page.locator(".game-tile .emblem > svg")).to_have_count(len(GAMES))
    assert 0 < bytes_loaded(page, url) < FIRST_LOAD_BYTES


@pytest.mark.parametrize("game", ["zoob", "zoo"])
def test_a_first_load_late_in_a_game_is_small_too_and_a_tv_sharpens_its_pictures(table, url, phone, game):
    table.send("anyone", do="choose", game=game)
    table.start("Ana", "Ben", "Cleo", "Dev")
    table.play_until(asks("move") if game == "zoob" else lambda view: view["game"]["table"]["round"] == 5)
    page = phone(f"{url}/?code={table.code}", locale=LONGEST_LANGUAGE)
    page.wait_for_function(ALL_PICTURES_LOADED)
    assert 0 < bytes_loaded(page, url) < FIRST_LOAD_BYTES
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{url}/screen")
    page.locator("image[href]:not([href*=side])").first.wait_for()
