"""What the print page is served from: lists at once, and previews and PDFs from a worker process."""

from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from typing import Any

import msgspec

from assistant.device.join_details import JoinDetails
from assistant.printing import SCALE_ADVICE, PrintCatalog, PrintOrder
from assistant.printing.worker import run_in_worker
from assistant.rules.contract import Games
from i18n import tr
from i18n.catalogs import current, language, using

PREVIEW_SCALE = 0.9
"""Pixels a point: a page is 540 by 760, which shows its pictures and headings on a phone."""


class PrintService:
    """An `order` has a `PrintOrder`'s fields, by default in the reader's language. Raises ValueError or OSError."""

    advice: str = SCALE_ADVICE

    def __init__(self, games: Games, join_details: Callable[[], JoinDetails] = JoinDetails) -> None:
        self._games = games
        self._join_details = join_details
        self._previews: dict[PrintOrder, dict[str, list[bytes]]] = {}

    def games(self) -> list[dict[str, Any]]:
        return [{"name": name, "title": game.title, "seats": [*game.seats]} for name, game in self._games.items()]

    def offer(self, order: Mapping[str, Any], options: Mapping[str, bool | int], own_box: bool) -> list[dict[str, Any]]:
        """The sheets are counted in the order's language, and the titles stay messages for the reader."""
        asked = _read(order)
        with using(language(asked.language)):
            printables = PrintCatalog(self._games).printables(asked, options, own_box)
        return [
            {
                "key": printable.key,
                "title": printable.title,
                "help": printable.help,
                "needed": printable.needed,
                "sheets": len(printable.sheets),
                "has_backs": printable.has_backs,
            }
            for printable in printables
        ]

    def previews(self, order: Mapping[str, Any]) -> dict[str, list[bytes]]:
        """Each printable's first sheet as WebP: its front, and its back if it has one. They are drawn once."""
        asked, catalog = _read(order), PrintCatalog(self._games)
        key = PrintOrder(asked.what, low_ink=asked.low_ink, language=asked.language)
        if key not in self._previews:
            catalog.printables(key)
            self._previews[key] = run_in_worker(partial(draw_previews, catalog, key))
        return self._previews[key]

    def pdf(self, order: Mapping[str, Any]) -> bytes:
        asked, catalog = _read(order), PrintCatalog(self._games, self._join_details())
        catalog.printables(asked)  # Refuses here, since the worker cannot say why.
        return run_in_worker(partial(catalog.pdf, asked))


def _read(order: Mapping[str, Any]) -> PrintOrder:
    try:
        return msgspec.convert({"language": current.get().code, **order}, PrintOrder, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, ValueError):
            raise error.__cause__ from None
        raise ValueError(tr("That cannot be printed: {why}.", why=str(error))) from error


def draw_previews(catalog: PrintCatalog, order: PrintOrder) -> dict[str, list[bytes]]:
    import pypdfium2

    from assistant.printing.document import make_pdf

    previews: dict[str, list[bytes]] = {}
    with using(language(order.language)):
        pdfs = {
            printable.key: make_pdf("", printable.sheets[:1], order.paper, two_sided=printable.has_backs)
            for printable in catalog.printables(order)
        }
    for key, pdf in pdfs.items():
        for page in pypdfium2.PdfDocument(pdf):
            page.render(scale=PREVIEW_SCALE).to_pil().save(file := BytesIO(), "WEBP", quality=50)
            previews.setdefault(key, []).append(file.getvalue())
    return previews
