"""Keeps the computer awake during a game, in which nobody touches it."""

import ctypes
import shutil
import sys
from collections.abc import Sequence

from PySide6.QtCore import QObject, QProcess, QTimer

from companion.ui.processes import end_process

_IDLE_MILLISECONDS = 10 * 60 * 1000
"""After this long with nothing happening at the table, the players have gone."""
# Each of these holds off sleep while `cat` runs, and `cat` ends with its input, also if we are killed.
_HOLDERS = (
    ("caffeinate", "-d", "-i", "cat"),
    ("gnome-session-inhibit", "--inhibit", "idle", "cat"),
    ("kde-inhibit", "--power", "--screenSaver", "cat"),
    ("systemd-inhibit", "--what=idle", "--why=A game is being played", "cat"),
)
_WINDOWS_CONTINUOUS = 0x80000000
_WINDOWS_SYSTEM_AND_DISPLAY = 0x00000003


class StayAwake(QObject):
    def __init__(self, parent: QObject, holders: Sequence[Sequence[str]] = _HOLDERS) -> None:
        super().__init__(parent)
        self._command = next((command for command in holders if shutil.which(command[0])), None)
        self._holder = QProcess(self)
        self._timer = QTimer(self, interval=_IDLE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.release)

    def extend(self) -> None:
        """Something has happened in the game."""
        if not self._timer.isActive():
            _tell_windows(_WINDOWS_SYSTEM_AND_DISPLAY)
            if self._command:
                self._holder.start(self._command[0], list(self._command[1:]))
        self._timer.start()

    def release(self) -> None:
        self._timer.stop()
        _tell_windows(0)
        end_process(self._holder)


def _tell_windows(needs: int) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(_WINDOWS_CONTINUOUS | needs))
