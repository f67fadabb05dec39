"""The camera as a game sees it: with its profile applied, and one time line across swaps."""

from collections.abc import Sequence
from dataclasses import replace

from companion.calibrate.lens import Undistorter
from companion.errors import CompanionError
from companion.home.profiles import CameraProfile, load_profile, save_profile
from companion.language import tr
from companion.table.events import Point
from companion.video.clock import Clock
from companion.video.frame import Frame, Wanted
from companion.video.opening import open_source
from companion.video.source import Sight, Source, Status

# Added to the time of a swap, so that the table takes it for a blind spell and looks at everything afresh.
_SWAP_GAP_SECONDS = 3.0


class LiveCamera:
    """For the worker thread, except `wake`."""

    def __init__(self) -> None:
        self.size: tuple[int, int] | None = None
        """Of the frames; None until this source has given one."""
        self._source: Source | None = None
        self._failure: str | None = None
        self._profile = CameraProfile("")
        self._profile_warning: str | None = None
        self._undistort: Undistorter | None = None
        self._clock = Clock()
        self._offset: float | None = None
        self._last_time = self._last_read = 0.0

    @property
    def name(self) -> str | None:
        return self._source.name if self._source else None

    @property
    def status(self) -> Status:
        if self._source:
            return self._source.status
        return Status(Sight.LOST, self._failure) if self._failure else Status(Sight.NONE)

    @property
    def warnings(self) -> tuple[str, ...]:
        lens, misfit = self._profile.lens, None
        if lens and self.size and not lens.fits(self.size):
            misfit = tr("The lens was measured with a picture of another shape, so it is not corrected.")
        return tuple(text for text in (self._profile_warning, misfit) if text)

    @property
    def play_area(self) -> tuple[Point, ...] | None:
        if not (self.size and self._profile.play_area):
            return None
        return tuple((x * self.size[0], y * self.size[1]) for x, y in self._profile.play_area)

    def use(self, camera: str | Source | None) -> None:
        """Changes to this source, but does not start it. A failure shows in `status`."""
        self.close()
        self._source, self._failure, self.size = None, None, None
        self._profile, self._profile_warning = CameraProfile(""), None
        try:
            self._source = open_source(camera, wait_for_camera=True) if isinstance(camera, str) else camera
        except CompanionError as error:
            self._failure = str(error)
        if self._source:
            self._load_profile(self._source.name)

    def start(self, wanted: Wanted) -> None:
        unseen = self._clock.now() - self._last_read
        offset = self._offset = 0.0 if self._offset is None else self._last_time + unseen + _SWAP_GAP_SECONDS
        if self._source:
            self._source.start(lambda time: wanted(time + offset))

    def read(self, timeout_seconds: float) -> Frame | None:
        frame = self._source.read(timeout_seconds) if self._source else None
        if frame is None:
            return None
        size = frame.image.shape[1], frame.image.shape[0]
        if size != self.size:
            self._fit_to(size)
        self._last_time, self._last_read = frame.time + (self._offset or 0.0), self._clock.now()
        image = self._undistort(frame.image) if self._undistort else frame.image
        return Frame(self._last_time, image, frame.taken_at)

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        if points and len(points) < 3:
            raise CompanionError(tr("A play area needs at least three corners."))
        shares = None
        if points:
            if self.size is None:
                raise CompanionError(tr("The play area can be drawn once the camera shows a picture."))
            shares = tuple((x / self.size[0], y / self.size[1]) for x, y in points)
        self._profile = replace(self._profile, play_area=shares)
        try:
            if self._source:
                save_profile(self._profile)
            self._profile_warning = None
        except CompanionError as error:
            self._profile_warning = tr(
                "The play area holds for now, but will not be remembered. {error}", error=error
            )

    def wake(self) -> None:
        if source := self._source:
            source.wake()

    def close(self) -> None:
        if self._source:
            self._source.close()

    def _fit_to(self, size: tuple[int, int]) -> None:
        if self._source and self._source.name != self._profile.name:  # It was plugged in late.
            self._load_profile(self._source.name)
        lens = self._profile.lens
        self._undistort = Undistorter(lens, size) if lens and lens.fits(size) else None
        self.size = size

    def _load_profile(self, name: str) -> None:
        try:
            self._profile = load_profile(name)
        except CompanionError as error:
            self._profile, self._profile_warning = CameraProfile(name), str(error)
