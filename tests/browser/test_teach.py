"""Boxes in somebody else's art are taught from angled photos, carried to another umpire, and rehearsed."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant import app
from assistant.games import GAMES
from assistant.simulator.rehearsal import rehearse
from assistant.storage import boxes
from tests.browser.phones import HOST
from tests.browser.teaching import Owner, as_printed, as_seen, contents, match
from tests.vision.teaching import art
from vision.pictures import decode_picture

MOST_TAPS = 150
TAUGHT_GAMES = int(os.environ.get("UMPIRE_TAUGHT_GAMES", "0"))
"""Asks for the long run: all 24 cards, and this many games with each box. Otherwise 4 small cards and one ZOOB game."""


@pytest.fixture
def umpire(tmp_path, phone):
    @contextmanager
    def start(folder):
        with app.running(tmp_path / folder, host="127.0.0.1", port=0, camera=None) as running:
            address = f"http://{HOST}:{running.port}/teach?code={running.code}"
            owner = Owner(phone(address, has_touch=True, is_mobile=True), check)
            owner.settle()
            yield owner, running
            owner.page.goto("about:blank")

    def check(page, step):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, f"The step {step} is too wide."
        if folder := os.environ.get("UMPIRE_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"teach-{step}.png"))

    return start


def photo(things, seed, table, kind="JPEG"):
    return art.as_phone_file(
        art.photograph(things, seed, table, size=(2400, 1800) if TAUGHT_GAMES else (1600, 1200))[0], kind
    )


def carry_over(umpire, owner, tmp_path):
    """Export the one box, and import it into a fresh data folder. Returns what a game there would be played with."""
    owner.on_step("overview")
    with owner.page.expect_download() as download:
        owner.page.get_by_role("link", name="Export").tap()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    with umpire("fresh") as (other, running):
        other.show("Import a box", file.read_bytes(), file.name)
        expect(other.page.get_by_role("main").get_by_role("status")).to_contain_text("is ready to play")
        other.page.get_by_role("button", name="Play with it").tap()
        expect(other.page.get_by_label("Which box?")).to_contain_text(boxes.load(file).name)
        assert running.referee_thread.current.game.box.digest == boxes.load(file).digest
        return running.referee_thread.current.game.box


def rehearses_clean(box, originals, games):
    tallies = [rehearse(GAMES[box.game], seed, box=box, printed=as_printed(box, originals)) for seed in range(games)]
    tally = sum(tallies[1:], tallies[0])
    print(box.game, tally.figures())
    assert tally.faults() == [], tally.incidents


def test_a_zoob_box_is_taught_carried_over_and_played(umpire, tmp_path):
    small_cards = [card for card in art.cards() if sum(card[1].values()) <= 4]
    board, cards = art.board(), art.cards() if TAUGHT_GAMES else small_cards[:4]
    with umpire("home") as (owner, _):
        owner.on_step("empty")
        owner.open("ZOOB The Game")
        owner.teach_board(board, photo([(board.picture, (0, 0), art.BOARD_MM, 0)], 1, "oak", "HEIF"))
        for color, count in {"red": 8, "yellow": 7, "green": 7, "blue": 8, "silver": 7}.items():
            owner.tap(f"{count} {color}")
        owner.on_step("pieces")
        owner.tap("We have these 37")
        owner.teach_cards(cards, photo(art.spread([face for face, _ in cards], (63, 88), 7), 2, "felt"))
        owner.show(
            "Try a photo",
            art.as_phone_file(art.photograph([(art.with_pawn(board), (0, 0), art.BOARD_MM, 180)], 3, tilt=8)[0]),
        )
        expect(owner.page.get_by_text("The red pawn stands on FINISH.")).to_be_visible()
        owner.on_step("trial")
        owner.open("Save the box")
        print("zoob taps", owner.taps)
        assert owner.taps <= MOST_TAPS
        box = carry_over(umpire, owner, tmp_path)
    taught = contents(box)
    assert (len(taught["board"]["spaces"]), len(taught["board"]["links"])) == (len(board.spaces), len(board.links))
    assert sorted(sorted(card["pieces"].items()) for card in taught["cards"]) == sorted(
        sorted(pieces.items()) for _, pieces in cards
    )
    rehearses_clean(box, [board.picture], TAUGHT_GAMES or 1)


def test_zoo_tiles_are_taught_and_carried_over(umpire, tmp_path):
    tiles = art.tiles()
    faces = [tile.picture for tile in tiles]
    with umpire("home") as (owner, _):
        owner.open("O Zoo le Mio")
        heaps = faces[:16], [face[::-1, ::-1].copy() for face in faces[14:]]
        owner.teach_tiles(
            tiles, [photo(art.spread(heap, (96, 48), 4, seed), seed, "oak") for seed, heap in enumerate(heaps)]
        )
        owner.show("Try a photo", art.as_phone_file(art.photograph(art.spread(faces, (96, 48), 5), 5, "white", 8)[0]))
        expect(owner.page.get_by_text("I recognize 29 of your 29 tiles")).to_be_visible()
        owner.on_step("zoo-trial")
        owner.open("Save the box")
        print("zoo taps", owner.taps)
        assert owner.taps <= MOST_TAPS
        box = carry_over(umpire, owner, tmp_path)
    taught = contents(box)
    assert (len(taught["tiles"]), len(taught["start_tiles"])) == (25, 4)
    for tile in taught["tiles"] + taught["start_tiles"]:
        at, turned = match(decode_picture(box.pictures[tile["picture"]]), faces)
        paths, halves = as_seen(tiles[at], turned)
        assert set(map(frozenset, tile["paths"])) == set(map(frozenset, paths))
        assert [(half["color"], half["stars"]) for half in tile.get("halves", [])] == halves
    if TAUGHT_GAMES:
        rehearses_clean(box, faces, TAUGHT_GAMES)
