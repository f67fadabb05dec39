import math
import random
from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.review.perfect import Alike, Group, Opposites, expected_turns

Card = tuple[int, str]


def cards_of(groups: tuple[Group, ...]) -> list[Card]:
    colours = [
        " " * each.cards if isinstance(each, Alike) else "r" * each.red + "b" * each.black for each in groups
    ]
    return [(rank, colour) for rank, own in enumerate(colours) for colour in own]


def matches(one: Card, other: Card) -> bool:
    return one[0] == other[0] and (one[1] == " " or one[1] != other[1])


def play(order: list[Card]) -> int:
    """The turns of the player who forgets nothing, one after another."""
    known: list[Card] = []
    turns = 0
    while True:
        if pair := next((two for two in combinations(known, 2) if matches(*two)), None):
            known.remove(pair[0])
            known.remove(pair[1])
        elif not order or len(order) + len(known) < 2:
            return turns
        else:
            first = order.pop()
            if partner := next((card for card in known if matches(card, first)), None):
                known.remove(partner)
            elif order and matches(first, order[-1]):
                order.pop()
            else:
                known += [first, *([order.pop()] if order else [])]
        turns += 1


def rank_recurrence() -> Callable[[tuple[int, ...]], float]:
    """Over the unseen cards of each rank. Where that number is odd, one card of the rank is known."""

    def less(unseen: tuple[int, ...], rank: int) -> tuple[int, ...]:
        return tuple(count - (index == rank) for index, count in enumerate(unseen))

    @cache
    def turns(unseen: tuple[int, ...]) -> float:
        total = 0.0
        for first, count in enumerate(unseen):
            rest = less(unseen, first)
            if count % 2:
                total += count * (1 + turns(tuple(sorted(rest))))
            elif count:
                for second, others in enumerate(rest):
                    if others:
                        taken_next = second != first and others % 2
                        after = turns(tuple(sorted(less(rest, second))))
                        total += count * others / sum(rest) * (1 + taken_next + after)
        return total / max(1, sum(unseen))

    return turns


@pytest.mark.parametrize(
    ("pairs", "turns"), [(1, 1), (2, 8 / 3), (3, 13 / 3), (8, 12.392985), (26, 41.443524)]
)
def test_unique_pairs_give_the_known_figures(pairs, turns):
    assert expected_turns((Alike(2),) * pairs) == pytest.approx(turns, abs=1e-6)


def test_two_decks_of_unique_pairs_come_near_velleman_and_warrington():
    formula = (3 - 2 * math.log(2)) * 52 + 7 / 8 - 2 * math.log(2)
    assert expected_turns((Alike(2),) * 52) == pytest.approx(formula, abs=0.002)


@pytest.mark.parametrize("sizes", [(4,) * 4, (4,) * 13, (2, *(4,) * 6), (8, 8, 8), (2, 2, 4, 6)])
def test_matching_on_rank_agrees_with_the_recurrence_over_states(sizes):
    assert expected_turns(tuple(map(Alike, sizes))) == pytest.approx(rank_recurrence()(sizes))


small_groups = st.lists(
    st.builds(Alike, st.integers(1, 5)) | st.builds(Opposites, st.integers(0, 3), st.integers(1, 3)),
    max_size=4,
).filter(lambda groups: sum(group.cards for group in groups) <= 7)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(small_groups)
def test_small_decks_agree_with_playing_every_deal(groups):
    every_deal = set(permutations(cards_of(groups)))
    assert expected_turns(tuple(groups)) == pytest.approx(fmean(play(list(deal)) for deal in every_deal))


@pytest.mark.parametrize(
    "groups",
    [
        (Alike(4),) * 13,
        (Alike(8),) * 13,
        (*(Alike(4),) * 12, Alike(3), Alike(1), Alike(2)),
        (Opposites(2, 2),) * 13,
        (*(Opposites(4, 4),) * 13, Alike(4)),
    ],
    ids=["rank", "two decks", "lost cards and jokers", "zebra", "two decks zebra with jokers"],
)
def test_whole_decks_agree_with_simulation(groups):
    rng, cards = random.Random(1), cards_of(groups)
    games = [play(rng.sample(cards, len(cards))) for _ in range(600)]
    assert expected_turns(groups) == pytest.approx(fmean(games), abs=4 * stdev(games) / math.sqrt(len(games)))
