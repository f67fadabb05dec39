"""The overall colour of a deck's backs, which tells them from the tiles of a floor.

The learned back asks only whether a card shows ink that the back has not. A bare tile shows none.
"""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Array, Quad
from companion.table.scene import Scene

# A third brighter or darker than the backs, in any colour.
OTHER_SHADE = 28


class BackShade:
    def __init__(self, scene: Scene, backs: Sequence[Quad]) -> None:
        # The median, because a back in glare is as pale as any tile.
        self._shade = np.median([_shade(scene, scene.reference, corners) for corners in backs], axis=0)

    def fit(self, scene: Scene, corners: Quad) -> bool:
        return bool(np.abs(self._shade - _shade(scene, scene.current, corners)).max() <= OTHER_SHADE)


def _shade(scene: Scene, picture: Array, corners: Quad) -> Array:
    pixels = picture[scene.window(scene.outline(corners, 0.5))].reshape(-1, 3)
    return np.asarray(np.median(pixels, axis=0)) if len(pixels) else np.zeros(3)
