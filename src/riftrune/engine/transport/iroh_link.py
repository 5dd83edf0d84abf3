"""A `Link` over one QUIC connection of iroh: a stream for reliable messages, and datagrams."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Final

import iroh

from riftrune.engine.transport.chunk_stream import KEEP_ALIVE, ChunkReader, to_stream
from riftrune.engine.transport.link import TIMEOUT_SECONDS, LinkEvent
from riftrune.engine.transport.rate_limiter import Limits, RateLimiter
from riftrune.engine.transport.relay_port import Path

CLOSE_TIMEOUT_SECONDS: Final = 1.0

_POLL_SECONDS: Final = 0.25
_KEEP_ALIVE_SECONDS: Final = 1.0
_READ_BYTES: Final = 16 << 10
# The binding copies what is sent byte by byte, with the interpreter's lock held. A long message
# therefore goes in pieces, with pauses in which the game's own thread runs freely.
_WRITE_BYTES: Final = 4 << 10
_WRITE_PAUSE_SECONDS: Final = 0.002


class IrohLink:
    """`serve` runs on the event loop. All else is called from the game's thread."""

    is_local = False
    overhead_bytes = 40  # QUIC's header and tag, and the acknowledgement that goes along

    def __init__(self, loop: asyncio.AbstractEventLoop, limits: Limits, address: str) -> None:
        self.address = address
        self.ping_ms = 0
        self.bytes_sent = 0
        self.path: Path | None = None  # while it is open
        self._loop = loop
        self._limiter = RateLimiter(limits)
        self._connection: iroh.Connection | None = None
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()  # None ends the stream
        self._closing = asyncio.Event()
        self._received_seconds = self._sent_seconds = 0.0
        # A call takes seconds, and gives up by itself: nobody should call again meanwhile.
        self._limiter.push(LinkEvent("opened"))

    def send(self, data: bytes, reliable: bool) -> None:
        if reliable:
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, to_stream(data))
        elif connection := self._connection:
            self._sent_seconds = time.monotonic()
            with suppress(iroh.IrohError):  # `serve` notices a closed connection
                connection.send_datagram(data)

    def receive(self) -> list[LinkEvent]:
        return self._limiter.take()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, None)
        self._loop.call_soon_threadsafe(self._closing.set)

    async def until_closing(self) -> None:
        await self._closing.wait()

    def mark_closed(self) -> None:
        self._connection = self.path = None
        self._limiter.push(LinkEvent("closed"))

    async def serve(self, connection: iroh.Connection, stream: iroh.BiStream) -> None:
        """Returns when either end has closed, the other is silent, or it has passed a limit."""
        self._connection, self._received_seconds = connection, time.monotonic()
        try:
            await first_of(
                self._read_stream(stream.recv()),
                self._read_datagrams(connection),
                self._write(stream.send()),
                self._poll(connection),
            )
        finally:
            self.bytes_sent = connection.stats().udp_tx_bytes
            connection.close(0, b"")

    async def _read_stream(self, stream: iroh.RecvStream) -> None:
        reader = ChunkReader(self._limiter)
        with suppress(iroh.IrohError):
            while data := await stream.read(_READ_BYTES):
                self._received_seconds = time.monotonic()
                if not reader.add(data, self._received_seconds):
                    return

    async def _read_datagrams(self, connection: iroh.Connection) -> None:
        with suppress(iroh.IrohError):
            while True:
                data = await connection.read_datagram()
                self._received_seconds = time.monotonic()
                if not self._limiter.add(data, False, self._received_seconds):
                    return
        await asyncio.Future()  # the stream may still hold the peer's last message

    async def _write(self, stream: iroh.SendStream) -> None:
        with suppress(iroh.IrohError):
            data: bytes | None = KEEP_ALIVE  # the peer learns of a stream by its first bytes
            while data is not None:
                for start in range(0, len(data), _WRITE_BYTES):
                    await asyncio.sleep(_WRITE_PAUSE_SECONDS if start else 0)
                    await stream.write_all(data[start : start + _WRITE_BYTES])
                data = await self._outgoing.get()
            await stream.finish()
        await asyncio.Future()  # closing now would discard what is on its way; the peer closes

    async def _poll(self, connection: iroh.Connection) -> None:
        """iroh's own timeout is 30 s, and its path callbacks can abort the process at exit."""
        while (now := time.monotonic()) - self._received_seconds < TIMEOUT_SECONDS:
            if path := next((each for each in connection.paths() if each.is_selected), None):
                self.path, self.ping_ms = "relayed" if path.is_relay else "direct", path.rtt_ms
            self.bytes_sent = connection.stats().udp_tx_bytes
            if self._closing.is_set():
                await asyncio.sleep(CLOSE_TIMEOUT_SECONDS)
                return
            if now - self._sent_seconds > _KEEP_ALIVE_SECONDS and self._outgoing.empty():
                self._sent_seconds = now
                self._outgoing.put_nowait(KEEP_ALIVE)
            await asyncio.sleep(_POLL_SECONDS)


async def first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run the jobs until one returns or raises, and cancel the others."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
