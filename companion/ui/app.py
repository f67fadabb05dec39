"""Opens the window and runs it."""

# The libraries must load in this order, so the imports are not sorted.
# ruff: noqa: E402
import gc
import os
import signal
import sys

if sys.platform == "win32":
    import companion.vision.onnx_model  # noqa: F401 - onnxruntime's DLL fails to load once Qt's are there.

import cv2  # noqa: F401

# OpenCV points these at its own, older Qt when it is imported, which makes ours abort.
for _name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
    if "cv2" in os.environ.get(_name, ""):
        del os.environ[_name]

from PySide6.QtWidgets import QApplication

from companion.errors import CompanionError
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


def build_window(
    app: QApplication, start: Start, demo: Demo, print_deck: PrintDeck, speaker: Speaker
) -> tuple[Window, Navigation]:
    errands = Errands()
    preferences = Preferences(errands)
    services = Services(errands, preferences, Voice(speaker), demo, print_deck)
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
    app = running if isinstance(running, QApplication) else QApplication([TITLE])
    speaker = SpeakerProcess()
    window, navigation = build_window(app, start or Start(), demo, print_deck, speaker)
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
    if navigation.failure:
        raise CompanionError(navigation.failure)
    return status
