"""aiohttp on a thread of its own, with limits on its connections."""

import asyncio
import logging
import socket
import ssl
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from companion.phone import limits

_STOP_SECONDS = 0.1

# aiohttp quotes a request that it cannot parse, and the key would be in it.
_SILENCE = logging.Logger("phone server", logging.CRITICAL + 1)


class _LimitedServer(web.Server):
    def __init__(self, answer: Callable[[web.BaseRequest], Awaitable[web.Response]]) -> None:
        super().__init__(
            answer,
            handler_cancellation=True,
            access_log=None,
            logger=_SILENCE,
            auto_decompress=False,
            keepalive_timeout=limits.IDLE_CONNECTION_SECONDS,
        )
        self._devices: dict[object, str] = {}

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        device = self._devices[handler] = (transport.get_extra_info("peername") or [""])[0]
        own = sum(other == device for other in self._devices.values())
        if own > limits.MOST_CONNECTIONS_A_DEVICE or len(self._devices) > limits.MOST_CONNECTIONS:
            transport.abort()

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self._devices.pop(handler, None)


class Server:
    """Its methods are for any thread but its own."""

    def __init__(self, answer: Callable[[web.BaseRequest], Awaitable[web.Response]]) -> None:
        self._loop = asyncio.new_event_loop()
        # A browser that has not accepted the certificate yet breaks off every handshake.
        self._loop.set_exception_handler(lambda *_: None)
        self._listeners: list[asyncio.Server] = []
        self._thread = threading.Thread(target=self._loop.run_forever, name="phone server", daemon=True)
        self._thread.start()

        async def make() -> _LimitedServer:
            return _LimitedServer(answer)

        self._server = asyncio.run_coroutine_threadsafe(make(), self._loop).result()

    def serve(self, bound: socket.socket, tls: ssl.SSLContext | None) -> None:
        handshake_seconds = limits.UPLOAD_SECONDS if tls else None
        listening = self._loop.create_server(
            self._server, sock=bound, ssl=tls, ssl_handshake_timeout=handshake_seconds
        )
        self._listeners.append(asyncio.run_coroutine_threadsafe(listening, self._loop).result())

    def call(self, action: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(action)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _shut_down(self) -> None:
        for listener in self._listeners:
            listener.close()
        for connection in self._server.connections:
            if connection.transport:  # A polite end would wait for a phone that may be asleep.
                connection.transport.abort()
        await self._server.shutdown(_STOP_SECONDS)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
