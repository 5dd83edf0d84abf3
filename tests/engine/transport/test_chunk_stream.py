"""Reliable messages on a byte stream, as iroh's links carry them."""

from random import Random

from support import fuzz

from riftrune.engine.transport.chunk_stream import KEEP_ALIVE, ChunkReader, to_stream
from riftrune.engine.transport.rate_limiter import GUEST_LIMITS, HOST_LIMITS, RateLimiter


def reader_with(limits):
    limiter = RateLimiter(limits)
    return ChunkReader(limiter), limiter


def test_messages_arrive_whole_however_the_stream_is_cut():
    lots = Random(1)
    messages = [lots.randbytes(size) for size in (1, 1099, 1100, 1101, 50_000, 2)]
    stream = KEEP_ALIVE.join(map(to_stream, messages))
    reader, limiter = reader_with(HOST_LIMITS)
    while stream:
        cut = lots.choice([1, 2, 3, 700, 5000])
        assert reader.add(stream[:cut], 100)
        stream = stream[cut:]
    assert [event.data for event in limiter.take()] == messages


def test_a_spoiled_stream_is_refused_or_gives_messages_within_the_limit():
    lots = Random(2)
    stream = KEEP_ALIVE.join(to_stream(lots.randbytes(size)) for size in (5, 3000, 40, 4000))
    for _ in fuzz.cases(300):
        reader, limiter = reader_with(GUEST_LIMITS)
        reader.add(fuzz.spoiled_bytes(lots, stream), 100)
        assert all(len(event.data) <= GUEST_LIMITS.message_bytes for event in limiter.take())


def test_a_guest_that_passes_a_limit_is_refused():
    too_long = to_stream(bytes(GUEST_LIMITS.message_bytes + 1))
    for stream in (b"\xff\xff", too_long, to_stream(b"x") * 1000, KEEP_ALIVE * 10_000):
        assert not reader_with(GUEST_LIMITS)[0].add(stream, 100)
