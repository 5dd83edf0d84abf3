"""Language codes, such as `de` or `pt_br`."""

import re
from typing import Final

ENGLISH: Final = "en"

_CODE: Final = re.compile(r"[a-z]{2,3}(_[a-z0-9]{2,8})?")


def language_code(typed: str) -> str:
    """The code in its one spelling, or "" if it is none. `pt-BR` and `pt_BR.UTF-8` are `pt_br`."""
    code = typed.partition(".")[0].strip().lower().replace("-", "_")
    return code if _CODE.fullmatch(code) else ""


def with_parent(code: str) -> tuple[str, ...]:
    """The language, and then the one that it is a variant of."""
    return tuple(dict.fromkeys((code, code.partition("_")[0])))
