"""The window itself: it holds one page at a time, and fits the theme to the settings and to its size."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from companion.ui.feed import Feed
from companion.ui.services import Services
from companion.ui.theme import apply_theme
from companion.ui.wording import TITLE

DESIGN_SIZE = (1024, 600)
_SMALLEST = (960, 520)
"""What is left of a 1024 × 600 screen inside a title bar and a task bar."""
_GROWTH = 0.75
"""Text grows a little less than the window, so that a large one also shows more."""
_RESIZE_MILLISECONDS = 150
"""Restyling is too slow to do for every step of a drag."""


def scale_for(width: int, height: int) -> float:
    ratio = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    return round(ratio if ratio < 1 else 1 + (ratio - 1) * _GROWTH, 1)


class Window(QMainWindow):
    page_left = Signal()
    closing = Signal()
    """Every camera and log has been let go."""

    def __init__(self, app: QApplication, services: Services) -> None:
        super().__init__()
        self._app, self.services = app, services
        self._look: tuple[bool, float] | None = None
        self._full_screen = False
        self._resized = QTimer(self, interval=_RESIZE_MILLISECONDS, singleShot=True)
        self._resized.timeout.connect(self.restyle)
        self.setWindowTitle(TITLE)
        self.setMinimumSize(*_SMALLEST)
        self.resize((self.screen().availableSize() * 0.85).expandedTo(self.minimumSize()))
        QShortcut(QKeySequence("F11"), self).activated.connect(self._toggle_full_screen)
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(self.close)
        app.styleHints().colorSchemeChanged.connect(self.restyle)
        services.preferences.changed.connect(self._follow_settings)
        self._follow_settings()

    @property
    def page(self) -> QWidget | None:
        return self.centralWidget()

    def show_page(self, page: QWidget) -> None:
        """Pages are made for one visit. Make a page with a camera only after `leave_page`."""
        self.leave_page()
        self.setCentralWidget(page)
        page.show()
        page.setFocus()

    def leave_page(self) -> None:
        """Lets go of the page's cameras and log."""
        self.services.voice.hush()
        if (page := self.takeCentralWidget()) is not None:
            self.page_left.emit()
            for feed in page.findChildren(Feed):
                feed.close()
            page.close()
            page.setParent(
                self
            )  # Or Python would own it, and might delete it in the middle of its own click.
            page.hide()
            page.deleteLater()

    def restyle(self) -> None:
        theme = self.services.preferences.settings.theme
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        look = (
            theme == "dark" or (theme == "system" and system_is_dark),
            scale_for(self.width(), self.height()),
        )
        if look != self._look:
            self._look = look
            apply_theme(self._app, *look)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape goes back. A page that may object to that has a `leave`."""
        if event.key() != Qt.Key.Key_Escape:
            return
        if leave := getattr(self.page, "leave", None):
            leave()
        elif (closed := getattr(self.page, "closed", None)) is not None:
            closed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_page()
        self.services.errands.finish()
        self.closing.emit()

    def _toggle_full_screen(self) -> None:
        self.services.preferences.change(full_screen=not self.isFullScreen())

    def _follow_settings(self) -> None:
        settings = self.services.preferences.settings
        self.services.voice.set_muted(settings.muted)
        self.restyle()
        if settings.full_screen != self._full_screen:
            self._full_screen = settings.full_screen
            others = self.windowState() & ~Qt.WindowState.WindowFullScreen
            self.setWindowState(others | Qt.WindowState.WindowFullScreen if settings.full_screen else others)
