"""The loot network, its examples and its losses."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, lay, pick
from companion.training.augment import any_symmetry, mirrored
from companion.training.layers import as_input, conv
from companion.training.library import Library
from companion.training.loop import Recipe
from companion.training.loot_decks import LootDeck
from companion.training.pictures_art import Camera
from companion.training.shards import Batch, Example
from companion.vision.geometry import straighten
from companion.vision.loot_ground import SIDE, Ground
from companion.vision.loot_net import CHANNELS, network_input
from companion.vision.patch import Patch, cut


class LootExamples:
    """Each is one card, on the ground that the app would learn from a few cards of its deck."""

    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._stamps = rng, library.stamps
        self._examples = self._decks()

    def __call__(self) -> Example:
        return next(self._examples)

    def _decks(self) -> Iterator[Example]:
        rng = self._rng
        while True:
            deck, known = LootDeck(rng, self._stamps), pick(rng, [1, 2, 2, 3, 3, 4, 4, 5, 7, 7, 7, 9, 11, 15])
            camera = Camera(rng.uniform(42, 90), 50, rng.uniform(0.008, 0.022), troubled=rng.random() < 0.6)
            harsh = pick(rng, [0.05, 0.05, 0.3, 1])
            looks = [
                self._look(replace(camera, harsh=rng.random() < harsh), *deck.card())
                for _ in range(known + 1)
            ]
            ground = Ground([patch for patch, _ in looks[:known]])
            for patch, mask in looks:
                card = ground.register(patch)
                yield {"image": network_input(card, ground), "loot": np.rot90(mask, card.quarter_turns)}

    def _look(self, camera: Camera, card: Image, mask: Array) -> tuple[Patch, Array]:
        image, found, corners = camera.shoot_with_truth(self._rng, card, finger=self._rng.random() < 0.08)
        middle = found.corners.mean(axis=0)
        zoom = np.float32(np.exp(self._rng.normal(0, 0.025)))
        found = replace(found, corners=middle + (found.corners - middle) * zoom)
        loot = np.zeros_like(image)
        lay(loot, np.dstack([mask, mask, mask, np.full_like(mask, 255)]), corners)
        return cut(image, found, SIDE), straighten(loot, found.corners, (SIDE, SIDE))[..., 0]


class LootNetwork(nn.Module):
    """Gives the log odds of loot at each pixel."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(CHANNELS + 3, 24, 2, size=4), conv(24, 24))
        self.middle = nn.Sequential(conv(24, 48, 2), conv(48, 48))
        self.coarse = nn.Sequential(conv(48, 64, 2), conv(64, 64), conv(64, 64), conv(64, 48, size=1))
        self.merged = nn.Sequential(conv(48, 48), conv(48, 24, size=1))
        self.last = nn.Sequential(conv(24, 24), nn.Conv2d(24, 4, 1))

    def forward(self, images: Tensor) -> Tensor:
        card, ground, masks = images[:, :3], images[:, 3:6], images[:, 6:]
        # Until some cards agree, the ground is only one more card.
        learnt = (masks[:, :1].amax((2, 3), keepdim=True) > -1.9).float()
        level = card.mean((2, 3), keepdim=True)
        planes = [3 * (card - level), 3 * (ground - level) * learnt, 4 * (card - ground) * learnt, masks / 2]
        fine = self.fine(torch.cat(planes, 1))
        middle = self.middle(fine)
        merged = self.merged(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        last = self.last(fine + functional.interpolate(merged, scale_factor=2.0))
        return functional.pixel_shuffle(last, 2)[:, 0]


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> Tensor:
        return self.network(as_input(images)).sigmoid()


def _losses(network: nn.Module, batch: Batch, rng: Rng) -> dict[str, Tensor]:
    symmetry, colours = any_symmetry(rng), rng.permutation(3)
    images = mirrored(batch["image"], symmetry)[..., [*colours.tolist(), *(colours + 3).tolist(), 6, 7, 8]]
    # A line that is thinner than a pixel counts in full.
    loot = (mirrored(batch["loot"], symmetry) / 160).clamp(max=1)
    seen, odds = images[..., -1] / 255, network(as_input(images))
    # The overlap makes a small or faint piece count as much as a large one.
    ink = odds.sigmoid() * seen
    overlap = (2 * (ink * loot).sum((1, 2)) + 1) / ((ink * ink + loot * loot * seen).sum((1, 2)) + 1)
    return {
        "pixels": 4 * functional.binary_cross_entropy_with_logits(odds, loot, seen),
        "overlap": 1 - overlap.mean(),
    }


RECIPE = Recipe(
    name="loot",
    renderer=LootExamples,
    shards=24,
    shard_size=2500,
    network=LootNetwork,
    losses=_losses,
    steps=10_000,
    batch_size=32,
    learning_rate=4e-3,
    for_export=_Exported,
    input_shape=(1, SIDE, SIDE, CHANNELS),
    free_axes={0: "cards"},
)
