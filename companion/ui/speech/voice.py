"""Says sentences with the system's voice, or else plays their tunes.

Qt's speech and sound modules need system libraries that many computers lack, so they are imported only here,
and late.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from PySide6.QtCore import QBuffer, QIODevice, QLocale
from PySide6.QtWidgets import QApplication

from companion.ui.speech.announcer import Cue, Sentence
from companion.ui.speech.sounds import SAMPLES_PER_SECOND, tune


class Speaker(Protocol):
    def play(self, sentences: Sequence[Sentence]) -> None: ...

    def stop(self) -> None: ...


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


class _Bell:
    def play(self, sentences: Sequence[Sentence]) -> None:
        if any(sentence.cue not in (Cue.MISS, Cue.TURN) for sentence in sentences):
            QApplication.beep()

    def stop(self) -> None:
        """A beep is over at once."""


def best_speaker() -> Speaker:
    kinds: tuple[Callable[[], Speaker], ...] = (_SystemVoice, _Tunes)
    for kind in kinds:
        try:
            return kind()
        except (ImportError, _NotAvailableError):
            continue
    return _Bell()


class Voice:
    """Nothing is queued: new sentences cut the old ones short, so speech never lags behind the play."""

    def __init__(self, make_speaker: Callable[[], Speaker] = best_speaker) -> None:
        self._make_speaker = make_speaker
        self._speaker: Speaker | None = None
        self._muted = False

    def prepare(self) -> Speaker:
        """Finding a voice can take a moment, which is better spent before the first turn."""
        if self._speaker is None:
            self._speaker = self._make_speaker()
        return self._speaker

    def say(self, sentences: Sequence[Sentence]) -> None:
        if sentences and not self._muted:
            self.hush()
            self.prepare().play(sentences)

    def hush(self) -> None:
        if self._speaker is not None:
            self._speaker.stop()

    def set_muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.hush()
