"""The recipes of the finder and the inspector, at a tiny size. They need the extra `train`."""

from dataclasses import replace

import numpy as np
import pytest

from companion.vision import onnx_model
from companion.vision.finder import Finder
from companion.vision.geometry import straighten
from companion.vision.inspector import MARGIN, MASK_SIDE, SIDE, UNIT, Inspector

pytest.importorskip("torch")

from companion.training import finder, inspector, loop, places, targets


def table(rng, side=64):
    """A picture of one pale tile, its outline, and its mask."""
    x, y = rng.integers(8, side - 40, 2)
    owner = np.zeros((side, side), np.uint8)
    owner[y : y + 32, x : x + 32] = 1
    image = np.where(owner[..., None], rng.integers(170, 255, 3), rng.integers(0, 90, 3)).astype(np.uint8)
    return image, (UNIT * 32 + (x, y) - 0.5).astype(np.float32), owner


def lone_tiles(rng, library):
    def render():
        image, outline, owner = table(rng)
        return {"image": image, **targets._targets([outline], owner, owner, len(image))}

    return render


def tiles_or_none(rng, library):
    def place():
        (image, outline, _), off, there = table(rng), rng.uniform(-0.15, 0.15, 2), rng.random() < 0.6
        image[:] = image if there else image[0, 0]
        return {
            "image": straighten(image, outline + 32 * off, (SIDE, SIDE), MARGIN),
            "hidden": np.zeros((MASK_SIDE, MASK_SIDE), np.float16),
            "shifts": np.tile(-off, (4, 1)).astype(np.float32),
            "kind": np.array(places.FACE if there else places.EMPTY),
            "seen": np.array(there, np.float32),
        }

    def render():
        group = [place() for _ in range(places.PLACES_IN_A_SCENE)]
        return {name: np.stack([one[name] for one in group]) for name in group[0]}

    return render


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setattr(onnx_model, "shipped", lambda name: tmp_path)
    return lambda recipe, **tiny: loop.make_model(replace(recipe, shards=1, **tiny), tmp_path, tmp_path)


def test_a_short_run_of_the_finder_finds_a_tile(install):
    install(finder.RECIPE, renderer=lone_tiles, shard_size=200, steps=200)
    image, outline, _ = table(np.random.default_rng(1))
    (found,) = Finder().find_near(image, 32)
    assert found.corners.mean(axis=0) == pytest.approx(outline.mean(axis=0), abs=2)


def test_a_short_run_of_the_inspector_corrects_an_outline_and_knows_the_bare_table(install):
    install(inspector.RECIPE, renderer=tiles_or_none, shard_size=100, steps=100, batch_size=8)
    image, outline, _ = table(np.random.default_rng(1))
    (seen,), (bare,) = (Inspector().inspect(one, [outline + 4]) for one in (image, image * 0 + 40))
    assert seen.corners.mean(axis=0) == pytest.approx(outline.mean(axis=0), abs=1.5)
    assert bare.score < 0.1 and seen.score > 0.9
