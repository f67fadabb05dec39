"""The finder's network and losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.simulate.art.paint import Rng
from companion.training.augment import any_symmetry, mirrored, mirrored_corners, recoloured
from companion.training.layers import as_input, conv
from companion.training.loop import Recipe
from companion.training.shards import Batch
from companion.training.targets import CARD, EITHER, SIDE, FinderExamples


class FinderNetwork(nn.Module):
    """Gives heat, corner offsets and the share under other cards at stride 8, and a mask at stride 4."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 48, 2), conv(48, 48))
        self.coarse = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.context = nn.Sequential(conv(64, 64), conv(64, 64))
        self.lift = conv(64, 48, size=1)
        self.merged = nn.Sequential(conv(48, 48), conv(48, 64, size=1))
        self.head = nn.Conv2d(64, 14, 1)
        nn.init.constant_(self.head.bias[:1], -3.0)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        fine = self.fine(images)
        coarse = self.coarse(fine)
        lifted = functional.interpolate(self.lift(coarse + self.context(coarse)), scale_factor=2.0)
        out = self.head(self.merged(fine + lifted))
        mask = functional.pixel_shuffle(out[:, 10:], 2)[:, 0]
        return out[:, 0], out[:, 1:9].permute(0, 2, 3, 1), out[:, 9], mask


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        heat, offsets, beneath, mask = self.network(as_input(images))
        return heat.sigmoid(), offsets, beneath.sigmoid(), mask.sigmoid()


def _losses(network: nn.Module, batch: Batch, rng: Rng) -> dict[str, Tensor]:
    symmetry = any_symmetry(rng)
    batch = {name: mirrored(planes, symmetry) for name, planes in batch.items()}
    heat, offsets, beneath, mask = network(recoloured(rng, batch["image"], 0.12))
    label = batch["label"]
    card = (label == CARD).nonzero(as_tuple=True)
    wanted = batch["values"][card].float()
    corners = mirrored_corners(wanted[:, :8].reshape(-1, 4, 2), symmetry)
    size = (corners - corners.mean(1, keepdim=True)).norm(dim=2).mean(1) * 2**0.5
    # A card has no first corner, so the best of the four counts.
    rolled = torch.stack([corners.roll(shift, 1) for shift in range(4)], 1)
    misses = (offsets[card].reshape(-1, 1, 4, 2) - rolled).abs().mean((2, 3)).min(1).values / size
    # Large cards own more cells than small ones, and should not outweigh them.
    share = 1 / size / (1 / size).sum().clamp(min=1)
    # The heat also says how good the corners are, so that the best cells win the vote.
    target = torch.zeros_like(heat)
    target[card] = (1.15 - 3 * misses.detach()).clamp(0.4, 1)
    weight = (label != EITHER).float()
    weight[card] = 3 / size
    focus = (heat.sigmoid() - target).abs() + 0.05
    # Fingers on a card are few pixels, but they are what the mask is for.
    surface = batch["mask"] / 255
    on_card = functional.interpolate((label > 0).float()[:, None], scale_factor=2.0)[:, 0]
    entropy = functional.binary_cross_entropy_with_logits
    return {
        "heat": (entropy(heat, target, reduction="none") * focus * weight).sum() / (25 * len(heat)) * 2,
        "corners": 8 * (misses * share).sum(),
        "beneath": (entropy(beneath[card], wanted[:, 8], reduction="none") * share).sum(),
        "mask": 2 * entropy(mask, surface, 1 + on_card * (9 - 7 * surface)),
    }


RECIPE = Recipe(
    name="finder",
    renderer=FinderExamples,
    shards=50,
    shard_size=2000,
    network=FinderNetwork,
    losses=_losses,
    steps=85000,
    batch_size=16,
    learning_rate=3e-3,
    for_export=_Exported,
    input_shape=(1, SIDE, SIDE, 3),
    free_axes={1: "height", 2: "width"},
)
