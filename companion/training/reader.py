"""The reader's network and losses."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.arrays import Image
from companion.simulate.art.paint import Rng
from companion.training.crops import NO_FACE, Crops
from companion.training.layers import as_input, conv, recoloured
from companion.training.loop import Recipe
from companion.training.shards import Example
from companion.vision.reader import CROP_SIZE, RANKS, SUITS

JOKER_RANK = len(RANKS)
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
        self.head = nn.Sequential(
            nn.Linear(24 * 5 * 7 + 160, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, 4 + len(RANKS) + 1 + len(SUITS)),
        )

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.features(images)
        out = self.head(torch.cat([self.layout(features), self.signs(features).amax((2, 3))], 1))
        return out[:, :4], out[:, 4 : -len(SUITS)], out[:, -len(SUITS) :]


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        kind, rank, suit = (logits.softmax(1) for logits in self.network(as_input(images)))
        faces = (rank[:, :JOKER_RANK, None] * suit[:, None]).flatten(1)
        return kind, torch.cat([faces, rank[:, JOKER_RANK:]], 1)


def _jostled(rng: Rng, image: Image) -> Image:
    """Either way up, perhaps mirrored, and moved by a pixel or so."""
    signs = np.array([-1 if rng.random() < MIRRORED_SHARE else 1, 1]) * rng.choice([-1, 1])
    linear, middle = np.diag(signs) + rng.normal(0, 0.012, (2, 2)), (np.array(CROP_SIZE) - 1) / 2
    warp = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.7, 2)])
    return cv2.warpAffine(image, warp, CROP_SIZE, borderMode=cv2.BORDER_REPLICATE)


def _losses(network: nn.Module, batch: Example, rng: Rng) -> dict[str, Tensor]:
    images = np.stack([_jostled(rng, image) for image in batch["image"]])
    kind, rank, suit = network(recoloured(rng, images, 0.09))
    face = torch.from_numpy(batch["face"])
    ranks = torch.where(face == NO_FACE, NO_FACE, face // len(SUITS))
    suits = torch.where((face == NO_FACE) | (ranks == JOKER_RANK), NO_FACE, face % len(SUITS))
    wanted = {"kind": (kind, torch.from_numpy(batch["kind"])), "rank": (rank, ranks), "suit": (suit, suits)}
    return {
        name: functional.cross_entropy(logits, truth, ignore_index=NO_FACE, label_smoothing=0.01)
        for name, (logits, truth) in wanted.items()
    }


RECIPE = Recipe(
    name="reader",
    renderer=Crops,
    shards=30,
    shard_size=5000,
    network=ReaderNetwork,
    losses=_losses,
    steps=17000,
    batch_size=48,
    learning_rate=3e-3,
    for_export=_Exported,
    input_shape=(1, CROP_SIZE[1], CROP_SIZE[0], 3),
    free_axes={0: "crops"},
)
