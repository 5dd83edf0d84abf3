"""Names the fields in which two worlds of one match differ."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np
from msgspec import Struct, structs

from riftrune.engine.rollback.simulation import Difference
from riftrune.sim.serialization import stored_items
from riftrune.sim.world import World

MOST_LISTED: Final = 20


def differences(here: World, host: World) -> list[Difference]:
    """In the order of the state: the rows, the core's structs, the mode's. By stored names."""

    def each() -> Iterator[Difference]:
        for name, table in here.tables.items():
            other, fields = host.tables[name].words, table.stored.dtype.names
            for row, column in np.argwhere(table.words != other)[:MOST_LISTED].tolist():
                values = table.words[row, column], other[row, column]
                yield Difference(f"{name}[{row}].{fields[column]}", *map(str, values))
        yield from _within("state", here.state, host.state)
        yield from _within("mode", here.mode.state, host.mode.state)

    return list(islice(each(), MOST_LISTED))


def _within(path: str, here: object, host: object) -> Iterator[Difference]:
    if here == host:
        return
    if isinstance(here, Struct) and isinstance(host, type(here)):
        for (name, own), other in zip(stored_items(here), structs.astuple(host), strict=True):
            yield from _within(f"{path}.{name}", own, other)
    elif isinstance(here, list) and isinstance(host, list) and len(here) == len(host):
        for index, pair in enumerate(zip(here, host, strict=True)):
            yield from _within(f"{path}[{index}]", *pair)
    else:
        yield Difference(path, repr(here)[:200], repr(host)[:200])
