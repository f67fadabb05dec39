import sys

import numpy as np

from companion.ui.speech.sentences import Cue, Sentence, decode, encode
from companion.ui.speech.sounds import SAMPLES_PER_SECOND, tune
from companion.ui.speech.speakers import Inbox, best_speaker
from companion.ui.speech.voice import SpeakerProcess, Voice
from tests.ui.driving import PATIENCE_MILLISECONDS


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
    inbox = Inbox(speaker)
    inbox.read(encode([Sentence(text, Cue.TURN, 1)]).decode() for text in ("one", "two", "Zoë’s\nturn"))
    qapp.processEvents()
    assert speaker.calls == ["stop", "Zoë’s\nturn"]


def test_without_qts_sound_modules_there_is_no_speaker(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", None)
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    assert best_speaker() is None


def test_sentences_reach_the_process_which_ends_with_the_window(qtbot, tmp_path):
    heard, sentences = tmp_path / "heard", [Sentence("Zoë again.", Cue.TURN, 0)]
    listen = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(input()); sys.stdin.read()"
    speaker = SpeakerProcess((sys.executable, "-c", listen, str(heard)))
    speaker.play(sentences)
    qtbot.waitUntil(lambda: heard.exists() and heard.stat().st_size > 0, timeout=PATIENCE_MILLISECONDS)
    speaker.close()
    assert decode(heard.read_text()) == sentences
    assert not speaker.is_running


def test_the_bell_rings_where_nothing_else_can(qtbot, monkeypatch):
    rung = []
    monkeypatch.setattr("PySide6.QtWidgets.QApplication.beep", lambda: rung.append(True))
    speaker = SpeakerProcess((sys.executable, "-c", "pass"))
    qtbot.waitUntil(lambda: not speaker.is_running, timeout=PATIENCE_MILLISECONDS)
    speaker.play([Sentence("A pair!", Cue.SUCCESS)])
    assert rung == [True]


def test_every_cue_and_every_seat_has_its_own_short_tune():
    sentences = [Sentence("", cue) for cue in Cue if cue is not Cue.TURN]
    sentences += [Sentence("", Cue.TURN, seat) for seat in range(8)]
    tunes = {tune([sentence]) for sentence in sentences}
    assert len(tunes) == len(sentences)
    for samples in (np.frombuffer(each, np.int16) for each in tunes):
        assert len(samples) < 1.5 * SAMPLES_PER_SECOND
        assert 4000 < np.abs(samples).max() < 16000
