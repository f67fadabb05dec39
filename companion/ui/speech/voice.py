"""The window's end of speech. Nothing here waits for a sound."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication

from companion.ui.processes import end_process, is_running
from companion.ui.speech.sentences import Cue, Sentence, Speaker, encode

_COMMAND = (sys.executable, "-P", "-m", "companion.ui.speech.speakers")


class SpeakerProcess:
    """Sends sentences to `speakers.py`. If that has ended, there is only the system's bell."""

    def __init__(self, command: Sequence[str] = _COMMAND) -> None:
        self._process = QProcess()
        self._process.setStandardOutputFile(QProcess.nullDevice())
        self._process.setStandardErrorFile(QProcess.nullDevice())  # Sound libraries list all they lack.
        self._process.start(command[0], list(command[1:]))

    @property
    def is_running(self) -> bool:
        return is_running(self._process)

    def play(self, sentences: Sequence[Sentence]) -> None:
        if self.is_running:
            self._process.write(encode(sentences))
        elif any(sentence.cue not in (Cue.MISS, Cue.TURN) for sentence in sentences):
            QApplication.beep()

    def stop(self) -> None:
        self.play(())

    def close(self) -> None:
        end_process(self._process)


class Voice:
    """Nothing is queued: new sentences cut the old ones short, so speech never lags behind the play."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._muted = False

    def say(self, sentences: Sequence[Sentence]) -> None:
        if sentences and not self._muted:
            self.hush()
            self._speaker.play(sentences)

    def hush(self) -> None:
        self._speaker.stop()

    def set_muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.hush()
