import cv2
import numpy as np
import pytest

from companion.calibrate.advice import AdviceKind
from companion.calibrate.check import check_view


def table(width=64, left=110, cloth=(60, 110, 150), paper=235, face_up=()):
    """Eight cards with a white rim, and their corners."""
    image = np.full((360, 640, 3), cloth, np.uint8)
    height, quads = round(1.4 * width), []
    for number in range(8):
        x, y = left + number % 4 * 115, 50 + number // 4 * 150
        cv2.rectangle(image, (x, y), (x + width, y + height), (paper,) * 3, -1)
        if number in face_up:
            for corner in ((x + 4, y + 20), (x + width - 16, y + height - 6)):
                cv2.putText(image, "A", corner, cv2.FONT_HERSHEY_SIMPLEX, 0.6, (40, 40, 220), 2)
        else:
            cv2.rectangle(image, (x + 4, y + 4), (x + width - 4, y + height - 4), (150, 60, 40), -1)
        quads.append(np.float32([(x, y), (x + width, y), (x + width, y + height), (x, y + height)]))
    return image, quads


def problems(image, quads):
    return [advice.kind for advice in check_view(image, quads) if advice.is_problem]


def test_a_good_view_only_gets_its_count():
    image, quads = table()
    assert [advice.text for advice in check_view(image, quads[:6], covered=2)] == ["I see 8 cards."]
    assert [advice.text for advice in check_view(image, quads[:1])] == ["I see 1 card."]
    assert [advice.text for advice in check_view(image, [], covered=2)] == ["I see 2 cards."]


@pytest.mark.parametrize(
    "fine",
    [{"cloth": (10, 10, 10)}, {"cloth": (255, 255, 255)}, {"width": 45}, {"paper": 255, "face_up": (1, 6)}],
    ids=["black cloth", "white table", "smallest cards", "bright faces"],
)
def test_no_false_alarm(fine):
    assert problems(*table(**fine)) == []


def test_no_cards_and_no_light():
    image, _ = table()
    assert problems(image, []) == [AdviceKind.NO_CARDS]
    assert problems(image * 0, []) == [AdviceKind.TOO_DARK, AdviceKind.NO_CARDS]


def test_too_dark():
    image, quads = table()
    assert problems(image // 6, quads) == [AdviceKind.TOO_DARK]


def test_too_small():
    assert problems(*table(width=34)) == [AdviceKind.TOO_SMALL]


@pytest.mark.parametrize("zoom", [1, 3])
@pytest.mark.parametrize(("blur", "expected"), [(1.0, []), (3.5, [AdviceKind.BLURRED])])
def test_blur_is_judged_against_the_card_at_any_resolution_and_noise(zoom, blur, expected):
    image, quads = table()
    image = cv2.resize(cv2.GaussianBlur(image, (0, 0), blur), None, fx=zoom, fy=zoom)
    noisy = np.random.default_rng(0).normal(image, 4).clip(0, 255).astype(np.uint8)
    assert problems(noisy, [quad * zoom for quad in quads]) == expected


def test_glare():
    image, quads = table()
    cv2.circle(image, (257, 75), 45, (255, 255, 255), -1)
    assert problems(image, quads) == [AdviceKind.GLARE]


def test_cut_off_names_the_edge():
    (advice, _) = check_view(*table(left=-20))
    assert advice.text.startswith("2 cards are cut off by the picture’s edge (left).")
