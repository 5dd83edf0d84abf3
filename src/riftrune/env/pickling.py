"""Pickles an episode's opponents without the content and the networks that they refer to.

It serves `copy.deepcopy` and `pickle` alone. No saved state passes through it.
"""

import io
import pickle
from functools import cache
from typing import Any

from riftrune.content.loader import built_in_catalog
from riftrune.env.options import EnvOptions
from riftrune.env.policy import Policy


@cache
def _content() -> tuple[object, ...]:
    catalog = built_in_catalog()
    entries = (entry for section in catalog.entries.values() for entry in section.values())
    return catalog, *catalog.moves, *catalog.effects, *entries


@cache
def _content_numbers() -> dict[int, int]:
    return {id(entry): number for number, entry in enumerate(_content())}


def dumps(value: object, options: EnvOptions) -> bytes:
    """Content is stored as a number from 0 up, and a policy as one from -1 down."""
    policies = (pair for pair in enumerate(options.opponents) if isinstance(pair[1], Policy))
    numbers, own = _content_numbers(), {id(policy): ~number for number, policy in policies}

    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: object) -> int | None:
            return numbers.get(id(thing), own.get(id(thing)))

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def loads(data: bytes, options: EnvOptions) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return _content()[number] if number >= 0 else options.opponents[~number]

    return Unpickler(io.BytesIO(data)).load()
