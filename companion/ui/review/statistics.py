"""The part of the review that sums up: the chart, the number of turns and each player's facts."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from companion.language import tr
from companion.review import praise, wording
from companion.review.analysis import PlayerStats
from companion.ui.painting import Badge
from companion.ui.review.charts import ScoreChart, TurnBars
from companion.ui.review.opened import OpenedGame
from companion.ui.review.painting import CloseUps
from companion.ui.theme import scaled
from companion.ui.widgets import clear, column, label, panel, row, scrolling


class Statistics(QWidget):
    picked = Signal(int)
    """The step that was clicked in the chart."""

    def __init__(self, opened: OpenedGame) -> None:
        super().__init__()
        self._opened = opened
        self._body = column(spacing=10)
        area = scrolling(self._body)
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        area.setAccessibleName(tr("The players’ statistics"))
        self.setFocusProxy(area)
        self.setLayout(column(area))

    def refresh(self) -> None:
        clear(self._body)
        if not self._opened.game.turns:
            self._body.addWidget(
                label(tr("There is nothing to count until a turn has been played."), "muted")
            )
        else:
            self._body.addLayout(self._summary())
            self._body.addLayout(self._players())
        self._body.addStretch(1)

    def _summary(self) -> QLayout:
        game, analysis = self._opened.game, self._opened.analysis
        chart = ScoreChart(self._opened, 150)
        chart.picked.connect(self.picked)
        title = label(wording.chart_title(game), "strong")
        summary = row(spacing=10)
        summary.addWidget(panel(column(title, chart, None, spacing=2, margin=12)), 3)
        comparison = praise.comparison(game, analysis)
        if comparison and analysis.perfect_memory_turns is not None:
            bars = TurnBars(len(game.turns), analysis.perfect_memory_turns)
            turns = column(
                label(tr("How many turns?"), "strong"),
                bars,
                label(comparison, wrap=True),
                None,
                spacing=2,
                margin=12,
            )
            summary.addWidget(panel(turns), 2)
        return summary

    def _players(self) -> QLayout:
        players = self._opened.analysis.players
        columns = 3 if len(players) in (3, 5, 6) else min(2, len(players))
        grid = QGridLayout()
        grid.setSpacing(scaled(10))
        for seat, (player, stats) in enumerate(players.items()):
            grid.addWidget(self._player(player, stats), *divmod(seat, columns))
            grid.setColumnStretch(seat % columns, 1)
        return grid

    def _player(self, player: str, stats: PlayerStats) -> QWidget:
        game = self._opened.game
        title = f"{player} · {wording.final_scores(game)[player]}"
        heading = player_heading(self._opened.look(player), title, praise.compliment(stats))
        return panel(
            column(heading, fact_rows(praise.facts(game, player, stats), self._opened), None, margin=12)
        )


def player_heading(look: int, title: str, line: str) -> QLayout:
    name = label(title, "heading", wrap=True)
    name.setMinimumWidth(1)  # A long name must not widen the window.
    words = column(name, label(line, wrap=True), spacing=0)
    heading = row(Badge(look), words, spacing=10)
    heading.setStretchFactor(words, 1)
    return heading


def fact_rows(facts: Sequence[praise.Fact], opened: OpenedGame | None = None) -> QLayout:
    rows = column(spacing=3)
    for fact in facts:
        value = label(fact.value, "strong", wrap=True)
        value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        line = row(label(fact.name, "muted", wrap=True), value)
        line.setStretch(0, 3)
        line.setStretch(1, 2)
        if opened and fact.card is not None:
            line.addWidget(CloseUps(opened, 44, [fact.card]))
        rows.addLayout(line)
    return rows
