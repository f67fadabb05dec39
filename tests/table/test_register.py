import cv2
import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.table.register import register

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
    assert error(register(ROWS, list(truth[:-2]), None, any_view=False), truth) < 8


def test_another_camera_is_fitted_only_on_request():
    truth = moved(100, 1.5, 300, 200)
    assert register(ROWS, list(truth), None, any_view=False).matched < len(ROWS) / 2
    assert error(register(ROWS, list(truth), None, any_view=True), truth) < 2


def test_nothing_found_is_no_move():
    fit = register(ROWS, [], None, any_view=True)
    assert fit.matched == 0
    assert np.array_equal(fit.warp, np.eye(3))
