"""Renders, trains and exports one model. Run again, it goes on from its last shard or checkpoint."""

import copy
import math
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from companion.simulate.art.paint import Rng
from companion.training.library import Library
from companion.training.muon import Muon
from companion.training.shards import Example, Renderer, Shards, render_shards

CHECKPOINT_STEPS = 250
WEIGHT_DECAY = 0.05
WARM_UP_SHARE = 0.03
# The rate stays at its peak up to here, so a run can be lengthened from any earlier checkpoint.
DECAY_FROM_SHARE = 0.45


@dataclass(frozen=True)
class Recipe:
    name: str
    renderer: Callable[[Rng, Library], Renderer]
    shards: int
    shard_size: int
    network: Callable[[], nn.Module]
    losses: Callable[[nn.Module, Example, Rng], dict[str, Tensor]]
    """The named terms whose sum is minimised, for one batch."""
    steps: int
    batch_size: int
    learning_rate: float
    for_export: Callable[[nn.Module], nn.Module]
    """Wraps the network to take uint8 images, channels last, and give what the app reads."""
    input_shape: tuple[int, ...]
    free_axes: dict[int, str]
    calibrate: Callable[[nn.Module, Example], None] | None = None
    """Adjusts the trained network in place, on one more shard that it has not learnt from."""


def make_model(recipe: Recipe, work: Path, models: Path, seed: int = 0, threads: int = 1) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    renderer = partial(_renderer, recipe, Library(work))
    folder = work / recipe.name
    render_shards(folder, renderer, range(recipe.shards + bool(recipe.calibrate)), recipe.shard_size, seed)
    network = train(recipe, work, seed)
    if recipe.calibrate:
        held_out = np.load(folder / f"{recipe.shards:03}.npy")
        with torch.no_grad():
            recipe.calibrate(network.eval(), {name: held_out[name].copy() for name in held_out.dtype.names})
    export(recipe, network, models / f"{recipe.name}.onnx")


def temperature(logits: Tensor, truth: Tensor) -> float:
    """What to divide the logits by, so that the true classes are likeliest."""
    tried = np.geomspace(0.25, 4, 113).tolist()
    return float(min(tried, key=lambda divisor: nn.functional.cross_entropy(logits / divisor, truth).item()))


def _renderer(recipe: Recipe, library: Library, rng: Rng) -> Renderer:
    return recipe.renderer(rng, library)


def train(recipe: Recipe, work: Path, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    network = recipe.network().to(memory_format=torch.channels_last)
    shards = Shards(work / recipe.name, recipe.shards)
    optimisers = _optimisers(network)
    checkpoint, done = work / f"{recipe.name}.pt", 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        done = state["step"]
    history: dict[str, list[float]] = defaultdict(list)
    started = time.monotonic()
    for step in range(done + 1, recipe.steps + 1):
        rng, share = np.random.default_rng([seed, step, 1]), step / recipe.steps
        rate = min(share / WARM_UP_SHARE, 1, (1.003 - share) / (1 - DECAY_FROM_SHARE))
        losses = recipe.losses(network, shards.batch(rng, recipe.batch_size), rng)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.learning_rate * rate
            optimiser.step()
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == recipe.steps:
            saved = [optimiser.state_dict() for optimiser in optimisers]
            state = {"network": network.state_dict(), "optimisers": saved, "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in history.items())
            seconds = math.ceil(time.monotonic() - started)
            print(f"{recipe.name} step {step} of {recipe.steps}, {seconds} s: {means}", flush=True)
            history.clear()
    return network


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' weights; Adam for the last layer, the biases and the norms."""
    weights = list(network.parameters())
    hidden = [weight for weight in weights if weight.ndim > 1][:-1]
    rest = [weight for weight in weights if not any(weight is other for other in hidden)]
    return [Muon(hidden, WEIGHT_DECAY), torch.optim.Adam(rest, betas=(0.9, 0.98), fused=True)]


def export(recipe: Recipe, network: nn.Module, path: Path) -> None:
    """Write the ONNX file in one step, so that a running app never reads half of it."""
    wrapped = recipe.for_export(copy.deepcopy(network)).eval()
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # The newer exporter cannot write opset 17.
        torch.onnx.export(
            wrapped,
            (torch.zeros(recipe.input_shape, dtype=torch.uint8),),
            str(path.with_suffix(".part")),
            input_names=["images"],
            dynamic_axes={"images": recipe.free_axes},
            opset_version=17,
            dynamo=False,
        )
    path.with_suffix(".part").replace(path)
