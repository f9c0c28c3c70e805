"""Names as people type them: of players, boxes, cards and creations."""

import re
import unicodedata

ARTICLE = re.compile(r"(?i)^(the|an?|my|our) ")
"""Players may have given a name an article of its own, and then the sentence adds none."""
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Characters that would turn the rest of a sentence around."""
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U00013441\U00013442\U0001d159"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
"""Drawn as nothing, though Unicode files them as letters, symbols or unassigned: fillers, and its reserved blanks."""


def as_meant(typed: str) -> str:
    """A name without stray spaces, or characters that would disturb a sentence. Empty if nothing of it would show."""
    spaced = " ".join(_BLANKS.sub(" ", unicodedata.normalize("NFC", typed)).replace("\ufeff", "").split())
    name = " ".join("".join(filter(_is_harmless, spaced)).split())
    return name if any(map(_shows_by_itself, name)) else ""


def _is_harmless(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cc", "Cs") and unicodedata.bidirectional(letter) not in _REORDERING


def _shows_by_itself(letter: str) -> bool:
    """Marks, such as accents and variation selectors, only change the character before them."""
    return not unicodedata.category(letter).startswith(("Cf", "M", "Z"))
