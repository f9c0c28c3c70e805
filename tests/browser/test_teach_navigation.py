"""Finding one's way through teaching on a small phone: Back, start tiles, and news that covers no button."""

import pytest
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.storage import boxes
from tests.assistant.teaching.driver import TeacherDriver, tiles_photo
from tests.browser.tables import open_table
from tests.browser.teaching import Owner
from web.app import Page
from web.teach import teaching_pages

IS_ON_TOP = """button => {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) => button.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


@pytest.fixture
def driver(tmp_path):
    return TeacherDriver(tmp_path)


@pytest.fixture
def visit(driver, serve, phone):
    pages = [Page("Your boxes", "/teach", teaching_pages(driver.teacher))]
    with open_table(boxes=boxes.shipped(GAMES), pages=pages) as table:
        yield lambda path: Owner(phone(serve(table.app) + path, has_touch=True, is_mobile=True))


def test_back_goes_one_step_back_and_never_to_a_finished_draft(driver, visit):
    driver.correct("zoob")
    owner = visit("/teach")
    page, step = owner.page, owner.page.locator("[aria-current=step]")
    owner.open("Correct")
    draft_url = page.url
    owner.tap("Pieces")
    owner.tap("Cards")
    owner.touch(page.get_by_role("button", name="Rocket"))
    page.go_back()
    expect(page.get_by_role("heading", name="The cards")).to_be_visible()
    page.go_back()
    expect(step).to_have_text("Pieces")
    owner.tap("5 blue")
    owner.tap("9 blue")
    owner.tap("Trial")
    owner.open("Save it untried")
    page.wait_for_url("**/teach")
    page.go_back()
    assert page.url.endswith("/teach")
    page.goto(draft_url)
    expect(page.get_by_role("heading", name="Your boxes")).to_be_visible()


def test_news_covers_no_button(driver, visit):
    driver.correct("zoob")
    for name in ("Crane", "Tractor"):
        driver.edit("write", name=name)
    owner = visit(f"/teach/{driver.key}#Cards")
    owner.tap("Enter what 2 cards take")
    owner.show("Count a photo", b"A shopping list.")
    expect(owner.page.locator(".teach-news")).to_be_visible()
    for height in (640, 520, 460):
        owner.page.set_viewport_size({"width": 360, "height": height})
        owner.page.evaluate("scrollTo(0, 0)")
        assert owner.page.get_by_role("button", name="Next card").evaluate(IS_ON_TOP), height
    owner.page.evaluate("scrollTo(0, 9999)")
    assert owner.page.get_by_role("button", name="Remove it").evaluate(IS_ON_TOP)


def test_any_tile_shows_whether_it_is_a_start_tile_and_stays_one_when_turned(driver, visit):
    owner = visit(f"/teach/{driver.correct('zoo').key}#Tiles")
    card = owner.page.get_by_role("region", name="Tile 01")
    owner.touch(card.get_by_role("switch", name="Start tile"))
    assert driver.draft["tiles"][0]["start"]
    corners = driver.draft["tiles"][0]["cut"]["corners"]
    assert driver.edit("recut", part="tile", id=1, corners=corners[2:] + corners[:2])["tiles"][0]["start"]


def test_start_tiles_that_were_photographed_first_become_start_tiles(driver):
    driver.begin("zoo").show("tiles", tiles_photo([25, 26]))
    driver.show("tiles", tiles_photo([0, 1, 2, 3], seed=1))
    assert [tile["start"] for tile in driver.draft["tiles"]] == [True, True, False, False, False, False]
