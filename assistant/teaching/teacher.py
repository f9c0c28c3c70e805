"""The entry point of teaching: the pages' requests come in here, from any thread."""

import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from assistant.rules.box import Box, BoxError
from assistant.rules.contract import Games
from assistant.rules.pieces import spoken
from assistant.storage import boxes
from assistant.storage.boxes.versions import BoxVersion, count_parts
from assistant.storage.library import Library
from assistant.storage.taught_assets import paint
from assistant.teaching import colors, requests
from assistant.teaching.contract import teachable
from assistant.teaching.cropping import PHOTO_PX, Cropper
from assistant.teaching.draft_store import GONE, DraftStore
from assistant.teaching.drafts import ConfirmGuesses, Draft, Rename
from assistant.teaching.from_play import PlayLearner
from assistant.teaching.requests import PhotoPurpose, parse
from assistant.teaching.worker import BUSY, Progress, Worker, disk_trouble
from i18n import joined, listed, tr, trn
from i18n.catalogs import translated
from vision.frames import Picture
from vision.pictures import UnreadablePicture, decode_picture
from vision.sightings import PieceKind
from vision.teaching.outlines import reduced

Json = dict[str, Any]

MAX_FAULTS = 3
"""Named when a file is refused."""
TABLE_PX = 2304
"""The table camera's width. A trial on a finer photo would promise more than the camera can keep."""
_NO_SUCH_PART = tr("This game has no such part.")
_ANY_DRAFT = Rename | ConfirmGuesses | requests.UndoEdit | requests.SaveBox | requests.DiscardBlank | requests.Recrop


class Teacher:
    """Keeps the drafts and turns them into boxes. A refusal is a ValueError in plain words, and changes nothing."""

    def __init__(
        self, data: Path, library: Library, games: Games, camera: Callable[[], Picture | None] | None = None
    ) -> None:
        """`camera` gives the table as it is now, or None while it has no picture."""
        self._library, self._games, self._camera = library, games, camera
        self._teachings = teachable(games)
        self._drafts = DraftStore(data, {name: teaching.draft_type for name, teaching in self._teachings.items()})
        self._lock = threading.RLock()
        self.worker = Worker()
        self.play_learner = PlayLearner(data, library, self._teachings, self._lock, self._new_id)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except OSError as error:
                raise ValueError(disk_trouble(error)) from error

    # What the pages show

    def overview(self) -> Json:
        """The family's boxes, drafts and colors."""

        def entry(key: str, game: str, name: str) -> Json:
            return {"id": key, "name": name, "game": game, "title": self._games[game].title}

        def version(old: BoxVersion) -> Json:
            parts = self._worded(old.game, self._library.parts(old))
            return {"digest": old.digest, "name": old.name, "at": old.at, "parts": parts}

        def saved(key: str, box: Box) -> Json:
            return entry(key, box.game, box.name) | {
                "can_correct": box.game in self._teachings,
                "parts": self._worded(box.game, count_parts(box.data)),
                "versions": [*map(version, self._library.versions(key))],
            }

        with self._locked():
            common, assets, drafts = self._common(), self._library.assets, self._drafts.all()
            unreadable = sorted(set(self._drafts.ids()) - {draft.id for draft in drafts})
            return common | {
                "games": {name: self._games[name].title for name in self._teachings},
                "boxes": [saved(*pair) for pair in assets.boxes.items()],
                "removed": {key: version(old) for key, old in self._library.deleted().items()},
                "drafts": [entry(one.id, one.game, one.name) | {"revision": one.revision} for one in drafts],
                "colors": [{"name": shade.name, "kind": shade.kind, "paint": paint(shade)} for shade in assets.shades],
                "learned": [{"name": it.name, "kind": it.kind, "paint": paint(it)} for it in assets.learned],
                "troubles": [
                    *self._library.troubles,
                    *(tr("The draft {name} cannot be read.", name=key) for key in unreadable),
                ],
            }

    def _worded(self, game: str, parts: Mapping[str, int]) -> str:
        """As in "25 tiles, 1 start tile"."""
        words = self._teachings[game].part_counts if game in self._teachings else {}
        counts = [words[key](count) for key, count in parts.items() if key in words]
        return listed(counts, "comma") if counts else ""

    def draft(self, key: str) -> Json | None:
        with self._locked():
            if (draft := self._find(key)) is None:
                return None
            checks = {"faults": draft.faults(self._drafts.pictures(key)), "unchecked": draft.unchecked}
            more = {"is_blank": draft.is_blank, "can_undo": self._drafts.can_undo(key)}
            return draft.page() | checks | more | self._common()

    def _common(self) -> Json:
        return {"camera": self._camera is not None, "work": asdict(self.worker.status)}

    def picture(self, key: str, name: str) -> bytes | None:
        try:
            return self._drafts.pictures(key).read(name) if key in self._drafts.ids() else None
        except FileNotFoundError:
            return None

    # Saved boxes

    def export_box(self, key: str) -> tuple[str, bytes] | None:
        box = self._library.assets.boxes.get(key)
        return (box.name, boxes.pack(box)) if box else None

    def import_box(self, content: bytes) -> None:
        """Begin to import a box's file."""

        def job(progress: Progress) -> str:
            try:
                box = boxes.unpack(content)
                progress(tr("Checking the box"), 0.6)
                with self._lock:
                    key = self._library.find(box)
                    if key and (own := self._library.assets.boxes.get(key)):
                        if own.digest == box.digest:
                            return tr("{box} is here already.", box=box.name)
                        return tr(
                            "{box} is here already, among the earlier versions of {other}.",
                            box=box.name,
                            other=own.name,
                        )
                    self._library.save_box(key or self._new_id(), box)
            except BoxError as error:
                more = len(error.faults) - MAX_FAULTS
                rest = trn("It has {count} more fault.", "It has {count} more faults.", more) if more > 0 else ""
                raise ValueError(joined(*error.faults[:MAX_FAULTS], rest)) from error
            return tr("{box} is ready to play.", box=box.name)

        with self._locked():
            self.worker.start("", job)

    def bring_back(self, request: object) -> None:
        """An earlier version of a box, or a removed box. The version that it replaces is kept in turn."""
        asked: requests.BringBack = parse(request, requests.BringBack)
        with self._locked():
            if (draft := self._drafts.get(asked.box)) and draft.revision:
                raise ValueError(tr("This box has corrections that are not saved yet. Save or discard them first."))
            self._library.bring_back(asked.box, asked.version)
            if draft:
                self._drafts.discard(draft.id)

    def remove(self, request: object) -> None:
        """A box, a draft, a color, or all that was learned in play."""
        with self._locked():
            match parse(
                request, requests.DeleteBox | requests.DeleteDraft | requests.DeleteColor | requests.DeleteLearned
            ):
                case requests.DeleteBox(box):
                    self._library.delete_box(box)
                case requests.DeleteDraft(key):
                    self._drafts.discard(self._idle(key).id)
                case requests.DeleteColor(kind, name):
                    self._library.delete_color(kind, name)
                case requests.DeleteLearned():
                    self._library.delete_learned()

    def _new_id(self) -> str:
        """It sorts after the earlier ones, also on a Pi whose clock has gone back in a power cut."""
        taken = [*self._library.assets.boxes, *self._drafts.ids()]
        last_ms = max((int(key[:12], 16) for key in taken if re.fullmatch("[0-9a-f]{16}", key)), default=0)
        return f"{max(time.time_ns() // 10**6, last_ms + 1):012x}{secrets.token_hex(2)}"

    # Drafts

    def open_draft(self, request: object) -> str:
        """Begin a box, or open one for correction. Returns the draft's id, the same however often it is asked."""
        asked: requests.BeginBox | requests.CorrectBox = parse(request, requests.BeginBox | requests.CorrectBox)
        with self._locked():
            game = asked.game if isinstance(asked, requests.BeginBox) else self._library.box(asked.box).game
            if (teaching := self._teachings.get(game)) is None:
                raise ValueError(tr("This game cannot be taught."))
            if isinstance(asked, requests.BeginBox):
                blank = (one.id for one in self._drafts.all() if one.game == game and one.is_blank)
                if not (key := next((key for key in blank if key not in self._library.assets.boxes), "")):
                    self._drafts.make_room(self.worker.status.draft)
                    key = self._new_id()
                    self._drafts.write(teaching.draft_type(id=key, game=game, name=translated(teaching.box_name)))
                return key
            if (draft := self._drafts.get(key := asked.box)) is None:
                self._drafts.make_room(self.worker.status.draft)
            if not (draft and draft.revision):
                box, pictures = self._library.box(key), self._drafts.pictures(key)
                self._drafts.write(teaching.draft_type.from_box(key, box, pictures))
            return key

    def _find(self, key: str) -> Draft | None:
        draft, box = self._drafts.get(key), self._library.assets.boxes.get(key)
        if draft and box and box.game == draft.game:
            return draft.merged_with(box, self._drafts.pictures(key))
        return draft

    def _idle(self, key: str) -> Draft:
        if self.worker.status.running and self.worker.status.draft == key:
            raise ValueError(BUSY)
        if (draft := self._find(key)) is None:
            raise ValueError(GONE)
        return draft

    def edit(self, key: str, request: object) -> None:
        with self._locked():
            draft = self._idle(key)
            teaching = self._teachings[draft.game]
            match parse(request, teaching.edits | _ANY_DRAFT):
                case requests.UndoEdit(revision):
                    if revision not in (None, draft.revision):
                        raise ValueError(tr("Another phone has just changed this box. Look at it before you undo."))
                    self._drafts.undo(key)
                case requests.DiscardBlank():
                    if not draft.is_blank:
                        raise ValueError(tr("There is work in this box. Discarding it takes the owner's PIN."))
                    self._drafts.discard(key)
                case requests.SaveBox():
                    self._library.save_box(key, self._finished(draft))
                    self._drafts.discard(key)
                case requests.Recrop(part, corners, number):
                    if (recrop := teaching.recroppers.get(part)) is None:
                        raise ValueError(_NO_SUCH_PART)
                    self._start(draft, lambda cropper: recrop(draft, cropper, corners, number))
                case edit:
                    self._drafts.change(draft, edit.apply(draft))

    def _finished(self, draft: Draft) -> Box:
        """The one way from a draft to a box that is played with: no fault and no guess gets past it."""
        pictures = self._drafts.pictures(draft.id)
        if unfinished := draft.faults(pictures) or draft.unchecked:
            raise ValueError(unfinished[0])
        return draft.to_box(pictures)

    # Photos

    def read_photo(self, request: Mapping[str, str], content: bytes | None) -> None:
        """Begin to work on a photo, or with None on the table camera's picture."""
        purpose: PhotoPurpose = parse(request, PhotoPurpose, strict=False)
        with self._locked():
            if purpose.at in ("color", "mats"):
                name = colors.typed_color(purpose.kind, purpose.name) if purpose.at == "color" else ""
                self.worker.start("", partial(self._read_mats, purpose, name, content))
                return
            draft = self._idle(purpose.draft)
            teaching = self._teachings[draft.game]
            if purpose.at == "trial":
                trial = partial(teaching.trial, draft, self._finished(draft))
                self._start(draft, lambda cropper: (trial(cropper, self._picture(content, TABLE_PX)), ""))
            elif read := teaching.readers.get(purpose.at):
                self._start(draft, lambda cropper: read(draft, cropper, self._picture(content), purpose.id))
            else:
                raise ValueError(_NO_SUCH_PART)

    def _start(self, draft: Draft, change: Callable[[Cropper], tuple[Draft, str]]) -> None:
        def job(progress: Progress) -> str:
            after, words = change(Cropper(self._drafts.pictures(draft.id), progress, self._library.assets.shades))
            with self._lock:
                self._drafts.change(draft, after)
            return words

        self.worker.start(draft.id, job)

    def _picture(self, content: bytes | None, long_px: int = PHOTO_PX) -> Picture:
        try:
            picture = decode_picture(content) if content is not None else self._camera() if self._camera else None
        except UnreadablePicture as error:
            raise ValueError(tr("I cannot use that file: {why}.", why=str(error))) from error
        if picture is None:
            raise ValueError(tr("The table camera gives no picture. Use a photo instead."))
        return reduced(picture, long_px)

    def _read_mats(self, purpose: PhotoPurpose, name: str, content: bytes | None, progress: Progress) -> str:
        picture, known, kind = self._picture(content), self._library.assets.shades, purpose.kind
        progress(tr("Looking at the mats"), 0.4)
        if purpose.at == "mats":
            counted: PieceKind = "pyramid" if kind == "pawn" else kind
            return tr("I count {pieces}.", pieces=spoken(colors.count_pieces(picture, counted, known), counted))
        shade, words = (
            colors.learn_pawn(picture, name) if kind == "pawn" else colors.learn_pieces(picture, kind, name, known)
        )
        self._library.save_color(shade)
        return words
