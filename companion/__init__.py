"""Table Companion referees games of Memory and Memo Extreme through a camera."""

import os

# Both libraries read these once, as they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
