"""Lists the fields in which this machine's world differs from the host's, and writes a report."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final

import msgspec
import numpy as np
from msgspec import Struct, structs

from riftrune.engine.rollback.client_session import Desync
from riftrune.engine.rollback.simulation import Difference
from riftrune.match.mode_specs import RULES_VERSION
from riftrune.match.setup import Setup
from riftrune.profile import crash_reports
from riftrune.sim.serialization import stored_items
from riftrune.sim.world import World

VERSION: Final = 1
MOST_LISTED: Final = 20


def write_report(home: Path, setup: Setup, desync: Desync) -> Path | None:
    """Returns where it is, or None if the disk would not take it."""
    listed = [{"field": at, "here": own, "host": host} for at, own, host in desync.differences]
    report = {
        "version": VERSION,
        "first_field": desync.differences[0].field if desync.differences else None,
        "noticed_tick": desync.noticed_tick,
        "compared_tick": desync.compared_tick,
        "differences": listed,
        "rules": RULES_VERSION,
        "system": crash_reports.system(),
        "setup": msgspec.to_builtins(setup),
    }
    with suppress(OSError):
        return crash_reports.add(home, "desync", json.dumps(report, indent=2).encode() + b"\n")
    return None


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
