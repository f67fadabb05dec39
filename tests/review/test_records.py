from datetime import datetime

from companion.referee.corrections import SetCount
from companion.referee.replay import call_game
from companion.review.earlier import earlier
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


def test_the_most_pairs_are_those_that_the_players_counted():
    table = Table("AS AH 2S 2H 3S 3H").keep(0, 1).keep(2, 3).keep(4, 5)
    counted = call_game(table.game.options, table.events, [SetCount(99, (("Ann", 2), ("Ben", 1)))])
    records = player_records([(datetime(2026, 1, 1), counted)])
    assert [(each.bests[0].name, each.bests[0].value) for each in records] == [
        ("Most pairs", "2"),
        ("Most pairs", "1"),
    ]


def test_playing_alone_sets_a_best_but_wins_nothing():
    slow = Table("AS AH 2S 2H", ["Ann"]).miss(0, 2).keep(0, 1).keep(2, 3)
    quick = Table("AS AH 2S 2H", ["Ann"]).keep(0, 1).keep(2, 3)
    (ann,) = player_records(dated(quick, slow))
    assert ann.wins == 0
    assert {best.name: best.value for best in ann.bests}["2 pairs alone"] == "2 turns, 18 s"


def test_playing_alone_is_no_game_lost():
    alone = Table("AS AH 2S 2H", ["Ann"]).keep(0, 1).keep(2, 3)
    ann, _ = player_records(dated(memory(), alone))
    assert ann.text == "Won 1 of 1 game. Played 1 game alone."


def test_the_evenings_tally_ends_at_a_long_break_and_counts_these_players_only():
    def bens_win(*players):
        return Table("AS AH 2S 2H", players).miss(0, 2).keep(0, 1).keep(2, 3).game

    past = [(20, bens_win("Ann", "Ben")), (19, bens_win("Cy", "Ben")), (17, memory(["ben", "Ann"]).game)]
    past = [(datetime(2026, 1, 1, hour), game) for hour, game in (*past, (9, bens_win("Ann", "Ben")))]
    now = bens_win("Ben", "Ann")
    assert earlier(now.options, past, datetime(2026, 1, 1, 21)).tally(now) == {"Ben": 2, "Ann": 2}
    assert earlier(now.options, past, datetime(2026, 1, 2, 21)).tally(now) == {}


def test_the_record_to_beat_is_for_as_many_cards():
    slow = Table("AS AH 2S 2H", ["Ann"]).miss(0, 2).keep(0, 1).keep(2, 3)
    before = earlier(slow.options, dated(slow), datetime(2026, 2, 1))
    quick = Table("AS AH 2S 2H", ["Ann"])
    assert before.to_beat(quick.game).turns == 3
    assert before.to_beat(Table("AS AH 2S 2H 3S 3H", ["Ann"]).game) is None
    assert before.is_beaten(quick.keep(0, 1).keep(2, 3).game)
    assert not before.is_beaten(slow.game)
