"""The window's colours and sizes: a light and a dark palette, and each player's colour and symbol.

Widgets choose their look with the property `role` (see `widgets.py`). Those that paint themselves ask
`palette()` and `scaled()` each time, so that they follow a change of theme or of window size.
"""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from companion.home.people import ROBOT_LOOK, colour_of, symbol_of
from companion.ui.symbols import SYMBOLS, fitted, robot


@dataclass(frozen=True)
class Palette:
    ground: str
    panel: str
    sunken: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    felt: str
    good: str
    warning: str
    bad: str
    notice: str
    gold: str


LIGHT = Palette(
    ground="#FBF5E9",
    panel="#FFFFFF",
    sunken="#F1E7D3",
    line="#DDD0B8",
    ink="#2B2622",
    muted="#6B6157",
    accent="#1D6B5C",
    on_accent="#FFFFFF",
    felt="#1F4A41",
    good="#1B7A4B",
    warning="#8F5500",
    bad="#B3261E",
    notice="#FFEDBF",
    gold="#F2B01E",
)
DARK = Palette(
    ground="#1C1A19",
    panel="#2A2725",
    sunken="#37322F",
    line="#4D4640",
    ink="#F6EFE4",
    muted="#B8AD9F",
    accent="#6FD1B8",
    on_accent="#10231E",
    felt="#142C27",
    good="#6FD69B",
    warning="#F5C066",
    bad="#FF9C92",
    notice="#4A3B17",
    gold="#F2B01E",
)

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. Grey stands in for
# their black, which would vanish in the dark theme. Each has the ink that reads best on it.
_DARK_INK = "#1A1512"
_PLAYERS = (
    ("#0072B2", "#FFFFFF"),
    ("#E69F00", _DARK_INK),
    ("#009E73", _DARK_INK),
    ("#CC79A7", _DARK_INK),
    ("#56B4E9", _DARK_INK),
    ("#D55E00", _DARK_INK),
    ("#F0E442", _DARK_INK),
    ("#666666", "#FFFFFF"),
)
_ROBOT = ("#6A4FB3", "#FFFFFF")

# Lengths are pixels in a window of 1024 × 600; `$u12` is twelve of them.
_STYLE = Template("""
QWidget { color: $ink; font-size: $u15; }
QMainWindow, QDialog { background: $ground; }
QScrollArea { border: none; }
QLabel[role="title"] { font-size: $u30; font-weight: 800; }
QLabel[role="heading"] { font-size: $u19; font-weight: 700; }
QLabel[role="logo"] { font-size: $u46; font-weight: 800; }
QLabel[role="step"] { font-size: $u21; font-weight: 800; color: $accent; }
QLabel[role="lead"] { font-size: $u18; }
QLabel[role="strong"] { font-weight: 700; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="error"] { color: $bad; font-weight: 600; }
QFrame[role="panel"] { background: $panel; border: 1px solid $line; border-radius: $u14; }
QFrame[role="notice"] { background: $notice; border-radius: $u12; }
QPushButton { background: $panel; border: 2px solid $line; border-radius: $u10; padding: $u6 $u12;
    font-weight: 600; outline: none; icon-size: $u20; }
QPushButton:hover, QPushButton:pressed { background: $sunken; }
QPushButton:checked, QPushButton[role="primary"], QPushButton[role="hero"], QPushButton[role="pad-yes"] {
    background: $accent; border-color: $accent; color: $on_accent; }
QPushButton[role="hero"] { font-size: $u21; font-weight: 800; padding: $u10 $u26; border-radius: $u14; }
QPushButton[role="pad-yes"], QPushButton[role="pad-no"] { font-size: $u34; border-radius: $u18; }
QPushButton[role="big"] { font-size: $u18; padding: $u10 $u18; border-radius: $u14; }
QPushButton[role="quiet"] { background: transparent; border-color: transparent; padding: $u6 $u8; }
QPushButton[role="quiet"]:hover { background: $sunken; }
QPushButton[role="quiet"]:checked { background: $sunken; color: $ink; }
QPushButton[role="badge"] { background: transparent; border-color: transparent; padding: $u1;
    icon-size: $u32; }
QPushButton[role="badge"]:hover, QPushButton[role="badge"]:checked { background: $line; }
QPushButton[role="name"] { padding: $u6 $u2; }
QPushButton[role="danger"] { color: $bad; }
QPushButton:focus, QPushButton[role]:focus { border-color: $ink; }
QPushButton:disabled, QPushButton[role]:disabled { color: $faint; background: transparent;
    border-color: $sunken; }
QPushButton[role="quiet"]:disabled { border-color: transparent; }
QPushButton::menu-indicator { width: 0; }
QLineEdit { background: $panel; border: 2px solid $line; border-radius: $u8; padding: $u5 $u8; }
QSpinBox { background: $panel; border: 2px solid $line; border-radius: $u8; padding: $u2; font-size: $u21;
    font-weight: 700; }
QLineEdit:focus, QSpinBox:focus { border-color: $accent; }
QComboBox { background: $panel; border: 2px solid $line; border-radius: $u8; padding: $u5 $u8;
    combobox-popup: 0; }
QComboBox:focus { border-color: $ink; }
QComboBox::drop-down { border: none; width: $u24; }
QComboBox::down-arrow { width: 0; height: 0; border-left: $u5 solid $panel; border-right: $u5 solid $panel;
    border-top: $u7 solid $muted; }
QSlider::groove:horizontal { background: $line; height: $u6; border-radius: $u3; }
QSlider::handle:horizontal { background: $accent; width: $u20; margin: -$u7 0; border-radius: $u9; }
QSlider::handle:horizontal:focus { background: $ink; }
QSlider::handle:horizontal:disabled { background: $faint; }
QComboBox:disabled, QCheckBox:disabled { color: $faint; }
QCheckBox { spacing: $u8; }
QCheckBox::indicator { width: $u16; height: $u16; border: 2px solid $faint; border-radius: $u5; }
QCheckBox::indicator:checked { background: $accent; border-color: $accent; }
QCheckBox::indicator:focus { border-color: $ink; }
QListWidget, QListView { background: $panel; border: 1px solid $line; border-radius: $u8;
    icon-size: $u20; }
QListWidget::item { padding: $u4; border-radius: $u6; }
QListWidget::item:selected { background: $accent; color: $on_accent; }
QMenu { background: $panel; border: 1px solid $line; padding: $u6; }
QMenu::item { padding: $u7 $u18; border-radius: $u6; }
QMenu::item:selected { background: $accent; color: $on_accent; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $line; margin: $u4 $u8; }
QToolTip { background: $panel; color: $ink; border: 1px solid $line; }
QScrollBar:vertical { background: transparent; width: $u10; }
QScrollBar:horizontal { background: transparent; height: $u10; }
QScrollBar::handle { background: $line; border-radius: $u4; min-height: $u30; min-width: $u10; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")


@dataclass
class _Applied:
    palette: Palette = LIGHT
    scale: float = 1.0


_applied = _Applied()


def palette() -> Palette:
    return _applied.palette


def scaled(pixels: float) -> int:
    """A length that was chosen for 1024 × 600, grown with the window."""
    return round(pixels * _applied.scale)


def stylesheet(colours: Palette, scale: float = 1.0) -> str:
    lengths = {f"u{pixels}": f"{round(pixels * scale)}px" for pixels in range(1, 50)}
    faint = QColor(colours.muted)
    faint.setAlphaF(0.55)
    return _STYLE.substitute(asdict(colours), faint=faint.name(QColor.NameFormat.HexArgb), **lengths)


def apply_theme(app: QApplication, dark: bool, scale: float = 1.0) -> None:
    colours = DARK if dark else LIGHT
    _applied.palette, _applied.scale = colours, scale
    if not app.styleSheet():
        app.setStyle("Fusion")  # The one style that obeys a palette on every system.
    app.setPalette(_qt_palette(colours))
    app.setStyleSheet(stylesheet(colours, scale))


def _qt_palette(colours: Palette) -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(colours.panel), QColor(colours.ground))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), colours.ink),
        ((role.Base,), colours.panel),
        ((role.AlternateBase,), colours.sunken),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    return result


def player_colour(look: int) -> QColor:
    return QColor(_colours(look)[0])


def player_ink(look: int) -> QColor:
    """The colour for text and symbols on the player's colour."""
    return QColor(_colours(look)[1])


def _colours(look: int) -> tuple[str, str]:
    return _ROBOT if look == ROBOT_LOOK else _PLAYERS[colour_of(look)]


def player_symbol(look: int, box: QRectF | None = None) -> QPainterPath:
    """The player's symbol in the middle of `box`, or of the unit square."""
    return fitted(robot() if look == ROBOT_LOOK else SYMBOLS[symbol_of(look)](), box or QRectF(0, 0, 1, 1))


def draw_badge(painter: QPainter, box: QRectF, look: int, inverted: bool = False) -> None:
    """The player's symbol on a disc. `inverted` is for a ground that has the player's colour."""
    disc, ink = player_colour(look), QColor(Qt.GlobalColor.white)
    if inverted:
        disc, ink = ink, disc
    if player_colour(look).lightnessF() > 0.58 and player_colour(look).hue() < 90:  # White on yellow.
        ink = player_ink(look)
    round_ = QPainterPath()
    round_.addEllipse(box)
    painter.fillPath(round_, disc)
    margin = box.width() * 0.2
    painter.fillPath(player_symbol(look, box.adjusted(margin, margin, -margin, -margin)), ink)


def player_icon(look: int) -> QIcon:
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_badge(painter, QRectF(pixmap.rect()), look)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
