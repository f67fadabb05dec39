"""Where to put a laptop, a webcam or a phone: a drawing from the side, and the centimetres."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from companion.calibrate.advice import AdviceKind
from companion.calibrate.placement import PICTURE_CARD_CM, PLAYING_CARD_CM, placement_for
from companion.cards import LOOT_DECK_CARDS
from companion.language import later, tr
from companion.pipeline.snapshot import Snapshot
from companion.rules.options import GameKind, GameOptions, Match
from companion.ui.painting import Painted, largest, rounded, write
from companion.ui.symbols import polygon
from companion.ui.theme import palette, scaled

_SCENE = QSizeF(160, 96)
_TABLE_TOP = 86
_CARDS = (74, 94, 114, 134)
_BOOKS = ("#D55E00", "#56B4E9", "#E69F00", "#CC79A7")
_USUAL_CARDS = {GameKind.MEMORY: 52, GameKind.PICTURES: 24, GameKind.EXTREME: LOOT_DECK_CARDS}
_FEWEST_CARDS = 4


def cards_in(options: GameOptions, snapshot: Snapshot) -> int:
    """Those in view, if that may be all of them, and otherwise what such a game usually has."""
    seen = len(snapshot.table.outlines)
    is_whole = not any(advice.kind is AdviceKind.CUT_OFF for advice in snapshot.advice)
    usual = _USUAL_CARDS[options.game]
    if options.game is GameKind.MEMORY and options.match is Match.IDENTICAL:
        usual *= 2
    return seen if seen >= _FEWEST_CARDS and is_whole and options.game is not GameKind.EXTREME else usual


def placement_text(options: GameOptions, cards: int) -> str:
    return placement_for(
        cards, PICTURE_CARD_CM if options.game is GameKind.PICTURES else PLAYING_CARD_CM
    ).text


def _stroke(painter: QPainter, colour: str, width: float, *points: tuple[float, float]) -> None:
    pen = QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )
    painter.setPen(pen)
    painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in points]))


def _table(painter: QPainter, lens: tuple[float, float]) -> None:
    light = QColor(palette().gold)
    light.setAlphaF(0.3)
    painter.fillPath(polygon([lens, (_CARDS[0] - 6, _TABLE_TOP), (_CARDS[-1] + 22, _TABLE_TOP)]), light)
    rounded(painter, QRectF(0, _TABLE_TOP, _SCENE.width(), 7), 3, "#B98A5A")
    for left in _CARDS:
        rounded(painter, QRectF(left, _TABLE_TOP - 4, 15, 4), 1.5, palette().accent)


def _books(painter: QPainter, left: float, width: float, count: int) -> None:
    for book in range(count):
        spine = QRectF(left + 3 * (book % 2), _TABLE_TOP - 9 * (book + 1), width, 8.4)
        rounded(painter, spine, 2, _BOOKS[book % len(_BOOKS)])


def _laptop(painter: QPainter) -> None:
    _table(painter, (40, 14))
    _books(painter, 8, 42, 3)
    _stroke(painter, palette().ink, 4.5, (54, 56), (12, 56), (40, 13))


def _webcam(painter: QPainter) -> None:
    _table(painter, (108, 20))
    _stroke(painter, palette().muted, 3.5, (16, 84), (44, 84), (30, 84), (22, 40), (58, 6), (106, 8))
    rounded(painter, QRectF(96, 4, 24, 13), 6, palette().ink)
    rounded(painter, QRectF(104, 14, 8, 7), 2, palette().ink)


def _phone(painter: QPainter) -> None:
    _table(painter, (70, 12))
    _books(painter, 18, 36, 8)
    _stroke(painter, palette().ink, 4.5, (30, 11), (74, 11))


_WAYS: tuple[tuple[str, str, Callable[[QPainter], None]], ...] = (
    (later("Laptop"), later("On books or a box, its lid tilted down"), _laptop),
    (later("Webcam"), later("On a lamp or tripod, looking down"), _webcam),
    (later("Phone"), later("On a shelf or a pile of books, looking down"), _phone),
)


class Placement(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(" ".join(f"{tr(name)}: {tr(how)}." for name, how, _ in _WAYS))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        height, line = box.height() / len(_WAYS), scaled(20)
        for position, (name, how, draw_scene) in enumerate(_WAYS):
            half = QRectF(0, position * height, box.width() * 0.36, height)
            scene = largest(_SCENE, half.adjusted(0, scaled(4), 0, -scaled(4)))
            painter.save()
            painter.translate(scene.topLeft())
            painter.scale(scene.width() / _SCENE.width(), scene.width() / _SCENE.width())
            draw_scene(painter)
            painter.restore()
            text = QRectF(box.width() * 0.4, half.center().y() - line * 1.4, box.width() * 0.6, line)
            write(painter, text, tr(name), scaled(16), palette().ink)
            font = painter.font()
            font.setBold(False)
            font.setPixelSize(scaled(13))
            painter.setFont(font)
            painter.setPen(QColor(palette().muted))
            painter.drawText(text.adjusted(0, line, 0, 3 * line), Qt.TextFlag.TextWordWrap, tr(how))
