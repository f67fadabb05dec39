"""It needs the extra `train`."""

from itertools import product

import pytest

torch = pytest.importorskip("torch")

from companion.training.augment import mirrored, mirrored_corners  # noqa: E402


@pytest.mark.parametrize("symmetry", list(product([False, True], repeat=3)))
def test_mirrored_corners_lie_on_the_mirrored_picture_and_start_at_its_top_left(symmetry):
    corners = torch.tensor([[-3, -4], [2, -2], [4, 1], [-1, 3]])
    picture = torch.zeros(1, 9, 9)
    picture[0, corners[:, 1] + 4, corners[:, 0] + 4] = 1
    x, y = mirrored_corners(corners.float(), symmetry).long().T
    assert mirrored(picture, symmetry)[0, y + 4, x + 4].tolist() == [1] * 4
    assert (x.sign().tolist(), y.sign().tolist()) == ([-1, 1, 1, -1], [-1, -1, 1, 1])
