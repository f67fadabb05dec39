"""Makes small videos whose frames say which frame they are."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from companion.arrays import Image

SIZE = (160, 120)


def picture(number: int, size: tuple[int, int] = SIZE) -> Image:
    """Blue at the top left, over a grey that counts up to 50."""
    image = np.full((size[1], size[0], 3), 4 * (number % 50) + 20, np.uint8)
    image[: size[1] // 4, : size[0] // 4] = (255, 0, 0)
    return image


def number_of(image: Image) -> int:
    return round((int(image[image.shape[0] // 2, image.shape[1] // 2, 1]) - 19) / 4)


def write_video(
    path: Path,
    times: Iterable[float] = tuple(number / 10 for number in range(40)),
    size: tuple[int, int] = SIZE,
    codec: str = "libx264",
    options: Mapping[str, str] | None = None,
    rotation: int = 0,
    still: bool = False,
) -> Path:
    with av.open(str(path), "w", options=dict(options or {})) as container:
        stream = container.add_stream(codec, rate=10, options={"preset": "ultrafast", "g": "5", "qmax": "2"})
        stream.width, stream.height = size
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        if path.suffix != ".avi":
            stream.codec_context.time_base = Fraction(1, 1000)
        if rotation:
            stream.set_display_rotation(rotation)
        for number, time in enumerate(times):
            frame = av.VideoFrame.from_ndarray(picture(0 if still else number, size), format="bgr24")
            frame.pts, frame.time_base = round(time * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def cut(path: Path, share: float) -> Path:
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * share)])
    return path
