"""Proves by SPAKE2 that both ends of a `SecureLink` know a password, without revealing it.

The exchange is bound to the link's session. A man in the middle has two sessions, so the proofs
that he passes on fail, and each connection lets him try one password.
"""

import hmac
import unicodedata

from spake2 import SPAKE2_A, SPAKE2_B
from spake2.ed25519_basic import NotOnCurve
from spake2.spake2 import SPAKEError

_SHARE_BYTES = 33


class Pake:
    """Send `share`, `finish` with the other end's, and then exchange and check the proofs."""

    def __init__(self, password: str, session_id: bytes, is_caller: bool) -> None:
        typed = unicodedata.normalize("NFC", password).encode(errors="backslashreplace")
        side = SPAKE2_A if is_caller else SPAKE2_B
        self._spake = side(typed, idA=b"caller " + session_id, idB=b"listener " + session_id)
        self._is_caller = is_caller
        self._key = b""
        self.share: bytes = self._spake.start()

    @property
    def proof(self) -> bytes:
        return self._proof_of(self._is_caller)

    def finish(self, share: bytes) -> None:
        """Raises ValueError if that is no share."""
        if len(share) != _SHARE_BYTES:
            raise ValueError("not a share")
        try:
            self._key = self._spake.finish(share)
        except (SPAKEError, NotOnCurve, AssertionError):
            raise ValueError("not a share") from None

    def accepts(self, proof: bytes) -> bool:
        return hmac.compare_digest(proof, self._proof_of(not self._is_caller))

    def _proof_of(self, is_caller: bool) -> bytes:
        assert self._key
        return hmac.digest(self._key, b"caller" if is_caller else b"listener", "sha256")
