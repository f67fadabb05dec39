"""What the packaged app holds. That it then runs is for scripts/app/smoke.py to show."""

from pathlib import Path

import pytest

from scripts.app import contents
from scripts.app.project import PROJECT


def test_a_new_model_page_or_language_ships_without_being_listed(tmp_path):
    shipped = ["companion/language/catalogues/pt_BR.po", "companion/new/templates/a.js", "models/new.onnx"]
    for name in (*shipped, "companion/new/__init__.py", "companion/training/a.py", "companion/__pycache__/a"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert contents.own_data(tmp_path) == [(str(tmp_path / name), str(Path(name).parent)) for name in shipped]
    assert contents.own_modules(tmp_path) == ["companion.new"]
    assert contents.languages(tmp_path) == {"en", "pt"}


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (r"PySide6\plugins\texttospeech\qtexttospeech_winrt.dll", True),
        ("PySide6/Qt/plugins/texttospeech/libqtexttospeech_speechd.so", True),
        ("PySide6/Qt/plugins/texttospeech/libqtexttospeech_mock.so", False),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6/Qt/translations/qtbase_hu.qm", True),
        ("PySide6/Qt/translations/qtbase_zh_CN.qm", False),
        ("babel/locale-data/root.dat", True),
        ("babel/locale-data/en_001.dat", True),
        ("babel/locale-data/ja.dat", False),
        (r"onnxruntime\capi\onnxruntime_providers_shared.dll", True),
    ],
)
def test_voices_and_our_languages_are_kept_and_gpl_code_is_not(name, wanted):
    assert contents.is_wanted(name, {"en", "hu"}) == wanted


def test_an_app_without_a_voice_is_not_built():
    contents.require_voice([r"PySide6\plugins\texttospeech\qtexttospeech_sapi.dll"])
    with pytest.raises(SystemExit, match="speech"):
        contents.require_voice(["PySide6/QtTextToSpeech.pyd"])


def test_nothing_brings_in_qts_browser_or_a_gpl_codec():
    names = set(contents.libraries())
    assert {name for name in names if "pyside" in name} == {"pyside6-essentials", "pyside6-addons"}
    assert not names & {"av", "pillow-heif"}
    assert {"av", "pytest"} <= set(contents.unused_modules())


def test_each_library_has_a_lower_bound_for_check_lowest_to_try():
    assert [library for library in PROJECT["dependencies"] if ">=" not in library] == []


def test_each_library_comes_with_its_licence(tmp_path):
    contents.write_licences(tmp_path, also=())
    for name, library in contents.libraries().items():
        assert any((tmp_path / f"{name}-{library.version}").iterdir())
    assert "Redistribution" in "".join(path.read_text("utf-8") for path in tmp_path.glob("numpy-*/*"))
