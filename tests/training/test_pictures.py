"""The picture network's recipe, at a tiny size. It needs the extra `train`."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from companion.vision.embedder import Embedder, Subject

pytest.importorskip("torch")

from companion.training import loop, pictures_measure
from companion.training.pictures import RECIPE
from companion.training.pictures_art import doodle


def test_a_short_run_stores_weights_that_tell_pairs_from_the_rest(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    doodles = [doodle(rng) for _ in range(40)]
    monkeypatch.setattr(loop, "_library", lambda work: SimpleNamespace(stamps=doodles))
    loop.make_model(replace(RECIPE, shards=1, shard_size=20, steps=5, batch_size=4), tmp_path, tmp_path)
    embedder = Embedder(tmp_path / "pictures.onnx")
    weights = embedder.weights(Subject.PICTURES)
    pairs = list(pictures_measure.look_alike_pairs(embedder, rng, doodles, 15))
    said = [np.dot(pair.terms, weights.terms) + weights.bias > 0 for pair in pairs if pair.same]
    assert np.mean(said) > 0.5
    assert len({embedder.weights(subject) for subject in Subject}) == len(Subject)
