"""Requests to the server on loopback, as a page makes them."""

import json
import os
import socket
import ssl
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from companion.benchmark.chromium import find_chromium
from companion.phone.credentials import load_credentials

PATIENCE_SECONDS = 120
needs_chromium = pytest.mark.skipif(
    not find_chromium() and not os.environ.get("CI"), reason="Chromium is not on the path."
)


@dataclass
class Answer:
    status: int
    text: str
    headers: dict[str, str]

    @property
    def json(self):
        return json.loads(self.text)


def connect(url: str) -> HTTPConnection:
    """It checks the certificate and its address, as a phone does that has accepted it."""
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    if parts.scheme == "http":
        return HTTPConnection(parts.netloc, timeout=PATIENCE_SECONDS)
    certificate = load_credentials().certificate.partition("-----BEGIN PRIVATE")[0]
    tls = ssl.create_default_context(cadata=certificate)
    return HTTPSConnection(parts.netloc, timeout=PATIENCE_SECONDS, context=tls)


def request(url: str, method: str = "GET", body: bytes | None = None, **headers: str) -> Answer:
    with closing(connect(url)) as connection:
        path = "/" + url.split("/", 3)[3]
        connection.request(method, path, body, {key.replace("_", "-"): text for key, text in headers.items()})
        response = connection.getresponse()
        return Answer(response.status, response.read().decode(), dict(response.headers))


def jpeg(width: int = 320, height: int = 240, grey: int = 100) -> bytes:
    return cv2.imencode(".jpg", np.full((height, width, 3), grey, np.uint8))[1].tobytes()


def send(camera: str, body: bytes | None = None, query: str = "page=a&taken=0") -> Answer:
    return request(f"{camera}/frame?{query}", "POST", jpeg() if body is None else body)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as bound:
        return bound.getsockname()[1]
