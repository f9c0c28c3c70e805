"""Teaching the umpire a family's own box, and the colors of their pieces. docs/teaching.md describes it."""

from assistant.storage.library import Library
from assistant.teaching.first_play import CardCollector
from assistant.teaching.teacher import Teacher

__all__ = ["CardCollector", "Library", "Teacher"]
