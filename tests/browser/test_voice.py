"""The voice, the turn signal and first-game mode, with the browser's speech replaced by a notebook."""

from playwright.sync_api import expect

from assistant.device.speaker import MAX_LOG_LINES, text_to_say
from assistant.games import GAMES
from assistant.storage import boxes
from tests.browser.phones import thorough
from tests.browser.tables import asks, offers, open_table, sit

LISTEN = """() => {
  window.heard = { speech: [], buzzes: 0 };
  speechSynthesis.speak = (utterance) => heard.speech.push(utterance.text);
  speechSynthesis.cancel = () => heard.speech.push(null);
  navigator.vibrate = () => heard.buzzes++;
}"""
ANNOUNCE = "async (view) => (await import('/static/sound.js')).announce(view, false, () => {})"


def hears(page, words):
    page.wait_for_function("(words) => heard.speech.at(-1) === words", arg=words)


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

    table.referee_thread.press("confirm")
    hears(page, table.until(lambda view: view["notice"])["notice"]["text"])
    page.get_by_role("button", name="What can I do?").click()
    page.get_by_role("button", name="Give me a hint").click()
    page.get_by_role("dialog").get_by_role("status").wait_for()
    page.get_by_role("button", name="Read it to me").click()
    hears(page, f"Ana, choose a card to play. {table.view['game']['status']['rule']['text']}")


@thorough
def test_the_voice_counts_down_to_the_bids_and_the_pis_speaker_tells_all_of_a_long_move(serve, phone):
    def step():
        before = table.referee_thread.current
        table.play_until(lambda view: view["version"] > before.version)
        return before, [line["text"] for line in table.view["log"] if line["version"] > before.version]

    with open_table(boxes=boxes.shipped(GAMES)) as table:
        table.send("anyone", do="choose", game="zoo")
        table.start("Ana", "Ben", "Cleo")
        table.play_until(lambda view: offers(table, "bid")(view) and len(view["game"]["table"]["waiting"]) == 1)
        page = phone(f"{serve(table.app)}/screen?code={table.code}")
        page.locator(".zoo-stage").first.wait_for()
        page.evaluate(LISTEN)
        page.get_by_role("button", name="Speak aloud").click()
        before, _ = step()
        hears(page, spoken := text_to_say(before, table.referee_thread.current))
        assert spoken.startswith("Three, two, one. ")

        page.goto("about:blank")
        while len((stepped := step())[1]) <= MAX_LOG_LINES:
            pass
        before, lines = stepped
        assert text_to_say(before, table.referee_thread.current).startswith(" ".join(lines))


@thorough
def test_a_phone_can_stay_awake_for_its_turn(url, phone):
    page = phone(url)
    page.get_by_label("Menu").click()
    for is_paused in (False, True):
        page.get_by_role("switch", name="Stay awake").click()
        expect(page.get_by_role("switch", name="Stay awake")).to_be_checked(checked=not is_paused)
        expect(page.locator("video")).to_have_js_property("paused", is_paused)


def test_choosing_the_voice_on_one_device_silences_the_other(url, phone):
    first, second = (phone(address).get_by_role("button", name="Speak aloud") for address in (url, f"{url}/screen"))
    for chosen, other in ((first, second), (second, first), (first, second)):
        with chosen.page.expect_response("**/api/voice"):
            chosen.click()
        expect(other).to_have_attribute("aria-pressed", "false")
        expect(chosen).to_have_attribute("aria-pressed", "true")


def test_a_view_from_before_the_choice_does_not_silence_the_chosen_device(table, url, phone):
    page = phone(url)
    page.get_by_role("button", name="Speak aloud").click()
    with page.expect_response("**/api/view?public"):
        page.evaluate(ANNOUNCE, table.view | {"voice_elsewhere": True})
    sit(page, "Ana")
    expect(page.get_by_role("button", name="Speak aloud")).to_have_attribute("aria-pressed", "true")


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
    expect(page.get_by_role("dialog")).to_contain_text("Tap your answer on this page.")
    table.play_until(asks("color"))
    expect(page.get_by_role("dialog")).to_contain_text("Picking colors")
    page.keyboard.press("Escape")
    expect(lesson).to_contain_text("Picking colors")
