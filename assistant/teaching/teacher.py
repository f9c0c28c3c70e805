"""The one door to teaching: the page's requests come in here, from any thread."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from assistant.games import GAMES
from assistant.rules.box import Box, BoxError
from assistant.rules.pieces import numbered, spoken
from assistant.storage import boxes
from assistant.storage.library import Library
from assistant.storage.taught_assets import paint
from assistant.teaching import boxing, requests, showing, trial
from assistant.teaching.cutting import Cutter
from assistant.teaching.draft_store import DraftStore, new_id
from assistant.teaching.drafts import Draft
from assistant.teaching.edits import Edit, changed
from assistant.teaching.requests import Look, Order, Removal, Step, parse
from assistant.teaching.work import BUSY, Progress, Worker, disk_trouble
from vision.frames import Picture
from vision.pictures import UnreadablePicture, decode_picture

Json = dict[str, Any]
Camera = Callable[[], Picture | None]
"""The table as it is now; None while the camera gives no picture."""

NAMES = {"zoob": "Our ZOOB box", "zoo": "Our zoo tiles"}
MOST_FAULTS = 3
"""Named when a file is refused."""
_LOOKS = {"zoob": ("board", "cards", "card", "pieces", "counts", "trial"), "zoo": ("tiles", "tile", "trial")}


class Teacher:
    """Every method refuses with a ValueError in words for the owner, and has then changed nothing."""

    def __init__(self, data: Path, library: Library, camera: Camera | None = None) -> None:
        self._library, self._camera = library, camera
        self._bench = DraftStore(data)
        self.worker = Worker()
        self._lock = threading.RLock()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except OSError as error:
                raise ValueError(disk_trouble(error)) from error

    def shelf(self) -> Json:
        def entry(key: str, box: Box | Draft) -> Json:
            return {"id": key, "name": box.name, "game": box.game, "title": GAMES[box.game].title}

        with self._alone():
            common, assets = self._common(), self._library.assets
            return common | {
                "boxes": [entry(*pair) for pair in assets.boxes.items()],
                "drafts": [entry(*pair) for pair in self._bench.drafts.items()],
                "colors": [{"name": shade.name, "kind": shade.kind, "paint": paint(shade)} for shade in assets.shades],
                "troubles": self._library.troubles,
            }

    def draft(self, key: str) -> Json | None:
        with self._alone():
            if key not in self._bench.drafts:
                return None
            page = boxing.page_of(self._bench[key], partial(self._bench.read, key))
            return page | self._common() | {"can_undo": self._bench.can_undo(key)}

    def _common(self) -> Json:
        return {"camera": self._camera is not None, "work": to_builtins(self.worker.work)}

    def picture(self, key: str, name: str) -> bytes | None:
        try:
            return self._bench.read(key, name)
        except (ValueError, FileNotFoundError):
            return None

    def export(self, key: str) -> tuple[str, bytes] | None:
        box = self._library.assets.boxes.get(key)
        return (box.name, boxes.pack(box)) if box else None

    def order(self, request: object) -> str:
        """Begin a box, or open one for correction. Returns the id of its draft."""
        order: Order = parse(request, Order)
        with self._alone():
            if isinstance(order, requests.Begin):
                self._bench.check_room()
                self._bench.save(Draft(id=(key := self._new_id()), game=order.game, name=NAMES[order.game]))
                return key
            box = self._library.box(order.box)
            if order.box not in self._bench.drafts:
                self._bench.check_room()
                self._bench.save(boxing.draft_of(order.box, box, partial(self._bench.keep, order.box)))
            return order.box

    def _new_id(self) -> str:
        with self._lock:
            return new_id([*self._library.assets.boxes, *self._bench.drafts])

    def remove(self, request: object) -> None:
        """A box, finished or half taught, or a color."""
        removal: Removal = parse(request, Removal)
        with self._alone():
            match removal:
                case requests.DeleteBox():
                    self._library.delete_box(removal.box)
                case requests.DeleteDraft():
                    self._bench.discard(self._idle(removal.draft).id)
                case requests.DeleteColor():
                    self._library.delete_color(removal.kind, removal.name)

    def _idle(self, key: str) -> Draft:
        draft, work = self._bench[key], self.worker.work
        if work.running and work.draft == key:
            raise ValueError(BUSY)
        return draft

    def edit(self, key: str, request: object) -> None:
        step: Edit | Step = parse(request, Edit | Step)
        with self._alone():
            draft = self._idle(key)
            match step:
                case requests.Undo():
                    self._bench.undo(key)
                case requests.Discard():
                    if draft.board or draft.cards or draft.tiles:
                        raise ValueError("There is work in this box. Discarding it takes the owner's PIN.")
                    self._bench.discard(key)
                case requests.Finish():
                    self._library.save_box(key, self._sound(draft))
                    self._bench.discard(key)
                case requests.Recut():
                    self._start(draft, partial(_recut, step))
                case _:
                    self._bench.save(step.applied(draft))

    def _sound(self, draft: Draft) -> Box:
        read = partial(self._bench.read, draft.id)
        if faults := boxing.faults(draft, read):
            raise ValueError(faults[0])
        return boxing.box_of(draft, read)

    def adopt(self, content: bytes) -> None:
        """Begin to import a box's file."""

        def job(progress: Progress) -> str:
            try:
                box = boxes.unpack(content)
                progress("Checking the box", 0.6)
                if any(box.digest == own.digest for own in self._library.assets.boxes.values()):
                    return f"{box.name} is here already."
                self._library.save_box(self._new_id(), box)
            except BoxError as error:
                more = len(error.faults) - MOST_FAULTS
                rest = [f"It has {numbered(more, 'more fault')}."] if more > 0 else []
                raise ValueError(" ".join([*error.faults[:MOST_FAULTS], *rest])) from error
            return f"{box.name} is ready to play."

        with self._alone():
            self.worker.start("", job)

    def look(self, request: Mapping[str, str], content: bytes | None) -> None:
        """Begin to work on a photo, or with None on the table camera's picture."""
        look: Look = parse(request, Look, strict=False)
        with self._alone():
            if look.at in ("color", "mats"):
                name = showing.color_name(look.kind, look.name) if look.at == "color" else ""
                self.worker.start("", partial(self._look_at_mats, look, name, content))
                return
            draft = self._bench[look.draft]
            if look.at not in _LOOKS[draft.game]:
                raise ValueError("This game has no such part.")
            self._start(draft, lambda cutter: self._look_for_draft(look, cutter, self._picture(content)))

    def _start(self, draft: Draft, change: Callable[[Cutter], tuple[Draft, str]]) -> None:
        def job(progress: Progress) -> str:
            read, keep = partial(self._bench.read, draft.id), partial(self._bench.keep, draft.id)
            after, words = change(Cutter(draft, read, keep, progress))
            with self._lock:
                self._bench.save(after)
            return words

        self.worker.start(draft.id, job)

    def _picture(self, content: bytes | None) -> Picture:
        if content is None:
            if (picture := self._camera() if self._camera else None) is None:
                raise ValueError("The table camera gives no picture. Use a photo instead.")
            return picture
        try:
            return decode_picture(content)
        except UnreadablePicture as error:
            raise ValueError(f"I cannot use that file: {error}.") from error

    def _look_for_draft(self, look: Look, cutter: Cutter, picture: Picture) -> tuple[Draft, str]:
        draft, shades = cutter.draft, self._library.assets.shades
        if look.at == "trial":
            cutter.progress("Looking at the table", 0.4)
            return replace(draft, trial=trial.tried(draft, self._sound(draft), picture, shades, cutter.kept)), ""
        if look.at in ("pieces", "counts"):
            cutter.progress("Counting", 0.4)
            pieces = showing.count(picture, "zoob", shades)
            changes = (
                {"pieces": pieces} if look.at == "pieces" else {"cards": changed(draft.cards, look.card, pieces=pieces)}
            )
            return replace(draft, **changes), f"I counted {spoken(pieces)}."
        if look.at == "card":
            return cutter.card(picture, look.card)
        return {"board": cutter.board, "cards": cutter.cards, "tiles": cutter.tiles, "tile": cutter.tile}[look.at](
            picture
        )

    def _look_at_mats(self, look: Look, name: str, content: bytes | None, progress: Progress) -> str:
        picture, known = self._picture(content), self._library.assets.shades
        progress("Looking at the mats", 0.4)
        if look.at == "mats":
            return f"I count {spoken(showing.count(picture, 'zoob' if look.kind == 'zoob' else 'pyramid', known))}."
        if look.kind == "pawn":
            shade, words = showing.learn_pawn(picture, name)
        else:
            shade, words = showing.learn_pieces(picture, look.kind, name, known)
        self._library.save_color(shade)
        return words


def _recut(step: requests.Recut, cutter: Cutter) -> tuple[Draft, str]:
    cutter.progress("Cutting it out", 0.3)
    if step.part == "board":
        return cutter.board_corners(step.corners)
    return (cutter.card_corners if step.part == "card" else cutter.tile_corners)(step.id, step.corners)
