import re
from pathlib import Path

import pytest

import companion

MANUAL = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")


def test_the_example_in_the_manual_runs(tiny_video, tiny_photo, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tiny_video.rename("evening.avi")
    tiny_photo.rename("table.jpg")
    exec(re.search("```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
    printed = capsys.readouterr().out.splitlines()
    assert printed[:2] == ["['Ben'] {'Ann': 0, 'Ben': 2}", "0"]
    top_left, top_right, under_a_hand, last = (line.split()[0] for line in printed[2:])
    assert (top_left, top_right, last) == ("back", "6H", "8S")
    assert under_a_hand in ("back", "unknown")


def test_the_public_names_are_those_in_the_manual():
    assert sorted(re.findall(r"^\| `(\w+)", MANUAL, re.MULTILINE)) == companion.__all__
    assert all(callable(getattr(companion, name)) for name in companion.__all__)
    assert not hasattr(companion, "DEFAULT_PLAYERS")


def test_a_log_reads_as_the_command_prints_it(run, log):
    assert companion.read_log(str(log)) == run("review", log, "--json").document


def test_a_video_with_no_cards_warns(empty_table):
    with pytest.warns(UserWarning, match="No cards"):
        assert not companion.referee_video(empty_table)["finished"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: companion.referee_video("nowhere.mp4"), "nowhere.mp4"),
        (lambda: companion.referee_video("a.mp4", game="snap"), "game: 'snap'"),
        (lambda: companion.referee_video("a.mp4", ["A", "A"]), "repeated"),
        (lambda: companion.referee_video("a.mp4", "Ann,Ben"), "players: give a list"),
        (lambda: companion.scan_photos("a.jpg"), "photos: give a list"),
        (lambda: companion.read_log("nowhere.log"), "nowhere.log"),
    ],
)
def test_bad_input_raises_the_one_error(call, message):
    with pytest.raises(companion.CompanionError, match=message):
        call()
