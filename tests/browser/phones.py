"""Chromium, reaching the server under a name other than localhost, which browsers trust more than a LAN."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

HOST = "umpire.lan"
TIMEOUT_MS = 30_000
SETTLE_MS = int(os.environ.get("UMPIRE_SETTLE_MS", "0"))
"""Playwright waits while a changed control refuses taps, which at the real 500 ms would add minutes."""
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The shell is the same engine without the browser's own windows, which cost half a second for each new device."""
UNWANTED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding"
"""The address bar's own pages cost a new device more than ours do. The rest are from Playwright's list."""

thorough = pytest.mark.skipif(not os.environ.get("UMPIRE_THOROUGH"), reason="costly; UMPIRE_THOROUGH=1 runs it")


@contextmanager
def open_browser():
    """The first of `BROWSERS` on PATH, or else the one that `playwright install chromium` fetches."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)), None),
            args=[
                f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
                "--no-proxy-server",
                "--disable-gpu",
                f"--disable-features={UNWANTED}",
            ],
        )
        try:
            yield browser
        finally:
            browser.close()


def open_page(browser, url, errors, width=360, height=740, settle_ms=SETTLE_MS, **options):
    """A device with cookies of its own. Script errors and breaches of the content policy are added to `errors`.

    With `settle_ms=None`, a control that has just changed refuses taps for as long as it does for players.
    """
    context = browser.new_context(viewport={"width": width, "height": height}, **{"reduced_motion": "reduce"} | options)
    context.set_default_timeout(TIMEOUT_MS)
    if settle_ms is not None:
        context.add_init_script(f"window.UMPIRE_SETTLE_MS = {settle_ms}")
    page = context.new_page()

    def note(message):
        # A refused command or a dropped connection is logged like this, and the page deals with both.
        expected = message.text.startswith("Failed to load resource") and "/static/" not in message.location["url"]
        if message.type == "error" and not expected:
            errors.append(f"{message.text} ({message.location['url']})")

    page.on("console", note)
    page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
    page.goto(url)
    return page
