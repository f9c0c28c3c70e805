"""The check that CI runs on the catalogs."""

import click
import pytest

from tools import translations

SOURCE = {
    "assistant/a.py": 'tr("{name} has {coins}.", name=name, coins=trn("{count} coin", "{count} coins", 2))',
    "web/a.js": 'h("p", `${tr("button|Draw")}`, ...tr("Hello, {name}!", { name: tr("you") }), it.tr(other))',
    "web/a.html": '{# Translators: a heading #}\n<h1>{{ tr("Rules") }}</h1>',
}
GOOD = """
msgid "{name} has {coins}."
msgstr "{name} hat {coins:akk}."
msgid "{count} coin"
msgid_plural "{count} coins"
msgstr[0] "ein Taler|akk=einen Taler"
msgstr[1] "{count} Taler"
msgctxt "button"
msgid "Draw"
msgstr "Ziehen"
msgid "Hello, {name}!"
msgstr "Hallo, {name}!"
msgid "you"
msgstr "du"
msgid "Rules"
msgstr "Regeln"
"""


def extracted(root, source):
    for name, content in source.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(content)
    return translations.extract(root)


def problems(root, catalog):
    (root / "de.po").write_text(catalog)
    return translations.problems(extracted(root, SOURCE), [root / "de.po"])


def test_a_complete_catalog_passes_and_an_update_keeps_it(tmp_path):
    assert problems(tmp_path, GOOD) == []
    file = tmp_path / "de.po"
    file.write_text('# Say du.\nmsgid ""\nmsgstr ""\n' + GOOD)
    translations.write("de", translations.extract(tmp_path), [translations.read(file)], file)
    assert file.read_text().startswith("# Say du.\n")
    assert "#. a heading" in file.read_text()
    assert problems(tmp_path, file.read_text()) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "you"\nmsgstr "du"\n', "", "is missing"),
        ('"du"', '""', "is not translated"),
        ('msgstr[1] "{count} Taler"', "", "is not translated"),
        ('msgid "you"', '#, fuzzy\nmsgid "you"', "fuzzy"),
        ('msgid "you"', 'msgid "gone"\nmsgstr "weg"\nmsgid "you"', "is stale"),
        ('"{count} coins"', '"{count} pennies"', "is stale"),
        ("Hallo, {name}", "Hallo, {nom}", "do not match"),
        ("Hallo, {name}", "Hallo", "do not match"),
        ("Hallo, {name}", "Hallo, {name} {", "do not match"),
        ('"{count} Taler"', '"Taler"', "do not match"),
        ("{coins:akk}", "{coins:acc}", "asks for the form"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, fault):
    (problem,) = problems(tmp_path, GOOD.replace(old, new))
    assert fault in problem


@pytest.mark.parametrize(
    ("name", "call"),
    [("web/b.py", 'tr(f"{x} wins")'), ("web/b.py", 'tr("{name} wins", who=x)'), ("web/b.js", "tr(`${x} wins`)")],
)
def test_a_call_that_cannot_be_translated_is_refused(tmp_path, name, call):
    with pytest.raises(translations.BadCall, match=f"{name}:1"):
        extracted(tmp_path, {name: call})


@pytest.mark.parametrize("typo", ['msgstr "du', 'msgtsr "du"', "msgstr “du”", 'msgstr ""du""'])
def test_a_mistyped_line_is_named_and_not_cut_short(tmp_path, typo):
    with pytest.raises(click.ClickException, match=r"de\.po:14: "):
        problems(tmp_path, GOOD.replace('msgstr "du"', typo))
