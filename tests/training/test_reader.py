"""The reader's recipe, at a tiny size. It needs the extra `train`."""

from dataclasses import replace

import numpy as np
import pytest

from companion.cards import FACES
from companion.errors import CompanionError
from companion.simulate.art.backs import draw_back
from companion.simulate.art.faces import draw_face
from companion.training.crops import NO_FACE, Crops
from companion.training.library import Library
from companion.vision import onnx_model
from companion.vision.patch import whole
from companion.vision.reader import BACK, FACE_UP, KINDS, Reader, crop

torch = pytest.importorskip("torch")

from companion.training import loop  # noqa: E402
from companion.training.reader import RECIPE  # noqa: E402


def example(rng, face):
    card = draw_back(rng, kind="ornate") if face == "back" else draw_face(rng, face)
    kind, index = (BACK, NO_FACE) if face == "back" else (FACE_UP, FACES.index(face))
    return {"image": crop(card, whole(card).corners), "kind": np.array(kind), "face": np.array(index)}


def three_cards(rng, library):
    return lambda: example(rng, rng.choice(["AS", "9H", "back"]))


TINY = replace(RECIPE, renderer=three_cards, shards=1, shard_size=24, steps=4, batch_size=6)


def trained(folder, recipe=TINY, seed=0):
    loop.make_model(recipe, folder, folder, seed)
    return (folder / "reader.onnx").read_bytes()


def test_the_app_reads_with_what_a_short_run_has_learnt(tmp_path, monkeypatch):
    trained(tmp_path, replace(TINY, steps=60))
    monkeypatch.setattr(onnx_model, "shipped", lambda name: tmp_path)
    for face in "AS", "9H":
        card = draw_face(np.random.default_rng(9), face)
        (reading,) = Reader().read(card, [whole(card).corners])
        assert reading.face == face


def test_the_seed_decides_the_model_even_if_the_run_is_interrupted(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_STEPS", 2)
    steps = []

    def interrupted(*arguments):
        steps.append(len(steps))
        if len(steps) == 4:
            raise KeyboardInterrupt
        return TINY.losses(*arguments)

    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "twice", replace(TINY, losses=interrupted))
    resumed = trained(tmp_path / "twice", replace(TINY, losses=interrupted))
    assert len(steps) == 6
    assert resumed == trained(tmp_path / "once") != trained(tmp_path / "other", seed=1)


def test_calibration_undoes_overconfidence():
    torch.manual_seed(0)
    logits = 2 * torch.randn(4000, 5)
    truth = torch.multinomial(logits.softmax(1), 1)[:, 0]
    assert loop.temperature(3 * logits, truth) == pytest.approx(3, rel=0.1)


def test_the_calibration_is_stored_in_the_model(tmp_path):
    assert trained(tmp_path) != trained(tmp_path, replace(TINY, calibrate=None))


@pytest.mark.filterwarnings("error")
def test_every_kind_of_crop_is_rendered(tmp_path):
    try:
        render = Crops(np.random.default_rng(0), Library(tmp_path))
    except CompanionError as error:
        pytest.skip(str(error))
    examples = [render() for _ in range(150)]
    assert {int(one["kind"]) for one in examples} == set(KINDS)
    assert all((one["kind"] == FACE_UP) == (one["face"] != NO_FACE) for one in examples)
    assert {one["image"].shape for one in examples} == {RECIPE.input_shape[1:]}
