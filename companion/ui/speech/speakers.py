"""The process that makes the sound: with the system's voice, or else with tunes.

It is a process because Qt's speech calls block and hold Python's lock: with speech-dispatcher, for seconds
while it lists its voices. It reads lines from `encode`, and ends with its input. It ends at once if it has no
way to make a sound.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice, QLocale, QObject, Qt, Signal

from companion.ui.speech.sentences import Sentence, Speaker, decode
from companion.ui.speech.sounds import SAMPLES_PER_SECOND, tune


class _NotAvailableError(Exception):
    pass


class _SystemVoice:
    def __init__(self) -> None:
        from PySide6.QtTextToSpeech import QTextToSpeech

        for engine in QTextToSpeech.availableEngines():
            if engine == "mock":  # Qt's own test engine, which is silent.
                continue
            self._speech = QTextToSpeech(engine)
            if self._speech.state() != QTextToSpeech.State.Error and self._speech.availableVoices():
                self._speak_english()
                return
        raise _NotAvailableError

    def _speak_english(self) -> None:
        english = QLocale.Language.English
        if self._speech.locale().language() != english:
            locales = [each for each in self._speech.availableLocales() if each.language() == english]
            if locales:
                self._speech.setLocale(locales[0])

    def play(self, sentences: Sequence[Sentence]) -> None:
        self._speech.say(" ".join(sentence.text for sentence in sentences))

    def stop(self) -> None:
        self._speech.stop(self._speech.BoundaryHint.Immediate)


class _Tunes:
    def __init__(self) -> None:
        from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices

        if QMediaDevices.defaultAudioOutput().isNull():
            raise _NotAvailableError
        samples = QAudioFormat()
        samples.setSampleRate(SAMPLES_PER_SECOND)
        samples.setChannelCount(1)
        samples.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._buffer = QBuffer()
        self._sink = QAudioSink(samples)

    def play(self, sentences: Sequence[Sentence]) -> None:
        self._buffer.close()
        self._buffer.setData(tune(sentences))
        self._buffer.open(QIODevice.OpenModeFlag.ReadOnly)
        self._sink.start(self._buffer)

    def stop(self) -> None:
        self._sink.reset()


def best_speaker() -> Speaker | None:
    """Qt's speech and sound modules need system libraries that many computers lack."""
    kinds: tuple[Callable[[], Speaker], ...] = (_SystemVoice, _Tunes)
    for kind in kinds:
        try:
            return kind()
        except (ImportError, _NotAvailableError):
            continue
    return None


class Inbox(QObject):
    """Passes only the newest line to the speaker, however many came while that was busy."""

    ended = Signal()
    _arrived = Signal()

    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self._newest: deque[str] = deque(maxlen=1)
        self._arrived.connect(self._speak, Qt.ConnectionType.QueuedConnection)

    def read(self, lines: Iterable[str]) -> None:
        """For a thread of its own."""
        for line in lines:
            self._newest.append(line)
            self._arrived.emit()
        self.ended.emit()

    def _speak(self) -> None:
        if not self._newest:
            return
        self._speaker.stop()
        if sentences := decode(self._newest.pop()):
            self._speaker.play(sentences)


def main() -> None:
    os.environ["QT_EVENT_DISPATCHER_CORE_FOUNDATION"] = "1"  # The voices of macOS need its own event loop.
    app = QCoreApplication([])
    speaker = best_speaker()
    if speaker is None:
        return
    inbox = Inbox(speaker)
    inbox.ended.connect(app.quit, Qt.ConnectionType.QueuedConnection)
    threading.Thread(target=inbox.read, args=(sys.stdin,), daemon=True).start()
    app.exec()
    speaker.stop()


if __name__ == "__main__":
    main()
