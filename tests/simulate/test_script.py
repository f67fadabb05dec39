"""scripts/simulate_games.py, as CI runs it."""

import subprocess
import sys
from pathlib import Path

from companion.log.game_log import GameLog
from companion.rules.options import GameKind
from companion.simulate.difficulty import Difficulty, draw_game
from companion.simulate.film import Film

SCRIPT = Path(__file__).parents[2] / "scripts/simulate_games.py"


def simulate(*arguments):
    return subprocess.run([sys.executable, SCRIPT, "memory", *arguments], capture_output=True, text=True)


def test_a_kept_log_is_called_anew_and_only_for_its_own_game(tmp_path):
    game = ["--seeds", "7", "--difficulty", "calm", "--most-cards", "4"]
    for option in ("--logs", "--replay"):
        done = simulate(*game, option, tmp_path)
        assert (done.returncode, done.stdout[:13]) == (0, "seed 7: clean")
    other = simulate(*game, "--add", "glare", "--replay", tmp_path)
    assert other.returncode == 2 and "is of another game" in other.stderr


def test_a_tracker_that_saw_nothing_fails_as_soon_as_too_few_can_pass(tmp_path):
    for seed in range(3):
        film = Film(draw_game(seed, GameKind.MEMORY, Difficulty.CALM))
        GameLog.create(tmp_path / f"memory-{seed}.companion", film.options, film.truth["about"]).close()
    done = simulate(
        "--games", "3", "--require", "2", "--difficulty", "calm", "--fail-fast", "--replay", tmp_path
    )
    assert done.returncode == 1
    assert "2 wrong without a word" in done.stdout and "0 of 2 simulated games passed" in done.stdout
