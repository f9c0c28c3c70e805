"""Teaching the umpire a family's own box, and the colors of their pieces. docs/manual/teaching.md describes it.

A game can be taught when its folder has a `teaching` module whose `TEACHING` is a `contract.Teaching`.
"""

from assistant.teaching.teacher import Teacher

__all__ = ["Teacher"]
