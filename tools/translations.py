"""Keeps the catalogs in step with the code: `python -m tools.translations check | update | new CODE`."""

import ast
import gettext
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

import click
from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from i18n import catalogs
from i18n.catalogs import FOLDERS, ROOT, catalog_files, code_of, codes, forms, message_id, mismatches, places, wordings
from i18n.scripts import Call, calls
from i18n.text import PLACE

PACKAGES = ("assistant", "firmware_cfg", "i18n", "vision", "web")
NOTE = "Translators:"
UNTRANSLATED = "is not translated"
_LINE = re.compile(r'#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d+\])?)\s+)?"(\\.|[^"\\])*"|')


class BadCall(click.ClickException):
    """A call of tr or trn that cannot be translated."""


def _python_calls(source: str, where: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("tr", "trn"):
            first, second, *_ = [*(str(it.value) if isinstance(it, ast.Constant) else None for it in node.args), None]
            given = {keyword.arg for keyword in node.keywords}
            wanted = places(first or "", second or "") - ({"count"} if node.func.id == "trn" else set())
            if first and None not in given and given != wanted:
                raise BadCall(f"{where}:{node.lineno}: the values are {given or 'none'}, and the places {wanted}.")
            yield Call(node.lineno, node.func.id, first, second)


def extract(root: Path = ROOT) -> Catalog:
    """Every message in the source, with its files and the comment for translators on the line above it."""
    template = Catalog()
    paths = (path for package in PACKAGES for path in (root / package).rglob("*"))
    for path in sorted(path for path in paths if path.suffix in (".py", ".js", ".html")):
        source, where = path.read_text(encoding="utf-8"), path.relative_to(root).as_posix()
        lines = source.splitlines()
        found = _python_calls(source, where) if path.suffix == ".py" else calls(source)
        for line, function, key, plural in sorted(found, key=lambda call: call.line):
            if not key or (function == "trn" and not plural):
                raise BadCall(f"{where}:{line}: a message has to be a literal, in scripts one in double quotes.")
            context, _, english = key.rpartition("|")
            known = template.get(english, context or None)
            wording = (english, str(plural)) if function == "trn" else english
            if known and known.id != wording:
                raise BadCall(f"{where}:{line}: {key!r} has another plural elsewhere.")
            note = lines[line - 2].partition(NOTE)[2].removesuffix("#}").strip()
            template.add(wording, None, [(where, 0)], auto_comments=[note] if note else [], context=context or None)
    return template


def read(file: Path) -> Catalog:
    """Refuses a mistyped line, which Babel would skip or cut short."""
    try:
        entries = catalogs.read(file)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    for number, line in enumerate(file.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not _LINE.fullmatch(line.strip()):
            raise click.ClickException(f'{file}:{number}: write msgstr "words", with \\" for a quote in them: {line}')
    return entries


def _faults(entry: Message, wanted: Message | None, known_forms: set[str]) -> Iterator[str]:
    if wanted is None or wordings(wanted.id) != wordings(entry.id):
        yield "is stale: the code has no such message"
    elif entry.fuzzy or not all(wordings(entry.string)):
        yield "is marked fuzzy" if entry.fuzzy else UNTRANSLATED
    else:
        for wording in mismatches(wordings(entry.id), wordings(entry.string)):
            yield f"has places that do not match: {wording!r}"
        asked = {place["form"] or "" for string in wordings(entry.string) for place in PLACE.finditer(string)}
        if unknown := asked - known_forms:
            yield f"asks for the form {min(unknown)!r}, which no translation has"


def problems(template: Catalog, files: list[Path]) -> list[str]:
    """What is wrong with one language's files."""
    entries = [(file, entry) for file in files for entry in read(file) if entry.id]
    wanted = {message_id(entry): entry for entry in template if entry.id}
    known_forms = {form for _, entry in entries for string in wordings(entry.string) for form in forms(string)}
    found = [
        f"{file}:{entry.lineno}: {message_id(entry)!r} {fault}"
        for file, entry in entries
        for fault in _faults(entry, wanted.get(message_id(entry)), known_forms)
    ]
    missing = wanted.keys() - {message_id(entry) for _, entry in entries}
    return found + [f"{files[0].name}: {key!r} is missing" for key in sorted(missing)]


def files_of(code: str) -> list[Path]:
    return catalog_files().get(code, [])


def _folder_for(entry: Message) -> Path:
    """A game's own folder for what only that game says."""
    owners = {Path(*Path(file).parts[:3]) for file, _ in entry.locations}
    owner = owners.pop()
    return ROOT / owner / "locale" if not owners and owner.parent == Path("assistant/games") else FOLDERS[0]


def write(code: str, template: Catalog, old: Iterable[Catalog], one_file: Path | None = None) -> None:
    """The template's messages with the old translations. A reworded message gets its former one, marked fuzzy."""
    locale = Locale.parse(code, sep="-")
    merged = Catalog(locale)
    for catalog in reversed(list(old)):
        for entry in catalog:
            merged[entry.id] = entry
        merged.header_comment = catalog.header_comment  # Last, since adding the header's entry clears it.
    merged.update(template)
    name = next((file.name for file in files_of(code)), f"{code}.po")  # Poedit writes pt_BR.po for pt-BR.
    parts: dict[Path, list[Message]] = defaultdict(list)
    for entry in merged:
        if entry.id:
            entry.flags &= {"fuzzy"}
            parts[one_file or _folder_for(entry) / name].append(entry)
    for file, entries in parts.items():
        part, body = Catalog(locale), BytesIO()
        for entry in entries:
            part[entry.id] = entry
        write_po(body, part, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
        # Babel's own header has dates and placeholder names, which would change with every update.
        fields = {"Language": locale, "Plural-Forms": merged.plural_forms, "Content-Type": "text/plain; charset=utf-8"}
        is_main = file in (one_file, FOLDERS[0] / name)
        comment = merged.header_comment if is_main and "PROJECT" not in merged.header_comment else ""
        header = [comment, 'msgid ""', 'msgstr ""', *(f'"{name}: {value}\\n"' for name, value in fields.items())]
        file.parent.mkdir(exist_ok=True)
        file.write_text("\n".join(filter(None, header)) + "\n\n" + body.getvalue().decode().rstrip() + "\n", "utf-8")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def check() -> None:
    """Fail on a missing or stale translation, and on a place that does not match."""
    template = extract()
    found = [problem for code in codes()[1:] for problem in problems(template, files_of(code))]
    found.sort(key=lambda problem: not problem.endswith(UNTRANSLATED))  # So that a typo is not lost among them.
    click.echo("\n".join(found) or f"{len(template)} messages, complete in: {', '.join(codes())}")
    sys.exit(bool(found))


@main.command()
@click.argument("only", metavar="[CODE]...", nargs=-1)
def update(only: tuple[str, ...]) -> None:
    """Add new messages, drop stale ones, and sort each into its game's folder."""
    template = extract()
    for code in only or codes()[1:]:
        write(code, template, map(read, files_of(code)))


@main.command()
@click.argument("code")
def new(code: str) -> None:
    """Write one file with every message, for a language such as `it` or `pt-BR`."""
    try:
        code = code_of(code)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    if code in codes():
        raise click.ClickException(f"Umpire has {code} already.")
    file = FOLDERS[0] / f"{code}.po"
    plurals = Catalog(Locale.parse(code, sep="-"))
    index, counts = gettext.c2py(plurals.plural_expr), [*range(30), 100, 1_000_000]
    examples = (
        ", ".join([str(count) for count in counts if index(count) == at][:6]) for at in range(plurals.num_plurals)
    )
    plurals.header_comment = "\n".join(f"# msgstr[{at}] is for counts such as {it}." for at, it in enumerate(examples))
    write(code, extract(), [plurals], file)
    click.echo(file)


if __name__ == "__main__":
    main()
