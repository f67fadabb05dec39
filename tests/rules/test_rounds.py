import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cards import LOOT_DECK_CARDS
from companion.rules.extreme import ExtremeRound, Heist
from companion.rules.memory import MemoryRound
from companion.rules.options import GameKind, GameOptions
from companion.rules.round import IllegalMoveError

NAMES = tuple("ABCDEFGH")
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def extreme(players=2, cards=LOOT_DECK_CARDS, **house):
    return ExtremeRound.deal(GameOptions(NAMES[:players], GameKind.EXTREME, **house), range(cards))


def all_cards(state):
    return sorted(card for cards in (state.centre, *state.piles) for card in cards)


def replay(state, moves):
    for name, *arguments in moves:
        state = getattr(state, name)(*arguments)
    return state


def test_a_pair_plays_again_and_a_miss_passes():
    state = MemoryRound.deal(GameOptions(NAMES[:3]), range(6)).pair(0, 1)
    assert (state.to_play, state.scores) == (0, (1, 0, 0))
    assert state.miss().to_play == 1
    assert state.miss().pair(2, 3).leaders == (0, 1)


def test_the_handicap_takes_the_extra_turn_from_chosen_players_only():
    state = MemoryRound.deal(GameOptions(NAMES[:2], no_extra_turn=frozenset("A")), range(6)).pair(0, 1)
    assert state.to_play == state.pair(2, 3).to_play == 1


def test_memory_ends_when_nothing_left_matches():
    state = MemoryRound.deal(GameOptions(NAMES[:2]), (0, 1, 2, 4))

    def matches(a, b):
        return a // 2 == b // 2

    assert not state.is_over(matches)
    assert state.pair(0, 1).is_over(matches)


@pytest.mark.parametrize(
    "moves",
    [
        [("pair", 0, 0)],
        [("pair", 0, 1), ("pair", 1, 2)],
        [("steal", 0, 1, 5)],
        [("pair", 0, 1), ("steal", 2, 0, 5)],
        [("pair", 0, 1), ("miss",), ("steal", 2, 0, 1)],
        [("with_turn", 2)],
    ],
)
def test_illegal_moves_are_refused(moves):
    with pytest.raises(IllegalMoveError):
        replay(extreme(), moves)


def test_a_steal_wins_both_cards_and_the_turn_passes():
    state = extreme(3).pair(0, 1).steal(2, 0, 1)
    assert (state.piles, state.to_play) == (({0}, {1, 2}, set()), 2)


def test_by_house_rule_a_success_plays_again():
    assert extreme(success_plays_again=True).pair(0, 1).to_play == 0


def test_a_player_with_no_legal_move_is_skipped():
    assert extreme(cards=3).pair(0, 1).miss().to_play == 1


def test_bags_decks_and_the_start_move_on_and_a_win_can_be_shared():
    heist = Heist.begin(extreme(3).options)
    assert heist.deck == "blue"
    heist = heist.after((0, 1), started_by=0)
    assert (heist.bags, heist.starter, heist.deck, heist.master_thieves) == ((1, 1, 0), 1, "green", ())
    heist = heist.after((0, 1, 2), started_by=2)
    assert (heist.starter, heist.master_thieves) == (0, (0, 1))
    with pytest.raises(IllegalMoveError):
        heist.after((0,), 0)


@quick
@given(st.integers(1, 8), st.integers(1, 26), st.sets(st.integers(0, 7)), st.integers())
def test_memory_conserves_cards_and_replays_alike(players, pairs, handicapped, seed):
    rng = random.Random(seed)
    options = GameOptions(NAMES[:players], no_extra_turn=frozenset(NAMES[n % players] for n in handicapped))
    start = state = MemoryRound.deal(options, range(2 * pairs))
    moves = []
    while not state.is_over(lambda a, b: a ^ 1 == b):
        card = rng.choice(sorted(state.centre))
        moves.append(rng.choice([("miss",), ("pair", card, card ^ 1)]))
        state = replay(state, moves[-1:])
        assert all_cards(state) == list(range(2 * pairs))
    assert sum(state.scores) == pairs
    assert replay(start, moves) == state


@quick
@given(st.integers(2, 4), st.booleans(), st.integers(2, 60), st.integers())
def test_no_extreme_round_gets_stuck_however_the_loot_is_spread(players, again, pieces, seed):
    rng = random.Random(seed)
    loot = [set(rng.sample(range(pieces), 2)) for _ in range(LOOT_DECK_CARDS)]

    def matches(a, b):
        return bool(loot[a] & loot[b])

    start = state = extreme(players, success_plays_again=again)
    moves, idle = [], 0
    while not state.is_over(matches):
        assert state.can_move(state.to_play)
        wins = [("pair", a, b) for a, b in combinations(sorted(state.centre), 2) if matches(a, b)]
        wins += [
            ("steal", card, victim, held)
            for card in sorted(state.centre)
            for victim in state.victims(state.to_play)
            for held in sorted(state.piles[victim])
            if matches(card, held)
        ]
        idle = 0 if wins else idle + 1
        assert idle < players
        moves.append(rng.choice(wins) if wins else ("miss",))
        state = replay(state, moves[-1:])
        assert all_cards(state) == list(range(LOOT_DECK_CARDS))
    assert replay(start, moves) == state
