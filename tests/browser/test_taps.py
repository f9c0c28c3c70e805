"""A tap means what the player saw. The mouse is used as a finger is: it does not wait for a control to be ready."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import add_guest, sit

PAGE = """async () => {
    const { h, mount } = await import("/static/dom.js");
    const { stepper } = await import("/static/controls.js");
    const state = (window.state = { taps: [], label: "I built it!", above: false, covered: false, count: 0 });
    const button = (label, props) => h("button.button.big", { onclick: () => state.taps.push(label), ...props }, label);
    window.redraw = mount(document.querySelector("main"), () => [
        state.above && button("Yes!", { key: "above" }),
        button(state.label, { id: "aim" }),
        button("Below"),
        stepper({ label: "Trees", value: state.count, onchange: (count) => (state.count = count) }),
        state.covered && button("Cover", { key: "cover", style: { position: "fixed", top: 0, height: "100%" } }),
    ]);
}"""
CHANGE = "(change) => { Object.assign(state, change); redraw(); }"


@pytest.fixture
def page(url, phone):
    page = phone(f"{url}/rules/", settle_ms=None)
    page.wait_for_selector(".emblem svg")  # The page draws its own pictures first, into what PAGE replaces.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.evaluate(PAGE)
    page.clock.run_for(600)
    return page


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + 20, box["y"] + box["height"] / 2


def test_a_control_that_changes_under_the_finger_does_not_take_the_tap(page):
    aim = middle(page.locator("#aim"))
    for change in ({"above": True}, {"above": False}, {"label": "No"}, {"covered": True}, {"covered": False}):
        page.evaluate(CHANGE, change)
        page.clock.run_for(400)
        page.mouse.click(*aim)
        page.clock.run_for(200)
        assert page.evaluate("state.taps") == [], change

    page.mouse.down()
    page.evaluate(CHANGE, {"label": "Changed during a long press"})
    page.clock.run_for(600)
    page.mouse.up()
    page.evaluate(CHANGE, {"count": 7})
    page.mouse.click(*aim)
    assert page.evaluate("state.taps") == ["Changed during a long press"]


def test_a_double_tap_acts_once_and_a_stepper_takes_every_tap(page):
    for control in (page.locator("#aim"), page.get_by_label("More: Trees")):
        for _ in range(3):
            page.mouse.click(*middle(control))
            page.clock.run_for(150)
    page.get_by_text("Below").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    assert page.evaluate("[state.taps, state.count]") == [["I built it!", "Below"], 3]


def test_a_double_tap_on_roll_does_not_roll_for_the_child_too(table, url, phone):
    page = phone(url, settle_ms=None)
    sit(page, "Ana")
    add_guest(page, "Mia")
    table.start()
    roll = page.locator("[data-main] .primary")
    page.locator(".stage").wait_for()
    expect(roll).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.mouse.click(*middle(roll))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Mia")
    commands = []
    page.on("request", lambda request: request.method == "POST" and commands.append(request.post_data))
    page.mouse.click(*middle(roll))
    expect(roll).to_be_disabled()
    assert (commands, table.view["game"]["table"]["rolls"]["2"]) == ([], [])


def test_a_browser_that_is_too_old_is_told_and_one_that_is_merely_old_plays(url, phone):
    page = phone("about:blank")
    page.add_init_script(
        "delete Array.prototype.at; delete Object.hasOwn; delete HTMLDialogElement.prototype.showModal"
    )
    page.goto(url)
    page.get_by_role("button", name="Add a player").click()
    expect(page.get_by_label("Their name")).to_be_visible()
    expect(page.locator(".emblem:empty")).to_have_count(0)
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script("delete Promise.any")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
