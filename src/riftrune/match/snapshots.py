"""Snapshots as compressed bytes for files and the network, validated when they are read."""

import zlib
from typing import Final

import msgspec
from msgspec import msgpack

from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import Snapshot, World

# The structs of a state, beside its rows.
MAX_STRUCT_BYTES: Final = 1 << 20


class BadSnapshotError(ValueError):
    pass


def pack(world: World) -> bytes:
    return packed(world.snapshot())


def packed(snapshot: Snapshot) -> bytes:
    return zlib.compress(msgpack.encode(snapshot), 1)


def unpack(world: World, packed: bytes) -> None:
    """Put `world` into a state from outside. If that is refused, `world` stays as it was."""
    before = world.snapshot()
    try:
        data = inflate(packed, world.buffer.nbytes + MAX_STRUCT_BYTES)
        world.restore(msgpack.decode(data, type=Snapshot))
        check_world(world)
    except (ValueError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        world.restore(before)
        raise BadSnapshotError(str(error)) from None


def inflate(packed: bytes, limit: int) -> bytes:
    """Raises ValueError for damaged data, and for more than `limit` bytes of it."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, limit + 1)
    except zlib.error as error:
        raise ValueError(f"damaged data ({error})") from None
    if len(data) > limit:
        raise ValueError(f"over {limit} bytes when unpacked")
    if not inflater.eof:
        raise ValueError("cut short")
    return data
