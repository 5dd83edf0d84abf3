"""The game's version number, which stored files record."""

import re
from functools import cache


@cache
def own() -> str:
    from importlib.metadata import version  # late: it is slow to import

    return version("riftrune")


def is_later(release: str) -> bool:
    return _numbers_in(release) > _numbers_in(own())


def _numbers_in(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", release)[:3]]
