"""Helper processes, which all end when their input does."""

from PySide6.QtCore import QProcess

_FAREWELL_MILLISECONDS = 500


def is_running(process: QProcess) -> bool:
    return process.state() != QProcess.ProcessState.NotRunning


def end_process(process: QProcess) -> None:
    process.closeWriteChannel()
    if is_running(process) and not process.waitForFinished(_FAREWELL_MILLISECONDS):
        process.kill()
        process.waitForFinished()
