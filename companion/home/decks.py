"""Picture decks that the players have named, and the playing-card faces that they have corrected."""

import base64
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Image
from companion.errors import CompanionError
from companion.home.folders import decks_folder
from companion.home.stored import DamagedFileError, StoredFormat
from companion.language import later, tr

MOST_NAME_LETTERS = 60
MOST_PICTURES = 200
# Several decks' worth of corrections. Older ones make way, so that recognising them stays cheap.
MOST_TAUGHT = 150
# Pictures are compared at less than half of this, in pixels; the rest is for showing them.
PHOTO_SIDE = 224
JPEG_QUALITY = 92
_BAD_NAME = {
    "deck": later("A deck needs a name of 1 to {most} letters, not “{name}”."),
    "picture": later("A picture needs a name of 1 to {most} letters, not “{name}”."),
}


@dataclass(frozen=True)
class SavedDeck:
    name: str
    pictures: tuple[tuple[str, Image], ...]
    """Each picture's name and straightened photo. A name may have several photos."""


@dataclass(frozen=True)
class _Photo:
    name: str
    jpeg: str
    """In base 64."""


@dataclass(frozen=True)
class _File:
    name: str
    pictures: tuple[_Photo, ...]


_FORMAT = StoredFormat(_File, version=1)


def list_decks() -> list[str]:
    """The names of the decks that this version can read, in alphabetical order."""
    names = []
    for path in decks_folder().glob("deck-*.json"):
        with suppress(CompanionError):
            if stored := _FORMAT.read(path):
                names.append(stored.name)
    return sorted(names, key=str.casefold)


def save_deck(name: str, pictures: Sequence[tuple[str, Image]]) -> str:
    """Replaces a deck of the same name, in whatever case it is typed. Returns the name as it is listed."""
    name = _checked(name, "deck")
    if not 0 < len(pictures) <= MOST_PICTURES:
        raise CompanionError(
            tr(
                "The deck “{name}” has {pictures} pictures; it needs 1 to {most_pictures}.",
                name=name,
                pictures=len(pictures),
                most_pictures=MOST_PICTURES,
            )
        )
    photos = tuple(_packed(_checked(picture, "picture"), photo) for picture, photo in pictures)
    _FORMAT.write(deck_path(name), _File(name, photos))
    return name


def delete_deck(name: str) -> None:
    try:
        deck_path(name).unlink(missing_ok=True)
    except OSError as error:
        text = tr("Cannot delete {path}: {cause}.", path=deck_path(name), cause=error.strerror)
        raise CompanionError(text) from error


def load_deck(name: str) -> SavedDeck:
    stored = _FORMAT.read(deck_path(name))
    if stored is None:
        raise _no_such_deck(name)
    return SavedDeck(stored.name, tuple(_unpacked(stored, deck_path(name))))


def deck_path(name: str) -> Path:
    # A name may hold anything, and no file system allows that.
    digest = hashlib.sha256(" ".join(name.split()).casefold().encode(errors="replace")).hexdigest()
    return decks_folder() / f"deck-{digest[:16]}.json"


def load_taught() -> list[tuple[str, Image]]:
    """Each corrected face with its card's photo, oldest first."""
    stored = _FORMAT.read(taught_path())
    return _unpacked(stored, taught_path()) if stored else []


def add_taught(face: str, photo: Image) -> None:
    """Replaces what was taught with this very photo before, as when a slip is corrected again."""
    try:
        stored = _FORMAT.read(taught_path())
    except DamagedFileError:  # Writing sets the damaged file aside.
        stored = None
    lesson = _packed(face, photo)
    photos = (*(old for old in (stored.pictures if stored else ()) if old.jpeg != lesson.jpeg), lesson)
    _FORMAT.write(taught_path(), _File("taught faces", photos[-MOST_TAUGHT:]))


def taught_path() -> Path:
    return decks_folder() / "taught-faces.json"


def _no_such_deck(name: str) -> CompanionError:
    return CompanionError(
        tr(
            "There is no saved deck “{name}”. Saved decks: {names}.",
            name=name,
            names=", ".join(list_decks()) or tr("none"),
        )
    )


def _checked(name: str, what: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MOST_NAME_LETTERS:
        raise CompanionError(tr(_BAD_NAME[what], most=MOST_NAME_LETTERS, name=name))
    return name


def _packed(name: str, photo: Image) -> _Photo:
    scale = PHOTO_SIDE / max(photo.shape[:2])
    if scale < 1:
        photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    return _Photo(name, base64.b64encode(jpeg.tobytes()).decode())


def _unpacked(stored: _File, path: Path) -> list[tuple[str, Image]]:
    pictures = []
    for picture in stored.pictures:
        try:
            photo = cv2.imdecode(np.frombuffer(base64.b64decode(picture.jpeg), np.uint8), cv2.IMREAD_COLOR)
        except (ValueError, cv2.error):
            photo = None
        if photo is None:
            raise DamagedFileError(
                tr("{path} is damaged: the photo of “{name}” cannot be read.", path=path, name=picture.name)
            )
        pictures.append((picture.name, photo))
    return pictures
