from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.referee.game import FoulKind, Result
from companion.rules.matching import is_pair
from companion.rules.options import GameKind, GameOptions, Match
from companion.simulate.deck import playing_cards
from companion.simulate.picture_decks import loot_cards, picture_cards
from companion.simulate.players import write_script
from companion.simulate.scenario import NAMES, Hazard, Scenario, draw_scenario

seeds = st.integers(0, 10**6)
quick = settings(max_examples=25, derandomize=True, deadline=None)


@pytest.mark.parametrize("match", [Match.RANK, Match.COLOUR, Match.ZEBRA, Match.IDENTICAL])
@pytest.mark.parametrize(("cards", "players"), [(4, 1), (52, 3), (104, 8)])
def test_memory_is_played_out_by_the_rules(match, cards, players):
    scenario = Scenario(5, GameOptions(NAMES[:players], match=match), cards)
    deck = playing_cards(scenario)
    (round_,) = write_script(scenario, deck).rounds
    due, left = 0, set(round_.cards)
    for move in round_.moves:
        assert move.player == due
        assert len(left & set(move.cards)) == 2
        assert is_pair(*(deck.cards[card].face for card in move.cards), match) == (move.result is Result.PAIR)
        if move.result is Result.PAIR:
            left -= set(move.cards)
        else:
            due = (due + 1) % players
    assert not left
    assert sum(round_.scores) == cards // 2


@quick
@given(seeds)
def test_memo_extreme_conserves_cards_and_ends_with_two_bags(seed):
    scenario = draw_scenario(seed, GameKind.EXTREME)
    scenario = replace(scenario, hazards=scenario.hazards - {Hazard.WRONG_LOOT})
    deck = loot_cards(scenario)
    script = write_script(scenario, deck)
    for index, round_ in enumerate(script.rounds):
        assert round_.moves[0].player == index % len(scenario.options.players)
        assert {deck.cards[card].pack for card in round_.cards} == {index % 2}
        holder = {}
        for move in round_.moves:
            assert not holder.keys() & set(move.cards)
            if len(move.cards) == 1:
                assert (move.foul is FoulKind.EARLY_STEAL) == (set(holder.values()) <= {move.player})
            if move.result is Result.STEAL:
                assert holder[move.handed_over] == move.named != move.player
                assert deck.match(move.cards[0], move.handed_over)
                assert move.named in move.could_be_from
                holder[move.handed_over] = move.player
            if move.result in (Result.PAIR, Result.STEAL):
                holder |= dict.fromkeys(move.cards, move.player)
        assert len(holder) == sum(round_.scores) == 21
    bags = Counter(player for round_ in script.rounds for player in round_.winners)
    assert set(script.winners) == {player for player, count in bags.items() if count == 2} != set()


def test_every_foul_occurs_and_nobody_plays_out_of_turn_before_the_seats_can_be_known():
    kinds = set()
    for seed in range(12):
        for kind, make_deck in ((GameKind.MEMORY, playing_cards), (GameKind.EXTREME, loot_cards)):
            cards = 21 if kind is GameKind.EXTREME else 24
            scenario = Scenario(
                seed,
                GameOptions(NAMES[:3], kind),
                cards,
                frozenset(Hazard) - {Hazard.STUDIED, Hazard.LEFT_UP},
                most_rounds=1,
            )
            moves = write_script(scenario, make_deck(scenario)).rounds[0].moves
            kinds |= {move.foul for move in moves}
            for index, move in enumerate(moves):
                if move.foul is FoulKind.OUT_OF_TURN:
                    turns = Counter(before.player for before in moves[:index] if before.result)
                    assert min(turns[player] for player in range(3)) >= 2
    assert kinds == {None, *FoulKind}


@pytest.mark.parametrize("cards", [4, 24, 84, 100])
@pytest.mark.parametrize("hazards", [frozenset(), frozenset({Hazard.LOOK_ALIKES})])
def test_each_picture_is_on_two_cards(cards, hazards):
    deck = picture_cards(Scenario(2, GameOptions(NAMES[:2], GameKind.PICTURES), cards, hazards))
    assert Counter(Counter(card.face for card in deck.cards).values()) == {2: cards // 2}
