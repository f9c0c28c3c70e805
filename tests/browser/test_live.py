"""A page stays current, or says that it is not."""

from playwright.sync_api import expect

from assistant.storage.history import History
from tests.browser.phones import HOST, thorough
from tests.browser.tables import GAME_FOLDERS, KEY
from web import streams
from web.app import create_app
from web.server import Server

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_page_says_when_it_is_cut_off_and_catches_up_after_a_restart(table, phone, monkeypatch):
    server = Server(table.app, "127.0.0.1", 0)
    server.start()
    try:
        page = phone(f"http://{HOST}:{server.port}")
        assert not page.evaluate("isSecureContext")
        page.get_by_label("Your name").fill("Half a na")
        # The games' views load last, and a file that is cut off would be logged as an error.
        expect(page.locator(".emblem:empty")).to_have_count(0)
    finally:
        server.stop()
    expect(page.get_by_text("Cut off from the table")).to_be_visible()
    table.send("Ben", do="sit", name="Ben")

    monkeypatch.setattr(streams, "MAX_STREAMS", 0)
    server = Server(
        create_app(
            table.referee_thread,
            History(table.referee_thread.store, table.referee_thread.call),
            KEY,
            game_folders=GAME_FOLDERS,
        ),
        "127.0.0.1",
        server.port,
    )
    server.start()
    try:
        expect(page.locator(".seat .name")).to_have_text(["Ben"])
        expect(page.get_by_text("Cut off from the table")).to_be_hidden()
        with page.expect_response(lambda response: response.status == 503):
            pass
        table.send("Cleo", do="sit", name="Cleo")
        expect(page.locator(".seat .name")).to_have_text(["Ben", "Cleo"])
        expect(page.get_by_label("Your name")).to_have_value("Half a na")
        expect(page.get_by_label("Your name")).to_be_focused()
    finally:
        server.stop()


@thorough
def test_a_hidden_page_hangs_up_and_listens_again_on_waking(table, url, phone):
    page = phone(url)
    expect(page.get_by_text("Nobody has a seat yet.")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        page.evaluate(SET_HIDDEN, True)
    table.send("Ben", do="sit", name="Ben")
    with page.expect_request("**/api/events?page"):
        page.evaluate(SET_HIDDEN, False)
    expect(page.locator(".seat .name")).to_have_text(["Ben"])
