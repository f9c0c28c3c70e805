"""The people who play at this table, in `profiles.json`. This is a stored format: a new field needs a default.

A game stores only names. A profile holds every name that its person has played under, so renaming and merging
change no game, and hold for games that are imported later.
"""

import logging
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from assistant.rules.moves import Refused
from assistant.rules.names import as_meant
from assistant.storage.journal import JournalError
from assistant.storage.records import NAME_LENGTH, Allowances
from assistant.storage.syncing import Content, put_in_place, write_private
from i18n import tr

log = logging.getLogger(__name__)

FILE = "profiles.json"
FORMAT = 1
MAX_PROFILES = 100
"""Whoever comes after them plays without a profile."""
MAX_STORED = 1000
"""With the removed ones."""
MAX_FORMER_NAMES = 50
PICTURES = (
    *("fox", "frog", "whale", "pig", "bee", "panda", "octopus", "ladybug", "elephant"),
    *("rocket", "flower", "dog", "car", "rainbow", "ice-cream", "ball", "moon", "boat"),
)
"""Each is drawn in web/static/profiles/. They are given out in this order, with the least alike first."""

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]


def clean_name(typed: str) -> str:
    if not (name := as_meant(typed)):
        raise Refused(tr("Type a name first."))
    if len(name) > NAME_LENGTH:
        raise Refused(tr("That name is too long: it may have {count} letters.", count=NAME_LENGTH))
    return name


@lru_cache(1000)
def name_key(name: str) -> str:
    """The same for all ways to type one name, such as "Ben" and "ben"."""
    return unicodedata.normalize("NFKC", as_meant(name)).casefold()


class Profile(Struct, frozen=True, omit_defaults=True):
    """One person."""

    name: Name
    picture: str
    former_names: Annotated[tuple[Name, ...], Meta(max_length=MAX_FORMER_NAMES)] = ()
    """From before a rename, and those of the profiles that were merged into this one."""
    allowances: Allowances = Allowances()
    removed: bool = False
    """Shown nowhere. It is kept so that its old games do not make it anew."""

    @property
    def keys(self) -> set[str]:
        return {name_key(name) for name in (self.name, *self.former_names)}


class Profiles:
    """All profiles at one moment, the oldest first. Each change returns new ones, or raises Refused."""

    def __init__(self, profiles: Iterable[Profile] = ()) -> None:
        self.all = tuple(profiles)
        self._by_key = {key: profile for profile in self.all for key in profile.keys}

    def __iter__(self) -> Iterator[Profile]:
        return (profile for profile in self.all if not profile.removed)

    def find(self, name: str) -> Profile | None:
        """By any of its names. It may be a removed one."""
        return self._by_key.get(name_key(name))

    def person(self, name: str) -> str:
        """The same for all names of one person, also of one who has no profile."""
        return name_key(self.name(name))

    def picture(self, name: str) -> str | None:
        return profile.picture if (profile := self.find(name)) and not profile.removed else None

    def is_removed(self, name: str) -> bool:
        return bool((profile := self.find(name)) and profile.removed)

    def name(self, name: str) -> str:
        """What the person who played under this name is called now."""
        return profile.name if (profile := self.find(name)) else name

    def shown(self, name: str) -> dict[str, str | None]:
        return {"name": self.name(name), "picture": self.picture(name)}

    def free_picture(self) -> str:
        """The one that the fewest have."""
        return min(PICTURES, key=Counter(profile.picture for profile in self).__getitem__)

    @property
    def is_full(self) -> bool:
        return sum(1 for _ in self) >= MAX_PROFILES or len(self.all) >= MAX_STORED

    def _get(self, name: str) -> Profile:
        if (profile := self.find(name)) is None or profile.removed:
            raise Refused(tr("There is no such player any more."))
        return profile

    def _changed(self, before: Profile, after: Profile | None) -> "Profiles":
        if after and len(after.former_names) > MAX_FORMER_NAMES:
            raise Refused(tr("A player can have {count} earlier names, and no more.", count=MAX_FORMER_NAMES))
        return Profiles(filter(None, (after if profile is before else profile for profile in self.all)))

    def with_new(self, name: str, picture: str | None = None) -> "Profiles":
        """Unchanged if the name is known, or there is no room."""
        if self.find(name) or self.is_full:
            return self
        return Profiles((*self.all, Profile(name, _known_picture(picture or self.free_picture()))))

    def with_players(self, names: Iterable[str]) -> "Profiles":
        """With a profile for each new one of all games' names. A removed profile goes with the last of its games."""
        meant = [name for name in map(as_meant, names) if 0 < len(name) <= NAME_LENGTH]  # A file's may be any length.
        played_under = set(map(name_key, meant))
        kept = Profiles(profile for profile in self.all if not profile.removed or profile.keys & played_under)
        return reduce(Profiles.with_new, meant, kept)

    def with_seated(self, name: str, picture: str | None = None) -> "Profiles":
        """Someone who was removed is back when they sit down."""
        if (profile := self.find(name)) and profile.removed and not self.is_full:
            picture = _known_picture(picture or self.free_picture())
            return self._changed(profile, replace(profile, picture=picture, removed=False))
        return self.with_new(name, picture)

    def with_allowances(self, name: str, allowances: Allowances) -> "Profiles":
        return self._changed(profile, replace(profile, allowances=allowances)) if (profile := self.find(name)) else self

    def edited(self, name: str, new_name: str, picture: str) -> "Profiles":
        """Taking the name of a removed player takes their games too."""
        profile, new_name, profiles = self._get(name), clean_name(new_name), self
        if (other := self.find(new_name)) and other is not profile:
            if not other.removed:
                raise Refused(
                    tr("That name belongs to {name}. If they are one person, merge the two.", name=other.name)
                )
            profiles = self._joined(other, profile)
            profile = profiles._get(name)
        former = tuple(old for old in (*profile.former_names, profile.name) if name_key(old) != name_key(new_name))
        after = replace(profile, name=new_name, former_names=former, picture=_known_picture(picture))
        return profiles._changed(profile, after)

    def merged(self, name: str, into: str) -> "Profiles":
        """`into` keeps its name, picture and allowances."""
        gone, kept = self._get(name), self._get(into)
        return self if gone is kept else self._joined(gone, kept)

    def _joined(self, gone: Profile, kept: Profile) -> "Profiles":
        names = (*kept.former_names, *gone.former_names, gone.name)
        return self._changed(kept, replace(kept, former_names=names))._changed(gone, None)

    def split(self, former_name: str, *, has_games: bool) -> "Profiles":
        """Take an earlier name from its profile. With games under it, it becomes a profile: that undoes a merge."""
        profile = self._get(former_name)
        rest = tuple(old for old in profile.former_names if name_key(old) != name_key(former_name))
        if rest == profile.former_names:
            raise Refused(tr("That is not an earlier name of anyone."))
        profiles = self._changed(profile, replace(profile, former_names=rest))
        return profiles.with_new(clean_name(former_name)) if has_games else profiles

    def without(self, name: str, played_under: set[str]) -> "Profiles":
        """`played_under` has the keys of the names in all games."""
        profile = self._get(name)
        return self._changed(profile, replace(profile, removed=True) if profile.keys & played_under else None)

    def with_restored(self, theirs: Profile) -> "Profiles":
        """A profile from a backup. What is here stays as it is, and gains the names that nobody here has."""
        names = {name_key(name): clean_name(name) for name in (theirs.name, *theirs.former_names)}
        new = [name for name in names.values() if not self.find(name)]
        if ours := next(filter(None, map(self.find, names.values())), None):
            former = (*ours.former_names, *new)[:MAX_FORMER_NAMES]
            allowances = theirs.allowances if ours.allowances == Allowances() else ours.allowances
            return self._changed(ours, replace(ours, former_names=former, allowances=allowances))
        if self.is_full:
            return self
        is_free = theirs.picture in PICTURES and all(own.picture != theirs.picture for own in self)
        picture = theirs.picture if is_free else self.free_picture()
        return Profiles((*self.all, replace(theirs, name=new[0], former_names=tuple(new[1:]), picture=picture)))


def _known_picture(picture: str) -> str:
    if picture not in PICTURES:
        raise Refused(tr("There is no such picture. The pictures are: {names}.", names=", ".join(PICTURES)))
    return picture


class _Header(Struct):
    format: int


class _File(_Header):
    profiles: tuple[Profile, ...]


class ProfileStore:
    """The profiles on disk, or without a folder in memory. Any thread may read `current`; the referee's changes it."""

    def __init__(self, data: Path | None = None) -> None:
        """Raises JournalError. A damaged file is kept aside at the first change, and the games make profiles anew."""
        self._path, self._is_damaged = data / FILE if data else None, False
        self.current = Profiles()
        try:
            if self._path and self._path.exists():
                stored = self._path.read_bytes()
                if msgspec.json.decode(stored, type=_Header).format > FORMAT:
                    raise JournalError("The players' profiles were written by a newer Umpire. Upgrade to open them.")
                self.current = Profiles(msgspec.json.decode(stored, type=_File).profiles)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("%s is damaged, and the profiles are made anew from the games: %s", self._path, error)
            self._is_damaged = True
        except OSError as error:
            raise JournalError(f"{self._path} cannot be read: {error.strerror}.") from error

    def write(self, profiles: Profiles, write: Callable[[Path, Content], None] = write_private) -> None:
        """Only the file. Raises OSError."""
        if self._path:
            if self._is_damaged:
                put_in_place(self._path, self._path.with_suffix(".damaged.json"))
                self._is_damaged = False
            write(self._path, msgspec.json.format(msgspec.json.encode(_File(FORMAT, profiles.all))))

    def save(self, profiles: Profiles) -> None:
        """Nothing changes until it is on disk. Raises Refused."""
        if profiles.all != self.current.all:
            try:
                self.write(profiles)
            except OSError as error:
                raise Refused(tr("I cannot save the players' profiles: {cause}.", cause=str(error.strerror))) from error
            self.current = profiles
