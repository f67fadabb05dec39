"""Logs of an earlier release keep their calls.

The samples are the three demo games as release 0.1.0 logged them, with all photos but one taken out, and
the documents that it printed for them.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.log.game_log import GameLog
from companion.referee import corrections as told
from companion.referee.document import game_document
from companion.referee.game import Result
from companion.referee.replay import REFEREE_VERSION
from companion.rules.options import GameKind

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(params=list(GameKind))
def old(request, tmp_path):
    return Path(shutil.copy(SAMPLES / f"demo-{request.param}-v1.companion", tmp_path))


def stored(path):
    with GameLog.open(path) as log:
        return log.game


def correct(path, kind, *fields):
    with GameLog.open(path, writable=True) as log:
        log.correct(kind(log.time, *fields))
    return stored(path)


def test_it_opens_as_it_was_printed(old):
    printed = json.loads((SAMPLES / old.name).with_suffix(".json").read_text())
    assert game_document(stored(old)) == printed | {"doubts": []}


def test_a_refused_correction_leaves_it_in_its_old_format(old):
    before = old.read_bytes()
    with pytest.raises(CompanionError):
        correct(old, told.Undo)
    assert old.read_bytes() == before


def test_a_correction_builds_on_its_calls_and_undo_brings_them_back(old):
    with closing(sqlite3.connect(old)) as database, database:
        # Stands for a referee that made other calls from the same events than today's does.
        database.execute("UPDATE calls SET body = json_set(body, '$.key', 'old') WHERE part = 'turn/0/0'")
        database.execute("DELETE FROM events WHERE kind = 'taken'")
    before = stored(old)
    pair = next(turn for turn in reversed(before.turns) if turn.result == Result.PAIR)
    after = correct(old, told.SetResult, pair.key, Result.MISS)
    assert after.turns[: pair.number - 1] == before.turns[: pair.number - 1]
    assert after.turns[pair.number - 1].result == Result.MISS
    assert after.rounds[-1].scores[pair.player] < before.rounds[-1].scores[pair.player]
    assert correct(old, told.RemoveTurn, "old").turns[0].key == before.turns[1].key
    correct(old, told.Undo)
    assert correct(old, told.Undo) == replace(before, can_redo=True, called_by=REFEREE_VERSION)
