"""Tunes the tests' own process for speed. The programs that they start are left as they are on a Pi."""

import gc

import pytest

from assistant.device import malloc_tuning


@pytest.fixture(scope="session", autouse=True)
def keep_freed_pictures():
    """Once a test has run the app, each large picture in every later test would come fresh from the system."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(malloc_tuning, "LARGE_BYTES", 32 * 2**20)
        patch.setattr(malloc_tuning, "SPARE_BYTES", 512 * 2**20)
        malloc_tuning.give_back_large_buffers()
        yield


def pytest_collection_finish():
    """Collect garbage less often, and never walk through all the modules and tests."""
    gc.freeze()
    gc.set_threshold(20_000)
