"""A pseudo-language, added as a real fifth one would be: one file.

It has no Latin letters, so English stands out, and its words are 40 % longer, so a tight layout shows.
"""

import re
import string
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog

from i18n import catalogs
from i18n.text import PLACE
from tools import translations

CODE = "eo"
LIST_WORDS = ("kaj", "aŭ")
"""They come from Babel and the browser, which take the code for Esperanto."""
_LETTERS = str.maketrans(string.ascii_letters, "абцдефгһијклмнопԛрстувшхызАБЦДЕФГҺИЈКЛМНОПԚРСТУВШХЫЗ")


@cache
def template():
    return translations.extract()


def pseudo(english):
    def word(part):
        return part[0] if part["name"] else (part[0] + "n" * round(0.4 * len(part[0]))).translate(_LETTERS)

    return re.sub(f"{PLACE.pattern}|[A-Za-z]+", word, english)


@cache
def _locale_folder():
    """Made once, and removed when the process ends."""
    folder, done = TemporaryDirectory(), Catalog(CODE)
    for entry in template():
        if entry.id:
            words = tuple(map(pseudo, entry.id)) if entry.pluralizable else pseudo(entry.id)
            done.add(entry.id, words, context=entry.context)
    translations.write(CODE, template(), [done], Path(folder.name, f"{CODE}.po"))
    return folder


@contextmanager
def pseudo_language():
    """Umpire also speaks `CODE` meanwhile."""
    folder = Path(_locale_folder().name)
    catalogs.FOLDERS.append(folder)
    catalogs.catalog_files.cache_clear()
    try:
        yield catalogs.language(CODE)
    finally:
        catalogs.FOLDERS.remove(folder)
        catalogs.catalog_files.cache_clear()


def english_in(text, allowed=()):
    """The words in Latin letters, other than the allowed names."""
    for name in sorted(allowed, key=len, reverse=True):
        text = text.replace(name, " ")
    return [word for word in re.findall("[A-Za-z]{2,}", text) if word not in LIST_WORDS]
