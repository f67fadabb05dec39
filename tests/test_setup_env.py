import pytest

from scripts import setup_env


@pytest.mark.parametrize(
    ("python", "machine", "macos", "cause"),
    [
        ((3, 14), "AMD64", "", None),
        ((3, 15), "AMD64", "", "3.11 to 3.14"),
        ((3, 14), "arm64", "14.5", None),
        ((3, 12), "x86_64", "10.16", None),
        ((3, 12), "arm64", "12.7", "macOS 13"),
        ((3, 12), "x86_64", "13.6", "14 on an Intel Mac"),
        ((3, 14), "x86_64", "15.1", "3.11 to 3.13"),
    ],
)
def test_a_computer_without_wheels_is_told_why(python, machine, macos, cause):
    problem = setup_env.unsupported(python, machine, macos)
    assert problem is None if cause is None else cause in problem


def test_only_packages_that_are_neither_installed_nor_provided_are_missing():
    listing = (
        "installed libgl1 \ninstalled libglib2.0-0t64 libglib2.0-0 (= 2.80), other\nconfig-files libsm6 \n"
    )
    wanted = ["libgl1", "libglib2.0-0", "libsm6", "libegl1"]
    assert setup_env.missing_packages(wanted, listing) == ["libsm6", "libegl1"]


def test_the_project_is_installed_again_only_when_something_changed(tmp_path, monkeypatch):
    installs = []
    monkeypatch.setattr(setup_env, "ROOT", tmp_path)
    monkeypatch.setattr(setup_env, "VENV", tmp_path)
    monkeypatch.setattr(setup_env, "succeeds", lambda command, **_: installs.append(command[-1]) or True)
    monkeypatch.setattr(setup_env, "PYTHON", tmp_path / "python")
    setup_env.PYTHON.touch()
    for project, extra in (("old", None), ("old", None), ("old", "dev"), ("new", "dev"), ("new", None)):
        (tmp_path / "pyproject.toml").write_text(project)
        setup_env.install_project(extra)
    assert [target for target in installs if target != "ensurepip"] == [".", ".[dev]", ".[dev]"]
