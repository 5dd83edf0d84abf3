"""Asks the router, by UPnP, to forward a port to this computer while the game is hosted."""

import ipaddress
import threading
from contextlib import suppress
from typing import Any, Final, Literal

import miniupnpc

from riftrune.engine.system import product

# The lease is short and renewed, so that a crash leaves no port open for long.
LEASE_SECONDS: Final = 3600
_SEARCH_MS: Final = 1500
_CLOSE_TIMEOUT_SECONDS: Final = 2

# Only "mapped" comes with an address that friends on the internet can reach.
Status = Literal["searching", "no_router", "refused", "mapped", "not_public", "no_address"]


class PortMapping:
    """Runs on a thread. `router` is the URL of its UPnP description; without one, it searches."""

    def __init__(self, port: int, router: str = "") -> None:
        self.status: Status = "searching"
        self.public_host = ""
        self._is_mapped = False
        self._port = port
        self._router = router
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="port mapping", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._is_mapped:
            self._thread.join(_CLOSE_TIMEOUT_SECONDS)

    def _run(self) -> None:
        # The library raises plain `Exception` for everything.
        router = miniupnpc.UPnP(discoverdelay=_SEARCH_MS)
        try:
            if self._router:
                router.selectigd(self._router)
            else:
                router.discover()
                router.selectigd()
        except Exception:
            self.status = "no_router"
            return
        while not self._closing.is_set():
            self._is_mapped = self._map(router, LEASE_SECONDS) or self._map(router, 0)
            external = _external_address(router)
            is_public = external is not None and external.is_global and not external.is_multicast
            self.public_host = str(external) if is_public else ""
            # Behind a second router, the advice to forward the port by hand would not help.
            if external and not is_public:
                self.status = "not_public"
            elif not self._is_mapped:
                self.status = "refused"
            else:
                self.status = "mapped" if is_public else "no_address"
            if not self._is_mapped:
                return
            self._closing.wait(LEASE_SECONDS / 2)
        if self._is_mapped:
            with suppress(Exception):
                router.deleteportmapping(self._port, "UDP")

    def _map(self, router: Any, lease_seconds: int) -> bool:
        """Older routers know only the endless lease, 0."""
        port, name = self._port, product.name
        try:
            router.addportmapping(port, "UDP", router.lanaddr, port, name, "", lease_seconds)
        except Exception:
            return False
        return True


def _external_address(router: Any) -> ipaddress.IPv4Address | None:
    """A router that is offline answers with nothing, or with 0.0.0.0."""
    try:
        address = ipaddress.IPv4Address(router.externalipaddress())
    except Exception:
        return None
    return None if address.is_unspecified else address
