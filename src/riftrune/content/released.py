"""The built-in ids that a mod's author could know. All others came after the mod was written."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def released_ids() -> dict[str, frozenset[str]]:
    """By section."""
    listed = tomllib.loads(Path(__file__).with_name("released_ids.toml").read_text("utf-8"))
    return {section: frozenset(names.split()) for section, names in listed.items()}
