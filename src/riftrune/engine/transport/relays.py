"""Parses relays' URLs, and opens a port on a relay. Only that loads iroh."""

import importlib.util
import ipaddress
import re
from typing import Final
from urllib.parse import urlsplit

from riftrune.engine.errors import BadInputError
from riftrune.engine.transport.addresses import NetworkError
from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.engine.transport.relay_port import RelayPort

MAX_RELAY_LENGTH: Final = 200

_HOST_NAME: Final = re.compile(r"([a-z0-9-]{1,63}\.)*[a-z][a-z0-9-]{0,62}\.?")


def has_iroh() -> bool:
    return importlib.util.find_spec("iroh") is not None


def open_port(code: InviteCode, relay: str, listens: bool) -> RelayPort:
    """Load iroh and contact `relay`, or the public relays if it is empty.

    Raises `NetworkError`.
    """
    if not has_iroh():
        raise _no_iroh()
    try:
        relay = parse_relay(relay)
    except BadInputError as error:  # a slip in the setting must not lead to the public relays
        raise NetworkError(f"online.json: relay: {error}", "bad_relay", relay=relay[:60]) from None
    if code.has_own_relay and not relay:
        message = "This code's host uses a relay of their own. Give its URL with --relay"
        raise NetworkError(message, "needs_relay")
    if relay and not code.has_own_relay:
        message = f"This code's host uses the public relays, and you have chosen {relay}"
        raise NetworkError(message, "needs_public_relay", relay=relay)
    try:
        from riftrune.engine.transport import iroh_port
    except (ImportError, OSError):  # its native library does not load
        raise _no_iroh() from None
    urls = [relay] if relay else iroh_port.public_relays()
    return iroh_port.IrohPort(code, urls, listens)


def no_answer_reason(port: RelayPort) -> str:
    """The key of the message that says why a call failed."""
    return "no_relay" if port.relay_status == "unreachable" else "invite_no_answer"


def parse_relay(typed: str) -> str:
    """A relay's URL in its standard form. Without a scheme it is HTTPS. Blank stays blank."""
    text = typed.strip().lower()
    if not text:
        return ""
    if len(text) > MAX_RELAY_LENGTH:
        raise BadInputError(f"{typed[:60]!r}: a URL has at most {MAX_RELAY_LENGTH} characters")
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        host, port = url.hostname or "", url.port
        if not _HOST_NAME.fullmatch(host):
            address = ipaddress.ip_address(host.replace("%", "?"))  # iroh takes no zone
            host = f"[{address}]" if address.version == 6 else str(address)
        has_more = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
        if url.scheme in ("http", "https") and port != 0 and not has_more:
            return f"{url.scheme}://{host}" + (f":{port}" if port else "")
    except ValueError:
        pass
    raise BadInputError(f"{typed[:60]!r}: expected a URL such as https://relay.example.org")


def _no_iroh() -> NetworkError:
    message = "Invite codes need the library iroh, which is not available on this system"
    return NetworkError(message, "no_iroh")
