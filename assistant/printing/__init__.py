"""Everything that goes on paper, as PDF."""

from collections.abc import Callable
from importlib import import_module

from assistant.device.join_details import JoinDetails
from assistant.rules.contract import Games

PAPERS = ("a4", "letter")
PRINTABLES = {
    "mats": "Mats: the center and six seats",
    "zoink": "Zoink!: the rules, and a paper deck to print on both sides",
    "zoob": "ZOOB The Game: print-and-play edition",
    "zoo": "O Zoo le Mio: print-and-play edition",
    "panel": "Panel: drilling template, labels and QR codes",
}
"""Each is drawn by the function `draw` in the module of its name, which is imported only when needed."""
_MODULES = {
    "zoink": "assistant.games.zoink.printables.sheets",
    "zoob": "assistant.games.zoob.printables.sheets",
    "zoo": "assistant.games.zoo.printables",
}


class Printables:
    """All that can be printed: the mats, each game's parts and the panel's sheets."""

    def __init__(self, games: Games, join_details: Callable[[], JoinDetails] = JoinDetails) -> None:
        self.names = ("mats", *games, "panel")
        self._join_details = join_details

    def titles(self) -> dict[str, str]:
        return PRINTABLES

    def render(self, name: str, paper: str = "a4") -> bytes:
        if name not in PRINTABLES:
            raise ValueError(f"There is nothing to print called {name!r}. Choose from {', '.join(PRINTABLES)}.")
        if paper not in PAPERS:
            raise ValueError(f"There is no paper called {paper!r}. Choose from {', '.join(PAPERS)}.")
        from assistant.printing.sheets import Sheets  # Late, so that the service starts without loading reportlab.

        sheets = Sheets(PRINTABLES[name], paper)
        module = import_module(_MODULES.get(name, f"{__name__}.{name}"))
        if name == "panel":
            module.draw(sheets, self._join_details())
        else:
            module.draw(sheets)
        return sheets.pdf()
