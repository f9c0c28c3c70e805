"""Remakes the screenshots in docs/pictures from seeded games: `python -m tests.browser.pictures [NAME...]`."""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from assistant.cli.demo import running
from assistant.games import GAMES
from assistant.rules.pieces import as_sightings, moved
from assistant.simulator.demo.lobby import DemoRequest
from assistant.storage import boxes
from tests.browser.phones import HOST, open_browser, open_page
from tests.browser.tables import asks, is_over, offers, open_table, sit
from tests.browser.test_demo import PATIENCE_MS, SEED, drag, says
from web.server import Server

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SCALE = 1.5
BEZEL_PX, GAP_PX, CORNER_PX = 12, 36, 48
BEZEL_COLOR = "#22203a"
SMOOTHING = 3
"""Rounded corners are drawn this many times too large, and shrunk."""
DRAWN_PICTURES = """() => Promise.all([...document.querySelectorAll("image")].map((image) => image.decode()))"""


def rounded(size, radius):
    mask = Image.new("L", (size[0] * SMOOTHING, size[1] * SMOOTHING))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * SMOOTHING, fill=255)
    return mask.resize(size, Image.Resampling.BOX)


def shot(page, showing, scroll=0):
    """The page in a bezel, once it shows this text, and untouched by keyboard or mouse."""
    page.get_by_text(showing).locator("visible=true").first.wait_for()
    page.locator(".zoo-countdown").wait_for(state="hidden")
    page.wait_for_function("() => [...document.images].every((image) => image.complete || !image.checkVisibility())")
    page.evaluate(DRAWN_PICTURES)
    page.mouse.move(0, 0)
    page.evaluate("(top) => (document.activeElement.blur(), scrollTo({ top, behavior: 'instant' }))", scroll)
    screen = Image.open(io.BytesIO(page.screenshot()))
    device = Image.new("RGBA", (screen.width + 2 * BEZEL_PX, screen.height + 2 * BEZEL_PX), BEZEL_COLOR)
    device.paste(screen, (BEZEL_PX, BEZEL_PX), rounded(screen.size, CORNER_PX - BEZEL_PX))
    device.putalpha(rounded(device.size, CORNER_PX))
    return device


def save(name, *devices):
    row = Image.new("RGBA", (sum(device.width + GAP_PX for device in devices) - GAP_PX, devices[0].height))
    for at, device in enumerate(devices):
        row.paste(device, (at * (device.width + GAP_PX), 0))
    row.save(FOLDER / f"{name}.png", optimize=True)


def holding(card, seat, after_turn):
    def condition(view):
        state = view["game"]["table"]
        has_choice = sum(state["mats"].get("center", {}).values()) > 3
        return (
            asks("effect", seat)(view) and state["card"]["card"] == card and state["turn"] > after_turn and has_choice
        )

    return condition


def after_a_wild(view):
    return asks("draw", "3")(view) and view["game"]["table"]["card"]["roll"]


def zoink(table, device):
    ana, ben, cleo = device("/"), device("/"), device("/", color_scheme="dark")
    welcome = shot(ana, "Come and play!")
    sit(ana, "Ana")
    sit(ben, "Ben")
    sit(cleo, "Cleo")
    table.lay({"center": {"red": 15, "blue": 15}, "1": {"green": 15, "yellow": 9}})
    seats = shot(ben, "I counted these")
    save("setup", welcome, seats, shot(ben, "Start", scroll=10_000))

    table.start()
    table.unplug()
    mats = table.play_until(holding("zoink", "2", 6))["game"]["table"]["mats"]
    by_touch = shot(ben, "Into the center")
    ben.get_by_role("button", name="What can I do?").click()
    save("help", by_touch, shot(ben, "and tap the same here"))
    ben.reload()
    table.lay(mats)
    swapping = shot(ben, "Enter it here instead")

    table.unplug()
    mats = table.play_until(holding("gain1", "1", 0))["game"]["table"]["mats"]
    color = max(mats["center"], key=mats["center"].get)
    table.lay(mats)
    tv = device(f"/screen?code={table.code}", width=1024, height=576)
    save("screen", shot(tv, "Watching"))
    table.lay(moved(mats, "center", "1", {color: 2}))
    called = shot(ana, "Hold on!")
    table.unplug()
    mats = table.play_until(after_a_wild)["game"]["table"]["mats"]
    table.lay(mats)
    table.until(lambda view: view["camera"]["state"] == "watching")
    save("zoink", swapping, called, shot(cleo, "Watching the table."))

    table.unplug()
    table.play_until(is_over)
    won = shot(ana, "The race")
    ana.get_by_role("link", name="Step through the game").click()
    save("record", won, shot(ana, "How the die fell"))


def three_phones(table, device, game):
    table.send("anyone", do="choose", game=game)
    phones = device("/"), device("/"), device("/", color_scheme="dark")
    for page, name in zip(phones, ("Ana", "Ben", "Cleo"), strict=True):
        sit(page, name)
    table.start()
    return phones


def zoob(table, device):
    def to_do(kind, seat, done, after_turn):
        def condition(view):
            state = view["game"]["table"]
            return offers(table, kind, seat)(view) and state["turns"] > after_turn and not state["turn"][done]

        return condition

    ana, ben, cleo = three_phones(table, device, "zoob")
    mats = table.play_until(to_do("move", "1", "landing", 9))["game"]["table"]["mats"]
    current = table.referee_thread.current
    table.sighting = current.game.expected(current.state).with_regions(as_sightings(mats))
    moving = shot(ana, "Enter it here instead")
    table.unplug()
    table.play_until(to_do("trade", "2", "trade", 15))
    card = shot(ben, "Your turn", scroll=ben.locator(".zoob-board").bounding_box()["y"] + 232)
    table.play_until(offers(table, "judge"))
    judging = shot(cleo if offers(table, "judge", "3")(table.view) else ana, "Not yet")
    save("zoob", moving, card, judging)


def zoo(table, device):
    def in_round(number, kind, seat):
        def condition(view):
            state = view["game"]["table"]
            return state["round"] >= number and offers(table, kind, seat)(view) and not state["tried"]

        return condition

    ana, ben, cleo = three_phones(table, device, "zoo")
    table.play_until(in_round(2, "bid", "1"))
    bidding = shot(ana, "Round 2 of 5")
    table.play_until(in_round(3, "place", "2"))
    placing = shot(ben, "Put it here")
    table.play_until(in_round(5, "bid", "3"))
    cleo.get_by_text("5, so far").wait_for()
    sheets = cleo.locator(".zoo-sheets").bounding_box()
    save("zoo", bidding, placing, shot(cleo, "5, so far", scroll=sheets["y"] + sheets["height"] - 728))


def photograph(browser, scenes, errors):
    with open_table("pictures 1", boxes.shipped(GAMES), addresses=lambda: ["http://192.168.1.20"]) as table:
        server = Server(table.app, "127.0.0.1", 0)
        server.start()

        def device(path, **options):
            return open_page(
                browser, f"http://{HOST}:{server.port}{path}", errors, device_scale_factor=SCALE, **options
            )

        try:
            scenes(table, device)
        finally:
            for context in browser.contexts:
                context.close()
            server.stop()


def demo(browser, errors):
    with (
        TemporaryDirectory() as data,
        running(DemoRequest("zoink", 2), SEED, Path(data), "127.0.0.1", 0) as (umpire, _),
    ):
        page = open_page(browser, f"http://{HOST}:{umpire.port}/", errors, width=1400, height=800)
        says(page, "Press the lit button")
        page.locator(".demo-button.due").click()
        says(page, "from the center")
        drag(page, "2", "1")
        page.locator('#demo-coach[data-mood="call"]').wait_for(timeout=PATIENCE_MS)
        page.get_by_text("Hold on!").wait_for()
        page.screenshot(path=FOLDER / "demo.png")
        page.context.close()


def main(names):
    errors = []
    with open_browser() as browser:
        for scenes in (zoink, zoob, zoo):
            if scenes.__name__ in names or not names:
                photograph(browser, scenes, errors)
        if "demo" in names or not names:
            demo(browser, errors)
    if errors:
        raise SystemExit("\n".join(errors))


if __name__ == "__main__":
    main(sys.argv[1:])
