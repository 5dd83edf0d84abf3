"""Asks the router, by UPnP, to forward a port to this computer while the game is hosted."""

import threading
from typing import Final, Literal

from riftrune.engine.system import product
from riftrune.engine.transport.addresses import Address

# The lease is short and renewed, so that a crash leaves no port open for long.
LEASE_SECONDS: Final = 3600
_ALL_DEVICES: Final = Address("239.255.255.250", 1900)  # UPnP's multicast group
_CLOSE_TIMEOUT_SECONDS: Final = 2

# Only "mapped" comes with an address that friends on the internet can reach.
Status = Literal["searching", "no_router", "refused", "mapped", "not_public", "no_address"]


class PortMapping:
    """Runs on a thread. The search for a router is sent to `search_at`."""

    def __init__(self, port: int, search_at: Address = _ALL_DEVICES) -> None:
        self.status: Status = "searching"
        self.public_host = ""
        self._is_mapped = False
        self._port = port
        self._search_at = search_at
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="port mapping", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._is_mapped:
            self._thread.join(_CLOSE_TIMEOUT_SECONDS)

    def _run(self) -> None:
        from riftrune.engine.transport import upnp  # late: its library is slow to import

        if not (router := upnp.find_router(self._search_at)):
            self.status = "no_router"
            return
        while not self._closing.is_set():
            # Older routers know only the endless lease, 0.
            self._is_mapped = any(
                router.add_mapping(self._port, product.name, lease) for lease in (LEASE_SECONDS, 0)
            )
            external = router.external_address()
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
            router.delete_mapping(self._port)
