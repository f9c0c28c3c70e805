"""An owner who teaches a box by touch, sees where the page differs from the real thing, and counts the taps."""

import base64
import math
import re

import cv2
import msgspec
import numpy as np

from assistant.rules.box import Box
from tests.vision.teaching import art
from vision.pictures import decode_picture

PATIENCE_MS = 60_000
LABELS = {"free": "Free", "take": "Take", "swap": "Swap", "safe": "ZOOB", "finish": "FINISH"}
PLACES = {"n1": "top left", "n2": "top right", "e": "right", "s2": "bottom right", "s1": "bottom left", "w": "left"}
OPPOSITE = {"n1": "s2", "n2": "s1", "e": "w", "s2": "n1", "s1": "n2", "w": "e"}
FETCH_BASE64 = """async path => {
  const bytes = new Uint8Array(await (await fetch(path)).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""
PHOTO_TAPS = 4
"""The button, then the phone's own: camera, shutter, use."""


class Owner:
    def __init__(self, page, check=lambda page, step: None):
        self.page, self.taps, self._check = page, 0, check

    def on_step(self, step):
        self._check(self.page, step)

    def settle(self):
        self.page.wait_for_selector("#teach[aria-busy=false]", timeout=PATIENCE_MS)

    def tap(self, name, within=None):
        self.touch((within or self.page).get_by_role("button", name=name, exact=True))

    def touch(self, target, **where):
        self.taps += 1
        target.tap(**where)
        self.settle()

    def open(self, name):
        """A tap that leads to another page."""
        self.taps += 1
        with self.page.expect_event("load"):
            self.page.get_by_role("button", name=name).tap()
        self.settle()

    def type(self, label, text):
        self.taps += 2 + len(text)
        self.page.get_by_label(label).fill(text)
        self.page.get_by_label(label).press("Enter")
        self.settle()

    def show(self, label, content, name="photo.jpg"):
        self.taps += PHOTO_TAPS
        self.page.get_by_label(label).set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": content})
        self.settle()

    def _get(self, path):
        return self.page.evaluate("path => fetch(path).then(reply => reply.json())", path)

    @property
    def _address(self):
        return "/api/teach/drafts/" + re.search(r"/teach/(\w+)", self.page.url)[1]

    @property
    def draft(self):
        """What the page shows."""
        return self._get(self._address)

    def picture(self, name):
        return decode_picture(base64.b64decode(self.page.evaluate(FETCH_BASE64, f"{self._address}/{name}")))

    def tap_board(self, at):
        board = self.page.get_by_role("group", name="The board")
        size = board.bounding_box()
        self.touch(board, position={"x": at[0] * size["width"], "y": at[1] * size["height"]})

    def teach_board(self, real, photo):
        self.show("Take or choose a photo", photo)
        self.type("long side", str(art.BOARD_MM[0] // 10))
        self.on_step("corners")
        self.tap("The corners are right")
        self.on_step("spaces")
        places = [(x / art.BOARD_MM[0], y / art.BOARD_MM[1]) for _, x, y in real.spaces]
        while not self._correct_a_space(real, places):
            pass
        self.on_step("spaces-done")
        self.tap("The spaces are right")
        board = self.draft["board"]
        numbers = {space["id"]: _nearest(space["at"], places) for space in board["spaces"]}
        shown = {tuple(sorted(map(numbers.get, link))) for link in board["links"]}
        for link in shown ^ {tuple(sorted(link)) for link in real.links}:
            for end in link:
                self.tap_board(places[end])
        self.on_step("links")
        self.tap("The links are right")

    def _correct_a_space(self, real, places):
        """True once all are right."""

        def label(space):
            at = _nearest(space["at"], places)
            kind = "No space" if at is None else real.spaces[at][0]
            return kind, LABELS.get(kind) or re.sub(
                r"Start (\w+)", lambda m: f"{m[1].title()} START", kind.capitalize()
            )

        spaces = self.draft["board"]["spaces"]
        if (question := self.page.get_by_role("heading", name="What is space")).count():
            asked = int(re.search(r"\d+", question.inner_text())[0])
            self.tap(label(next(space for space in spaces if space["id"] == asked))[1])
            return False
        wrong = [space["at"] for space in spaces if space["kind"] != label(space)[0]]
        missing = [place for place in places if _nearest(place, [space["at"] for space in spaces]) is None]
        if wrong or missing:
            self.tap_board((wrong + missing)[0])
        return not (wrong or missing)

    def teach_cards(self, real, photo):
        self.show("Photograph cards", photo)
        self.on_step("cards")
        cards = self.draft["cards"]
        self.tap(f"Enter what {len(cards)} cards take")
        for card in cards:
            for color, count in real[match(self.picture(card["cut"]["picture"]), [face for face, _ in real])[0]][
                1
            ].items():
                self.tap(f"{count} {color}")
            if card is cards[0]:
                self.on_step("card")
            self.tap("Done" if card is cards[-1] else "Next card")
        self.tap("The cards are right")

    def teach_tiles(self, real, photos):
        for at, photo in enumerate(photos):
            self.show("Photograph more" if at else "Take or choose a photo", photo)
            assert self.page.get_by_text("Are some missing?").is_visible() == (photo is not photos[-1])
        self.on_step("photos")
        self.tap("That is all of them")
        self.on_step("tiles")
        while guesses := self.draft["guesses"]:
            shown = [tile for tile in self.draft["tiles"] if f"tile {tile['id']}" in guesses][:4]
            for tile in shown:
                at, turned = match(self.picture(tile["cut"]["picture"]), [each.picture for each in real])
                self._correct_tile(tile, *as_seen(real[at], turned))
            self.tap("These are right" if shown[1:] else "This is right")
        self.type("long side", "9.6")
        self.on_step("tiles-done")
        self.tap("Go on")

    def _correct_tile(self, tile, paths, halves):
        card = self.page.get_by_role("region", name=f"Tile {tile['id']:02}")
        for way in {way for path in paths for way in path} ^ {way for path in tile["paths"] for way in path}:
            self.tap(f"Path at the {PLACES[way]}", card)
        if tile["start"] == bool(halves):
            self.touch(card.get_by_role("switch", name="Start tile"))
        if len(paths) != len(tile["paths"]):
            self.tap("More", card)
            self.on_step("more")
            sheet = self.page.get_by_role("dialog")
            for way, letter in ((way, letter) for path, letter in zip(paths, "ABC", strict=False) for way in path):
                dot = sheet.get_by_role("button", name=f"Path at the {PLACES[way]}", exact=True)
                while dot.get_attribute("aria-pressed") == "false" or (dot.inner_text() or "A") != letter:
                    self.touch(dot)
            self.tap("Done", sheet)
        for side, (color, stars) in enumerate(halves):
            half = card.get_by_role("group", name=("Left half", "Right half")[side])
            if tile["colors"][side] != color:
                self.touch(half.get_by_role("button", name=color))
            if tile["stars"][side] != stars:
                self.touch(half.get_by_role("button", name=f"{stars} star"))


def _nearest(at, places):
    apart = [math.dist(at, place) for place in places]
    return int(np.argmin(apart)) if apart and min(apart) < 0.02 else None


def match(picture, originals):
    """Which of the originals a picture shows, and whether upside down."""

    def colors(each):
        small = cv2.resize(each, (24, 24), interpolation=cv2.INTER_AREA).astype(float)
        hues = small / (small.sum(axis=2, keepdims=True) + 30)
        return hues - hues.mean(axis=(0, 1))

    seen = colors(picture).ravel()
    fits = [
        [np.corrcoef(seen, np.rot90(each, turn).ravel())[0, 1] for turn in (0, 2)] for each in map(colors, originals)
    ]
    return divmod(int(np.argmax(fits)), 2)


def as_seen(tile, turned):
    if not turned:
        return tile.paths, tile.halves
    return [[OPPOSITE[way] for way in path] for path in tile.paths], tile.halves[::-1]


def as_printed(box, originals):
    """A taught box with the publisher's own pictures in place of the photos: what really lies on the table."""
    pictures = dict(box.pictures)
    for name, photo in box.pictures.items():
        if not name.startswith("card"):
            at, turned = match(decode_picture(photo), originals)
            pictures[name] = cv2.imencode(".png", np.rot90(originals[at], 2 * turned))[1].tobytes()
    return Box(box.game, box.name, box.data, pictures)


def contents(box):
    return msgspec.json.decode(box.data)
