import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import get_args

import cv2
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.log.game_log import GameLog
from companion.log.library import delete_game
from companion.log.records import CORRECTIONS, EVENTS
from companion.referee.corrections import Correction, RemoveTurn, SetPlayer
from companion.table.events import TableEvent, Taken
from tests.log import sample_game
from tests.log.played import OPTIONS, deal, record, record_miss
from tests.log.sample_game import assert_is_sample, plain_photo, write_sample


@pytest.fixture
def log(tmp_path):
    with GameLog.create(tmp_path / "game.log", OPTIONS, "camera") as log:
        record(log, deal())
        yield log


def stored(path):
    with GameLog.open(path) as log:
        return log


@pytest.mark.parametrize("version", sample_game.VERSIONS)
def test_the_sample_of_each_version_opens_whole(tmp_path, version):
    sample = Path(__file__).parents[1] / f"samples/log-v{version}.companion"
    with GameLog.open(shutil.copy(sample, tmp_path / "x")) as log:
        assert_is_sample(log, sample_game.VERSIONS[version])
        assert log.started.tzinfo is not None


def test_every_kind_of_record_has_a_tag_and_is_in_the_sample():
    _, events, corrections, _ = sample_game.LATEST
    assert set(EVENTS.values()) == set(get_args(TableEvent)) == set(map(type, events))
    assert set(CORRECTIONS.values()) == set(get_args(Correction)) == set(map(type, corrections))


@pytest.mark.parametrize("name", ["game.log", "Spaß 記録 #1 %41 &mode=rw.log", "who won?.log"])
def test_a_closed_game_is_one_file_with_everything(tmp_path, name):
    if "?" in name and tmp_path.drive:
        pytest.skip("Windows has no such names")
    write_sample(tmp_path / name)
    with GameLog.open(tmp_path / name) as log:
        assert_is_sample(log)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_numpy_numbers_are_stored_as_numbers(log):
    log.append([Taken(np.float32(2.5), np.int64(3))], (), log.game)
    assert stored(log.path).events[-1] == Taken(2.5, 3)


def test_a_game_can_be_read_while_it_is_written(log):
    for turns in (1, 2):
        record_miss(log)
        assert len(stored(log.path).game.turns) == turns
    assert (stored(log.path).game, stored(log.path).events) == (log.game, log.events)


def test_an_event_rewrites_only_the_calls_that_changed(log):
    record_miss(log)
    log.close()
    with closing(sqlite3.connect(log.path)) as spy:
        spy.executescript("""CREATE TABLE written (part);
            CREATE TRIGGER note AFTER INSERT ON calls BEGIN INSERT INTO written VALUES (new.part); END""")
        with GameLog.open(log.path, writable=True) as resumed:
            record_miss(resumed)
            record_miss(resumed)
        written = {part for (part,) in spy.execute("SELECT part FROM written")}
    assert "turn/0/2" in written
    assert not written & {"turn/0/0", "layout/0"}


def test_a_correction_is_stored_with_the_game_that_follows(log):
    record_miss(log)
    record_miss(log)
    removal = RemoveTurn(log.time, log.game.turns[1].key)
    game = log.correct(removal)
    assert len(game.turns) == 1
    assert (stored(log.path).game, stored(log.path).corrections) == (game, (removal,))


def test_a_refused_correction_changes_nothing(log):
    record_miss(log)
    before = log.path.read_bytes()
    with pytest.raises(CompanionError, match="Nobody"):
        log.correct(SetPlayer(log.time, log.game.turns[0].key, "Nobody"))
    assert log.path.read_bytes() == before


def test_a_second_writer_is_refused_until_the_first_has_gone(log):
    for _ in range(2):
        with pytest.raises(CompanionError, match="is in use"):
            GameLog.open(log.path, writable=True)
        with pytest.raises(CompanionError, match="is in use"):
            delete_game(log.path)
        record_miss(log)
    log.close()
    with GameLog.open(log.path, writable=True) as other:
        assert len(other.correct(RemoveTurn(other.time, other.game.turns[1].key)).turns) == 1


def test_another_program_is_refused_also_after_this_one_has_read_the_log(log):
    record_miss(log)
    stored(log.path)
    command = [sys.executable, "-m", "companion", "correct", log.path, "--turn", "1", "--remove"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (done.returncode, "is in use" in done.stderr) == (2, True)
    assert stored(log.path).corrections == ()


def test_a_log_opened_for_reading_is_not_written(log):
    with GameLog.open(log.path) as reader, pytest.raises(CompanionError, match="reading only"):
        reader.store_card_photo(0, plain_photo(200))


def test_one_thread_reads_photos_while_another_writes(log):
    def write():
        for number in range(20):
            log.store_card_photo(0, plain_photo(number))
            log.append([Taken(number, 0)], (), replace(log.game, cards_owed=number))

    log.store_card_photo(0, plain_photo(0))
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        assert all(log.card_photo(0) is not None for _ in range(200))
        writing.result()
    assert stored(log.path).game.cards_owed == 19


def test_the_table_photo_is_the_latest_as_of_a_call(log):
    for time in (10, 20):
        log.store_table_photo(time, plain_photo(time))
    assert log.table_photo(9) is None
    greys = [int(log.table_photo(time)[0, 0, 0]) for time in (9.6, 19, 19.6, 99)]
    assert greys == pytest.approx([10, 10, 20, 20], abs=2)


def test_photos_can_be_turned_off(tmp_path):
    with GameLog.create(tmp_path / "game.log", OPTIONS, "camera", keep_photos=False) as log:
        log.store_card_photo(0, plain_photo(0))
    with GameLog.open(log.path, writable=True) as log:
        log.store_table_photo(0, plain_photo(0))
        assert (log.card_jpeg(0), log.table_jpeg(0)) == (None, None)


def test_52_cards_and_150_turns_on_a_busy_table_take_under_10_mb(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (270, 480, 3), np.uint8)
    picture = cv2.resize(noise, (1920, 1080))
    with GameLog.create(tmp_path / "game.log", OPTIONS, "camera", sync=False) as log:
        log.append([deal(), *sample_game.EVENTS * 100], (), log.game)
        for card in range(52):
            log.store_card_photo(card, noise)
        for number in range(150):
            log.store_table_photo(5 * number, picture)
            log.store_table_photo(5 * number + 2, noise)
        assert log.table_photo(5 * 149).shape[1] > 120
    assert log.path.stat().st_size < 10_000_000
