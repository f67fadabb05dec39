import os

from companion.log.library import delete_game, new_log_path, past_games, recordings_of
from tests.log.sample_game import LATEST, write_sample


def test_there_are_no_games_at_first():
    assert past_games() == []


def test_games_are_listed_newest_first_and_a_damaged_one_says_why():
    first, second, damaged = (write_sample(new_log_path()) for _ in range(3))
    damaged.write_bytes(b"")
    os.utime(damaged, (10**9, 10**9))
    games = past_games()
    assert [(past.path, past.game) for past in games] == [
        (second, LATEST.game),
        (first, LATEST.game),
        (damaged, None),
    ]
    assert "empty" in games[2].error


def test_a_deleted_game_leaves_nothing():
    path = write_sample(new_log_path())
    delete_game(path)
    assert list(path.parent.iterdir()) == []


def test_a_games_recordings_are_neither_another_games_nor_a_video_beside_the_users_own_log(tmp_path):
    folder = new_log_path().parent
    for name in ("a.companion", "a.mkv", "a_2.mkv", "a_3.companion", "a_3.mkv", "a_holiday.mkv"):
        (folder / name).touch()
        (tmp_path / name).touch()
    assert sorted(video.name for video in recordings_of(folder / "a.companion")) == ["a.mkv", "a_2.mkv"]
    assert recordings_of(tmp_path / "a.companion") == []
