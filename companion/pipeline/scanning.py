"""Photo files to the cards in them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from companion.table.events import DeckKind
from companion.vision.finder import Finder
from companion.vision.photo import load_photo
from companion.vision.picture_scan import scan_pictures
from companion.vision.reader import Reader
from companion.vision.scan import Scanned, scan_standard


def scan_files(files: Sequence[str], deck: DeckKind) -> Iterator[list[Scanned]]:
    """The cards of each photo in turn. Pictures are named across all photos, so those come at the end."""
    finder = Finder()
    images = (load_photo(Path(file)) for file in files)
    if deck is DeckKind.PICTURES:
        yield from scan_pictures(list(images), finder)
    else:
        reader = Reader()
        yield from (scan_standard(image, finder, reader) for image in images)


def scan_document(files: Sequence[str], scans: Sequence[Sequence[Scanned]]) -> dict[str, Any]:
    photos = zip(files, scans, strict=True)
    return {"photos": [{"file": file, "cards": [_card(card) for card in cards]} for file, cards in photos]}


def _card(card: Scanned) -> dict[str, Any]:
    return {
        "corners": [[round(float(x), 1), round(float(y), 1)] for x, y in card.corners],
        "face": card.face,
        "confidence": round(float(card.confidence), 3),
    }
