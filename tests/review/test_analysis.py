import pytest

from companion.referee.game import Result
from companion.review.analysis import Recall, analyse
from companion.review.document import review_document
from companion.rules.options import GameKind, Match
from tests.review.games import Table, extreme, memory


def recalls(table: Table) -> list[Recall]:
    return [insight.recall for insight in analyse(table.game).insights]


def test_each_player_has_their_own_figures():
    ann, ben = analyse(memory().game).players.values()
    assert (ann.turns, ann.memory_pairs, ann.lucky_pairs, ann.forgotten, ann.longest_run) == (4, 2, 0, 0, 2)
    assert (ben.turns, ben.memory_pairs, ben.lucky_pairs, ben.forgotten, ben.longest_run) == (3, 1, 1, 1, 2)
    assert (ann.recall, ben.recall) == (1, 0.5)
    assert (ann.longest_memory.face, ann.longest_memory.turns) == ("AH", 2)
    assert ben.thinking_seconds == pytest.approx(10.2)


def test_a_pair_is_lucky_by_its_second_card_alone():
    assert recalls(Table("AS 2S AH 2H").miss(0, 1).keep(0, 2).keep(3, 1))[1:] == [
        Recall.LUCKY,
        Recall.REMEMBERED,
    ]


def test_a_partner_of_the_second_card_is_not_forgotten():
    assert recalls(Table("AS 2S 3S AH 2H 3H").miss(0, 1).miss(2, 3))[-1] is Recall.NOTHING


def test_a_card_is_not_its_own_partner():
    assert recalls(Table("AS 2S 3S AH 2H 3H").miss(0, 1).miss(0, 2))[-1] is Recall.NOTHING


def test_a_partner_that_was_taken_cannot_be_forgotten():
    assert recalls(Table("AS AH AD AC 2S 2H").miss(0, 4).keep(1, 0).miss(2, 5))[-1] is Recall.NOTHING


@pytest.mark.parametrize(
    ("match", "recall"),
    [(Match.RANK, Recall.FORGOTTEN), (Match.ZEBRA, Recall.FORGOTTEN), (Match.COLOUR, Recall.NOTHING)],
)
def test_the_rule_says_what_a_partner_is(match, recall):
    assert recalls(Table("AS 2S AH 3S AC AD", match=match).miss(0, 1).miss(2, 3))[-1] is recall


def test_a_card_that_was_peeked_at_has_been_turned():
    assert recalls(Table("AS AH 2S 2H").miss(0).keep(1, 0)) == [Recall.REMEMBERED]


def test_a_false_pair_that_is_put_back_elsewhere_is_still_the_same_two_cards():
    table = Table("AS 2S AH 2H").keep(0, 1).put_back(0, 1).keep(2, 4).keep(3, 5)
    assert recalls(table) == [Recall.NOTHING, Recall.REMEMBERED, Recall.REMEMBERED]
    assert analyse(table.game).perfect_memory_turns == pytest.approx(8 / 3)


def test_where_the_players_decide_the_partner_is_the_card_that_it_was_kept_with():
    table = Table("p1 p2 p3 p4", kind=GameKind.PICTURES, match=Match.PLAYERS)
    assert recalls(table.miss(0, 1).miss(2, 3).keep(2, 0).keep(1, 3))[1] is Recall.FORGOTTEN


def test_steals_are_counted_for_thief_and_victim():
    analysis = analyse(extreme().game)
    assert analysis.perfect_memory_turns is None
    assert [(own.steals, own.stolen_from, own.pairs) for own in analysis.players.values()] == [(1, 1, 1)] * 2


def test_pairs_entered_by_hand_are_neither_lucky_nor_remembered():
    ann = analyse(Table("").by_hand(Result.PAIR, Result.PAIR).game).players["Ann"]
    assert (ann.pairs, ann.lucky_pairs, ann.memory_pairs, ann.thinking_seconds) == (2, 0, 0, None)


def test_the_document_adds_the_analysis_to_the_calls():
    document = review_document(
        Table(" ".join(f"p{n % 8}" for n in range(16)), kind=GameKind.PICTURES).keep(0, 8).game
    )
    assert document["rounds"][0]["scores"] == {"Ann": 1, "Ben": 0}
    assert document["analysis"]["perfect_memory_turns"] == 12.392985
    assert document["analysis"]["players"]["Ann"].items() >= {"lucky_pairs": 1, "forgotten": 0}.items()


def test_a_game_without_a_deal_has_nothing_to_compare():
    analysis = review_document(Table("").game)["analysis"]
    assert analysis["perfect_memory_turns"] is None
    assert analysis["players"]["Ben"]["turns"] == 0
