"""ENet's port, the local network and the router, on loopback and against stand-ins."""

import time
from contextlib import closing, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import enet
import pytest
from support.line import Faults
from support.mock_router import PUBLIC, mock_router
from support.relay import LOOPBACK, Relay, udp_socket
from support.xvfb import wait_until

from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.engine.transport import enet_port, upnp
from riftrune.engine.transport.addresses import Address, parse_address
from riftrune.engine.transport.enet_port import EnetPort
from riftrune.engine.transport.port_mapping import PortMapping
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online import listen_server
from riftrune.online.host import Host
from riftrune.online.lan import Beacon, Browser
from riftrune.online.lobby import HostOptions
from riftrune.presentation.text.languages import translator_for

pytestmark = pytest.mark.slow

ANY_PORT = Address(LOOPBACK, 0)


@pytest.fixture
def port():
    with closing(EnetPort(ANY_PORT)) as port:
        yield port


def arrivals(link, kind, count=1):
    found = []

    def has_enough():
        found.extend(arrival.data for arrival in link.receive() if arrival.kind == kind)
        return len(found) >= count

    wait_until(has_enough)
    return found


def connected(port, caller):
    near = caller.connect(port.address)
    arrivals(near, "opened")
    return near, wait_until(port.accept)[0]


def test_a_long_message_arrives_whole(port):
    with closing(EnetPort()) as caller:
        near, far = connected(port, caller)
        message = bytes(range(256)) * 2000
        far.send(message, reliable=True)
        far.send(b"after", reliable=True)
        assert arrivals(near, "reliable", 2) == [message, b"after"]


@pytest.mark.parametrize(
    ("data", "reliable", "times"),
    [(b"x" * 4097, True, 1), (b"x" * 1101, False, 1), (b"x", True, 400), (b"x", False, 5000)],
    ids=["long message", "long datagram", "many messages", "many datagrams"],
)
def test_an_oversized_or_flooding_guest_is_dropped_and_the_others_stay(port, data, reliable, times):
    with closing(EnetPort()) as rude, closing(EnetPort()) as polite:
        (near, far), (other_near, other_far) = connected(port, rude), connected(port, polite)
        for sent in range(times):
            near.send(data, reliable)
            time.sleep(0.001 * (sent % 50 == 0))
        arrivals(far, "closed")
        other_near.send(b"still here", reliable=True)
        assert arrivals(other_far, "reliable") == [b"still here"]


def test_a_packet_that_enet_would_put_together_drops_its_sender(port):
    caller = enet.Host(None, 1, 2)
    peer = caller.connect(enet.Address(LOOPBACK.encode(), port.address.port), 2)
    far = wait_until(lambda: caller.service(5) and port.accept())[0]
    peer.send(1, enet.Packet(bytes(30 << 20), enet.PACKET_FLAG_RELIABLE))
    heard = []
    wait_until(lambda: caller.service(5) and (heard.extend(far.receive()) or len(heard) > 1))
    assert [arrival.kind for arrival in heard] == ["opened", "closed"]


def test_a_datagram_with_any_one_bit_changed_does_not_stop_the_next(port):
    with Relay(port.address.port, Faults()) as relay, closing(EnetPort()) as caller:
        near, far = caller.connect(parse_address(relay.address)), wait_until(port.accept)[0]
        arrivals(near, "opened")

        def alter(data):
            flips = [1 << bit for bit in range(8 * len(data))] if data.endswith(b"!") else [0]
            return [(int.from_bytes(data) ^ flip).to_bytes(len(data)) for flip in flips]

        relay.tap = alter
        near.send(b"!", reliable=False)
        near.send(b"next", reliable=False)
        wait_until(lambda: ("unreliable", b"next") in far.receive())
        assert not far.is_closing


def test_calls_that_are_never_completed_keep_nobody_out(port):
    with udp_socket() as flooder, closing(EnetPort()) as caller:
        with closing(EnetPort()) as recorded:
            recorded.connect(Address(*flooder.getsockname()))
            call = flooder.recv(100)
        for number in range(2 * port.limits.connections):
            flooder.sendto(call[:-8] + number.to_bytes(4) + call[-4:], port.address)
        wait_until(lambda: all(peer.state for peer in port._host.peers))
        near, far = connected(port, caller)
        near.send(b"let in", reliable=True)
        assert arrivals(far, "reliable") == [b"let in"]


def test_a_connection_outlives_a_game_that_does_not_tick(port):
    with closing(EnetPort()) as caller:
        near, far = connected(port, caller)
        time.sleep(7)  # ENet gives an unanswered peer up after five
        near.send(b"back", reliable=True)
        assert arrivals(far, "reliable") == [b"back"]


def test_both_ends_give_a_silent_connection_up_however_long_its_ping(port, monkeypatch):
    with Relay(port.address.port, Faults(300)) as relay, closing(EnetPort()) as caller:
        near = caller.connect(parse_address(relay.address))
        far = wait_until(port.accept)[0]
        relay.is_down = True
        assert not (near.is_closing or far.is_closing)
        # By the port's clock 10 s pass, while ENet's own has hardly moved.
        later = SimpleNamespace(monotonic=lambda: time.monotonic() + 10, sleep=time.sleep)
        monkeypatch.setattr(enet_port, "time", later)
        for each in (port, caller):
            with each.lock:
                each._poll()
        assert near.is_closing and far.is_closing


def test_the_port_is_free_again_right_after_closing():
    first = EnetPort(ANY_PORT)
    with closing(EnetPort()) as caller:
        near, _far = connected(first, caller)
        first.close()
        arrivals(near, "closed")
    with closing(EnetPort(first.address)) as second:
        assert second.address == first.address


def new_hosting(password=""):
    host = Host(built_in_catalog(), HostOptions(MODE_SPECS["arena"].online_rules), password)
    return closing(listen_server.UdpServer(host, ANY_PORT, "Ada\n", maps_port=True))


def test_bound_to_loopback_a_host_announces_nothing_and_maps_no_port(monkeypatch):
    for name in ("Beacon", "PortMapping"):
        monkeypatch.setattr(listen_server, name, lambda *_: pytest.fail("it reached out"))
    with new_hosting() as hosted:
        hosted.tick()
        assert hosted.mapping is None


def test_an_announced_game_is_listed_until_it_falls_silent():
    with udp_socket() as stranger, new_hosting("rune") as hosted:
        with udp_socket() as probe:
            audience = Address(*probe.getsockname())
        with closing(Browser(audience)) as browser, closing(Beacon(LOOPBACK, audience)) as beacon:
            stranger.sendto(b"riftrune\x81\xff", audience)
            beacon.announce(hosted.info())
            (game,) = wait_until(lambda: browser.tick() or browser.games)
            assert (game.address, game.info.name) == (hosted.address, "")
            assert (game.info.has_password, game.info.seats) == (True, 4)
            for _ in range(300):
                browser.tick()
            assert not browser.games


@pytest.mark.parametrize(
    "typed", ["example.org:7000", " Example.ORG : 7000\r\n", "udp://example.org:7000/"]
)
def test_an_address_reads_the_same_however_it_was_pasted(typed):
    assert parse_address(typed) == ("example.org", 7000)


@pytest.mark.parametrize("typed", ["", ":7000", "a b", "a:0", "a:x", "a:", "a..b", "a" * 999])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInputError):
        parse_address(typed)


@contextmanager
def mapping_at(router):
    """It waits for the router's answers, however busy the machine is."""
    with patch.object(upnp, "SEARCH_SECONDS", 60), closing(PortMapping(7777, router.address)) as it:
        wait_until(lambda: it.status != "searching")
        yield it
    wait_until(lambda: not router.mappings)


@pytest.mark.parametrize(
    ("leases", "status"), [({"3600"}, "mapped"), ({"0"}, "mapped"), (set(), "refused")]
)
def test_the_router_maps_the_port_for_as_long_as_the_game_is_hosted(leases, status):
    with mock_router(leases) as router, mapping_at(router) as mapping:
        assert mapping.status == status
        if leases:
            assert router.mappings == {("UDP", "7777"): (LOOPBACK, "7777")}
            assert mapping.public_host == PUBLIC


def test_the_search_passes_over_other_devices_and_answers_that_name_another_host():
    with mock_router({"3600"}) as router:
        by_name = router.site.replace(LOOPBACK, "localhost")
        router.locations[:0] = ["", f"{by_name}/actions", f"{router.site}/printer"]
        with mapping_at(router) as mapping:
            assert (mapping.status, router.fetched[:2]) == ("mapped", ["/printer", "/root"])


def test_a_search_that_nobody_answers_finds_no_router(monkeypatch):
    monkeypatch.setattr(upnp, "SEARCH_SECONDS", 0.01)
    with udp_socket() as silent, closing(PortMapping(7777, Address(*silent.getsockname()))) as it:
        wait_until(lambda: it.status != "searching")
        assert it.status == "no_router"


@pytest.mark.parametrize(
    ("outside", "leases", "text"),
    [
        ("100.72.1.5", {"3600"}, "no public address"),
        ("192.168.0.2", {"3600"}, "no public address"),
        ("10.1.2.3", set(), "no public address"),
        ("0.0.0.0", {"3600"}, "names no address"),
        ("", {"3600"}, "names no address"),
    ],
)
def test_an_outside_address_that_friends_cannot_reach_is_not_offered(outside, leases, text):
    with mock_router(leases, outside) as router, mapping_at(router) as mapping:
        said = translator_for()(f"online.mapping.{mapping.status}", host=mapping.public_host)
        assert text in said
        assert not mapping.public_host
