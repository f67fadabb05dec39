"""The place network and its losses."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.simulate.art.paint import Rng
from companion.training.augment import any_symmetry, mirrored, mirrored_corners
from companion.training.layers import beside, conv, dense
from companion.training.loop import Recipe, temperature
from companion.training.place_examples import PlaceQuestions
from companion.training.shards import Batch
from companion.vision.place_net import CHANNELS, SIDE, UNCHANGED, Shows


class PlaceNetwork(nn.Module):
    """Gives the logits of `Shows`, shifts of the corners, and logits of what hides the card."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("usual", torch.tensor([170.0] * 3 + [UNCHANGED] * 6 + [0] * 3))
        self.register_buffer("scale", 1 / torch.tensor([48.0] * 3 + [32] * 6 + [40] * 2 + [4]))
        self.register_buffer("sides", torch.arange(len(Shows)))
        self.register_buffer("temperature", torch.ones(()))
        self.fine = nn.Sequential(conv(CHANNELS, 24, 2), conv(24, 32, 2), conv(32, 32))
        self.middle = nn.Sequential(conv(32, 64, 2), conv(64, 64))
        self.coarse = nn.Sequential(conv(64, 96, 2), nn.Flatten(), *dense(96 * 9, 160))
        self.mask = nn.Sequential(conv(64, 32), nn.Conv2d(32, 4, 1), nn.PixelShuffle(2))
        self.summary = nn.Sequential(*dense(160 + 2 * 64 + len(Shows), 160))
        self.head = nn.Linear(2 * 160, len(Shows) + 8)

    def forward(self, inputs: Tensor, light: Tensor | None = None) -> tuple[Tensor, ...]:
        """`light` is added to the channels of each place."""
        kind = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
        usual = self.usual.repeat(SIDE) if light is None else (self.usual - light).repeat(1, 1, SIDE)
        # Whole rows are ten times as fast as the channels of one pixel.
        rows = inputs.flatten(2).to(kind).sub_(usual.to(kind)).mul_(self.scale.repeat(SIDE).to(kind))
        planes = rows.reshape(-1, SIDE, SIDE, CHANNELS).permute(0, 3, 1, 2)
        middle = self.middle(self.fine(planes))
        layout, marks = self.coarse(middle), middle[:, :, 1:5, 1:5]
        showed = (inputs[:, 0, 0, -1:].float() == self.sides).float()
        summary = self.summary(torch.cat([layout, marks.mean((2, 3)), marks.amax((2, 3)), 3 * showed], 1))
        out = self.head(torch.cat([layout, summary], 1))
        return out[:, :4] / self.temperature, 0.1 * out[:, 4:].reshape(-1, 4, 2), self.mask(middle)[:, 0]


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Tensor) -> tuple[Tensor, ...]:
        shows, shifts, hidden = self.network(inputs)
        return shows.softmax(1), shifts, hidden.sigmoid()


def _losses(network: nn.Module, true: Batch, rng: Rng) -> dict[str, Tensor]:
    symmetry = any_symmetry(rng)
    inputs, count = mirrored(true["input"], symmetry), len(true["input"])
    light = np.zeros((count, 1, CHANNELS), np.float32)
    light[..., :3] = rng.normal(-4, 12, (count, 1, 1)) + rng.normal(0, 6, (count, 1, 3))
    shows, shifts, hidden = network(inputs, beside(inputs, light))
    misses = (shifts - mirrored_corners(true["shifts"], symmetry)).abs().mean((1, 2))
    # Far more places are ambiguous between covered and empty, and would drown the question that matters most.
    sides = -(true["shows"][:, :2] * shows[:, :2].log_softmax(1)).sum(1)
    return {
        "side": 3 * sides.mean(),
        "shows": 2 * functional.kl_div(shows.log_softmax(1), true["shows"], reduction="batchmean"),
        "corners": 12 * (misses * true["outlined"]).sum() / true["outlined"].sum().clamp(min=1),
        "hidden": 3 * functional.binary_cross_entropy_with_logits(hidden, mirrored(true["hidden"], symmetry)),
    }


def _calibrate(network: nn.Module, held_out: Batch) -> None:
    logits = torch.cat([network(inputs)[0] for inputs in held_out["input"].split(256)])
    network.temperature.fill_(temperature(logits, held_out["shows"]))
    right = (logits.argmax(1) == held_out["shows"].argmax(1)).float().mean()
    print(f"places: temperature {network.temperature:.2f}, {right:.1%} right")


RECIPE = Recipe(
    name="places",
    renderer=PlaceQuestions,
    shards=50,
    shard_size=10000,
    network=PlaceNetwork,
    losses=_losses,
    steps=56000,
    batch_size=128,
    learning_rate=3e-3,
    for_export=_Exported,
    input_shape=(1, SIDE, SIDE, CHANNELS),
    free_axes={0: "places"},
    calibrate=_calibrate,
)
