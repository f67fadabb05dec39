"""The inspector's network and losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.simulate.art.paint import Rng
from companion.training.augment import any_symmetry, mirrored, mirrored_corners, recoloured
from companion.training.layers import as_input, conv, dense
from companion.training.loop import Recipe, temperature
from companion.training.places import (
    BACK,
    EMPTY,
    PLACES_IN_A_SCENE,
    SEEN_CLEARLY,
    SEEN_FOUND,
    SEEN_TOLERATED,
    PlaceExamples,
)
from companion.training.shards import Batch
from companion.vision.inspector import SAME_DESIGN, SIDE

DESIGN_SIZE = 48


class InspectorNetwork(nn.Module):
    """Gives the logit of a card, shifts of the corners, logits of what hides it, its design and clarity."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), conv(32, 32), conv(32, 64, 2), conv(64, 64)
        )
        self.coarse = nn.Sequential(conv(64, 96, 2), conv(96, 96))
        self.layout = nn.Sequential(conv(96, 48, size=1), nn.Flatten(), *dense(48 * 16, 160))
        self.marks = conv(96, 96, size=1)
        self.lift = conv(96, 64, size=1)
        self.mask = nn.Sequential(conv(64, 24), nn.Conv2d(24, 4, 1), nn.PixelShuffle(2))
        self.summary = nn.Sequential(*dense(160 + 2 * 96, 160))
        self.head = nn.Linear(2 * 160, 10 + DESIGN_SIZE)

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        fine = self.fine(images)
        coarse = self.coarse(fine)
        layout, marks = self.layout(coarse), self.marks(coarse)[:, :, 1:3, 1:3]
        summary = self.summary(torch.cat([layout, marks.mean((2, 3)), marks.amax((2, 3))], 1))
        out = self.head(torch.cat([layout, summary], 1))
        hidden = self.mask(fine + functional.interpolate(self.lift(coarse), scale_factor=2.0))[:, 0]
        design, clarity = functional.normalize(out[:, 10:]), 30 * out[:, 9].sigmoid()
        return out[:, 0], 0.1 * out[:, 1:9].reshape(-1, 4, 2), hidden, design, clarity


class _Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        card, shifts, hidden, design, clarity = self.network(as_input(images))
        return card.sigmoid(), shifts, hidden.sigmoid(), design, clarity


def _losses(network: nn.Module, batch: Batch, rng: Rng) -> dict[str, Tensor]:
    true, symmetry = {name: groups.flatten(0, 1) for name, groups in batch.items()}, any_symmetry(rng)
    kind, seen = true["kind"], true["seen"]
    card, shifts, hidden, design, clarity = network(recoloured(rng, mirrored(true["image"], symmetry), 0.14))
    found, decided = _wanted(kind, seen)
    misses = (shifts - mirrored_corners(true["shifts"], symmetry)).abs().mean((1, 2))
    entropy = functional.binary_cross_entropy_with_logits
    model = ((kind == BACK) & (seen > SEEN_CLEARLY))[::PLACES_IN_A_SCENE]
    return {
        "card": _mean(entropy(card, found.float(), reduction="none"), decided),
        "corners": 15 * _mean(misses, found),
        "hidden": 3 * entropy(hidden, mirrored(true["hidden"], symmetry).float()),
        **_design_losses(design, clarity, model, kind == BACK, found, kind == EMPTY),
    }


def _wanted(kind: Tensor, seen: Tensor) -> tuple[Tensor, Tensor]:
    """Where a card is to be found, and where only one answer is right."""
    found = (kind != EMPTY) & (seen > SEEN_FOUND)
    return found, found | (kind == EMPTY) | (seen < SEEN_TOLERATED)


def _design_losses(
    design: Tensor, clarity: Tensor, model: Tensor, is_back: Tensor, found: Tensor, empty: Tensor
) -> dict[str, Tensor]:
    """Every place is compared with the model back of every scene. Only its own scene's backs are the same."""
    logits = clarity[:, None] * (design @ design[::PLACES_IN_A_SCENE].T - SAME_DESIGN)
    places = torch.arange(len(design), device=design.device)
    own = (places // PLACES_IN_A_SCENE)[:, None] == places[: len(model)]
    costs = functional.binary_cross_entropy_with_logits(
        logits, (own & is_back[:, None]).float(), reduction="none"
    )
    counts = ((found | empty) & (places % PLACES_IN_A_SCENE > 0))[:, None] & model
    # Two decks can have much the same back, so that counts for less.
    return {"side": 2 * _mean(costs, counts & own), "other decks": _mean(costs, counts & ~own)}


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)


def _calibrate(network: nn.Module, held_out: Batch) -> None:
    """The tracker's certainties are the log odds of a card, so they must mean the same for any weights."""
    found, decided = _wanted(held_out["kind"].flatten(), held_out["seen"].flatten())
    batches = held_out["image"].flatten(0, 1)[decided].split(256)
    logits = torch.cat([network(as_input(images))[0] for images in batches])
    divisor = temperature(functional.pad(logits[:, None], (1, 0)), found[decided].long())
    for weights in network.head.parameters():
        weights[0] /= divisor
    print(
        f"inspector: temperature {divisor:.2f}, {((logits > 0) == found[decided]).float().mean():.1%} right"
    )


RECIPE = Recipe(
    name="inspector",
    renderer=PlaceExamples,
    shards=90,
    shard_size=2000,
    network=InspectorNetwork,
    losses=_losses,
    steps=70000,
    batch_size=16,
    learning_rate=3e-3,
    for_export=_Exported,
    input_shape=(1, SIDE, SIDE, 3),
    free_axes={0: "places"},
    calibrate=_calibrate,
)
