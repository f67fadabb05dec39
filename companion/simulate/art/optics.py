"""What light, lens, sensor and codec do to a picture. Each function returns a new image."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, noise, shaded


def blur(image: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def motion_blur(image: Array, length: float, angle_radians: float) -> Array:
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    for step in np.linspace(-length / 2, length / 2, 4 * reach):
        kernel[round(reach + step * np.sin(angle_radians)), round(reach + step * np.cos(angle_radians))] += 1
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def sharpen(image: Image, amount: float, sigma: float = 1.2) -> Image:
    """The halos that webcams draw round edges."""
    return cv2.addWeighted(image, 1 + amount, blur(image, sigma), -amount, 0)


def uneven_light(rng: Rng, image: Image, strength: float) -> Image:
    size = image.shape[1], image.shape[0]
    return shaded(image, np.exp(noise(rng, size, max(size) * rng.uniform(0.4, 1.2)) * float(strength)))


def hard_shadow(rng: Rng, image: Image, depth: float) -> Image:
    size = image.shape[1], image.shape[0]
    edge = noise(rng, size, max(size) * rng.uniform(0.4, 1.2)) * float(rng.uniform(3, 40))
    return shaded(image, 1 - float(depth) * np.clip(edge, 0, 1))


def colour_cast(rng: Rng, image: Image, strength: float, exposure: float = 1.0) -> Image:
    warmth, tint = rng.normal(0, strength), rng.normal(0, strength / 3)
    gains = np.exp([-warmth, tint, warmth])
    return cv2.transform(image, np.diag(gains / gains.max() * exposure))


def glare(rng: Rng, image: Image, strength: float) -> Image:
    height, width = image.shape[:2]
    x, y = (
        np.exp(-(((np.arange(side) / side - rng.random()) / rng.uniform(0.1, 0.6)) ** 2)).astype(np.float32)
        for side in (width, height)
    )
    return cv2.bitwise_not(shaded(cv2.bitwise_not(image), 1 - float(strength) * x[None] * y[:, None]))


def tone(image: Image, gamma: float, haze: float = 0.0) -> Image:
    """Bend the greys, and lift black by the share `haze`."""
    curve = haze + (1 - haze) * np.linspace(0, 1, 256) ** gamma
    return cv2.LUT(image, (curve * 255).astype(np.uint8))


def saturate(image: Image, amount: float) -> Image:
    return cv2.transform(image, amount * np.eye(3) + (1 - amount) * np.array([[0.114, 0.587, 0.299]]))


def grain(rng: Rng, image: Image, sigma: float) -> Image:
    speckle = rng.integers(-128, 128, image.shape, np.int8)
    return cv2.addWeighted(image, 1, speckle, sigma / 74, 0, dtype=cv2.CV_8U)


def jpeg(image: Image, quality: int) -> Image:
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))


def any_camera(rng: Rng, image: Image, softness: float = 1.0) -> Image:
    """A random mix of all the above. `softness` is the widest blur, as a sigma in pixels."""
    if rng.random() < 0.6:
        image = uneven_light(rng, image, rng.uniform(0.03, 0.25))
    if rng.random() < 0.2:
        image = hard_shadow(rng, image, rng.uniform(0.15, 0.6))
    exposure = rng.uniform(0.8, 1.3) if rng.random() < 0.8 else rng.uniform(0.45, 0.9)
    if rng.random() < 0.7:  # Automatic exposure.
        exposure *= min(235 / max(float(image[::4, ::4].max()), 1), 2)
    image = colour_cast(rng, image, 0.25 if rng.random() < 0.3 else 0.06, exposure)
    if rng.random() < 0.18:
        image = glare(rng, image, rng.uniform(0.15, 0.65))
    image = saturate(image, rng.uniform(0.65, 1.25))
    image = tone(image, np.exp(rng.normal(0, 0.2)), max(rng.uniform(-0.15, 0.15), 0))
    if rng.random() < 0.08:
        image = motion_blur(image, rng.uniform(1.5, 4) * softness, rng.uniform(0, np.pi))
    else:
        image = blur(image, rng.uniform(0.25, 1) * softness)
    if rng.random() < 0.3:
        image = sharpen(image, rng.uniform(0.3, 1.2))
    if rng.random() < 0.7:
        image = grain(rng, image, rng.uniform(0.5, 2.6) ** 2)
    return jpeg(image, int(rng.integers(35, 96))) if rng.random() < 0.75 else image
