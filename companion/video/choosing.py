"""Which of the computer's cameras is likeliest to be the one that was put over the table."""

import re
from collections.abc import Sequence

# By name, because the order tells little: a Mac lists a USB camera first, and the others list it last.
_NO_REAL_CAMERA = re.compile(r"virtual|\bobs\b|desk view|dummy|loopback|\bir\b|infrared", re.I)
_BUILT_IN = re.compile(
    r"built.?in|facetime|macbook|imac|integrated|internal|facing|front|rear"
    r"|truevision|wide vision|easycamera",
    re.I,
)


def likeliest_camera(names: Sequence[str], platform: str) -> str:
    """One that was plugged in, or else the laptop's own. `platform` is as in `sys.platform`."""
    in_order = names if platform == "darwin" else names[::-1]
    return min(in_order, key=lambda name: (bool(_NO_REAL_CAMERA.search(name)), bool(_BUILT_IN.search(name))))
