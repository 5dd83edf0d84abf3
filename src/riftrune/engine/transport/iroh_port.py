"""A `Port` over iroh: QUIC that takes a direct path where it can, and a relay otherwise.

The host's key in iroh comes from the invite code, so a guest needs no discovery service. Whoever
has the code can therefore pose as the host here; the game's own handshake runs inside each link.
"""

import asyncio
import atexit
import sys
import threading
import time
from collections import deque
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, Final

import iroh

from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.engine.transport.iroh_link import CLOSE_TIMEOUT_SECONDS, IrohLink, first_of
from riftrune.engine.transport.rate_limiter import GUEST_LIMITS, HOST_LIMITS
from riftrune.engine.transport.relay_port import Path, RelayStatus

ANSWER_SECONDS: Final = 6  # for a relay or a host

_ALPN: Final = b"riftrune"
_RECEIVE_WINDOW_BYTES: Final = 1 << 20
_SWITCH_SECONDS: Final = 0.0005  # a packet waits this long for a busy game's thread, several times


def public_relays() -> list[str]:
    """The relays of iroh's makers. The list is built in, so nothing is contacted."""
    return iroh.RelayMode.default_mode().relay_map().urls()


class IrohPort:
    """A thread of its own serves it, so that a connection outlives a stalled window."""

    def __init__(self, code: InviteCode, relays: Sequence[str], listens: bool) -> None:
        self.relay_status: RelayStatus = "connecting"
        self._relays = list(relays)
        self._host_key = code.endpoint_key()
        self._links: list[IrohLink] = []
        self._accepted: deque[IrohLink] = deque()
        self._closed_bytes_sent = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._error: BaseException | None = None
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
        self._thread = threading.Thread(target=self._run, name="invite", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # a call that iroh completes during the exit would abort it
        if listens:
            self._loop.call_soon_threadsafe(self._start, self._listen())

    @property
    def bytes_sent(self) -> int:
        """Bytes of QUIC packets, without what a relay's connection adds."""
        return self._closed_bytes_sent + sum(link.bytes_sent for link in self._links)

    @property
    def paths(self) -> dict[str, Path]:
        return {link.address: path for link in self._links if (path := link.path)}

    def connect(self) -> IrohLink:
        link = IrohLink(self._loop, HOST_LIMITS, "invite")
        self._loop.call_soon_threadsafe(self._start, self._call(link))
        return link

    def accept(self) -> list[IrohLink]:
        return [self._accepted.popleft() for _ in range(len(self._accepted))]

    def begin_closing(self) -> None:
        for link in self._links:
            link.close()
        self._loop.call_soon_threadsafe(self._closing.set)

    def close(self) -> None:
        """Disconnect every link, waiting briefly for the peers, and leave the relay."""
        self.begin_closing()
        self._thread.join()
        atexit.unregister(self.close)

    def _run(self) -> None:
        # The loop is never closed, since iroh's threads may still wake a cancelled call on it.
        # `uniffi_set_event_loop` is only for callbacks. Without it, each call takes its own loop.
        self._loop.run_until_complete(self._run_until_closed())
        if self._error:
            raise self._error

    async def _run_until_closed(self) -> None:
        await self._closing.wait()
        deadline = time.monotonic() + CLOSE_TIMEOUT_SECONDS
        while self._links and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, job: Coroutine[Any, Any, None]) -> None:
        def forget(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                self._error = task.exception()
                self._closing.set()

        self._tasks.add(task := self._loop.create_task(job))
        task.add_done_callback(forget)

    async def _bind(self, listens: bool) -> iroh.Endpoint:
        builder = iroh.EndpointBuilder()  # type: ignore[no-untyped-call]
        builder.apply_minimal()  # the other presets publish addresses to the makers' DNS
        builder.relay_mode(iroh.RelayMode.custom_from_urls(self._relays))
        if listens:
            builder.secret_key(self._host_key)
            builder.alpns([_ALPN])
        return await builder.bind()

    async def _listen(self) -> None:
        try:
            endpoint = await self._bind(listens=True)
        except iroh.IrohError:
            self.relay_status = "unreachable"
            return
        try:
            await first_of(self._accept_calls(endpoint), self._watch_relay(endpoint))
        finally:
            await _close(endpoint)

    async def _watch_relay(self, endpoint: iroh.Endpoint) -> None:
        """iroh reconnects by itself."""
        while True:
            self.relay_status = await _relay_status(endpoint, ANSWER_SECONDS)
            await asyncio.sleep(1)

    async def _accept_calls(self, endpoint: iroh.Endpoint) -> None:
        while incoming := await endpoint.accept_next():
            if len(self._tasks) <= GUEST_LIMITS.connections:
                self._start(self._answer(incoming))
            else:
                with suppress(iroh.IrohError):
                    await incoming.refuse()

    async def _answer(self, incoming: iroh.Incoming) -> None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                connection = await (await incoming.accept()).connect()
                _limit(connection)
                stream = await connection.accept_bi()
        except (iroh.IrohError, TimeoutError):
            return
        link = IrohLink(self._loop, GUEST_LIMITS, f"invite:{connection.remote_id()}")
        self._accepted.append(link)
        await self._serve(link, connection, stream)

    async def _call(self, link: IrohLink) -> None:
        """Each call has a new endpoint, so that it takes no path or relay link that has died."""
        endpoint = None
        try:
            endpoint = await self._bind(listens=False)
            await self._call_from(endpoint, link)
        except (iroh.IrohError, TimeoutError):
            self.relay_status = await _relay_status(endpoint, 0.1) if endpoint else "unreachable"
            link.mark_closed()
        finally:
            if endpoint:
                await _close(endpoint)

    async def _call_from(self, endpoint: iroh.Endpoint, link: IrohLink) -> None:
        """The host is on the relay nearest to it, which the code does not name: all are asked."""
        host = iroh.SecretKey.from_bytes(self._host_key).public()
        answers: list[iroh.Connection] = []

        async def ask(relay: str) -> None:
            with suppress(iroh.IrohError):
                answers.append(await endpoint.connect(iroh.EndpointAddr(host, relay, []), _ALPN))
                return
            await asyncio.Future()  # another relay may still succeed

        async with asyncio.timeout(ANSWER_SECONDS):
            await first_of(*map(ask, self._relays), link.until_closing())
        if not answers:
            link.mark_closed()
            return
        connection, self.relay_status = answers[0], "connected"
        for spare in answers[1:]:
            spare.close(0, b"")
        _limit(connection)
        await self._serve(link, connection, await connection.open_bi())

    async def _serve(
        self, link: IrohLink, connection: iroh.Connection, stream: iroh.BiStream
    ) -> None:
        self._links = [*self._links, link]  # replaced whole, since the game's thread reads it
        try:
            await link.serve(connection, stream)
        finally:
            self._links = [each for each in self._links if each is not link]
            self._closed_bytes_sent += link.bytes_sent
            link.mark_closed()


async def _relay_status(endpoint: iroh.Endpoint, seconds: float) -> RelayStatus:
    try:
        await asyncio.wait_for(endpoint.online(), seconds)  # without a relay it never returns
    except TimeoutError:
        return "unreachable"
    return "connected"


def _limit(connection: iroh.Connection) -> None:
    """Bounds what iroh buffers for streams that nobody reads."""
    connection.set_max_concurrent_uni_streams(0)
    connection.set_max_concurrent_bi_streams(1)
    connection.set_receive_window(_RECEIVE_WINDOW_BYTES)


async def _close(endpoint: iroh.Endpoint) -> None:
    with suppress(iroh.IrohError, TimeoutError):
        await asyncio.wait_for(endpoint.close(), CLOSE_TIMEOUT_SECONDS)
