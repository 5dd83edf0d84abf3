"""Rollback with a toy game, which shows that it needs nothing but `Simulation`."""

import json
import zlib
from collections import deque

import pytest

from riftrune.engine.rollback.client_session import ClientSession
from riftrune.engine.rollback.host_session import HostSession
from riftrune.engine.rollback.packets import PacketCodec
from riftrune.engine.rollback.simulation import Difference, InputFormat
from riftrune.engine.rollback.sync_layer import SyncLayer

CODEC = PacketCodec([(0, 0xFF)])
LAST_TICK = 300
LATENCY_TICKS = 3


class Sums:
    """A world is the list [tick, the sum of seat 0's inputs, the sum of seat 1's]."""

    input_format = InputFormat(player_bits=0xFF, tap_bits=0)

    def seat_count(self, world):
        return 2

    def tick_of(self, world):
        return world[0]

    def step(self, world, inputs):
        world[:] = [total + gain for total, gain in zip(world, [1, *inputs], strict=True)]
        return ["end"] if self.is_over(world) else []

    def is_over(self, world):
        return world[0] >= LAST_TICK

    def snapshot(self, world):
        return tuple(world)

    def restore(self, world, snapshot):
        world[:] = snapshot

    def restore_packed(self, world, packed):
        world[:] = json.loads(packed)

    def checksum(self, world):
        return f"{zlib.crc32(str(world).encode()):08x}"

    def differences(self, here, host):
        return [
            Difference(str(i), str(here[i]), str(host[i])) for i in (1, 2) if here[i] != host[i]
        ]

    def is_final(self, event):
        return True

    def event_key(self, event):
        return event


@pytest.mark.parametrize("corrupted", [False, True])
def test_a_client_ends_with_the_hosts_world(corrupted):
    host = HostSession(Sums(), [0, 0, 0], [None, lambda world: world[0] // 9], lambda seat: len)
    sync = SyncLayer(Sums(), [0, 0, 0], [0, 0, 0])
    client = ClientSession(sync, [0], delay_frames=2)
    in_flight, acks, shown, desyncs = deque(), [0, 0], [], []
    for tick in range(LAST_TICK + 60):
        host.tick()
        in_flight.append(CODEC.encode_host(host.packet(1, acks, 60)))
        if len(in_flight) > LATENCY_TICKS:
            client.receive(CODEC.decode_host(in_flight.popleft()))
        if tick == 100:
            sync.confirmed[1] += corrupted
        shown += client.tick({0: lambda world: world[0] % 5}, ping_ms=100)
        if client.needs_snapshot:
            desyncs.append(client.resync(json.dumps(host.world).encode()))
        sent = CODEC.decode_client(CODEC.encode_client(client.packet(1)))
        acks = sent.acks
        host.add_remote_inputs(0, sent.runs[0])
    assert (sync.confirmed, shown, len(desyncs)) == (host.world, ["end"], corrupted)
    assert sync.rollbacks > 10 and host.is_held_by_person(0)
