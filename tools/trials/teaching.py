"""An owner who teaches one box after another through the server's routes, and knows how far they got."""

import io
import time
from dataclasses import replace
from enum import IntEnum
from typing import Any

from PIL import Image

from assistant.games import GAMES
from assistant.storage import boxes
from tools.trials.server import Phone

PIN = "2468"
IMPORTED, TAUGHT = "Imported", "Taught"


class TeachingStep(IntEnum):
    """After the last, the box is removed again."""

    NOTHING = 0
    IMPORTED = 1
    OPENED = 2
    RENAMED = 3
    PHOTOGRAPHED = 4
    SAVED = 5

    @property
    def next(self) -> "TeachingStep":
        return TeachingStep((self + 1) % len(TeachingStep))


def card_photo() -> bytes:
    """A card on a brown table."""
    photo, file = Image.new("RGB", (800, 600), "saddlebrown"), io.BytesIO()
    photo.paste(
        Image.open(io.BytesIO(boxes.shipped(GAMES)["zoob"].pictures["barn.png"])).resize((280, 400)), (260, 100)
    )
    photo.save(file, "JPEG")
    return file.getvalue()


class TeachingOwner:
    """Takes one step of teaching at a time, and checks after a restart that none was lost."""

    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._box, self._photo = boxes.pack(replace(boxes.shipped(GAMES)["zoob"], name=IMPORTED)), card_photo()
        self._key = ""
        self.stage = TeachingStep.NOTHING
        """The last that the server acknowledged."""

    def check(self) -> None:
        """After a restart, the step that was cut short has happened wholly or not at all."""
        found = self._read_stage()
        assert found in (self.stage, self.stage.next), f"teaching went from {self.stage.name} to {found.name}"
        self.stage = found

    def step(self) -> None:
        draft = f"/api/teach/drafts/{self._key}"
        steps: dict[TeachingStep, tuple[str, object]] = {
            TeachingStep.IMPORTED: ("/api/teach/import", self._box),
            TeachingStep.OPENED: ("/api/teach", {"do": "correct", "box": self._key}),
            TeachingStep.RENAMED: (draft, {"do": "rename", "name": TAUGHT}),
            TeachingStep.PHOTOGRAPHED: (f"/api/teach/photo?at=card&id=1&draft={self._key}", self._photo),
            TeachingStep.SAVED: (draft, {"do": "finish"}),
            TeachingStep.NOTHING: ("/api/teach/remove", {"do": "drop", "box": self._key, "pin": PIN}),
        }
        self._post(*steps[self.stage.next])
        while (work := self._phone.get("/api/teach")["work"])["running"]:
            time.sleep(0.03)
        assert not work["failed"], work["text"]
        self.stage = self.stage.next
        assert self._read_stage() == self.stage

    def _post(self, path: str, body: object) -> None:
        status, reply = self._phone.request(path, body)
        assert status == 200, f"{path} gave {status}: {reply}"

    def _read_stage(self) -> TeachingStep:
        overview = self._phone.get("/api/teach")
        assert not overview["troubles"], overview["troubles"]
        if not overview["boxes"]:
            return TeachingStep.NOTHING
        (box,) = overview["boxes"]
        self._key = box["id"]
        if box["name"] == TAUGHT:
            if overview["drafts"]:  # Cut short between saving the box and clearing its draft away.
                self._post("/api/teach/remove", {"do": "scrap", "draft": self._key, "pin": PIN})
            return TeachingStep.SAVED
        return (
            self._stage_of(self._phone.get(f"/api/teach/drafts/{self._key}"))
            if overview["drafts"]
            else TeachingStep.IMPORTED
        )

    def _stage_of(self, draft: dict[str, Any]) -> TeachingStep:
        assert not draft["faults"], draft["faults"]
        cut = draft["cards"][0]["cut"]
        if cut["photo"] == cut["picture"]:
            return TeachingStep.RENAMED if draft["name"] == TAUGHT else TeachingStep.OPENED
        assert self._phone.get(f"/api/teach/drafts/{self._key}/{cut['photo']}").endswith(b"\xff\xd9")
        return TeachingStep.PHOTOGRAPHED
