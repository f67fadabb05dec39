"""Why no video comes from an http address, and where on that host it may be instead."""

import ssl
import urllib.request as http
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit

from companion.errors import CompanionError
from companion.language import tr
from companion.video.addresses import split_login, without_secrets

USUAL_PATHS = (
    "/video",
    "/videofeed",
    "/mjpegfeed",
    "/?action=stream",
    "/stream",
    "/stream.mjpg",
    "/video.mjpg",
    "/mjpg/video.mjpg",
    "/live",
)
_TIMEOUT_SECONDS = 3.0


class _Answer(Enum):
    VIDEO = auto()
    PAGE = auto()
    LOCKED = auto()
    MISSING = auto()
    SILENCE = auto()


def find_stream(address: str) -> str | None:
    """Another address on the same host that gives video. Raises CompanionError where the cause is known."""
    name, (plain, login) = without_secrets(address), split_login(address)
    try:
        parts = urlsplit(plain)
    except ValueError:
        return None
    root, answer = f"{parts.scheme}://{parts.netloc}", _ask(plain, login)
    if answer is _Answer.MISSING and parts.path.strip("/"):
        raise CompanionError(
            tr("The path in {address} is wrong. Try {root} alone, and I will look.", address=name, root=root)
        )
    if answer in (_Answer.PAGE, _Answer.MISSING):
        for path in USUAL_PATHS:
            if parts.query:  # It may hold a token.
                path += ("&" if "?" in path else "?") + parts.query
            answer = _ask(root + path, login)
            if answer is _Answer.VIDEO:
                return address[: len(address) - len(plain) + len(root)] + path
            if answer in (_Answer.LOCKED, _Answer.SILENCE):
                break
        else:
            raise CompanionError(
                tr(
                    "{address} is a web page with no video that I can find. Give its stream’s address.",
                    address=name,
                )
            )
    if answer is _Answer.LOCKED and login:
        raise CompanionError(tr("The user name or the password for {address} is wrong.", address=name))
    if answer is _Answer.LOCKED:
        example = root.replace("://", "://USER:PASSWORD@")
        raise CompanionError(
            tr("{address} wants a password. Give it like this: {example}", address=name, example=example)
        )
    return None


def _ask(address: str, login: tuple[str, str] | None) -> _Answer:
    try:
        with _opener(address, login).open(address, timeout=_TIMEOUT_SECONDS) as response:
            is_video = response.headers.get_content_maintype() in ("multipart", "video")
            return _Answer.VIDEO if is_video else _Answer.PAGE
    except HTTPError as error:
        if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return _Answer.LOCKED
        if error.code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return _Answer.SILENCE
        return _Answer.PAGE if error.code < HTTPStatus.BAD_REQUEST else _Answer.MISSING
    except (OSError, HTTPException, ValueError):
        return _Answer.SILENCE


def _opener(address: str, login: tuple[str, str] | None) -> http.OpenerDirector:
    """With no proxy and no redirects, so that the password goes to no other host."""
    passwords, opener = http.HTTPPasswordMgrWithDefaultRealm(), http.OpenerDirector()
    if login:
        passwords.add_password(None, address, *login)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # As FFmpeg: camera apps sign their own.
    for handler in (
        http.HTTPHandler(),
        http.HTTPSHandler(context=tls),
        http.HTTPBasicAuthHandler(passwords),
        http.HTTPDigestAuthHandler(passwords),
        http.HTTPDefaultErrorHandler(),
        http.HTTPErrorProcessor(),
    ):
        opener.add_handler(handler)
    return opener
