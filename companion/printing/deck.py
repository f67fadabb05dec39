"""The PDF of the printable deck: six sheets, each a page of faces followed by its page of backs."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import cv2
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from companion.arrays import Image
from companion.errors import CompanionError
from companion.language import later, tr
from companion.printing.cards import CARD_MM, CREDIT, PACKS, draw_bag, draw_loot, draw_thief, spread

PAPERS = {"a4": A4, "letter": LETTER}
COLUMNS = ROWS = 3
_PIXELS = (CARD_MM[0] * 10, CARD_MM[1] * 10)  # 254 dpi
_WIDTH, _HEIGHT = CARD_MM[0] * mm, CARD_MM[1] * mm
_BLEED = 2.5 * mm  # Home printers shift the second side by up to about 2 mm.
_MARK = 4 * mm
_FONT = "DejaVuSans"
_HOW = later(
    "Print at actual size on thick paper, double-sided, flipped on the long edge. Cut along the marks."
)
_TITLES = {
    "blue": later("The blue deck, cards {first} to {last} of {total}"),
    "green": later("The green deck, cards {first} to {last} of {total}"),
}


@dataclass(frozen=True)
class _Sheet:
    title: str
    faces: list[Image]
    backs: list[Image]


def write_deck(path: Path, paper: str = "a4", overwrite: bool = False) -> None:
    """Write both decks and the bags. An existing file is replaced only if `overwrite` says so."""
    if paper.lower() not in PAPERS:
        raise CompanionError(f"Unknown paper {paper!r}: choose {' or '.join(PAPERS)}.")
    if not overwrite and path.exists():
        raise CompanionError(f"{path} already exists. Choose another name, or delete it first.")
    document = _document(PAPERS[paper.lower()])
    partial = path.parent / f".{path.name}.part"
    try:
        partial.write_bytes(document)
        partial.replace(path)
    except OSError as error:
        if partial.is_file():
            partial.unlink()
        raise CompanionError(tr("Cannot write {path}: {cause}.", path=path, cause=error.strerror)) from error


def card_corner(page: tuple[float, float], index: int, back: bool = False) -> tuple[float, float]:
    """The lower left corner of a sheet's card, in points. Seen from behind, the columns run the other way."""
    row, column = divmod(index, COLUMNS)
    if back:
        column = COLUMNS - 1 - column
    return page[0] / 2 + (column - COLUMNS / 2) * _WIDTH, page[1] / 2 + (ROWS / 2 - row - 1) * _HEIGHT


def _sheets() -> list[_Sheet]:
    sheets, bag, each = [], draw_bag(_PIXELS), COLUMNS * ROWS
    for pack in PACKS:
        faces, thief = [draw_loot(pieces, _PIXELS) for pieces in spread(pack.loot)], draw_thief(pack, _PIXELS)
        for first in range(0, len(faces), each):
            cards = faces[first : first + each]
            bags = [bag] * (each - len(cards))
            title = tr(_TITLES[pack.name], first=first + 1, last=first + len(cards), total=len(faces))
            title += " · " + tr("Bags for the winners of rounds") if bags else ""
            # One colour covers the whole reverse, so that no card gets a telltale edge from a bag.
            backs = [thief] * len(cards) + [draw_bag(_PIXELS, pack.back_bgr)] * len(bags)
            sheets.append(_Sheet(title, cards + bags, backs))
    return sheets


def _document(page: tuple[float, float]) -> bytes:
    rl_config.useA85 = 0  # Spelling the pictures out in ASCII is slow, and makes the file larger.
    registerFont(TTFont(_FONT, Path(__file__).parent / "font" / f"{_FONT}.ttf"))
    buffer = BytesIO()
    canvas = Canvas(buffer, pagesize=page, invariant=True)
    canvas.setTitle(tr("Loot decks for Table Companion"))
    canvas.setAuthor("Table Companion")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    for sheet in _sheets():
        _draw_cards(canvas, page, sheet.faces, back=False)
        _draw_cut_marks(canvas, page)
        _draw_captions(canvas, page, sheet.title)
        canvas.showPage()
        _draw_cards(canvas, page, sheet.backs, back=True)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def _draw_cards(canvas: Canvas, page: tuple[float, float], cards: list[Image], back: bool) -> None:
    corners = [card_corner(page, index, back) for index in range(len(cards))]
    for card, (x, y) in zip(cards, corners, strict=True):
        blue, green, red = (card[0, 0] / 255).tolist()
        canvas.setFillColorRGB(red, green, blue)
        canvas.rect(x - _BLEED, y - _BLEED, _WIDTH + 2 * _BLEED, _HEIGHT + 2 * _BLEED, stroke=0, fill=1)
    for card, (x, y) in zip(cards, corners, strict=True):
        png = BytesIO(cv2.imencode(".png", card)[1].tobytes())
        canvas.drawImage(ImageReader(png), x, y, _WIDTH, _HEIGHT)


def _draw_cut_marks(canvas: Canvas, page: tuple[float, float]) -> None:
    """Marks in the margins, and small crosses where cards meet, which outlast the first cuts."""
    left, bottom = card_corner(page, COLUMNS * (ROWS - 1))
    xs = [left + column * _WIDTH for column in range(COLUMNS + 1)]
    ys = [bottom + row * _HEIGHT for row in range(ROWS + 1)]
    canvas.setLineWidth(0.4)
    for x in xs:
        canvas.line(x, ys[0] - mm, x, ys[0] - mm - _MARK)
        canvas.line(x, ys[-1] + mm, x, ys[-1] + mm + _MARK)
    for y in ys:
        canvas.line(xs[0] - mm, y, xs[0] - mm - _MARK, y)
        canvas.line(xs[-1] + mm, y, xs[-1] + mm + _MARK, y)
    canvas.setStrokeGray(0.6)
    for x in xs:
        for y in ys:
            canvas.line(x - 1.5 * mm, y, x + 1.5 * mm, y)
            canvas.line(x, y - 1.5 * mm, x, y + 1.5 * mm)


def _draw_captions(canvas: Canvas, page: tuple[float, float], title: str) -> None:
    middle, edge = page[1] / 2, ROWS * _HEIGHT / 2 + _MARK + 3 * mm
    canvas.setFillGray(0.25)
    canvas.setFont(_FONT, 9)
    canvas.drawCentredString(page[0] / 2, middle + edge + 3.5 * mm, title)
    canvas.setFont(_FONT, 7)
    canvas.drawCentredString(page[0] / 2, middle + edge, tr(_HOW))
    canvas.setFont(_FONT, 6.5)
    canvas.drawCentredString(page[0] / 2, middle - edge - 2 * mm, CREDIT)
