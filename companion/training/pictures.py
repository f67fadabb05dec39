"""The picture network, trained to put looks at one picture closer together than its look-alikes."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.simulate.art.paint import Rng, pick
from companion.training.augment import recoloured
from companion.training.layers import as_input, conv
from companion.training.library import Library
from companion.training.loop import Recipe
from companion.training.pictures_art import Camera, look_alikes
from companion.training.pictures_measure import fit_weights
from companion.training.shards import Batch, Example
from companion.vision.embedder import SIDE, network_input
from companion.vision.patch import cut

LOOKS = 3
TEMPERATURE = 0.08


class LookAlikes:
    """Each example is four look-alike cards, each seen `LOOKS` times."""

    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._stamps = rng, library.stamps

    def __call__(self) -> Example:
        rng = self._rng
        # Round cards teach every turn, which pieces of loot need too.
        round_card = rng.random() < 0.4
        cards = look_alikes(rng, self._stamps, (64, 64 if round_card else pick(rng, [64, 64, 64, 80, 96])))
        looks = []
        for card in cards * LOOKS:
            corner = 0.5 if round_card else 0.06
            camera = Camera(rng.uniform(38, 56), 50, 0.025, corner, rng.random() < 0.5, troubled=True)
            patch = cut(*camera.shoot(rng, card, finger=rng.random() < 0.15), SIDE, round_card)
            looks.append(network_input(patch.pixels, patch.seen))
        return {"looks": np.stack(looks).reshape(LOOKS, len(cards), SIDE, SIDE, 3)}


def _network() -> nn.Module:
    return nn.Sequential(
        *(conv(3, 24, stride=2, size=4), conv(24, 32)),
        *(conv(32, 64, stride=2), conv(64, 64)),
        *(conv(64, 96, stride=2), conv(96, 96)),
        nn.Conv2d(96, 64, 1),
    )


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> Tensor:
        return self.network(as_input(images)).permute(0, 2, 3, 1)


def _losses(network: nn.Module, batch: Batch, rng: Rng) -> dict[str, Tensor]:
    """Each look must pick the other look at its card from the whole batch (InfoNCE)."""
    # Mirrored, or with its colours swapped round, a deck is a new deck.
    looks = batch["looks"].flip(pick(rng, [[], [4]]))[..., rng.permutation(3).tolist()]
    sides = [looks[:, look].flatten(0, 1) for look in rng.permutation(LOOKS)[:2].tolist()]
    turned = [part.rot90(int(rng.integers(4)), (1, 2)) for side in sides for part in side.chunk(4)]
    images = torch.cat(turned).contiguous()
    vectors = functional.normalize(network(recoloured(rng, images, 0.06)).mean(dim=(2, 3)))
    scores = (vectors @ vectors.T / TEMPERATURE).fill_diagonal_(-1e4)
    partners = torch.arange(len(images), device=images.device).roll(len(images) // 2)
    return {"match": functional.cross_entropy(scores, partners)}


def _fit(model: Path, rng: Rng, library: Library, examples: int) -> dict[str, list[float]]:
    return fit_weights(model, rng, library.stamps, examples)


RECIPE = Recipe(
    name="pictures",
    renderer=LookAlikes,
    shards=36,
    shard_size=500,
    network=_network,
    losses=_losses,
    steps=7000,
    batch_size=16,
    learning_rate=4e-3,
    for_export=_Exported,
    input_shape=(1, SIDE, SIDE, 3),
    free_axes={0: "pictures"},
    fit=_fit,
)
