"""O Zoo le Mio on phones and on the table screen, against the real referee and the real server."""

from random import Random

import pytest
from playwright.sync_api import expect

from assistant.games import GAMES, Chance
from assistant.storage import boxes
from tests.browser.phones import thorough
from tests.browser.tables import add_guest, is_over, open_table, sit
from tests.browser.test_access import check
from vision.sightings import ROW, PlacedTile, RowSighting, TileGroupSighting

NAMES = {"1": "Ana", "2": "Ben", "3": "Cleo"}
NOTE_COUNTDOWN = """() => new MutationObserver((_, observer) => {
    const countdown = document.querySelector(".zoo-countdown");
    if (countdown) (document.body.dataset.counted = countdown.textContent), observer.disconnect();
}).observe(document.body, { childList: true, subtree: true })"""
"""The countdown may be over before a busy machine gets to look."""
WRAPPED = """() => [...document.querySelectorAll(".zoo-sum, .zoo-sheet .name")]
    .filter((it) => it.getBoundingClientRect().height > 1.9 * parseFloat(getComputedStyle(it).fontSize))
    .map((it) => it.textContent)"""


@pytest.fixture
def table():
    with open_table(boxes=boxes.shipped(GAMES)) as table:
        table.send("anyone", do="choose", game="zoo")
        yield table


def tap(page, name):
    # A whole game's worth of real clicks by role is slow. The last test makes those.
    page.locator(f"button[aria-label='{name}'], button:text-is('{name}')").dispatch_event("click")


def coins(count):
    return f"{count} coin{'' if count == 1 else 's'}"


def prompt_of(table, kind, seat=None):
    return next(
        each for each in table.referee_thread.current.prompts if each.kind == kind and seat in (None, each.seat)
    )


def after(table, act, *arguments):
    """Do something, and wait until the game has moved."""
    version = table.view["version"]
    act(*arguments)
    return table.until(lambda view: view["version"] > version and not view["checking"])


def advice(table, kind, seat=None):
    current = table.referee_thread.current
    return current.game.bot(current.state, prompt_of(table, kind, seat), Random(current.version))


@pytest.mark.parametrize("rounds", [1, pytest.param(5, marks=thorough)])
def test_three_phones_play(table, url, phone, rounds):
    phones = {seat: phone(url) for seat in NAMES}
    for seat, page in phones.items():
        sit(page, NAMES[seat])
    after(table, tap, phones["1"], "Start O Zoo le Mio")
    for page in phones.values():
        page.evaluate(NOTE_COUNTDOWN)
    for number in range(5 * rounds):
        if number % 5 == 0:
            expect(phones["2"].locator("h1")).to_contain_text("up 5 tiles")
            after(table, tap, phones["2"], "Pick for us")
            expect(phones["2"].locator("[data-main]")).to_contain_text("Lay out the")
            expect(phones["2"].locator(".move > *")).to_have_class(["move-things"])
            after(table, phones["2"].locator("[data-main] .primary").dispatch_event, "click")
        state = table.referee_thread.current.state
        title = table.view["game"]["table"]["tiles"][state.row[-1]]["title"]
        for seat, page in phones.items():
            expect(page.locator(".zoo-offer")).to_have_attribute("alt", title)
            if number % 5 == 0:
                expect(page.locator(".secrets")).to_contain_text(coins(state.purses[seat]))
            view = after(table, tap, page, f"Bid {coins(int(advice(table, 'bid', seat).value))}")
        sale = view["game"]["table"]["sale"]
        page = phones[sale["seat"]]
        if number == 0:
            expect(page.locator("body")).to_have_attribute("data-counted", "All bids are in3")
            expect(page.locator(".zoo-countdown")).to_be_hidden()
            expect(page.get_by_role("heading", level=1)).to_have_text(f"{NAMES[sale['seat']]} places the {title}.")
            other = next(each for each in phones.values() if each is not page)
            expect(other.get_by_role("list", name="The bids").get_by_role("listitem")).to_have_count(3)
            page.locator(".zoo-marker").last.click()
            expect(page.locator(".zoo-marker").last).to_contain_class("chosen")
            check(page, "Spot")
        after(table, tap, page, "Put it here")
        expect(phones["3"].locator(f"[data-zoo='{sale['seat']}'] [data-tile='{sale['tile']}']")).to_be_attached()
        if number % 5 == 4:
            view = after(table, tap, page, "Leave it there and score the round")

    assert is_over(view) == (rounds == 5)
    totals = view["game"]["table"]["totals"]
    for page in phones.values():
        expect(page.locator("main")).to_contain_text(view["game"]["outcome"]["text"] if rounds == 5 else "Round 2 of 5")
        expect(page.locator(".zoo-total")).to_have_text([str(totals[seat]) for seat in NAMES])


def choose_on_panel(table, screen, kind, value):
    """Press roll up to the choice, which the screen shows if there is one, and then confirm."""
    choices = prompt_of(table, kind).choices
    steps = [choice.value for choice in choices].index(value)
    for _ in range(steps + 1):
        table.referee_thread.press("roll")
    if screen:
        expect(screen.locator("#big-confirm")).to_contain_text(choices[steps].label)
    return after(table, table.referee_thread.press, "confirm")


def test_the_panel_and_a_shared_screen_play_five_rounds(table, url, phone):
    """Fists are entered on the panel. The camera reads the first three rounds, and then is gone.

    Drawing every view is slow, so the screen is on for the first round, two sales of the fourth, and the last sale.
    """
    page = phone(f"{url}/screen", width=1280, height=720)
    for name in NAMES.values():
        table.send("set-up", do="sit", name=name, phone=False)
    after(table, table.referee_thread.press, "confirm")
    game = table.referee_thread.current.game

    def lay(sighting):
        table.sighting = sighting

    for number in range(25):
        filmed, state = number < 15, table.referee_thread.current.state
        screen = page if number in (0, 1, 2, 3, 4, 15, 16, 24) else None
        if screen and page.url == "about:blank":
            page.goto(f"{url}/screen?code={table.code}")
        elif not screen and page.url != "about:blank":
            page.goto("about:blank")
        if number == 15:
            table.unplug()
        if number % 5 == 0 and filmed:
            row = RowSighting(tiles=tuple(state.unsold(game.edition)[:5]))
            after(table, lay, game.expected(state).with_regions({ROW: row}))
        elif number % 5 == 0:
            after(table, table.referee_thread.press, "roll")
            after(table, table.referee_thread.press, "confirm")
        seat = str(number % 3 + 1)
        choose_on_panel(table, screen, "price", "1")
        choose_on_panel(table, screen, "fists", seat)
        if screen:
            expect(screen.locator("h1")).to_contain_text(f"{NAMES[seat]} places")
        if filmed:
            placed = game.play(table.referee_thread.current.state, advice(table, "place"), Chance(0)).state
            after(table, lay, game.expected(placed))
        else:
            after(table, table.referee_thread.press, "roll")
        if screen:
            expect(screen.locator(".table .zoo-placed.tried")).to_be_visible()
        view = after(table, table.referee_thread.press, "confirm")

    assert is_over(view)
    expect(screen.get_by_role("main")).to_contain_text(view["game"]["outcome"]["text"])
    totals = view["game"]["table"]["totals"]
    expect(screen.locator(".screen-result .zoo-total")).to_have_text([str(totals[seat]) for seat in NAMES])
    expect(screen.locator(".screen-result .zoo-placed")).to_have_count(3 + 25)
    assert screen.evaluate(WRAPPED) == []


@thorough
def test_a_tablet_shows_four_long_names_whole_and_all_of_the_result(table, url, phone):
    table.start("Grandma Josephine", "Maximilian", "Cleo", "Bartholomew")
    table.play_until(is_over)
    screen = phone(f"{url}/screen?code={table.code}", width=1024, height=768)
    screen.locator(".screen-result .zoo-total").first.wait_for()
    screen.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")
    assert screen.evaluate(WRAPPED) == []


def test_a_row_by_touch_fists_beside_a_phone_and_a_path_into_grass(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    add_guest(page, "Ben")
    tap(page, "Start O Zoo le Mio")
    page.get_by_text("We turned them up ourselves").click()
    for title in ("owl and whale", "owl and turtle", "lemur and crab", "turtle and whale", "toucan and elephant"):
        page.get_by_role("button", name=f"{title} tile").click()
    expect(page.locator(".zoo-amounts:visible")).to_have_count(0)
    page.locator("[data-kind=bid]").get_by_role("button", name="Ana, tap to look").click()
    after(table, tap, page, "Bid 1 coin")
    page.locator("[data-main]").get_by_role("button", name="The fist is open").click()
    expect(page.locator(".zoo-amounts:visible")).to_have_count(1)
    page.get_by_role("button", name="Highest fist: 2 coins").click()
    page.get_by_role("button", name="Ben", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben places the toucan and elephant tile.")

    seen = table.referee_thread.current.game.expected(table.referee_thread.current.state)
    crosswise = TileGroupSighting(tiles=(PlacedTile("toucan-elephant", 2, 0, 90),))
    table.sighting = seen
    table.until(lambda view: view["camera"]["state"] == "watching")
    table.sighting = seen.with_regions({"start-2": crosswise})
    expect(page.get_by_role("region", name="The umpire's call")).to_contain_text("a path runs into grass")
    for place in (".call", "[data-zoo='2']"):
        expect(page.locator(f"{place} .zoo-seam")).to_have_attribute("transform", "translate(72 0) rotate(90)")
