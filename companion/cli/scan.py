"""`companion scan`"""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from companion.cli import options, terminal
from companion.table.events import DeckKind


def scan(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos of cards.")],
    deck: Annotated[
        DeckKind, typer.Option(help="With 'pictures', the photos show one picture deck, mostly face down.")
    ] = DeckKind.STANDARD,
    as_json: options.AsJson = False,
) -> None:
    """Say which cards are in photos."""
    from companion.pipeline.scanning import scan_document, scan_files

    scans = []
    with terminal.progress("Scanning", len(photos) if len(photos) > 1 else None) as advance:
        for cards in scan_files(photos, deck):
            scans.append(cards)
            advance(len(scans))
    if as_json:
        terminal.print_json(scan_document(photos, scans))
        return
    for photo, cards in zip(photos, scans, strict=True):
        terminal.say(f"{photo}: {_summary([card.face for card in cards])}")


def _summary(faces: Sequence[str]) -> str:
    if not faces:
        return "no cards"
    listed = (face if number == 1 else f"{face} × {number}" for face, number in Counter(faces).items())
    return f"{len(faces)} {'card' if len(faces) == 1 else 'cards'}: {', '.join(listed)}"
