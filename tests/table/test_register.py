import cv2
import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.table.plane.register import picture_turns, register

CARD = np.array([[-30, -42], [30, -42], [30, 42], [-30, 42]], np.float32)
GAPS = {2, 7, 8, 21}
ROWS = [CARD + np.float32([200 + 80 * (n % 6), 150 + 110 * (n // 6)]) for n in range(24) if n not in GAPS]


def moved(degrees, zoom, x, y):
    matrix = cv2.getRotationMatrix2D((400, 300), degrees, zoom)
    matrix[:, 2] += (x, y)
    return cv2.transform(np.stack(ROWS), matrix)


def error(fit, truth):
    return np.abs(cv2.perspectiveTransform(np.stack(ROWS), fit.warp) - truth).max()


@settings(max_examples=30, deadline=None, derandomize=True)
@example(1.0, 1.015625, 0.0, 1.0)
@given(st.floats(-5, 5), st.floats(0.95, 1.05), st.floats(-170, 170), st.floats(-120, 120))
def test_a_bump_is_found_even_when_it_shifts_the_rows_by_a_whole_card(degrees, zoom, x, y):
    truth = moved(degrees, zoom, x, y)
    assert error(register(ROWS, list(truth[:-2]), None, any_view=True), truth) < 8


def test_another_camera_is_fitted_only_on_request():
    truth = moved(100, 1.5, 300, 200)
    assert register(ROWS, list(truth), None, any_view=False).matched < len(ROWS) / 2
    assert error(register(ROWS, list(truth), None, any_view=True), truth) < 2


def test_a_camera_that_has_not_travelled_does_not_jump_by_a_card_to_fit_those_in_view():
    in_view = list(moved(0, 1, 80, 0))
    assert register(ROWS, in_view, None, any_view=False).moved_card_widths < 0.1


def test_nothing_found_is_no_move():
    fit = register(ROWS, [], None, any_view=True)
    assert fit.matched == 0
    assert np.array_equal(fit.warp, np.eye(3))


def test_a_picture_that_turns_over_is_not_taken_for_a_nudge_although_the_rows_fit_both_ways():
    rows = [CARD + np.float32([200 + 80 * (n % 6), 135 + 110 * (n // 6)]) for n in range(1, 24)]
    upside_down = [np.float32((799, 599)) - card for card in rows]
    fit = register(rows, upside_down, None, any_view=False, turns=picture_turns((800, 600), (800, 600)))
    assert np.allclose(cv2.perspectiveTransform(np.stack(rows), fit.warp), upside_down)


def test_a_phone_that_is_stood_on_end_turns_its_picture_either_way():
    corner = np.zeros((1, 1, 2), np.float32)
    turned = [
        cv2.perspectiveTransform(corner, turn).tolist() for turn in picture_turns((800, 600), (600, 800))
    ]
    assert turned == [[[[599, 0]]], [[[0, 799]]]]


def test_the_grain_holds_the_camera_still_when_the_only_cards_in_view_are_piles():
    piles = [card + np.float32((250, 30)) for card in ROWS[:2]]
    fit = register(ROWS[:4], piles, lambda warp: float(np.allclose(warp, np.eye(3))), any_view=True)
    assert fit.moved_card_widths == 0


def test_round_cards_are_fitted_although_their_outlines_stay_upright():
    square = np.sign(CARD) * 35
    middles, truth = np.mean(ROWS, axis=1), moved(40, 1, 30, 20).mean(axis=1)
    known, found = ([square + middle for middle in each] for each in (middles, truth))
    assert register(known, found, None, any_view=True).matched < len(ROWS) / 2
    fit = register(known, found, None, any_view=True, round_cards=True)
    assert np.abs(cv2.perspectiveTransform(middles[None], fit.warp) - truth).max() < 5


def test_three_cards_are_enough_to_follow_a_slanted_camera_that_is_carried_round_the_table():
    known = np.stack([ROWS[0], ROWS[4], ROWS[14]])
    slant, turn = np.diag([1, 0.55]), cv2.getRotationMatrix2D((0, 0), 25, 1)[:, :2]
    before, after = (np.float32(known @ view.T) for view in (slant, slant @ turn))
    fit = register(list(before), list(after), None, any_view=True)
    assert np.abs(cv2.perspectiveTransform(before, fit.warp) - after).max() < 2


def test_a_picture_that_turns_as_the_phone_is_knocked_is_turned_the_right_way():
    rows = [CARD + np.float32([200 + 80 * (n % 6), 135 + 110 * (n // 6)]) for n in range(2, 24)]
    turns = picture_turns((800, 600), (600, 800))
    found = cv2.perspectiveTransform(np.stack(rows), turns[1]) + np.float32((18, 12))
    fit = register(rows, list(found), None, any_view=False, turns=turns)
    assert np.allclose(cv2.perspectiveTransform(np.stack(rows), fit.warp), found, atol=1)
