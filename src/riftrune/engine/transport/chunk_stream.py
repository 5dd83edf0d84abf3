"""Carries reliable messages over a byte stream, as chunks that each begin with their length."""

from typing import Final

from riftrune.engine.transport.rate_limiter import MAX_CHUNK_BYTES, RateLimiter, chunks_of

KEEP_ALIVE: Final = b"\0\0"  # an empty chunk

_LENGTH_BYTES: Final = 2


def to_stream(message: bytes) -> bytes:
    return b"".join(len(chunk).to_bytes(_LENGTH_BYTES) + chunk for chunk in chunks_of(message))


class ChunkReader:
    def __init__(self, limiter: RateLimiter) -> None:
        self._limiter = limiter
        self._unread = bytearray()

    def add(self, data: bytes, seconds: float) -> bool:
        """Hand each whole chunk to the limiter. Returns whether the sender kept to the limits."""
        unread = self._unread
        unread += data
        while len(unread) >= _LENGTH_BYTES:
            length = int.from_bytes(unread[:_LENGTH_BYTES])
            if length > MAX_CHUNK_BYTES:
                return False
            if len(unread) < (end := _LENGTH_BYTES + length):
                break
            chunk = bytes(unread[_LENGTH_BYTES:end])
            del unread[:end]
            limiter = self._limiter
            if not (
                limiter.add(chunk, True, seconds) if chunk else limiter.count_datagram(seconds)
            ):
                return False
        return True
