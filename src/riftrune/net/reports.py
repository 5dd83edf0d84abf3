"""Writes down how this machine's state differed from the host's."""

import json
import platform
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Final

import msgspec

from riftrune.match.kits import RULES_VERSION, Setup
from riftrune.match.rollback.follower import Desync

MOST_REPORTS: Final = 50


def write_report(home: Path, setup: Setup, desync: Desync) -> Path | None:
    """Returns where it is, or None if the disk would not take it."""
    report = {
        "version": 1,
        "first_field": desync.differences[0].field if desync.differences else None,
        "noticed_tick": desync.noticed_tick,
        "compared_tick": desync.compared_tick,
        "differences": [difference._asdict() for difference in desync.differences],
        "rules": RULES_VERSION,
        "system": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "setup": msgspec.to_builtins(setup),
    }
    folder = home / "reports"
    path = folder / f"desync_{datetime.now():%Y-%m-%d_%H-%M-%S_%f}.json"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for old in sorted(folder.glob("desync_*.json"))[: 1 - MOST_REPORTS]:
            old.unlink()
        path.write_text(json.dumps(report, indent=2) + "\n", "utf-8")
        return path
    return None
