"""The page "Will it see my pieces?", on a table with no camera and no game."""

import io
import json
import zipfile
from collections import Counter
from random import Random

import pypdfium2
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from assistant import app
from assistant.cli import main
from assistant.simulator.drawing.canvas import Canvas
from assistant.simulator.optics import CameraPose
from assistant.simulator.scene import Scene
from assistant.simulator.things import Mat, Pyramid
from tests.browser.phones import HOST
from tests.browser.test_access import check
from tests.vision.cameras.phone_apps import jpeg

PIECES = ["blue", "green", "red", "red", "yellow"]


@pytest.fixture
def page(tmp_path, phone):
    with app.running(tmp_path / "data", host="127.0.0.1", port=0, camera=None) as umpire:
        page = phone(f"http://{HOST}:{umpire.port}/camera?code={umpire.code}")
        page.get_by_role("main").get_by_role("link", name="Will it see my pieces?").click()
        yield page
        page.goto("about:blank")


def photo(colors):
    scene = Scene(Random(1))
    mat = scene.add(Mat("center", 1.0))
    for color in colors:
        scene.add(scene.fit(Pyramid(color, "medium"), mat))
    return jpeg(Canvas((1920, 1080)).draw(scene.things, CameraPose(600, tilt=10, roll=8), scene.light, scene.top))


def choose(page, content):
    page.locator("[type=file]").set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content})


def test_from_a_photo_to_the_verdict_and_a_bug_report(page, tmp_path):
    with page.expect_download() as download:
        page.get_by_role("button", name="A4").click()
    assert len(pypdfium2.PdfDocument(download.value.path())) == 1
    choose(page, b"a shopping list")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("That photo cannot be read")

    choose(page, photo(PIECES))
    names = page.get_by_role("combobox")
    expect(names).to_have_count(len(PIECES))
    seen = [name.input_value() for name in names.all()]
    assert sorted(seen) == PIECES
    page.get_by_role("button", name="That is what lies there").click()
    page.get_by_text("Yes. Umpire counted your pieces right").wait_for()

    names.nth(seen.index("red")).select_option("orange")
    expect(page.get_by_text("The verdict")).to_have_count(0)
    page.locator(".check-mat").click(position={"x": 168, "y": 20})
    names.nth(len(PIECES)).select_option("clear")
    page.get_by_role("button", name="That is what lies there").click()
    check(page, "was sure, and wrong", "4 of 6 pieces", "It took orange for red", "It missed clear")

    with page.expect_download() as download:
        page.get_by_role("button", name="Save it for a bug report").click()
    zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).extractall(tmp_path)
    truth = json.loads((tmp_path / "my-pieces.json").read_text())
    pieces = truth["mats"]["center"]["pieces"]
    assert Counter(piece["color"] for piece in pieces) == Counter(["blue", "green", "orange", "red", "yellow", "clear"])
    assert pieces[-1]["x"] == pytest.approx(130, abs=3)
    again = CliRunner().invoke(main, ["see", "--json", "--game", truth["game"], str(tmp_path / "my-pieces.jpg")])
    assert sorted(piece["color"] for piece in json.loads(again.output)["mats"]["center"]["pieces"]) == PIECES
