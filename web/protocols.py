"""What the pages need from the rest of the program."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol


class Table(Protocol):
    """The referee, safe to call from any thread. A device is an opaque id."""

    def view(self, device: str | None, *, public: bool = False, as_panel: bool = False) -> Mapping[str, Any]:
        """All that this device may know; with None or `public`, what everyone may know."""

    def heard_from(self, device: str, page: bool = False) -> None:
        """The device is connected, so its seats are not free for the taking. At a `page`, a person is looking."""

    def wait(self, tick: int, timeout: float) -> int:
        """The view's tick, as soon as it differs from `tick` or after `timeout` seconds."""

    def send(self, device: str, command: object, as_panel: bool = False) -> str | None:
        """Carry out a command. Returns the refusal, if any, in words for the player."""

    def health(self) -> Mapping[str, Any]: ...

    def rules(self, game: str) -> Mapping[str, Any] | None: ...

    def hint(self, device: str) -> Mapping[str, Any] | None:
        """What the bot would do in this device's place."""


class PastGames(Protocol):
    """Past games, safe to call from any thread."""

    def picture(self, name: str, game: int | None = None, /) -> bytes | None:
        """A PNG or JPEG from a game's box or record; by default from the current game's."""

    def family_page(self, page: int, /) -> Mapping[str, Any]:
        """One page of games. Page 1 has the latest, and the wins, records and other sums over all."""

    def gallery(self) -> Sequence[Mapping[str, Any]]:
        """The creations that have a photo, the latest first."""

    def record(self, game: int, /) -> Mapping[str, Any] | None:
        """The public side of a game, step by step."""

    def moment(self, version: int, /) -> Mapping[str, Any]:
        """The public table and the photo at one step of a record."""

    def export(self, game: int, /) -> bytes | None:
        """A finished game as a JSON file."""

    def import_game(self, exported: bytes, /) -> int:
        """Add an exported game to the history. Raises ValueError, in words for the player."""

    def bg_stats_link(self, game: int, /) -> str | None:
        """A link that hands a finished game to the BG Stats app."""


class MatPicture(Protocol):
    """One mat from straight above, and the pieces that were found on it."""

    @property
    def jpeg(self) -> bytes: ...

    @property
    def pieces(self) -> Sequence[tuple[str, float, float]]:
        """Each one's color, and where it is as shares of the picture's width and height."""

    @property
    def places(self) -> Sequence[int]:
        """For each piece, the id by which it or its stack is corrected."""

    @property
    def extent_mm(self) -> Sequence[float]:
        """The picture's left, top, width and height on the mat."""


class CameraFeed(Protocol):
    """What the camera sees now. Any thread may call it."""

    def portrait(self, mat: str) -> MatPicture | None:
        """None until that mat has been read."""

    def annotated_jpeg(self) -> bytes | None:
        """The latest picture with mats and pieces outlined; None before the first frame."""

    def advice(self) -> Sequence[str]:
        """What would help with framing, focus, light and glare."""
