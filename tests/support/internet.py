"""A small internet of Linux network namespaces: homes behind nftables routers, and real relays.

    home 1 -- router 1 --+-- router 2 -- home 2
                       relays

`isolate` first moves the process into new network, mount and process namespaces. Nothing in them
has a route to a real network, and all of it goes when the process ends.
"""

import fcntl
import heapq
import os
import select
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

# These ranges are set aside for documentation.
RELAY_ADDRESS, RELAY_ADDRESS_6 = "203.0.113.1", "2001:db8::1"
RELAY_PORT = 3340

_UPNP_ROUTER = Path(__file__).with_name("upnp_router.py")
_BRIDGE = "internet"
_ALL_PROTOCOLS = 3
_TUNSETIFF, _TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
_ARP = b"\x08\x06"
_TCP, _UDP = 6, 17
_ROUTER_RULES = """
table inet router {
    chain blocked {}
    chain mapped { type nat hook prerouting priority dstnat; }
    chain outward {
        type nat hook postrouting priority srcnat; meta nfproto ipv4 oif wan masquerade
    }
    chain input {
        type filter hook input priority 0; meta l4proto { tcp, udp } iif wan drop
    }
    chain forward {
        type filter hook forward priority 0; policy drop
        jump blocked
        iif lan accept
        ct state established,related accept
        ct status dnat accept
    }
}
"""


def run(command, stdin=None):
    subprocess.run(command.split(), input=stdin, text=True, check=True, stdout=subprocess.DEVNULL)


def isolate():
    """Start this program again in namespaces of its own. Returns only there."""
    if os.getpid() != 1 or [name for _, name in socket.if_nameindex()] != ["lo"]:
        flags = ["--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
        as_root = ["--map-root-user"] if os.geteuid() else []
        os.execvp("unshare", ["unshare", *as_root, *flags, *sys.orig_argv])
    for folder in ("/run", "/tmp/.X11-unix"):  # for the names of namespaces and of displays
        if Path(folder).is_dir():
            run(f"mount -t tmpfs none {folder}")
    run("ip link set lo up")
    run(f"ip link add name {_BRIDGE} up type bridge")
    run(f"ip address add {RELAY_ADDRESS}/24 dev {_BRIDGE}")
    run(f"ip address add {RELAY_ADDRESS_6}/64 dev {_BRIDGE} nodad")


class Site(ExitStack):
    """One computer behind a router that masquerades IPv4, and lets in only answers."""

    def __init__(self, number, ipv6=False, faults=None):
        """`faults` are those of the router's line to the internet, as in `line.py`."""
        super().__init__()
        self.number, self.name, self._router = number, f"home{number}", f"router{number}"
        self.public = f"203.0.113.{10 * number}"
        self.private = f"192.168.{number}.2"
        self._gateway = f"192.168.{number}.1"
        for namespace in (self.name, self._router):
            run(f"ip netns add {namespace}")
            self.callback(run, f"ip netns delete {namespace}")
            run(f"ip -n {namespace} link set lo up")
        cable, router = f"cable{number}", f"ip -n {self._router}"
        if faults:
            self.enter_context(FaultyCable(cable, "wan", faults))
            run(f"ip link set wan netns {self._router}")
        else:
            run(f"ip link add name {cable} type veth peer name wan netns {self._router}")
            self.callback(run, f"ip link delete {cable}")
        run(f"ip link set {cable} master {_BRIDGE} up")
        run(f"{router} link add name lan type veth peer name eth0 netns {self.name}")
        run(f"{router} link set wan up")
        run(f"{router} link set lan up")
        run(f"ip -n {self.name} link set eth0 up")
        self._in_router("sysctl -q net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1")
        self._in_router("nft -f -", _ROUTER_RULES)
        self._address_ipv6() if ipv6 else self._address_ipv4()

    def command(self, *words):
        return ["ip", "netns", "exec", self.name, *map(str, words)]

    def block_udp(self):
        self._in_router("nft add rule inet router blocked meta l4proto udp drop")

    def forward_port(self, port):
        rule = f"iif wan udp dport {port} dnat ip to {self.private}"
        self._in_router(f"nft add rule inet router mapped {rule}")

    def answer_upnp(self, opens_ports):
        """Without `opens_ports` it tells the public address, and a hole must still be punched."""
        command = ["ip", "netns", "exec", self._router, sys.executable, _UPNP_ROUTER]
        arguments = [self._gateway, self.public, "open" * opens_ports]
        server = self.enter_context(subprocess.Popen(command + arguments, stdout=subprocess.PIPE))
        self.callback(server.kill)
        server.stdout.readline()

    def change_public_address(self):
        """As when a provider gives the router a new one. The computer is not told."""
        self._in_router("ip -4 address flush dev wan")
        self.public = f"203.0.113.{10 * self.number + 1}"
        self._address_wan()

    def change_private_address(self):
        """As when a laptop moves to another network."""
        run(f"ip -n {self.name} -4 address flush dev eth0")
        self.private = f"192.168.{self.number}.3"
        self._address_computer()

    def _address_ipv4(self):
        self._in_router(f"ip address add {self._gateway}/24 dev lan")
        self._address_wan()
        self._address_computer()

    def _address_wan(self):
        self._in_router(f"ip address add {self.public}/24 dev wan")
        self._in_router(f"ip route replace default via {RELAY_ADDRESS}")

    def _address_computer(self):
        run(f"ip -n {self.name} address add {self.private}/24 dev eth0")
        run(f"ip -n {self.name} route replace default via {self._gateway}")

    def _address_ipv6(self):
        prefix, wan = f"2001:db8:{self.number}:", f"2001:db8::{self.number}0"
        self._in_router(f"ip address add {wan}/64 dev wan nodad")
        self._in_router(f"ip address add {prefix}:1/64 dev lan nodad")
        for other in {1, 2} - {self.number}:
            self._in_router(f"ip route add 2001:db8:{other}::/64 via 2001:db8::{other}0")
        run(f"ip route replace {prefix}:/64 via {wan}")
        run(f"ip -n {self.name} address add {prefix}:2/64 dev eth0 nodad")
        run(f"ip -n {self.name} route add default via {prefix}:1")

    def _in_router(self, command, stdin=None):
        run(f"ip netns exec {self._router} {command}", stdin)


class FaultyCable(ExitStack):
    """Two TAP devices with a delay, jitter and loss between them. Not every kernel has netem."""

    def __init__(self, first, second, faults):
        super().__init__()
        self._faults, self._is_open = faults, True
        self._ends = [os.open("/dev/net/tun", os.O_RDWR) for _ in range(2)]
        for end, name in zip(self._ends, (first, second), strict=True):
            self.callback(os.close, end)
            fcntl.ioctl(end, _TUNSETIFF, struct.pack("16sH", name.encode(), _TAP_WITHOUT_HEADER))
        thread = threading.Thread(target=self._carry)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, self, "_is_open", False)

    def _carry(self):
        faults, lots, travelling = self._faults, Random(1), []
        while self._is_open:
            for end in select.select(self._ends, [], [], 0.001)[0]:
                frame, other = os.read(end, 1 << 16), self._ends[end == self._ends[0]]
                if frame[12:14] == _ARP or lots.random() >= faults.loss:
                    delay_ms = (faults.round_trip_ms + lots.uniform(-1, 1) * faults.jitter_ms) / 2
                    heapq.heappush(travelling, (time.monotonic() + delay_ms / 1000, other, frame))
            while travelling and travelling[0][0] <= time.monotonic():
                with suppress(OSError):  # that end is not up yet
                    os.write(*heapq.heappop(travelling)[1:])


class RelayServer:
    """The real `iroh-relay`. In `--dev` it has no certificate, so it tells nobody their address."""

    def __init__(self, program, folder, port=RELAY_PORT):
        self.url = f"http://{RELAY_ADDRESS}:{port}"
        self._port, self._program, self._config = port, program, folder / f"relay{port}.toml"
        self._config.write_text(f'http_bind_addr = "[::]:{port}"\nenable_metrics = false\n')

    def start(self):
        command = [self._program, "--dev", "--config-path", self._config]
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection((RELAY_ADDRESS, self._port)):
                return self
            time.sleep(0.05)
        raise AssertionError("the relay did not start")

    def kill(self):
        self._process.kill()
        self._process.wait()


class Capture:
    """Records every IPv4 packet that passes between a site's router and the internet."""

    def __init__(self, site):
        self.frames = []
        self._socket = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 24)
        self._socket.bind((f"cable{site.number}", _ALL_PROTOCOLS))
        threading.Thread(target=self._record, daemon=True).start()

    def flows(self):
        """The bytes of each direction of each TCP and UDP flow, by protocol, source and goal."""
        flows = {}
        for frame in list(self.frames):
            source, goal = (socket.inet_ntoa(frame[at : at + 4]) for at in (26, 30))
            protocol, ports = frame[23], struct.unpack("!HH", frame[34:38])
            if protocol in (_TCP, _UDP):
                key = "tcp" if protocol == _TCP else "udp", (source, ports[0]), (goal, ports[1])
                header = 8 if protocol == _UDP else 4 * (frame[46] >> 4)
                flows.setdefault(key, bytearray()).extend(frame[34 + header :])
        return flows

    def replay(self, to_site, rng):
        """Send each recorded UDP packet for the site again, as it was and with a bit flipped."""
        goal = socket.inet_aton(to_site.public)
        frames = [each for each in list(self.frames) if each[23] == _UDP and each[30:34] == goal]
        frames = [each for each in frames if len(each) <= 1500]  # longer ones are several at once
        for frame in frames:
            copy = bytearray(frame)
            copy[40:42] = b"\0\0"  # no checksum, or the kernel would discard the altered one
            self._socket.send(copy)
            copy[rng.randrange(42, len(copy))] ^= 1 << rng.randrange(8)
            self._socket.send(copy)
            time.sleep(0.002)
        return 2 * len(frames)

    def _record(self):
        with self._socket, suppress(OSError):  # it ends when the cable goes
            while frame := self._socket.recv(1 << 17):
                if frame[12:15] == b"\x08\x00\x45":
                    self.frames.append(frame)
