"""Hands of cards show where they belong, and nowhere else."""

from playwright.sync_api import expect

from assistant.referee import consent
from tests.browser.tables import add_guest, sit


def choosing(name):
    return lambda view: view["game"]["status"]["text"] == f"{name}, choose a card to play."


def held(page):
    return page.locator(".secrets .zoink-card, .prompt .zoink-card")


def test_a_guests_cards_stay_behind_a_tap_and_off_the_table_screen(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    add_guest(page, "Cleo")
    table.send("anyone", do="choose", options={"choose_from_hand": True})
    table.start()
    table.play_until(choosing("Cleo"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Cleo, choose a card to play.")
    expect(held(page)).to_have_count(0)
    page.locator(".prompt").get_by_role("button", name="tap to look").click()
    held(page).first.click()
    expect(page.locator(".zoink-played")).to_be_visible()
    expect(held(page)).to_have_count(0)

    table.play_until(choosing("Ana"))
    with page.expect_request("**/api/events?public&page"):
        page.goto(f"{url}/screen")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ana, choose a card to play.")
    expect(page.get_by_text(table.code).first).to_be_attached()
    expect(held(page)).to_have_count(0)


def test_a_new_phone_needs_the_code_and_takes_a_seat_over_in_the_open(table, url, phone):
    old = phone(url)
    sit(old, "Ana")
    table.send("anyone", do="choose", options={"choose_from_hand": True})
    table.start("Ben")
    table.play_until(choosing("Ana"))
    expect(old.locator(".secrets .zoink-card")).to_have_count(8)

    new = phone(url)
    for code, then in (("AAAA", "That is not this table's code."), (table.code.lower(), "You are watching")):
        new.get_by_label("Join code").fill(code)
        new.keyboard.press("Enter")
        expect(new.get_by_text(then)).to_be_visible()
    expect(held(new)).to_have_count(0)
    new.get_by_role("main").get_by_role("button", name="Take over a seat").click()
    new.get_by_role("button", name="Ana").click()
    new.get_by_role("button", name="Take over the seat").click()
    expect(new.get_by_role("button", name="Never mind")).to_be_visible()
    expect(held(new)).to_have_count(0)
    old.get_by_role("button", name="Yes, hand the seat over").click()
    expect(new.locator(".secrets .zoink-card")).to_have_count(8)
    expect(old.locator(".log li").first).to_have_text("Ana's seat has moved to another phone.")
    expect(held(old)).to_have_count(0)


def test_an_open_page_guards_its_seat_in_the_lobby_and_in_a_pause_and_a_closed_one_does_not(
    table, url, phone, monkeypatch
):
    monkeypatch.setattr(consent, "GONE_AFTER_S", 1.5)
    ana = phone(url)
    sit(ana, "Ana")
    device = table.device("1")
    ana.wait_for_timeout(1600)
    table.send("Ben", do="claim", seat="1")
    ana.get_by_role("button", name="No, leave it").click()
    table.until(lambda view: view["call"] is None)
    table.start("Ben")
    table.send("Ben", do="pause", on=True)
    table.send("Ben", do="leave", seat="1")
    expect(ana.get_by_text("Ben wants a bot to play on for Ana.").first).to_be_visible()
    assert table.device("1") == device
    ana.goto("about:blank")
    table.until(lambda view: view["seats"][0]["bot"])
