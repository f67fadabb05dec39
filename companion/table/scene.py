"""A small copy of the picture that says cheaply what moves, and what differs from the known table.

Brightness is kept as a logarithm, so flicker and automatic exposure are one offset for the whole picture,
and one threshold serves dark and bright tables.
"""

from collections import deque

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.stencils import small_outline, stencil

# A card this wide still shows a finger. The limits bound the cost, and the detail lost to large cards.
CARD_PIXELS = 14
LONG_SIDE_PIXELS = (240, 400)
# Added before the logarithm, so that noise in the dark does not count as contrast.
BLACK_LEVEL = 24
# A step of 13% in any colour: well above noise and compression, below most skin against most wood.
DIFFERENT = 12
# With lone pixels changing in this share of the picture, the camera's grain is too strong for that step.
GRAINY = 0.004
# An arm's way to a card is remembered for this long.
HISTORY_SECONDS = 2.0
AGE_STEPS_A_SECOND = 20

NEIGHBOURS = np.ones((3, 3), np.uint8)
_SAME_COLOURS = np.eye(3)
_LOGS = np.log1p(np.arange(256) / BLACK_LEVEL)
_LEVELS = np.rint(_LOGS * 235 / _LOGS[-1] + 10).astype(np.uint8)


def differs(one: Array, other: Array) -> Array:
    """255 where two small pictures differ, else 0."""
    return _wide(cv2.absdiff(one, other))


def _wide(gaps: Array) -> Array:
    # Quicker than cv2.inRange.
    in_any_colour = cv2.cvtColor(
        cv2.threshold(gaps, DIFFERENT, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY
    )
    return cv2.threshold(in_any_colour, 0, 255, cv2.THRESH_BINARY)[1]


def small_picture(image: Image, size: tuple[int, int]) -> Array:
    # Two linear steps average 16 pixels for each, at a quarter of the cost of INTER_AREA.
    rows, columns = image.shape[:2]
    between = 2 * size[0], 2 * size[1]
    if size[0] <= columns // 2 <= between[0]:
        between = columns // 2, rows // 2  # OpenCV halves a picture faster than it scales one.
    return cv2.LUT(cv2.resize(cv2.resize(image, between), size), _LEVELS)


def in_light_of(picture: Array, model: Array) -> Array:
    """The picture, with the exposure and tint of the model."""
    gaps = np.sort((model[2::7, 2::7].astype(np.int16) - picture[2::7, 2::7]).reshape(-1, 3), axis=0)
    offset = gaps[len(gaps) // 2]
    # Many times faster than cv2.add with a scalar.
    return cv2.transform(picture, np.column_stack([_SAME_COLOURS, offset])) if offset.any() else picture


class Scene:
    def __init__(self, time: float, image: Image, card_width: float) -> None:
        self.shape = image.shape
        long_side = max(image.shape[:2])
        self.scale = float(np.clip(CARD_PIXELS * long_side / card_width, *LONG_SIDE_PIXELS)) / long_side
        self.size = round(image.shape[1] * self.scale), round(image.shape[0] * self.scale)
        self.time = time
        self._raw = self.current = small_picture(image, self.size)
        self.reference = self.current.copy()
        """The table as last known, without arms."""
        self.looked = self.current.copy()
        """Each part as it was when it was last looked at closely."""
        self.moving = self.foreground = self.unseen = self.blank()
        self._age = self.blank()
        self._specks = 0.0
        self.history: deque[tuple[float, Array]] = deque()
        """For the last frames, how far each pixel was from the reference."""

    def blank(self) -> Array:
        return np.zeros(self.size[::-1], np.uint8)

    def see(self, time: float, image: Image) -> None:
        self._raw = small_picture(image, self.size)
        previous, self.current = self.current, in_light_of(self._raw, self.reference)
        self.moving = differs(self.current, previous)
        gaps = cv2.absdiff(self.current, self.reference)
        self.foreground = _wide(gaps)
        self.unseen = differs(self.current, self.looked)
        self._remove_grain()
        steps = int(time * AGE_STEPS_A_SECOND) - int(self.time * AGE_STEPS_A_SECOND)
        self._age = cv2.subtract(cv2.add(self._age, (min(steps, 10), 0, 0, 0)), self.moving)
        self.time = time
        self.history.append((time, gaps))
        while self.history[0][0] < time - HISTORY_SECONDS:
            self.history.popleft()

    def _remove_grain(self) -> None:
        """A dark table in dim light twinkles. That costs the thinnest lines, so it is done only if needed."""
        solid = cv2.medianBlur(self.moving, 3)
        specks = self.share(cv2.subtract(self.moving, cv2.dilate(solid, NEIGHBOURS)))
        # It falls faster than it rises, because a bump or a refocusing lens also leaves specks.
        self._specks += (specks - self._specks) * (0.3 if specks < self._specks else 0.1)
        if self._specks > GRAINY:
            self.moving = solid
            self.foreground, self.unseen = cv2.medianBlur(self.foreground, 3), cv2.medianBlur(self.unseen, 3)

    def share(self, mask: Array) -> float:
        return cv2.countNonZero(mask) / int(mask.size)

    def within(self, picture: Array, corners: Quad) -> Array:
        """The pixels of a small picture that lie on a card, clear of its edge."""
        window, mask = stencil(corners, self.scale, self.size, 0.75)
        return np.asarray(picture[window][mask])

    def share_of(self, mask: Array, corners: Quad) -> float:
        part = self.within(mask, corners)
        return int(np.count_nonzero(part)) / max(len(part), 1)

    def still_for(self, seconds: float) -> Array:
        return cv2.threshold(self._age, seconds * AGE_STEPS_A_SECOND - 1, 255, cv2.THRESH_BINARY)[1]

    def outline(self, corners: Quad, grown: float = 1.0) -> Array:
        """A card's corners in the small picture, grown about its middle."""
        return small_outline(corners, self.scale, grown)

    def note_looked(self, corners: Quad) -> None:
        window, mask = stencil(corners, self.scale, self.size, 1.1)
        np.copyto(self.looked[window], self.current[window], where=mask[..., None])

    def accept(self, corners: Quad) -> None:
        """What lies there now is part of the table."""
        window, mask = stencil(corners, self.scale, self.size, 1.15)
        for picture in (self.reference, self.looked):
            np.copyto(picture[window], self.current[window], where=mask[..., None])

    def absorb(self, mask: Array) -> None:
        cv2.copyTo(self.current, mask, self.reference)

    def start_over(self, warp: Array) -> None:
        """The camera moved by `warp` (in full-size pixels), or the light changed: only arms stay foreign."""
        old = in_light_of(self.warped_reference(warp), self._raw)
        coarse = cv2.resize(
            cv2.addWeighted(self._raw, 1, old, -1, 128), (32, 32), interpolation=cv2.INTER_AREA
        )
        old = cv2.addWeighted(old, 1, cv2.resize(cv2.medianBlur(coarse, 13), self.size), 1, -128)
        # Blur and small errors of fit leave thin lines, where an arm is thick.
        arms = cv2.morphologyEx(differs(self._raw, old), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        self.current, self.reference, self.looked = self._raw, self._raw.copy(), self._raw.copy()
        if self.share(arms) < 0.25:
            cv2.copyTo(old, cv2.dilate(arms, NEIGHBOURS), self.reference)
        self.foreground, self.unseen = differs(self.current, self.reference), self.blank()

    def warped_reference(self, warp: Array) -> Array:
        zoom = np.diag([self.scale, self.scale, 1])
        small = zoom @ warp @ np.linalg.inv(zoom)
        return cv2.warpPerspective(self.reference, small, self.size, borderMode=cv2.BORDER_REPLICATE)

    def agreement(self, warp: Array) -> float:
        """From -1 to 1: how well the detail of the known table, so moved, fits the picture."""
        greys = [
            cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
            for picture in (self.warped_reference(warp), self._raw)
        ]
        old, new = ((cv2.blur(grey, (3, 3)) - cv2.blur(grey, (15, 15))).ravel() for grey in greys)
        return float(old @ new / (np.linalg.norm(old) * np.linalg.norm(new) + 1e-6))
