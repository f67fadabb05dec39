"""The first page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from companion.language import listed, tr, tr_n
from companion.log.library import PastGame
from companion.rules.options import GameOptions
from companion.ui import wording
from companion.ui.painting import RED_BACK, Painted, draw_back, inset, rounded, square
from companion.ui.theme import draw_badge, palette, player_colour, player_symbol, scaled
from companion.ui.widgets import button, column, label, menu_button, retitle, row

_FACES_UP = {(0, 1): -7, (2, 2): 6}
"""In the cover picture: the row and column of the pair, and its tilt in degrees."""


class _Cover(Painted):
    def draw(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, scaled(26), palette().felt)
        pitch = min(box.width() / 4.6, box.height() / 4.9)
        card = QRectF(-pitch * 0.41, -pitch * 0.56, pitch * 0.82, pitch * 1.12)
        for line in range(3):
            for place in range(4):
                painter.save()
                painter.translate(box.center() + QPointF((place - 1.5) * pitch, (line - 1.3) * pitch * 1.28))
                painter.rotate(_FACES_UP.get((line, place), (line * 5 + place * 3) % 5 - 2))
                if (line, place) in _FACES_UP:
                    painter.scale(1.12, 1.12)
                    rounded(painter, card, pitch * 0.12, "#FFFFFF")
                    painter.fillPath(player_symbol(4, inset(card, pitch * 0.09)), player_colour(0))
                else:
                    draw_back(painter, card, RED_BACK)
                painter.restore()
        for seat in range(4):
            centre = box.center() + QPointF((seat - 1.5) * pitch, pitch * 1.95)
            draw_badge(painter, square(centre, pitch * 0.52), seat)


def _short_list(names: tuple[str, ...]) -> str:
    text = listed(names)
    return text if len(text) < 26 else tr_n("{count} player", "{count} players", len(names))


class HomePage(QWidget):
    new_game = Signal()
    same_again = Signal()
    resume = Signal(Path)
    past_games = Signal()
    demo = Signal(object)
    rules = Signal()
    print_deck = Signal()
    settings = Signal()

    def __init__(self, last: GameOptions | None, problem: str | None) -> None:
        super().__init__()
        self._unfinished = Path()
        new_game = button(tr("New game"), self.new_game.emit, "hero")
        self.setFocusProxy(new_game)
        again = button(
            tr("Play again: {players}", players=_short_list(last.players) if last else ""),
            self.same_again.emit,
            "big",
        )
        self._resume = button(tr("Resume"), lambda: self.resume.emit(self._unfinished), "big")
        demo, demos = menu_button(tr("Watch a demo"), "big")
        for kind, name in wording.GAME_NAMES.items():
            demos.addAction(tr(name), partial(self.demo.emit, kind))
        self.problem = label(problem or "", "error", wrap=True)
        menu = column(
            None,
            label(wording.TITLE, "logo"),
            label(tr("Deal the cards and play. I keep the score."), "lead"),
            None,
            new_game,
            self._resume,
            again,
            row(button(tr("Past games"), self.past_games.emit, "big"), demo, spacing=10),
            row(
                button(tr("How to play"), self.rules.emit, "quiet"),
                button(tr("Print a deck"), self.print_deck.emit, "quiet"),
                button(tr("Settings"), self.settings.emit, "quiet"),
            ),
            self.problem,
            None,
            spacing=10,
        )
        self.setLayout(row(_Cover(), menu, spacing=44, margin=40, shares=(1, 1)))
        self._resume.hide()
        again.setVisible(last is not None)

    def offer_resume(self, games: list[PastGame]) -> None:
        """Only the latest game: older ones are under “Past games”."""
        latest = next((past for past in games if past.game and past.game.turns), None)
        if latest and latest.game and not latest.game.finished:
            self._unfinished = latest.path
            retitle(self._resume, tr("Resume: {players}", players=_short_list(latest.game.options.players)))
            self._resume.show()
