"""Head starts, gentle calls and bots' strengths, from the set-up to the record."""

from playwright.sync_api import expect

from tests.browser.tables import asks, catch_up, is_over


def tap(scope, name):
    scope.get_by_role("button", name=name).click()


def test_a_returning_child_sits_down_by_picture_and_wins_with_a_head_start(table, url, phone):
    table.send("Ana", do="sit", name="Ana")
    table.send("Ana", do="sit", name="Ben", picture="rocket", phone=False)
    table.send("Ana", do="choose", options={"trios": 3})
    page = phone(url)
    tap(page, "Make it fair")
    sheet = page.get_by_role("dialog")
    tap(sheet, "Ben")
    tap(sheet, "3 fewer to collect Wins about")
    sheet.get_by_role("switch", name="Gentle calls").click()
    table.until(lambda view: view["seats"][1]["gentle"])
    tap(sheet, "Close")
    tap(page, "Remove Ben")
    table.until(lambda view: len(view["seats"]) == 1)

    page.locator('.profiles img[src$="rocket.svg"]').click()
    expect(page.locator(".seats")).to_contain_text("Head start: 3 fewer to collect")
    tap(page, "Start Zoink!")
    table.until(lambda view: view["game"])
    catch_up(page, table.play_until(asks("draw")))
    expect(page.locator(".fairness li")).to_have_text("BenHead start: 3 fewer to collectGentle calls")
    expect(page.locator('[data-mat="1"] .zoink-score')).to_contain_text("of 9")
    expect(page.locator('[data-mat="2"] .zoink-score')).to_contain_text("of 6")

    game = table.play_until(is_over)["game"]
    assert game["table"]["progress"]["2"]["have"] < 9
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ben wins with")
    page.goto(f"{url}/history/{game['id']}")
    expect(page.locator(".fairness li")).to_contain_text("Head start: 3 fewer to collect")
