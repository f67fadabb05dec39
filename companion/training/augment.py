"""Changes to a batch that make more of the rendered examples, on whichever device holds them."""

import numpy as np
from torch import Tensor

from companion.simulate.art.paint import Rng
from companion.training.layers import as_input, beside

Symmetry = tuple[bool, bool, bool]
"""One of a square's eight: whether it is mirrored across, then down, then about its diagonal."""


def any_symmetry(rng: Rng) -> Symmetry:
    across, down, diagonal = (rng.random(3) < 0.5).tolist()
    return across, down, diagonal


def mirrored(planes: Tensor, symmetry: Symmetry) -> Tensor:
    """Rows and columns are the second and third axes."""
    across, down, diagonal = symmetry
    planes = planes.flip([2] * across + [1] * down)
    return planes.transpose(1, 2).contiguous() if diagonal else planes


def mirrored_corners(offsets: Tensor, symmetry: Symmetry) -> Tensor:
    """The last two axes hold an x and a y for each corner, clockwise from the top left."""
    across, down, diagonal = symmetry
    order, signs = np.arange(4), np.array([-1 if across else 1, -1 if down else 1])
    for wanted, swapped in ((across, [1, 0, 3, 2]), (down, [3, 2, 1, 0]), (diagonal, [0, 3, 2, 1])):
        order = order[swapped] if wanted else order
    offsets = offsets[..., order.tolist(), :] * beside(offsets, signs)
    return offsets.flip(-1) if diagonal else offsets


def recoloured(rng: Rng, images: Tensor, spread: float) -> Tensor:
    """`as_input`, with another exposure and white balance for each image."""
    count = len(images)
    gains = np.exp(rng.normal(0, spread, (count, 1, 1, 1)) + rng.normal(0, spread / 2, (count, 1, 1, 3)))
    return as_input((images * beside(images, gains)).clamp_(max=256))
