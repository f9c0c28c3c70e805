"""The voice, the turn signal and first-game mode, with the browser's speech replaced by a notebook."""

from playwright.sync_api import expect

from tests.browser.phones import thorough
from tests.browser.tables import asks, sit

LISTEN = """() => {
  window.heard = { speech: [], buzzes: 0 };
  speechSynthesis.speak = (utterance) => heard.speech.push(utterance.text);
  speechSynthesis.cancel = () => heard.speech.push(null);
  navigator.vibrate = () => heard.buzzes++;
}"""


@thorough
def test_the_chosen_device_says_the_news_and_drops_what_is_stale(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    page.evaluate(LISTEN)
    table.send("anyone", do="choose", options={"choose_from_hand": True})
    table.start("Ben")
    table.play_until(asks("draw", "1"))
    draw = page.get_by_role("button", name="Draw")
    expect(draw).to_be_visible()
    assert page.evaluate("heard.speech") == []
    assert page.evaluate("heard.buzzes") > 0

    page.get_by_role("button", name="Speak aloud").click()
    draw.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("choose a card")
    assert page.evaluate("heard.speech")[-2:] == [None, "Ana drew a card. Ana, choose a card to play."]


def test_choosing_the_voice_on_one_device_silences_the_other(url, phone):
    first, second = (phone(address).get_by_role("button", name="Speak aloud") for address in (url, f"{url}/screen"))
    for chosen, other in ((first, second), (second, first), (first, second)):
        chosen.click()
        expect(other).to_have_attribute("aria-pressed", "false")
        expect(chosen).to_have_attribute("aria-pressed", "true")


@thorough
def test_first_game_mode_explains_a_rule_once(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    page.get_by_role("main").get_by_label("First game").check()
    table.start("Ben")
    lesson = page.get_by_role("complementary", name="A new rule")
    expect(lesson).to_contain_text("Who starts")
    page.get_by_role("button", name="Got it").click()
    expect(lesson).to_be_hidden()
    page.get_by_role("button", name="What can I do?").click()
    expect(page.get_by_role("dialog")).to_contain_text("press the roll button")
    table.play_until(asks("color"))
    expect(page.get_by_role("dialog")).to_contain_text("Picking colors")
    page.keyboard.press("Escape")
    expect(lesson).to_contain_text("Picking colors")
