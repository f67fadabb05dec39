"""Settings that OpenCV reads only from the environment."""

import os

_SETTINGS = {
    # With these transforms Windows can take minutes to open a camera. Read when cv2 is imported.
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",
    # OpenCV and FFmpeg quote a stream's address, password and all, in their complaints.
    "OPENCV_LOG_LEVEL": "SILENT",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    # A dead camera on Linux blocks each read for this many seconds. Some take two to give their first frame.
    "OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "4",
}


def prepare_opencv() -> None:
    """To be called before the first `import cv2`."""
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
