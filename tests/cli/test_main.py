import os
import subprocess
import sys

import pytest

from companion.log.game_log import GameLog
from companion.rules.options import GameOptions
from tests.log.played import deal, record, turn

COMMANDS = ("demo", "play", "referee", "scan", "review", "correct", "cameras", "calibrate", "print-deck")


def in_child(*arguments, python_options=(), **environment):
    command = [sys.executable, *python_options, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def imported_by(*arguments):
    report = in_child(*arguments, python_options=("-X", "importtime")).stderr.decode(errors="replace")
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(run, command):
    assert command in run("--help").out
    assert f"companion {command}" in run(command, "--help").out


def test_help_loads_nothing_heavy():
    imported = imported_by("--help")
    assert "typer" in imported
    assert not imported & {"numpy", "cv2", "onnxruntime", "PySide6"}


def test_referee_loads_no_qt(empty_table):
    imported = imported_by("referee", empty_table)
    assert "onnxruntime" in imported
    assert "PySide6" not in imported


def test_version(run):
    assert run("--version").out.startswith("Table Companion 0.")


def test_no_command_opens_the_window(run, windows):
    assert run().status == 0
    assert windows == [None]


def test_without_a_display_it_says_what_works(refused, no_display):
    assert "companion demo" in refused()


def test_names_stay_text_under_a_windows_code_page(tmp_path):
    with GameLog.create(tmp_path / "game.log", GameOptions(("[bold]Zoë", "小明")), "camera") as log:
        record(log, deal(8), *turn(1, 0, 4))
    printed = in_child("review", log.path, "--terminal", PYTHONIOENCODING="cp850").stdout.decode("cp850")
    assert "[bold]Zoë 0, ?? 0" in printed


@pytest.mark.parametrize("command", [(), ("play",), ("referee",), ("review",), ("scan",)])
def test_a_stream_in_the_wrong_place_keeps_its_password(refused, command):
    message = refused(*command, "rtsp://admin:hunter2@127.0.0.1/live")
    assert "127.0.0.1" in message
    assert "hunter2" not in message
