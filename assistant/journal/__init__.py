"""Everything that happened at the table, in SQLite. It stores JSON and knows no rules."""

from assistant.journal.album import Album
from assistant.journal.journal import Entry, Journal
from assistant.journal.storage import JournalError

__all__ = ["Album", "Entry", "Journal", "JournalError"]
