from scripts import setup_env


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
