"""The manual matches the product."""

import re
from pathlib import Path

import click
import pytest

from assistant.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
INTERFACE = (ROOT / "docs/interface.md").read_text()


def test_the_example_plays_a_game(capsys):
    exec(re.search(r"```python\n(.*?)```", INTERFACE, re.DOTALL)[1], {})
    assert "wins with all 6" in capsys.readouterr().out


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_each_command_is_listed_with_its_flags(name):
    command = main.get_command(click.Context(main), name)
    row = next(line for line in INTERFACE.splitlines() if re.match(rf"\|[^|]*`{name}\b", line))
    options = [option for part in getattr(command, "commands", {name: command}).values() for option in part.params]
    flags = {flag for it in options if isinstance(it, click.Option) for flag in (it.opts[0], *it.secondary_opts)}
    assert flags == set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", row.split("|")[2]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("folder", ["docs", "docs/manual"])
def test_the_readme_and_each_index_list_every_page(folder):
    readme, index = (ROOT / "README.md").read_text(), (ROOT / folder / "README.md").read_text()
    names = [page.name for page in (ROOT / folder).glob("*.md")]
    assert [name for name in names if f"({folder}/{name})" not in readme] == []
    assert [name for name in names if f"({name})" not in index] == ["README.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_files_and_modules_that_a_page_names_exist(page):
    tops = "assistant|docs|firmware_cfg|scripts|systemd|tests|tools|vision|web"
    text = page.read_text().replace("games/nim/", "games/")
    for path in re.findall(rf"(?<![\w/.])(?:{tops})/[a-z0-9_./-]*(?<!\.)", text):
        assert (ROOT / path).exists(), path
    for name in re.findall(rf"(?:`|-m )((?:{tops})(?:\.[a-z_]+)+)", text):
        path = ROOT / name.replace(".", "/")
        assert path.is_dir() or path.with_suffix(".py").exists(), name
