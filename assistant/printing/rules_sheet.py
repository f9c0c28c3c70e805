"""Rules in two columns. The type shrinks until they fit one sheet, and below a readable size they take more."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from assistant.printing import Printable, Sheet, fonts
from assistant.printing.pen import GRAY, LINE_SPACING, Drawing, Pen
from assistant.rules.contract import GameType, Rule
from i18n import tr

WIDTH_MM, HEIGHT_MM = 186.0, 256.0
COLUMN_MM = 89.0
TOP_MM = 19.0
PICTURE_MM = 16.0
TEXT_SIZES_MM = [tenths / 10 for tenths in range(44, 29, -1)]


@dataclass(frozen=True)
class _Entry:
    """One rule, broken into lines, under its section's name if it is the first there."""

    section: str
    title: list[str]
    text: list[str]
    picture: Drawing | None
    size: float

    @property
    def heading_mm(self) -> float:
        return 2.9 * self.size if self.section else 0

    @property
    def height_mm(self) -> float:
        lines = (len(self.title) + len(self.text)) * self.size * LINE_SPACING
        return self.heading_mm + max(lines, PICTURE_MM if self.picture else 0) + 0.7 * self.size

    def draw(self, pen: Pen, color: str) -> None:
        if self.section:
            pen.text(0, 1.6 * self.size, self.section, 1.5 * self.size, color, bold=True, fit=COLUMN_MM)
            pen.line([(0, 2.25 * self.size), (COLUMN_MM, 2.25 * self.size)], color, 0.4)
        if self.picture:
            with pen.at(PICTURE_MM / 2, self.heading_mm + PICTURE_MM / 2):
                self.picture(pen)
        left = _indent(self.picture)
        for at, line in enumerate([*self.title, *self.text]):
            y = self.heading_mm + self.size * (1 + at * LINE_SPACING)
            pen.text(left, y, line, self.size, bold=at < len(self.title), fit=COLUMN_MM - left)


def rules_sheet(
    title: str, rules: Sequence[tuple[Rule, Drawing | None]], color: str = GRAY, caption: str = ""
) -> Printable:
    """A rule's picture is drawn around the origin, in a square of PICTURE_MM."""
    for size in TEXT_SIZES_MM:
        if len(columns := _columns(rules, size)) <= 2:
            break
    sheets = [
        Sheet(
            (WIDTH_MM, HEIGHT_MM), partial(_draw, title=title, columns=columns[at : at + 2], color=color), None, caption
        )
        for at in range(0, len(columns), 2)
    ]
    return Printable("rules", tr("Rules"), tr("To keep on the table. The screens have them too."), sheets, needed=False)


def all_rules(game: GameType) -> Printable:
    return rules_sheet(game.title, [(rule, None) for rule in game.rules])


def _title(rule: Rule) -> str:
    if rule.origin == "ruling":
        return tr("{title} (Umpire's ruling)", title=rule.title)
    return tr("{title} (house rule)", title=rule.title) if rule.origin == "option" else rule.title


def _indent(picture: Drawing | None) -> float:
    return PICTURE_MM + 3 if picture else 0


def _columns(rules: Sequence[tuple[Rule, Drawing | None]], size: float) -> list[list[_Entry]]:
    columns: list[list[_Entry]] = [[]]
    for section, group in groupby(rules, key=lambda pair: pair[0].section):
        for at, (rule, picture) in enumerate(group):
            width = COLUMN_MM - _indent(picture)
            title = fonts.wrap(_title(rule), size, width, bold=True)
            entry = _Entry("" if at else section, title, fonts.wrap(rule.text, size, width), picture, size)
            if sum(each.height_mm for each in (*columns[-1], entry)) > HEIGHT_MM - TOP_MM:
                columns.append([])
            columns[-1].append(entry)
    return columns


def _draw(pen: Pen, title: str, columns: Sequence[Sequence[_Entry]], color: str) -> None:
    pen.text(0, 11, title, 13, color, bold=True, fit=WIDTH_MM)
    for x, column in zip((0, WIDTH_MM - COLUMN_MM), columns, strict=False):
        y = TOP_MM
        for entry in column:
            with pen.at(x, y):
                entry.draw(pen, color)
            y += entry.height_mm
