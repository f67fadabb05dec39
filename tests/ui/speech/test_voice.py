import sys

import numpy as np

from companion.ui.speech.announcer import Cue, Sentence
from companion.ui.speech.sounds import SAMPLES_PER_SECOND, tune
from companion.ui.speech.voice import Voice, best_speaker


class Recorder:
    def __init__(self):
        self.calls = []

    def play(self, sentences):
        self.calls.append(sentences[0].text)

    def stop(self):
        self.calls.append("stop")


def test_the_newest_words_replace_the_old_and_muting_silences_at_once():
    speaker = Recorder()
    voice = Voice(lambda: speaker)
    voice.say([Sentence("one", Cue.MISS)])
    voice.say([])
    voice.say([Sentence("two", Cue.MISS)])
    voice.set_muted(True)
    voice.say([Sentence("three", Cue.MISS)])
    assert speaker.calls == ["one", "stop", "two", "stop"]


def test_without_qts_sound_modules_there_is_still_a_bell(qapp, monkeypatch):
    rung = []
    monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", None)
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    monkeypatch.setattr("PySide6.QtWidgets.QApplication.beep", lambda: rung.append(True))
    best_speaker().play([Sentence("A pair!", Cue.SUCCESS)])
    assert rung == [True]


def test_every_cue_and_every_seat_has_its_own_short_tune():
    sentences = [Sentence("", cue) for cue in Cue if cue is not Cue.TURN]
    sentences += [Sentence("", Cue.TURN, seat) for seat in range(8)]
    tunes = {tune([sentence]) for sentence in sentences}
    assert len(tunes) == len(sentences)
    for samples in (np.frombuffer(each, np.int16) for each in tunes):
        assert len(samples) < 1.5 * SAMPLES_PER_SECOND
        assert 4000 < np.abs(samples).max() < 16000
