"""The loot network's examples, and its recipe at a tiny size. It needs the extra `train`."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

pytest.importorskip("torch")

from companion.simulate.art.paint import filled
from companion.training import loop
from companion.training.loot_net import RECIPE
from companion.training.pictures_art import doodle, put
from companion.vision.loot_ground import SIDE, Ground
from companion.vision.loot_net import LootNet
from companion.vision.patch import cut, whole


def test_a_short_run_marks_the_loot_and_not_the_paper(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_library", lambda work: SimpleNamespace(stamps=[]))
    loop.make_model(replace(RECIPE, shards=1, shard_size=120, steps=120, batch_size=8), tmp_path, tmp_path)
    picture = filled((96, 150), (230, 240, 240))
    put(picture, doodle(np.random.default_rng(0)), 0.5, 0.27, 60)
    patch = cut(picture, whole(picture), SIDE)
    ground = Ground([patch])
    card = ground.register(patch)
    ink = LootNet(tmp_path / "loot.onnx").ink(card, ground)
    printed = np.abs(card.pixels - ground.paper).max(axis=2) > 40
    assert ink[printed].mean() > 0.5 > 2 * ink[~printed].mean()
