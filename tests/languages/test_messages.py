"""Messages: their English, their translations, and how they are stored."""

import copy
import json
import pickle

import msgspec
import pytest

from assistant.rules.pieces import Transfer
from assistant.storage.records import Event
from i18n import Text, joined, listed, stored, tr, trn
from i18n.catalogs import Catalog, language, to_plain, using

GERMAN = """
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "red"
msgstr "rot|f=rote"

msgctxt "pyramid"
msgid "{count} {color}"
msgid_plural "{count} {color}"
msgstr[0] "eine {color:f}"
msgstr[1] "{count} {color:f}"

msgid "the center"
msgstr "die Mitte|dat=der Mitte"

msgid "Take {pieces} from {place}."
msgstr "Nimm {pieces} aus {place:dat}."

msgid "{Place} is empty."
msgstr "{Place} ist leer."

msgid "{name}'s mat"
msgstr "le tapis [de /d’]{name}"

msgid "{name} wins."
msgstr "{nom} gewinnt."

#, fuzzy
msgid "Draw"
msgstr "Malen"
"""


@pytest.fixture(params=["as written", "from Notepad"])
def german(tmp_path, request):
    saved = GERMAN if request.param == "as written" else "\ufeff" + GERMAN.replace("\n", "\r\n")
    (tmp_path / "de.po").write_bytes(saved.encode())
    return Catalog("de", [tmp_path / "de.po"])


def taking():
    colors = [(1, tr("red")), (1200, tr("red")), (2, "red")]
    pieces = listed(trn("pyramid|{count} {color}", "{count} {color}", n, color=color) for n, color in colors)
    return tr("Take {pieces} from {place}.", pieces=pieces, place=tr("the center"))


def test_a_message_is_an_english_string():
    assert taking() == "Take 1 red, 1,200 red and 2 red from the center."
    assert json.dumps(tr("{name} wins.", name="{name}")) == '"{name} wins."'


def test_a_translation_has_its_own_plurals_lists_numbers_and_cases_and_leaves_typed_words_alone(german):
    assert german.translate(taking()) == "Nimm eine rote, 1.200 rote und 2 red aus der Mitte."


def test_a_capital_place_changes_our_words_and_never_a_name(german):
    assert german.translate(tr("{Place} is empty.", place=tr("the center"))) == "Die Mitte ist leer."
    assert tr("{Place} is empty.", place=tr("{name}'s mat", name="ben")) == "ben's mat is empty."
    assert tr("{Color}", color="pink") == "Pink"


def test_a_word_can_change_before_a_vowel(german):
    mats = [german.translate(tr("{name}'s mat", name=name)) for name in ("Ben", "Émile")]
    assert mats == ["le tapis de Ben", "le tapis d’Émile"]


def test_a_conjunction_can_change_with_the_sound_after_it():
    lists = [listed(["Eva", "Ana", last]) for last in ("Inés", "Íñigo", "Hilda", "Hierro", "Ben")]
    assert [language("es").translate(it).split()[-2] for it in lists] == ["e", "e", "e", "y", "y"]
    assert language("es").translate(listed(["Ana", "Olga"], "or")) == "Ana u Olga"
    assert language("es").translate(listed(["Inés"])) == "Inés"


def test_what_is_missing_fuzzy_or_has_a_wrong_place_stays_english(german):
    assert german.translate(joined(tr("Draw"), "", tr("{name} wins.", name="Ana"), tr("Roll"))) == "Draw Ana wins. Roll"


def test_a_message_survives_errors_copies_and_storage(german):
    event = stored.decode(stored.encode(Event("move", "phone", (taking(), "As a release wrote it."))), Event)
    step = Transfer(taking(), "piece", {"red": 1}, "center", "1")
    kept = [str(ValueError(taking())), pickle.loads(pickle.dumps(taking())), copy.deepcopy(step), event.news[0]]
    with using(german):
        assert to_plain([*kept, event.news[1]]) == [*[german.translate(taking())] * 4, "As a release wrote it."]
    assert event.news[0] == taking()
    assert taking().encode() not in stored.encode(event)


@pytest.mark.parametrize(("depth", "name"), [(40, "Ana"), (0, "A" * 3000)])
def test_whatever_is_stored_can_be_read_back(depth, name):
    text = tr("{name} wins.", name=name)
    for _ in range(depth):
        text = joined(tr("Undone: {step}", step=text))
    assert stored.decode(stored.encode(text), Text) == text


def nested(depth, wording):
    return {"message": wording, "values": {"a": nested(depth - 1, wording)}} if depth else "xx"


@pytest.mark.parametrize(
    "content",
    [
        nested(11, "{a}" * 100),
        nested(50, "{a}"),
        {"message": "{a}"},
        {"message": "a", "plural": "b"},
        [],
        None,
        {"message": "{a}", "values": {"a": None}},
    ],
)
def test_a_damaged_or_swelling_message_is_refused(content):
    with pytest.raises(msgspec.ValidationError):
        stored.decode(json.dumps(content).encode(), Text)
