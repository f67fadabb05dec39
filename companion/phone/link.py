"""The server as the window and the commands use it. Nothing listens until `open`."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.errors import CompanionError
from companion.language import tr
from companion.phone import credentials as stored
from companion.phone import network
from companion.phone.network import Listen
from companion.phone.server import Server
from companion.phone.shown import Aim, Board
from companion.phone.site import Site
from companion.video.phone import INBOX, Inbox


@dataclass(frozen=True, repr=False)
class Invitation:
    """The links hold the keys: they are for the user's eyes, and for no log."""

    camera: str
    scoreboard: str
    television: str | None
    """Short, and with no key. None until a television has been asked for."""
    address: str
    other_addresses: tuple[str, ...]
    warning: str | None


@dataclass
class _Running:
    site: Site
    server: Server
    port: int
    television_port: int | None = None


class Link:
    """For any thread. `on_tap` gets the id of a scoreboard's button, on the server's thread."""

    def __init__(self, listen: Listen | None = None, inbox: Inbox = INBOX) -> None:
        self.on_tap: Callable[[str], None] = lambda _: None
        self._listen, self._inbox = listen or Listen(), inbox
        self._running: _Running | None = None
        self._credentials: stored.Credentials | None = None
        self._warning: str | None = None
        self._board = Board()
        self._changing, self._showing = threading.RLock(), threading.Lock()

    @property
    def is_open(self) -> bool:
        return self._running is not None

    @property
    def has_camera(self) -> bool:
        running = self._running
        return running is not None and running.site.camera.is_sending

    @property
    def asking_screens(self) -> tuple[str, ...]:
        """The numbers that they show."""
        return running.site.waiting_room.numbers if (running := self._running) else ()

    def open(self, for_television: bool = False, address: str | None = None) -> Invitation:
        """Listens, unless it already does at an address that the computer still has. It can block."""
        with self._changing:
            keys = self._load()
            addresses = [self._listen.address] if self._listen.address else network.home_addresses()
            if not addresses:
                raise CompanionError(tr("This computer is on no home network. Connect it to your Wi-Fi."))
            address = next(each for each in (address, keys.address, addresses[0]) if each in addresses)
            assert address is not None
            if address != keys.address:
                self.close()
            running = self._running or self._start(keys, address)
            keys = running.site.credentials
            if running.television_port is None and (for_television or keys.television_key):
                bound = network.bind(address, (running.port + 1) % 2**16, 0)
                running.television_port = bound.getsockname()[1]
                running.server.serve(bound, None)
            base = f"https://{address}:{running.port}"
            return Invitation(
                f"{base}/camera/{keys.camera_key}",
                f"{base}/scoreboard/{keys.scoreboard_key}",
                f"{address}:{running.television_port}" if running.television_port else None,
                address,
                tuple(each for each in addresses if each != address),
                self._warning,
            )

    def close(self) -> None:
        with self._changing:
            with self._showing:
                running, self._running = self._running, None
            if running:
                running.server.close()
                self._inbox.clear()

    def renew_keys(self) -> None:
        """Every link, and every television's permission, stops working at once."""
        with self._changing:
            keys = self._load()
            self._keep(
                replace(
                    keys, camera_key=stored.new_key(), scoreboard_key=stored.new_key(), television_key=None
                )
            )
            if self._running:
                self._running.site.waiting_room.clear()

    def allow_screen(self, number: str) -> None:
        with self._changing:
            if self._running:
                key = self._load().television_key or stored.new_key()
                self._keep(replace(self._load(), television_key=key))
                self._running.site.waiting_room.allow(number, key)

    def show(self, board: Board) -> None:
        with self._showing:
            if board != self._board and self._running:
                self._running.server.call(partial(self._running.site.show, board))
            self._board = board

    def show_aim(self, aim: Aim) -> None:
        if running := self._running:
            running.site.aim = aim

    def _start(self, keys: stored.Credentials, address: str) -> _Running:
        ports = network.usual_ports() if self._listen.port is None else [self._listen.port]
        bound = network.bind(address, *ports)
        keys = stored.certified(keys, address)
        self._keep(keys)
        site = Site(keys, self._inbox, lambda button: self.on_tap(button))
        running = _Running(site, Server(site.answer), bound.getsockname()[1])
        self._inbox.clear()
        with self._showing:
            site.show(self._board)
            self._running = running
        running.server.serve(bound, stored.tls_context(keys.certificate))
        return running

    def _load(self) -> stored.Credentials:
        if self._credentials is None:
            try:
                self._credentials = stored.load_credentials()
            except CompanionError:  # Saving fails too, and says why.
                self._credentials = stored.new_credentials()
        return self._credentials

    def _keep(self, keys: stored.Credentials) -> None:
        self._credentials = keys
        if self._running:
            self._running.site.credentials = keys
        try:
            stored.save_credentials(keys)
            self._warning = None
        except CompanionError as error:
            self._warning = tr("These codes work until you close the window. {reason}", reason=error)
