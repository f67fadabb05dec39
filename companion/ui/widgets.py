"""The plain widgets and layouts that every page is made of. All text in them is plain: names are safe."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QVBoxLayout,
    QWidget,
)

from companion.language import tr
from companion.ui.theme import palette, scaled

Item: TypeAlias = QWidget | QLayout | None
"""In a row or column, None is empty space that stretches."""
_Value = TypeVar("_Value", bound=str)
_Box = TypeVar("_Box", bound=QBoxLayout)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: logo, title, heading, step, lead, strong, muted, error."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("role", role)
    return result


def say(target: QLabel, text: str, role: str = "") -> None:
    """Changes a label's text and role."""
    target.setText(text)
    set_role(target, role)


def set_role(target: QWidget, role: str) -> None:
    if target.property("role") != role:
        target.setProperty("role", role)
        target.style().unpolish(target)
        target.style().polish(target)


def literal(text: str) -> str:
    """Text for a button or menu, where a lone & would become a shortcut."""
    return text.replace("&", "&&")


class _NameButton(QPushButton):
    """Takes an equal share of its row, and shortens a name that does not fit."""

    def __init__(self, text: str, icon: QIcon) -> None:
        super().__init__(icon, literal(text))
        self._full_text = f" {text}"  # Qt leaves no gap after an icon.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - scaled(36)
        self.setText(
            literal(self.fontMetrics().elidedText(self._full_text, Qt.TextElideMode.ElideRight, room))
        )


def button(
    text: str, on_click: Callable[[], object], role: str = "", icon: QIcon | None = None
) -> QPushButton:
    """Roles: primary, hero, big, quiet, danger, pad-yes, pad-no."""
    result = QPushButton(literal(text)) if icon is None else _NameButton(text, icon)
    result.setAccessibleName(text)
    result.setProperty("role", role if icon is None else role or "name")
    result.setCursor(Qt.CursorShape.PointingHandCursor)
    result.setAutoDefault(True)  # Enter then presses it when it has the focus.
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: on_click())
    return result


def menu_button(text: str, role: str = "") -> tuple[QPushButton, QMenu]:
    result = button(text, lambda: None, role)
    menu = QMenu(result)
    result.setMenu(menu)
    return result, menu


def drop_down(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMinimumWidth(scaled(120))
    return box


def offer(box: QComboBox, texts: Mapping[_Value, str], chosen: str | None) -> None:
    """Each value with its text. The first stands in for a chosen one that is not among them."""
    box.clear()
    for value, text in texts.items():
        box.addItem(text, str(value))
    box.setCurrentIndex(max(0, box.findData(str(chosen))))


def retitle(target: QPushButton, text: str) -> None:
    target.setText(literal(text))
    target.setAccessibleName(text)


def row(*items: Item, spacing: int = 8, margin: int = 0, shares: Sequence[int] = ()) -> QHBoxLayout:
    """`shares` divide the spare room among the first items."""
    return _fill(QHBoxLayout(), items, spacing, margin, shares)


def column(*items: Item, spacing: int = 8, margin: int = 0, shares: Sequence[int] = ()) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin, shares)


def _fill(box: _Box, items: Sequence[Item], spacing: int, margin: int, shares: Sequence[int]) -> _Box:
    box.setSpacing(scaled(spacing))
    box.setContentsMargins(*[scaled(margin)] * 4)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    for position, share in enumerate(shares):
        box.setStretch(position, share)
    return box


def panel(layout: QLayout, role: str = "panel") -> QFrame:
    """Roles: panel, notice, or "" for no ground at all."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def back_button(go_back: Callable[[], object]) -> QPushButton:
    result = button("‹ " + tr("Back"), go_back, "quiet")
    result.setAccessibleName(tr("Back"))
    return result


def page_top(title: str, go_back: Callable[[], object]) -> QHBoxLayout:
    return row(back_button(go_back), label(title, "title"), None, spacing=12)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    content = panel(layout, "")
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


class TickBox(QCheckBox):
    """A style sheet can fill the box, but takes a tick only from a file."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            option = QStyleOptionButton()
            self.initStyleOption(option)
            box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(box.topLeft())
                painter.scale(box.width(), box.height())
                painter.setPen(QPen(QColor(palette().on_accent), 0.13, c=Qt.PenCapStyle.RoundCap))
                painter.drawPolyline([QPointF(0.26, 0.52), QPointF(0.43, 0.69), QPointF(0.74, 0.33)])


class Choices(QWidget):
    """A few buttons, of which at most one is lit. A click only asks: `choose` does the lighting."""

    chosen = Signal(str)

    def __init__(self, columns: int = 4, role: str = "") -> None:
        super().__init__()
        self._columns, self._role = columns, role
        self._texts: dict[str, str] = {}
        self._buttons: dict[str, QPushButton] = {}
        self._value: str | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(scaled(6))

    @property
    def value(self) -> str | None:
        return self._value

    def offer(self, texts: dict[str, str], icon: Callable[[str], QIcon] | None = None) -> None:
        """One button for each value, with its text."""
        if list(texts.items()) == list(self._texts.items()):
            return
        clear(self._grid)
        self._texts = texts
        self._buttons = {value: self._button(value, icon(value) if icon else None) for value in texts}
        for position, each in enumerate(self._buttons.values()):
            self._grid.addWidget(each, *divmod(position, self._columns))
        self.choose(self._value)

    def choose(self, value: str | None) -> None:
        self._value = value
        for own, each in self._buttons.items():
            each.setChecked(own == value)

    def _button(self, value: str, icon: QIcon | None) -> QPushButton:
        def clicked() -> None:
            self.choose(self._value)
            self.chosen.emit(value)

        result = button(self._texts[value], clicked, self._role, icon)
        result.setCheckable(True)
        return result
