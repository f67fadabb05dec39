"""The two ways in which other threads reach the UI thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from companion.errors import CompanionError
from companion.pipeline.snapshot import Snapshot

_Value = TypeVar("_Value")


class Relay(QObject):
    """Hands snapshots over. Only the newest waits, so a busy window skips some and never falls behind."""

    _posted = Signal()

    def __init__(self, receive: Callable[[Snapshot], None], parent: QObject) -> None:
        super().__init__(parent)
        self._receive = receive
        self._lock = threading.Lock()
        self._waiting: Snapshot | None = None
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, snapshot: Snapshot) -> None:
        """For any thread."""
        with self._lock:
            was_idle, self._waiting = self._waiting is None, snapshot
            if was_idle and not self._closed:
                self._posted.emit()

    def close(self) -> None:
        """Nothing arrives after this, although the sender may take a while to stop."""
        with self._lock:
            self._closed = True

    def _deliver(self) -> None:
        with self._lock:
            snapshot, self._waiting = self._waiting, None
        if snapshot is not None and not self._closed:
            self._receive(snapshot)


class Errands(QObject):
    """Runs slow jobs off the UI thread, one after another: a camera is shut before it is opened again."""

    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="errands")
        self._is_over = False
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def run(self, job: Callable[[], object]) -> None:
        self.fetch(job, self, lambda _: None)

    def after_all(self, asker: QObject, done: Callable[[], object]) -> None:
        """Calls back on the UI thread when the jobs given so far are through."""
        self.fetch(lambda: None, asker, lambda _: done())

    def fetch(
        self,
        job: Callable[[], _Value],
        asker: QObject,
        done: Callable[[_Value], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`done`, or `failed` with a message, is called on the UI thread if `asker` still exists."""
        if self._is_over:
            return
        future = self._thread.submit(job)
        future.add_done_callback(lambda _: self._finished.emit((future, asker, done, failed)))

    def finish(self) -> None:
        """Waits for the jobs, but no longer reports them."""
        self._is_over = True
        self._thread.shutdown(wait=True)

    def _report(self, errand: tuple[Future[Any], QObject, Callable[..., object], Any]) -> None:
        future, asker, done, failed = errand
        if self._is_over or not isValid(asker):
            return
        if failed and isinstance(future.exception(), CompanionError):
            failed(str(future.exception()))
        else:
            done(future.result())
