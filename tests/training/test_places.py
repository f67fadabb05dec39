"""The place network's recipe, at a tiny size. It needs the extra `train`."""

from dataclasses import replace

import numpy as np
import pytest

from companion.vision import onnx_model
from companion.vision.back_bank import BackBank
from companion.vision.inspector import UNIT
from companion.vision.place_net import MASK_SIDE, PlaceNet, Query, Shows, card_square, network_input

pytest.importorskip("torch")

from companion.training import loop
from companion.training.place_net import RECIPE

OUTLINE = UNIT * 40 + 20


def table(colour):
    image = np.full((80, 80, 3), 90, np.uint8)
    image[20:60, 20:60] = colour
    return image


def asked(rng, face_up):
    back = rng.integers(0, 255, 3)
    return (
        table(255 - back if face_up else back),
        [Query(OUTLINE)],
        BackBank([card_square(table(back), OUTLINE)]),
    )


def plain_cards(rng, library):
    def render():
        face_up = int(rng.integers(2))
        return {
            "input": network_input(*asked(rng, face_up))[0],
            "shows": np.eye(len(Shows), dtype=np.float32)[face_up],
            "shifts": np.zeros((4, 2), np.float32),
            "outlined": np.ones((), np.float32),
            "hidden": np.zeros((MASK_SIDE, MASK_SIDE), np.float32),
        }

    return render


def test_a_short_run_learns_that_a_face_is_what_differs_from_the_back(tmp_path, monkeypatch):
    tiny = replace(RECIPE, renderer=plain_cards, shards=1, shard_size=200, steps=50, batch_size=16)
    loop.make_model(tiny, tmp_path, tmp_path)
    monkeypatch.setattr(onnx_model, "shipped", lambda name: tmp_path)
    rng, net, sides = np.random.default_rng(1), PlaceNet(), [0, 1] * 10
    assert sum(net.ask(*asked(rng, side))[0].shows.argmax() == side for side in sides) >= 18
