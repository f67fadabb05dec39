"""No test needs a screen, and none depends on the language, settings or games of whoever runs it."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from companion.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does.


@pytest.fixture(autouse=True, scope="session")
def _session_home() -> Iterator[None]:
    """For fixtures that outlive a test, which are set up before `companion_home`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["COMPANION_HOME"] = folder
        yield


@pytest.fixture(autouse=True)
def companion_home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty home for each test. It lies outside `tmp_path`, which so stays empty."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("COMPANION_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _back_to_english() -> Iterator[None]:
    yield
    set_language()
