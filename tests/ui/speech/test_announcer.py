from dataclasses import replace
from functools import partial
from itertools import pairwise

from companion.referee.corrections import AddTurn, Pause, SetWhoseTurn
from companion.referee.game import Result
from companion.review.earlier import Earlier
from companion.review.records import SoloResult
from companion.rules.options import GameKind, GameOptions
from companion.ui.speech.announcer import announce, announce_sight
from tests.ui.staging import FACES, LOOT, StagedGame


def dealt(*players: str, faces=FACES, **rules) -> StagedGame:
    table = StagedGame(GameOptions(players or ("Ada", "Ben"), **rules), faces)
    table.deal()
    return table


def spoken(sentences) -> str:
    return " ".join(sentence.text for sentence in sentences)


def heard(table: StagedGame, by_hand: bool = False, **past) -> list[str]:
    news = (spoken(announce(*states, by_hand, Earlier(**past))) for states in pairwise([None, *table.games]))
    return [text for text in news if text]


def test_speech_alone_carries_a_game():
    table = dealt()
    table.keep(0, 1)
    table.miss(2, 4)
    table.keep(2, 3)
    table.keep(4, 5)
    story = " ".join(heard(table))
    assert story.startswith(
        "Deal the cards, face down. I see 6 cards. Let’s play! Ada’s turn. A pair for Ada! Go again. "
        "No pair. Your go, Ben. Ben has found a pair! Only the last pair is left. Keep going. "
        "And that was the last pair."
    )
    assert story.endswith("Ben wins! 2 pairs. Well played, Ada. That was a good game.")


def test_a_provisional_call_that_changes_is_taken_back_aloud():
    table = dealt()
    table.miss(0, 1)
    assert heard(table)[-2:] == ["A pair for Ada! Go again.", "I take that back. No pair for Ada. Now Ben."]


def test_an_unsure_call_waits():
    table = dealt()
    table.miss(0, 2)
    before, sure = table.games[1], table.games[-1]
    unsure_round = replace(sure.rounds[0], turns=(replace(sure.turns[0], sure=False),))
    unsure = replace(sure, rounds=(unsure_round,))
    assert announce(before, unsure) == ()
    assert spoken(announce(unsure, sure)) == "No pair. Now Ben."


def test_a_foul_is_told_once_with_whose_turn_it_is():
    table = dealt()
    table.keep(0, 2)
    table.games.append(table.game)
    assert [text for text in heard(table) if "Oops" in text] == [
        "Oops, those two don’t match. Please put them back, Ada. Now Ben."
    ]


def test_pausing_and_handing_over_the_turn():
    table = dealt()
    table.correct(partial(Pause, paused=True))
    table.correct(partial(Pause, paused=False))
    table.correct(partial(SetWhoseTurn, player="Ben"))
    assert heard(table)[-3:] == ["The game is paused.", "Let’s play on. Ada’s turn.", "Ben’s turn."]


def test_a_resumed_game_is_not_read_out_again():
    table = dealt()
    table.keep(0, 1)
    table.miss(2, 4)
    assert spoken(announce(None, table.game)) == "Your go, Ben."


def test_a_solo_result_is_turns_and_time():
    table = dealt("Ada", faces=FACES[:4])
    table.miss(0, 2)
    table.keep(0, 1)
    table.keep(2, 3)
    assert "Well done, Ada! 3 turns in 1" in heard(table)[-1]
    assert not any("’s turn" in text for text in heard(table))


def test_memo_extreme_tells_steals_rounds_decks_and_the_master_thief():
    table = dealt(faces=LOOT[:2] + LOOT[2:3], game=GameKind.EXTREME)
    table.keep(0, 1)
    table.keep(2)
    assert "Ben steals from Ada!" in heard(table)[-1]
    assert heard(table)[-1].endswith("Ben wins the round, and a bag of loot! Now deal the green deck.")
    table.deal()
    assert heard(table)[-1].endswith("Your go, Ben.")
    table.miss(0, 2)
    table.keep(0, 1)
    table.keep(2)
    assert heard(table)[-1].count("Ben is the master thief! 2 bags of loot.") == 1


def test_a_game_by_hand_waits_for_no_deal():
    table = StagedGame(GameOptions(("Ada", "Ben")))
    table.correct(partial(AddTurn, result=Result.MISS))
    assert heard(table, by_hand=True) == ["Ada’s turn.", "No pair. Now Ben."]


def test_losing_and_finding_the_table():
    game = dealt().game
    assert announce_sight(True, True, game) == ()
    assert "can’t see" in spoken(announce_sight(True, False, game))
    assert spoken(announce_sight(False, True, game)) == "I can see the table again. Ada’s turn."


SIXTEEN = tuple(rank + suit for rank in "23456789" for suit in "CD")


def test_no_call_is_worded_like_the_one_before_and_none_is_long():
    table = dealt(faces=SIXTEEN)
    for card in range(0, 14, 2):
        table.miss(card, card + 2)
    for card in range(0, 14, 2):
        table.keep(card, card + 1)
    calls = heard(table)[2:]
    assert len(calls) == 14
    assert all(first[:8] != second[:8] for first, second in pairwise(calls))
    assert max(len(text.split()) for text in calls) <= 15


def test_it_notices_a_new_leader_a_run_and_a_record_run():
    table = dealt(faces=SIXTEEN)
    table.keep(0, 1)
    table.miss(2, 4)
    for card in (6, 8, 10, 12):
        table.keep(card, card + 1)
    _, lead, run, record = heard(table, runs={"Ben": 3})[-4:]
    assert "takes the lead" in lead and "3 in a row" in run and "4 in a row: a new record!" in record


def test_it_notices_a_card_remembered_from_long_ago():
    table = dealt(faces=SIXTEEN)
    table.miss(0, 2)
    for _ in range(8):
        table.miss(4, 6)
    table.keep(1, 0)
    assert "Remembered from 9 turns ago!" in heard(table)[-1]


def test_a_solo_record_is_told_only_when_it_is_beaten():
    table = dealt("Ada", faces=FACES[:4])
    table.keep(0, 1)
    table.keep(2, 3)
    assert "new record" in heard(table, solo={2: SoloResult(3, 1.0)})[-1]
    assert "new record" not in heard(table, solo={2: SoloResult(2, 1.0)})[-1]


def test_it_says_the_familys_name_for_a_picture_once_it_is_won_and_never_a_made_up_one():
    table = dealt(faces=("pig", "pig", "p2", "p2", "pony", "pony", "p4", "p4"), game=GameKind.PICTURES)
    table.miss(0, 4)
    table.keep(2, 3)
    assert not any(name in " ".join(heard(table)) for name in ("pig", "pony", "p2"))
    table.keep(0, 1)
    assert "pig" in heard(table)[-1]
