import pytest
from playwright.sync_api import expect

from tests.browser.phones import HOST, TIMEOUT_MS, open_browser, open_page
from tests.browser.tables import open_table
from web.server import Server

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def serve():
    """serve(app) starts the real server, and returns its address."""
    servers = []

    def start(app):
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
