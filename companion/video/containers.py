"""What a file's own bytes tell, and OpenCV does not."""

import struct
from pathlib import Path
from typing import BinaryIO

_PHOTO_STARTS = (b"\xff\xd8\xff", b"\x89PNG", b"BM", b"II*\x00", b"MM\x00*", b"GIF8")
_MP4_BOXES = (b"ftyp", b"moov", b"moof", b"mdat")


def is_photo(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(12)
    return start.startswith(_PHOTO_STARTS) or start[8:] == b"WEBP"


def is_cut_short(path: Path) -> bool:
    """Whether an MP4 or MOV file ends inside one of its parts, or before its index."""
    try:
        with path.open("rb") as file:
            return file.read(8)[4:] == b"ftyp" and _lacks_its_end(file, path.stat().st_size)
    except OSError:
        return False


def _lacks_its_end(file: BinaryIO, length: int) -> bool:
    position, indexed = 0, False
    while position + 8 <= length:
        file.seek(position)
        size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        size = long_size if size == 1 else size
        indexed = indexed or kind in (b"moov", b"meta")
        if position + size > length and kind in _MP4_BOXES:  # Phones append other things to whole files.
            return True
        if size < 8:
            break
        position += size
    return not indexed
