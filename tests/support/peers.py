"""Real `riftrune host` and `join` processes on loopback."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

from support.relay import LOOPBACK, Relay

# Starting takes seconds, and on a busy machine longer than a short match lasts.
_STANDING_BY = """
import sys
from riftrune.cli import headless, main
headless.warm_up_all()
headless.built_in_catalog()
print("standing by", file=sys.stderr, flush=True)
input()
main.main()
"""


class Peer(subprocess.Popen):
    def go(self):
        """Ends its standing by."""
        print(file=self.stdin, flush=True)

    def wait_for_line(self, start):
        lines = []
        for line in self.stderr:
            if line.startswith(start):
                return line.strip()
            lines.append(line)
        raise AssertionError(f"it ended without {start!r}: {''.join(lines)}")

    def result(self, timeout=180):
        out, complaints = self.communicate(timeout=timeout)
        assert self.returncode == 0, complaints
        return json.loads(out)

    def failure(self):
        out, complaints = self.communicate(timeout=90)
        assert not out and "Traceback" not in complaints, complaints
        return self.returncode, complaints


class Peers(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def run(self, home, *arguments, stands_by=False):
        env = {**os.environ, "RIFTRUNE_HOME": str(self.folder / home)}
        program = ("-c", _STANDING_BY) if stands_by else ("-m", "riftrune")
        command = [sys.executable, *program, *map(str, arguments)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        peer = self.enter_context(Peer(command, env=env, text=True, **pipes))
        self.callback(peer.kill)
        return peer

    def host(self, *arguments, port=0):
        host = self.run("host", "host", "--bind", LOOPBACK, "--port", port, *arguments)
        host.address = host.wait_for_line("listening on ").split()[-1]
        host.port = int(host.address.split(":")[1])
        return host

    def join(self, home, address, *arguments, **options):
        return self.run(home, "join", address, "--headless", "--json", *arguments, **options)

    def relay(self, host, faults, seed=1):
        return self.enter_context(Relay(host.port, faults, seed))
