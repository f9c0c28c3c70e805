"""What players read, in their own language. docs/languages.md explains it.

This module is pure, so rules may use it. `i18n.catalogs` loads the translations.
"""

from i18n.text import Text, joined, listed, sentences_of, tr, trn

__all__ = ["Text", "joined", "listed", "sentences_of", "tr", "trn"]
