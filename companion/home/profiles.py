"""What is known about each camera: where the cards lie in its picture, and how its lens bends."""

import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path

from companion.calibrate.lens import Lens
from companion.home.folders import config_folder
from companion.home.stored import StoredFormat
from companion.resources import shipped
from companion.table.events import Point
from companion.video.addresses import without_secrets


@dataclass(frozen=True)
class CameraProfile:
    name: str
    play_area: tuple[Point, ...] | None = None
    """Corners as shares of the picture's width and height, so that they outlast a change of resolution."""
    lens: Lens | None = None

    def __post_init__(self) -> None:
        if self.play_area is not None and len(self.play_area) < 3:
            raise ValueError("a play area needs three corners")


_FORMAT = StoredFormat(CameraProfile, version=1)


def load_profile(camera_name: str) -> CameraProfile:
    """The camera's saved profile, or else the default one that ships with the program."""
    name = without_secrets(camera_name)
    profile = _FORMAT.read(profile_path(name)) or _FORMAT.read(shipped("calibration") / "default-camera.json")
    return replace(profile, name=name) if profile else CameraProfile(name)


def save_profile(profile: CameraProfile) -> None:
    _FORMAT.write(profile_path(profile.name), replace(profile, name=without_secrets(profile.name)))


def profile_path(camera_name: str) -> Path:
    name = without_secrets(camera_name)
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    # Names that differ only in punctuation or script must not share a file.
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return config_folder() / "cameras" / f"{readable or 'camera'}-{digest}.json"
