"""Measures a camera's lens from the printed sheet, and saves it in the camera's profile."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from companion.calibrate.lens import Lens
from companion.calibrate.sheet import find_sheet
from companion.calibrate.survey import GOOD_VIEWS, LensSurvey, shift_pixels
from companion.errors import CompanionError
from companion.home.profiles import load_profile, profile_path, save_profile
from companion.video.cameras import list_cameras
from companion.video.opening import live_frames, open_source
from companion.video.phone import PHONE
from companion.video.source import Source
from companion.vision.photo import load_photo

# After this long it makes do with the views that it has.
_PATIENCE_SECONDS = 120.0
_LOOK_SECONDS = 0.2
# A rolling shutter skews a moving sheet, so between two looks it may move only this share of the width.
_STILL_SHARE = 0.004


@dataclass(frozen=True)
class Calibrated:
    camera_name: str
    path: Path
    views: int
    lens: Lens

    @property
    def summary(self) -> str:
        return (
            f"Measured the lens of {self.camera_name} from {self.views} views, to within "
            f"{self.lens.error_pixels:.2f} pixels. Live games now correct for it. Saved in {self.path}"
        )


def calibrate_camera(
    camera: str | Source | None, photos: Sequence[Path] = (), say: Callable[[str], None] = lambda _: None
) -> Calibrated:
    """From photos that the camera took, or else live. With no camera named it is the first one."""
    source = _source(camera, must_be_there=not photos)
    profile = load_profile(source.name)
    survey = _survey_photos(photos, say) if photos else _survey_live(source, say)
    lens = survey.fit()
    if profile.play_area:
        say("The picture has changed its shape, so the play area that was drawn on it is forgotten.")
    save_profile(replace(profile, lens=lens, play_area=None))
    return Calibrated(source.name, profile_path(source.name), len(survey.views), lens)


def forget_lens(camera: str | None) -> str:
    """Returns the camera's name."""
    profile = load_profile(_source(camera, must_be_there=False).name)
    if profile.lens is None:
        raise CompanionError(f"No lens has been measured for {profile.name}.")
    save_profile(replace(profile, lens=None, play_area=None))
    return profile.name


def _source(camera: str | Source | None, must_be_there: bool) -> Source:
    if camera is None:
        cameras = list_cameras()
        if not cameras:
            raise CompanionError("No camera was found. Plug one in, or name it with --camera.")
        camera = cameras[0].name
    if camera == PHONE:
        raise CompanionError("--camera phone needs no calibration: a phone straightens its own picture.")
    if not isinstance(camera, str):
        return camera
    # Profiles go by name, which a number gives only while its camera is plugged in.
    return open_source(camera, wait_for_camera=not (must_be_there or camera.isdecimal()))


def _survey_photos(photos: Sequence[Path], say: Callable[[str], None]) -> LensSurvey:
    survey = None
    for path in photos:
        image = load_photo(path)
        size = image.shape[1], image.shape[0]
        survey = survey or LensSurvey(size)
        if size != survey.size:
            raise CompanionError(f"{path} differs in size from {photos[0]}. All must come from one camera.")
        if (view := find_sheet(image)) is None:
            say(f"{path} does not show enough of the lens sheet.")
        elif not survey.add(view):
            say(f"{path} is much like an earlier photo.")
    assert survey is not None
    return survey


def _survey_live(source: Source, say: Callable[[str], None]) -> LensSurvey:
    say(f"Hold the lens sheet flat in front of {source.name}, and keep it still for a moment.")
    survey, previous, looked = LensSurvey((0, 0)), None, -math.inf
    with closing(
        live_frames(source, _PATIENCE_SECONDS, lambda time: time - looked >= _LOOK_SECONDS)
    ) as frames:
        for frame in frames:
            looked, size = frame.time, (frame.image.shape[1], frame.image.shape[0])
            survey = survey if size == survey.size else LensSurvey(size)
            view = find_sheet(frame.image)
            if (
                view
                and previous
                and shift_pixels(view, previous) < _STILL_SHARE * size[0]
                and survey.add(view)
            ):
                if survey.is_complete:
                    break
                say(f"Got view {len(survey.views)}. {_next_step(survey)}")
            previous = view
    return survey


def _next_step(survey: LensSurvey) -> str:
    if missing := survey.missing_regions:
        return f"Now move the sheet to the {missing[0]} of the camera's picture."
    return f"Now tilt it another way ({GOOD_VIEWS - len(survey.views)} to go)."
