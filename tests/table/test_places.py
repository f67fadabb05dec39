"""What is made of the networks' answers about one place. Stand-ins give those answers."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.table.cards.belief import Belief
from companion.table.cards.places import Places, Question
from companion.table.cards.screen import Screen
from companion.table.cards.sides import SideBook, Sides
from companion.table.cards.track import Track
from companion.table.motion.footprints import Footprints
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import size
from companion.table.plane.shot import Shot
from companion.vision.back_bank import BackBank
from companion.vision.finder import Found
from companion.vision.place_net import Answer, Shows, card_square
from tests.table.staged import quad, sighting

PLACE, VISIBLE = quad(300, 240), np.ones((8, 8))
TABLE = np.full((480, 640, 3), (70, 110, 150), np.uint8)


def showing(design):
    """The table with one card, whose coarse print is drawn from that seed."""
    image, ink = TABLE.copy(), np.random.default_rng(design).integers(40, 250, (7, 5, 3), np.uint8)
    image[198:282, 270:330] = cv2.resize(ink, (60, 84), interpolation=cv2.INTER_NEAREST)
    return image


DEALT, OWN, FACE, OTHER_FACE = map(showing, range(4))


def square(image):
    return card_square(image, PLACE)


def look(
    image,
    showed=Shows.BACK,
    sides=None,
    shows=(0.1, 0.9, 0, 0),
    inspected=PLACE,
    outline=PLACE,
    visible=VISIBLE,
    before=DEALT,
    inspected_score=0.95,
    guessed=VISIBLE,
    others=(),
    bare=None,
    seconds=0.2,
):
    """At first the network says `shows`. Asked again, it knows a back that it is given."""

    def ask(image, queries, backs):
        alike = backs.distances(square(image)[None])[0] < 0.1
        return [Answer(PLACE, 1.0, VISIBLE, np.array((1, 0, 0, 0) if alike else shows), 0.0)]

    def follow(image, outlines, *_):
        return [Answer(outlines[0], sum(shows[:2]), guessed, np.array(shows), 0.0)]

    net = SimpleNamespace(follow=follow, ask=ask)
    inspector = SimpleNamespace(inspect=lambda *_: [Found(inspected, inspected_score, visible)])
    scene = Scene(0, before, 60)
    if bare is not None:
        scene.note_bare(bare, [PLACE])
    for time in np.arange(0.1, seconds + 0.01, 0.1):
        scene.see(time, thumbnail(image, scene.size))
    places = Places(net, inspector, BackBank([square(DEALT)], others), scene, Screen())
    question = Question(outline, showed, sides or Sides())
    return places.ask(Shot(0.2, image), [question], Layout([PLACE]), Footprints(scene, [PLACE]).mask)[0]


def test_a_back_that_is_unlike_the_deals_is_known_by_its_own_earlier_look():
    assert look(OWN)[1].face_up
    assert not look(OWN, sides=Sides(square(OWN)))[1].face_up
    assert look(FACE, sides=Sides(square(OWN)))[1].face_up


def test_a_back_is_known_out_of_focus():
    assert not look(cv2.GaussianBlur(OWN, (0, 0), 4), sides=Sides(square(OWN)))[1].face_up


def test_a_back_is_known_under_the_shadow_of_fingers():
    shaded = OWN.copy()
    shaded[:, 280:290] //= 2
    shaded[:, 305:315] //= 2
    assert not look(shaded, sides=Sides(square(OWN)), shows=(0.001, 0.999, 0, 0))[1].face_up


def test_the_sides_of_a_colourless_card_are_not_alike_for_that():
    face, back = (np.repeat(image[..., :1], 3, axis=2) for image in (FACE, OWN))
    assert look(face, sides=Sides(square(back)))[1].face_up


def test_a_face_stays_up_only_while_it_is_not_more_like_a_back_than_like_itself():
    sides, dim = Sides(None, square(FACE)), cv2.addWeighted(DEALT, 0.7, OWN, 0.3, 0)
    assert look(FACE, Shows.FACE, sides)[1].face_up
    assert look(OTHER_FACE, Shows.FACE, sides, (0, 1, 0, 0))[1].face_up
    assert not look(dim, Shows.FACE, sides)[1].face_up


@pytest.mark.parametrize(("arm", "width"), [(False, 60), (True, 84)])
def test_a_card_looks_much_larger_only_in_a_hand(arm, width):
    image = FACE.copy()
    image[170:310, : 270 * arm] = 20
    _, seen = look(image, inspected=quad(300, 240, 1.4))
    assert (round(size(seen.outline)), seen.raised) == (width, arm)


@pytest.mark.parametrize("arm", [False, True])
def test_a_loose_outline_that_takes_in_a_bit_of_something_else_is_raised_only_by_an_arm(arm):
    image, visible = FACE.copy(), VISIBLE.copy()
    image[170:310, : 270 * arm], visible[0, :4] = 20, 0
    assert look(image, inspected=quad(300, 240, 1.15), visible=visible)[1].raised == arm


@pytest.mark.parametrize(("seconds", "raised"), [(0.5, True), (3, False)])
def test_a_slightly_larger_card_beside_an_arm_is_held_unless_it_has_long_lain_still(seconds, raised):
    image = FACE.copy()
    image[170:310, :270] = 20
    _, seen = look(image, inspected=quad(300, 240, 1.15), seconds=seconds)
    assert (seen.raised, seen.rested) == (raised, pytest.approx(seconds, abs=0.2))


def test_the_cloth_that_a_face_leaves_is_bare_although_both_networks_half_see_a_card():
    assert look(TABLE, Shows.FACE, shows=(0, 0.6, 0.4, 0), inspected=quad(300, 240, 1.4)) == (True, None)


@pytest.mark.parametrize("card", [False, True])
def test_a_figure_of_the_cloth_that_a_card_has_partly_hidden_is_no_face(card):
    cloth = cv2.resize(np.random.default_rng(0).integers(0, 255, (30, 40, 3), np.uint8), (640, 480))
    before, now, beside = cloth.copy(), cloth.copy(), quad(330, 240)
    before[198:282, 270:330] = FACE[198:282, 270:330]
    if card:
        now[198:282, 300:360] = FACE[198:282, 270:330]
    _, seen = look(now, Shows.COVERED, shows=(0, 1, 0, 0), inspected=beside, outline=beside, before=before)
    assert (seen is not None) == card


@pytest.mark.parametrize(("box", "bare"), [(0, True), (280, True), (400, False)])
def test_a_back_has_not_left_if_a_box_has_come_before_it(box, bare):
    image = TABLE.copy()
    image[:, :box] = (160, 140, 130)
    assert look(image, shows=(0, 0, 1, 0)) == (bare, None)


def test_the_first_face_is_kept_until_the_card_lies_face_down_again():
    book, card = SideBook(), Track(PLACE, 0)
    book.dealt(DEALT, [card])
    kept = []
    for image, up in (FACE, True), (OTHER_FACE, True), (OWN, False), (OTHER_FACE, True):
        card.belief, card.sighting = Belief(up), sighting(PLACE, 1000 if up else 0.001)
        book.note(image, [card])
        kept.append(book.of(card))
    assert np.array_equal([one.back for one in kept], [square(DEALT)] * 2 + [square(OWN)] * 2)
    assert np.array_equal([kept[i].face for i in (0, 1, 3)], [square(FACE)] * 2 + [square(OTHER_FACE)])
    assert kept[2].face is None


def test_an_outline_that_has_grown_on_the_table_is_tried_at_the_size_of_a_card():
    grown = quad(300, 240, 1.7)
    assert size(look(DEALT, inspected=grown, outline=grown)[1].outline) == pytest.approx(60)


@pytest.mark.parametrize(
    ("inspected", "bare"),
    [(PLACE, False), (quad(312, 240), False), (quad(370, 240), True), (quad(300, 240, 1.4), True)],
)
def test_a_back_has_not_left_if_the_inspector_finds_a_card_in_its_place(inspected, bare):
    found_bare, seen = look(FACE, shows=(0, 0.3, 0.7, 0), inspected=inspected)
    assert (found_bare, bool(seen and seen.face_up)) == (bare, not bare)


@pytest.mark.parametrize(("face", "bare"), [(0.65, True), (0.9, False)])
def test_of_two_networks_that_disagree_about_a_new_face_the_surer_is_believed(face, bare):
    found_bare, seen = look(FACE, shows=(0, face, 1 - face, 0), inspected_score=0.2)
    assert (found_bare, seen is None) == (bare, bare)


@pytest.mark.parametrize("arm", [False, True])
def test_what_seems_to_lie_on_a_card_that_no_arm_reaches_is_put_to_the_inspector(arm):
    image = FACE.copy()
    image[170:310, : 270 * arm] = 20
    _, seen = look(image, shows=(0.3, 0.7, 0, 0), guessed=np.full((8, 8), 0.6))
    assert seen.plain != arm


@pytest.mark.parametrize("arm", [False, True])
def test_a_lost_figure_overrules_the_network_only_with_no_hand_beside_the_card(arm):
    image = FACE.copy()
    image[170:310, : 270 * arm] = 20
    assert look(image, shows=(0.85, 0.15, 0, 0), others=[square(DEALT)])[1].face_up != arm


def test_a_lost_figure_settles_what_the_network_is_unsure_of_even_beside_a_hand():
    image = FACE.copy()
    image[170:310, :270] = 20
    assert look(image, shows=(0.7, 0.3, 0, 0), others=[square(DEALT)])[1].face_up


@pytest.mark.parametrize("shows", [(0, 0.9, 0.1, 0), (0, 0, 0.1, 0.9), (1, 0, 0, 0)])
def test_the_cloth_that_a_face_leaves_is_known_from_before_the_deal_even_in_a_shadow(shows):
    cloth = cv2.resize(np.random.default_rng(0).integers(60, 255, (30, 40, 3), np.uint8), (640, 480))
    played, shaded = cloth.copy(), cloth.copy()
    played[198:282, 270:330] = FACE[198:282, 270:330]
    shaded[150:330, 230:370] = 0.7 * cloth[150:330, 230:370]
    assert not look(shaded, Shows.FACE, shows=shows, before=played)[0]
    assert look(shaded, Shows.FACE, shows=shows, before=played, bare=cloth) == (True, None)
    assert look(played, Shows.FACE, before=played, bare=cloth)[1].face_up


def test_a_back_that_lay_there_before_the_others_were_dealt_is_no_bare_table():
    bare, sighting = look(DEALT, shows=(1, 0, 0, 0), bare=DEALT)
    assert not bare and not sighting.face_up
