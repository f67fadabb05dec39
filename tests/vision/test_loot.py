import cv2
import numpy as np
import pytest

from companion.referee.evidence import SURELY_DIFFER
from companion.referee.piles import SMALL_DOUBT, SURE_FIT
from companion.simulate.art.optics import blur, tone
from companion.simulate.art.paint import filled
from companion.training.pictures_art import Camera, doodle, loot_deck
from companion.vision.geometry import straighten
from companion.vision.loot import LootAlbum
from companion.vision.loot_ground import SIDE, Ground
from companion.vision.loot_net import LootNet
from companion.vision.loot_pieces import part
from companion.vision.patch import cut, whole

CAMERA = Camera(card_width=70, slant_degrees=35, harsh=False)
TILE, CARD = (112, 224), (112, 174)


def shuffled_deck(rng, layout, size=CARD, pieces=21):
    deck = loot_deck(rng, [doodle(rng) for _ in range(21)], layout, size, pieces)
    return [deck[at] for at in rng.permutation(21)]


def mistakes(rng, deck):
    """Turn every card twice. The pairs that are judged wrongly the second time, and the names given."""
    album, wrong, names = LootAlbum(), set(), []
    for card, (_, picture) in enumerate(deck):
        album.look(card, *CAMERA.shoot(rng, picture))
    for card, (pieces, picture) in enumerate(deck):
        seen = album.look(card, *CAMERA.shoot(rng, picture))
        names.append(set(seen.name.split("+")))
        for other, (others, _) in enumerate(deck):
            if other != card and (seen.likeness.get(other, 0) > 0.5) != bool(pieces & others):
                wrong.add(frozenset((card, other)))
    return wrong, names


@pytest.mark.parametrize(
    ("layout", "size", "pieces"), [("halves", TILE, 21), ("halves", CARD, 7), ("diagonal", CARD, 21)]
)
def test_all_pairs_of_a_deck_are_judged_rightly_and_every_piece_has_one_name(layout, size, pieces):
    rng = np.random.default_rng(1)
    wrong, names = mistakes(rng, shuffled_deck(rng, layout, size, pieces))
    assert wrong == set()
    assert len(set().union(*names)) == pieces


@pytest.mark.parametrize("layout", ["frame", "scene", "thief"])
def test_what_all_cards_share_is_discounted(layout):
    rng = np.random.default_rng(2)
    wrong, _ = mistakes(rng, shuffled_deck(rng, layout))
    assert len(wrong) <= 3


def test_loot_that_is_faintly_printed_is_matched():
    rng = np.random.default_rng(7)
    deck = [(pieces, tone(card, 1, haze=0.55)) for pieces, card in shuffled_deck(rng, "diagonal")]
    assert mistakes(rng, deck)[0] == set()


@pytest.mark.parametrize("layout", ["halves", "scene", "thief"])
def test_it_is_never_sure_with_only_three_cards_seen(layout):
    rng, album = np.random.default_rng(3), LootAlbum()
    for card, (_, picture) in enumerate(shuffled_deck(rng, layout)[:3]):
        likeness = album.look(card, *CAMERA.shoot(rng, picture)).likeness
        assert len(likeness) == card
        assert all(0.1 < chance < 0.9 for chance in likeness.values())


def album_of_a_chain(rng):
    """An album that knows cards 0 to 5, each sharing a piece with the next, and the deck."""
    deck, album = loot_deck(rng, [doodle(rng) for _ in range(21)], "halves", TILE), LootAlbum()
    for card in range(6):
        image, found = CAMERA.shoot(rng, deck[card][1])
        album.recall(card, straighten(image, found.corners, (80, 160)))
    return album, deck


def test_a_fingertip_that_was_overlooked_is_no_loot():
    rng = np.random.default_rng(4)
    album, deck = album_of_a_chain(rng)
    for x in (0, 111):
        picture = deck[6][1].copy()
        cv2.circle(picture, (x, 112), 20, (70, 100, 170, 255), -1)
        assert album.look(6, *CAMERA.shoot(rng, picture)).likeness[5] > 0.85
        album.forget(6)


def pieces_of(picture):
    paper = filled(TILE, (230, 240, 240))
    ground = Ground([cut(paper, whole(paper), SIDE)] * 3)
    card = ground.register(cut(picture, whole(picture), SIDE))
    return part(card, LootNet().ink(card, ground), ground).pieces


def test_a_part_of_the_loot_that_lies_along_the_edge_is_kept():
    def boat(top):
        card = filled(TILE, (230, 240, 240))
        cv2.rectangle(card, (20, top), (92, top + 18), (200, 120, 40, 255), -1)
        cv2.fillPoly(card, [np.array([(24, top + 28), (88, top + 28), (56, top + 70)])], (30, 140, 240, 255))
        return cv2.circle(card, (56, 175), 25, (60, 160, 60, 255), -1)

    for top in (16, 34):
        assert any((piece[..., 0] - piece[..., 2]).max() > 80 for piece in pieces_of(boat(top)))


def test_pieces_that_touch_in_the_middle_are_not_parted_at_a_gap_within_one():
    card = cv2.rectangle(filled(TILE, (230, 240, 240)), (30, 24), (82, 62), (30, 140, 240), -1)
    cv2.rectangle(card, (30, 80), (82, 108), (200, 120, 40), -1)
    cv2.fillPoly(card, [np.array([(44, 108), (68, 108), (90, 190), (22, 190)])], (60, 160, 60))
    (sailing,) = [piece for piece in pieces_of(card) if (piece[..., 2] - piece[..., 0]).max() > 100]
    assert (sailing[..., 0] - sailing[..., 2]).max() > 80


@pytest.mark.parametrize("trouble", ["half hidden", "blank"])
def test_a_card_that_cannot_be_made_out_does_not_surely_differ(trouble):
    rng = np.random.default_rng(5)
    album, deck = album_of_a_chain(rng)
    image, found = CAMERA.shoot(rng, filled(TILE, (230, 240, 240)) if trouble == "blank" else deck[12][1])
    if trouble == "half hidden":
        found.visible[4:] = 0
    likeness = album.look(12, image, found).likeness
    assert all(0.05 < likeness[other] <= 0.5 for other in range(6))


def test_loot_that_passes_for_a_finger_hides_nothing():
    rng = np.random.default_rng(5)
    album, deck = album_of_a_chain(rng)
    image, found = CAMERA.shoot(rng, deck[6][1])
    found.visible[2:6, 2:6] = 0
    assert album.look(6, image, found).quality > 0.8


def test_a_blurred_look_counts_for_less():
    rng = np.random.default_rng(5)
    album, deck = album_of_a_chain(rng)
    image, found = CAMERA.shoot(rng, deck[6][1])
    assert album.look(6, blur(image, 4), found).quality < 0.75 * album.look(6, image, found).quality


def test_a_forgotten_card_matches_nothing():
    rng = np.random.default_rng(6)
    album, deck = album_of_a_chain(rng)
    album.forget(5)
    assert 5 not in album.look(6, *CAMERA.shoot(rng, deck[6][1])).likeness


def test_a_scene_that_is_half_learnt_names_a_victim_but_asks_for_no_cards_back():
    rng, album, chances = np.random.default_rng(2), LootAlbum(), []
    for card, (_, picture) in enumerate(shuffled_deck(rng, "scene")[:10]):
        chances += album.look(card, *CAMERA.shoot(rng, picture)).likeness.values()
    assert SURELY_DIFFER < min(chances) < SMALL_DOUBT
    assert max(chances) > SURE_FIT
