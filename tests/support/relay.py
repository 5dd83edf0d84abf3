"""A UDP relay on loopback that delays, loses, reorders and repeats, and counts what it is given."""

import heapq
import select
import socket
import threading
import time
from itertools import count
from random import Random

LOOPBACK = "127.0.0.1"


def udp_socket():
    new = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    new.bind((LOOPBACK, 0))
    return new


class Relay:
    """For one client at a time. `faults` are those of `support.line`."""

    def __init__(self, host_port, faults, seed=1):
        self.is_down = False
        self.tap = lambda data: [data]  # returns what travels on
        self.bytes_up = self.bytes_down = 0
        self._host, self._faults, self._lots = (LOOPBACK, host_port), faults, Random(seed)
        self._front = udp_socket()
        self._clients = {}  # by the socket that stands for them toward the host
        self._queue, self._order = [], count()
        self._is_open = True
        self._thread = threading.Thread(target=self._run)
        self.address = f"{LOOPBACK}:{self._front.getsockname()[1]}"

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._is_open = False
        self._thread.join()
        for each in (self._front, *self._clients):
            each.close()

    def _run(self):
        while self._is_open:
            wait = max(0, self._queue[0][0] - time.monotonic()) if self._queue else 0.05
            for ready in select.select([self._front, *self._clients], [], [], wait)[0]:
                data, sender = ready.recvfrom(4096)
                for passed in self.tap(data):
                    self._take(ready, passed, sender)
            while self._queue and self._queue[0][0] <= time.monotonic():
                _, _, way, data, target = heapq.heappop(self._queue)
                way.sendto(data, target)

    def _take(self, ready, data, sender):
        if ready is self._front:
            if sender not in self._clients.values():
                self._clients[udp_socket()] = sender
            way = next(back for back, client in self._clients.items() if client == sender)
            target = self._host
            self.bytes_up += len(data)
        else:
            way, target = self._front, self._clients[ready]
            self.bytes_down += len(data)
        faults, lots = self._faults, self._lots
        for _ in range(1 + (lots.random() < faults.duplicates)):
            if not self.is_down and lots.random() >= faults.loss:
                delay = faults.round_trip_ms / 2 + lots.uniform(-1, 1) * faults.jitter_ms
                due = time.monotonic() + delay / 1000
                heapq.heappush(self._queue, (due, next(self._order), way, data, target))
