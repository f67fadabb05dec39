"""The end of a game: who has won, and what to do next."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QPushButton

from companion.language import tr
from companion.referee.game import Game
from companion.review.earlier import Earlier
from companion.rules.options import GameKind
from companion.ui import symbols, wording
from companion.ui.painting import MIDDLE, Painted, square
from companion.ui.standing import winning_looks
from companion.ui.theme import draw_badge, palette
from companion.ui.widgets import button, column, label, retitle, row, say, set_role

_SHORT_TITLE = 20
"""So many characters fit on one line in the largest type."""


class _Podium(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.looks: list[int] = []
        self.crowned = True

    def draw(self, painter: QPainter, box: QRectF) -> None:
        side = min(box.height() * 0.66, box.width() / max(1, len(self.looks)) / 1.15)
        for position, look in enumerate(self.looks):
            across = (position - (len(self.looks) - 1) / 2) * side * 1.15
            centre = box.center() + QPointF(across, side * 0.21)
            draw_badge(painter, square(centre, side), look)
            crown = symbols.fitted(symbols.crown(), square(centre - QPointF(0, side * 0.7), side * 0.56))
            if self.crowned:
                painter.fillPath(crown, QColor(palette().gold))


class WinnerPanel(QFrame):
    rematch = Signal()
    review = Signal()
    save_deck = Signal()
    count_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._podium = _Podium()
        self._title = label("", "title", wrap=True)
        self._detail = label("", "heading", wrap=True)
        for each in (self._title, self._detail):
            each.setAlignment(MIDDLE)
        self._save_deck = button(tr("Save this deck"), self.save_deck.emit)
        self.play_again = button(tr("Play again"), self.rematch.emit, "hero")
        look_back = button(tr("Look back"), self.review.emit, "big")
        self._count = button("", self.count_wanted.emit)
        self.next_step = self.play_again
        """The large button."""
        self._rows = (
            row(None, self.play_again, look_back, None),
            row(None, self._count, self._save_deck, None),
        )
        self.setLayout(
            column(
                self._podium,
                self._title,
                self._detail,
                *self._rows,
                spacing=12,
                margin=16,
                shares=(1,),
            )
        )

    def show_game(self, game: Game, earlier: Earlier, has_photos: bool) -> None:
        self._podium.looks, self._podium.crowned = winning_looks(game), game.certain
        self._podium.update()
        title = wording.winner_text(game)
        say(self._title, title, "logo" if len(title) <= _SHORT_TITLE else "title")
        record = tr("That is a new record!") if game.certain and earlier.is_beaten(game) else ""
        self._detail.setText(f"{wording.result_text(game)} {record}".strip())
        wants_count = wording.wants_count(game)
        retitle(self._count, tr("Count the piles") if wants_count else tr("Our piles say otherwise"))
        self._save_deck.setVisible(has_photos and game.kind is GameKind.PICTURES)
        self._put_first(self._count if wants_count else self.play_again)

    def _put_first(self, step: QPushButton) -> None:
        if step is self.next_step:
            return
        for buttons, each, role in zip(self._rows, (step, self.next_step), ("hero", ""), strict=True):
            buttons.insertWidget(1, each)
            set_role(each, role)
        self.next_step = step
