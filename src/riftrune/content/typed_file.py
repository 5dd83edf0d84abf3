"""Reads the TOML files that people type, in whatever form their editor saved them."""

import codecs
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from riftrune.errors import BadInputError
from riftrune.files import read_within

MAX_BYTES: Final = 1 << 20
# The parser's time grows with the square of a dotted key's length.
MAX_KEY_PARTS: Final = 100

_BYTE_ORDER_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of plain quotes, spaces and minus signs.
_LOOKALIKES: Final = str.maketrans("“”„‘’\u00a0\u202f−–", '"""\'\'  --', "\u200b\ufeff\x1a")
_LONE_DOT: Final = re.compile(r"(?<!\.)\.(?!\.)")
_FLAG_IN_ANY_CASE: Final = re.compile(r"=[ \t]*(true|false)(?=[ \t]*(#|$))", re.I | re.MULTILINE)


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables. Fractions come as Decimal, so that no float ever reaches the game."""
    return parse_toml(decode_text(read_within(path, MAX_BYTES)), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(_LONE_DOT.findall(line)) > MAX_KEY_PARTS:
            raise BadInputError(f"{source}: line {number} is nested too deeply")
    try:
        try:
            return tomllib.loads(text, parse_float=Decimal)
        except tomllib.TOMLDecodeError:
            plain = _FLAG_IN_ANY_CASE.sub(lambda flag: flag[0].lower(), text.translate(_LOOKALIKES))
            return tomllib.loads(plain, parse_float=Decimal)
    except RecursionError:
        raise BadInputError(f"{source}: is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        raise BadInputError(f"{source}: is not valid TOML: {error}") from None


def decode_text(data: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data[:1] == b"\0" else "utf-8-sig"
