"""The reader's network and losses."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.cards import RANKS, SUITS
from companion.simulate.art.paint import Rng
from companion.training.augment import recoloured
from companion.training.crops import NO_FACE, Crops
from companion.training.layers import as_input, beside, conv, dense
from companion.training.loop import Recipe, temperature
from companion.training.shards import Batch
from companion.vision.reader import CROP_SIZE, KINDS

JOKER_RANK = len(RANKS)
OUTPUTS = (len(KINDS), len(RANKS) + 1, len(SUITS))
MIRRORED_SHARE = 0.25


class ReaderNetwork(nn.Module):
    """Gives logits for the kind of crop, the rank or joker, and the suit."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), conv(32, 32)),
            *(conv(32, 64, 2), conv(64, 64), conv(64, 96, 2), conv(96, 96)),
        )
        # Pips are counted by where they stand; an index is known wherever its maker put it.
        self.layout = nn.Sequential(conv(96, 24, size=1), nn.Flatten())
        self.signs = conv(96, 160, size=1)
        self.head = nn.Sequential(*dense(24 * 5 * 7 + 160, 160), nn.Linear(160, sum(OUTPUTS)))

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.features(images)
        out = self.head(torch.cat([self.layout(features), self.signs(features).amax((2, 3))], 1))
        kind, rank, suit = out.split(OUTPUTS, 1)
        return kind, rank, suit


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        kind, rank, suit = (logits.softmax(1) for logits in self.network(as_input(images)))
        faces = (rank[:, :JOKER_RANK, None] * suit[:, None]).flatten(1)
        return kind, torch.cat([faces, rank[:, JOKER_RANK:]], 1)


def _jostled(rng: Rng, images: Tensor) -> Tensor:
    """Either way up, perhaps mirrored, and moved by a pixel or so."""
    count = len(images)
    warps = rng.normal(0, 0.013, (count, 2, 3)) + np.eye(2, 3)
    warps[rng.random(count) < MIRRORED_SHARE, 0] *= -1
    warps[rng.random(count) < 0.5] *= -1
    grid = functional.affine_grid(beside(images, warps), list(images.shape), align_corners=False)
    moved = functional.grid_sample(images, grid, padding_mode="border", align_corners=False)
    return moved.contiguous(memory_format=torch.channels_last)


def _losses(network: nn.Module, batch: Batch, rng: Rng) -> dict[str, Tensor]:
    logits = network(_jostled(rng, recoloured(rng, batch["image"], 0.09)))
    return {
        name: functional.cross_entropy(given, truth, ignore_index=NO_FACE, label_smoothing=0.01)
        for given, (name, truth) in zip(logits, _truths(batch).items(), strict=True)
    }


def _truths(batch: Batch) -> dict[str, Tensor]:
    face = batch["face"]
    ranks = torch.where(face == NO_FACE, NO_FACE, face // len(SUITS))
    suits = torch.where((face == NO_FACE) | (ranks == JOKER_RANK), NO_FACE, face % len(SUITS))
    return {"kind": batch["kind"], "rank": ranks, "suit": suits}


def _calibrate(network: nn.Module, examples: Batch) -> None:
    """Fit a temperature for each of the three answers, and fold it into the last layer."""
    parts = [network(as_input(images)) for images in examples["image"].split(64)]
    last = network.head[-1]
    for at, (name, truth) in enumerate(_truths(examples).items()):
        logits, truth = torch.cat([part[at] for part in parts])[truth != NO_FACE], truth[truth != NO_FACE]
        divisor = temperature(logits, truth)
        last.weight.split(OUTPUTS)[at].div_(divisor)
        last.bias.split(OUTPUTS)[at].div_(divisor)
        sure, answer = (logits / divisor).softmax(1).max(1)
        right = (answer == truth).float().mean()
        print(f"reader {name}: temperature {divisor:.2f}, {right:.1%} right, {sure.mean():.1%} sure")


RECIPE = Recipe(
    name="reader",
    renderer=Crops,
    shards=32,
    shard_size=5000,
    network=ReaderNetwork,
    losses=_losses,
    steps=22000,
    batch_size=64,
    learning_rate=3e-3,
    for_export=_Exported,
    input_shape=(1, CROP_SIZE[1], CROP_SIZE[0], 3),
    free_axes={0: "crops"},
    calibrate=_calibrate,
)
