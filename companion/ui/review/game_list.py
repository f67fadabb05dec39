"""The list of past games. A thumbnail is fetched only once its row is in view."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from companion.errors import CompanionError
from companion.home.people import ROBOT_LOOK, looks_of
from companion.language import tr
from companion.log.game_log import GameLog
from companion.log.library import PastGame
from companion.referee.game import SUCCESSES, Game
from companion.review import wording
from companion.robot.levels import humans
from companion.ui.background import Errands
from companion.ui.looks import family
from companion.ui.painting import MIDDLE, draw_back, inset, rounded, write
from companion.ui.review.painting import BACK, ON_FELT, fill_with_photo
from companion.ui.theme import draw_badge, palette, scaled

Index: TypeAlias = QModelIndex | QPersistentModelIndex
THUMBNAIL_PIXELS = 320


def summary(past: PastGame) -> tuple[str, str, str]:
    if past.game is None:
        return (
            tr("This game cannot be opened"),
            f"{past.path.name} · {wording.when(past.started)}",
            past.error or "",
        )
    scores = " · ".join(f"{player}: {score}" for player, score in wording.final_scores(past.game).items())
    return (
        wording.outcome(past.game),
        f"{wording.kind_name(past.game)} · {wording.when(past.started)}",
        scores,
    )


def thumbnail(path: Path, game: Game) -> QImage:
    """An unfinished game shows its deal: any face would spoil it for those who play on."""
    won = [turn.called for turn in game.turns if game.finished and turn.cards and turn.result in SUCCESSES]
    try:
        with GameLog.open(path) as log:
            image = QImage.fromData(log.table_jpeg(won[0] if won else game.rounds[0].dealt) or b"")
    except CompanionError:
        return QImage()
    if image.isNull():
        return image
    return image.scaledToWidth(THUMBNAIL_PIXELS, Qt.TransformationMode.SmoothTransformation)


class GameList(QAbstractListModel):
    def __init__(self, errands: Errands, parent: QObject) -> None:
        super().__init__(parent)
        self._errands = errands
        self.games: Sequence[PastGame] = ()
        self.looks: dict[str, int] = {}
        """Of everyone in these games, so that a guest too has one look on the whole page."""
        self._thumbnails: dict[Path, QPixmap | None] = {}
        self._fetching = False

    def show_games(self, games: Sequence[PastGame]) -> None:
        self.beginResetModel()
        self.games = games
        people = [name for past in reversed(games) if past.game for name in humans(past.game.options)]
        self.looks = looks_of(family(), list(dict.fromkeys(people)))
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.games)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return ". ".join(summary(self.games[index.row()]))
        return None

    def thumbnail(self, past: PastGame) -> QPixmap | None:
        """One is fetched at a time, and then the rows in view ask again: fast scrolling queues no work."""
        if (game := past.game) and past.path not in self._thumbnails and not self._fetching:
            self._fetching = True
            self._errands.fetch(
                lambda: thumbnail(past.path, game), self, lambda image: self._arrived(past, image)
            )
        return self._thumbnails.get(past.path)

    def _arrived(self, past: PastGame, image: QImage) -> None:
        self._fetching = False
        self._thumbnails[past.path] = None if image.isNull() else QPixmap.fromImage(image)
        if self.games:
            self.dataChanged.emit(self.index(0), self.index(len(self.games) - 1))


class GameRow(QStyledItemDelegate):
    def __init__(self, games: GameList) -> None:
        super().__init__(games)
        self._games = games

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(scaled(200), scaled(84))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        past, colours = self._games.games[index.row()], palette()
        box = inset(QRectF(option.rect), scaled(4))
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if option.state & QStyle.StateFlag.State_Selected:
            edge = colours.accent if option.state & QStyle.StateFlag.State_HasFocus else colours.line
            rounded(painter, box, scaled(10), colours.sunken, edge, scaled(2))
        box = inset(box, scaled(6))
        picture = QRectF(box.left(), box.top(), box.height() * 1.6, box.height())
        self._draw_picture(painter, picture, past)
        line = QRectF(picture.right() + scaled(12), box.top(), 0, box.height() / 3)
        line.setRight(box.right())
        title, about, scores = (
            option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, round(line.width()))
            for text in summary(past)
        )
        write(painter, line, title, scaled(16), colours.ink if past.game else colours.bad)
        write(painter, line.translated(0, line.height()), about, scaled(13), colours.muted, bold=False)
        write(painter, line.translated(0, 2 * line.height()), scores, scaled(13), colours.ink, bold=False)
        painter.restore()

    def _draw_picture(self, painter: QPainter, box: QRectF, past: PastGame) -> None:
        rounded(painter, box, scaled(7), palette().felt)
        if past.game is None:
            write(painter, box, "?", scaled(30), ON_FELT, MIDDLE)
            return
        if photo := self._games.thumbnail(past):
            fill_with_photo(painter, box, photo, scaled(7))
        else:
            for column in (-1, 0, 1):
                card = QRectF(0, 0, scaled(22), scaled(31))
                card.moveCenter(box.center())
                draw_back(painter, card.translated(column * scaled(27), 0), BACK)
        for place, winner in enumerate(past.game.winners[:4]):
            badge = QRectF(
                box.left() + scaled(3 + 24 * place), box.bottom() - scaled(25), scaled(22), scaled(22)
            )
            is_person = winner in humans(past.game.options)
            draw_badge(painter, badge, self._games.looks[winner] if is_person else ROBOT_LOOK)
