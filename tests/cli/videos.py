"""A video file for the commands to read."""

from pathlib import Path

import cv2
import numpy as np


def write_empty_table(path: Path, seconds: int = 2) -> Path:
    """Motion JPEG, which is quick to write and can be cut off anywhere."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (320, 240))
    for _ in range(10 * seconds):
        writer.write(np.full((240, 320, 3), (60, 110, 50), np.uint8))
    writer.release()
    return path
