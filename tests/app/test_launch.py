"""How the packaged app reads its command line, and what a double click leads to."""

import ctypes
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from companion.errors import CompanionError
from scripts.app import launch


@pytest.fixture
def started(monkeypatch):
    def start(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *arguments])
        launch.main()

    monkeypatch.setattr(os, "environ", dict(os.environ))
    return start


def test_a_double_clicked_log_opens_its_review(started, monkeypatch):
    monkeypatch.setattr("companion.cli.window.open_window", open_window := Mock())
    started("Küche/Ann and Ben.COMPANION")
    assert open_window.call_args.args[0].review == Path("Küche/Ann and Ben.COMPANION")


def test_it_runs_its_own_modules_and_no_others(started, monkeypatch):
    monkeypatch.setattr("runpy.run_module", run_module := Mock())
    started("-m", "companion.ui.speech.speakers")
    with pytest.raises(SystemExit, match="2"):
        started("-m", "this")
    assert [call.args for call in run_module.call_args_list] == [("companion.ui.speech.speakers",)]


def test_without_a_console_the_reason_for_not_starting_is_shown_in_a_box(started, monkeypatch):
    monkeypatch.setattr("companion.cli.window.open_window", Mock(side_effect=CompanionError("No library.")))
    monkeypatch.setattr(ctypes, "windll", windows := Mock(), raising=False)
    monkeypatch.setattr(launch, "sys", Mock(wraps=sys, platform="win32", stdout=None, stderr=None))
    launch.sys.argv = ["companion", "a.companion"]
    with pytest.raises(SystemExit):
        started()
    assert windows.user32.MessageBoxW.call_args.args[1] == "Error: No library."


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does PyInstaller set the libraries' path.")
def test_a_program_that_the_app_starts_gets_the_users_own_libraries(started, monkeypatch):
    monkeypatch.setattr("runpy.run_module", Mock())
    os.environ |= {"LD_LIBRARY_PATH": "/app:/own", "LD_LIBRARY_PATH_ORIG": "/own", "QT_PLUGIN_PATH": "/app"}
    started("-m", "companion.cli")
    assert (os.environ["LD_LIBRARY_PATH"], os.environ.get("QT_PLUGIN_PATH")) == ("/own", None)
