"""Screens that cannot scan a code. Each shows a number, and waits until the window allows that number."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from companion.language import tr
from companion.phone import limits
from companion.phone.limits import Refusal

# A page asks every second for as long as it is open.
_FORGOTTEN_SECONDS = 10.0


@dataclass
class _Asker:
    number: str
    device: str
    heard_at: float
    key: str | None = None


class WaitingRoom:
    """For any thread."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._askers: dict[str, _Asker] = {}
        self._lock = threading.Lock()

    @property
    def numbers(self) -> tuple[str, ...]:
        with self._lock:
            self._forget()
            return tuple(asker.number for asker in self._askers.values() if asker.key is None)

    def enter(self, device: str) -> tuple[str, str]:
        """A secret ticket to ask with, and the number to show. A device has one place at a time."""
        with self._lock:
            self._forget(device)
            if len(self._askers) >= limits.MOST_ASKING_SCREENS:
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, tr("Too many screens are asking at once."))
            taken = {asker.number for asker in self._askers.values()}
            number = secrets.choice([each for each in map(str, range(1000, 10_000)) if each not in taken])
            ticket = secrets.token_urlsafe()
            self._askers[ticket] = _Asker(number, device, self._clock())
            return ticket, number

    def key_for(self, ticket: str) -> str | None:
        """None while the screen has to wait."""
        with self._lock:
            self._forget()
            if (asker := self._askers.get(ticket)) is None:
                raise Refusal(HTTPStatus.GONE, "This screen is no longer waiting. Load the page again.")
            asker.heard_at = self._clock()
            if asker.key:
                del self._askers[ticket]
            return asker.key

    def allow(self, number: str, key: str) -> None:
        with self._lock:
            for asker in self._askers.values():
                if asker.number == number:
                    asker.key = key

    def clear(self) -> None:
        with self._lock:
            self._askers.clear()

    def _forget(self, device: str | None = None) -> None:
        since = self._clock() - _FORGOTTEN_SECONDS
        self._askers = {
            ticket: asker
            for ticket, asker in self._askers.items()
            if asker.heard_at > since and asker.device != device
        }
