import os
import time

import pytest
from playwright.sync_api import expect
from werkzeug.wsgi import ClosingIterator

from tests.browser.phones import HOST, TIMEOUT_MS, open_browser, open_page
from tests.browser.tables import open_table
from web.server import Server

LAG_S = float(os.environ.get("UMPIRE_LAG", "0"))
"""Holds up each command, and each view on its way back. A test that then fails would also fail on a busy machine."""

expect.set_options(timeout=TIMEOUT_MS)


def lagging(wsgi_app):
    def answer(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            time.sleep(LAG_S)
        chunks = wsgi_app(environ, start_response)
        return ClosingIterator(map(late, chunks), chunks.close) if environ["PATH_INFO"].startswith("/api/") else chunks

    def late(chunk):
        time.sleep(LAG_S)
        return chunk

    return answer


@pytest.fixture(scope="session")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def serve():
    """serve(app) starts the real server, and returns its address."""
    servers = []

    def start(app):
        if LAG_S:
            app.wsgi_app = lagging(app.wsgi_app)
        servers.append(Server(app, "127.0.0.1", 0))
        servers[-1].start()
        return f"http://{HOST}:{servers[-1].port}"

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def phone(browser, serve):
    """phone(url) opens a page on a new device. The test fails if any page logs an error."""
    pages, errors = [], []

    def open_phone(url, **options):
        pages.append(open_page(browser, url, errors, **options))
        return pages[-1]

    yield open_phone
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def table():
    with open_table() as table:
        yield table


@pytest.fixture
def url(table, serve):
    return serve(table.app)
