"""Everything that goes on paper, as PDF. This module loads no drawing code, so the service starts without reportlab."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.device.join_details import JoinDetails
from assistant.rules.contract import Games
from assistant.rules.parts import module_of

if TYPE_CHECKING:
    from assistant.printing.document import Document
    from assistant.printing.pen import Artwork

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Width and height in mm."""


@dataclass(frozen=True)
class BoxDesign:
    """What `tools.make_box` makes a game's box from."""

    name: str
    data: object
    """The game's part of `box.json`: anything that msgspec can encode."""
    pictures: Mapping[str, Artwork]
    """By file name, which ends in .png or .jpg."""


@dataclass(frozen=True)
class Printable:
    """One PDF on offer. A game's `printables` module names its own `PRINTABLE`."""

    title: str
    """A name, a colon and what it holds."""
    draw: Callable[[Document], None]
    both_sides: bool = False
    box: BoxDesign | None = None


class Printables:
    """All that can be printed: the mats, each game's parts, and the panel's sheets with the `join_details`."""

    def __init__(self, games: Games, join_details: Callable[[], JoinDetails] = JoinDetails) -> None:
        self.names = ("mats", *games, "panel")
        self._games = games
        self._join_details = join_details

    def get(self, name: str) -> Printable:
        """A game with no `printables` module gets its rules, and mats if it uses them."""
        from assistant.printing import panel, sheets

        if name == "mats":
            return Printable("Mats: the center and six seats", sheets.draw_mats)
        if name == "mat":
            return Printable("One mat: to try your pieces on", lambda document: sheets.draw_mats(document, ["center"]))
        if name == "panel":
            title = "Panel: drilling template, labels and QR codes"
            return Printable(title, lambda document: panel.draw(document, self._join_details()))
        if name not in self._games:
            raise ValueError(f"There is nothing to print called {name!r}. Choose from {', '.join(self.names)}.")
        module = module_of(self._games[name], "printables")
        return module.PRINTABLE if module else sheets.default_printable(self._games[name])

    def titles(self) -> dict[str, str]:
        return {name: self.get(name).title for name in self.names}

    def render(self, name: str, paper: str = "a4") -> bytes:
        """One printable as a PDF. Raises ValueError for an unknown name or paper."""
        from assistant.printing.document import Document

        printable = self.get(name)
        document = Document(printable.title, paper)
        printable.draw(document)
        return document.pdf()
