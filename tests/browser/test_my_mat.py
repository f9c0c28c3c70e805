"""A player who cannot tell the colors apart looks at their mat, as the real watcher saw it."""

from playwright.sync_api import expect

from tests.browser.tables import asks, open_table, sit
from tests.browser.test_access import check
from tests.vision.test_watcher import Game
from vision.sightings import MatSighting


def test_one_tap_names_each_piece_on_my_mat(serve, phone):
    filmed = Game()
    with open_table(camera=filmed.watcher) as table:
        table.send("Ana", do="sit", name="Ana")
        page = phone(serve(table.app))
        sit(page, "Ben")
        table.start()
        table.lay(table.play_until(asks("draw"))["game"]["table"]["mats"])
        page.get_by_role("button", name="My mat").click()
        labels = page.locator(".named-mat li")
        pieces = filmed.sighting.of(MatSighting)["2"].pieces
        expect(labels).to_have_text([piece.color for piece in pieces])
        check(page)
        color, count = filmed.counts("2").most_common()[-1]
        page.get_by_role("button", name=f"{count} {color}").click()
        expect(labels).to_have_text([color] * count)
        page.get_by_role("button", name="Center").click()
        expect(labels).to_have_text([piece.color for piece in filmed.sighting.of(MatSighting)["center"].pieces])
