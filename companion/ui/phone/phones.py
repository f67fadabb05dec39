"""The window's one link to phones and scoreboards. It outlives every page and game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from companion.phone.shown import Aim, Board
from companion.ui.background import Errands
from companion.ui.phone.board import idle_board
from companion.video.phone import INBOX

if TYPE_CHECKING:
    from companion.phone.link import Invitation, Link


class Phones(QObject):
    changed = Signal()
    """Of `invitation` or `problem`."""
    tapped = Signal(str)
    """The id of a scoreboard's button."""
    _tapped_elsewhere = Signal(str)

    def __init__(self, errands: Errands, link: "Link | None", parent: QObject) -> None:
        """A given link is open already."""
        super().__init__(parent)
        self.invitation: Invitation | None = None
        self.problem: str | None = None
        self._errands, self._link = errands, link
        self._board: Board | None = None
        self._tapped_elsewhere.connect(self.tapped, Qt.ConnectionType.QueuedConnection)
        if link:
            self.open()

    @property
    def asking_screens(self) -> tuple[str, ...]:
        return self._link.asking_screens if self._link else ()

    @property
    def has_camera(self) -> bool:
        return self._link is not None and self._link.has_camera

    def open(self, for_television: bool = False, address: str | None = None) -> None:
        """Only at the user's wish: from here on the computer listens."""
        self._do(lambda link: link.open(for_television, address))

    def renew_keys(self) -> None:
        self._do(lambda link: link.renew_keys())
        self.open()

    def allow_screen(self, number: str) -> None:
        self._do(lambda link: link.allow_screen(number))

    def stop(self) -> None:
        self._do(lambda link: link.close())

    def show(self, board: Board | None) -> None:
        """None while no game is on."""
        self._board = board
        if self._link:
            self._link.show(board or idle_board())

    def show_aim(self, aim: Aim) -> None:
        if self._link:
            self._link.show_aim(aim)

    def finish(self) -> None:
        """After the errands have finished."""
        if self._link:
            self._link.close()

    def _do(self, job: "Callable[[Link], Invitation | None]") -> None:
        self._errands.fetch(partial(self._on_link, job), self, self._done, self._failed)

    def _on_link(self, job: "Callable[[Link], Invitation | None]") -> "Invitation | None":
        if self._link is None:
            from companion.phone.link import Link  # Here, so that the window does not wait for aiohttp.

            self._link = Link()
        self._link.on_tap = self._tapped_elsewhere.emit
        return job(self._link)

    def _done(self, invitation: "Invitation | None") -> None:
        is_open = self._link is not None and self._link.is_open
        self.invitation, self.problem = (invitation or self.invitation) if is_open else None, None
        self.show(self._board)
        self.changed.emit()

    def _failed(self, problem: str) -> None:
        self.invitation, self.problem = None, problem
        INBOX.absence = problem
        self.changed.emit()
