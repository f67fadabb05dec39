from functools import partial
from random import Random
from statistics import mean, stdev

import pytest

from companion.review.deck import groups_of
from companion.review.perfect import expected_turns
from companion.robot.levels import SPANS
from companion.robot.mind import PERFECT, remembered
from companion.rules.matching import is_pair
from companion.rules.options import Match
from tests.robot.bouts import CHILDREN, pictures, play, share_of_wins

TWELVE = [rank + suit for rank in "A23" for suit in "CDHS"]


@pytest.mark.parametrize("match", [Match.PLAYERS, Match.RANK, Match.COLOUR, Match.ZEBRA])
def test_a_perfect_memory_needs_the_turns_that_the_review_computes(match):
    faces, matches = (
        (pictures(6), str.__eq__) if match is Match.PLAYERS else (TWELVE, partial(is_pair, match=match))
    )
    rng = Random(1)
    turns = [play(faces, PERFECT, rng, matches=matches)[2] for _ in range(500)]
    error = stdev(turns) / len(turns) ** 0.5
    assert mean(turns) == pytest.approx(expected_turns(groups_of(faces, 12, match)), abs=3 * error)


def test_each_level_needs_fewer_turns_than_the_one_before():
    rng = Random(2)
    easy, medium, perfect = (
        mean(play(pictures(10), span, rng)[2] for _ in range(40)) for span in (*SPANS.values(), PERFECT)
    )
    assert easy > 1.3 * medium > 1.5 * perfect


def test_a_card_that_is_forgotten_stays_forgotten_until_it_is_seen_again():
    turned = list(range(40))
    minds = [remembered(turned[:count], 6.0, seed=3) for count in range(1, 41)]
    assert all(minds[card] <= minds[card - 1] | {card} for card in range(1, 40))
    assert 3 < len(minds[-1]) < 20


@pytest.mark.parametrize("age", CHILDREN)
def test_a_child_wins_about_half_of_a_thousand_games_against_the_adaptive_level(age):
    assert 0.4 < share_of_wins(CHILDREN[age], games=1000, seed=4, pairs=9) < 0.6
