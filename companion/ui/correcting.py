"""One widget to correct any turn, shared by the live game and the review."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from companion.cards import FACES, UNKNOWN
from companion.language import tr
from companion.referee.corrections import (
    AddTurn,
    Correction,
    RemoveTurn,
    SetFace,
    SetPlayer,
    SetResult,
    SetVictim,
)
from companion.referee.game import Game, Result, Turn
from companion.review.naming import face_name
from companion.rules.options import GameKind
from companion.ui.looks import look_of
from companion.ui.theme import player_icon, scaled
from companion.ui.widgets import Choices, button, label, panel, row
from companion.ui.wording import RESULT_NAMES, capital, results_of

MakeCorrection: TypeAlias = Callable[[float], Correction]
"""A correction that still lacks its game time, which only the game's owner knows."""


class TurnEditor(QWidget):
    """Call `show_turn` with each new state of the game. Every click is emitted at once as `corrected`."""

    corrected = Signal(object)
    """Carries a `MakeCorrection`."""

    def __init__(self, photo_of: Callable[[int], QPixmap | None] = lambda _: None) -> None:
        """`photo_of` gives a card's photo, which tells more than a picture's made-up name."""
        super().__init__()
        self._photo_of = photo_of
        self._looks: dict[str, int] = {}
        self._turn: Turn | None = None
        self._faces: dict[str, str] = {}
        self._result, self._player, self._victim = Choices(columns=2), Choices(columns=3), Choices(columns=3)
        self._result.chosen.connect(lambda value: self._correct(SetResult, result=Result(value)))
        self._player.chosen.connect(lambda name: self._correct(SetPlayer, player=name))
        self._victim.chosen.connect(lambda name: self._correct(SetVictim, victim=name))
        self._cards = [self._card_box(0, tr("First card")), self._card_box(1, tr("Second card"))]
        self._card_row = panel(row(*self._cards, spacing=6), "")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._form.setSpacing(scaled(6))
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow(label(tr("Result"), "muted"), self._result)
        self._form.addRow(label(tr("Player"), "muted"), self._player)
        self._form.addRow(label(tr("From"), "muted"), self._victim)
        self._form.addRow(label(tr("Cards"), "muted"), self._card_row)
        add = button(tr("Add a turn before"), self._add_before)
        remove = button(tr("Remove turn"), lambda: self._correct(RemoveTurn), "danger")
        self._form.addRow(row(add, remove, spacing=6))
        self.setEnabled(False)

    def show_turn(self, game: Game, turn: Turn | None, reveal: bool = True) -> None:
        """With `reveal` off, as during play, a card can be named but its present name is not shown."""
        self._looks = {name: look_of(game.options, name) for name in game.options.players}
        self._turn = turn
        self.setEnabled(turn is not None)
        self._result.offer({result.value: tr(RESULT_NAMES[result]) for result in results_of(game.kind)})
        self._player.offer({name: name for name in self._looks}, self._icon)
        self._result.choose(turn.result.value if turn else None)
        self._player.choose(turn.player if turn else None)
        stealing = turn is not None and turn.result in (Result.STEAL, Result.FAILED_STEAL)
        self._form.setRowVisible(self._victim, stealing)
        if turn and stealing:
            self._victim.offer({name: name for name in self._looks if name != turn.player}, self._icon)
            self._victim.choose(turn.victim)
        self._show_cards(game, reveal)

    def _show_cards(self, game: Game, reveal: bool) -> None:
        cards, faces = self._turn.cards if self._turn else (), _faces_on_offer(game, reveal)
        if faces != self._faces:
            self._offer_faces(game, faces)
        self._form.setRowVisible(self._card_row, bool(cards and faces))
        for position, box in enumerate(self._cards):
            box.setVisible(position < len(cards))
            known = reveal and position < len(cards)
            box.setCurrentIndex(box.findData(cards[position].face) if known else -1)

    def _offer_faces(self, game: Game, faces: dict[str, str]) -> None:
        self._faces = faces
        examples = {} if game.kind is GameKind.MEMORY else {face: card for card, face in game.faces.items()}
        photos = {face: self._photo_of(card) for face, card in examples.items() if face in faces}
        for box in self._cards:
            box.clear()
            for face, name in faces.items():
                box.addItem(QIcon(photos.get(face) or QPixmap()), name, face)

    def _card_box(self, position: int, name: str) -> QComboBox:
        def picked(index: int) -> None:
            if self._turn and position < len(self._turn.cards):
                card = self._turn.cards[position].card
                self.corrected.emit(partial(SetFace, card=card, face=box.itemData(index)))

        box = QComboBox()
        box.setAccessibleName(name)
        box.setPlaceholderText(f"{name}…")
        box.setMinimumWidth(scaled(90))
        box.setMaxVisibleItems(13)
        box.setIconSize(QSize(scaled(32), scaled(32)))
        box.activated.connect(picked)
        return box

    def _icon(self, name: str) -> QIcon:
        return player_icon(self._looks[name])

    def _correct(self, kind: Callable[..., Correction], **change: object) -> None:
        if self._turn:
            self.corrected.emit(partial(kind, turn=self._turn.key, **change))

    def _add_before(self) -> None:
        if self._turn:
            self.corrected.emit(partial(AddTurn, result=Result.MISS, before=self._turn.key))


def _faces_on_offer(game: Game, reveal: bool) -> dict[str, str]:
    if game.kind is GameKind.MEMORY:
        return {face: capital(face_name(face)) for face in FACES}
    seen = set(game.faces.values()) - {UNKNOWN} if reveal else set()
    return {face: capital(face_name(face)) for face in sorted(seen, key=lambda face: (len(face), face))}
