import pytest

from tests.browser.tables import open_table


@pytest.fixture
def table():
    with open_table(needs_proof=True) as table:
        yield table


@pytest.fixture
def joined(table):
    """joined() is a new client that has joined; joined(name) also has a seat."""

    def join(name=None):
        client = table.app.test_client()
        assert client.post("/api/join", json={"code": table.code}).status_code == 200
        if name:
            assert client.post("/api/command", json={"do": "sit", "name": name}).status_code == 200
        return client

    return join
