"""Which held cards may have been handed over."""

from types import SimpleNamespace

import pytest

from companion.referee.evidence import NO_IDEA
from companion.referee.flips import Card, Deal, Flip
from companion.referee.piles import SMALL_DOUBT, gather_clues
from companion.table.events import Place


@pytest.mark.parametrize(("twins_are_one", "fit"), [(True, NO_IDEA), (False, 0.05)])
def test_loot_without_a_twin_may_fit_unless_both_pieces_have_one(twins_are_one, fit):
    cards = [Card(number, number, Place(number, ())) for number in range(22)]
    for card in cards:
        card.flips.append(Flip(f"t{card.number}", card, 0.0, card.place, end=1.0))
    alike = [{0, 1}, {0, 2}] + [{1, 2}] * twins_are_one
    evidence = SimpleNamespace(chance=lambda a, b: 0.99 if {a.number, b.number} in alike else 0.05)
    assert gather_clues(cards[0].flips[0], 0, None, Deal(cards=cards), evidence, {}).fit(3) == fit


@pytest.mark.parametrize(("seen", "twins", "may_fit"), [(12, 2, False), (6, 2, True), (12, 5, True)])
def test_a_card_that_was_not_made_out_fits_none_that_has_both_its_twins(seen, twins, may_fit):
    cards = [Card(number, number, Place(number, ())) for number in range(seen)]
    for card in cards:
        card.flips.append(Flip(f"t{card.number}", card, 0.0, card.place, end=1.0))
    evidence = SimpleNamespace(chance=lambda a, b: 0.99 if a.number == 0 < b.number <= twins else 0.12)
    fit = gather_clues(cards[0].flips[0], 0, None, Deal(cards=cards), evidence, {}).fit(seen - 1)
    assert (fit > SMALL_DOUBT) == may_fit


@pytest.mark.parametrize(("seen", "fit"), [(21, 0.9), (15, 0.8)])
def test_a_likely_twin_is_sure_once_the_whole_deck_has_shown_no_better(seen, fit):
    cards = [Card(number, number, Place(number, ())) for number in range(seen)]
    for card in cards:
        card.flips.append(Flip(f"t{card.number}", card, 0.0, card.place, end=1.0))
    evidence = SimpleNamespace(chance=lambda a, b: 0.8 if a.number == 0 < b.number <= 2 else 0.05)
    assert gather_clues(cards[0].flips[0], 0, None, Deal(cards=cards), evidence, {}).fit(1) == fit


@pytest.mark.parametrize(("missed", "fit"), [([{0, 1}], 0.9), ([{0, 1}, {5, 6}], NO_IDEA)])
def test_the_only_two_pieces_of_the_deck_that_match_nothing_are_twins(missed, fit):
    cards = [Card(number, number, Place(number, ())) for number in range(21)]
    for card in cards:
        card.flips.append(Flip(f"t{card.number}", card, 0.0, card.place, end=1.0))
    alike = [pair for number in range(21) if (pair := {number, (number + 1) % 21}) not in missed]
    evidence = SimpleNamespace(chance=lambda a, b: 0.99 if {a.number, b.number} in alike else 0.05)
    assert gather_clues(cards[0].flips[0], 0, None, Deal(cards=cards), evidence, {}).fit(1) == fit
