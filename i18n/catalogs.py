"""The gettext catalogs, and the language of whoever is being answered. English needs no catalog."""

import gettext
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import msgspec

from i18n.text import ENGLISH, PLACE, Language, ListStyle, Message, Text, tr

if TYPE_CHECKING:
    import babel.messages

log = logging.getLogger(__name__)

ROOT = Path(__file__).parent.parent
FOLDERS = [ROOT / "i18n/locale", *sorted(ROOT.glob("assistant/games/*/locale"))]
"""A language's files, such as de.po, are merged. So one file may hold all of it."""

current: ContextVar[Language] = ContextVar("language", default=ENGLISH)
"""The reader's language. Only what makes a page, a reply, a print or speech looks at it."""

_CONJUNCTIONS = {
    # Translators: before a list's last item. A form is used where that item begins with its name, as in "y|i=e".
    "and": cast(Message, tr("list|and").source),
    # Translators: before a list's last item. A form is used where that item begins with its name, as in "o|o=u".
    "or": cast(Message, tr("list|or").source),
}


def message_id(entry: "babel.messages.Message") -> str:
    """The entry's id as the code has it."""
    english = entry.id if isinstance(entry.id, str) else entry.id[0]
    return f"{entry.context}|{english}" if entry.context else english


def wordings(value: str | Iterable[str] | None) -> list[str]:
    """An entry's id or translation as a list, with an item for each plural."""
    return [value] if isinstance(value, str) else list(value or [""])


def places(*texts: str) -> set[str]:
    return {place["name"].lower() for text in texts for place in PLACE.finditer(text)}


def forms(translation: str) -> dict[str, str]:
    """Splits "rot|f=rote|m=roter". The plain form has the key ""."""
    plain, *others = translation.split("|")
    return {"": plain} | {name: wording for name, _, wording in (other.partition("=") for other in others)}


def mismatches(english: Sequence[str], translations: Sequence[str]) -> Iterator[str]:
    """The translations that lack a place, have another, or have a stray brace. Both have an item for each plural."""
    needed, count = places(*english), {"count"} if len(english) > 1 else set()
    *fewer, most = translations
    # A language may spell out a count, as in "one coin".
    for translation, required in [*((each, needed - count) for each in fewer), (most, needed)]:
        for wording in forms(translation).values():
            has_stray_brace = set("{}") & set(PLACE.sub("", wording))
            if has_stray_brace or not (wording and required <= places(wording) <= needed | count):
                yield wording


def read(file: Path) -> "babel.messages.Catalog":
    """Raises ValueError, which names the file and the cause."""
    from babel.messages.pofile import read_po

    try:
        entries = read_po(file.read_text(encoding="utf-8-sig").splitlines(), code_of(file.stem).replace("-", "_"))
        gettext.c2py(entries.plural_expr)
    except UnicodeError as error:
        raise ValueError(f"{file} has to be saved as UTF-8.") from error
    except (ValueError, OSError) as error:
        raise ValueError(f"{file} cannot be read: {error}") from error
    return entries


class Catalog(Language):
    """One language's translations. A message that lacks a usable one stays English."""

    def __init__(self, code: str, files: Iterable[Path]) -> None:
        from babel import Locale

        self.code, self._locale = code, Locale.parse(code, sep="-")
        self.plural_index = gettext.c2py("n != 1")
        self.translations: dict[str, list[dict[str, str]]] = {}
        """By message id, the forms of each plural."""
        for file in files:
            try:
                self._add(file)
            except ValueError as error:
                log.error("%s", error)

    def _add(self, file: Path) -> None:
        entries = read(file)
        self.plural_index = gettext.c2py(entries.plural_expr)
        for entry in entries:
            english, strings = wordings(entry.id), wordings(entry.string)
            if not entry.id or entry.fuzzy or not all(strings):
                continue
            if list(mismatches(english, strings)):
                log.warning("%s:%s: the places do not match, so this message stays English.", file, entry.lineno)
            else:
                self.translations[message_id(entry)] = list(map(forms, strings))

    def wording(self, message: Message, form: str = "") -> str:
        if not (plurals := self.translations.get(message.id)):
            return super().wording(message)
        index = self.plural_index(abs(int(message.values["count"]))) if message.plural else 0
        known = plurals[min(index, len(plurals) - 1)]
        wording = known.get(form, known[""])
        # A stored message may be from another release, or an edited file.
        return wording if places(wording) <= message.values.keys() else super().wording(message)

    def join(self, items: Sequence[str], style: ListStyle) -> str:
        from babel.lists import format_list

        listing, last = format_list(items, "or" if style == "or" else "standard", self._locale), "".join(items[-1:])
        # Babel does not know that a conjunction may change with the sound after it.
        words = self.translations.get(_CONJUNCTIONS[style].id, [{"": ""}])[0]
        word = words[max(filter(unicodedata.normalize("NFD", last).lower().startswith, words), key=len)]
        ending = f" {words['']} {last}"
        return f"{listing.removesuffix(ending)} {word} {last}" if listing.endswith(ending) else listing

    def number(self, value: float) -> str:
        from babel.numbers import format_decimal

        return format_decimal(value, locale=self._locale)


def code_of(name: str) -> str:
    """Such as "pt-BR", also for "pt_br". Raises ValueError for what is no language's code."""
    from babel import Locale, UnknownLocaleError

    if re.fullmatch(r"[\w-]+", name):
        with suppress(ValueError, UnknownLocaleError):
            return str(Locale.parse(name.replace("-", "_"), resolve_likely_subtags=False)).replace("_", "-")
    raise ValueError(f"{name!r} is not a language's code, such as it or pt-BR.")


@cache
def catalog_files() -> dict[str, list[Path]]:
    """By language. A file with another name, such as "de - Copy.po", is left out."""
    found: dict[str, list[Path]] = {}
    for file in (file for folder in FOLDERS for file in sorted(folder.glob("*.po"))):
        try:
            found.setdefault(code_of(file.stem), []).append(file)
        except ValueError as error:
            log.warning("%s is left out: %s", file, error)
    return found


def codes() -> tuple[str, ...]:
    """The languages on offer, English first."""
    return (ENGLISH.code, *sorted(catalog_files().keys() - {ENGLISH.code}))


@cache
def language(code: str) -> Language:
    """`code` is one of `codes()`."""
    return Catalog(code, files) if (files := catalog_files().get(code)) else ENGLISH


@cache
def own_name(code: str) -> str:
    """What a language calls itself, as in "Deutsch"."""
    from babel import Locale

    name = Locale.parse(code, sep="-").get_display_name() or code
    return name[:1].upper() + name[1:]


def negotiate(wishes: Iterable[str]) -> Language:
    """The first of these languages that is on offer, for its region or another; else English."""
    for wish in wishes:
        tag = wish.lower().replace("_", "-")
        same = [code for code in codes() if code.lower().partition("-")[0] == tag.partition("-")[0]]
        if same:
            return language(next((code for code in same if code.lower() == tag), same[0]))
    return ENGLISH


@contextmanager
def using(chosen: Language) -> Iterator[None]:
    token = current.set(chosen)
    try:
        yield
    finally:
        current.reset(token)


def translated(text: str) -> str:
    """A plain string in the reader's language."""
    return current.get().translate(text)


def to_json(value: object) -> bytes:
    """JSON for the reader, with every `Text` in their language."""
    return msgspec.json.encode(value, enc_hook=_translate)


def to_plain(value: object) -> Any:
    """The same as lists, dicts and strings."""
    return msgspec.json.decode(to_json(value))


def _translate(text: object) -> str:
    if not isinstance(text, Text):
        raise TypeError(f"A {type(text).__name__} cannot be turned into JSON.")
    return translated(text)
