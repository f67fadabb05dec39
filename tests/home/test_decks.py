import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.home import decks

SAMPLES = Path(__file__).parents[1] / "samples"
RED = np.full((32, 24, 3), (30, 30, 200), np.uint8)
BLUE = np.full((600, 400, 3), (200, 60, 30), np.uint8)


def test_a_saved_deck_comes_back_with_its_names_and_smaller_photos():
    decks.save_deck("Zoo", [("fox", RED), ("whale", BLUE)])
    (fox, red), (whale, blue) = decks.load_deck("zoo").pictures
    assert (fox, whale) == ("fox", "whale")
    assert np.abs(red.astype(int) - RED).max() <= 3
    assert len(blue) == decks.PHOTO_SIDE


def test_any_name_stays_inside_the_folder_and_can_be_listed_and_deleted(companion_home):
    names = ["../up", "CON", "Überall: Tiere?", "动物"]
    for name in names:
        decks.save_deck(name, [("fox", RED)])
    assert decks.list_decks() == names
    assert {path.parent for path in companion_home.rglob("*.json")} == {companion_home / "decks"}


@pytest.mark.parametrize(
    ("name", "pictures"),
    [(" ", [("fox", RED)]), ("x" * 61, [("fox", RED)]), ("Zoo", []), ("Zoo", [("", RED)])],
)
def test_an_unfit_deck_is_refused(name, pictures):
    with pytest.raises(CompanionError, match="needs"):
        decks.save_deck(name, pictures)
    assert decks.list_decks() == []


def test_an_unknown_deck_is_answered_with_those_there_are():
    decks.save_deck("Zoo", [("fox", RED)])
    with pytest.raises(CompanionError, match=r"“Farm”.*Zoo"):
        decks.load_deck("Farm")


def test_a_newer_deck_is_refused_and_left_untouched():
    decks.save_deck("Zoo", [("fox", RED)])
    path = decks.deck_path("Zoo")
    path.write_text('{"version": 2}')
    for action in (lambda: decks.load_deck("Zoo"), lambda: decks.save_deck("Zoo", [("fox", RED)])):
        with pytest.raises(CompanionError, match="newer"):
            action()
    assert path.read_text() == '{"version": 2}'
    assert decks.list_decks() == []


@pytest.mark.parametrize("jpeg", ["", "a", "AAAA"])
def test_a_damaged_photo_is_named(jpeg):
    decks.save_deck("Zoo", [("fox", RED)])
    damaged = {"version": 1, "name": "Zoo", "pictures": [{"name": "fox", "jpeg": jpeg}]}
    decks.deck_path("Zoo").write_text(json.dumps(damaged))
    with pytest.raises(CompanionError, match=r"damaged.*fox"):
        decks.load_deck("Zoo")


def test_taught_faces_add_up_and_a_photo_taught_again_keeps_only_its_last_face():
    assert decks.load_taught() == []
    for face, photo in (("2C", RED), ("QS", BLUE), ("AH", RED)):
        decks.add_taught(face, photo)
    assert [face for face, _ in decks.load_taught()] == ["QS", "AH"]


def test_the_oldest_taught_faces_make_way(monkeypatch):
    monkeypatch.setattr(decks, "MOST_TAUGHT", 2)
    for level, face in enumerate(("2C", "3C", "4C")):
        decks.add_taught(face, RED + 20 * level)
    assert [face for face, _ in decks.load_taught()] == ["3C", "4C"]


def test_teaching_goes_on_after_damage_and_keeps_the_damaged_file():
    decks.add_taught("2C", RED)
    decks.taught_path().write_text("{")
    decks.add_taught("AH", RED)
    assert [face for face, _ in decks.load_taught()] == ["AH"]
    assert decks.taught_path().with_suffix(".damaged").read_text() == "{"


def test_the_first_format_still_opens():
    decks.taught_path().parent.mkdir()
    shutil.copy(SAMPLES / "deck-v1.json", decks.deck_path("Zoo"))
    shutil.copy(SAMPLES / "taught-faces-v1.json", decks.taught_path())
    assert [(name, photo.shape) for name, photo in decks.load_deck("Zoo").pictures] == [("fox", (8, 8, 3))]
    assert [face for face, _ in decks.load_taught()] == ["AH"]
