"""The reader's network and losses."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.arrays import Image
from companion.cards import RANKS, SUITS
from companion.simulate.art.paint import Rng
from companion.training.crops import NO_FACE, Crops
from companion.training.layers import as_input, conv, recoloured
from companion.training.loop import Recipe, temperature
from companion.training.shards import Example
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
        self.head = nn.Sequential(
            nn.Linear(24 * 5 * 7 + 160, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, sum(OUTPUTS)),
        )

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


def _jostled(rng: Rng, image: Image) -> Image:
    """Either way up, perhaps mirrored, and moved by a pixel or so."""
    signs = np.array([-1 if rng.random() < MIRRORED_SHARE else 1, 1]) * rng.choice([-1, 1])
    linear, middle = np.diag(signs) + rng.normal(0, 0.012, (2, 2)), (np.array(CROP_SIZE) - 1) / 2
    warp = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.7, 2)])
    return cv2.warpAffine(image, warp, CROP_SIZE, borderMode=cv2.BORDER_REPLICATE)


def _losses(network: nn.Module, batch: Example, rng: Rng) -> dict[str, Tensor]:
    images = np.stack([_jostled(rng, image) for image in batch["image"]])
    inputs = recoloured(rng, images, 0.09)
    # Nearly twice as fast on a CPU that has this type, and eight times as slow on one that emulates it.
    with torch.autocast("cpu", torch.bfloat16, torch.cpu.get_capabilities().get("avx512_bf16", False)):
        logits = network(inputs)
    return {
        name: functional.cross_entropy(given.float(), truth, ignore_index=NO_FACE, label_smoothing=0.01)
        for given, (name, truth) in zip(logits, _truths(batch).items(), strict=True)
    }


def _truths(batch: Example) -> dict[str, Tensor]:
    face = torch.from_numpy(batch["face"])
    ranks = torch.where(face == NO_FACE, NO_FACE, face // len(SUITS))
    suits = torch.where((face == NO_FACE) | (ranks == JOKER_RANK), NO_FACE, face % len(SUITS))
    return {"kind": torch.from_numpy(batch["kind"]), "rank": ranks, "suit": suits}


def _calibrate(network: nn.Module, examples: Example) -> None:
    """Fit a temperature for each of the three answers, and fold it into the last layer."""
    parts = [network(as_input(images)) for images in torch.from_numpy(examples["image"]).split(64)]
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
    shards=21,
    shard_size=5000,
    network=ReaderNetwork,
    losses=_losses,
    steps=13000,
    batch_size=64,
    learning_rate=3e-3,
    for_export=_Exported,
    input_shape=(1, CROP_SIZE[1], CROP_SIZE[0], 3),
    free_axes={0: "crops"},
    calibrate=_calibrate,
)
