import subprocess
import sys
from itertools import permutations
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace
from typing import ClassVar

import numpy as np
import pytest
from PySide6.QtCore import QLocale

from companion.home.people import ROBOT_LOOK
from companion.ui.speech.sentences import Cue, Manner, Sentence, decode, encode
from companion.ui.speech.sounds import SAMPLES_PER_SECOND, tune
from companion.ui.speech.speakers import Inbox, best_speaker
from companion.ui.speech.voice import SpeakerProcess, Voice
from tests.ui.driving import PATIENCE_MILLISECONDS

ROOT = Path(__file__).parents[3]


class Recorder:
    def __init__(self):
        self.calls = []

    def play(self, sentences):
        self.calls.append(sentences[0].text)

    def stop(self):
        self.calls.append("stop")


def test_the_newest_words_replace_the_old_and_muting_silences_at_once():
    speaker = Recorder()
    voice = Voice(speaker)
    voice.say([Sentence("one", Cue.MISS)])
    voice.say([])
    voice.say([Sentence("two", Cue.MISS)])
    voice.set_muted(True)
    voice.say([Sentence("three", Cue.MISS)])
    assert speaker.calls == ["stop", "one", "stop", "two", "stop"]


def test_a_busy_speaker_gets_only_the_newest_line(qapp):
    speaker = Recorder()
    inbox = Inbox(lambda _: speaker)
    inbox.read(encode([Sentence(text, Cue.TURN, 1)], Manner()) for text in ("one", "two", "Zoë’s\nturn"))
    qapp.processEvents()
    assert speaker.calls == ["Zoë’s\nturn"]


def test_without_qts_sound_modules_there_is_no_speaker(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", None)
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    assert best_speaker(Manner()) is None


def test_sentences_reach_the_process_which_ends_with_the_window(qtbot, tmp_path):
    heard, sentences = tmp_path / "heard", [Sentence("Zoë again.", Cue.TURN, 0)]
    listen = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(input()); sys.stdin.read()"
    speaker = SpeakerProcess((sys.executable, "-c", listen, str(heard)))
    speaker.play(sentences)
    qtbot.waitUntil(lambda: heard.exists() and heard.stat().st_size > 0, timeout=PATIENCE_MILLISECONDS)
    speaker.close()
    assert decode(heard.read_text()) == (sentences, Manner())
    assert not speaker.is_running


@pytest.mark.parametrize("hang", ["time.sleep(600)", "re.match('(a*)*b', 'a' * 99)"], ids=["idle", "locked"])
def test_a_stuck_engine_does_not_outlive_a_killed_window(hang):
    """A window that is killed closes the pipe, and no more. A regular expression keeps Python's lock."""
    stuck = (
        "import re, time; from companion.ui.speech import speakers; speakers.STUCK_SECONDS = 0.5; "
        f"speakers.main(lambda manner: (print(flush=True), {hang}))"
    )
    with subprocess.Popen([sys.executable, "-c", stuck], stdin=PIPE, stdout=PIPE, cwd=ROOT) as process:
        try:
            process.stdin.write(encode([], Manner()))
            process.stdin.flush()
            assert process.stdout.readline().strip() == b""
            process.stdin.close()
            process.wait(PATIENCE_MILLISECONDS / 1000)
        finally:
            process.kill()


def test_the_engine_is_the_same_in_whatever_order_qt_lists_them_and_speaks_the_language(monkeypatch):
    class Engine:
        State = SimpleNamespace(Error="error")
        speaks: ClassVar = {"sapi": ["en_US", "de_DE"], "winrt": ["en_US", "hu_HU"], "mock": ["fr_FR"]}

        def __init__(self, name):
            self.name, self.now = name, QLocale("en_US")
            self.state = self.voice = lambda: "ready"
            self.locale, self.setLocale = lambda: self.now, lambda locale: setattr(self, "now", locale)
            self.availableLocales = lambda: [QLocale(code) for code in self.speaks[name]]
            self.availableVoices = lambda: [SimpleNamespace(name=lambda: f"{name} {self.now.name()}")]

    monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", SimpleNamespace(QTextToSpeech=Engine))
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    for order in permutations(Engine.speaks):
        Engine.availableEngines = lambda order=order: order
        voices = [list(best_speaker(Manner(language)).voices) for language in ("en", "hu", "de")]
        assert voices == [["winrt en_US"], ["winrt hu_HU"], ["sapi de_DE"]]
        assert best_speaker(Manner("fr")) is best_speaker(Manner(sounds_only=True)) is None


def test_the_voices_that_the_process_finds_reach_the_window(qtbot):
    answer = "import json, sys; print('noise'); print(json.dumps([json.loads(input())[0]['language']]))"
    speaker = SpeakerProcess((sys.executable, "-uc", f"{answer}; sys.stdin.read()"))
    voice = Voice(speaker)
    voice.set_manner(Manner("hu"))
    qtbot.waitUntil(lambda: voice.names == ["hu"], timeout=PATIENCE_MILLISECONDS)
    speaker.close()


def test_the_bell_rings_where_nothing_else_can(qtbot, monkeypatch):
    rung = []
    monkeypatch.setattr("PySide6.QtWidgets.QApplication.beep", lambda: rung.append(True))
    speaker = SpeakerProcess((sys.executable, "-c", "pass"))
    qtbot.waitUntil(lambda: not speaker.is_running, timeout=PATIENCE_MILLISECONDS)
    speaker.play([Sentence("A pair!", Cue.SUCCESS)])
    assert rung == [True]


def test_every_cue_and_every_seat_has_its_own_short_tune():
    sentences = [Sentence("", cue) for cue in Cue if cue is not Cue.TURN]
    sentences += [Sentence("", Cue.TURN, seat) for seat in (*range(8), ROBOT_LOOK)]
    tunes = {tune([sentence]) for sentence in sentences}
    assert len(tunes) == len(sentences)
    for samples in (np.frombuffer(each, np.int16) for each in tunes):
        assert len(samples) < 1.5 * SAMPLES_PER_SECOND
        assert 4000 < np.abs(samples).max() < 16000
