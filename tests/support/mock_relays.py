"""Stands in for iroh and its relays, in memory, so that no test loads iroh."""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from riftrune.engine import transport
from riftrune.engine.transport import relays
from riftrune.engine.transport.link import MemoryLink

PUBLIC = ["https://east.relay.invalid", "https://west.relay.invalid"]


class MockLink(MemoryLink):
    is_local = False
    ping_ms = 30

    def __init__(self, address, other=None):
        self.address, self.is_open = address, True
        super().__init__(other or MockLink(address, self))

    def send(self, data, reliable):
        if self.is_open:
            super().send(data, reliable)

    def close(self):
        if self.is_open:
            self.is_open = self.other.is_open = False
            super().close()
            MemoryLink.close(self.other)


class MockPort:
    bytes_sent = 0

    def __init__(self, network, code, urls, listens):
        self.code, self.urls, self.listens, self.is_open = code, urls, listens, True
        self.links = []
        self._network, self._accepted = network, []

    @property
    def relay_status(self):
        return self._network.status

    @property
    def paths(self):
        return {link.address: self._network.path for link in self.links if link.is_open}

    def connect(self):
        self._network.calls += 1
        link = MockLink(f"invite:{self._network.calls}")
        self.links.append(link)
        hosts = [
            port
            for port in self._network.ports
            if port.listens and port.is_open and (port.code, port.urls) == (self.code, self.urls)
        ]
        if hosts and self.relay_status == "connected":
            hosts[-1].links.append(link.other)
            hosts[-1]._accepted.append(link.other)
        else:
            link.close()
        return link

    def accept(self):
        accepted, self._accepted = self._accepted, []
        return accepted

    def close(self):
        self.is_open = False
        for link in self.links:
            link.close()

    begin_closing = close


class MockRelays:
    """It has the names of the module `iroh_port`, whose place it takes."""

    def __init__(self):
        self.ports, self.calls = [], 0
        self.status, self.path, self.is_installed = "connected", "relayed", True

    def public_relays(self):
        return PUBLIC

    def IrohPort(self, code, urls, listens):
        self.ports.append(MockPort(self, code, urls, listens))
        return self.ports[-1]

    def cut_all(self):
        for port in self.ports:
            for link in port.links:
                link.close()


@contextmanager
def mock_relays():
    mock = MockRelays()
    with (
        patch.object(transport, "iroh_port", mock, create=True),
        patch.object(relays, "has_iroh", lambda: mock.is_installed),
    ):
        yield mock
    assert "iroh" not in sys.modules
