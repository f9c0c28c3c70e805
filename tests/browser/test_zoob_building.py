"""The builder's deck on a phone and on the table screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import asks, open_table, sit


@pytest.fixture
def table():
    with open_table(seed="builder") as table:
        table.send("anyone", do="choose", game="zoob")
        yield table


def test_a_builder_leafs_through_the_steps_and_the_screen_shows_them_all(table, url, phone):
    page, screen = phone(url), phone(f"{url}/screen", width=1280, height=720)
    sit(page, "Ana")
    page.get_by_role("combobox", name="Cards").select_option(label="Builder's deck")
    table.until(lambda view: any(option["key"] == "deck" and option["value"] for option in view["lobby"]["options"]))
    for each in (page, screen):
        each.goto("about:blank")  # Drawing every turn would only take time.
    table.send(table.device("1"), do="sit", name="Ben")
    table.start()
    view = table.play_until(asks("claim"))
    (card,) = view["game"]["table"]["building"].values()

    page.goto(url)
    screen.goto(f"{url}/screen")
    total = len(card["steps"])
    expect(screen.locator(".zoob-step")).to_have_count(total + 1)
    expect(page.get_by_role("button", name="Previous step")).to_be_disabled()
    pictures = set()
    for number in range(1, total + 1):
        picture = page.get_by_role("img", name=f"Step {number} of {total}")
        picture.evaluate("(image) => image.decode()")
        pictures.add(picture.screenshot())
        expect(page.locator(".zoob-step .piece")).to_have_count(sum(card["steps"][number - 1].values()))
        page.get_by_role("button", name="Next step").click()
    assert len(pictures) == total
    expect(page.get_by_role("img", name="The finished creation")).to_be_visible()
    expect(page.get_by_role("button", name="Next step")).to_be_disabled()
