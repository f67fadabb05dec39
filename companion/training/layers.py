"""Pieces that the networks share."""

import numpy as np
import torch
from torch import Tensor, nn

from companion.arrays import Array
from companion.simulate.art.paint import Rng


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def as_input(images: Tensor) -> Tensor:
    """uint8 images with channels last, as the networks take them."""
    return images.permute(0, 3, 1, 2).float() * (1 / 64) - 2


def recoloured(rng: Rng, images: Array, spread: float) -> Tensor:
    """`as_input`, with another exposure and white balance for each image."""
    count = len(images)
    gains = np.exp(rng.normal(0, spread, (count, 1, 1, 1)) + rng.normal(0, spread / 2, (count, 3, 1, 1)))
    pixels = torch.from_numpy(images).permute(0, 3, 1, 2).float()
    return pixels.mul_(torch.from_numpy((gains / 64).astype(np.float32))).sub_(2).clamp_(max=2)
