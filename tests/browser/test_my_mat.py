"""Players look at a mat as the real watcher saw it, correct a piece, and answer the camera's question."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.tables import asks, open_table, sit
from tests.browser.test_access import check
from tests.vision.test_watcher import Game
from vision.sightings import MatSighting, Question


@pytest.fixture(scope="module")
def filmed():
    return Game()


def test_one_tap_names_each_piece_on_my_mat(filmed, serve, phone):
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


def ben_is_to_move(table, page):
    table.send("Ana", do="sit", name="Ana")
    sit(page, "Ben")
    table.start()
    table.lay(table.play_until(asks("effect", "2"))["game"]["table"]["mats"])
    return table.sighting.regions["2"]


def test_a_piece_is_corrected_by_tapping_it_and_a_mat_is_entered_by_hand(filmed, serve, phone):
    pieces = [replace(piece, place=at) for at, piece in enumerate(filmed.sighting.regions["2"].pieces, 1)]
    camera = SimpleNamespace(
        portrait=lambda mat: replace(filmed.watcher.portrait(mat), places=[it.place for it in pieces])
    )
    with open_table(camera=camera) as table:
        page = phone(serve(table.app))
        mat = ben_is_to_move(table, page)
        followed = tuple(replace(piece, place=at) for at, piece in enumerate(mat.pieces, 1))
        table.sighting = table.sighting.with_regions({"2": replace(mat, pieces=followed)})
        color = table.view["camera"]["colors"][0]
        page.get_by_role("button", name="My mat").click()
        picture, (_, x, y) = page.get_by_alt_text("The mat from above"), camera.portrait("2").pieces[1]
        page.wait_for_function("document.querySelector('.named-mat img')?.complete")
        box = picture.bounding_box()
        picture.click(position={"x": x * box["width"] + 4, "y": y * box["height"] + 4})
        expect(page.get_by_text(f"I see {pieces[1].color} here.")).to_be_visible()
        check(page)
        page.get_by_role("dialog").get_by_role("button", name=color.capitalize(), exact=True).click()
        page.get_by_role("switch", name="Enter this mat by hand").click()
        table.until(lambda view: view["camera"]["unwatched"] == "2")
        assert table.referee_thread.watch.answers == {2: (color,)}
        page.get_by_role("button", name="Close").click()
        expect(page.locator("[data-main] button").first).to_be_visible()


def test_the_cameras_question_shows_the_place_and_takes_one_tap_or_any_other_count(filmed, serve, phone, monkeypatch):
    monkeypatch.setattr("assistant.referee.corrections.ASK_AFTER_S", 0)
    piece = filmed.sighting.regions["2"].pieces[0]
    with open_table(camera=filmed.watcher) as table:
        page = phone(url := serve(table.app))
        mat = ben_is_to_move(table, page)
        one, other = table.view["camera"]["colors"]

        def ask(place):
            choices = ((one,), (one,) * 2, tuple(sorted((one, other))), (one,) * 3, ())
            unsure = replace(
                mat, sure=False, why="unclear", question=Question("count", place, piece.x, piece.y, choices)
            )
            table.sighting = table.sighting.with_regions({"2": unsure})
            table.until(lambda view: view["call"] and view["call"].get("place", {}).get("id") == place)

        for place, (path, width, height) in enumerate((("/", 360, 740), ("/screen", 1024, 768)), 1):
            ask(place)
            page.set_viewport_size({"width": width, "height": height})
            page.goto(url + path)
            expect(page.get_by_role("heading", level=1)).to_have_text("How many are here, on Ben's mat?")
            expect(page.locator("[data-main] .close-up img")).to_be_visible()
            expect(page.get_by_role("button", name="Not now")).to_be_in_viewport(ratio=1)
            check(page)
            page.get_by_role("button", name=f"2 {one}", exact=True).click()
            table.until(lambda view: view["waiting"]["kind"] == "prompt")
        ask(3)
        page.get_by_role("button", name="Something else").click()
        for _ in range(2):
            page.get_by_role("button", name=f"More: {other.capitalize()}").click()
        page.get_by_role("button", name="That is what is here").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert table.referee_thread.watch.answers == {
            1: (one, one),
            2: (one, one),
            3: tuple(sorted((one, other, other))),
        }
