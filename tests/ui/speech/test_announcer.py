from dataclasses import replace
from functools import partial
from itertools import pairwise

from companion.referee.corrections import AddTurn, Pause, SetWhoseTurn
from companion.referee.game import Result
from companion.rules.options import GameKind, GameOptions
from companion.ui.speech.announcer import announce, announce_sight
from tests.ui.staging import FACES, LOOT, StagedGame


def dealt(*players: str, faces=FACES, **rules) -> StagedGame:
    table = StagedGame(GameOptions(players or ("Ada", "Ben"), **rules), faces)
    table.deal()
    return table


def spoken(sentences) -> str:
    return " ".join(sentence.text for sentence in sentences)


def heard(table: StagedGame, by_hand: bool = False) -> list[str]:
    news = (spoken(announce(*states, by_hand)) for states in pairwise([None, *table.games]))
    return [text for text in news if text]


def test_speech_alone_carries_a_game():
    table = dealt()
    table.keep(0, 1)
    table.miss(2, 4)
    table.keep(2, 3)
    table.keep(4, 5)
    story = " ".join(heard(table))
    assert story.startswith(
        "Deal the cards, face down. I see 6 cards. Let’s play! Ada’s turn. A pair for Ada! Ada again. "
        "No pair. Ben’s turn. A pair for Ben! Ben again. A pair for Ben! That makes 2."
    )
    assert story.endswith("Ben wins! 2 pairs.")


def test_a_provisional_call_changes_without_a_word_but_the_turn_is_told():
    table = dealt()
    table.miss(0, 1)
    assert heard(table)[-2:] == ["A pair for Ada! Ada again.", "Ben’s turn."]


def test_an_unsure_call_waits():
    table = dealt()
    table.miss(0, 2)
    before, sure = table.games[1], table.games[-1]
    unsure_round = replace(sure.rounds[0], turns=(replace(sure.turns[0], sure=False),))
    unsure = replace(sure, rounds=(unsure_round,))
    assert announce(before, unsure) == ()
    assert spoken(announce(unsure, sure)) == "No pair. Ben’s turn."


def test_a_foul_is_told_once_with_whose_turn_it_is():
    table = dealt()
    table.keep(0, 2)
    table.games.append(table.game)
    assert [text for text in heard(table) if "Oops" in text] == [
        "Oops, those two don’t match. Please put them back, Ada. Ben’s turn."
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
    assert spoken(announce(None, table.game)) == "Ben’s turn."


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
    assert heard(table)[-1].endswith("Ben’s turn.")
    table.miss(0, 2)
    table.keep(0, 1)
    table.keep(2)
    assert heard(table)[-1].endswith("Ben is the master thief! 2 bags of loot.")


def test_a_game_by_hand_waits_for_no_deal():
    table = StagedGame(GameOptions(("Ada", "Ben")))
    table.correct(partial(AddTurn, result=Result.MISS))
    assert heard(table, by_hand=True) == ["Ada’s turn.", "No pair. Ben’s turn."]


def test_losing_and_finding_the_table():
    game = dealt().game
    assert announce_sight(True, True, game) == ()
    assert "can’t see" in spoken(announce_sight(True, False, game))
    assert spoken(announce_sight(False, True, game)) == "I can see the table again. Ada’s turn."
