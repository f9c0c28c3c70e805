"""Restoring a backup: all of it or nothing, with a report of what came and what did not."""

import hashlib
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import IO, Any

import msgspec

from assistant.rules.box import Box
from assistant.rules.moves import Refused
from assistant.storage import boxes, export
from assistant.storage.backup.report import RestoreReport
from assistant.storage.backup.writer import FORMAT, KIND, MANIFEST, Manifest, Progress, holds_work
from assistant.storage.boxes import zips
from assistant.storage.boxes.versions import BoxVersion, count_parts
from assistant.storage.export import StoredStep
from assistant.storage.game_store import GameStore
from assistant.storage.journal import Journal
from assistant.storage.library import DRAFT, DRAFTS, MAX_COLORS, Library
from assistant.storage.merge import Merger
from assistant.storage.profiles import Profiles, clean_name
from assistant.storage.syncing import StagedFiles
from i18n import joined, tr, trn

MAX_ENTRIES = 100_000
"""Games, photos and pictures. A thousand evenings need a fifth of it."""
MAX_MANIFEST_BYTES = 4 * 2**20
MAX_FILE_BYTES = 80_000_000
"""A picture may take up a whole draft."""
MAX_TINT = 10
"""Times as bright as white paper."""
_NO_BACKUP = joined(tr("That file is not a backup that Umpire made."), export.WHERE_FILES_GO)
_NEVER_HELD = tr("No backup holds the PIN, the Wi-Fi, the phones' seats or the pictures of disputed calls.")


class _Version(msgspec.Struct):
    kind: str = ""
    format: float = 0


class _OldGame(msgspec.Struct):
    steps: list[StoredStep]


class BackupReader:
    """An open backup of any format. Its files may lie in a folder, as when it has been unpacked and zipped again."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zips.opened(file, MAX_ENTRIES)
        found = [name for name in self._zip.namelist() if f"/{name}".replace("\\", "/").endswith(f"/{MANIFEST}")]
        if len(found) > 1:
            raise Refused(tr("That file holds more than one backup."))
        if not found:
            raise Refused(_NO_BACKUP)
        self._folder = found[0].removesuffix(MANIFEST)
        content = self._read(MANIFEST, MAX_MANIFEST_BYTES)
        if (version := msgspec.json.decode(content, type=_Version)).kind != KIND:
            raise Refused(_NO_BACKUP)
        if version.format > FORMAT:
            raise Refused(tr("That backup was made by a newer Umpire. Upgrade to restore it."))
        self.manifest = msgspec.json.decode(content, type=Manifest, strict=False)
        shades = (*self.manifest.shades, *self.manifest.learned)
        if not all(0 <= part <= MAX_TINT for shade in shades for tint in shade.tints for part in tint):
            raise Refused(tr("That file holds a color that no piece can have."))

    def _entry(self, name: str) -> zipfile.ZipInfo:
        for spelled in (name, name.replace("/", "\\")):
            with suppress(KeyError):
                return self._zip.getinfo(self._folder + spelled)
        raise Refused(tr("That file is not a whole backup: {name} is missing.", name=name))

    def _read(self, name: str, most_bytes: int) -> bytes:
        if (entry := self._entry(name)).file_size > most_bytes:
            raise Refused(tr("{name} in that file is too large.", name=name))
        return zips.read(self._zip, entry, entry.file_size)

    def file(self, sha: str) -> bytes:
        if hashlib.sha256(content := self._read(f"files/{sha}", MAX_FILE_BYTES)).hexdigest() != sha:
            raise Refused(tr("That file is damaged: files/{sha} has been changed.", sha=sha))
        return content

    def box(self, digest: str) -> Box:
        if self.manifest.format < 2:
            box = boxes.unpack(self._read(f"boxes/{digest}.zip", boxes.MAX_PACKED_BYTES))
        else:
            listed = msgspec.json.decode(self._read(f"boxes/{digest}.json", export.MAX_PART_BYTES), type=BoxVersion)
            if sum(self._entry(f"files/{sha}").file_size for sha in listed.pictures.values()) > boxes.MAX_BYTES:
                raise Refused(tr("A box in that file is too large."))
            box = listed.load(self.file)
        if box.digest != digest:
            raise Refused(tr("A box in that file is damaged or edited."))
        return box

    def steps(self, name: str) -> Iterator[StoredStep]:
        if self.manifest.format < 2:
            yield from msgspec.json.decode(self._read(name, export.MAX_BYTES), type=_OldGame).steps
        else:
            for line in zips.lines(self._zip, self._entry(name), 3 * export.MAX_PART_BYTES):
                yield msgspec.json.decode(line, type=StoredStep)


@dataclass
class _Steps:
    """A game's steps, read afresh for each pass, because a game may be of any length."""

    reader: BackupReader
    name: str

    def __iter__(self) -> Iterator[StoredStep]:
        return self.reader.steps(self.name)


class Restore:
    """Merges a backup into a batch of the journal and into staged files, which the caller then commits together."""

    def __init__(self, reader: BackupReader, store: GameStore, files: StagedFiles, progress: Progress) -> None:
        self._reader, self._store, self._files, self._progress = reader, store, files, progress
        self._manifest = reader.manifest
        self._report = RestoreReport()

    def report(self) -> list[str]:
        lines = self._report.lines()
        if self._manifest.format < 2:
            lines.append(tr("An earlier Umpire made this backup, and left out photos and half-taught boxes."))
        if lost := self._manifest.unreadable:
            lines.append(
                trn(
                    "Missing: {count} game, box or color that could not be read when the backup was made.",
                    "Missing: {count} games, boxes or colors that could not be read when the backup was made.",
                    lost,
                )
            )
        return [*lines, _NEVER_HELD]

    def games(self, batch: Journal) -> None:
        """Those with one box follow each other, so that each box is read once and one is in memory."""

        def rules_of(name: str) -> tuple[str, str]:
            match = next(self._reader.steps(name)).parts()[2]
            return match.game, match.box or ""

        with export.refusing_damage():
            rules = {name: rules_of(name) for name in self._manifest.games}
        on_table = self._store.snapshot.match
        photos: dict[int, tuple[float, str]] = {}
        merger = Merger(batch, on_table.id if on_table else None)
        for (game_name, digest), names in groupby(sorted(rules, key=rules.__getitem__), rules.__getitem__):
            game = None
            for name in names:
                self._progress(tr("Restoring games"), self._report.counts["games"].total() / len(rules))
                steps = _Steps(self._reader, name)
                with export.refusing_damage():
                    game = game or export.rules_for(
                        self._store.games, game_name, self._reader.box(digest) if digest else None
                    )
                    summary = export.check(game, steps)
                merged = merger.add(steps, summary, game.box)
                self._report.note("games", merged.result.value)
                photos |= {version: (step.at, step.photo_file) for version, step in merged.photos if step.photo_file}
        self._photos(photos)

    def _photos(self, wanted: dict[int, tuple[float, str]]) -> None:
        """The latest first, while there is room: none of this table's own makes way for them."""
        photos = self._store.photos
        room = photos.room() if photos else 0
        for done, version in enumerate(sorted(wanted, key=wanted.__getitem__, reverse=True)):
            self._progress(tr("Restoring photos"), done / len(wanted))
            if photos and photos.has(version):
                self._report.note("photos", "known")
            elif photos and len(photo := self._reader.file(wanted[version][1])) <= room:
                self._files.write(photos.path(version), photo)
                room -= len(photo)
                self._report.note("photos", "added")
            else:
                self._report.note("photos", "no room")

    def profiles(self) -> Profiles:
        """This table's with the backup's. They are written to the staged files."""
        profiles = self._store.profiles.current
        for theirs in self._manifest.profiles:
            before, profiles = profiles, profiles.with_restored(theirs)
            if not theirs.removed:
                added = "added" if profiles.find(theirs.name) else "no room"
                is_known = any(map(before.find, theirs.keys))
                self._report.note("players", "known" if is_known else added, clean_name(theirs.name))
        self._store.profiles.write(profiles, self._files.write)
        return profiles

    def taught(self, library: Library) -> None:
        """`library` writes to the staged files."""
        manifest, taken = self._manifest, {*self._manifest.library, *self._manifest.earlier}
        ids_here = {}
        for done, key in enumerate(keys := sorted(taken)):
            self._progress(tr("Restoring boxes"), done / len(keys))
            current, earlier = manifest.library.get(key), manifest.earlier.get(key, {})
            # The same box has another id where it was imported from a file.
            twins = (own for own in library.ids() if own not in taken and library.digests(own) & {current, *earlier})
            taken.add(own := key if key in library.ids() else next(twins, key))
            ids_here[key] = own
            known, here = library.digests(own), library.assets.boxes.get(own)
            for digest, at in earlier.items():
                self._report.note("versions", "known" if digest in known else "added")
                if digest not in known:
                    library.keep_version(own, boxes.as_stored(self._reader.box(digest)), at)
            if current:
                self._box(
                    library, own, current, is_later=current not in known and bool(here and here.digest in earlier)
                )
        for key, files in manifest.drafts.items():
            if DRAFT in files:
                self._draft(library, key, ids_here.get(key, key))
        self._colors(library)

    def _colors(self, library: Library) -> None:
        for shade in self._manifest.shades:
            known_shades = {(own.kind, own.name): own for own in library.assets.shades}
            if own_shade := known_shades.get((shade.kind, shade.name)):
                self._report.note("colors", "known" if own_shade == shade else "kept color", shade.name)
            elif len(known_shades) >= MAX_COLORS:
                self._report.note("colors", "no room", shade.name)
            elif shade.tints:
                library.save_color(shade)
                self._report.note("colors", "added", shade.name)
        for shade in self._manifest.learned:
            if shade.tints and all((own.kind, own.name) != (shade.kind, shade.name) for own in library.assets.learned):
                library.save_learned((shade,))
                self._report.note("colors", "learned", shade.name)

    def _box(self, library: Library, key: str, digest: str, is_later: bool) -> None:
        """The fuller version is played with, or of equals the later. The other is kept as an earlier version."""
        here = library.assets.boxes.get(key)
        if here and here.digest == digest:
            return self._report.note("boxes", "known", here.name)
        box = self._reader.box(digest)
        if here and (_size(box), is_later) <= (_size(here), False):
            result = "kept both"
        elif library.has_room(key, box):
            library.save_box(key, box)
            return self._report.note("boxes", "replaced" if here else "added", box.name)
        else:
            result = "put aside"
        if digest not in library.digests(key):
            library.keep_version(key, boxes.as_stored(box))
        return self._report.note("boxes", result, box.name)

    def _draft(self, library: Library, key: str, own: str) -> None:
        """`own` is the id of its box here. Work on a box that has been saved since would take that box back."""
        files, folder = self._manifest.drafts[key], library.data / DRAFTS / own
        draft, here = self._reader.file(files[DRAFT]), library.assets.boxes.get(own)
        if own != key:
            draft = msgspec.json.encode(msgspec.json.decode(draft, type=dict[str, Any]) | {"id": own})
        if holds_work(folder / DRAFT):
            result = "known" if (folder / DRAFT).read_bytes() == draft else "kept"
        elif here and here.digest != self._manifest.library.get(key):
            result = "outdated"
        else:
            result = "added"
            for name in files.keys() - {DRAFT}:
                self._files.write(folder / name, self._reader.file(files[name]))
            self._files.write(folder / DRAFT, draft)
        self._report.note("drafts", result)


def _size(box: Box) -> int:
    return sum(count_parts(box.data).values())
