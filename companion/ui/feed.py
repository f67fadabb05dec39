"""A live game or a preview, as a part of a page."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from companion.pipeline.live_worker import LiveWorker
from companion.pipeline.snapshot import Snapshot
from companion.ui.background import Errands, Relay


class Feed(QObject):
    """Give `post` to the worker, and the worker to `start`. The window closes it on leaving the page."""

    arrived = Signal(object)

    def __init__(self, errands: Errands, parent: QObject) -> None:
        super().__init__(parent)
        self._errands = errands
        self._relay = Relay(self.arrived.emit, self)
        self._worker: LiveWorker | None = None
        self.post: Callable[[Snapshot], None] = self._relay.post

    def start(self, worker: LiveWorker) -> None:
        """Waits for earlier feeds to let go of their cameras. macOS needs the start on the UI thread."""
        self._worker = worker
        self._errands.after_all(self, self._start_unless_closed)

    def close(self) -> None:
        self._relay.close()
        if self._worker:
            self._errands.run(self._worker.stop)
        self._worker = None
        self.deleteLater()

    def _start_unless_closed(self) -> None:
        if self._worker:
            self._worker.start()
