"""One thing to do at a time: on a phone of one's own, on a shared one, and on the table screen."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.rules.pieces import moved
from assistant.storage import boxes
from tests.browser.phones import thorough
from tests.browser.tables import add_guest, asks, catch_up, is_over, offers, open_table, sit
from tests.browser.test_zoink import answer_by_touch

PRIMARY = (
    "(page) => [...page.querySelectorAll('.button.primary')].filter((it) => !it.closest('[data-main], .secondary'))"
)
SECRETS = ".secrets, .zoink-hand, .zoink-pick, .zoob-wishes, .zoo-purse"


@pytest.fixture
def table():
    with open_table(boxes=boxes.shipped(GAMES)) as table:
        yield table


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(table, game, **options):
    table.send("anyone", do="choose", game=game, options=options)


@pytest.mark.parametrize(("game", "kind"), [("zoink", "effect"), ("zoob", "move"), ("zoo", "bid")])
def test_screens_agree_and_show_the_rule_at_once_and_name_no_missing_part(table, url, phone, game, kind):
    choose(table, game)
    page = phone(url)
    sit(page, "Ana")
    expect(page.locator("body")).not_to_contain_text(re.compile("camera|panel", re.IGNORECASE), use_inner_text=True)
    table.start("Ben")
    table.play_until(offers(table, kind, "1"))
    for path, size in (("/", (360, 740)), ("/screen", (1024, 768))):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.goto(url + path)
        page.locator(".stage").wait_for()
        expect(page.get_by_role("heading", level=1)).to_have_text(table.view["waiting"]["text"])
        rule = page.get_by_label("The rule right now")
        expect(rule).to_contain_text(table.view["game"]["status"]["rule"]["text"])
        expect(rule).to_be_in_viewport(ratio=1)
        expect(page.locator("body")).not_to_contain_text(re.compile("camera|panel", re.IGNORECASE), use_inner_text=True)
        assert page.locator("main").evaluate(PRIMARY) == []
        if path == "/":
            expect(page.locator("[data-main]")).to_have_count(1)
            expect(page.locator("[data-main] button").first).to_be_in_viewport()


def test_a_call_draws_its_mending_and_is_answered_on_the_table_screen(table, url, phone):
    table.start("Ana", "Ben")
    mats = table.play_until(asks("draw"))["game"]["table"]["mats"]
    table.lay(mats)
    screen = phone(f"{url}/screen?code={table.code}", width=1024, height=768)
    table.lay(moved(mats, "2", "1", {next(iter(mats["2"])): 2}))
    picture = screen.locator("[data-main] .move")
    expect(picture.locator(".piece")).to_have_count(2)
    assert picture.locator("bdi").evaluate_all("(mats) => mats.map((mat) => mat.dataset.words)") == ["Ana", "Ben"]
    tap(screen, "Count the pieces as they lie")
    expect(picture).to_be_hidden()


def test_space_and_enter_are_roll_and_confirm_and_undo_names_its_step(table, url, phone):
    table.start("Ana", "Ben")
    seat = table.play_until(asks("color"))["game"]["status"]["seat"]
    screen = phone(f"{url}/screen?code={table.code}", width=1024, height=768)
    confirm = screen.get_by_role("button", name="Confirm")
    for color in ("Red", "Orange"):
        expect(screen.get_by_role("button", name="Next choice")).to_be_enabled()
        screen.keyboard.press("Space")
        expect(confirm).to_contain_text(color)
    expect(confirm).to_be_enabled()
    screen.keyboard.press("Enter")
    view = table.until(lambda view: view["game"]["table"]["colors"].get(seat) == "orange")
    catch_up(screen, view)
    tap(screen, "Undo")
    expect(screen.get_by_role("dialog")).to_contain_text(view["game"]["undo_text"])
    tap(screen, "Undo it")
    table.until(lambda view: not view["game"]["table"]["colors"].get(seat))


def test_with_no_camera_the_page_says_which_pieces_to_move_and_waits(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.start("Ben")
    catch_up(page, table.play_until(asks("share")))
    tap(page, "Share them out for us")
    steps = table.until(lambda view: view["pieces"])["pieces"]["steps"]
    expect(page.locator("[data-main] li")).to_have_text(steps)
    expect(page.locator("[data-main] .move")).to_have_count(len(steps))
    page.locator("[data-main] .primary").click()
    table.until(lambda view: not view["pieces"])


def test_a_shared_phone_shows_one_keypad_and_hides_it_before_it_is_passed_on(table, url, phone):
    choose(table, "zoo")
    page = phone(url)
    sit(page, "Ana")
    table.send(table.device("1"), do="sit", name="Ben")
    table.start("Cleo")
    table.play_until(offers(table, "bid"))
    keypads = page.locator(".zoo-amounts:visible")
    for name in ("Ana", "Ben"):
        expect(page.locator(".whose")).to_have_text(f"{name}’s turn")
        expect(keypads).to_have_count(0)
        page.locator("[data-main]").get_by_role("button", name=f"{name}, tap to look").click()
        expect(keypads).to_have_count(1)
        tap(page, "Bid 3 coins")
    expect(page.locator("[data-main]")).to_have_count(0)
    expect(page.locator(".zoo-purse")).to_have_count(0)
    news = table.play_until(offers(table, "place"))["news"]
    expect(page.locator(".news")).to_contain_text(news[-1]["text"])
    expect(page.locator(".news")).to_be_in_viewport(ratio=1)


def test_a_hand_does_not_reopen_when_the_turn_comes_round_again(table, url, phone):
    choose(table, "zoink", choose_from_hand=True)
    page = phone(url)
    sit(page, "Ana")
    add_guest(page, "Ben")
    table.start()
    catch_up(page, table.play_until(asks("draw", "1")))
    page.locator(".secrets").get_by_role("button", name="Ana, tap to look").click()
    expect(page.locator(".zoink-hand")).to_be_visible()
    for seat in "21":
        catch_up(page, table.play_until(asks("draw", seat)))
        assert page.locator(".zoink-hand").count() == 0


def test_a_crowded_table_screen_shrinks_only_what_has_no_room(table, url, phone):
    choose(table, "zoo")
    screen = phone(f"{url}/screen", width=1024, height=768)
    for name in ("Ana", "Ben", "Cleo"):
        add_guest(screen, name)
    table.start()
    catch_up(screen, table.play_until(lambda view: view["game"]["table"]["tried"]))
    tap(screen, "The fists are open")
    expect(screen.locator("#screen")).to_contain_class("no-footer")
    expect(screen.locator("#screen")).not_to_contain_class("small-table")
    keys = [key.bounding_box() for key in screen.locator(".zoo-amounts button").all()]
    assert keys[0]["x"] + keys[0]["width"] < keys[1]["x"]


def test_add_a_player_keeps_up_with_the_seats(table, url, phone):
    page = phone(url)
    tap(page, "Add a player")
    table.send("Ben", do="sit", name="Ben")
    expect(page.get_by_role("dialog").get_by_label("Mat 1")).to_be_disabled()
    expect(page.get_by_role("dialog").get_by_label("Mat 2")).to_have_attribute("aria-pressed", "true")


def press_main(screen, table, random):
    """Press the main control. Where a game would never end by chance alone, choose as a player who wants to win."""
    view, current = table.view, table.referee_thread.current
    main = screen.locator("[data-main]")
    prompt = current.agenda.due[0] if view["waiting"]["kind"] == "prompt" else None
    if prompt and prompt.kind == "effect":
        answer_by_touch(main, {"kind": "effect", "form": prompt.form}, view["game"]["table"]["colors"][prompt.seat])
    elif prompt and prompt.kind in ("move", "trade") and len(prompt.choices) > 1:
        value = current.game.bot(current.state, prompt, random).value
        label = next(choice.label for choice in prompt.choices if choice.value == value)
        if value.count(":") == 2:
            tap(main, label.split(" for ")[1])
        if value == "finish" and main.locator(".zoob-home").count():
            label = main.locator(".zoob-home").inner_text()
        tap(main, label)
    else:
        if prompt and prompt.kind == "price":
            tap(main, "The fists are open")
        primary = main.locator(".primary:enabled")
        (primary if primary.count() else main.locator("button:enabled:visible")).first.click()
    table.until(lambda now: now["version"] > view["version"])


@thorough
@pytest.mark.parametrize("game", GAMES)
def test_one_tablet_sets_up_and_plays_a_game_to_its_end(table, url, phone, game):
    screen, random = phone(f"{url}/screen", width=1024, height=768), Random(1)
    screen.get_by_role("button", name=GAMES[game].title).first.click()
    add_guest(screen, "Ana")
    add_guest(screen, "Ben")
    if game == "zoink":
        tap(screen, "Pieces and house rules")
        screen.get_by_label("Trios of each color").select_option("1")
        tap(screen, "Close")
    tap(screen, f"Start {GAMES[game].title}")
    table.until(lambda view: view["game"])
    screen.locator(".table > *").wait_for()
    while not is_over(view := table.view):
        catch_up(screen, view)
        assert screen.locator(SECRETS).count() == 0
        press_main(screen, table, random)
    expect(screen.get_by_role("heading", level=1)).to_have_text(view["game"]["outcome"]["text"])
