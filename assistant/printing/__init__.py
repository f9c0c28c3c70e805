"""Everything that goes on paper, as PDF. This module loads no drawing code, so the service starts without reportlab."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from assistant.device.join_details import JoinDetails
from assistant.rules.contract import Games
from assistant.rules.parts import module_of
from i18n import listed, tr
from i18n.catalogs import codes, language, translated, using

if TYPE_CHECKING:
    from assistant.printing.pen import Artwork, Drawing

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Width and height in mm."""
SCALE_ADVICE = tr("Print at actual size (100 %), not “fit to page”, on matte paper.")


@dataclass(frozen=True)
class BoxDesign:
    """What `tools.make_box` makes a game's box from. A game's `printables` module names its own `BOX`."""

    name: str
    data: object
    """The game's part of `box.json`: anything that msgspec can encode."""
    pictures: Mapping[str, Artwork]
    """By file name, which ends in .png or .jpg."""


@dataclass(frozen=True)
class Sheet:
    """One sheet of paper. Its drawings fill an area in the middle, from that area's top left corner."""

    size_mm: tuple[float, float]
    """The area. One that is wider than high is printed in landscape."""
    front: Drawing
    back: Drawing | None = None
    caption: str = ""


@dataclass(frozen=True)
class Printable:
    """One thing to print, such as a deck. Nothing is drawn until its sheets are put into a PDF."""

    key: str
    title: str
    help: str
    sheets: Sequence[Sheet]
    needed: bool = True
    """Whether the game that was asked about takes it. Otherwise it is optional."""

    @property
    def has_backs(self) -> bool:
        return any(sheet.back for sheet in self.sheets)


@dataclass(frozen=True)
class PrintSetup:
    """What a game's `printables(setup)` is told, so that it can say what this table needs."""

    players: int
    low_ink: bool = False
    options: Mapping[str, bool | int] = field(default_factory=dict)
    """The house rules on the set-up screen."""
    own_box: bool = False
    """The family plays with a box that they have taught."""


@dataclass(frozen=True)
class PrintOrder:
    """What goes into one PDF. Raises ValueError for a paper or language that does not exist."""

    what: str
    """A game's name, `mats` or `panel`."""
    paper: str = "a4"
    players: int | None = None
    """By default, a full table."""
    only: tuple[str, ...] = ()
    """The keys of the printables to include. By default, all."""
    low_ink: bool = False
    backs: bool = True
    language: str = "en"

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            names = listed(PAPERS, "comma")
            raise ValueError(
                tr("There is no paper called {name}. Choose from {names}.", name=repr(self.paper), names=names)
            )
        if self.language not in codes():
            names = listed(codes(), "comma")
            raise ValueError(
                tr("There is no language {code}. Choose from {names}.", code=repr(self.language), names=names)
            )

    def is_two_sided(self, printables: Sequence[Printable]) -> bool:
        return self.backs and any(printable.has_backs for printable in printables)


def _no_such(name: str, names: Collection[str]) -> ValueError:
    return ValueError(
        tr(
            "There is nothing to print called {name}. Choose from {names}.",
            name=repr(name),
            names=listed(names, "comma"),
        )
    )


@dataclass(frozen=True)
class PrintCatalog:
    """All that can be printed: the mats, each game's printables, and the panel's sheets with the `join_details`.

    Its methods raise ValueError for what does not exist.
    """

    games: Games
    join_details: JoinDetails = field(default_factory=JoinDetails)

    @property
    def names(self) -> tuple[str, ...]:
        return ("mats", *self.games, "panel")

    def printables(
        self, order: PrintOrder, options: Mapping[str, bool | int] | None = None, own_box: bool = False
    ) -> list[Printable]:
        """Those that the order names. A game with no `printables` module has its rules, and mats if it uses them."""
        from assistant.printing import mats, panel, rules_sheet

        if order.what not in self.names:
            raise _no_such(order.what, self.names)
        game = self.games.get(order.what)
        seats = game.seats if game else mats.SEATS
        players = seats[-1] if order.players is None else order.players
        if players not in seats:
            raise ValueError(tr("That can be printed for {fewest} to {most} players.", fewest=seats[0], most=seats[-1]))
        setup = PrintSetup(players, order.low_ink, options or {}, own_box)
        if game is None:
            offered = [panel.printable(self.join_details)] if order.what == "panel" else mats.for_any_game(players)
        elif module := module_of(game, "printables"):
            offered = module.printables(setup)
        else:
            offered = [rules_sheet.all_rules(game), *mats.watched_by(game, players)]
        keys = [printable.key for printable in offered]
        if unknown := [key for key in order.only if key not in keys]:
            raise _no_such(unknown[0], keys)
        return [printable for printable in offered if printable.key in (order.only or keys)]

    def pdf(self, order: PrintOrder) -> bytes:
        from assistant.printing.document import make_pdf

        with using(language(order.language)):
            printables = self.printables(order)
            title = self.games[order.what].title if order.what in self.games else printables[-1].title
            sheets = [sheet for printable in printables for sheet in printable.sheets]
            return make_pdf(translated(title), sheets, order.paper, two_sided=order.is_two_sided(printables))
