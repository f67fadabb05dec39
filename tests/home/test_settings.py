import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.home.folders import config_folder, decks_folder, games_folder
from companion.home.people import Person
from companion.home.settings import Settings, load_settings, save_settings
from companion.rules.options import GameKind, Match, RobotLevel

SAMPLE = Path(__file__).parents[1] / "samples" / "settings-v1.json"


@pytest.fixture
def file(companion_home):
    return companion_home / "settings.json"


def test_a_first_start_has_the_defaults_and_writes_nothing(companion_home):
    assert load_settings() == Settings()
    assert not list(companion_home.iterdir())


def test_version_1_opens_and_survives_saving(file):
    shutil.copy(SAMPLE, file)
    settings = load_settings()
    assert (settings.players, settings.no_extra_turn) == (("Ann", "Zoë"), frozenset({"Ann"}))
    assert (settings.game, settings.match, settings.theme) == (GameKind.PICTURES, Match.PLAYERS, "dark")
    assert [(each.name, each.symbol) for each in settings.people] == [("Ann", "star"), ("Zoë", "moon")]
    file.unlink()
    save_settings(settings)
    assert load_settings() == settings


def test_version_2_opens_and_is_saved_as_it_was(file):
    shutil.copy(SAMPLE.with_name("settings-v2.json"), file)
    stored, settings = json.loads(file.read_bytes()), load_settings()
    assert (settings.people[0], settings.robot) == (Person("Ann", "fish", "pink"), RobotLevel.ADAPTIVE)
    save_settings(settings)
    assert json.loads(file.read_bytes()).items() >= stored.items()


@pytest.mark.parametrize(("right", "typo"), [('"dark"', '"drak"'), ('"keep_photos"', '"keep_fotos"')])
def test_one_typo_costs_one_setting_and_never_turns_photos_on(file, right, typo):
    file.write_text(SAMPLE.read_text(encoding="utf-8").replace(right, typo), encoding="utf-8")
    save_settings(load_settings())
    settings = load_settings()
    assert (settings.players, settings.paper, settings.keep_photos) == (("Ann", "Zoë"), "letter", False)
    assert ("theme" if "drak" in typo else "keep_fotos") in settings.damage


def test_a_streams_password_is_not_saved(file):
    save_settings(Settings(camera="rtsp://ann:hunter2@cam/live?token=hunter3"))
    assert "hunter" not in file.read_text()
    assert load_settings().camera == "rtsp://cam/live"


def test_a_newer_file_is_refused_and_left_alone(file):
    file.write_text(newer := '{"version": 3, "players": {"Ann": "red"}}')
    for use in (load_settings, lambda: save_settings(Settings())):
        with pytest.raises(CompanionError, match=r"settings\.json was written by a newer"):
            use()
    assert file.read_text() == newer


@pytest.mark.parametrize("content", [b"", b"\xff\x00{", b"[]", b"{}", b'{"version": 1, "game": "chess"}'])
def test_a_damaged_file_keeps_photos_off_and_is_kept(file, content):
    file.write_bytes(content)
    assert not load_settings().keep_photos
    assert "settings.json is damaged" in load_settings().damage
    save_settings(Settings(muted=True))
    assert load_settings().muted
    assert file.with_suffix(".damaged").read_bytes() == content


def test_a_full_disk_leaves_the_old_settings(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_settings(Settings(players=("Ann",)))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CompanionError, match="No space left"):
        save_settings(Settings(players=("Ben",)))
    assert load_settings().players == ("Ann",)
    assert list(file.parent.iterdir()) == [file]


def test_the_folders_are_the_systems_unless_overridden(companion_home, monkeypatch):
    assert (config_folder(), games_folder().parent, decks_folder().parent) == (companion_home,) * 3
    monkeypatch.delenv("COMPANION_HOME")
    assert config_folder().name == games_folder().parent.name == "table-companion"
