"""An installation's key pair, and the fingerprint by which others know it."""

import hashlib
import secrets
from functools import cached_property
from typing import Annotated, Final

from msgspec import Meta

KEY_BYTES: Final = 32

# Empty where there is none. It is no secret: proving it takes the private key.
Fingerprint = Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")]


class Identity:
    """An X25519 key pair. Without a `private_key` it is a new one."""

    def __init__(self, private_key: bytes | None = None) -> None:
        self.private_key = private_key or secrets.token_bytes(KEY_BYTES)

    @cached_property
    def fingerprint(self) -> str:
        # Late: it is slow to import, and the main menu does not need it.
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

        public_key = X25519PrivateKey.from_private_bytes(self.private_key).public_key()
        return fingerprint_of(public_key.public_bytes_raw())


def fingerprint_of(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()[:32]


def readable(fingerprint: str) -> str:
    """Its first 80 bits, in groups that people can compare aloud."""
    return " ".join(fingerprint[start : start + 4] for start in range(0, 20, 4)).upper()
