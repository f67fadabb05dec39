"""Renders training examples to disk once, and serves random batches of them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeAlias

import numpy as np

from companion.arrays import Array
from companion.simulate.art.paint import Rng

Example: TypeAlias = dict[str, Array]
Renderer: TypeAlias = Callable[[], Example]


def render_shards(
    folder: Path, make_renderer: Callable[[Rng], Renderer], numbers: Iterable[int], size: int, seed: int
) -> None:
    """Write those of the numbered shards that are missing. Each depends only on the seed and its number."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        path = folder / f"{number:03}.npy"
        if path.exists():
            continue
        render = make_renderer(np.random.default_rng([seed, number]))
        layout = [(name, array.dtype, array.shape) for name, array in render().items()]
        records = np.empty(size, layout)
        for index in range(size):
            records[index] = tuple(render().values())
        with path.with_suffix(".part").open("wb") as file:
            np.save(file, records)
        path.with_suffix(".part").replace(path)
        print(f"rendered {path}", flush=True)


class Shards:
    def __init__(self, folder: Path, count: int) -> None:
        self._shards = [np.load(folder / f"{number:03}.npy", mmap_mode="r") for number in range(count)]

    def batch(self, rng: Rng, size: int) -> Example:
        shards = [self._shards[number] for number in rng.integers(len(self._shards), size=size)]
        records = [shard[rng.integers(len(shard))] for shard in shards]
        return {name: np.stack([record[name] for record in records]) for name in records[0].dtype.names}
