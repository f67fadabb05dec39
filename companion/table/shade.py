"""The overall colour of a deck's backs, which tells them from the tiles of a floor.

The learned back asks only whether a card shows ink that the back has not. A bare tile shows none.
"""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Array, Quad
from companion.table.scene import Scene

# A third brighter or darker than every back that is known, in any colour.
OTHER_SHADE = 28


class BackShades:
    def __init__(self, scene: Scene, backs: Sequence[Quad]) -> None:
        self._shades = np.array([_shade(scene, scene.reference, corners) for corners in backs])

    def fit(self, scene: Scene, corners: Quad) -> bool:
        gaps = np.abs(self._shades - _shade(scene, scene.current, corners)).max(axis=1)
        return bool(gaps.min() <= OTHER_SHADE)


def _shade(scene: Scene, picture: Array, corners: Quad) -> Array:
    pixels = picture[scene.window(scene.outline(corners, 0.5))].reshape(-1, 3)
    return np.asarray(np.median(pixels, axis=0)) if len(pixels) else np.zeros(3)
