"""Which request gets which answer. All of it runs on the server's thread, except where it says otherwise."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus

from aiohttp import web

from companion.language import current_language, tr
from companion.phone import limits
from companion.phone.camera import CameraDoor, Sender
from companion.phone.credentials import Credentials
from companion.phone.limits import Allowance, Refusal
from companion.phone.network import is_local
from companion.phone.pages import page
from companion.phone.shown import Aim, Board
from companion.phone.televisions import WaitingRoom
from companion.video.phone import Inbox

# A scoreboard hears from the computer at least this often, and so can tell when it is gone.
_HEARTBEAT_SECONDS = 2.0
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

_log = logging.getLogger(__name__)


class Site:
    """`credentials` and `aim` may be replaced from any thread."""

    def __init__(self, credentials: Credentials, inbox: Inbox, on_tap: Callable[[str], None]) -> None:
        self.credentials, self.aim = credentials, Aim()
        self.camera, self.waiting_room = CameraDoor(inbox), WaitingRoom()
        self.screens = 0
        self._on_tap = on_tap
        self._board, self._version = Board(), secrets.token_hex(4)
        self._changed = asyncio.Event()
        self._frames = Allowance(limits.MOST_FRAMES_A_SECOND)
        self._taps = Allowance(limits.MOST_TAPS_A_SECOND)
        # Apart, so that whoever has no key cannot use up the game's share.
        self._requests = Allowance(limits.MOST_REQUESTS_A_SECOND)
        self._keyless = Allowance(limits.MOST_REQUESTS_A_SECOND)

    def show(self, board: Board) -> None:
        self._board, self._version = board, secrets.token_hex(4)
        self._changed.set()
        self._changed = asyncio.Event()

    async def answer(self, request: web.BaseRequest) -> web.Response:
        try:
            self._check_origin(request)
            response = await self._route(request)
        except Refusal as refusal:
            response = _refused(request, refusal)
        except Exception as error:  # Only its kind is logged: its text could quote a key.
            _log.debug("A request failed with %s", type(error).__name__)
            response = _refused(request, Refusal(HTTPStatus.BAD_REQUEST, "The request could not be read."))
        response.headers.update(_HEADERS)
        return response

    def _check_origin(self, request: web.BaseRequest) -> None:
        """The name is checked too, or a web site could point its own at this address and read the answers."""
        names = (self.credentials.address, "localhost")
        if not (request.remote and is_local(request.remote) and request.host.partition(":")[0] in names):
            raise Refusal(HTTPStatus.FORBIDDEN, "Use the address that the window shows, on the home network.")

    async def _route(self, request: web.BaseRequest) -> web.Response:
        place, key, what = [*request.path[1:].split("/", 2), "", ""][:3]
        if place == "camera" and request.secure:
            self._check_key(key, self.credentials.camera_key)
            return await self._for_camera(request, what)
        if place == "scoreboard":
            self._check_scoreboard_key(request, key)
            return await self._for_scoreboard(request, key, what)
        self._keyless.spend()
        match request.secure, request.method, request.path:
            case False, "GET", "/":
                return page("television")
            # A page from elsewhere cannot send a header of its own.
            case False, "POST", "/ask" if (ticket := request.headers.get("X-Ticket")) is not None:
                if ticket != "new":
                    return web.json_response({"key": self.waiting_room.key_for(ticket)})
                ticket, number = self.waiting_room.enter(request.remote or "")
                return web.json_response({"ticket": ticket, "number": number})
        raise _nothing_here()

    def _check_scoreboard_key(self, request: web.BaseRequest, key: str) -> None:
        keys = self.credentials
        self._check_key(key, keys.scoreboard_key if request.secure else keys.television_key)

    def _check_key(self, given: str, key: str | None) -> None:
        if not (key and given.isascii() and secrets.compare_digest(given, key)):
            self._keyless.spend()
            raise Refusal(
                HTTPStatus.FORBIDDEN, tr("This link no longer works. Scan the code on the computer again.")
            )

    async def _for_camera(self, request: web.BaseRequest, what: str) -> web.Response:
        sender = Sender(request.query.get("page", ""), "take-over" in request.query)
        (self._frames if what == "frame" else self._requests).spend()
        match request.method, what:
            case "GET", "":
                return page("camera")
            case "POST", "frame":
                self.camera.admit(sender)
                jpeg = await _frame_in(request)
                self.camera.receive(sender, jpeg, _phone_seconds(request), request.query.get("angle", ""))
                return web.json_response({**asdict(self.aim), "rate": self.camera.frames_a_second})
            case "POST", "away":
                self.camera.note_absence(sender, request.query.get("reason", ""))
                return web.json_response({})
        raise _nothing_here()

    async def _for_scoreboard(self, request: web.BaseRequest, key: str, what: str) -> web.Response:
        (self._taps if what == "tap" else self._requests).spend()
        match request.method, what:
            case "GET", "":
                return page("scoreboard")
            case "GET", "board":
                if request.query.get("after") == self._version:
                    await self._next_change()
                    self._check_scoreboard_key(request, key)  # It may have been renewed meanwhile.
                about = {"version": self._version, "language": current_language()}
                return web.json_response(asdict(self._board) | about)
            case "POST", "tap":
                if not self._board.offers(button := request.query.get("button", "")):
                    raise Refusal(HTTPStatus.CONFLICT, tr("The game has moved on, so nothing was changed."))
                self._on_tap(button)
                return web.json_response({})
        raise _nothing_here()

    async def _next_change(self) -> None:
        """Long polling, because iOS may refuse a WebSocket to a certificate that the user has accepted."""
        if self.screens >= limits.MOST_SCREENS:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, tr("Too many screens show this game. Close one."))
        self.screens += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._changed.wait()
        finally:
            self.screens -= 1


async def _frame_in(request: web.BaseRequest) -> bytes:
    if not request.content_length:
        raise Refusal(HTTPStatus.LENGTH_REQUIRED, "A frame must be a JPEG picture of a stated length.")
    if request.content_length > limits.MOST_FRAME_BYTES:
        raise Refusal(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A frame may have at most {limits.MOST_FRAME_BYTES} bytes."
        )
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            return await request.content.readexactly(request.content_length)
    except TimeoutError:
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "The frame took too long to arrive.") from None


def _phone_seconds(request: web.BaseRequest) -> float:
    with suppress(KeyError, ValueError):
        if math.isfinite(milliseconds := float(request.query["taken"])) and abs(milliseconds) < 1e14:
            return milliseconds / 1000
    raise Refusal(HTTPStatus.BAD_REQUEST, "A frame needs `taken`, its time in milliseconds.")


def _nothing_here() -> Refusal:
    return Refusal(HTTPStatus.NOT_FOUND, tr("There is nothing here. Scan the code on the computer."))


def _refused(request: web.BaseRequest, refusal: Refusal) -> web.Response:
    if "text/html" in request.headers.get("Accept", ""):
        return page("refused", refusal.status, message=str(refusal))
    return web.Response(status=refusal.status, text=str(refusal))
