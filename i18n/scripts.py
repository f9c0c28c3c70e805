"""Finds the messages of a script or template, and gives a script the translations of its own."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from i18n.catalogs import Catalog

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_CALL = re.compile(
    rf"(?<!\w)(?<!\w\.)(?<!function )(?P<function>trn?)\(\s*(?P<id>{_STRING})?(?:\s*,\s*(?P<plural>{_STRING}))?"
)
_PLURAL_TABLE = 200
"""Every language's plural forms repeat with each hundred, after the first."""


class Call(NamedTuple):
    """A call of tr or trn. None stands for an argument that is not a literal."""

    line: int
    function: str
    id: str | None
    plural: str | None


def calls(source: str) -> Iterator[Call]:
    for call in _CALL.finditer(source):
        first, second = (json.loads(literal) if literal else None for literal in call.group("id", "plural"))
        yield Call(source.count("\n", 0, call.start()) + 1, call["function"], first, second)


def with_translations(source: str, catalog: Catalog) -> str:
    """The script, after a statement that hands web/static/i18n.js its translations. Line numbers stay."""
    found = {key: catalog.translations[key] for _, _, key, _ in calls(source) if key and key in catalog.translations}
    compact = {key: [known if len(known) > 1 else known[""] for known in plurals] for key, plurals in found.items()}
    literal = json.dumps(compact, ensure_ascii=False, separators=(",", ":"))
    return f"self.translations=Object.assign(self.translations||{{}},{literal});{source}" if found else source


def plural_table(catalog: Catalog) -> str:
    """The plural form of each number, as a digit. Pages may not evaluate a catalog's formula."""
    return "".join(str(catalog.plural_index(count)) for count in range(_PLURAL_TABLE))
