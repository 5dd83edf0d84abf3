"""What a later release might bring, and the game as it would be with it."""

import copy
import tomllib
from contextlib import contextmanager
from unittest.mock import patch

from riftrune.content import loader, mods
from riftrune.content.entries import Source

# Ahead of the built-in files, these move the numbers of all that rows and state refer to.
NEW_CONTENT = """
status.itch = { frames = 60 }
tile.moss = { flags = ["footing"] }
enemy.gnat = { hp = 1, radius = 0.2 }
pickup.pebble = { share = 0 }
[ability.sneeze]
trigger = "timer"
cooldown_frames = 60
effects = [{ type = "heal", amount = 1 }]
"""


def built_in_tables():
    """A copy of the built-in data, by section and id."""
    tables = {}
    for source in loader._built_in_sources():
        for section, entries in source.tables.items():
            tables.setdefault(section, {}).update(copy.deepcopy(entries))
    return tables


def changed(text):
    """The built-in data with the keys of some TOML set in it."""
    tables = built_in_tables()
    for section, entries in tomllib.loads(text).items():
        for name, values in entries.items():
            tables[section].setdefault(name, {}).update(values)
    return tables


def renamed(names):
    """The built-in data in which these ids are gone, and all that used them uses new ones."""
    new = {name: f"new_{name}" for name in names}

    def rename(value, key=""):
        if isinstance(value, dict):
            return {key: rename(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [rename(inner, key) for inner in value]
        return new.get(value, value) if key not in ("type", "kind", "stats") else value

    tables = rename(built_in_tables())
    return {
        kind: {name if kind == "stat" else new.get(name, name): one for name, one in table.items()}
        for kind, table in tables.items()
    }


@contextmanager
def next_release(tables):
    """While it lasts, these tables are the game's built-in content."""
    today = loader.built_in_catalog()
    sources = [Source(str(loader.BUILT_IN / "next.toml"), tables)]
    try:
        with patch.object(loader, "_built_in_sources", lambda: sources):
            _forget_catalogs()
            yield loader.built_in_catalog()
    finally:
        _forget_catalogs()
        with patch.object(loader, "load_catalog", lambda _: today):  # others hold this one
            loader.built_in_catalog()


def _forget_catalogs():
    loader.built_in_catalog.cache_clear()
    mods.catalog_with.cache_clear()
