"""Helper processes, which all end when their input does."""

import sys

from PySide6.QtCore import QProcess

_FAREWELL_MILLISECONDS = 500


def module_command(module: str) -> tuple[str, ...]:
    """Runs one of our modules as a program. The packaged app has no Python, but takes `-m` itself."""
    return (sys.executable, *(() if getattr(sys, "frozen", False) else ("-P",)), "-m", module)


def is_running(process: QProcess) -> bool:
    return process.state() != QProcess.ProcessState.NotRunning


def end_process(process: QProcess) -> None:
    process.closeWriteChannel()
    if is_running(process) and not process.waitForFinished(_FAREWELL_MILLISECONDS):
        process.kill()
        process.waitForFinished()
