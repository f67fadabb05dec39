"""Whole live games, with the real models, through a killed process and a blind spell."""

import json
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from companion.pipeline.live import LiveGame
from companion.pipeline.recorded import referee_frames
from companion.pipeline.snapshot import Sight
from companion.rules.options import GameOptions
from companion.simulate.export import write_film
from companion.video.paced import PacedSource
from companion.video.recording import Recording
from tests.pipeline.announcer import calls_of
from tests.pipeline.live_fakes import Screen
from tests.simulate.films import tiny_film
from tests.video.waiting import no_leaked_threads

OPTIONS = GameOptions(("Ann", "Ben"))


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "game.avi"
    write_film(tiny_film(), path)
    return path


@pytest.fixture(scope="module")
def true_calls():
    return [[turn["player"], turn["result"]] for turn in tiny_film().truth["rounds"][0]["turns"]]


def rest_of(film, start):
    """The table as a camera sees it that is switched on at this time."""

    def frames(wanted):
        later = Recording(film).frames(lambda time: time >= start and wanted(time - start))
        return (replace(frame, time=frame.time - start) for frame in later)

    return PacedSource(frames, "Lid")


@contextmanager
def playing(source, log, resume=False):
    with no_leaked_threads():
        game = LiveGame(source, OPTIONS, log, screen := Screen(), resume)
        game.start()
        try:
            yield game, screen
        finally:
            game.stop()


def test_a_killed_game_resumes_with_every_announced_call_and_is_played_out(film, true_calls, tmp_path):
    log = tmp_path / "game.companion"
    command = [sys.executable, "-m", "tests.pipeline.announcer", str(film), str(log), *OPTIONS.players]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        try:
            told = (json.loads(line) for line in child.stdout)
            announced = next(said for said in told if len(said["calls"]) >= 2 or said["sight"] == "ended")
        finally:
            child.kill()
    assert announced["calls"] == true_calls[:2]
    with playing(rest_of(film, announced["time"]), log, resume=True) as (_, screen):
        ended = screen.shows(lambda snapshot: snapshot.sight is Sight.ENDED)
    assert calls_of(screen.snapshots[0].game) == announced["calls"]
    assert calls_of(ended.game) == true_calls
    assert ended.game.winners == ("Ben",)


def test_a_pair_taken_while_the_camera_was_away_is_caught_up_with(film, true_calls):
    turns = tiny_film().truth["rounds"][0]["turns"]
    lost, back = turns[1]["cards"][0]["shown"] - 0.6, turns[2]["cards"][0]["shown"] - 0.6

    def frames(wanted):
        return Recording(film).frames(lambda time: wanted(time) and not lost < time < back)

    game = referee_frames(frames, OPTIONS).game
    assert calls_of(game) == true_calls
    assert any(turn.question for turn in game.turns)
