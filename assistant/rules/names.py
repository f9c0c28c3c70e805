"""Names as people type them: of players, cards and creations."""

import unicodedata

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Characters that would turn the rest of a sentence around."""


def as_meant(typed: str) -> str:
    """A name without stray spaces, or characters that would disturb a sentence. Empty if nothing of it would show."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).replace("\ufeff", "").split())
    name = " ".join("".join(filter(_is_harmless, spaced)).split())
    return "" if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name) else name


def _is_harmless(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cc", "Cs") and unicodedata.bidirectional(letter) not in _REORDERING
