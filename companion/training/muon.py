"""Momentum with orthogonalised steps (Keller Jordan's Muon), which needs fewer steps than Adam."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
# Makes a step as large as Adam's usually is, so that both can share one learning rate.
ADAM_STEP_SIZE = 0.2
_QUINTIC = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """PyTorch's own takes no convolutions and works in bfloat16, which most CPUs only emulate."""

    def __init__(self, weights: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                speed = self.state[weight].setdefault("speed", torch.zeros_like(weight))
                speed.mul_(MOMENTUM).add_(weight.grad)
                direction = _orthogonalised(weight.grad.add(speed, alpha=MOMENTUM).flatten(1))
                size = group["lr"] * ADAM_STEP_SIZE * max(direction.shape) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(direction.reshape(weight.shape), alpha=size)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with every singular value near 1, by Newton–Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    first, third, fifth = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=third, alpha=fifth), matrix, beta=first
        )
    return matrix
