"""Where a host's beacons go. The adapters and the sockets are stand-ins, so nothing is sent."""

from contextlib import closing
from unittest.mock import MagicMock

import ifaddr
import pytest

from riftrune.engine.transport.addresses import Address
from riftrune.online import lan
from riftrune.online.messages import ServerInfo, Versions

POSTER = ServerInfo(Versions(1, 1, "content"), 7777, "Ada", "arena", 1, 4, False, False)
ADAPTERS = {
    "loopback": ("127.0.0.1", 8),
    "cable": ("192.168.1.20", 24),
    "radio": ("10.4.0.9", 16),
    "tunnel": ("100.64.0.3", 32),
    "radio6": (("fe80::1", 0, 3), 64),
}
ON_CABLE = "192.168.1.20", "192.168.1.255"
ON_RADIO = "10.4.0.9", "10.4.255.255"


class Network:
    def __init__(self):
        self.adapters, self.down, self.sent = dict(ADAPTERS), set(), []

    @property
    def routes(self):
        return [(source, target.host) for _, source, target in self.sent]

    def get_adapters(self):
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(*address, name)])
            for name, address in self.adapters.items()
        ]

    def new_socket(self, option, bound):
        def sendto(data, target):
            if bound[0] in self.down:
                raise OSError("Network is unreachable")
            self.sent.append((data, bound[0], target))

        def recvfrom(size):
            if not self.sent:
                raise BlockingIOError
            data, source, _ = self.sent.pop(0)
            return data, (source, 50000)

        socket = MagicMock(sendto=sendto, recvfrom=recvfrom)
        socket.__enter__.return_value = socket
        return socket


@pytest.fixture
def network(monkeypatch):
    network = Network()
    monkeypatch.setattr(ifaddr, "get_adapters", network.get_adapters)
    monkeypatch.setattr(lan, "_new_socket", network.new_socket)
    return network


def announce(own_host="0.0.0.0"):
    with closing(lan.Beacon(own_host)) as beacon:
        beacon.announce(POSTER)


@pytest.mark.parametrize(
    ("own_host", "routes"), [("0.0.0.0", [ON_CABLE, ON_RADIO]), ("10.4.0.9", [ON_RADIO])]
)
def test_a_beacon_goes_to_each_network_that_the_host_listens_on(network, own_host, routes):
    announce(own_host)
    assert network.routes == routes


def test_an_adapter_that_is_down_does_not_silence_the_others(network):
    network.down.add("192.168.1.20")
    announce()
    assert network.routes == [ON_RADIO]


def test_a_cable_that_is_plugged_in_later_gets_the_next_beacon(network):
    del network.adapters["cable"]
    with closing(lan.Beacon("0.0.0.0")) as beacon:
        network.adapters = ADAPTERS
        beacon.announce(POSTER)
    assert ON_CABLE in network.routes


def test_a_host_that_is_heard_on_two_networks_is_listed_once(network):
    announce()
    network.adapters = {"namesake": ("192.168.1.21", 24)}
    announce()
    with closing(lan.Browser(Address("", lan.LAN_PORT))) as browser:
        browser.tick()
        assert [game.address.host for game in browser.games] == ["192.168.1.20", "192.168.1.21"]
