"""Reads the TOML files that people write by hand, in whatever form their editor saved them.

Curly quotes and the like, as word processors and web pages leave them, are repaired. Only the
syntax changes: comments, and the text inside strings, stay as they were typed.
"""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

import charset_normalizer

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.guards import read_within

MAX_BYTES: Final = 1 << 20
# The parser's time grows with the square of a dotted key's length.
MAX_KEY_PARTS: Final = 100

# The library tries `utf_16` only on a file with a byte order mark.
_ENCODINGS: Final = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
# At the library's default of 0.2, a map drawn in symbols is too chaotic to count as text.
_CHAOS_THRESHOLD: Final = 1.0
_LONE_DOT: Final = re.compile(r"(?<!\.)\.(?!\.)")
_DOUBLE_QUOTES: Final = '"“”„'
_SINGLE_QUOTES: Final = "'‘’‚"
_SPACES: Final = "\u00a0\u2009\u202f\u3000"
_INVISIBLE: Final = "\u200b\ufeff\x1a"
_LOOKALIKES: Final = str.maketrans(_SPACES + "−–", " " * len(_SPACES) + "--", _INVISIBLE)

# A quote ends a string only where a value or key can end, so an apostrophe does not.
_AT_END: Final = rf"(?=[ \t{_SPACES}{_INVISIBLE}]*+(?:[,\]}}#=.\n]|\Z))"
_INNER_QUOTATION: Final = r"“[^“”\n]*+”|„[^„“”\n]*+[“”]"
# Every opening quote matches something, so that the time stays linear in the length.
_TOKEN: Final = re.compile(
    rf"""
    (?P<comment>\#[^\n]*)
    | \"\"\"(?>\\.|.)*?(?:\"{{3,5}}|(?P<long_end>[{_DOUBLE_QUOTES}]{{3}}){_AT_END}|\Z)
    | '''.*?(?:'{{3,5}}|\Z)
    | (?:"(?:\\[^\n]|[^"\\\n])*+"|'[^'\n]*+'){_AT_END}
    | [{_DOUBLE_QUOTES}]{{3}}(?P<long>(?>\\.|.)*?)(?:[{_DOUBLE_QUOTES}]{{3}}{_AT_END}|\Z)
    | [{_DOUBLE_QUOTES}](?P<basic>(?>{_INNER_QUOTATION}|\\?[^\n])*?)[{_DOUBLE_QUOTES}]{_AT_END}
    | [{_SINGLE_QUOTES}](?P<literal>[^\n]*?)[{_SINGLE_QUOTES}]{_AT_END}
    | [{_DOUBLE_QUOTES}{_SINGLE_QUOTES}][^\n]*
    | (?P<flag>(?<![\w-])(?i:true|false)(?![\w-]))
    | (?P<lookalike>[{_SPACES}{_INVISIBLE}−–]+)
    """,
    re.VERBOSE | re.DOTALL,
)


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
    if (best := _best_match(data, _ENCODINGS)) is None:
        raise BadInputError(f"{source}: cannot be read as text; save it as UTF-8")
    return _with_plain_line_ends(str(best))


def decode_unicode(data: bytes) -> str:
    """Like `decode_text`, for text in any language, whose code page cannot be known.

    What is neither UTF-8 nor UTF-16 with a byte order mark comes out as U+FFFD.
    """
    best = _best_match(data, ["utf_8", "utf_16"])
    return _with_plain_line_ends(data.decode(errors="replace") if best is None else str(best))


def _best_match(data: bytes, encodings: list[str]) -> charset_normalizer.CharsetMatch | None:
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, threshold=_CHAOS_THRESHOLD
    )
    return matches.best()


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def repaired(text: str) -> str:
    """With plain quotes around strings, plain spaces and minus signs, and `true` in lower case."""
    return _TOKEN.sub(_standard_form, text)


def comments_in(text: str) -> list[str]:
    return [token[0].rstrip() for token in _TOKEN.finditer(text) if token["comment"]]


def _standard_form(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "flag":
            return token[0].lower()
        case "lookalike":
            return token[0].translate(_LOOKALIKES)
        case "long_end":
            return token[0][:-3] + '"""'
        case "long" if token.end("long") < token.end():
            return f'"""{_with_quotes_escaped(token["long"])}"""'
        case "basic":
            return f'"{_with_quotes_escaped(token["basic"])}"'
        case "literal":
            return '"' + re.sub(r'["\\]', r"\\\g<0>", token["literal"]) + '"'
    return token[0]


def _with_quotes_escaped(text: str) -> str:
    return re.sub(r'\\.|"', lambda found: '\\"' if found[0] == '"' else found[0], text)
