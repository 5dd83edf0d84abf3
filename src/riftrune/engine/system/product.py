"""The name and the release of the game that the engine runs. The game calls `declare` first."""

import re
from functools import cache

name = ""  # as people read it
slug = ""  # of its Python distribution, its folders and its desktop entry
home_variable = cache_variable = ""  # the environment variables that move those folders


def declare(product_name: str, home: str, cache: str) -> None:
    global name, slug, home_variable, cache_variable
    name, slug, home_variable, cache_variable = product_name, product_name.lower(), home, cache


@cache
def release() -> str:
    """The version number, which stored files record."""
    from importlib.metadata import version  # late: it is slow to import

    return version(slug)


def is_later(other_release: str) -> bool:
    return _numbers_in(other_release) > _numbers_in(release())


def _numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", text)[:3]]
