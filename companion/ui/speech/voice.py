"""The window's end of speech. Nothing here waits for a sound."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtWidgets import QApplication

from companion.language import current_language
from companion.ui.preferences import Preferences
from companion.ui.processes import end_process, is_running, module_command
from companion.ui.speech.sentences import Cue, Manner, Sentence, Speaker, encode

_COMMAND = module_command("companion.ui.speech.speakers")


class SpeakerProcess(QObject):
    """Sends sentences to `speakers.py`. If that has ended, there is only the system's bell."""

    voices_found = Signal(list)

    def __init__(self, command: Sequence[str] = _COMMAND) -> None:
        super().__init__()
        self._manner = Manner()
        self._process = QProcess(self)
        self._process.setProgram(command[0])
        self._process.setArguments(command[1:])
        self._process.setStandardErrorFile(QProcess.nullDevice())  # Sound libraries list all they lack.
        self._process.readyReadStandardOutput.connect(self._read_voices)
        self._process.finished.connect(self._lose_voices)
        self._process.start()

    @property
    def is_running(self) -> bool:
        return is_running(self._process)

    def adjust(self, manner: Manner) -> None:
        """A process that found no way to sound gets another try."""
        self._manner = manner
        if not self.is_running:
            self._process.start()
        self.stop()

    def play(self, sentences: Sequence[Sentence]) -> None:
        if self.is_running:
            self._process.write(encode(sentences, self._manner))
        elif any(sentence.cue not in (Cue.MISS, Cue.TURN) for sentence in sentences):
            QApplication.beep()

    def stop(self) -> None:
        self.play(())

    def close(self) -> None:
        end_process(self._process)

    def _read_voices(self) -> None:
        while self._process.canReadLine():
            with suppress(ValueError, TypeError):  # A sound library may print there too.
                self.voices_found.emit(list(json.loads(bytes(self._process.readLine().data()))))

    def _lose_voices(self) -> None:
        self.voices_found.emit([])


class Voice(QObject):
    """Nothing is queued: new sentences cut the old ones short, so speech never lags behind the play."""

    names_changed = Signal()

    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self._muted = False
        self.manner: Manner | None = None
        self.overhear: Callable[[Sequence[Sentence]], None] = lambda _: None
        """Gets all that is to be said, muted or not: a phone has a voice of its own."""
        self.names: list[str] | None = None
        """The system's voices for the language. None until they are known."""
        if isinstance(speaker, SpeakerProcess):
            speaker.voices_found.connect(self._note_names)

    def say(self, sentences: Sequence[Sentence]) -> None:
        if sentences:
            self.overhear(sentences)
        if sentences and not self._muted:
            self.hush()
            self._speaker.play(sentences)

    def hush(self) -> None:
        self._speaker.stop()

    def set_muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.hush()

    def set_manner(self, manner: Manner) -> None:
        if manner != self.manner and isinstance(self._speaker, SpeakerProcess):
            self._speaker.adjust(manner)
        self.manner = manner

    def follow(self, preferences: Preferences) -> None:
        def apply() -> None:
            now = preferences.settings
            self.set_muted(now.muted)
            self.set_manner(Manner(current_language(), now.voice, now.voice_speed, now.sounds_only))

        preferences.changed.connect(apply)
        apply()

    def _note_names(self, names: list[str]) -> None:
        self.names = names
        self.names_changed.emit()
