"""The map of the table with every known face, and under it the players' piles."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from companion.cards import FACES
from companion.language import tr
from companion.referee.game import Result
from companion.review.steps import Step, card_way
from companion.review.table_map import MapCard, table_map
from companion.rules.options import GameKind
from companion.ui.painting import MIDDLE, RIGHT, Painted, inset, largest, rounded, square, write
from companion.ui.review.opened import OpenedGame
from companion.ui.review.painting import BACK, ON_FELT, draw_card, draw_legend, pen
from companion.ui.theme import draw_badge, palette, scaled

TAKEN_OPACITY = 0.22
PILES_SHARE = 0.4
"""Of the width. In Memo Extreme the piles are half of the story."""


class MapView(Painted):
    def __init__(self, opened: OpenedGame) -> None:
        super().__init__()
        self._opened = opened
        self._step = opened.steps[0]
        self.setAccessibleName(tr("Map of the table"))

    def show_step(self, step: Step) -> None:
        self._step = step
        held = {card for pile in step.piles.values() for card in pile}
        left = sum(place.card not in held for place in step.round.layout)
        self.setAccessibleDescription(tr("Cards left in the centre: {number}", number=left))
        self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        margin = scaled(10)
        rounded(painter, box, scaled(14), palette().felt)
        box = inset(box, margin)
        if self._opened.game.kind is GameKind.EXTREME and self._step.round.layout:
            centre = box.adjusted(0, 0, -PILES_SHARE * box.width(), 0)
            self._draw_piles(painter, box.adjusted(centre.width() + margin, 0, 0, 0))
            box = centre
        self._draw_centre(painter, box)

    def _draw_centre(self, painter: QPainter, box: QRectF) -> None:
        step, map_ = self._step, table_map(self._step.round)
        if map_ is None:
            write(
                painter,
                box,
                tr("The camera saw no cards in this game."),
                scaled(16),
                ON_FELT,
                MIDDLE,
                bold=False,
            )
            return
        area = largest(QSizeF(map_.width, map_.height), box)
        zoom = area.width() / map_.width
        to_screen = QTransform().translate(area.left(), area.top()).scale(zoom, zoom)
        holders = {card: player for player, pile in step.piles.items() for card in pile}
        turned = {card.card for card in step.turn.cards} if step.turn else set()
        for card in sorted(map_.cards, key=lambda card: card.card in turned):
            corners = to_screen.map(QPolygonF([QPointF(*corner) for corner in card.corners]))
            holder = None if card.card in turned else holders.get(card.card)
            outline = QPainterPath()
            outline.addPolygon(corners)
            outline.closeSubpath()
            if card.card in turned:
                painter.strokePath(outline, pen(palette().gold, scaled(9)))
            painter.setOpacity(1.0 if holder is None else TAKEN_OPACITY)
            painter.fillPath(outline, Qt.GlobalColor.white if card.card in self._opened.game.faces else BACK)
            self._draw_face(painter, card, corners, card.width * zoom)
            painter.setOpacity(1.0)
            if holder is not None:
                corner = QLineF(corners.at(2), corners.at(0)).pointAt(0.2)
                draw_badge(painter, square(corner, card.width * zoom * 0.5), self._opened.look(holder))

    def _draw_face(self, painter: QPainter, card: MapCard, corners: QPolygonF, width: float) -> None:
        face = self._opened.game.faces.get(card.card)
        if face is None:
            return
        photo, warp = self._opened.card_photo(card.card), QTransform()
        # At this size a playing card is easier to read in writing than from its photo.
        if photo and face not in FACES and QTransform.squareToQuad(corners, warp):
            painter.save()
            painter.setTransform(warp, combine=True)
            painter.drawPixmap(QRectF(0, 0, 1, 1), photo, QRectF(photo.rect()))
            painter.restore()
        else:
            draw_legend(painter, square(QLineF(corners.at(0), corners.at(2)).center(), width), face)

    def _draw_piles(self, painter: QPainter, box: QRectF) -> None:
        step = self._step
        height = min(box.height() / len(step.piles), scaled(170))
        top = box.center().y() - height * len(step.piles) / 2
        badges: dict[str, QRectF] = {}
        for seat, player in enumerate(step.piles):
            place = QRectF(box.left(), top + seat * height, box.width(), height - scaled(6))
            badges[player] = self._draw_pile(painter, place.adjusted(scaled(20), 0, 0, 0), player)
        if step.turn and step.turn.result is Result.STEAL and step.turn.victim in badges:
            _draw_arrow(painter, badges[step.turn.victim], badges[step.turn.player])

    def _draw_pile(self, painter: QPainter, box: QRectF, player: str) -> QRectF:
        """Returns where the player's badge is."""
        opened, pile = self._opened, self._step.piles[player]
        rounded(painter, box, scaled(8), QColor(255, 255, 255, 22))
        box = box.adjusted(scaled(5), scaled(4), -scaled(5), -scaled(4))
        badge = QRectF(box.left(), box.top(), scaled(18), scaled(18))
        draw_badge(painter, badge, opened.look(player))
        name = QRectF(badge.right() + scaled(6), box.top(), box.width() - scaled(50), badge.height())
        write(painter, name, player, scaled(13), ON_FELT)
        score, line = str(self._step.scores[player]), name.adjusted(0, 0, scaled(26), 0)
        write(painter, line, score, scaled(13), ON_FELT, RIGHT)
        for card, slot in zip(pile, _slots(box.adjusted(0, scaled(21), 0, 0), len(pile)), strict=True):
            drawn = draw_card(painter, slot, opened.face(card), opened.card_photo(card))
            victims = [turn.victim for turn in card_way(self._step, card) if turn.handed_over == card]
            if card in self._step.cards:
                rounded(painter, inset(drawn, -scaled(2)), scaled(3), None, palette().gold, scaled(3))
            if victims and victims[-1] is not None:
                _mark_stolen(painter, drawn, opened.look(victims[-1]))
        return badge


def _mark_stolen(painter: QPainter, card: QRectF, victim_look: int) -> None:
    """A stolen card carries the badge of the player whom it was taken from."""
    spot = square(QPointF(card.center().x(), card.bottom() - scaled(3)), scaled(13))
    rounded(painter, inset(spot, -scaled(1)), spot.width(), "white")
    draw_badge(painter, spot, victim_look)


def _slots(box: QRectF, count: int) -> list[QRectF]:
    """The grid in which this many cards are largest."""

    def width(columns: int) -> float:
        return min(box.width() / columns, box.height() / -(-count // columns) / 1.4, scaled(48))

    if not count:
        return []
    columns = max(range(count, 0, -1), key=width)
    across, down = width(columns), width(columns) * 1.4
    cells = (divmod(index, columns) for index in range(count))
    grid = (QRectF(box.left() + x * across, box.top() + y * down, across, down) for y, x in cells)
    return [inset(cell, scaled(1.5)) for cell in grid]


def _draw_arrow(painter: QPainter, victim: QRectF, thief: QRectF) -> None:
    start, end = (QPointF(badge.left() - scaled(6), badge.center().y()) for badge in (victim, thief))
    bend, tip = QPointF(-scaled(28), 0), scaled(6)
    path = QPainterPath(start)
    path.cubicTo(start + bend, end + bend, end)
    for side in (-tip, tip):
        path.moveTo(end)
        path.lineTo(end + QPointF(-tip, side))
    painter.strokePath(path, pen(palette().gold, scaled(3)))
