"""Writes a report of how this machine's state differed from the host's."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec

from riftrune.engine.rollback.client_session import Desync
from riftrune.match.mode_specs import RULES_VERSION
from riftrune.match.setup import Setup
from riftrune.profile import reports

VERSION: Final = 1
_DIFFERENCE_KEYS: Final = "field", "here", "host"


def write_report(home: Path, setup: Setup, desync: Desync) -> Path | None:
    """Returns where it is, or None if the disk would not take it."""
    report = {
        "version": VERSION,
        "first_field": desync.differences[0].field if desync.differences else None,
        "noticed_tick": desync.noticed_tick,
        "compared_tick": desync.compared_tick,
        "differences": [
            dict(zip(_DIFFERENCE_KEYS, one, strict=True)) for one in desync.differences
        ],
        "rules": RULES_VERSION,
        "system": reports.system(),
        "setup": msgspec.to_builtins(setup),
    }
    with suppress(OSError):
        return reports.add(home, "desync", json.dumps(report, indent=2).encode() + b"\n")
    return None
