"""Past games, and each player's records across them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QListView, QWidget

from companion.errors import CompanionError
from companion.language import later, tr, tr_in, tr_n
from companion.log.library import PastGame, delete_game, past_games, recordings_of
from companion.review.records import PlayerRecord, player_records
from companion.review.wording import when
from companion.ui.background import Errands
from companion.ui.review.charts import RecallChart
from companion.ui.review.game_list import GameList, GameRow
from companion.ui.review.notice import Notice
from companion.ui.review.statistics import fact_rows, player_heading
from companion.ui.widgets import button, clear, column, label, page_top, panel, row, scrolling

NO_GAMES = later("No games yet. Each game that you play will be kept here, on this computer only.")
MOST_RECORDS = 24
"""Of those who play most. A guest's one game need not have a panel for ever."""


class HistoryPage(QWidget):
    """It reads the games, off the UI thread, when it is first shown and on each `refresh`."""

    opened = Signal(Path)
    resumed = Signal(Path)
    closed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(tr("Past games"))
        errands = self._errands = Errands(self)
        self.destroyed.connect(lambda: errands.finish())
        self._asked = False
        self._games = GameList(errands, self)
        self._list = self._list_view()
        self._count, self._notice = label(tr("Looking…"), "muted"), Notice(self)
        self._empty = label(tr(NO_GAMES), "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._review = button(tr_in("button", "Review"), self._open, "primary")
        self._resume = button(tr("Resume"), self._play_on)
        self._delete = button(tr("Delete…"), self._ask_to_delete, "danger")
        self._keep = button(tr("Keep it"), self._show_choice)
        self._question = label(wrap=True)
        for_good = button(tr("Delete for good"), self._delete_for_good, "danger")
        asking = row(self._question, self._keep, for_good, margin=6)
        asking.setStretchFactor(self._question, 1)
        self._asking = panel(asking, "notice")
        self._actions = panel(row(self._review, self._resume, None, self._delete), "")
        self._records = column(spacing=10)
        self._record_area = scrolling(self._records)
        self._record_area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._record_area.setAccessibleName(tr("The players’ records"))
        self.setLayout(self._lay_out())
        self._empty.hide()
        self._show_choice()

    def refresh(self) -> None:
        self._asked = True
        self._errands.fetch(past_games, self, self._show_games, self._notice.say)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._asked:
            self.refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._list.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._asking.isVisible():
            self._show_choice()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._ask_to_delete()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        else:
            super().keyPressEvent(event)

    def _list_view(self) -> QListView:
        view = QListView()
        view.setAccessibleName(tr("Games"))
        view.setModel(self._games)
        view.setItemDelegate(GameRow(self._games))
        view.setUniformItemSizes(True)
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Not `activated`, which on some desktops is a single click: then no game could be chosen to delete.
        view.doubleClicked.connect(self._open)
        view.selectionModel().currentChanged.connect(self._show_choice)
        return view

    def _lay_out(self) -> QLayout:
        header = row(page_top(tr("Past games"), self.closed.emit), self._count, shares=(1,))
        games = column(self._list, self._empty, self._notice, self._actions, self._asking)
        games.setStretchFactor(self._list, 1)
        games.setStretchFactor(self._empty, 1)
        body = row(games, self._record_area, spacing=12)
        body.setStretchFactor(games, 5)
        body.setStretchFactor(self._record_area, 3)
        return column(header, body, margin=12)

    def _chosen(self) -> PastGame | None:
        index = self._list.currentIndex()
        return self._games.games[index.row()] if index.isValid() else None

    def _show_games(self, games: Sequence[PastGame]) -> None:
        position = max(0, min(self._list.currentIndex().row(), len(games) - 1))
        self._games.show_games(games)
        self._count.setText(tr_n("{count} game", "{count} games", len(games)) if games else "")
        self._list.setVisible(bool(games))
        self._record_area.setVisible(bool(games))
        self._empty.setVisible(not games)
        self._list.setCurrentIndex(self._games.index(position))
        self._show_choice()
        dated = [(past.started, past.game) for past in games if past.game]
        self._errands.fetch(lambda: player_records(dated), self, self._show_records)

    def _show_records(self, records: Sequence[PlayerRecord]) -> None:
        clear(self._records)
        for record in records[:MOST_RECORDS]:
            self._records.addWidget(_record_panel(record, self._games.looks.get(record.name, 0)))
        if not records:
            self._records.addWidget(
                label(tr("Wins and personal bests appear here once a game is finished."), "muted", wrap=True)
            )
        self._records.addStretch(1)

    def _show_choice(self) -> None:
        past = self._chosen()
        game = past.game if past else None
        if self._asking.isVisible():
            self._list.setFocus()
        self._asking.hide()
        self._actions.setVisible(past is not None)
        self._review.setEnabled(game is not None)
        self._resume.setVisible(game is not None and not game.finished)
        self._notice.say(past.error if past else None)

    def _open(self) -> None:
        if (past := self._chosen()) and past.game:
            self.opened.emit(past.path)

    def _play_on(self) -> None:
        if past := self._chosen():
            self.resumed.emit(past.path)

    def _ask_to_delete(self) -> None:
        if past := self._chosen():
            date = when(past.started)
            self._question.setText(
                tr("Delete the game of {date}, with its photos and its video?", date=date)
                if recordings_of(past.path)
                else tr("Delete the game of {date}, with its photos?", date=date)
            )
            self._actions.hide()
            self._asking.show()
            self._keep.setFocus()

    def _delete_for_good(self) -> None:
        if past := self._chosen():
            try:
                delete_game(past.path, recordings_of(past.path))
            except CompanionError as error:
                self._show_choice()
                self._notice.say(str(error))
            else:
                self._show_games([other for other in self._games.games if other is not past])


def _record_panel(record: PlayerRecord, look: int) -> QWidget:
    heading = player_heading(look, record.name, record.text)
    body = column(heading, fact_rows(record.bests), spacing=5, margin=12)
    if record.recall:
        body.addWidget(label(tr("Partners remembered, game by game"), "muted", wrap=True))
        body.addWidget(RecallChart([share for _, share in record.recall], look))
    return panel(body)
