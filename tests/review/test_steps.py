import pytest

from companion.referee.corrections import RemoveTurn, SetPlayer
from companion.referee.game import Result
from companion.review import captions, praise, wording
from companion.review.analysis import analyse
from companion.review.chart import score_chart, spread
from companion.review.steps import Step, game_steps, stolen_cards
from tests.review.games import Table, extreme, memory


def steps_of(table: Table) -> tuple[Step, ...]:
    return game_steps(table.game, analyse(table.game))


def notes(table: Table, index: int) -> str:
    return " ".join(note.text for note in captions.step_notes(table.game, steps_of(table)[index]))


def test_scores_grow_from_the_deal_to_the_result():
    scores = [tuple(step.scores.values()) for step in steps_of(memory())]
    assert scores == [(0, 0), (0, 0), (0, 0), (1, 0), (2, 0), (2, 0), (2, 1), (2, 2)]


def test_stolen_cards_change_piles():
    steps = steps_of(extreme())
    assert steps[2].piles == {"Ann": (0,), "Ben": (2, 1)}
    assert steps[3].scores == {"Ann": 3, "Ben": 1}
    assert set(stolen_cards(steps[3])) == {1, 2}
    assert captions.way_text(steps[1], 1) == "centre → Ann (turn 1)"
    assert captions.way_text(steps[3], 2) == "centre → Ben (turn 2) → Ann (turn 3)"


def test_a_new_round_starts_from_nothing():
    table = extreme().deal("p11+p12 p12+p13 p14+p15").keep(6, 7)
    steps = steps_of(table)
    assert "bag of loot" in notes(table, 4)
    assert (steps[5].round_number, steps[5].turn, steps[5].scores) == (2, None, {"Ann": 0, "Ben": 0})
    chart = score_chart(steps, table.options.players)
    assert (len(chart.lines), chart.later_deals) == (4, (5 / 6,))


def test_a_foul_is_told_with_its_turn():
    assert "Ann turned one card and put it back" in notes(Table("AS AH 2S 2H").miss(0).keep(1, 0), 1)


def test_the_first_call_stands_beside_the_correction():
    table = memory()
    table.corrections.append(SetPlayer(table.time, table.game.turns[-1].key, "Ann"))
    assert captions.step_call(steps_of(table)[-1]) == "Ann found a pair"
    assert "First call: “Ben found a pair”" in notes(table, -1)


def test_a_removed_turn_is_still_told():
    table = memory()
    table.corrections.append(RemoveTurn(table.time, table.game.turns[1].key))
    assert "Removed after this: “No pair for Ben”" in notes(table, 1)


@pytest.mark.parametrize(
    ("table", "outcome"),
    [
        (memory, "Ann and Ben share the win!"),
        (lambda: Table("AS AH", ["Ann"]).keep(0, 1), "Ann finished in 1 turn and 8 s"),
        (lambda: Table("AS AH 2S 2H").miss(0, 2), "Not finished yet, after 1 turn"),
        (lambda: Table(""), "No turns were played"),
    ],
)
def test_the_outcome_in_words(table, outcome):
    assert wording.outcome(table().game) == outcome


def test_only_a_cleared_table_can_beat_a_perfect_memory():
    lucky = Table("AS AH 2S 2H").keep(0, 1).keep(2, 3).game
    stopped = Table("AS AH 2S 2H 3S 3H").keep(0, 1).by_hand(Result.MISS, end=True).game
    assert "even better" in praise.comparison(lucky, analyse(lucky))
    assert "cards were left" in praise.comparison(stopped, analyse(stopped))


def test_tied_marks_move_apart_and_stay_in_the_chart():
    assert spread([0, 0, 1, 1], 0.1) == pytest.approx([0, 0.1, 0.9, 1])
