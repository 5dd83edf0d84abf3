"""Keeps the network threads of this process in step with a test's ticks.

A test ticks as fast as it can, and the game counts its timeouts in ticks. A thread that a busy
machine holds up would look like a dead line.
"""

import threading
from contextlib import contextmanager
from unittest.mock import patch
from weakref import WeakSet

from riftrune.engine.transport import enet_port
from riftrune.engine.transport.enet_port import EnetPort
from riftrune.engine.transport.rate_limiter import RateLimiter
from riftrune.sim.units import FPS

_ports = WeakSet()


class _TickLimiter(RateLimiter):
    """By the real clock, a guest who ticks this fast would be a flood."""

    ticks = 0

    def count_datagram(self, seconds, weight=1):
        return super().count_datagram(self.ticks / FPS, weight)

    def add(self, data, is_chunk, seconds):
        return super().add(data, is_chunk, self.ticks / FPS)


@contextmanager
def ports_in_lockstep():
    """`deliver` serves the ports that are opened in the block."""
    open_port = EnetPort.__init__

    def open_and_note(port, *arguments):
        open_port(port, *arguments)
        _ports.add(port)

    with (
        patch.object(EnetPort, "__init__", open_and_note),
        patch.object(enet_port, "RateLimiter", _TickLimiter),
    ):
        yield


def deliver():
    """Call it on each tick. What was sent on loopback has then arrived."""
    _TickLimiter.ticks += 1
    for port in _ports:
        with port.lock:
            if port._is_open:
                port._poll()


def finish_name_lookups():
    for thread in threading.enumerate():
        if thread.name == "name lookup":
            thread.join()
