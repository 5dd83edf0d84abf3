"""Checks invite codes with real processes, routers and a real relay, and prints the figures.

    PYTHONPATH=tests uv run tests/online/measure_invites.py [CASE...]

It needs Linux, `ip`, `nft` and `iroh-relay`. All of it runs in namespaces of its own, from which
no real network can be reached; see `support/internet.py`.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import ExitStack
from pathlib import Path
from random import Random

from support import internet
from support.internet import RELAY_ADDRESS, RELAY_ADDRESS_6, RELAY_PORT, Capture, RelayServer, Site
from support.line import AWFUL, ROUGH, Faults
from support.xvfb import xvfb

from riftrune.engine.transport.addresses import DEFAULT_PORT
from riftrune.engine.transport.invite_codes import new_code
from riftrune.match.mode_specs import warm_up_all

TESTS = Path(__file__).parents[1]
PLAYER = TESTS / "support" / "invite_player.py"
JOIN_SECONDS, REASON_SECONDS, MOST_KBITS = 5, 10, 48
CASES = {}


def case(check):
    CASES[check.__name__] = check


class Game(subprocess.Popen):
    """A process of the game. Each line of its stderr is kept with the time at which it came."""

    def __init__(self, command, env):
        super().__init__(
            command, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        self.started, self.lines = time.monotonic(), []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def said(self):
        return "".join(line for _, line in self.lines)

    @property
    def path(self):
        return re.findall(r"^path (\w+)", self.said, re.MULTILINE)[-1]

    def wait_for(self, start, after=0.0, patience=120):
        """The time and the rest of the first line since `after` that starts like this."""
        deadline = time.monotonic() + patience
        while True:
            is_running = self._reader.is_alive()
            for seconds, line in list(self.lines):
                if seconds >= after and line.startswith(start):
                    return seconds, line.removeprefix(start).strip()
            assert is_running and time.monotonic() < deadline, f"no {start!r} in:\n{self.said}"
            time.sleep(0.02)

    def result(self):
        out = self.stdout.read()
        assert self.wait() == 0, self.said
        return json.loads(out.splitlines()[-1])

    def refusal(self, words):
        """Seconds from the start of the process until it has given this reason."""
        assert self.wait(60) in (1, 2), self.said
        self._reader.join()
        assert words in self.said and "Traceback" not in self.said, self.said
        seconds = self.lines[-1][0] - self.started
        assert seconds < REASON_SECONDS, f"{words}: {seconds:.1f} s"
        return round(seconds, 1)

    def _read(self):
        for line in self.stderr:
            self.lines.append((time.monotonic(), line))


class Lab(ExitStack):
    """One case's relay, sites and processes."""

    def __init__(self, options):
        super().__init__()
        self.options = options
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.relay = self.start_relay(RELAY_PORT)
        self.flags = ["--relay", self.relay.url]

    def start_relay(self, port):
        relay = RelayServer(self.options.relay_program, self.folder, port).start()
        self.callback(relay.kill)
        return relay

    def sites(self, ipv6=False, faults=None):
        self.at_host = self.enter_context(Site(1, ipv6))
        self.at_guest = self.enter_context(Site(2, ipv6, faults))
        return self.at_host, self.at_guest

    def home(self, name, /, **online):
        (home := self.folder / name).mkdir(exist_ok=True)
        if online:
            (home / "online.json").write_text(json.dumps(online))
        return home

    def run(self, site, name, *arguments, setup=(), env=os.environ):
        """`setup` names what `invite_player.py` does first. Without it, this is the plain game."""
        program = [PLAYER, ",".join(setup)] if setup else ["-m", "riftrune"]
        own = {"RIFTRUNE_HOME": str(self.home(name)), "PYTHONPATH": str(TESTS), "LC_ALL": "C.UTF-8"}
        game = Game(site.command(sys.executable, *program, *arguments), {**env, **own})
        self.callback(game.wait)
        self.callback(game.kill)
        return game

    def host(self, *arguments, setup=()):
        match = "--headless", "--json", "--bot", "expert", "--players", 2, "--seed", 7
        command = "host", "--invite", *self.flags, *match, *arguments
        host = self.run(self.at_host, "host", *command, setup=setup)
        self.code = host.wait_for("invite ")[1]
        return host

    def join(self, code=None, name="guest", setup=()):
        command = "join", code or self.code, *self.flags, "--headless", "--json", "--bot", "expert"
        return self.run(self.at_guest, name, *command, setup=setup)

    def meet(self, *arguments, setup=()):
        host = self.host(*arguments, setup=setup)
        guest = self.join(setup=setup)
        guest.wait_for("match begun")
        time.sleep(4)  # until the fight is on
        return host, guest


def match_figures(host, guest):
    theirs, own = guest.result(), host.result()
    assert (theirs["ticks"], theirs["checksum"]) == (own["ticks"], own["checksum"])
    assert theirs["resyncs"] <= guest.said.count("connected again")  # each takes a snapshot
    kbits = max(each["bytes_sent"] * 8 / 1000 / each["seconds"] for each in (theirs, own))
    return {
        "ticks": own["ticks"],
        "stalled_ticks": theirs["stalled_ticks"],
        "kbit_per_second": round(kbits, 1),
    }


def finish(host, guest, most_join_seconds=JOIN_SECONDS):
    figures = match_figures(host, guest)
    join_seconds = guest.wait_for("joined")[0] - guest.wait_for("calling")[0]
    assert join_seconds < most_join_seconds, f"joined in {join_seconds:.1f} s"
    return {
        "join_seconds": round(join_seconds, 2),
        "with_start_seconds": round(guest.wait_for("joined")[0] - guest.started, 1),
        "path": guest.path,
        **figures,
    }


def meet_directly(lab, *arguments, setup=()):
    lab.at_host.answer_upnp(opens_ports=True)
    host, guest = lab.meet(*arguments, setup=setup)
    guest.wait_for("path direct")
    return host, guest


def rejoin(host, guest, since):
    """How long after `since` the guest has said that it lost the host, and is back."""
    lost = guest.wait_for("connection lost, reconnecting", since)[0]
    back = guest.wait_for("connected again", since)[0]
    times = {"told_seconds": round(lost - since, 1), "back_seconds": round(back - since, 1)}
    return times | finish(host, guest)


@case
def nat(lab):
    """Both behind NAT, and nobody tells them their public address."""
    lab.sites()
    return finish(*lab.meet("--ticks", 600))


@case
def hole_punching(lab):
    """Both routers tell their public address, as a relay with a certificate does."""
    for site in lab.sites():
        site.answer_upnp(opens_ports=False)
    figures = finish(*lab.meet("--ticks", 1200))
    assert figures["path"] == "direct" and figures["kbit_per_second"] < MOST_KBITS, figures
    return figures


@case
def mapped_port(lab):
    """Only the host's router answers, and it opens a port."""
    lab.sites()
    return finish(*meet_directly(lab, "--ticks", 600))


def play_on(lab, faults, meet):
    """The target for joining is not for these lines."""
    lab.sites(faults=faults)
    figures = finish(*meet(lab, "--ticks", 1800), most_join_seconds=60)
    assert figures["kbit_per_second"] < MOST_KBITS, figures
    return figures


@case
def rough_line_direct(lab):
    return play_on(lab, ROUGH, meet_directly)


@case
def awful_line_direct(lab):
    return play_on(lab, AWFUL, meet_directly)


@case
def rough_line_relayed(lab):
    return play_on(lab, ROUGH, Lab.meet)


@case
def slow_line_relayed(lab):
    return play_on(lab, Faults(150), Lab.meet)


@case
def awful_line_by_address(lab):
    """For comparison, ENet on the same line. The host has a code at the same time."""
    lab.sites(faults=AWFUL)[0].forward_port(DEFAULT_PORT)
    host = lab.host("--ticks", 1800)
    command = "join", lab.at_host.public, "--headless", "--json", "--bot", "expert"
    return match_figures(host, lab.run(lab.at_guest, "guest", *command))


@case
def ipv6(lab):
    """No IPv4, and both routers let in only answers."""
    lab.sites(ipv6=True)
    lab.flags = ["--relay", f"http://[{RELAY_ADDRESS_6}]:{RELAY_PORT}"]
    return finish(*lab.meet("--ticks", 600))


@case
def udp_blocked(lab):
    """A whole match."""
    for site in lab.sites():
        site.answer_upnp(opens_ports=True)
        site.block_udp()
    host, guest = lab.meet()
    figures = finish(host, guest)
    assert "path direct" not in guest.said
    return figures


@case
def several_relays(lab):
    """As with the public relays: the code does not say which one the host has chosen."""
    lab.sites()
    ports = RELAY_PORT + 1, RELAY_PORT + 2, RELAY_PORT  # nothing listens on the first
    lab.start_relay(ports[1])
    urls = [f"http://{RELAY_ADDRESS}:{port}" for port in ports]
    lab.flags = []
    host = lab.host("--ticks", 300, setup=[f"public={urls[1]}"])
    return finish(host, lab.join(setup=[f"public={' '.join(urls)}"]))


@case
def relay_dies_direct(lab):
    lab.sites()
    host, guest = meet_directly(lab, "--ticks", 2400)
    lab.relay.kill()
    figures = finish(host, guest)
    assert "connection lost" not in guest.said
    assert "No relay answers" in host.said, host.said
    return figures


@case
def relay_dies_relayed(lab):
    """It is back after 12 s. By then the code has expired."""
    lab.sites()
    host, guest = lab.meet("--ticks", 2400, setup=["expire_in_match"])
    assert len(re.findall("^invite ", host.said, re.MULTILINE)) == 2
    lab.relay.kill()
    killed = time.monotonic()
    time.sleep(12)
    lab.relay.start()
    return rejoin(host, guest, killed)


@case
def relay_stays_dead(lab):
    lab.sites()
    _, guest = lab.meet()
    lab.relay.kill()
    killed = time.monotonic()
    told = guest.wait_for("connection lost, reconnecting")[0]
    assert guest.wait(60) == 1 and "No relay answers" in guest.said, guest.said
    return {"told_seconds": round(told - killed, 1)}


def play_through(lab, change, is_direct):
    host, guest = (meet_directly if is_direct else Lab.meet)(lab, "--ticks", 1800)
    change()
    changed = time.monotonic()
    figures = finish(host, guest)
    went_on = "connection lost" not in guest.said
    if went_on:
        return {"went_on": True, **figures}
    lost, back = (guest.wait_for(each)[0] for each in ("connection lost", "connected again"))
    times = {"told_seconds": round(lost - changed, 1), "back_seconds": round(back - changed, 1)}
    return {"went_on": False, **times, **figures}


@case
def new_public_address_direct(lab):
    return play_through(lab, lab.sites()[1].change_public_address, is_direct=True)


@case
def new_private_address_direct(lab):
    return play_through(lab, lab.sites()[1].change_private_address, is_direct=True)


@case
def new_public_address_relayed(lab):
    return play_through(lab, lab.sites()[1].change_public_address, is_direct=False)


@case
def new_private_address_relayed(lab):
    return play_through(lab, lab.sites()[1].change_private_address, is_direct=False)


@case
def udp_blocked_in_match(lab):
    return play_through(lab, lab.sites()[1].block_udp, is_direct=True)


@case
def lost_host(lab):
    """The host of a Tavern run is killed. Its two guests, each behind a router, go on."""
    lab.sites()
    host = lab.host("--mode", "tavern", "--players", 3, "--ticks", 1200)
    guests = [lab.join()]
    lab.at_guest = lab.enter_context(Site(3))
    guests.append(lab.join(name="other"))
    for guest in guests:
        guest.wait_for("match begun")
    time.sleep(8)
    host.kill()
    killed = time.monotonic()
    seconds = max(guest.wait_for("match begun", killed)[0] for guest in guests) - killed
    first, second = (guest.result() for guest in guests)
    assert (first["ticks"], first["checksum"]) == (1200, second["checksum"]) and seconds < 30
    return {"playing_again_seconds": round(seconds, 1)}


@case
def bad_codes(lab):
    """Seconds from the start of the process to the reason."""
    lab.sites()
    host = lab.host(setup=["expire_at_once"])
    code = lab.code
    figures = {
        "mistyped": lab.join("AB"[code[0] == "A"] + code[1:]).refusal("mistyped"),
        "wrong": lab.join(str(new_code(has_own_relay=True))).refusal("No host answers"),
        "expired": lab.join().refusal("expired"),
    }
    host.terminate()
    host.wait()
    figures["host_gone"] = lab.join().refusal("No host answers")
    lab.relay.kill()
    figures["no_relay"] = lab.join().refusal("No relay answers")
    lonely = lab.run(lab.at_host, "host", "host", "--invite", "--headless", *lab.flags)
    return figures | {"no_relay_for_host": lonely.refusal("No relay answers")}


def record_visit(lab, is_direct):
    """Looks in the recording for every piece of all that either game sent before encryption."""
    captures = [Capture(site) for site in lab.sites()]
    names = "Guestav Yxcvb", "Expert bot"
    lab.home("guest", name=names[0])
    shutil.copytree(TESTS.parent / "examples" / "mods", lab.home("host") / "mods")
    meet = meet_directly if is_direct else Lab.meet
    host, guest = meet(lab, "--ticks", 1200, setup=["log_plaintext"])
    time.sleep(5)
    replayed = captures[0].replay(lab.at_host, Random(1)) if is_direct else 0
    replayed += captures[1].replay(lab.at_guest, Random(2)) if is_direct else 0
    figures = finish(host, guest)
    assert "connection lost" not in guest.said

    flows = [flow for capture in captures for flow in capture.flows().items()]
    wire = b"".join(data for _, data in flows)
    logs = [(lab.home(home) / "plaintext.log").read_text() for home in ("host", "guest")]
    sent = [bytes.fromhex(line) for log in logs for line in log.split()]
    assert b"GET /relay" in wire, "the search must find what is in clear"
    for secret in (*names, "maelstrom"):
        assert any(secret.encode() in message for message in sent), f"{secret} was never sent"
    secrets = [*names, "maelstrom", lab.code, lab.code.replace("-", "")]
    assert not [secret for secret in secrets if secret.encode() in wire]
    # A piece with few different bytes, such as a row of zeros, occurs in any recording.
    pieces = {piece for message in sent for piece in pieces_of(message) if len(set(piece)) > 4}
    # A relay's connection opens with an HTTP header, which has English words that a mod may have.
    header = re.compile(rb"\A(GET|HTTP/1.1) .*?\r\n\r\n", re.DOTALL)
    payload = b"".join(header.sub(b"", data) for _, data in flows)
    assert not (found := pieces.intersection(pieces_of(payload))), found

    goals = {goal[0] for (_, _, goal), _ in flows}
    known = {RELAY_ADDRESS, lab.at_host.public, lab.at_guest.public}
    strangers = goals - known - {lab.at_host.private, lab.at_guest.private}
    assert not strangers, f"{strangers} were contacted"
    assert not any(goal[1] == 53 for (_, _, goal), _ in flows), "a name was looked up"
    packets = sum(len(capture.frames) for capture in captures)
    return figures | {"packets": packets, "messages": len(sent), "replayed_or_altered": replayed}


def pieces_of(data):
    return (bytes(data[at : at + 8]) for at in range(len(data) - 7))


@case
def recording_relayed(lab):
    return record_visit(lab, is_direct=False)


@case
def recording_direct(lab):
    return record_visit(lab, is_direct=True)


@case
def no_invite(lab):
    """A host with a relay in its settings, but without `--invite`, sends nothing."""
    capture = Capture(lab.sites()[0])
    lab.home("host", relay=lab.relay.url)
    host = lab.run(lab.at_host, "host", "host", "--dedicated")
    host.wait_for("listening on")
    time.sleep(3)
    assert not capture.flows()
    assert "iroh" not in Path(f"/proc/{host.pid}/maps").read_text()
    return {"packets": 0}


@case
def windows(lab):
    """Two real windows meet through the menus, with a virtual pad each, and play a round."""
    for site in lab.sites():
        site.answer_upnp(opens_ports=False)
    pictures = lab.options.screenshots or lab.folder

    def start(site, name, *arguments):
        home = lab.home(name, relay=lab.relay.url, name=name.title())
        (home / "settings.toml").write_text('[video]\nresolution = [960, 540]\nquality = "low"\n')
        env = lab.enter_context(xvfb()).env | {"SDL_AUDIODRIVER": "dummy"}
        return lab.run(site, name, pictures, *arguments, setup=["window"], env=env)

    host = start(lab.at_host, "host")
    guest = start(lab.at_guest, "guest", host.wait_for("invite ", patience=300)[1])
    theirs, own = guest.result(), host.result()
    assert theirs["round_end"] == own["round_end"] and sum(own["rounds_won"]) == 1, (theirs, own)
    return theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of: {', '.join(CASES)}")
    parser.add_argument("--relay-program", default="iroh-relay", metavar="PATH")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="of the windows")
    options = parser.parse_args()
    if unknown := [name for name in options.cases if name not in CASES]:
        parser.error(f"no such case: {', '.join(unknown)}")
    tools = "unshare", "ip", "nft", "sysctl", options.relay_program
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        parser.error(f"not installed: {', '.join(missing)}")
    internet.isolate()
    warm_up_all()  # or the first case would measure the compiler
    failures = 0
    for name in options.cases or CASES:
        try:
            with Lab(options) as lab:
                print(f"{name}: {json.dumps(CASES[name](lab))}", flush=True)
        except (AssertionError, subprocess.SubprocessError):
            failures += 1
            print(f"{name}: FAILED\n{traceback.format_exc()}", flush=True)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
