"""Zoink! on phones, against the real referee and the real server."""

from collections import Counter

from playwright.sync_api import expect

from assistant.rules.pieces import moved
from i18n import tr
from i18n.catalogs import translated
from tests.browser.phones import thorough
from tests.browser.tables import asks, catch_up, is_over, sit
from vision.color_names import color_name


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def picks(supply, count, best_first):
    return sorted(Counter(supply).elements(), key=best_first)[:count]


def answer_by_touch(page, prompt, own):
    """Make the move as a player who wants to win would."""
    form = prompt["form"]
    if prompt["kind"] != "effect":
        tap(page, prompt["choices"][0]["label"])
        return
    for color in picks(form["may_give"], form["give"], lambda color: color == own):
        tap(page, translated(tr("Give {color}", color=color_name(color))))
    for color in picks(form["center"], form["take"], lambda color: color != own):
        tap(page, translated(tr("Take {color}", color=color_name(color))))


@thorough
def test_two_phones_play_a_game_to_the_win(table, url, phone):
    phones = {"1": phone(url), "2": phone(url)}
    sit(phones["1"], "Ana")
    sit(phones["2"], "Ben")
    phones["1"].get_by_label("Trios of each color").select_option("2")
    expect(phones["2"].get_by_label("Trios of each color")).to_have_value("2")
    tap(phones["1"], "Start Zoink!")
    view, kinds = table.until(lambda view: view["game"]), set()
    while not is_over(view):
        game = view["game"]
        if view["pieces"]:
            tap(phones["1"], "The pieces are moved")
            view = table.until(lambda now: not now["pieces"])
            continue
        prompt = next(
            prompt for prompt in game["prompts"] if prompt["text"] == game["status"]["text"] or prompt["kind"] == "seed"
        )
        page = phones[prompt["seat"] or "1"]
        catch_up(page, view)
        expect(page.get_by_role("heading", level=1)).to_have_text(view["waiting"]["text"])
        expect(page.locator(".turn.yours")).to_contain_text(prompt["text"])
        answer_by_touch(page, prompt, game["table"]["colors"].get(prompt["seat"]))
        kinds.add(prompt["kind"])
        view = table.until(lambda now, before=view: now["version"] > before["version"])

    assert kinds == {"roll", "color", "share", "seed", "draw", "effect"}
    (winner,) = view["game"]["outcome"]["winners"]
    color = view["game"]["table"]["colors"][winner]
    for page in phones.values():
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"wins with all 6 {color}!")
        expect(page.locator(f'[data-mat="{winner}"]')).to_contain_text(f"6 of 6 {color}")
    expect(phones["1"].get_by_role("img", name="Each player's score")).to_be_visible()
    tap(phones["2"], "Play again")
    expect(phones["1"].get_by_role("heading", level=1)).to_have_text("Ana, roll to see who starts.")


def test_a_call_shows_its_steps_and_rule_until_it_is_mended_or_answered(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.start("Ben")
    mats = table.play_until(asks("draw"))["game"]["table"]["mats"]
    table.lay(mats)
    expect(page.get_by_text("Watching the table.")).to_be_visible()
    color = next(iter(mats["2"]))
    table.lay(moved(mats, "2", "1", {color: 2}))
    call = page.get_by_role("region", name="The umpire's call")
    expect(call.get_by_role("listitem")).to_have_text([f"Move 2 {color} from Ana's mat to Ben's mat."])
    tap(page, "Why?")
    expect(page.get_by_role("dialog")).to_contain_text(table.view["call"]["rule"]["text"])
    expect(page.get_by_role("dialog")).to_contain_text("Count the pieces as they lie: I change my record")
    page.keyboard.press("Escape")
    tap(page, "Count the pieces as they lie")
    expect(call).to_be_hidden()
    assert table.view["game"]["table"]["mats"]["1"][color] == mats["1"].get(color, 0) + 2


@thorough
def test_cursor_pause_undo_and_putting_a_game_away(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.start("Ben")
    seat = table.play_until(asks("color"))["game"]["status"]["seat"]
    table.referee_thread.press("roll")
    table.referee_thread.press("roll")
    expect(page.locator(".cursor")).to_have_text("Orange")
    table.referee_thread.press("confirm")
    mat = page.locator(f'[data-mat="{seat}"]')
    expect(mat).to_contain_text("orange")
    tap(page, "Undo")
    tap(page, "Undo it")
    expect(mat).not_to_contain_text("orange")
    tap(page, "Pause")
    tap(page, "Play on")
    page.get_by_label("Menu").click()
    tap(page, "End game")
    tap(page, "End the game")
    expect(page.get_by_role("heading", name="Hello,")).to_be_visible()
    page.goto(f"{url}/history")
    tap(page, "Take it up again")
    expect(page.get_by_role("heading", level=1)).to_contain_text("pick your color")


@thorough
def test_a_share_out_is_entered_by_hand(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.send("Ben", do="choose", options={"trios": 1}, pieces={"red": 3, "blue": 3})
    table.start("Ben")
    table.play_until(asks("share"))
    page.get_by_text("We shared them out ourselves").click()
    for name in ("More: Red", "More: Red", "More: Blue", "Ben 0 of 3", "All that are left", "That is how they lie"):
        tap(page, name)
    mats = table.until(asks("seed"))["game"]["table"]["mats"]
    assert mats == {"center": {}, "1": {"blue": 1, "red": 2}, "2": {"blue": 2, "red": 1}}
