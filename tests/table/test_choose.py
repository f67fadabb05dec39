"""Which of the things that look like cards are the deal."""

from dataclasses import replace

import numpy as np
import pytest

from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.table.choose import Deal, choose_deal
from companion.table.deal import DealWatch
from companion.table.eyes import Eyes
from companion.table.halves import join_halves
from companion.table.missing import missing_cards
from companion.table.pattern import Pattern
from companion.table.pointing import card_at
from companion.table.track import middle, one_card, size
from companion.vision.deck_back import DeckBack
from companion.vision.edges import snap
from companion.vision.finder import Finder, Found
from companion.vision.inspector import Inspected, Inspector

IMAGE = np.random.default_rng(0).integers(0, 255, (600, 800, 3), np.uint8)


def thing(x, y, design=0, score=0.9999, proposed=0.99):
    corners = (np.array([[-30, -42], [30, -42], [30, 42], [-30, 42]]) + np.array([x, y])).astype(np.float32)
    return Inspected(corners, score, np.ones((8, 8)), np.eye(48)[design], 25.0, proposed)


CARDS = [thing(250 + 80 * column, 200 + 110 * row) for row in range(2) for column in range(4)]


def chosen(founds):
    return sorted(middle(card.corners) for card in choose_deal(IMAGE, founds).cards)


def test_the_tiles_of_a_floor_are_no_cards_however_many():
    tiles = [thing(x, y, 1, 0.9, 0.6) for x in range(35, 800, 65) for y in (45, 450, 555)]
    assert chosen(tiles + CARDS) == chosen(CARDS)
    assert choose_deal(IMAGE, tiles) is None


def test_an_outline_across_two_cards_is_none():
    assert chosen([thing(290, 210, score=0.99), *CARDS]) == chosen(CARDS)


@pytest.mark.parametrize(("cosine", "cards"), [(1.0, 9), (0.8, 8)])
def test_a_very_faint_outline_is_a_card_only_if_it_is_just_like_the_back(cosine, cards):
    faint = thing(570, 200, score=0.6, proposed=0.25)
    design = cosine * np.eye(48)[0] + (1 - cosine**2) ** 0.5 * np.eye(48)[1]
    assert len(chosen([*CARDS, replace(faint, design=design)])) == cards


def test_the_box_beside_the_layout_is_no_card():
    assert len(chosen([*CARDS, thing(760, 550)])) == len(CARDS)


def test_a_pattern_is_known_again_but_never_explains_a_clear_card():
    pattern = Pattern([thing(0, 0, 1, 0.9, 0.6)])
    assert pattern.explains(thing(100, 0, 1, 0.95, 0.7))
    assert not pattern.explains(thing(100, 0, 2, 0.95, 0.7))
    assert not pattern.explains(thing(100, 0, 1))


@pytest.fixture(scope="module")
def dealt():
    eyes = Eyes(Finder(), Inspector(), None)
    image = (
        Film(Scenario(seed=3, options=GameOptions(("Ann", "Ben"), GameKind.EXTREME), cards=21))
        .frame_at(0.0)
        .image
    )
    return eyes, image, choose_deal(image, eyes.survey(image, None))


def test_the_rest_of_a_deal_is_found_by_its_back(dealt):
    eyes, image, deal = dealt
    assert len(deal.cards) == 21
    assert missing_cards(eyes, image, deal) == []
    found = missing_cards(eyes, image, replace(deal, cards=deal.cards[3:]))
    assert [sum(one_card(a.corners, b.corners) for b in found) for a in deal.cards[:4]] == [1, 1, 1, 0]


def test_a_card_that_is_pointed_at_is_outlined(dealt):
    eyes, image, deal = dealt
    card = snap(image, snap(image, deal.cards[0].corners))
    outline = snap(image, card_at(eyes, image, middle(card + 5)).corners)
    assert np.linalg.norm(outline[:, None] - card, axis=2).min(axis=1).max() < 8


def test_a_tidy_layout_is_not_one_large_card():
    image = Film.seeded(406, GameKind.MEMORY, 1.0).frame_at(0.0).image
    assert len(choose_deal(image, Eyes(Finder(), Inspector(), None).survey(image, None)).cards) == 12


def test_finely_printed_backs_that_nearly_touch_are_told_apart():
    image = Film.seeded(3027, GameKind.MEMORY, 1.0).frame_at(0.0).image
    watch = DealWatch(Eyes(Finder(), Inspector(), None))
    deal = next(filter(None, (watch.see(time / 2, image) for time in range(10))))
    assert len(deal.cards) >= 13


class Credulous:
    """An inspector to which every outline is a card."""

    def inspect(self, image, quads):
        return [replace(thing(0, 0), corners=corners) for corners in quads]


def proposal(x, y, zoom=1.0):
    return Found((thing(0, 0).corners * zoom + (x, y)).astype(np.float32), 0.99, np.ones((8, 8)))


def test_an_outline_that_is_mostly_outside_the_picture_is_no_card():
    cards = Eyes(None, Credulous(), None).confirm(IMAGE, [proposal(0, 100), proposal(20, 300)])
    assert [middle(card.corners) for card in cards] == [(20, 300)]


@pytest.mark.parametrize(("usual", "width"), [(60, 60), (90, 90), (np.inf, 90)])
def test_the_larger_outline_is_the_card_unless_the_deck_is_smaller(usual, width):
    proposals = [proposal(300, 300), proposal(300, 300, 1.5)]
    (card,) = Eyes(None, Credulous(), None).confirm(IMAGE, proposals, usual)
    assert size(card.corners) == pytest.approx(width)


@pytest.mark.parametrize(("halved", "cards"), [(True, 9), (False, 10)])
def test_two_halves_are_one_card_but_two_cards_that_touch_are_not(halved, cards):
    if halved:
        two = [replace(thing(0, 0), corners=thing(0, 0).corners * (1, 0.5) + (570, y)) for y in (179, 221)]
    else:
        two = [thing(570, 200), thing(570, 284)]
    founds = CARDS + [replace(one, corners=one.corners.astype(np.float32)) for one in two]
    deal = Deal(tuple(founds), DeckBack(CARDS), ())
    assert len(join_halves(Eyes(None, Credulous(), None), IMAGE, deal, founds).cards) == cards


def test_a_deal_ends_although_its_faint_outlines_flicker():
    film, watch = Film.seeded(805), DealWatch(Eyes(Finder(), Inspector(), None))
    deals = (watch.see(time, film.frame_at(time).image) for time in (0.0, 0.6, 1.2, 1.8))
    assert len(next(filter(None, deals)).cards) == pytest.approx(30, abs=1)
