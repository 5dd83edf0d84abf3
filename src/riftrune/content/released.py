"""The built-in ids that have been released, and that a mod's author could therefore know."""

import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path


@cache
def released_ids() -> dict[str, frozenset[str]]:
    """The released ids, by section. A section that is new since has none."""
    listed = tomllib.loads(Path(__file__).with_name("released_ids.toml").read_text("utf-8"))
    return defaultdict(frozenset, {key: frozenset(ids.split()) for key, ids in listed.items()})
