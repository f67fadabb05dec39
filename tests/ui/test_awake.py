import sys

from PySide6.QtCore import QObject

from companion.ui.awake import StayAwake
from tests.ui.driving import PATIENCE_MILLISECONDS


def test_the_first_tool_that_exists_is_run_once_for_a_whole_game(qtbot, tmp_path):
    notes, owner = tmp_path / "notes", QObject()
    holder = "import sys; print('held', file=open(sys.argv[1], 'a'), flush=True); sys.stdin.read()"
    awake = StayAwake(owner, [(str(tmp_path / "missing"),), (sys.executable, "-c", holder, str(notes))])
    for games in (1, 2):
        awake.extend()
        awake.extend()
        qtbot.waitUntil(
            lambda games=games: notes.exists() and notes.read_text() == "held\n" * games,
            timeout=PATIENCE_MILLISECONDS,
        )
        awake.release()
