"""Asks the router, by UPnP, to pass a port on to this computer while the game is hosted."""

import threading
from contextlib import suppress
from typing import Any, Final, Literal

import miniupnpc

# The lease is short and renewed, so that a crash leaves no port open for long.
LEASE_SECONDS: Final = 3600
_SEARCH_MS: Final = 1500
_FAREWELL_SECONDS: Final = 2


class PortMapping:
    """Works in the background. `router` is the URL of its description; by default it is sought."""

    def __init__(self, port: int, router: str = "") -> None:
        self.status: Literal["searching", "mapped", "no_router", "refused"] = "searching"
        self.public_host = ""
        self._port = port
        self._router = router
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, name="port mapping", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self.status == "mapped":
            self._thread.join(_FAREWELL_SECONDS)

    def _work(self) -> None:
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
            if not (self._map(router, LEASE_SECONDS) or self._map(router, 0)):
                self.status = "refused"
                return
            with suppress(Exception):
                self.public_host = router.externalipaddress() or ""
            self.status = "mapped"
            self._closing.wait(LEASE_SECONDS / 2)
        if self.status == "mapped":
            with suppress(Exception):
                router.deleteportmapping(self._port, "UDP")

    def _map(self, router: Any, lease_seconds: int) -> bool:
        """Older routers know only the endless lease, 0."""
        port = self._port
        try:
            router.addportmapping(port, "UDP", router.lanaddr, port, "Riftrune", "", lease_seconds)
        except Exception:
            return False
        return True
