"""The part of the review that goes through the game turn by turn."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from companion.language import tr
from companion.referee.corrections import Redo, Undo
from companion.review.steps import Step
from companion.ui.painting import Badge
from companion.ui.review.map_view import MapView
from companion.ui.review.opened import OpenedGame
from companion.ui.review.painting import TablePhoto
from companion.ui.review.timeline import Timeline
from companion.ui.review.turn_panel import TurnPanel
from companion.ui.widgets import Choices, button, column, label, row

ROOMY_PLAYERS = 5
"""The scores of more players than this fit under the photo only in small print."""


class Replay(QWidget):
    corrected = Signal(object)
    """Carries a `MakeCorrection`."""

    def __init__(self, opened: OpenedGame) -> None:
        super().__init__()
        self._opened = opened
        self._photo, self._map, self._stage = TablePhoto(), MapView(opened), QStackedWidget()
        self._stage.addWidget(self._photo)
        self._stage.addWidget(self._map)
        self._views = Choices()
        self._views.offer({"photo": tr("Photo"), "map": tr("Map")})
        self._views.chosen.connect(self._choose_view)
        players = opened.game.options.players
        self._crowded = len(players) > ROOMY_PLAYERS
        self._scores = {player: label(role="strong" if self._crowded else "heading") for player in players}
        self._turn = TurnPanel(opened)
        self._turn.corrected.connect(self.corrected)
        self.timeline = Timeline(opened)
        self.timeline.moved.connect(self._show_step)
        self.undo = button(tr("Undo"), lambda: self.corrected.emit(Undo))
        self.redo = button(tr("Redo"), lambda: self.corrected.emit(Redo))
        self._lay_out()
        has_photos = any(opened.table_photo(step) for step in opened.steps)
        self._choose_view("photo" if has_photos else "map")

    def refresh(self, index: int) -> None:
        self.undo.setEnabled(self._opened.game.can_undo)
        self.redo.setEnabled(self._opened.game.can_redo)
        self.timeline.go_to(index)

    def _lay_out(self) -> None:
        badge, gap = (18, 2) if self._crowded else (24, 4)
        scores = (
            row(Badge(self._opened.look(name), badge), score, spacing=gap)
            for name, score in self._scores.items()
        )
        table = column(self._stage, row(self._views, None, *scores, spacing=3 * gap))
        table.setStretchFactor(self._stage, 1)
        middle = row(table, self._turn, spacing=12)
        middle.setStretchFactor(table, 11)
        middle.setStretchFactor(self._turn, 9)
        bottom = row(self.timeline, self.undo, self.redo, spacing=6)
        bottom.setStretchFactor(self.timeline, 1)
        whole = column(middle, bottom, spacing=6)
        whole.setStretchFactor(middle, 1)
        self.setLayout(whole)

    def _choose_view(self, view: str) -> None:
        self._views.choose(view)
        self._stage.setCurrentWidget(self._photo if view == "photo" else self._map)

    def _show_step(self, index: int) -> None:
        step = self._opened.steps[index]
        self._photo.show_photo(self._opened.table_photo(step), self._why_no_photo(step))
        self._map.show_step(step)
        self._turn.show_step(step)
        for player, score in self._scores.items():
            score.setText(str(step.scores[player]))
            score.setAccessibleName(f"{player}: {step.scores[player]}")

    def _why_no_photo(self, step: Step) -> str:
        if not self._opened.log.keep_photos:
            return tr("No photos were kept of this game.")
        return (
            tr("The camera did not see this turn.")
            if step.turn and not step.turn.photo_times
            else tr("No photo of this moment.")
        )
