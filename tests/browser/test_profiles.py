"""Sitting down by picture, and the replay."""

from playwright.sync_api import expect

from tests.browser.tables import is_over


def picture(scope, name):
    return scope.locator(f'img[src="/static/profiles/{name}.svg"]')


def test_a_returning_child_sits_down_by_picture_on_a_phone_a_shared_phone_and_the_table_screen(table, url, phone):
    for name, chosen in (("Ana", "bee"), ("Cleo", "whale")):
        table.send("earlier", do="sit", name=name, picture=chosen)
        table.send("earlier", do="leave", seat="1")
    page = phone(url)
    page.get_by_label("Your name").fill("Ben")
    page.get_by_role("button", name="Choose another picture").click()
    expect(page.get_by_role("button", name="Bee", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Rocket").click()
    page.get_by_role("button", name="Take a seat").click()
    page.get_by_role("heading", name="Hello,").wait_for()
    table.send("earlier", do="adjust", seat="1", gentle=True)
    table.send("earlier", do="leave", seat="1")

    page.get_by_role("button", name="Mat 3").click()
    picture(page.locator(".profiles"), "rocket").click()
    expect(page.get_by_role("heading", name="Hello, Ben!")).to_be_visible()
    picture(page.locator(".profiles"), "bee").click()
    table.until(lambda view: len(view["seats"]) == 2)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{url}/screen")
    picture(page.locator(".profiles"), "whale").click()

    seats = table.until(lambda view: len(view["seats"]) == 3)["seats"]
    assert [(each["name"], each["picture"], each["phone"], each["gentle"]) for each in seats] == [
        ("Ana", "bee", False, False),
        ("Cleo", "whale", False, False),
        ("Ben", "rocket", True, True),
    ]


def test_a_replay_plays_by_itself_to_the_end_and_a_step_pauses_it(table, url, phone):
    table.send("anyone", do="choose", options={"trios": 1})
    table.start("Ana", "Ben")
    table.play_until(is_over)
    page = phone(f"{url}/history")
    page.clock.install()
    page.get_by_role("link", name="Watch the replay").click()
    news = page.locator(".record-news")
    page.get_by_role("button", name="Pause").wait_for()
    page.clock.run_for(1500)
    expect(news).not_to_contain_text("Step 1 of")
    page.get_by_role("button", name="Step back").click()
    expect(page.get_by_role("button", name="Play the replay")).to_be_visible()
    paused = page.get_by_role("slider").input_value()
    page.clock.run_for(5000)
    expect(page.get_by_role("slider")).to_have_value(paused)
    page.get_by_role("slider").fill(str(int(page.get_by_role("slider").get_attribute("max")) - 1))
    page.get_by_role("button", name="Play the replay").click()
    expect(news).to_contain_text("wins")
    expect(page.get_by_role("button", name="Play the replay")).to_be_visible()
