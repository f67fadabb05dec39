import struct

import cv2
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.vision.photo import load_photo


def encoded(suffix):
    return cv2.imencode(suffix, np.full((20, 40, 3), 90, np.uint8))[1].tobytes()


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".bmp"])
def test_a_photo_loads_from_any_path(tmp_path, suffix):
    path = tmp_path / f"Küche 桌{suffix}"
    path.write_bytes(encoded(suffix))
    assert load_photo(path).shape == (20, 40, 3)


def test_a_phone_held_upright_gives_an_upright_photo(tmp_path):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
    jpeg = encoded(".jpg")
    (tmp_path / "a.jpg").write_bytes(
        jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]
    )
    assert load_photo(tmp_path / "a.jpg").shape == (40, 20, 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "is empty"), (b"a shopping list", "not an image"), (b"\xff\xd8\xff", "not an image")],
)
def test_a_file_that_is_no_photo_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(CompanionError, match=cause):
        load_photo(tmp_path / "a.jpg")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(CompanionError, match="does not exist"):
        load_photo(tmp_path / "a.jpg")
    with pytest.raises(CompanionError, match="a folder"):
        load_photo(tmp_path)


def test_a_huge_photo_is_refused_by_its_header(tmp_path):
    png, jpeg = bytearray(encoded(".png")), bytearray(encoded(".jpg"))
    struct.pack_into(">II", png, 16, 20000, 10000)
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, 10000, 20000)
    for data in png, jpeg:
        (tmp_path / "huge").write_bytes(data)
        with pytest.raises(CompanionError, match="20000 × 10000"):
            load_photo(tmp_path / "huge")
