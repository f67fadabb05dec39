"""The process that makes the sound: with a voice of the system, or else with tunes.

It is a process because Qt's speech calls block and hold Python's lock: with speech-dispatcher, for seconds
while it lists its voices. It reads lines from `encode`, writes a line of JSON with the names of the voices
whenever it has looked for them, and ends with its input. It ends at once if it has no way to make a sound.
"""

import faulthandler
import json
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice, QLocale, QObject, Qt, Signal

from companion.ui.speech.sentences import Manner, Sentence, Speaker, decode
from companion.ui.speech.sounds import SAMPLES_PER_SECOND, tune

ENGINES = ("winrt", "sapi", "darwin", "speechd", "flite")
"""Qt lists its engines in no fixed order. Windows installs the voices of most languages for winrt only."""
STUCK_SECONDS = 20.0
"""Listing the voices of speech-dispatcher is the slowest call, and takes a few seconds."""
_FAREWELL_SECONDS = 0.3


class _NotAvailableError(Exception):
    pass


class _SystemVoice:
    def __init__(self, language: str) -> None:
        from PySide6.QtTextToSpeech import QTextToSpeech

        for engine in (each for each in ENGINES if each in QTextToSpeech.availableEngines()):
            self._speech = QTextToSpeech(engine)
            if self._speech.state() != QTextToSpeech.State.Error and self._choose_locale(QLocale(language)):
                self._usual = self._speech.voice()
                self.voices = {voice.name(): voice for voice in self._speech.availableVoices()}
                if self.voices:
                    return
        raise _NotAvailableError

    def _choose_locale(self, wanted: QLocale) -> bool:
        """A voice of another language would make nonsense of the words."""
        if self._speech.locale().language() != wanted.language():
            locales = [
                each for each in self._speech.availableLocales() if each.language() == wanted.language()
            ]
            if not locales:
                return False
            self._speech.setLocale(
                next((each for each in (QLocale(), wanted) if each in locales), locales[0])
            )
        return True

    def adjust(self, manner: Manner) -> None:
        self._speech.setVoice(self.voices.get(manner.voice or "", self._usual))
        self._speech.setRate(manner.speed)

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


def best_speaker(manner: Manner) -> Speaker | None:
    """Qt's speech and sound modules need system libraries that many computers lack."""
    if not manner.sounds_only:
        with suppress(ImportError, _NotAvailableError):
            return _SystemVoice(manner.language)
    with suppress(ImportError, _NotAvailableError):
        return _Tunes()
    return None


@contextmanager
def _ending_if_stuck() -> Iterator[None]:
    """A call that hangs keeps Python's lock, so no thread of ours could end the process. This timer can."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


class Inbox(QObject):
    """Passes only the newest line to the speaker, however many came while that was busy."""

    voices_found = Signal(list)
    speechless = Signal()
    _arrived = Signal()

    def __init__(self, make_speaker: Callable[[Manner], Speaker | None]) -> None:
        super().__init__()
        self._make_speaker = make_speaker
        self._speaker: Speaker | None = None
        self._manner: Manner | None = None
        self._newest: deque[bytes] = deque(maxlen=1)
        self._arrived.connect(self._speak, Qt.ConnectionType.QueuedConnection)

    def read(self, lines: Iterable[bytes]) -> None:
        """For a thread of its own."""
        for line in lines:
            self._newest.append(line)
            self._arrived.emit()

    def _speak(self) -> None:
        if not self._newest:
            return
        sentences, manner = decode(self._newest.pop())
        with _ending_if_stuck():
            if self._speaker:
                self._speaker.stop()
            if manner != self._manner:
                self._adjust(manner)
            if self._speaker and sentences and not self._newest:
                self._speaker.play(sentences)

    def _adjust(self, manner: Manner) -> None:
        old, self._manner = self._manner, manner
        if old is None or (old.language, old.sounds_only) != (manner.language, manner.sounds_only):
            self._speaker = self._make_speaker(manner)
            self.voices_found.emit(sorted(getattr(self._speaker, "voices", ())))
        if isinstance(self._speaker, _SystemVoice):
            self._speaker.adjust(manner)
        elif self._speaker is None:
            self.speechless.emit()


def main(make_speaker: Callable[[Manner], Speaker | None] = best_speaker) -> None:
    def listen() -> None:
        # By number, since a program without a console has no `sys.stdin`.
        with suppress(OSError), open(0, "rb") as lines:
            inbox.read(lines)
        time.sleep(_FAREWELL_SECONDS)  # The window's last line asks for silence.
        os._exit(0)  # Closing a speech engine in good order can hang too.

    os.environ["QT_EVENT_DISPATCHER_CORE_FOUNDATION"] = "1"  # The voices of macOS need its own event loop.
    app = QCoreApplication([])
    inbox = Inbox(make_speaker)
    inbox.voices_found.connect(lambda names: os.write(1, json.dumps(names).encode() + b"\n"))
    inbox.speechless.connect(lambda: os._exit(0))
    threading.Thread(target=listen, daemon=True).start()
    app.exec()


if __name__ == "__main__":
    main()
