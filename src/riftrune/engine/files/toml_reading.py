"""Reads the TOML files that people write by hand, in whatever form their editor saved them."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

import charset_normalizer

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.reading import read_within
from riftrune.engine.files.toml_repair import repaired

MAX_BYTES: Final = 1 << 20
# The parser's time grows with the square of a dotted key's length.
MAX_KEY_PARTS: Final = 100

# The library tries `utf_16` only on a file with a byte order mark.
_ENCODINGS: Final = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
# At the library's default of 0.2, the grid of an arena is too chaotic to count as text.
_CHAOS_THRESHOLD: Final = 1.0
_LONE_DOT: Final = re.compile(r"(?<!\.)\.(?!\.)")


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables. Fractions come as Decimal, so that no float ever reaches the game."""
    return parse_toml(decode_text(read_within(path, MAX_BYTES), str(path)), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(_LONE_DOT.findall(line)) > MAX_KEY_PARTS:
            raise BadInputError(f"{source}: line {number} is nested too deeply")
    try:
        try:
            return tomllib.loads(text, parse_float=Decimal)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(repaired(text), parse_float=Decimal)
    except RecursionError:
        raise BadInputError(f"{source}: is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        raise BadInputError(f"{source}: is not valid TOML: {error}") from None


def decode_text(data: bytes, source: str) -> str:
    """Text with plain line ends, from UTF-8, UTF-16 or Windows-1252. Raises BadInputError."""
    best = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_CHAOS_THRESHOLD
    ).best()
    if best is None:
        raise BadInputError(f"{source}: cannot be read as text; save it as UTF-8")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")
