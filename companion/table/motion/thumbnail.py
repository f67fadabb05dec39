"""A small copy of the picture in logarithmic colours.

With logarithms, flicker and automatic exposure are one offset for the whole picture, and one threshold
serves dark and bright tables.
"""

import math
from functools import lru_cache

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.levels import log_levels, plain_levels
from companion.vision.place_net import UNCHANGED

# A step of 13% in any colour: well above noise and compression, below most skin against most wood.
DIFFERENT = 12
# A person's shadow takes away up to half of the light.
DEEPEST_SHADOW = 70

_SAME_COLOURS = np.eye(3)


def thumbnail(image: Image, size: tuple[int, int], sway: Array | None = None) -> Array:
    """With a `Shot.sway`, it shows the table where that is known to lie."""
    # Two linear steps average 16 pixels for each, at a quarter of the cost of INTER_AREA.
    rows, columns = image.shape[:2]
    between = 2 * size[0], 2 * size[1]
    if size[0] <= columns // 2 <= between[0]:
        between = columns // 2, rows // 2  # OpenCV halves a picture faster than it scales one.
    if sway is None:
        image = cv2.resize(image, between)
    else:
        warp = sway @ zooming(columns / between[0], rows / between[1])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        image = cv2.warpAffine(image, warp, between, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return log_levels(cv2.resize(image, size))


def zooming(across: float, down: float) -> Array:
    """The homography from the pixels of a picture to those of a resized copy."""
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def light_between(picture: Array, model: Array, expected: Array | None = None) -> Array:
    """What to add to each colour of a thumbnail, to give it the exposure and tint of the model.

    While a quarter of the picture agrees with the `expected` light, the rest may be covered and is left out.
    """
    samples = _samples(picture.shape)
    gaps = np.subtract(model.take(samples), picture.take(samples), dtype=np.int16)
    if expected is not None:
        agree = np.abs(gaps - expected[:, None]).max(axis=0) <= DIFFERENT
        gaps = gaps.compress(agree, axis=1) if 4 * np.count_nonzero(agree) >= len(agree) else gaps
    return np.asarray(np.sort(gaps)[:, gaps.shape[1] // 2])


@lru_cache(maxsize=4)
def _samples(shape: tuple[int, ...]) -> Array:
    """The flat indices of a sparse grid of pixels, in a row for each colour."""
    return np.arange(math.prod(shape)).reshape(shape)[2::7, 2::7].reshape(-1, 3).T.copy()


def lit(picture: Array, light: Array) -> Array:
    # Many times faster than cv2.add with a scalar.
    return cv2.transform(picture, np.column_stack([_SAME_COLOURS, light])) if light.any() else picture


def mean_colour(pixels: Array) -> Array:
    """Of a list of pixels. This is several times quicker than numpy's mean down so few columns."""
    return np.array(cv2.mean(pixels[None])[:3])


def in_light_of(picture: Array, model: Array) -> Array:
    return lit(picture, light_between(picture, model))


def differs(one: Array, other: Array) -> Array:
    """255 where two thumbnails differ, else 0."""
    return exceeds(cv2.absdiff(one, other))


def exceeds(gaps: Array) -> Array:
    """255 where the gap in any colour counts as a difference. This is quicker than `cv2.inRange`."""
    in_any_colour = cv2.cvtColor(
        cv2.threshold(gaps, DIFFERENT, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY
    )
    return cv2.threshold(in_any_colour, 0, 255, cv2.THRESH_BINARY)[1]


def change(now: Array, earlier: Array) -> Array:
    """The signed difference, as the place network takes it."""
    return cv2.addWeighted(now, 1, earlier, -1, UNCHANGED)


def is_relit(now: Array, then: Array) -> Array:
    """For each pixel of two lists, whether a shadow explains the change. It scales all colours alike."""
    if not len(now):
        return np.zeros(0, bool)
    after, before = (plain_levels(pixels.astype(np.uint8)).astype(np.float32) for pixels in (now, then))
    gains = (after.sum(axis=1, keepdims=True) + 1) / (before.sum(axis=1, keepdims=True) + 1)
    expected = log_levels(np.rint(gains * before).clip(0, 255).astype(np.uint8)).astype(np.int16)
    alike = np.ptp(expected - now, axis=1) <= DIFFERENT
    return np.asarray(alike & (np.abs(now[:, 1].astype(np.int16) - then[:, 1]) <= DEEPEST_SHADOW))


def defocused(picture: Array, blur: float) -> Array:
    """A lens mixes light, not its logarithm."""
    return log_levels(cv2.GaussianBlur(plain_levels(picture), (0, 0), blur))


def detail(picture: Array) -> Array:
    """A thumbnail's edges and grain in grey, without its light."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(cv2.GaussianBlur(grey, (3, 3), 0), 1, cv2.blur(grey, (15, 15)), -1, 128)


def spoils_more_than_it_mends(unmoved: Array, moved: Array, model: Array) -> bool:
    """Whether more pixels of a `detail` fit the model worse once it is moved than fit it better."""
    before, after = (cv2.blur(cv2.absdiff(model, one), (7, 7)) for one in (unmoved, moved))
    spoilt, mended = cv2.subtract(after, before) > 1, cv2.subtract(before, after) > 1
    return int(np.count_nonzero(spoilt)) > int(np.count_nonzero(mended))


def share_in_place(then: Image, now: Image, of_both: bool = True) -> float:
    """Of the patches with a figure in both thumbnails, or in the first, the share in which it is the same."""
    figured, same = _patches_in_place(then, now, of_both)
    return float(same[figured].mean()) if figured.any() else float(of_both)


def same_figure(then: Image, now: Image) -> Array:
    """255 where a figure is as it was, in whatever light."""
    figured, same = _patches_in_place(then, now, of_both=True)
    mask = (figured & same).astype(np.uint8) * 255
    return cv2.resize(mask, then.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def _patches_in_place(then: Image, now: Image, of_both: bool) -> tuple[Array, Array]:
    one, other = (detail(picture).astype(np.float32) - 128 for picture in (then, now))
    patches = then.shape[1] // 16, then.shape[0] // 16
    common, first, second = (
        cv2.resize(product, patches, interpolation=cv2.INTER_AREA)
        for product in (one * other, one * one, other * other)
    )
    figured = np.sqrt(np.minimum(first, second) if of_both else first) > DIFFERENT / 8
    return figured, 2 * common > 0.85 * (first + second)
