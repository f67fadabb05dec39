"""How onnxruntime is loaded, each time in a fresh copy of the module that does it."""

import ctypes
import os
import runpy
import sys
from pathlib import Path
from unittest.mock import Mock

import onnxruntime
import PySide6
import pytest

from companion.errors import CompanionError
from companion.vision import onnx_model


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "WinDLL", Mock(), raising=False)
    monkeypatch.setattr(os, "add_dll_directory", Mock(), raising=False)


def test_telemetry_is_switched_off_in_both_ways(monkeypatch):
    monkeypatch.setattr(onnxruntime, "disable_telemetry_events", Mock())
    runpy.run_path(onnx_model.__file__)
    onnxruntime.disable_telemetry_events.assert_called_once()
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_windows_borrows_pysides_cpp_runtime_only_if_it_has_none(windows):
    runpy.run_path(onnx_model.__file__)
    os.add_dll_directory.assert_not_called()
    ctypes.WinDLL.side_effect = FileNotFoundError
    runpy.run_path(onnx_model.__file__)
    os.add_dll_directory.assert_called_once_with(str(Path(PySide6.__file__).parent))


def test_if_it_still_fails_the_advice_is_for_windows(windows, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(CompanionError, match=r"Visual C\+\+"):
        runpy.run_path(onnx_model.__file__)
