"""What it takes to turn a card, or to count it as gone."""

from functools import reduce

import pytest

from companion.table.cards.belief import Belief


def after(*odds, moving=False):
    return reduce(lambda belief, one: belief.after_card(one, moving, moving=moving), odds, Belief())


@pytest.mark.parametrize(
    ("looks", "face_up"),
    [([1e9], False), ([1000] * 2, True), ([10] * 2, False), ([10] * 3, True), ([1.7] * 500, False)],
    ids=["one sure look", "two sure looks", "two fair looks", "three fair looks", "weak looks"],
)
def test_looks_add_up(looks, face_up):
    assert after(*looks).face_up == face_up


def test_a_card_in_motion_needs_more_looks():
    assert [after(*[1000] * looks, moving=True).face_up for looks in (2, 3)] == [False, True]


def test_doubt_fades_under_cover():
    belief = reduce(lambda belief, _: belief.after_cover(), range(10), after(1000))
    assert not belief.after_card(1000, held=False).face_up


def test_fair_looks_at_a_held_card_add_up_however_often_its_place_is_seen_bare():
    belief = Belief().after_bare_table(0.1)
    for _ in range(3):
        belief = belief.after_bare_table(0.1).after_bare_table(0.1).after_card(10, held=True)
    assert belief.face_up


def test_an_arm_only_pauses_the_time_for_which_a_card_is_gone():
    belief = Belief().after_bare_table(0.5).after_bare_table(0.5).after_cover()
    assert belief.after_bare_table(0.5).after_bare_table(0.25).gone_seconds == 0.75


def test_fair_looks_at_a_half_hidden_card_never_turn_it():
    assert not reduce(lambda belief, _: belief.after_card(15, False, cover=0.4), range(50), Belief()).face_up
