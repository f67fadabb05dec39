"""`print-deck` and `calibrate`, which both begin with paper."""

import cv2
import pypdfium2
import pytest

from companion.calibrate.lens import Lens
from companion.home.profiles import CameraProfile, load_profile, save_profile
from tests.log.sample_game import plain_photo


def test_the_deck_is_written_for_the_paper_and_overwrites_nothing(run, refused, tmp_path):
    assert run("print-deck", "--paper", "Letter").status == 0
    assert pypdfium2.PdfDocument((tmp_path / "memo-extreme.pdf").read_bytes())[0].get_size() == (612, 792)
    assert "memo-extreme.pdf" in refused("print-deck")


def test_an_unknown_paper_is_refused(refused):
    assert "--paper" in refused("print-deck", "--paper", "a9")


def test_the_lens_sheet_is_written_and_overwrites_nothing(run, refused, tmp_path):
    assert run("calibrate", "--sheet", "sheet.pdf").status == 0
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert "sheet.pdf" in refused("calibrate", "--sheet", "sheet.pdf")


def test_a_lens_can_be_forgotten(run, refused):
    save_profile(CameraProfile("Wide", lens=Lens((640, 480), 500, (320, 240), (-0.1, 0))))
    assert "Wide" in run("calibrate", "--camera", "Wide", "--forget").out
    assert load_profile("Wide").lens is None
    assert "No lens" in refused("calibrate", "--camera", "Wide", "--forget")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--camera Wide blank.png", "blank.png"),
        ("--camera nowhere.mp4", "nowhere.mp4"),
        ("--sheet sheet.pdf --forget", "cannot be combined"),
    ],
)
def test_a_calibration_that_cannot_work_is_refused(refused, tmp_path, flags, message):
    cv2.imwrite(str(tmp_path / "blank.png"), plain_photo(255))
    assert message in refused("calibrate", *flags.split())
