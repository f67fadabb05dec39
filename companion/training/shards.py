"""Renders training examples to disk once, and serves random batches of them."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from companion.arrays import Array
from companion.simulate.art.paint import Rng

Example: TypeAlias = dict[str, Array]
Renderer: TypeAlias = Callable[[], Example]
Batch: TypeAlias = dict[str, Tensor]


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"{number:03}.pt"


def write_shard(path: Path, render: Renderer, size: int) -> None:
    examples = [render() for _ in range(size)]
    shard = {name: torch.from_numpy(np.stack([one[name] for one in examples])) for name in examples[0]}
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(shard, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
    print(f"rendered {path}", flush=True)


def read_shard(path: Path, device: str = "cpu") -> Batch:
    """On a CPU it stays on disk. A GPU holds all of it."""
    return dict(torch.load(path, device, mmap=True))


def draw_batch(rng: Rng, shards: list[Batch], size: int) -> Batch:
    shard = shards[rng.integers(len(shards))]
    first = next(iter(shard.values()))
    chosen = torch.from_numpy(rng.choice(len(first), size, replace=False)).to(first.device)
    return {name: examples.index_select(0, chosen) for name, examples in shard.items()}
