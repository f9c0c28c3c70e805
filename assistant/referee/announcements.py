"""What every screen shows for a while: a notice, and the news that matters."""

from collections.abc import Callable

from msgspec import Struct

from assistant.storage.records import LogLine, Snapshot

NOTICE_S = 6.0
"""Time to look up from the table and read a line."""
NEWS_S = 15.0
"""Time for that, and for reading it out to a child."""


class Notice(Struct, frozen=True):
    """A line that every screen shows for a few seconds."""

    serial: int
    text: str


class Announcements:
    """Keeps the notice and the important lines of the log on show until they have been there long enough to read."""

    def __init__(self, clock: Callable[[], float], version: int) -> None:
        self._clock, self._version = clock, version
        self.notice: Notice | None = None
        self._serial, self._notice_at = 0, 0.0
        self._news: dict[LogLine, float] = {}

    @property
    def news(self) -> tuple[LogLine, ...]:
        return tuple(self._news)

    @property
    def is_being_read(self) -> bool:
        return any(self._clock() - at < NOTICE_S for at in self._news.values())

    def announce(self, text: str) -> None:
        if not (self.notice and self.notice.text == text):
            self._serial += 1
            self.notice = Notice(self._serial, text)
        self._notice_at = self._clock()

    def update(self, snapshot: Snapshot, version: int) -> None:
        """The latest news stays, and the one before it only until it has been read. None outlasts an undo."""
        now, since = self._clock(), snapshot.match.epoch if snapshot.match else version + 1
        if now - self._notice_at > NOTICE_S:
            self.notice = None
        fresh = {line: now for line in snapshot.log if line.important and line.version > self._version}
        news = {line: at for line, at in (self._news | fresh).items() if line.version >= since}
        latest = sorted({line.version for line in news}, reverse=True)
        shown_for = dict(zip(latest, (NEWS_S, NOTICE_S), strict=False))
        self._news = {line: at for line, at in news.items() if now - at < shown_for.get(line.version, 0)}
        self._version = version
