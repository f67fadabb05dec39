import os
import subprocess
import sys

# In a process of its own, as there can be only one application.
_PROGRAM = """
from companion.ui.app import Application, QFileOpenEvent
app = Application()
app.file_opened.connect(lambda path: print(path.name))
for name in ("clicked.companion", "typed.companion", "film.mp4"):
    app.sendEvent(app, QFileOpenEvent("/games/" + name))
"""


def test_a_log_that_finder_hands_over_is_opened_but_not_one_from_the_command_line():
    command = [sys.executable, "-c", _PROGRAM, "typed.companion"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    assert subprocess.check_output(command, env=environment, text=True).split() == ["clicked.companion"]
