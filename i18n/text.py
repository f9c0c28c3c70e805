"""English strings that remember their message and values, so that each reader can get them in another language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

Value: TypeAlias = str | int | float
"""A `Text` is translated along with its sentence. Any other string stays as it is, as a name must."""
ListStyle: TypeAlias = Literal["and", "or", "comma", "semicolon", "space"]

PLACE = re.compile(r"(?:\[(?P<before>[^][/]*)/(?P<before_vowel>[^][/]*)\])?\{(?P<name>\w+)(?::(?P<form>\w+))?\}")
"""`{name}`, `{Name}` for a capital, `{name:form}`, and `[de /d']{name}` for a word that a vowel changes."""


class Message(NamedTuple):
    """A gettext message with the values of its places."""

    id: str
    """The English wording, after "context|" if it has a context."""
    values: Mapping[str, Value]
    plural: str = ""
    """The English wording for when `values["count"]` is not 1."""


class Listing(NamedTuple):
    """Words to list, or sentences to put one after the other."""

    style: ListStyle
    items: tuple[str, ...]


class Text(str):
    """A string in English that can be translated later. Any string operation on it gives plain English."""

    source: Message | Listing | None

    def __new__(cls, english: str, source: Message | Listing | None = None) -> Self:
        text = super().__new__(cls, english)
        text.source = source or (english.source if isinstance(english, Text) else None)
        return text

    def __str__(self) -> str:
        """Itself, so that `str(error)` can still be translated."""
        return self


class Language:
    """Puts values into messages. This class is English, and `Catalog` adds translations."""

    code = "en"

    def translate(self, value: Value, form: str = "", capital: bool = False) -> str:
        if not isinstance(value, str):
            return self.number(value)
        source = value.source if isinstance(value, Text) else None
        return self.render(source, form, capital) if source else str.__str__(value)

    def render(self, source: Message | Listing, form: str = "", capital: bool = False) -> str:
        if isinstance(source, Listing):
            items = [self.translate(item, form, capital and not at) for at, item in enumerate(source.items)]
            separator = {"space": " ", "comma": ", ", "semicolon": "; "}.get(source.style)
            return separator.join(items) if separator else self.join(items, source.style)
        wording = self.wording(source, form)

        def fill(place: re.Match[str]) -> str:
            name, starts = place["name"], capital and not place.start() and not place["before"]
            value = source.values[name.lower()]
            words = self.translate(value, place["form"] or "", starts or name[0].isupper())
            if name[0].isupper() and not isinstance(value, Text):
                words = words[:1].upper() + words[1:]
            if place["before"] is None:
                return words
            has_vowel = unicodedata.normalize("NFD", words).lower().startswith(tuple("aeiou"))
            return str(place["before_vowel" if has_vowel else "before"]) + words

        filled = PLACE.sub(fill, wording)
        return filled[:1].upper() + filled[1:] if capital and not wording.startswith("{") else filled

    def wording(self, message: Message, form: str = "") -> str:
        return message.plural if message.plural and message.values["count"] != 1 else message.id.rpartition("|")[2]

    def join(self, items: Sequence[str], style: ListStyle) -> str:
        return f"{', '.join(items[:-1])} {style} {items[-1]}" if len(items) > 1 else "".join(items)

    def number(self, value: float) -> str:
        return f"{value:,}"


ENGLISH = Language()


def text_of(source: Message | Listing) -> Text:
    return Text(ENGLISH.render(source), source)


def tr(message: str, /, **values: Value) -> Text:
    """A message for players, as in `tr("{name} is next.", name=name)`. `message` has to be a literal."""
    return text_of(Message(message, values))


def trn(singular: str, plural: str, count: int, /, **values: Value) -> Text:
    """A message whose wording depends on a number, which is its place `{count}`."""
    return text_of(Message(singular, {"count": count, **values}, plural))


def listed(words: Iterable[str], style: ListStyle = "and") -> Text:
    """Join words as in "Ana, Ben and Cleo"."""
    items = tuple(words)
    return text_of(Listing(style, items)) if items else tr("nothing")


def joined(*sentences: str) -> Text:
    """Whole sentences, one after the other. Empty ones are left out."""
    return text_of(Listing("space", tuple(filter(None, sentences))))


def sentences_of(text: str) -> tuple[str, ...]:
    """What `joined` was given. Any other text counts as one sentence."""
    source = text.source if isinstance(text, Text) else None
    return source.items if isinstance(source, Listing) and source.style == "space" else (text,)
