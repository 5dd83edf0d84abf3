"""Turns TOML as word processors and web pages leave it into standard TOML.

Only the syntax changes. Comments, and the text inside strings, stay as they were typed.
"""

import re
from typing import Final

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
