"""Real faults: killed processes, a disk that takes no more, files that are no logs."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.log.database import journal_of
from companion.log.game_log import GameLog
from tests.log.limits import files_limited_to
from tests.log.played import OPTIONS, deal, record, record_miss
from tests.log.sample_game import assert_is_sample, plain_photo, write_sample

ANNOUNCE_FOR_EVER = """
import pathlib, sys
from tests.log.played import *
log = GameLog.create(pathlib.Path(sys.argv[1]), OPTIONS, "camera")
record(log, deal())
while True:
    record_miss(log)
    print(len(log.game.turns), flush=True)
"""
STOP_IN_A_WRITE = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("DELETE FROM calls")
database.execute("INSERT INTO card_photos VALUES (999, zeroblob(500000))")
print("half written", flush=True)
input()
"""


def kill_after(script, path, lines):
    """Returns the last line that the process printed before it was killed."""
    with subprocess.Popen(
        [sys.executable, "-c", script, path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
    ) as child:
        printed = [child.stdout.readline() for _ in range(lines)]
        child.kill()
        return (printed + child.stdout.readlines())[-1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("turns", [1, 7])
def test_a_killed_game_resumes_with_every_announced_call(tmp_path, turns):
    announced = int(kill_after(ANNOUNCE_FOR_EVER, tmp_path / "game.log", turns))
    with GameLog.open(tmp_path / "game.log", writable=True) as log:
        assert len(log.game.turns) >= announced >= turns
        record_miss(log)
    with GameLog.open(log.path) as again:
        assert again.game == log.game
    assert list(contents(tmp_path)) == ["game.log"]


def test_a_write_cut_short_is_undone_and_reading_changes_no_file(tmp_path):
    path = write_sample(tmp_path / "game.log")
    kill_after(STOP_IN_A_WRITE, path, 1)
    before = contents(tmp_path)
    assert journal_of(path).name in before
    with GameLog.open(path) as log:
        assert_is_sample(log)
    assert contents(tmp_path) == before
    with GameLog.open(path, writable=True) as log:
        assert_is_sample(log)
    assert list(contents(tmp_path)) == ["game.log"]


def test_a_log_opens_in_a_read_only_folder(tmp_path):
    path = write_sample(tmp_path / "game.log")
    path.chmod(0o444)
    tmp_path.chmod(0o555)
    try:
        with GameLog.open(path) as log:
            assert_is_sample(log)
            assert list(contents(tmp_path)) == ["game.log"]
        if not os.access(path, os.W_OK):  # The superuser may write anyway.
            with pytest.raises(CompanionError, match="read-only"):
                GameLog.open(path, writable=True)
    finally:
        tmp_path.chmod(0o755)


@pytest.mark.parametrize("room_bytes", [0, 60_000])
def test_a_full_disk_warns_and_the_log_catches_up(tmp_path, room_bytes):
    with files_limited_to(room_bytes):
        log = GameLog.create(tmp_path / "game.log", OPTIONS, "camera")
        record(log, deal())
        for number in range(30):
            record_miss(log)
            log.store_table_photo(number, plain_photo(number))
        warning, photo = log.warning, log.table_photo(29)
    assert "disk is full" in warning
    assert photo.mean() == pytest.approx(29, abs=2)
    record_miss(log)
    assert log.warning is None
    with log, GameLog.open(log.path) as saved:
        assert len(saved.game.turns) == 31
        assert saved.events == log.events
        assert saved.table_jpeg(29) == log.table_jpeg(29)


def test_what_a_full_disk_left_is_a_sound_log_and_closing_tries_again(tmp_path):
    with GameLog.create(tmp_path / "game.log", OPTIONS, "camera") as log:
        with files_limited_to(log.path.stat().st_size):
            record(log, deal(104))
        with GameLog.open(shutil.copy(log.path, tmp_path / "copy.log")) as copy:
            assert copy.events == ()
    with GameLog.open(log.path) as saved:
        assert saved.events == (deal(104),)


def sql(script):
    def run(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)

    return run


@pytest.mark.parametrize("writable", [False, True])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("Dear diary"), "not a Table Companion log"),
        (sql("PRAGMA application_id = 7; PRAGMA journal_mode = WAL"), "not a Table Companion log"),
        (sql("PRAGMA user_version = 99"), "newer version"),
        (sql("UPDATE events SET kind = 'juggled'"), "newer version"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (sql("UPDATE events SET body = '{\"time\": []}'"), "damaged"),
        (sql("DELETE FROM heading"), "damaged"),
        (sql("DELETE FROM calls WHERE part = 'round/1'"), "damaged"),
        (sql("DROP TABLE table_photos"), "damaged"),
    ],
)
def test_a_bad_log_is_refused_and_left_untouched(tmp_path, spoil, message, writable):
    path = write_sample(tmp_path / "game.log")
    spoil(path)
    before = contents(tmp_path)
    with pytest.raises(CompanionError, match=message) as refusal:
        GameLog.open(path, writable)
    assert str(path) in str(refusal.value)
    assert contents(tmp_path) == before


def test_a_log_never_overwrites_a_file(tmp_path):
    (tmp_path / "game.log").write_text("precious")
    with pytest.raises(CompanionError, match="exists already"):
        GameLog.create(tmp_path / "game.log", OPTIONS, "camera")
    assert contents(tmp_path) == {"game.log": b"precious"}
