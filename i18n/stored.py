"""JSON in which a `Text` keeps its message and values. This is a stored format; see docs/formats.md."""

from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Raw, Struct

from i18n.text import Listing, ListStyle, Message, Text, Value, text_of

T = TypeVar("T")

MAX_LENGTH = 2000
"""Characters in a message, or in what it renders to. A file could otherwise repeat places until memory is full."""
MAX_NESTING = 12

if TYPE_CHECKING:
    StoredText: TypeAlias = str
else:
    StoredText = Text
"""For a stored field: it takes any string, and is read back as a `Text`."""


class _Stored(Struct, omit_defaults=True):
    message: str = ""
    plural: str = ""
    values: dict[str, Any] = {}
    style: ListStyle | None = None
    items: tuple[Any, ...] = ()


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_pack)


def decode(content: bytes | Raw, kind: type[T], *, strict: bool = True) -> T:
    """Raises what msgspec does."""
    return msgspec.json.decode(content, type=kind, strict=strict, dec_hook=_unpack)


def _pack(text: object, depth: int = 0) -> str | _Stored:
    """What `_unpack` would refuse is stored in English, such as an undo of an undo of an undo."""
    if not isinstance(text, Text):
        raise TypeError(f"A {type(text).__name__} cannot be stored.")

    def value(part: Value) -> Value | _Stored:
        return _pack(part, depth + 1) if isinstance(part, Text) else part

    source = text.source
    if source is None or depth > MAX_NESTING or len(text) > MAX_LENGTH:
        return str.__str__(text)
    if isinstance(source, Message):
        return _Stored(source.id, source.plural, {name: value(part) for name, part in source.values.items()})
    return _Stored(style=source.style, items=tuple(map(value, source.items)))


def _unpack(kind: type, stored: object, depth: int = 0) -> Text:
    if isinstance(stored, str):
        return Text(stored)
    parts = msgspec.convert(stored, _Stored)
    if depth > MAX_NESTING or max(len(parts.message), len(parts.plural)) > MAX_LENGTH:
        raise ValueError("a message is too long or too deeply nested")

    def value(part: object) -> Value:
        found = part if isinstance(part, str | int | float) else _unpack(kind, part, depth + 1)
        if len(str(found)) > MAX_LENGTH:
            raise ValueError("a message's value is too long")
        return found

    values = {name: value(part) for name, part in parts.values.items()}
    items = tuple(str(value(item)) for item in parts.items)
    if parts.plural and not isinstance(values.get("count"), int):
        raise ValueError("a message lacks its count")
    try:
        text = text_of(Listing(parts.style, items) if parts.style else Message(parts.message, values, parts.plural))
    except KeyError as error:
        raise ValueError(f"a message lacks its value {error}") from error
    if len(text) > MAX_LENGTH:
        raise ValueError("a message is too long")
    return text
