"""Everything that happened at the table, in SQLite. It stores JSON and knows no rules."""

from assistant.storage.journal.database import JournalError
from assistant.storage.journal.journal import Entry, Journal, Listing

__all__ = ["Entry", "Journal", "JournalError", "Listing"]
