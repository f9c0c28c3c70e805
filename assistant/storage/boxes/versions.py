"""A box whose files lie apart, named by their content, so that versions which share a picture store it once."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

import msgspec

from assistant.rules.box import Box, BoxError
from i18n import tr

LAST_DATE = 253_370_764_800
"""The year 9999, in seconds since 1970."""
Sha256 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


def count_parts(data: bytes) -> dict[str, int]:
    """How many cards, spaces or tiles a box's data has: the length of each list of objects, by its key."""

    def lists(fields: dict[str, Any]) -> Iterator[tuple[str, int]]:
        for key, value in fields.items():
            if isinstance(value, dict):
                yield from lists(value)
            elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
                yield key, len(value)

    return dict(lists(msgspec.json.decode(data, type=dict[str, Any])))


class BoxVersion(msgspec.Struct, frozen=True):
    """A box without its content: `data` and each of `pictures` name a file by its hash. This is a stored format."""

    digest: Sha256
    game: str
    name: str
    at: Annotated[float, msgspec.Meta(ge=0, le=LAST_DATE)]
    """When it was replaced or deleted, in seconds since 1970."""
    data: Sha256
    pictures: dict[str, Sha256]

    @classmethod
    def of(cls, box: Box, put: Callable[[bytes], str], at: float) -> "BoxVersion":
        """`put` stores a file and returns its hash."""
        pictures = {name: put(picture) for name, picture in box.pictures.items()}
        return cls(box.digest, box.game, box.name, at, put(box.data), pictures)

    def load(self, read: Callable[[str], bytes]) -> Box:
        box = Box(self.game, self.name, read(self.data), {name: read(sha) for name, sha in self.pictures.items()})
        if box.digest != self.digest:
            raise BoxError([tr("That version of {name} is damaged.", name=self.name)])
        return box
