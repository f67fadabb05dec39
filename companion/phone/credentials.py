"""The keys in the links and the certificate, kept so that the next evening needs no new scan."""

import secrets
import ssl
import tempfile
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, TypeAlias

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from pydantic import StringConstraints

from companion.home.folders import config_folder
from companion.home.stored import DamagedFileError, StoredFormat

_KEY_BYTES = 16
# Apple refuses a certificate that lasts over 825 days.
_LIFETIME = timedelta(days=820)
_SPARE = timedelta(days=2)
"""At both ends of the lifetime, for a phone whose clock is wrong."""

_Key: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{22,}$")]


@dataclass(frozen=True, repr=False)
class Credentials:
    camera_key: _Key
    scoreboard_key: _Key
    television_key: _Key | None = None
    """None until a screen has been allowed. It travels without encryption, and so is a key of its own."""
    address: str = ""
    """Of the last time, and in the certificate."""
    certificate: str = ""
    """PEM, with its private key."""


_FORMAT = StoredFormat(Credentials, version=1)


def new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def new_credentials() -> Credentials:
    return Credentials(new_key(), new_key())


def load_credentials() -> Credentials:
    """New ones where the file is missing or damaged. CompanionError if it is from a newer version."""
    try:
        return _FORMAT.read(credentials_path()) or new_credentials()
    except DamagedFileError:
        return new_credentials()


def save_credentials(credentials: Credentials) -> None:
    _FORMAT.write(credentials_path(), credentials)


def credentials_path() -> Path:
    return config_folder() / "phone.json"


def certified(credentials: Credentials, address: str, now: datetime | None = None) -> Credentials:
    """Keeps the certificate while it serves: each new one brings the browser's warning back."""
    now = now or datetime.now(UTC)
    if credentials.address == address and _serves(credentials.certificate, now):
        return credentials
    return replace(credentials, address=address, certificate=_new_certificate(address, now))


def tls_context(certificate: str) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with tempfile.TemporaryDirectory() as folder:  # `ssl` reads only files.
        path = Path(folder) / "certificate.pem"
        path.write_text(certificate, "ascii")
        context.load_cert_chain(path)
    return context


def _serves(certificate: str, now: datetime) -> bool:
    try:
        tls_context(certificate)
        parsed = x509.load_pem_x509_certificate(certificate.encode())
    except (ValueError, ssl.SSLError):
        return False
    return parsed.not_valid_before_utc <= now < parsed.not_valid_after_utc - _SPARE


def _new_certificate(address: str, now: datetime) -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Table Companion at {address}")])
    began = now - _SPARE
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(began)
        .not_valid_after(began + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (certificate.public_bytes(pem) + private).decode()
