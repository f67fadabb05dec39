import signal
import sys

import pytest

from companion.cli import terminal


def test_progress_in_a_pipe_is_a_few_lines_on_standard_error(capsys):
    with terminal.progress("film", 1000) as advance:
        for done in range(1200):
            advance(done)
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines() == [f"film: {percent}%" for percent in range(10, 101, 10)]


def test_a_progress_bar_shows_its_label_as_text_and_leaves_a_piped_result_alone(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with terminal.progress("[/red].mp4", 10) as advance:
        advance(5)
        terminal.say("result")
    out, err = capsys.readouterr()
    assert out == "result\n"
    assert "[/red].mp4" in err


def test_the_first_ctrl_c_asks_and_the_second_interrupts():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with terminal.gentle_interrupt() as interrupted:
            signal.raise_signal(signal.SIGINT)
            assert interrupted()
            with pytest.raises(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
    finally:
        signal.signal(signal.SIGINT, before)
