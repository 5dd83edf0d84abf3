"""Invite codes: 16 characters of Crockford's Base32 that hold a secret and a checksum."""

import base64
import binascii
import hashlib
import re
import secrets
import unicodedata
from typing import Final, NamedTuple

from riftrune.engine.errors import BadInputError

ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH: Final = 16
SECRET_BITS: Final = 63
MAX_TYPED_LENGTH: Final = 200

_GROUP: Final = 4
_BASE32: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
# Letters that the alphabet leaves out, and Cyrillic ones, count as those that they look like.
_LOOKALIKES: Final = str.maketrans("OILUАВЕЗКМНОРСТУХ", "011VABE3KMH0PCTYX")
_PREFIX: Final = re.compile(r"^\W*invite\b", re.IGNORECASE)  # as `host --invite` prints it
_FOUR_GROUPS: Final = re.compile(r"[^\W_]{4}([\W_][^\W_]{4}){3}")
_MISTAKES: Final = {
    "character": "an invite code has only Latin letters and digits, and no {character!r}",
    "length": "an invite code has {length} letters and digits, and this has {typed}",
    "place": "this invite code is mistyped; check character {place}, the {character}",
    "checksum": "this invite code is mistyped; check it character by character",
}


class MistypedCodeError(BadInputError):
    """`mistake` is the key of a translated message, and `values` fill its placeholders."""

    def __init__(self, text: str, mistake: str, **values: object) -> None:
        super().__init__(f"{text[:40]!r}: {_MISTAKES[mistake].format(**values)}")
        self.mistake = mistake
        self.values = values


class InviteCode(NamedTuple):
    secret: int
    has_own_relay: bool  # or else the host is on one of the public relays

    def __str__(self) -> str:
        data = (self.secret << 1 | self.has_own_relay).to_bytes(8)
        text = base64.b32encode(data + _checksum(data)).decode()
        return grouped(text.translate(str.maketrans(_BASE32, ALPHABET)))

    def endpoint_key(self) -> bytes:
        """The host's secret key in iroh. A relay sees the public half, so a guess must be slow."""
        salt = b"riftrune invite endpoint"
        return hashlib.scrypt(self.secret.to_bytes(8), salt=salt, n=1 << 14, r=8, p=1, dklen=32)


def new_code(has_own_relay: bool) -> InviteCode:
    return InviteCode(secrets.randbits(SECRET_BITS), has_own_relay)


def grouped(characters: str) -> str:
    return "-".join(characters[at : at + _GROUP] for at in range(0, len(characters), _GROUP))


def characters_of(typed: str) -> str:
    """The letters and digits in a text, as a code spells them."""
    text = _PREFIX.sub("", unicodedata.normalize("NFKC", typed[:MAX_TYPED_LENGTH]))
    return "".join(filter(str.isalnum, text)).upper().translate(_LOOKALIKES)


def parse_code(typed: str) -> InviteCode:
    """Letter case, spaces and punctuation are ignored. Raises `MistypedCodeError`."""
    characters = characters_of(typed)
    if foreign := [each for each in characters if each not in ALPHABET]:
        raise MistypedCodeError(typed, "character", character=foreign[0])
    if len(characters) != CODE_LENGTH:
        raise MistypedCodeError(typed, "length", length=CODE_LENGTH, typed=len(characters))
    if code := _decode(characters):
        return code
    if (at := wrong_place(characters)) is None:
        raise MistypedCodeError(typed, "checksum")
    raise MistypedCodeError(typed, "place", place=at + 1, character=characters[at])


def wrong_place(characters: str) -> int | None:
    """The index of the one character that keeps these from being a code, if there is just one."""
    places = [
        at
        for at in range(CODE_LENGTH)
        if any(as_code(characters[:at] + other + characters[at + 1 :]) for other in ALPHABET)
    ]
    return places[0] if len(places) == 1 else None


def as_code(typed: str) -> InviteCode | None:
    characters = characters_of(typed)
    is_whole = len(characters) == CODE_LENGTH and set(characters) <= set(ALPHABET)
    return _decode(characters) if is_whole else None


def find_code(message: str) -> InviteCode | None:
    """The code in a pasted message, if it stands there in its four groups."""
    found = re.finditer(rf"\b(?=({_FOUR_GROUPS.pattern})\b)", message[: 4 * MAX_TYPED_LENGTH])
    return next(filter(None, (as_code(each[1]) for each in found)), None)


def is_meant_as_code(typed: str) -> bool:
    """Whether a text is a code, or has a code's form and not that of a computer's name."""
    text = typed.strip()
    if re.search(r":\s*\d+/?$|://|\w\.\w", text):  # a port, a scheme or a domain
        return bool(_FOUR_GROUPS.fullmatch(text) and as_code(text))
    return bool(as_code(text) or _FOUR_GROUPS.fullmatch(text) or len(text.split()) > 1)


def could_be_code(typed: str) -> bool:
    """Whether a name that no computer has may be a code, with a character too few or too many."""
    return not re.search(r"[.:]", typed) and abs(len(characters_of(typed)) - CODE_LENGTH) <= _GROUP


def _decode(characters: str) -> InviteCode | None:
    data = base64.b32decode(characters.translate(str.maketrans(ALPHABET, _BASE32)))
    number = int.from_bytes(data[:8])
    return InviteCode(number >> 1, bool(number & 1)) if data[8:] == _checksum(data[:8]) else None


def _checksum(data: bytes) -> bytes:
    """CRC-16, which finds every mistake within three neighbouring characters."""
    return binascii.crc_hqx(data, 0xFFFF).to_bytes(2)
