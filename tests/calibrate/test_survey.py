import cv2
import numpy as np
import pypdfium2
import pytest

from companion.calibrate.lens import Lens, Undistorter
from companion.calibrate.sheet import SheetView, find_sheet, write_sheet
from companion.calibrate.survey import LensSurvey
from companion.errors import CompanionError
from companion.resources import shipped
from tests.calibrate.wide_lens import LENS, PLACES, SIZE, photo


def survey_of(images):
    survey = LensSurvey(SIZE)
    for image in images:
        survey.add(find_sheet(image))
    return survey


def bend_pixels(image):
    """How far the sheet's corners are from where a perfect lens would show a flat sheet."""
    view = find_sheet(image)
    flat = view.on_sheet_mm[:, :2].copy()
    expected = cv2.perspectiveTransform(flat[None], cv2.findHomography(flat, view.in_picture)[0])[0]
    return np.linalg.norm(expected - view.in_picture, axis=1).max()


@pytest.mark.parametrize("tilt", [0.35, 0.0], ids=["held in the hand", "slid over the table"])
def test_a_measured_lens_straightens_a_view_that_it_was_not_fitted_to(tilt):
    survey = survey_of(photo(place, tilt=tilt) for place in PLACES)
    assert survey.is_complete
    bent = photo((0.22, 0.45), seed=1)
    before, after = bend_pixels(bent), bend_pixels(Undistorter(survey.fit(), SIZE)(bent))
    assert before > 2.5
    assert after < 0.4


def test_a_mirrored_camera_gives_the_same_lens():
    lens = survey_of(cv2.flip(photo(place), 1) for place in PLACES).fit()
    assert lens.radial == pytest.approx(LENS.radial, abs=0.02)
    assert lens.focal_pixels == pytest.approx(LENS.focal_pixels, rel=0.03)


def test_a_lens_serves_other_resolutions_of_the_same_shape():
    assert LENS.fits((1920, 1080))
    assert not LENS.fits((640, 480))
    large = cv2.resize(photo((0.22, 0.45), seed=1), (1280, 720))
    assert bend_pixels(Undistorter(LENS, (1280, 720))(large)) < 1


def test_straightening_keeps_a_card_at_the_edge_in_view():
    image = np.zeros((SIZE[1], SIZE[0], 3), np.uint8)
    image[260:280, 6:14] = 255
    assert Undistorter(LENS, SIZE)(image).max() == 255


def test_a_model_that_turns_back_on_itself_is_noticed():
    assert not LENS.folds
    assert Lens(SIZE, 620.0, LENS.centre, (-0.1, -0.4)).folds


def test_one_view_again_and_again_is_not_enough():
    with pytest.raises(CompanionError, match="found in 1 different"):
        survey_of([photo(PLACES[0])] * 4).fit()


def test_views_of_the_middle_alone_are_not_enough():
    with pytest.raises(CompanionError, match="near the edges: top left"):
        survey_of(photo((x, 0.5)) for x in (0.42, 0.5, 0.58)).fit()


def test_a_crumpled_sheet_is_refused():
    survey, random = survey_of(photo(place) for place in PLACES), np.random.default_rng(0)
    survey.views = [
        SheetView(view.ids, view.on_sheet_mm, np.float32(random.normal(view.in_picture, 3)))
        for view in survey.views
    ]
    with pytest.raises(CompanionError, match="Keep the sheet flat"):
        survey.fit()


@pytest.mark.parametrize("is_shipped", [True, False])
def test_the_pdf_shows_the_sheet_at_true_size(tmp_path, is_shipped):
    path = (shipped("calibration") if is_shipped else tmp_path) / "lens-sheet.pdf"
    if not is_shipped:
        write_sheet(path)
    four_pixels_a_mm = 4 * 25.4 / 72
    view = find_sheet(
        pypdfium2.PdfDocument(path.read_bytes())[0].render(four_pixels_a_mm).to_numpy()[..., :3]
    )
    assert len(view.ids) == 6 * 8
    assert np.ptp(view.in_picture, axis=0) / 4 == pytest.approx((125, 175), abs=0.5)


def test_the_sheet_overwrites_no_file(tmp_path):
    (tmp_path / "a.pdf").write_text("homework")
    with pytest.raises(CompanionError, match="exists already"):
        write_sheet(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_text() == "homework"
