"""Pieces that the networks share."""

import numpy as np
import torch
from torch import Tensor, nn

from companion.arrays import Array


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def dense(inputs: int, outputs: int) -> list[nn.Module]:
    return [nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU()]


def as_input(images: Tensor) -> Tensor:
    """uint8 images with channels last, as the networks take them."""
    return images.permute(0, 3, 1, 2).float() * (1 / 64) - 2


def beside(tensor: Tensor, numbers: Array) -> Tensor:
    """The numbers as floats on that tensor's device."""
    return torch.from_numpy(numbers.astype(np.float32)).to(tensor.device, non_blocking=True)
