"""What is made of the networks' answers about one place. Stand-ins give those answers."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.table.cards.places import Places, Question
from companion.table.cards.screen import Screen
from companion.table.motion.footprints import Footprints
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import size
from companion.table.plane.shot import Shot
from companion.vision.deal_backs import DealBacks
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspected
from companion.vision.place_net import Answer, Shows, card_square
from tests.table.staged import quad

PLACE, VISIBLE = quad(300, 240), np.ones((8, 8))
TABLE = np.full((480, 640, 3), (70, 110, 150), np.uint8)


def showing(design):
    """The table with one card, whose coarse print is drawn from that seed."""
    image, ink = TABLE.copy(), np.random.default_rng(design).integers(40, 250, (7, 5, 3), np.uint8)
    image[198:282, 270:330] = cv2.resize(ink, (60, 84), interpolation=cv2.INTER_NEAREST)
    return image


DEALT, FACE = showing(0), showing(2)
DISC = cv2.circle(
    cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], (230,) * 3), (300, 240), 15, (40, 140, 230), -1
)


def square(image):
    return card_square(image, PLACE)


def look(
    image,
    showed=Shows.BACK,
    shows=(0.1, 0.9, 0, 0),
    inspected=PLACE,
    outline=PLACE,
    visible=VISIBLE,
    before=DEALT,
    inspected_score=0.95,
    guessed=VISIBLE,
    others=(),
    design=0,
    bare=None,
    seconds=0.2,
    sought=False,
    gaudy=False,
    at_first=None,
    lay=None,
):
    if gaudy:  # The table has the face's colours too.
        image, before = image.copy(), before.copy()
        image[:140, :140] = before[:140, :140] = cv2.resize(FACE[198:282, 270:330], (140, 140))

    def follow(image, outlines, *_):
        return [Answer(outlines[0], sum(shows[:2]), guessed, np.array(shows), 0.0)]

    net = SimpleNamespace(follow=follow)
    seen = Inspected(inspected, inspected_score, visible, np.eye(48)[design], 25.0)
    backs = DealBacks(None, others, DeckBack([replace(seen, design=np.eye(48)[0])]))
    first = iter([] if at_first is None else [replace(seen, corners=at_first, design=np.eye(48)[9])])
    inspector = SimpleNamespace(inspect=lambda *_: [next(first, seen)])
    scene = Scene(0, before, 60)
    if bare is not None:
        scene.note_bare(bare, [PLACE])
    for time in np.arange(0.1, seconds + 0.01, 0.1):
        scene.see(time, thumbnail(image, scene.size))
    places = Places(net, inspector, backs, scene, Screen())
    question = Question(outline, showed, sought, lay)
    return places.ask(Shot(0.2, image), [question], Layout([PLACE]), Footprints(scene, [PLACE]).mask)[0]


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


@pytest.mark.parametrize(
    ("inspected", "bare"),
    [(PLACE, False), (quad(312, 240), False), (quad(370, 240), True), (quad(300, 240, 1.4), True)],
)
def test_a_back_has_not_left_if_the_inspector_finds_a_card_in_its_place(inspected, bare):
    found_bare, seen = look(
        FACE, shows=(0, 0.3, 0.7, 0), inspected=inspected, inspected_score=0.99, gaudy=True
    )
    assert (found_bare, bool(seen and seen.face_up)) == (bare, not bare)


@pytest.mark.parametrize(
    ("showed", "face", "bare"),
    [
        (Shows.BACK, 0.6, True),
        (Shows.BACK, 0.85, False),
        (Shows.COVERED, 0.85, True),
        (Shows.COVERED, 0.97, False),
    ],
)
def test_a_face_whose_edges_are_not_seen_must_be_surer_where_no_back_lay(showed, face, bare):
    found_bare, seen = look(FACE, showed, shows=(0, face, 1 - face, 0), inspected_score=0.2, gaudy=True)
    assert (found_bare, seen is None) == (bare, bare)


def test_a_toy_with_clear_edges_is_no_face():
    assert look(FACE, Shows.COVERED, shows=(0, 0.25, 0, 0.75), inspected_score=0.995)[1] is None


@pytest.mark.parametrize("arm", [False, True])
def test_what_seems_to_lie_on_a_card_that_no_arm_reaches_is_put_to_the_inspector(arm):
    image = FACE.copy()
    image[170:310, : 270 * arm] = 20
    _, seen = look(image, shows=(0.3, 0.7, 0, 0), guessed=np.full((8, 8), 0.6))
    assert seen.plain != arm


@pytest.mark.parametrize(
    ("image", "shows", "face_up"),
    [
        (DISC, (0.85, 0.15, 0, 0), True),
        (DISC, (0.975, 0.025, 0, 0), False),
        (DEALT, (0.05, 0.95, 0, 0), False),
    ],
)
def test_the_picture_network_overrules_a_place_network_that_is_not_sure(image, shows, face_up):
    assert look(image, shows=shows, others=[square(DEALT)] * 2)[1].face_up == face_up


@pytest.mark.parametrize(
    ("shows", "inspected_score", "design", "card"),
    [
        ((0.99, 0, 0.01, 0), 0.6, 1, False),
        ((0.99, 0, 0.01, 0), 0.6, 0, True),
        ((0.3, 0, 0.7, 0), 0.99, 0, True),
    ],
    ids=["a figure of the cloth", "a faint back", "a plain back between others"],
)
def test_a_face_was_turned_down_if_edges_and_design_say_so(shows, inspected_score, design, card):
    bare, seen = look(DEALT, Shows.FACE, shows, before=FACE, inspected_score=inspected_score, design=design)
    assert (bare, seen is not None) == (not card, card)


@pytest.mark.parametrize("shows", [(0, 0.9, 0.1, 0), (0, 0, 0.1, 0.9), (1, 0, 0, 0)])
def test_the_cloth_that_a_face_leaves_is_known_from_before_the_deal_even_in_a_shadow(shows):
    cloth = cv2.resize(np.random.default_rng(0).integers(60, 255, (30, 40, 3), np.uint8), (640, 480))
    played, shaded = cloth.copy(), cloth.copy()
    played[198:282, 270:330] = FACE[198:282, 270:330]
    shaded[150:330, 230:370] = 0.7 * cloth[150:330, 230:370]
    assert not look(shaded, Shows.FACE, shows=shows, before=played)[0]
    assert look(shaded, Shows.FACE, shows=shows, before=played, bare=cloth) == (True, None)
    assert look(played, Shows.FACE, before=played, bare=cloth)[1].face_up


def test_a_face_has_not_left_a_place_that_is_unchanged_although_its_edges_are_elsewhere():
    def is_bare(before):
        return look(FACE, Shows.FACE, (0, 0.85, 0.15, 0), inspected=quad(300, 240, 1.6), before=before)[0]

    assert (is_bare(before=FACE), is_bare(before=showing(3))) == (False, True)


def test_the_gap_that_a_back_leaves_is_no_face_if_the_cloth_has_its_pattern_elsewhere():
    cloth = TABLE.copy()
    for x, y in np.ndindex(16, 12):
        cv2.circle(cloth, (40 * x, 40 * y), 11, (240,) * 3, -1)
    dealt, turned = cloth.copy(), cloth.copy()
    dealt[198:282, 270:330], turned[198:282, 270:330] = DEALT[198:282, 270:330], FACE[198:282, 270:330]
    assert look(cloth, before=dealt) == (True, None)
    assert look(turned, before=dealt)[1].face_up
    assert look(cloth, shows=(0, 1, 0, 0), before=dealt)[1].face_up


def test_a_slanted_white_face_is_no_dot_of_the_cloth_for_the_dark_that_shows_beside_it():
    cloth = np.full_like(TABLE, 30)
    for x, y in np.ndindex(7, 5):
        cv2.circle(cloth, (100 * x, 100 * y + 40), 41, (240,) * 3, -1)
    slanted = np.float32(cv2.boxPoints(((300, 240), (60, 84), 45)))
    face = cv2.fillPoly(cloth.copy(), [np.int32(slanted)], (240,) * 3)
    cv2.circle(face, (300, 240), 6, (40, 40, 200), -1)
    scene = Scene(0, cloth, 60)
    scene.see(0.1, thumbnail(face, scene.size))
    assert not scene.recurs(slanted, Footprints(scene, [slanted]).mask)


def test_a_back_that_lay_there_before_the_others_were_dealt_is_no_bare_table():
    bare, sighting = look(DEALT, shows=(1, 0, 0, 0), bare=DEALT)
    assert not bare and not sighting.face_up


@pytest.mark.parametrize(
    ("sought", "edges", "found"), [(True, 0.95, True), (True, 0.6, False), (False, 0.95, False)]
)
def test_what_may_be_a_biscuit_is_a_face_if_it_has_edges_and_a_back_has_left_from_beside_it(
    sought, edges, found
):
    shows = (0.03, 0.2, 0.02, 0.75)
    _, seen = look(DISC, Shows.COVERED, shows, before=TABLE, inspected_score=edges, sought=sought)
    assert bool(seen and seen.face_up and seen.surely_a_card) == found


@pytest.mark.parametrize(
    ("start", "gains", "face"),
    [(220, (0.6, 0.6, 0.6), False), (280, (0.6, 0.6, 0.6), True), (220, (0.4, 0.6, 0.9), True)],
    ids=["shadow", "grey figure", "coloured figure"],
)
def test_stripes_that_darken_a_plain_back_and_the_table_alike_are_no_picture(start, gains, face):
    plain = cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], (160, 220, 160))
    striped = plain.copy()
    for top in (215, 245):
        striped[top : top + 20, start:320] = striped[top : top + 20, start:320] * gains
    assert look(striped, before=plain, lay=PLACE)[1].face_up == face
    assert look(striped, before=plain, lay=PLACE + 15)[1].face_up  # No shadow moves a card.


@pytest.mark.parametrize(
    ("showed", "edges", "arm", "found"),
    [
        (Shows.BACK, 0.95, False, True),
        (Shows.BACK, 0.6, False, False),
        (Shows.BACK, 0.95, True, False),
        (Shows.FACE, 0.95, False, False),
    ],
)
def test_what_passes_for_bare_table_is_a_face_if_it_has_edges_and_a_back_was_left_there(
    showed, edges, arm, found
):
    image = cv2.rectangle(FACE.copy(), (330, 150), (640, 330), (200,) * 3, -1) if arm else FACE
    bare, seen = look(image, showed, (0, 0.04, 0.96, 0), inspected_score=edges, gaudy=True)
    assert (bare, bool(seen and seen.face_up)) == (not found, found)


@pytest.mark.parametrize(("image", "face"), [(DEALT, False), (FACE, True)], ids=["as it was", "changed"])
def test_a_back_that_has_long_lain_as_it_was_is_no_face_whatever_the_networks_say(image, face):
    assert look(image, seconds=2)[1].face_up == face


@pytest.mark.parametrize(
    ("dealt", "bare"), [(DEALT, True), (TABLE, False)], ids=["printed", "table's colour"]
)
def test_a_plain_table_that_is_as_before_the_deal_is_no_back_unless_the_backs_look_like_it(dealt, bare):
    assert look(TABLE, Shows.FACE, (0.99, 0, 0.01, 0), before=dealt, bare=TABLE)[0] == bare


@pytest.mark.parametrize(("visible", "bare"), [(1.0, True), (0.3, False)])
def test_a_place_is_not_bare_under_a_hand_that_has_rested_so_long_that_it_is_trusted(visible, bare):
    guessed = np.full((8, 8), visible)
    assert look(FACE, Shows.COVERED, (0, 0.7, 0.3, 0), inspected_score=0.1, guessed=guessed) == (bare, None)


@pytest.mark.parametrize(
    ("visible", "face"), [(1.0, False), (0.75, True), (0.2, False)], ids=["head", "in the fingers", "hair"]
)
def test_something_large_is_the_face_of_a_back_that_has_left_from_beside_it_only_if_it_is_held(visible, face):
    large, guessed = quad(300, 240, 1.4), np.full((8, 8), visible)
    shows = (0.03, 0.2, 0.02, 0.75)
    image = cv2.rectangle(DISC.copy(), (330, 150), (640, 330), (200,) * 3, -1)
    _, seen = look(image, Shows.COVERED, shows, large, large, before=TABLE, guessed=guessed, sought=True)
    assert bool(seen and seen.face_up) == face


@pytest.mark.parametrize(("picture", "face"), [(DEALT, False), (FACE, True)], ids=["back", "face"])
def test_a_back_that_goes_out_of_focus_is_no_face(picture, face):
    assert look(cv2.GaussianBlur(picture, (0, 0), 5))[1].face_up == face


def test_a_shadow_that_moves_along_a_plain_back_is_no_picture():
    plain = cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], (160, 220, 160))
    before, now = plain.copy(), plain.copy()
    before[205:235, 280:320] = 0.6 * plain[205:235, 280:320]
    now[240:300, 220:320] = 0.6 * plain[240:300, 220:320]
    assert not look(now, before=before)[1].face_up


@pytest.mark.parametrize("dotted", [False, True])
def test_a_figure_without_a_cards_edges_is_a_face_unless_the_table_has_its_colours(dotted):
    image, before = TABLE.copy(), cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], (160, 90, 40))
    for picture, middles in ((image, [(300, 240), (500, 100)]), (before, [(500, 100)])):
        for at in middles if dotted else middles[:-1]:
            cv2.circle(picture, at, 20, (40, 40, 200), -1)
    bare, seen = look(image, shows=(0, 0.15, 0.85, 0), before=before, inspected_score=0.02)
    assert (bare, bool(seen and seen.face_up)) == (dotted, not dotted)


def test_what_may_as_well_be_the_cloth_is_not_the_face_of_a_back_that_has_left_from_beside_it():
    assert look(DISC, Shows.COVERED, (0.05, 0.2, 0.3, 0.45), before=TABLE, sought=True)[1] is None


def test_a_shadow_is_known_on_a_cloth_so_vivid_that_one_of_its_colours_cannot_darken():
    plain = cv2.fillPoly(np.full_like(TABLE, (10, 230, 90)), [np.int32(PLACE)], (160, 170, 190))
    striped = plain.copy()
    striped[215:265, 220:320] = 0.6 * plain[215:265, 220:320]
    assert not look(striped, before=plain)[1].face_up


def test_a_grey_figure_that_is_darker_than_the_shadow_around_its_card_is_a_picture():
    plain = cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], (200, 200, 200))
    shaded = plain.copy()
    shaded[150:330, 220:380] = 0.85 * plain[150:330, 220:380]
    assert look(cv2.circle(shaded, (300, 240), 18, (110, 110, 110), -1), before=plain)[1].face_up


@pytest.mark.parametrize(("shows", "cover"), [((1, 0, 0, 0), 0), ((0.6, 0.4, 0, 0), 0.625)])
def test_a_sure_back_is_in_view_although_the_inspector_takes_its_checks_for_a_sleeve(shows, cover):
    visible = VISIBLE.copy()
    visible[:5] = 0
    _, seen = look(DEALT, Shows.FACE, shows, before=FACE, visible=visible)
    assert seen.found.cover == cover


def test_a_white_face_beside_a_shadow_is_no_grey_back_that_the_shadow_has_left():
    grey = cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], (130, 130, 130))
    turned = TABLE.copy()
    turned[150:330, 220:380] = 0.85 * TABLE[150:330, 220:380]
    assert look(cv2.fillPoly(turned, [np.int32(PLACE)], (215, 215, 215)), before=grey)[1].face_up


def test_a_face_that_is_as_it_was_in_other_light_has_not_been_taken():
    dimmed = FACE.copy()
    dimmed[150:330, 220:380] = 0.7 * FACE[150:330, 220:380]
    for now, taken in ((dimmed, False), (TABLE, True)):
        assert look(now, Shows.FACE, (0, 0.005, 0.995, 0), before=FACE)[0] == taken


def test_an_inspector_that_runs_on_to_a_stripe_around_a_sure_back_is_asked_again():
    bare, seen = look(DEALT, Shows.FACE, (1, 0, 0, 0), before=FACE, design=0, at_first=quad(300, 240, 1.35))
    assert not bare and seen.found.corners is PLACE


@pytest.mark.parametrize(
    ("colour", "bare"),
    [((70, 110, 150), True), ((60, 170, 40), False), ((36, 102, 24), False), ((120, 190, 110), False)],
    ids=["the table", "a back", "a back in shadow", "a back in glare"],
)
def test_a_plain_patch_in_the_colour_of_the_table_is_no_back_of_another_colour(colour, bare):
    green, now = (cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], one) for one in ((60, 170, 40), colour))
    assert look(now, Shows.FACE, (1, 0, 0, 0), before=FACE, others=[square(green)] * 4)[0] == bare


@pytest.mark.parametrize(
    ("back", "patch", "bare"),
    [
        ((90, 160, 235), (70, 110, 150), True),
        ((90, 160, 235), (48, 78, 108), False),
        ((105, 160, 215), (70, 110, 150), False),
    ],
    ids=["a tile", "a patch that stands out", "a back of the table's hue in less light"],
)
def test_a_little_of_another_hue_tells_a_patch_that_blends_in_from_a_back(back, patch, bare):
    dealt, now = (cv2.fillPoly(TABLE.copy(), [np.int32(PLACE)], one) for one in (back, patch))
    assert look(now, Shows.FACE, (1, 0, 0, 0), before=FACE, others=[square(dealt)] * 4)[0] == bare
