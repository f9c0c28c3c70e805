"""From a box's files to a Box, and back."""

import json
import re
from collections.abc import Mapping
from functools import reduce
from typing import Annotated, Any

import msgspec

from assistant.rules.box import Box, BoxError
from i18n import tr

FORMAT = 1
MANIFEST = "box.json"
PICTURE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}\.(png|jpg|jpeg)")
"""Lower case and flat, so that a name means the same file on every system and leads nowhere else."""
MAX_MANIFEST_BYTES = 1_000_000
"""Ours take about 20 kB."""
MAX_DEPTH = 10
"""Ours are 6 deep."""
_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f]*\Z"
"""A control character in a name would steer the terminal that prints it."""
_SCALAR: Any = bool | int | float | Annotated[str, msgspec.Meta(pattern=_ONE_LINE)] | None
_JSON: Any = reduce(lambda inner, _: _SCALAR | list[inner] | dict[str, inner], range(MAX_DEPTH), _SCALAR)  # type: ignore[valid-type]


class _Bounded(msgspec.Struct, array_like=True):
    """A struct, so that msgspec builds its check once."""

    content: _JSON


class _Manifest(msgspec.Struct):
    format: float
    game: Annotated[str, msgspec.Meta(pattern=r"^[a-z]{1,20}\Z")]
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
    data: dict[str, Any]


def assemble(files: Mapping[str, bytes]) -> Box:
    """The box that these files make. What is inside `data` is for its game to check."""
    if MANIFEST not in files:
        raise BoxError([tr("This is not a box: it has no {file}.", file=MANIFEST)])
    content = _parse(files[MANIFEST])
    version = content.get("format") if isinstance(content, dict) else None
    if isinstance(version, bool) or not (isinstance(version, int | float) and version >= 1):
        raise BoxError([tr('This is not a box: {file} lacks "format": {format}.', file=MANIFEST, format=FORMAT)])
    if version > FORMAT:
        raise BoxError(
            [
                tr(
                    "This box has format {version}, and this Umpire reads up to {format}. Update Umpire.",
                    version=version,
                    format=FORMAT,
                )
            ]
        )
    try:
        manifest = msgspec.convert(content, _Manifest)
        data = msgspec.json.encode(manifest.data)
        manifest.name.encode()
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BoxError([f"{MANIFEST}: {error}."]) from error
    pictures = {name: files[name] for name in sorted(files) if PICTURE_NAME.fullmatch(name)}
    return Box(manifest.game, manifest.name, data, pictures)


def disassemble(box: Box) -> dict[str, bytes]:
    if strange := [name for name in box.pictures if not PICTURE_NAME.fullmatch(name)]:
        raise BoxError([misnamed(name) for name in strange])
    manifest = _Manifest(FORMAT, box.game, box.name, msgspec.json.decode(box.data))
    return {MANIFEST: _layout(msgspec.to_builtins(manifest)).encode() + b"\n", **box.pictures}


def is_one_line(text: str) -> bool:
    return re.match(_ONE_LINE, text) is not None


def misnamed(name: str) -> str:
    return tr(
        "{name} is no name for a picture. Use lower-case letters, digits, - and _, then .png or .jpg.", name=repr(name)
    )


def _parse(raw: bytes) -> Any:
    """JSON as editors save it: with or without a byte order mark, in UTF-8, UTF-16 or UTF-32."""
    if len(raw) > MAX_MANIFEST_BYTES:
        raise BoxError([tr("{file} is larger than {limit} MB.", file=MANIFEST, limit=MAX_MANIFEST_BYTES // 1_000_000)])
    try:
        return msgspec.convert([json.loads(raw, object_pairs_hook=_unique)], _Bounded).content
    except (RecursionError, msgspec.ValidationError) as error:
        if "regex" in str(error):
            raise BoxError(
                [tr("{file} has a line break, tab or other control character in a text.", file=MANIFEST)]
            ) from error
        raise BoxError([tr("{file} is nested more than {limit} deep.", file=MANIFEST, limit=MAX_DEPTH)]) from error
    except UnicodeDecodeError as error:
        raise BoxError([tr("{file} is not Unicode text. Save it as UTF-8.", file=MANIFEST)]) from error
    except ValueError as error:
        raise BoxError([tr("{file} is not valid JSON: {cause}.", file=MANIFEST, cause=str(error))]) from error


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(tr("the key {key} is there twice", key=repr(key)))
        content[key] = value
    return content


def _layout(value: Any, indent: str = "") -> str:
    """JSON with one space, card or tile to a line, for people who edit it."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) <= 140 or not isinstance(value, dict | list):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        rows = [f"{inner}{json.dumps(key, ensure_ascii=False)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + _layout(item, inner) for item in value) + f"\n{indent}]"
