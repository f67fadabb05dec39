"""A phone's camera app on loopback, which can stall, freeze and drop its connections."""

import base64
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Literal, Self

import cv2

from tests.video.awkward import picture


class MjpegServer(ThreadingHTTPServer):
    daemon_threads = False

    def __init__(self, login: str | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behaviour: Literal["stream", "stall", "freeze", "drop", "web page"] = "stream"
        self.login = login
        self.video_path = "/video"
        self.front_page = 200
        self.connections = 0
        self.sent = 0
        self.ended = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/video"
        self._thread = threading.Thread(target=self.serve_forever, args=(0.05,))

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ended.set()
        self.shutdown()
        self.server_close()
        self._thread.join()


class _Handler(BaseHTTPRequestHandler):
    server: MjpegServer

    def do_GET(self) -> None:
        login = self.server.login
        if login and self.headers["Authorization"] != f"Basic {base64.b64encode(login.encode()).decode()}":
            self._begin(401, "WWW-Authenticate", 'Basic realm="camera"')
        elif self.server.behaviour == "web page":
            self._begin(200, "Content-Type", "text/html")
            self.wfile.write(b"<html><body>The video is at /video</body></html>")
        elif self.path.partition("?token")[0] != self.server.video_path:
            self._begin(self.server.front_page if self.path == "/" else 404, "Content-Type", "text/html")
        elif self.server.behaviour != "drop":
            self.server.connections += 1
            self._begin(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            with suppress(ConnectionError):
                self._stream()

    def _begin(self, status: int, header: str, value: str) -> None:
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()

    def _stream(self) -> None:
        while not self.server.ended.wait(1 / 30) and self.server.behaviour != "drop":
            if self.server.behaviour == "stall":
                continue
            self.server.sent += self.server.behaviour != "freeze"
            jpeg = cv2.imencode(".jpg", picture(self.server.sent))[1].tobytes()
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            self.wfile.write(head.encode() + jpeg + b"\r\n")

    def log_message(self, *_: object) -> None:
        """The tests read standard error."""
