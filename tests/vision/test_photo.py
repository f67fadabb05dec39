import io
import struct
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.vision.photo import WORKING_PIXELS, load_photo, read_photo


def encoded(suffix):
    return cv2.imencode(suffix, np.full((20, 40, 3), 90, np.uint8))[1].tobytes()


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".bmp", ".tiff", ".webp"])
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


def jpeg_claiming(width, height, **options):
    PIL.Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "JPEG", **options)
    data = bytearray(file.getvalue())
    struct.pack_into(">HH", data, data.index(b"\xff\xc2" if options else b"\xff\xc0") + 5, height, width)
    return data


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (b"P6 16000 12000 255 ", "16000 × 12000 pixels is over 65"),
        (jpeg_claiming(16000, 12000, progressive=True), "over 65"),
        (jpeg_claiming(30000, 10000), "30000 × 10000 pixels is over 250"),
    ],
    ids=["plain", "progressive", "jpeg"],
)
def test_a_huge_photo_is_refused_by_its_header(tmp_path, header, cause):
    (tmp_path / "huge").write_bytes(header)
    limit = PIL.Image.MAX_IMAGE_PIXELS
    with pytest.raises(CompanionError, match=cause):
        load_photo(tmp_path / "huge")
    assert limit == PIL.Image.MAX_IMAGE_PIXELS


def test_a_phones_50_megapixels_are_scaled_down_and_places_are_given_in_the_files_pixels(tmp_path):
    large = PIL.Image.new("L", (8160, 6144))
    large.paste(255, (800, 400, 1600, 2000))
    large.getexif()[0x0112] = 6
    large.save(tmp_path / "a.jpg", exif=large.getexif())
    photo = read_photo(tmp_path / "a.jpg")
    assert photo.image.shape[0] * photo.image.shape[1] == pytest.approx(WORKING_PIXELS, rel=0.01)
    x, y, width, height = cv2.boundingRect((photo.image[..., 0] > 127).astype(np.uint8))
    corners = photo.in_file(np.array([[x, y], [x + width, y + height]], np.float32))
    assert corners == pytest.approx(np.array([[6144 - 2000, 800], [6144 - 400, 1600]]), abs=2.5)


def test_a_heic_photo_is_read_upright_and_in_its_colours():
    """The sample is 128 × 64, red on the left and blue on the right, and marked to be turned clockwise."""
    image = load_photo(Path(__file__).parent.parent / "samples" / "turned.heic")
    assert image.shape == (128, 64, 3)
    assert image[20, 32] == pytest.approx([0, 0, 255], abs=12)
    assert image[108, 32] == pytest.approx([255, 0, 0], abs=12)


@pytest.mark.parametrize(
    "pixels",
    [np.full((4, 4), 90 * 257, np.uint16), np.full((4, 4), 90, np.uint8), np.full((4, 4, 4), 90, np.uint8)],
    ids=["16 bits", "grey", "transparent"],
)
def test_other_kinds_of_pixel_keep_their_brightness(tmp_path, pixels):
    (tmp_path / "a.png").write_bytes(cv2.imencode(".png", pixels)[1].tobytes())
    assert load_photo(tmp_path / "a.png")[0, 0].tolist() == [90, 90, 90]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from([".jpg", ".png", ".tiff", ".webp"]), st.integers(0, 400), st.integers(0, 255))
def test_a_damaged_file_gives_an_image_or_a_message(tmp_path_factory, suffix, at, byte):
    data = bytearray(encoded(suffix))
    data[at % len(data)] = byte
    (path := tmp_path_factory.getbasetemp() / "damaged").write_bytes(data)
    try:
        assert load_photo(path).shape[2] == 3
    except CompanionError as error:
        assert str(path) in str(error)
