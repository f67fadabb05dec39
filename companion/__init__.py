"""Table Companion referees games of Memory and Memo Extreme through a camera.

The names in `__all__` are the public API (see docs/api.md). Everything else is private to the program.
"""

import os
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.video.environment import prepare_opencv

if TYPE_CHECKING:
    from companion.api import read_log, referee_video, scan_photos

__all__ = ["CompanionError", "read_log", "referee_video", "scan_photos"]

# Both libraries read their settings once, as they are imported. See also vision/onnx_model.py.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
prepare_opencv()


def __getattr__(name: str) -> object:
    """Loads the API on first use, because every module of the program is imported through this one."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from companion import api

    return getattr(api, name)
