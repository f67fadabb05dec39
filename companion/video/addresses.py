"""Stream addresses, and how to show them without their passwords."""

import re
from urllib.parse import unquote

_SCHEME = re.compile(r"\s*([A-Za-z][A-Za-z0-9+.-]+)://")
# What a phone shows, typed without http://: an IP address, a host with a port, or user:password@host.
_BARE_ADDRESS = re.compile(r"(\S+@)?(\d+(\.\d+){3}(:\d+)?|[\w.-]{2,}:\d+)([/?].*)?|[^\s/\\]{2,}:\S*@\S+")
_PLAIN_HOST = re.compile(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+)(:\d+)?([/?#]|$)")
_PARAMETER = re.compile(r"([?&;/_])([A-Za-z][A-Za-z0-9.-]*)=([^&;]*)")
_SIZE = re.compile(r"\d+x\d+")
# Cameras call their secrets anything, so only parameters known to choose the picture are kept.
_HARMLESS = re.compile(
    r"action|camera|channel|codec|fps|height|quality|res|resolution|size|stream|subtype|width"
)


def scheme_of(spec: str) -> str | None:
    """Such as "http" for an address, and None for a camera or a file."""
    found = _SCHEME.match(spec)
    return found[1].lower() if found else None


def is_bare_address(spec: str) -> bool:
    return bool(not scheme_of(spec) and _BARE_ADDRESS.fullmatch(spec))


def without_secrets(spec: str) -> str:
    """The address with no user, password or token. Anything that is no address comes back as it is.

    `urllib` is no help here: people paste passwords with a bare @, / or # in them.
    """
    if is_bare_address(spec):
        spec = f"http://{spec}"
    scheme = _SCHEME.match(spec)
    if not scheme:
        return spec
    rest = spec[scheme.end() :].strip()
    if not _PLAIN_HOST.match(rest):
        rest = _after_user(rest)
    place, _, query = rest.partition("?")
    place = _after_user(place).partition("#")[0]
    # Some recorders take parameters in the path: /user=admin&password=secret&channel=1
    place = _PARAMETER.sub(lambda found: found[0] if _is_harmless(found[0][1:]) else "", place)
    kept = "&".join(part for part in re.split("[&;#]", query) if _is_harmless(part))
    return f"{scheme[1]}://{place}" + (f"?{kept}" if kept else "")


def split_login(address: str) -> tuple[str, tuple[str, str] | None]:
    """The address without USER:PASSWORD@, and those two."""
    scheme, _, rest = address.partition("://")
    after = rest if _PLAIN_HOST.match(rest) else _after_user(rest)
    if after == rest:
        return address, None
    user, _, password = rest[: -len(after) - 1].partition(":")
    return f"{scheme}://{after}", (unquote(user), unquote(password))


def _after_user(rest: str) -> str:
    """Cuts at the @ before the host, which need be neither the first nor the last."""
    for at in re.finditer("@", rest):
        tail = rest[at.end() :]
        if _PLAIN_HOST.match(tail) and "@" not in tail.partition("=")[0]:
            return tail
    return rest.rpartition("@")[2]


def _is_harmless(parameter: str) -> bool:
    key, _, value = parameter.partition("=")
    known = _SIZE.fullmatch(parameter) or _HARMLESS.fullmatch(key.lower())
    return bool(known and re.fullmatch(r"[\w.-]*", value))
