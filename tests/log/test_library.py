import os

from companion.log.library import delete_game, new_log_path, past_games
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
