"""Encrypts and authenticates any `Link` with the Noise protocol.

The listener first sends a preamble in clear. The caller then starts the XX handshake, which has
the preamble as its prologue and proves both keys. After it, each message carries its number, from
which the nonce is made, since datagrams get lost and reordered (Noise specification, 11.4).
"""

from typing import Any, Final

from cryptography.exceptions import InvalidTag
from noise.connection import Keypair, NoiseConnection
from noise.exceptions import NoiseValueError

from riftrune.engine.transport.identity import Identity, fingerprint_of
from riftrune.engine.transport.link import MAX_DATAGRAM_BYTES, Link, LinkEvent

NOISE_PROTOCOL: Final = b"Noise_XX_25519_ChaChaPoly_SHA256"
REPLAY_WINDOW: Final = 256  # a datagram that so many others have overtaken is dropped

_HANDSHAKE: Final = b"\xc1"  # starts no MessagePack value, so no message in clear either
_NUMBER_BYTES: Final = 4
_TAG_BYTES: Final = 16
_MAX_NOISE_BYTES: Final = 65535

MAX_PAYLOAD_BYTES: Final = MAX_DATAGRAM_BYTES - _NUMBER_BYTES - _TAG_BYTES  # of a datagram


class ReplayWindow:
    """Which datagram numbers are still new, as in RFC 6479."""

    def __init__(self) -> None:
        self._newest = 0
        self._seen = 0  # bit N stands for the number `_newest - N`

    def is_new(self, number: int) -> bool:
        age = self._newest - number
        return age < 0 or (age < REPLAY_WINDOW and not self._seen >> age & 1)

    def add(self, number: int) -> None:
        if number > self._newest:
            self._seen <<= min(number - self._newest, REPLAY_WINDOW)
            self._seen &= (1 << REPLAY_WINDOW) - 1
            self._newest = number
        self._seen |= 1 << self._newest - number


class SecureLink:
    """A `Link` with three more events.

    - "clear": a message that came before the handshake. Anybody may have written it.
    - "secured": the handshake is done. On the caller's side, its data is the listener's `terms`.
    - "altered": a reliable message was changed or removed, and nothing more will be read.
    """

    def __init__(self, transport: Link, identity: Identity) -> None:
        self.transport = transport
        self.address = transport.address
        self.is_local = transport.is_local
        self.overhead_bytes = transport.overhead_bytes + _NUMBER_BYTES + _TAG_BYTES
        self.peer_key = ""  # the other end's fingerprint, once it is proved
        self.session_id = b""  # the handshake's hash; it differs with a man in the middle
        self.refused_packets = 0
        self._identity = identity
        self._noise: Any = None
        self._terms: bytes | None = None
        self._is_broken = False
        self._sent = {True: 0, False: 0}  # by whether they are reliable
        self._next_reliable = 0
        self._window = ReplayWindow()

    @property
    def ping_ms(self) -> int:
        return self.transport.ping_ms

    def listen(self, preamble: bytes, terms: bytes) -> None:
        """`terms` are encrypted, but go to any caller."""
        self._begin(preamble, is_caller=False)
        self._terms = terms
        self.transport.send(preamble, reliable=True)

    def call(self, preamble: bytes) -> None:
        if self._noise:
            raise ValueError("a second preamble")
        self._begin(preamble, is_caller=True)
        self._write_handshake(b"")

    def send(self, data: bytes, reliable: bool) -> None:
        assert self.peer_key, "nothing is sent before the handshake"
        number, size = self._sent[reliable], _MAX_NOISE_BYTES - _TAG_BYTES
        pieces = [data[start : start + size] for start in range(0, len(data) or 1, size)]
        self._sent[reliable] += len(pieces)
        cipher, count = self._noise.noise_protocol.cipher_state_encrypt, _encode(len(pieces))
        sealed = [_encode(number)]
        for offset, piece in enumerate(pieces):
            cipher.set_nonce(_nonce(number + offset, reliable))
            sealed.append(cipher.encrypt_with_ad(count, piece))
        self.transport.send(b"".join(sealed), reliable)

    def receive(self) -> list[LinkEvent]:
        return [read for event in self.transport.receive() if (read := self._read(event))]

    def close(self) -> None:
        self.transport.close()

    def _read(self, event: LinkEvent) -> LinkEvent | None:
        if event.kind in ("opened", "closed"):
            return event
        if self._is_broken:
            return None
        if event.kind == "unreliable":
            return self._read_datagram(event.data)
        try:
            return (self._read_reliable if self.peer_key else self._read_handshake)(event.data)
        except (InvalidTag, NoiseValueError, ValueError):
            self._is_broken = True
            return LinkEvent("altered")

    def _read_datagram(self, data: bytes) -> LinkEvent | None:
        number = int.from_bytes(data[:_NUMBER_BYTES])
        if self.peer_key and len(data) <= MAX_DATAGRAM_BYTES and self._window.is_new(number):
            try:
                (payload,) = self._decrypt(data, number, reliable=False)
            except InvalidTag:
                pass
            else:
                self._window.add(number)
                return LinkEvent("unreliable", payload)
        self.refused_packets += 1
        return None

    def _read_reliable(self, data: bytes) -> LinkEvent | None:
        number = int.from_bytes(data[:_NUMBER_BYTES])
        pieces = self._decrypt(data, number, reliable=True)
        if number < self._next_reliable:
            self.refused_packets += 1
            return None
        if number > self._next_reliable:
            raise ValueError("a message is missing")
        self._next_reliable += len(pieces)
        return LinkEvent("reliable", b"".join(pieces))

    def _decrypt(self, data: bytes, number: int, reliable: bool) -> list[bytes]:
        """The count of pieces is authenticated with each, so that none can be cut off."""
        starts = range(_NUMBER_BYTES, max(len(data), _NUMBER_BYTES + 1), _MAX_NOISE_BYTES)
        cipher, count = self._noise.noise_protocol.cipher_state_decrypt, _encode(len(starts))
        pieces = []
        for offset, start in enumerate(starts):
            cipher.set_nonce(_nonce(number + offset, reliable))
            pieces.append(cipher.decrypt_with_ad(count, data[start : start + _MAX_NOISE_BYTES]))
        return pieces

    def _begin(self, preamble: bytes, is_caller: bool) -> None:
        noise = self._noise = NoiseConnection.from_name(NOISE_PROTOCOL)
        (noise.set_as_initiator if is_caller else noise.set_as_responder)()
        noise.set_keypair_from_private_bytes(Keypair.STATIC, self._identity.private_key)
        noise.set_prologue(preamble)
        noise.start_handshake()

    def _write_handshake(self, payload: bytes) -> None:
        self.transport.send(_HANDSHAKE + bytes(self._noise.write_message(payload)), reliable=True)

    def _read_handshake(self, data: bytes) -> LinkEvent | None:
        if not (self._noise and data.startswith(_HANDSHAKE)):
            return LinkEvent("clear", data)
        noise = self._noise
        state = noise.noise_protocol.handshake_state  # the library drops it with the last message
        payload = bytes(noise.read_message(data.removeprefix(_HANDSHAKE)))
        if not noise.handshake_finished:
            self._write_handshake(self._terms or b"")
        if not noise.handshake_finished:
            return None
        self.peer_key = fingerprint_of(state.rs.public_bytes)
        self.session_id = noise.get_handshake_hash()
        return LinkEvent("secured", payload)


def _encode(number: int) -> bytes:
    return number.to_bytes(_NUMBER_BYTES)


def _nonce(number: int, reliable: bool) -> int:
    return 2 * number + reliable
