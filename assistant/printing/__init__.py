"""Everything that goes on paper, as PDF."""

from importlib import import_module

from assistant.printing.access import Access

__all__ = ["PAPERS", "PRINTABLES", "Access", "render"]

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


def render(name: str, paper: str = "a4", access: Access | None = None) -> bytes:
    """One printable as a PDF. Only the panel's sheets use `access`."""
    if name not in PRINTABLES:
        raise ValueError(f"There is nothing to print called {name!r}. Choose from {', '.join(PRINTABLES)}.")
    if paper not in PAPERS:
        raise ValueError(f"There is no paper called {paper!r}. Choose from {', '.join(PAPERS)}.")
    from assistant.printing.sheets import Sheets  # Late, so that the service starts without loading reportlab.

    sheets = Sheets(PRINTABLES[name], paper)
    module = import_module(_MODULES.get(name, f"{__name__}.{name}"))
    if name == "panel":
        module.draw(sheets, access or Access())
    else:
        module.draw(sheets)
    return sheets.pdf()
