"""The gettext catalogs, and the language of whoever is being answered. English needs neither a catalog nor Babel."""

import gettext
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from i18n.text import ENGLISH, PLACE, Language, ListStyle, Message, Text

if TYPE_CHECKING:
    import babel.messages

log = logging.getLogger(__name__)

ROOT = Path(__file__).parent.parent
FOLDERS = [ROOT / "i18n/locale", *sorted(ROOT.glob("assistant/games/*/locale"))]
"""A language's files, such as de.po, are merged. So one file may hold all of it."""

current: ContextVar[Language] = ContextVar("language", default=ENGLISH)
"""The reader's language. Only what makes a page, a reply, a print or speech looks at it."""


def message_id(entry: "babel.messages.Message") -> str:
    """The entry's id as the code has it."""
    english = entry.id if isinstance(entry.id, str) else entry.id[0]
    return f"{entry.context}|{english}" if entry.context else english


def places(*wordings: str) -> set[str]:
    return {place["name"].lower() for wording in wordings for place in PLACE.finditer(wording)}


def forms(translation: str) -> dict[str, str]:
    """Splits "rot|f=rote|m=roter". The plain form has the key ""."""
    plain, *others = translation.split("|")
    return {"": plain} | {name: wording for name, _, wording in (other.partition("=") for other in others)}


class Catalog(Language):
    """One language's translations. A message that lacks a usable one stays English."""

    def __init__(self, code: str, files: Iterable[Path]) -> None:
        from babel import Locale
        from babel.messages.pofile import read_po

        self.code, self._locale = code, Locale.parse(code, sep="-")
        self.translations: dict[str, list[dict[str, str]]] = {}
        """By message id, the forms of each plural."""
        for file in files:
            entries = read_po(file.read_text(encoding="utf-8-sig").splitlines(), self._locale)
            self.plural_index = gettext.c2py(entries.plural_expr)
            for entry in entries:
                strings = [entry.string] if isinstance(entry.string, str) else list(entry.string or [""])
                if not entry.id or entry.fuzzy or not all(strings):
                    continue
                known = places(entry.id) if isinstance(entry.id, str) else places(*entry.id, "{count}")
                if places(*strings) <= known:
                    self.translations[message_id(entry)] = list(map(forms, strings))
                else:
                    log.warning("%s, line %s: this message has no such place.", file.name, entry.lineno)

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

        return format_list(items, "or" if style == "or" else "standard", self._locale)

    def number(self, value: float) -> str:
        from babel.numbers import format_decimal

        return format_decimal(value, locale=self._locale)


@cache
def codes() -> tuple[str, ...]:
    """The languages on offer, English first."""
    return (ENGLISH.code, *sorted({file.stem for folder in FOLDERS for file in folder.glob("*.po")}))


@cache
def language(code: str) -> Language:
    """`code` is one of `codes()`."""
    files = [file for folder in FOLDERS for file in folder.glob(f"{code}.po")]
    return Catalog(code, files) if files else ENGLISH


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
