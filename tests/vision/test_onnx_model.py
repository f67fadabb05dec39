import pytest

from companion.errors import CompanionError
from companion.resources import shipped
from companion.vision import onnx_model


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setattr(onnx_model, "shipped", lambda _: tmp_path)
    return tmp_path


def test_a_missing_model_is_named(models):
    with pytest.raises(CompanionError, match=r"finder\.onnx is missing"):
        onnx_model.Model("finder")


@pytest.mark.parametrize("length", [0, 10, 100_000])
def test_a_model_cut_short_is_called_damaged(models, length):
    (models / "finder.onnx").write_bytes((shipped("models") / "finder.onnx").read_bytes()[:length])
    with pytest.raises(CompanionError, match=r"finder\.onnx is damaged"):
        onnx_model.Model("finder")


def test_the_models_fit_in_ten_megabytes():
    assert sum(path.stat().st_size for path in shipped("models").glob("*.onnx")) < 10_000_000
