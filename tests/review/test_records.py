from datetime import datetime

from companion.review.records import player_records
from tests.review.games import Table, memory


def dated(*tables: Table):
    return [(datetime(2026, 1, day), table.game) for day, table in enumerate(tables, start=1)]


def test_wins_and_recall_add_up_over_finished_games():
    swept = Table("AS AH 2S 2H 3S 3H", ["Cy", "ben"]).miss(0, 2).keep(1, 0).keep(3, 2).keep(4, 5)
    unfinished = Table("AS AH 2S 2H").keep(0, 1)
    ben, ann, cy = player_records(reversed(dated(memory(), swept, unfinished)))
    assert [(each.name, each.games, each.wins) for each in (ben, ann, cy)] == [
        ("ben", 2, 2),
        ("Ann", 1, 1),
        ("Cy", 1, 0),
    ]
    assert [share for _, share in ben.recall] == [0.5, 1]
    assert {best.name: best.value for best in ben.bests}["Longest run"] == "3 in a row"


def test_playing_alone_sets_a_best_but_wins_nothing():
    slow = Table("AS AH 2S 2H", ["Ann"]).miss(0, 2).keep(0, 1).keep(2, 3)
    quick = Table("AS AH 2S 2H", ["Ann"]).keep(0, 1).keep(2, 3)
    (ann,) = player_records(dated(quick, slow))
    assert ann.wins == 0
    assert {best.name: best.value for best in ann.bests}["2 pairs alone"] == "2 turns"
