"""The print page, from the set-up screen to the PDF."""

from types import SimpleNamespace

import pypdfium2
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.printing.service import PrintService
from tests.browser.tables import open_table
from tests.browser.test_access import check
from web.app import Page
from web.printing import print_pages

DRAWING_MS = 90_000


def test_tonights_pdf_has_the_pages_that_the_page_promised(serve, phone):
    later = SimpleNamespace()
    with open_table(pages=[Page("Print", "/print", print_pages(PrintService(GAMES), later))]) as table:
        later.view = table.referee_thread.view
        for name in ("Ana", "Ben", "Cleo"):
            table.send(name, do="sit", name=name)
        table.send("Ana", do="choose", game="zoink", options={"paper_deck": True})
        page = phone(f"{serve(table.app)}/")
        page.get_by_role("link", name="Print what this game needs").click()
        needed, optional = (page.get_by_role("region", name=name) for name in ("What tonight needs", "Optional"))
        expect(page.get_by_text("38 pages on 19 sheets.")).to_be_visible()
        expect(needed.locator("img")).to_have_count(4, timeout=DRAWING_MS)
        check(page)
        page.get_by_role("button", name="Preview: Paper deck").click()
        expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(2)
        page.get_by_role("button", name="Close").click()

        needed.get_by_role("switch", name="Paper deck").click()
        optional.get_by_role("switch", name="Rules").click()
        page.get_by_role("button", name="2", exact=True).click()
        page.get_by_role("combobox", name="Paper").select_option("letter")
        expect(page.get_by_text("5 pages. Print on one side.")).to_be_visible()
        with page.expect_download(timeout=DRAWING_MS) as download:
            page.get_by_role("button", name="Get the PDF").click()
        pdf = pypdfium2.PdfDocument(download.value.path())
        assert (len(pdf), round(pdf[0].get_width())) == (5, 612)
        page.goto("about:blank")
