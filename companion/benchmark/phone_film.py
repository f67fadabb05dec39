"""Plays a recording in real time through a phone's page in Chromium into `companion play --camera phone`."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from companion.benchmark.chromium import chromium, new_device, write_camera_film
from companion.errors import CompanionError

COMPANION = (sys.executable, "-m", "companion")
# Chromium falls behind on a busy computer, and starts the film over at its end.
_STILL_SECONDS = 30.0
_EARLY_SECONDS = 3.0


def play_through_phone(video: Path, options: Sequence[str]) -> None:
    """`options` are those of `companion play`. The user's settings and keys are left alone."""
    with tempfile.TemporaryDirectory() as folder:
        film = write_camera_film(video, Path(folder), _STILL_SECONDS)
        command = [*COMPANION, "play", "--camera", "phone", "--listen", "127.0.0.1:0", *options]
        environment = {**os.environ, "COMPANION_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        with (
            chromium(film.path) as browser,
            subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as window,
        ):
            try:
                phone = new_device(browser)
                phone.goto(_camera_link(window))
                phone.wait_for_timeout(1000 * (film.seconds - _EARLY_SECONDS))
            finally:
                window.terminate()
                window.communicate()


def _camera_link(window: "subprocess.Popen[str]") -> str:
    said = ""
    for line in window.stderr or ():
        if line.startswith("camera: "):
            return line.split()[1]
        said += line
    raise CompanionError(f"The window did not open:\n{said}")
