"""Where on the home network the server may listen."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

from companion.errors import CompanionError
from companion.language import tr

# Always the same, so that a phone's link still works the next evening. The television's is the next one.
USUAL_PORT = 7776
_PORTS_TRIED = 10
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels have private addresses too, which no phone reaches.
_VIRTUAL = re.compile(
    r"^(br-|bridge|tap|u?tun|veth|virbr|wg|zt)|docker|hyper-v|v(box|mnet|mware|pn)|virtual|wireguard", re.I
)


@dataclass(frozen=True)
class Listen:
    address: str | None = None
    """None for this computer's address on the home network."""
    port: int | None = None
    """None for the usual one, or the next that is free."""


def parse_listen(text: str) -> Listen:
    """ADDRESS[:PORT]"""
    address, colon, port = text.strip().partition(":")
    try:
        address = str(IPv4Address("127.0.0.1" if address == "localhost" else address))
    except ValueError:
        example = f"192.168.1.20 or 192.168.1.20:{USUAL_PORT}"
        raise CompanionError(f"“{text}” is no IPv4 address, such as {example}.") from None
    if colon and not (re.fullmatch(r"[0-9]{1,5}", port) and int(port) < 2**16):
        raise CompanionError(f"“{port}” is no port: it must be a number up to 65535.")
    if not is_local(address):
        raise CompanionError(
            f"{address} is not one address on a home network. Give this computer's own, such as 192.168.1.20."
        )
    return Listen(address, int(port) if colon else None)


def is_local(address: str) -> bool:
    parsed = ip_address(address)
    return parsed.is_loopback or parsed.is_link_local or any(parsed in each for each in _HOME_NETWORKS)


def home_addresses() -> list[str]:
    """This computer's, the likeliest to be the Wi-Fi's first."""
    ranked = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    return [address for *_, address in sorted(ranked)]


def bind(address: str, *ports: int) -> socket.socket:
    """On the first of the ports that is free."""
    reason = ""
    for port in ports:
        try:
            return socket.create_server((address, port))
        except OSError as error:
            reason = (error.strerror or str(error)).partition(" (while")[0]
    raise CompanionError(
        tr("I cannot listen on {address}: {reason}.", address=f"{address}:{ports[0]}", reason=reason)
    )


def usual_ports() -> range:
    return range(USUAL_PORT, USUAL_PORT + 2 * _PORTS_TRIED, 2)
