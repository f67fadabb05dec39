"""Opens the window and runs it."""

# The libraries must load in this order, so the imports are not sorted.
# ruff: noqa: E402
import gc
import os
import signal
import sys
from pathlib import Path

if sys.platform == "win32":
    import companion.vision.onnx_model  # noqa: F401 - onnxruntime's DLL fails to load once Qt's are there.

import cv2  # noqa: F401

# OpenCV points these at its own, older Qt when it is imported, which makes ours abort.
for _name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
    if "cv2" in os.environ.get(_name, ""):
        del os.environ[_name]

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from companion.errors import CompanionError
from companion.log.library import SUFFIX
from companion.ui.awake import StayAwake
from companion.ui.background import Errands
from companion.ui.navigation import Navigation
from companion.ui.preferences import Preferences
from companion.ui.services import Services
from companion.ui.speech.sentences import Speaker
from companion.ui.speech.voice import SpeakerProcess, Voice
from companion.ui.start import Demo, PrintDeck, Start, has_display
from companion.ui.window import Window
from companion.ui.wording import TITLE

__all__ = ["Start", "build_window", "has_display", "run_window", "shorten_collections"]


class Application(QApplication):
    file_opened = Signal(Path)
    """macOS tells of a double-clicked file by an event, not on the command line."""

    def __init__(self) -> None:
        super().__init__([TITLE])
        self.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
        if getattr(sys, "frozen", False):
            self.setDesktopFileName("table-companion")  # By this, Wayland finds the icon.

    def event(self, event: QEvent) -> bool:
        # Started from a terminal, it is also told of each argument that names a file.
        if isinstance(event, QFileOpenEvent) and event.file().endswith(SUFFIX):
            if not any(Path(event.file()).name == Path(argument).name for argument in sys.argv[1:]):
                self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def build_window(
    app: QApplication, start: Start, demo: Demo, print_deck: PrintDeck, speaker: Speaker
) -> tuple[Window, Navigation]:
    errands = Errands()
    preferences = Preferences(errands)
    services = Services(errands, preferences, Voice(speaker), demo, print_deck)
    services.voice.follow(preferences)
    window = Window(app, services)
    errands.setParent(window)
    preferences.setParent(window)
    navigation = Navigation(window, services, start)
    window.closing.connect(navigation.finish)
    navigation.begin()
    return window, navigation


def shorten_collections() -> None:
    """A full garbage collection stops every thread, and would spend 20 ms on the libraries alone."""
    gc.freeze()


def run_window(start: Start | None, demo: Demo, print_deck: PrintDeck) -> int:
    shorten_collections()
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else Application()
    speaker = SpeakerProcess()
    window, navigation = build_window(app, start or Start(), demo, print_deck, speaker)
    if isinstance(app, Application):
        app.file_opened.connect(lambda log: navigation.review(log, navigation.home))
    awake = StayAwake(window)
    navigation.progressed.connect(awake.extend)
    window.show()
    # Python cannot raise KeyboardInterrupt inside Qt's loop. Ending at once is safe: the log is always whole.
    before = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        status = app.exec()
    finally:
        signal.signal(signal.SIGINT, before)
        window.close()
        speaker.close()
        awake.release()
    if navigation.quitter.failure:
        raise CompanionError(navigation.quitter.failure)
    return status
