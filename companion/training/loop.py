"""Renders, trains and exports one model. Run again, it goes on from its last shard or checkpoint."""

import copy
import math
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from companion.simulate.art.paint import Rng
from companion.training.library import Library
from companion.training.muon import Muon
from companion.training.shards import Batch, Renderer, draw_batch, read_shard, shard_path, write_shard

CHECKPOINT_STEPS = 500
WEIGHT_DECAY = 0.05
WARM_UP_STEPS = 300
# The rate stays at its peak up to here, so a run can be lengthened from any earlier checkpoint.
DECAY_FROM_SHARE = 0.45


@dataclass(frozen=True)
class Recipe:
    name: str
    renderer: Callable[[Rng, Library], Renderer]
    shards: int
    shard_size: int
    network: Callable[[], nn.Module]
    losses: Callable[[nn.Module, Batch, Rng], dict[str, Tensor]]
    """The named terms whose sum is minimised, for one batch."""
    steps: int
    batch_size: int
    learning_rate: float
    for_export: Callable[[nn.Module], nn.Module]
    """Wraps the network to take uint8 images, channels last, and give what the app reads."""
    input_shape: tuple[int, ...]
    free_axes: dict[int, str]
    calibrate: Callable[[nn.Module, Batch], None] | None = None
    """Adjusts the trained network in place, on one more shard that it has not learnt from."""
    fit: Callable[[Path, Rng, Library, int], dict[str, list[float]]] | None = None
    """Gives numbers to store in the exported model, from a shard's worth of new examples."""


def make_model(recipe: Recipe, work: Path, models: Path, seed: int = 0, jobs: int = 1) -> None:
    """`jobs` is the number of CPU cores to use. The learning is done on a CUDA GPU if there is one."""
    render(recipe, work, seed, jobs)
    torch.set_num_threads(jobs)
    torch.set_flush_denormal(True)
    network = train(recipe, work, seed).cpu()
    if recipe.calibrate:
        with torch.no_grad():
            recipe.calibrate(network.eval(), read_shard(shard_path(work / recipe.name, recipe.shards)))
    # The file appears in one step, so that a running app never reads half of it.
    part = models / f"{recipe.name}.part"
    export(recipe, network, part)
    store_fitted(recipe, part, work, seed)
    part.replace(part.with_suffix(".onnx"))


def render(recipe: Recipe, work: Path, seed: int, jobs: int) -> None:
    """Write the shards that are missing. Each depends only on the seed and its number."""
    cv2.setNumThreads(1)  # A process that is forked from one with OpenCV's threads hangs.
    numbers = range(recipe.shards + bool(recipe.calibrate))
    missing = [number for number in numbers if not shard_path(work / recipe.name, number).exists()]
    if missing:  # The art is rasterised here, so that no two processes write one file.
        recipe.renderer(np.random.default_rng(seed), _library(work))
    with (ProcessPoolExecutor if jobs > 1 else ThreadPoolExecutor)(jobs) as pool:
        list(pool.map(partial(_render_shard, recipe, work, seed), missing))


def _render_shard(recipe: Recipe, work: Path, seed: int, number: int) -> None:
    cv2.setNumThreads(1)
    renderer = recipe.renderer(np.random.default_rng([seed, number]), _library(work))
    write_shard(shard_path(work / recipe.name, number), renderer, recipe.shard_size)


@cache
def _library(work: Path) -> Library:
    return Library(work)


def temperature(logits: Tensor, truth: Tensor) -> float:
    """What to divide the logits by, so that the true classes are likeliest."""
    tried = np.geomspace(0.25, 4, 113).tolist()
    return float(min(tried, key=lambda divisor: nn.functional.cross_entropy(logits / divisor, truth).item()))


def train(recipe: Recipe, work: Path, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = True
    network = recipe.network().to(device, memory_format=torch.channels_last)
    shards = [read_shard(shard_path(work / recipe.name, number), device) for number in range(recipe.shards)]
    optimisers, learner = _optimisers(network), _Quickened(network)
    checkpoint, done = work / f"{recipe.name}.pt", 0
    if checkpoint.exists():
        state = torch.load(checkpoint, device)
        network.load_state_dict(state["network"])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        done = state["step"]
    history: dict[str, list[Tensor]] = defaultdict(list)
    started = time.monotonic()
    for step in range(done + 1, recipe.steps + 1):
        rng, share = np.random.default_rng([seed, step, 1]), step / recipe.steps
        rate = min(step / min(WARM_UP_STEPS, recipe.steps / 20), 1, (1.003 - share) / (1 - DECAY_FROM_SHARE))
        losses = recipe.losses(learner, draw_batch(rng, shards, recipe.batch_size), rng)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.learning_rate * rate
            optimiser.step()
        for name, loss in losses.items():
            history[name].append(loss.detach())
        if step % CHECKPOINT_STEPS == 0 or step == recipe.steps:
            saved = [optimiser.state_dict() for optimiser in optimisers]
            state = {"network": network.state_dict(), "optimisers": saved, "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = ", ".join(f"{name} {torch.stack(terms).mean():.3f}" for name, terms in history.items())
            seconds = math.ceil(time.monotonic() - started)
            print(f"{recipe.name} step {step} of {recipe.steps}, {seconds} s: {means}", flush=True)
            history.clear()
    return network


class _Quickened(nn.Module):
    """Computes in bfloat16 on a CPU that has that type, which is two or three times as fast."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor | list[Tensor]:
        with torch.autocast("cpu", torch.bfloat16, torch.cpu.get_capabilities().get("avx512_bf16", False)):
            answers = self.network(*inputs)
        return answers.float() if isinstance(answers, Tensor) else [answer.float() for answer in answers]


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' weights; Adam for the last layer, the biases and the norms."""
    weights = list(network.parameters())
    hidden = [weight for weight in weights if weight.ndim > 1][:-1]
    rest = [weight for weight in weights if not any(weight is other for other in hidden)]
    return [Muon(hidden, WEIGHT_DECAY), torch.optim.Adam(rest, betas=(0.9, 0.98))]


def export(recipe: Recipe, network: nn.Module, path: Path) -> None:
    wrapped = recipe.for_export(copy.deepcopy(network)).eval()
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # The newer exporter cannot write opset 17.
        torch.onnx.export(
            wrapped,
            (torch.zeros(recipe.input_shape, dtype=torch.uint8),),
            str(path),
            input_names=["images"],
            dynamic_axes={"images": recipe.free_axes},
            opset_version=17,
            dynamo=False,
        )


def store_fitted(recipe: Recipe, path: Path, work: Path, seed: int) -> None:
    if recipe.fit:
        rng, model = np.random.default_rng([seed, recipe.shards]), onnx.load_from_string(path.read_bytes())
        for name, numbers in recipe.fit(path, rng, _library(work), recipe.shard_size).items():
            model.metadata_props.add(key=name, value=" ".join(map(str, numbers)))
        path.write_bytes(model.SerializeToString())
