"""Correcting by touch what the umpire proposed, and the score pad."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.storage import boxes
from tests.assistant.teaching.driver import PIN, TeacherDriver
from tests.browser.tables import add_guest, open_table, sit
from tests.browser.teaching import Owner
from web.app import Page
from web.teach import teaching_pages


@pytest.fixture
def driver(tmp_path):
    return TeacherDriver(tmp_path)


@pytest.fixture
def visit(driver, serve, phone):
    with open_table(
        boxes=boxes.shipped(GAMES), pages=[Page("Your boxes", "/teach", teaching_pages(driver.teacher))]
    ) as table:
        yield lambda path, **options: phone(serve(table.app) + path, has_touch=True, is_mobile=True, **options)


def looks_right(page, step):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    if folder := os.environ.get("UMPIRE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"teach-{step}.png"))


def is_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_board_is_corrected_by_touch(driver, visit):
    owner = Owner(page := visit(f"/teach/{driver.correct('zoob').key}"), looks_right)
    owner.settle()
    page.get_by_role("img", name="The photo").evaluate("photo => photo.decode()")
    handle = page.get_by_role("button", name="Bottom right corner")
    handle.hover()
    at, finger = handle.bounding_box(), page.context.new_cdp_session(page)
    for kind, shift in (("touchStart", 20), ("touchMove", 0), ("touchMove", -10)):
        finger.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": at["x"] + shift, "y": at["y"] + 20}]}
        )
    owner.on_step("dragging")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    owner.tap("Spaces")
    assert driver.draft["board"]["cut"]["corners"][2] == pytest.approx((0.9, 1), abs=0.02)
    owner.tap("Undo")

    owner.tap_board((0.18, 0.27))
    owner.tap("Move")
    owner.tap_board((0.19, 0.28))
    is_accessible(page)
    owner.tap("Swap")
    new = driver.draft["board"]["spaces"][-1]
    assert (new["kind"], new["at"]) == ("swap", pytest.approx((0.19, 0.28), abs=0.01))
    owner.tap("Links")
    expect(page.get_by_text(f"No path leads from space {new['id']} to FINISH.")).to_be_visible()
    owner.on_step("unreachable")
    owner.tap_board(new["at"])
    owner.tap_board(driver.draft["board"]["spaces"][1]["at"])
    assert driver.draft["faults"] == []

    owner.tap("Board")
    owner.show("Another photo", b"This is a shopping list.")
    expect(page.get_by_text("I cannot use that file: this is not a JPEG")).to_be_visible()
    page.reload()
    owner.settle()
    assert len(owner.draft["board"]["spaces"]) == new["id"]


def test_a_tile_is_corrected_by_touch(driver, visit):
    owner = Owner(page := visit(f"/teach/{driver.correct('zoo').key}#Tiles", color_scheme="dark"), looks_right)
    owner.settle()
    card = page.locator("[aria-label='Tile 01']")
    owner.touch(card.get_by_role("button", name="Blue").first)
    owner.touch(card.get_by_role("button", name="1 star").last)
    owner.tap("More: Bushes", card)
    owner.on_step("dark")
    owner.tap("More", card)
    sheet = page.locator("dialog")
    for place in ("top left", "top left", "bottom left", "bottom left"):
        owner.tap(f"Path at the {place}", sheet)
    owner.on_step("more")
    owner.touch(sheet.get_by_text("Cut it out anew"))
    owner.on_step("recut")
    tile = driver.draft["tiles"][0]
    assert (tile["colors"][0], tile["stars"][1], tile["bushes"]) == ("blue", 1, 1)
    assert (len(tile["paths"]), tile["paths"][1]) == (2, ("n1", "s1"))
    owner.tap("Turn", sheet)
    turned = driver.draft["tiles"][0]
    assert (turned["cut"]["corners"][0], turned["bushes"], driver.draft["guesses"]) == ((1, 1), 1, ("tile 1",))
    owner.tap("Done", sheet)
    owner.on_step("unread")
    owner.tap("More", card)
    owner.tap("Remove it", sheet)
    expect(card).to_have_count(0)

    page.goto(page.url.partition("#")[0] + "#Trial")
    page.reload()
    owner.tap("Discard this work")
    page.get_by_label("Owner's PIN").fill(PIN)
    page.get_by_role("button", name="Remove it").tap()
    page.wait_for_url("**/teach")
    assert not driver.teacher.overview()["drafts"]

    owner.tap("Remove")
    for pin in ("1111", PIN):
        page.get_by_label("Owner's PIN").fill(pin)
        owner.tap("Remove it")
        expect(page.get_by_text("That is not the PIN.")).to_be_visible(visible=pin != PIN)
    assert not driver.library.assets.boxes


def test_two_phones_share_a_draft_and_a_refused_length_stops_its_step(driver, visit):
    ana, ben = (Owner(visit(f"/teach/{driver.correct('zoob').key}#Pieces"), looks_right) for _ in range(2))
    ana.tap("9 red")
    ben.tap("5 blue")
    assert (driver.draft["pieces"]["red"], driver.draft["pieces"]["blue"]) == (9, 5)
    expect(ana.page.get_by_role("button", name="5 blue")).to_have_attribute("aria-pressed", "true")

    ana.tap("Board")
    ana.page.get_by_label("long side").fill("520")
    ana.tap("The corners are right")
    expect(ana.page.get_by_text("has to be between 15 and 100 cm")).to_be_visible()
    expect(ana.page.get_by_label("long side")).to_have_value("520")
    ana.on_step("refused")
    ana.page.get_by_label("long side").fill("52")
    ana.tap("The corners are right")
    expect(ana.page.get_by_role("button", name="The spaces are right")).to_be_visible()

    ana.tap("Trial")
    ana.open("Save it untried")
    assert GAMES["zoob"](driver.library.box("own")).edition.board.width_mm == 520
    ana.on_step("saved")
    ana.tap("Earlier versions")
    ana.on_step("versions")
    ana.tap("Bring back")
    assert driver.library.box("own") == boxes.shipped(GAMES)["zoob"]


def test_the_score_pad_adds_up(visit):
    page = visit("/")
    sit(page, "Ana")
    add_guest(page, "Ben")
    page.get_by_role("button", name="O Zoo le Mio").tap()
    page.get_by_role("link", name="Teach me the box that you own").wait_for()
    page.get_by_text("More house rules").tap()
    page.get_by_role("switch", name="Score pad only").tap()
    page.get_by_text("Set the game up with your own tiles").wait_for()
    page.get_by_role("button", name="Start O Zoo le Mio").tap()
    for number in range(1, 6):
        page.get_by_role("button", name=f"Score round {number}").wait_for()
        page.get_by_role("button", name="More: Visitors").last.tap()
        looks_right(page, "pad")
        page.get_by_role("button", name=f"Score round {number}").tap()
    expect(page.get_by_text("Ben wins with 55 points.").first).to_be_visible()
    looks_right(page, "pad-end")
