"""Help from the bot, the paper deck, the record and the backup, as a family would use them."""

import io
import json
from datetime import datetime, timedelta, timezone
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.rules.pieces import moved
from assistant.storage import boxes
from assistant.storage.backup import Backups
from assistant.storage.history import History
from assistant.storage.library import Library
from assistant.storage.photos import PhotoStore
from tests.browser.phones import thorough
from tests.browser.tables import asks, is_over, make_app, open_table, sit
from tests.browser.test_access import check
from web.app import Page
from web.backups import backup_pages

PIN = "2468"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def photographer(regions):
    picture = io.BytesIO()
    Image.new("RGB", (100 * len(regions), 60)).save(picture, "JPEG")
    return picture.getvalue()


@pytest.fixture
def table(tmp_path):
    photos = PhotoStore(tmp_path, photographer)
    with open_table(boxes=boxes.shipped(GAMES), photos=photos, bots=True) as table:
        yield table
    photos.close()


def test_a_bot_takes_a_seat_and_gives_a_hint_and_the_game_is_put_away_and_resumed(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    tap(page, "Add a bot")
    table.until(lambda view: [seat["bot"] for seat in view["seats"]] == [False, True])
    table.start()
    table.until(lambda view: view["game"]["table"]["rolls"]["2"])
    table.play_until(asks("color", "1"))
    tap(page, "What can I do?")
    tap(page, "Give me a hint")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("I would")
    expect(page.get_by_role("dialog").locator(".rule-picture > svg")).to_be_visible()
    page.keyboard.press("Escape")

    left = table.view["game"]["id"]
    page.get_by_label("Menu").click()
    tap(page, "End game")
    tap(page, "End the game")
    table.until(lambda view: view["lobby"])
    table.start()
    table.send(table.device("1"), do="end", game=table.view["game"]["id"])
    page.goto(f"{url}/history")
    expect(page.get_by_role("button", name="Take it up again")).to_have_count(2)
    page.locator(f'[data-resume="{left}"]').click()
    expect(page.get_by_role("region", name="This turn")).to_be_visible()
    assert table.view["game"]["id"] == left


def test_the_camera_guides_the_pieces_back_into_a_game_that_is_taken_up_again(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.start("Ben")
    game = table.play_until(asks("draw"))["game"]
    table.send(table.device("1"), do="end", game=game["id"])
    mats = game["table"]["mats"]
    color = next(iter(mats["1"]))
    table.lay(moved(mats, "1", "center", {color: 1}))
    page.goto(f"{url}/history")
    tap(page, "Take it up again")
    step = page.get_by_role("region", name="This turn").get_by_text(f"Move 1 {color} from the center to Ana's mat.")
    expect(step).to_be_visible()
    table.lay(mats)
    expect(step).to_be_hidden()
    assert (table.view["game"]["table"]["mats"], table.view["call"]) == (mats, None)


def draws(view):
    return [prompt for prompt in view["game"]["prompts"] if prompt["kind"] == "draw" and not prompt["waits_for"]]


def test_a_paper_card_is_entered_by_touch_and_its_move_is_pictured_and_taken_back(table, url, phone):
    page = phone(url)
    sit(page, "Ana")
    table.send("anyone", do="choose", options={"paper_deck": True})
    table.start("Ben")
    draw = draws(table.play_until(draws))[0]
    if draw["seat"] == "2":
        table.send("Ben", do="answer", prompt=draw["id"], value="extra")
    page.get_by_role("button", name="Gain 1").click()
    mats = table.until(asks("effect", "1"))["game"]["table"]["mats"]
    after = moved(mats, "center", "1", {next(iter(mats["center"])): 1})
    table.lay(mats)
    table.until(lambda view: view["camera"]["state"] != "none")
    table.lay(after)
    table.until(lambda view: view["game"]["table"]["mats"] == after)
    table.unplug()

    page.get_by_role("link", name="Step through the game").click()
    expect(page.get_by_role("img", name="What this step changed")).to_have_js_property("naturalWidth", 200)
    tap(page, "Step back")
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("Gain 1")
    tap(page, "Take the game back to here")
    expect(page.get_by_role("heading", name="Is that all right?")).to_be_visible()
    tap(page, "Why?")
    expect(page.get_by_role("dialog")).to_contain_text("a second player has to agree")
    table.send("Ben", do="answer", prompt=table.view["call"]["id"], value="yes")
    assert table.view["game"]["table"]["mats"] == mats


@pytest.mark.parametrize("game", [name if name == "zoink" else pytest.param(name, marks=thorough) for name in GAMES])
def test_a_finished_game_is_saved_backed_up_deleted_and_brought_back(table, serve, phone, tmp_path, game):
    backups = Backups(
        table.referee_thread.store,
        History(table.referee_thread.store, table.referee_thread.call),
        Library(tmp_path, GAMES),
        table.referee_thread.announce,
    )
    url = serve(make_app(table.referee_thread, pages=[Page("Backup", "/backup", backup_pages(backups))]))
    table.send("anyone", do="choose", game=game, options={"trios": 1} if game == "zoink" else {})
    table.start("Ana", "Ben")
    ended = table.play_until(is_over)["game"]
    table.send("Ana", do="end", game=ended["id"])

    page = phone(f"{url}/history/{ended['id']}")
    link = page.get_by_role("link", name="Send it to BG Stats").get_attribute("href")
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert [each["winner"] for each in play["players"]] == [seat in ended["outcome"]["winners"] for seat in "12"]
    with page.expect_download() as saved:
        tap(page, "Save this game as a file")

    def as_owner(button, pin=PIN):
        page.locator("form", has_text=button).get_by_label("Owner's PIN").fill(pin)
        tap(page, button)

    def delete(pin=PIN):
        page.get_by_role("radio").check()
        as_owner("Delete this game", pin)
        expect(page.get_by_role("dialog")).to_contain_text(f"No.\xa0{backups.games()['games'][0]['id']}")
        tap(page, "Delete it for good")

    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kolkata"})
    page.goto(f"{url}/backup")
    local = datetime.fromtimestamp(backups.games()["games"][0]["at"], timezone(timedelta(hours=5.5)))
    expect(page.locator("time")).to_contain_text(f"{local.year}, {local:%-I:%M}")
    with page.expect_download() as backup:
        as_owner("Download a backup")
    expect(page.get_by_label("Owner's PIN").first).to_be_empty()
    delete("1111")
    check(page, "That is not the PIN.")
    delete()
    expect(page.get_by_text("The game is deleted.")).to_be_visible()
    expect(page.get_by_text("That is not the PIN.")).to_be_hidden()
    assert backups.games()["games"] == []
    page.get_by_label("The backup").set_input_files(backup.value.path())
    as_owner("Restore")
    check(page, "Games: 1 added.")
    expect(page.get_by_role("radio")).to_have_count(1)

    backups.delete(backups.games()["games"][0]["id"])
    page.goto(f"{url}/history")
    page.get_by_label("Add a game").set_input_files(saved.value.path())
    expect(page.get_by_role("heading", level=1)).to_have_text(ended["outcome"]["text"])
