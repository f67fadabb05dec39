"""A webcam or a stream that is watched for faults, and opened again until it works."""

import time

import cv2
import numpy as np

from companion.arrays import Image
from companion.errors import CompanionError
from companion.language import tr
from companion.video.clock import Clock
from companion.video.device import Device
from companion.video.frame import Frame, Wanted
from companion.video.source import Sight, Status
from companion.video.threaded import ThreadedSource

# With the sampling below, and the reader's own polling, a fault shows well within three seconds.
STALL_SECONDS = 2.0
# One frame is converted this often even if nobody wants it, to see whether the picture is frozen.
_SAMPLE_SECONDS = 0.3
# The last pause is short, because a child has just pushed the plug back in and is watching.
_RETRY_SECONDS = (0.25, 0.5, 1.0, 2.0)
# A dead camera repeats its last frame as fast as it is asked. Too short to hold back a real one.
_REPEAT_PAUSE_SECONDS = 0.005
# Below this a card that shows for half a second is seen fewer than four times. 7.5 is a usual rate.
SLOW_RATE = 7.0
_RATE_SECONDS = 2.0
_SLOW_OPEN_SECONDS = 10.0


class ReconnectingSource(ThreadedSource):
    """Frames are stamped on arrival, so their times jump across any stretch that went unseen."""

    def __init__(self, device: Device) -> None:
        super().__init__(device.name)
        self._device = device
        self._clock = Clock()
        self._alive_at = time.monotonic()
        self._sample: Image | None = None
        self._repeating_since: float | None = None
        self._slow: str | None = None
        self._worked = False
        self._failures = 0

    @property
    def name(self) -> str:
        """A camera that was plugged in late tells its full name only then."""
        return self._device.name

    @property
    def status(self) -> Status:
        """Worked out by the caller, because a hanging device holds the reader thread."""
        status, silence = super().status, time.monotonic() - self._alive_at
        if status.sight is Sight.SEEING and silence > STALL_SECONDS:
            stopped = tr("{camera} has stopped sending pictures.", camera=self.name)
            return Status(Sight.STALLED, self._with_advice(stopped))
        if status.sight is Sight.OPENING and silence > _SLOW_OPEN_SECONDS:
            return Status(
                Sight.OPENING, tr("{camera} is slow to start. Is another program using it?", camera=self.name)
            )
        return status

    def start(self, wanted: Wanted | None = None) -> None:
        self._clock, self._alive_at = Clock(), time.monotonic()
        super().start(wanted)

    def _produce(self, wanted: Wanted) -> None:
        while not self._closed.is_set():
            try:
                self._device.open()
                self._follow(wanted)
            except CompanionError as error:
                self._report(Sight.LOST, str(error))
            except cv2.error:  # Its text can quote the address.
                self._report(Sight.LOST, str(self._lost()))
            finally:
                self._device.release()
            self._closed.wait(_RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)])
            self._failures += 1

    def _follow(self, wanted: Wanted) -> None:
        """Returns when the device should be opened again, and raises when it is gone."""
        opened = converted = self._clock.now()
        sampled, meter = -_SAMPLE_SECONDS, RateMeter()
        while not self._closed.is_set():
            if not self._device.grab():
                raise self._lost()
            now, taken_at = self._clock.now(), time.monotonic()
            if (is_wanted := wanted(now)) or now - sampled >= _SAMPLE_SECONDS:
                sampled, image = now, self._device.retrieve()
                if image is not None:
                    converted = now
                    if self._accept(image, now) and is_wanted:
                        self._offer(Frame(now, image, taken_at))
                elif now - converted > STALL_SECONDS:
                    raise CompanionError(tr("{camera} sends pictures that cannot be read.", camera=self.name))
            if self._repeating_since is not None:
                if now - max(self._repeating_since, opened) > self._device.reopen_frozen_seconds:
                    return
                self._closed.wait(_REPEAT_PAUSE_SECONDS)
            if (rate := meter.count(now)) is not None and not self._bears(rate, meter.is_first):
                return

    def _accept(self, image: Image, now: float) -> bool:
        """False once the picture has been frozen for too long to be believed."""
        sample = image[::8]
        if (
            self._device.repeats_when_still
            or self._sample is None
            or not np.array_equal(sample, self._sample)
        ):
            self._repeating_since, self._failures = None, 0
        elif self._repeating_since is None:
            self._repeating_since = now
        self._sample, self._alive_at, self._worked = sample, time.monotonic(), True
        if (
            self._repeating_since is not None
            and now - self._repeating_since > STALL_SECONDS - _SAMPLE_SECONDS
        ):
            frozen = tr("The picture from {camera} is frozen. Is its lens covered?", camera=self.name)
            self._report(Sight.STALLED, self._with_advice(frozen))
            return False
        self._report(Sight.SEEING, self._slow)
        return True

    def _bears(self, rate: float, just_opened: bool) -> bool:
        """False if a smaller picture should be tried. Never in mid-game, when the cards' places are known."""
        if rate >= SLOW_RATE:
            self._slow = None
        elif just_opened and self._device.try_smaller():
            return False
        else:
            self._slow = tr(
                "{camera} sends too few pictures a second, so quick turns may be missed. "
                "More light often helps.",
                camera=self.name,
            )
        return True

    def _lost(self) -> CompanionError:
        if self._worked:
            return CompanionError(
                self._with_advice(tr("The picture from {camera} is gone.", camera=self.name))
            )
        return CompanionError(self._with_advice(tr("{camera} gives no picture.", camera=self.name)))

    def _with_advice(self, sentence: str) -> str:
        return f"{sentence} {tr(self._device.lost_advice)}"


class RateMeter:
    """The real frame rate, which is often not the one that the device claims."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._frames = 0
        self._readings = 0

    @property
    def is_first(self) -> bool:
        return self._readings == 1

    def count(self, now: float) -> float | None:
        """Frames a second, once in a while."""
        if self._since is None or now - self._since > _RATE_SECONDS + STALL_SECONDS / 2:  # That was a gap.
            self._since, self._frames = now, 0
            return None
        self._frames += 1
        if now - self._since < _RATE_SECONDS:
            return None
        rate = self._frames / (now - self._since)
        self._since, self._frames, self._readings = now, 0, self._readings + 1
        return rate
