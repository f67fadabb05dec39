"""Where the server listens, and what it remembers."""

import shutil
import socket
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography import x509

from companion.errors import CompanionError
from companion.phone import network
from companion.phone.credentials import certified, credentials_path, load_credentials, new_credentials
from companion.phone.link import Link
from companion.phone.network import Listen
from tests.phone.client import free_port, request


def test_it_listens_only_while_open_and_the_next_evening_has_the_same_links():
    listen, evenings = Listen("127.0.0.1", free_port()), []
    for _ in range(2):
        with closing(Link(listen)) as link:
            with pytest.raises(ConnectionError):
                socket.create_connection((listen.address, listen.port))
            evenings.append((link.open(), load_credentials()))
            assert request(evenings[0][0].camera).status == 200
    assert evenings[0] == evenings[1]
    assert sys.platform == "win32" or credentials_path().stat().st_mode & 0o077 == 0


def test_version_1_opens_with_its_keys(link):
    shutil.copy(Path(__file__).parents[1] / "samples" / "phone-v1.json", credentials_path())
    assert "BEGIN CERTIFICATE" in load_credentials().certificate
    links = link.open()
    assert links.camera.endswith("/camera/sample-camera-key-000000")
    assert links.scoreboard.endswith("/scoreboard/sample-scoreboard-key-00")
    assert request(f"http://{links.television}/scoreboard/sample-television-key-00").status == 200


@pytest.mark.parametrize("content", ["{", '{"version": 1, "camera_key": "", "scoreboard_key": ""}'])
def test_a_damaged_file_gives_new_keys(link, content):
    credentials_path().write_text(content)
    assert request(link.open().camera).status == 200
    assert len(load_credentials().camera_key) == 22


def test_a_newer_file_is_left_alone_and_the_evening_goes_on(link):
    credentials_path().write_text('{"version": 99}')
    assert "newer" in link.open().warning
    assert credentials_path().read_text() == '{"version": 99}'


def test_the_certificate_suits_apple_and_is_replaced_only_when_it_must_be():
    now = datetime(2026, 1, 1, tzinfo=UTC)
    first = certified(new_credentials(), "127.0.0.1", now)
    parsed = x509.load_pem_x509_certificate(first.certificate.encode())
    assert parsed.not_valid_after_utc - parsed.not_valid_before_utc <= timedelta(days=825)
    usages = parsed.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(usages) == [x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]
    assert certified(first, "127.0.0.1", now + timedelta(days=800)) == first
    for address, days in (("127.0.0.2", 0), ("127.0.0.1", 818)):
        renewed = certified(first, address, now + timedelta(days=days))
        assert (renewed.certificate != first.certificate, renewed.camera_key) == (True, first.camera_key)


def test_the_wifi_comes_before_virtual_networks_and_public_addresses_never_come(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth0": "203.0.113.5",
        "eth1": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.7",
    }
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    assert network.home_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_without_a_home_network_it_says_so(monkeypatch):
    monkeypatch.setattr(network, "home_addresses", list)
    with pytest.raises(CompanionError, match="no home network"):
        Link().open()


@pytest.mark.parametrize(
    "text", ["", "0.0.0.0", "203.0.113.5", "::1", "nas", "127.0.0.1:", "127.0.0.1:70000"]
)
def test_only_one_local_address_can_be_asked_for(text):
    with pytest.raises(CompanionError):
        network.parse_listen(text)


def test_a_busy_usual_port_gives_way_to_the_next(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken, closing(Link(Listen("127.0.0.1"))) as link:
        ports = [taken.getsockname()[1], free_port()]
        monkeypatch.setattr(network, "usual_ports", lambda: ports)
        assert f":{ports[1]}/" in link.open().camera
