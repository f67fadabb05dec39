"""The overall colour of a deck's backs, which tells them from the tiles of a floor.

The learned back asks only whether a card shows ink that the back has not. A bare tile shows none.
"""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Array, Quad
from companion.table.scene import Scene

# A third brighter or darker than the backs, in any colour.
OTHER_SHADE = 28


def shade(scene: Scene, picture: Array, corners: Quad) -> Array:
    pixels = scene.within(picture, corners)
    return np.sort(pixels, axis=0)[len(pixels) // 2].astype(int) if len(pixels) else np.zeros(3, int)


def usual_shade(scene: Scene, backs: Sequence[Quad]) -> Array:
    """The median in the reference, because a back in glare is as pale as any tile."""
    return np.asarray(np.median([shade(scene, scene.reference, corners) for corners in backs], axis=0))


def shades_agree(one: Array, other: Array) -> bool:
    return bool(np.abs(one - other).max() <= OTHER_SHADE)
