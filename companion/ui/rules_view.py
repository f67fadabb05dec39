"""The rules of a game as numbered steps, each with a little picture."""

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from companion.language import tr
from companion.rules.options import GameKind, GameOptions
from companion.ui import symbols
from companion.ui.painting import BLUE_BACK, RED_BACK, Painted, draw_back, rounded, square
from companion.ui.rules_text import rules
from companion.ui.theme import palette, player_colour, player_symbol, scaled
from companion.ui.widgets import Choices, clear, column, label, page_top, panel, row
from companion.ui.wording import GAME_NAMES

_PRIZES = {"crown": symbols.crown, "bag": symbols.bag}
_SYMBOL_SEATS = {symbol.__name__: seat for seat, symbol in enumerate(symbols.SYMBOLS)}


class _Vignette(Painted):
    def __init__(self, things: tuple[str, ...], back: str) -> None:
        super().__init__()
        self._things, self._back = things, back

    def sizeHint(self) -> QSize:
        return QSize(scaled(116), scaled(80))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        width = box.width() * 0.42
        for position, thing in enumerate(self._things):
            side = position - (len(self._things) - 1) / 2
            painter.save()
            painter.translate(box.center() + QPointF(side * width * 1.12, 0))
            painter.rotate(side * 10)
            _draw_thing(painter, QRectF(-width / 2, -width * 0.7, width, width * 1.4), thing, self._back)
            painter.restore()


def _draw_thing(painter: QPainter, card: QRectF, thing: str, back: str) -> None:
    if thing == "back":
        draw_back(painter, card, back)
    elif thing in _PRIZES:
        prize = symbols.fitted(_PRIZES[thing](), square(card.center(), card.width() * 1.2))
        painter.fillPath(prize, QColor(palette().gold))
    else:
        rounded(painter, card, card.width() * 0.14, "#FFFFFF", "#50000000")
        seats = [_SYMBOL_SEATS[name] for name in thing.split("+")]
        for position, seat in enumerate(seats):
            centre = QPointF(0, (position - (len(seats) - 1) / 2) * card.width() * 0.62)
            size = card.width() * (0.7 if len(seats) == 1 else 0.52)
            painter.fillPath(player_symbol(seat, square(centre, size)), player_colour(seat))


class RulesView(QWidget):
    """`roomy` is for a whole page. Without it there are only the words, to fit beside the scores."""

    def __init__(self, roomy: bool) -> None:
        super().__init__()
        self._roomy = roomy
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(scaled(12))

    def show_rules(self, kind: GameKind, options: GameOptions | None = None) -> None:
        clear(self._grid)
        back = BLUE_BACK if kind is GameKind.EXTREME else RED_BACK
        for position, step in enumerate(rules(kind, options)):
            heading = label(f"{position + 1}  {step.title}", "step")
            text = label(step.text, "lead" if self._roomy else "", wrap=True)
            if self._roomy:
                words = column(None, heading, text, None, spacing=4)
                part = panel(row(_Vignette(step.picture, back), words, spacing=14, margin=12, shares=(0, 1)))
            else:
                part = panel(column(heading, text, None, spacing=4, margin=4), "")
            self._grid.addWidget(part, *divmod(position, 2))
            self._grid.setRowStretch(position // 2, 1)
            self._grid.setColumnStretch(position % 2, 1)


class RulesPage(QWidget):
    closed = Signal()

    def __init__(self, kind: GameKind) -> None:
        super().__init__()
        self._rules = RulesView(roomy=True)
        self._games = Choices()
        self._games.offer({each.value: tr(name) for each, name in GAME_NAMES.items()})
        self._games.chosen.connect(self._show)
        top = page_top(tr("How to play"), self.closed.emit)
        self.setLayout(column(top, self._games, self._rules, spacing=12, margin=18, shares=(0, 0, 1)))
        self._show(kind.value)

    def _show(self, kind: str) -> None:
        self._games.choose(kind)
        self._rules.show_rules(GameKind(kind))
