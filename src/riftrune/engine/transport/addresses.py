"""Parses and resolves the addresses that people type or paste."""

import ipaddress
import re
import socket
from typing import Final, NamedTuple

from riftrune.engine.errors import BadInputError, UserError

DEFAULT_PORT: Final = 7777
MAX_ADDRESS_LENGTH: Final = 259

_NAME: Final = re.compile(r"[\w-]+(\.[\w-]+)*\.?")


class NetworkError(UserError):
    """`reason` is the key of a translated message, and `values` fill its placeholders."""

    def __init__(self, message: str, reason: str, **values: object) -> None:
        super().__init__(message)
        self.reason = reason
        self.values = values


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """HOST or HOST:PORT. Spaces, letter case, a URL scheme and a final slash are ignored."""
    shown = repr(typed[:60])
    if len(typed) > MAX_ADDRESS_LENGTH + 40:
        raise BadInputError(f"{shown}: an address has at most {MAX_ADDRESS_LENGTH} characters")
    text = typed.strip().lower().rpartition("://")[2].rstrip("/")
    if text.count(":") > 1:
        raise BadInputError(f"{shown}: IPv6 is not supported; use a name or an IPv4 address")
    host, colon, port = (part.strip() for part in text.partition(":"))
    if not _NAME.fullmatch(host) or len(host) > MAX_ADDRESS_LENGTH - 6:
        raise BadInputError(f"{shown}: expected HOST or HOST:PORT, such as 192.168.1.20:7777")
    if colon and not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 1 << 16):
        raise BadInputError(f"{shown}: a port is a number from 1 to 65535")
    return Address(host, int(port) if colon else DEFAULT_PORT)


def resolve(address: Address) -> Address:
    """Look the host's name up in DNS, which may take seconds."""
    try:
        return address._replace(host=socket.gethostbyname(address.host))
    except (OSError, UnicodeError):
        message = f"No computer is called {address.host}"
        raise NetworkError(message, "unknown_name", host=address.host) from None


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback


def own_address_toward(host: str) -> str:
    """The address that this computer would use to reach `host`, or "". Nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((host, DEFAULT_PORT))
            return str(probe.getsockname()[0])
    except OSError:
        return ""
