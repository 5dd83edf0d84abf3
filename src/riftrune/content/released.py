"""The built-in ids that have been released, and that a mod's author could therefore know."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def released_ids() -> dict[str, frozenset[str]]:
    """The released ids, by section."""
    listed = tomllib.loads(Path(__file__).with_name("released_ids.toml").read_text("utf-8"))
    return {section: frozenset(names.split()) for section, names in listed.items()}
