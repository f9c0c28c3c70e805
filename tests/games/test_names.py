import pytest

from assistant.rules.names import as_meant

INVISIBLE = (
    "\u3164\u2800\uffa0\u115f\u1160\u200b\u00ad\u0301\u034f\ufe0f\u180b\u17b4\u20dd\u2065\U000e0100\U0001d159\u3000"
)


@pytest.mark.parametrize("typed", [*INVISIBLE, INVISIBLE, f" {INVISIBLE[::-1]} "], ids=ascii)
def test_a_name_that_shows_nothing_is_no_name(typed):
    assert as_meant(typed) == ""


@pytest.mark.parametrize("name", ["Zoë", "민준", "अनु", "❤\ufe0f", "👩\u200d🚀", "⠁⠝⠁", "7", "\U0001fae8"], ids=ascii)
def test_a_name_that_shows_stays_as_it_is(name):
    assert as_meant(name) == name


def test_a_filler_makes_no_second_name_that_looks_the_same():
    assert as_meant("Ana\u3164") == "Ana"
