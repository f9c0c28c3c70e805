"""The shipped catalogs are complete and current."""

import pytest

from i18n.catalogs import codes
from tests.languages.pseudo import template
from tools import translations


@pytest.mark.parametrize("code", sorted({"de", "es", "fr", *codes()[1:]}))
def test_no_translation_is_missing_or_stale_and_all_places_match(code):
    assert translations.problems(template(), translations.files_of(code)) == []
