"""Marks the loot on a card, given what the cards of its deck have in common.

The network knows no deck: any figure was loot in one example and part of the scene in the next.
"""

from pathlib import Path

import numpy as np

from companion.arrays import Array
from companion.vision.loot_ground import BLACK_LEVEL, GROUND_LEVEL, Ground, Registered
from companion.vision.onnx_model import Model

CHANNELS = 9
"""The card and the ground in three log colours each. Then how many cards agree with the ground, whether
that is enough, and what is seen of this card."""


def network_input(card: Registered, ground: Ground) -> Array:
    # Loot on a dark ground can be four times as bright as that.
    logs = np.log((np.dstack([card.pixels, ground.pixels]) + BLACK_LEVEL) / (GROUND_LEVEL + BLACK_LEVEL))
    masks = np.dstack([ground.agreement, ground.shared, card.seen])
    return np.dstack([140 + 75 * logs, 255 * masks]).round().clip(0, 255).astype(np.uint8)


class LootNet:
    def __init__(self, path: Path | None = None) -> None:
        self._model = Model("loot", path)

    def ink(self, card: Registered, ground: Ground) -> Array:
        """From 0 to 1 on loot that is in view."""
        return np.asarray(self._model.run(network_input(card, ground)[None])[0][0] * card.seen)
