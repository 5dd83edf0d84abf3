"""What a later release might bring, and the game as it would be with it."""

import copy
import re
import tomllib
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from riftrune.content import assets, loader, manifest, mods
from riftrune.content.checks import LARGEST_BONUS
from riftrune.content.entries import SourceFile
from riftrune.content.sections import released_ids

# Ahead of the built-in files, these move the numbers of all that rows and state refer to.
NEW_CONTENT = """
status.itch = { order = 0, frames = 60 }
tile.moss = { order = 0, flags = ["footing"] }
enemy.gnat = { order = 0, hp = 1, radius = 0.2 }
pickup.pebble = { order = 0, share = 0 }
[ability.sneeze]
order = 0
trigger = "timer"
cooldown_frames = 60
effects = [{ type = "heal", amount = 1 }]
"""


_NOT_RULES = manifest.SECTION, *assets.SECTIONS
_FIXED_KINDS = ("element",)
_NOT_IDS = (
    *("type", "kind", "stats", "chases", "aim", "gait", "travel", "trigger", "weight"),
    *("marker", "opens", "pays_at", "stand", "counter"),
)
# An entry of these kinds belongs to one of the same id.
_OWNERS = {"special": "room", "behaviour": "enemy", "encounter": "boss"}


def built_in_tables():
    """A copy of the built-in entries, by section and id, in their order."""
    tables = {}
    for source in loader.built_in_sources():
        for section, entries in source.tables.items():
            if section not in _NOT_RULES:
                tables.setdefault(section, {}).update(copy.deepcopy(entries))
    for section, entries in tables.items():
        ranks = {name: one.pop("order") for name, one in entries.items() if "order" in one}
        tables[section] = {name: entries[name] for name in sorted(ranks, key=ranks.get)} | entries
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
        if key in ("replaces", "skills", "hastens") and isinstance(value, dict):
            return {new.get(old, old): rename(one) for old, one in value.items()}
        if isinstance(value, dict):
            return {k: one if k in assets.KEYS else rename(one, k) for k, one in value.items()}
        if isinstance(value, list):
            return [rename(inner, key) for inner in value]
        return new.get(value, value) if key not in _NOT_IDS else value

    tables = rename(built_in_tables())
    return {
        kind: {name if kind == "stat" else new.get(name, name): one for name, one in table.items()}
        for kind, table in tables.items()
    }


@contextmanager
def next_release(tables):
    """While it lasts, these tables are the game's built-in content."""
    today = loader.built_in_catalog()
    sources = [
        SourceFile(own.file, {key: named for key, named in own.tables.items() if key in _NOT_RULES})
        for own in loader.built_in_sources()
    ]
    sources.append(SourceFile(str(loader.BUILT_IN / "next.toml"), tables))
    try:
        with patch.object(loader, "built_in_sources", lambda: sources):
            _forget_catalogs()
            yield loader.built_in_catalog()
    finally:
        _forget_catalogs()
        with patch.object(loader, "load_catalog", lambda _: today):  # others hold this one
            loader.built_in_catalog()


def released(tables):
    """While it lasts, the ids of these tables count as released, as today's will by then."""
    known = released_ids()
    ids = {kind: known.get(kind, frozenset()).union(table) for kind, table in tables.items()}
    return patch.dict(known, ids)


def _forget_catalogs():
    loader.built_in_catalog.cache_clear()
    mods.catalog_with.cache_clear()


# What a later release might do to whole kinds of content. Each takes the kinds to change.

SPELL = """
inherits = "mode_r"
motion = "↑←"
assist = "↖"
startup_frames = 6
cooldown_frames = 90
effects = [{ type = "projectile", speed = 600, range = 10, radius = 0.3, blow = { damage = 18 } }]
"""
_NUMBERS = {
    "levels": lambda n: max(1, n - 1),
    "most_alive": lambda n: 3,
    "scrap_per_scroll": lambda n: 1,
    "tier": lambda n: 1,
    **dict.fromkeys(("hp", "boss_hp", "damage", "base", "charges"), lambda n: 2 * n),
    "flat": lambda n: min(n + 1, LARGEST_BONUS),
    **dict.fromkeys(("cost", "at_least", "share", "chance", "attack", "shards"), lambda n: n + 1),
    **dict.fromkeys(("frames", "startup_frames", "cooldown_frames"), lambda n: n // 2 + 1),
    **dict.fromkeys(("recovery_frames", "lasts_frames"), lambda n: n // 2),
}
_SHORTENED = "nodes", "moves", "effects"


def with_additions(kinds):
    """One more entry of each kind, ahead of the others, so that all their numbers move."""
    tables = built_in_tables()
    for kind in (kind for kind in kinds if kind not in _FIXED_KINDS):
        name, entry = f"added_{kind}", copy.deepcopy(next(iter(tables[kind].values())))
        if kind == "spell":
            name, entry = "frost_bolt", tomllib.loads(SPELL)
        elif kind == "symbol":
            entry["char"] = "¤"
        elif kind == "prowess":
            name = "tavern"  # an entry is named after a creature, and this one has none
        elif owner := _OWNERS.get(kind):
            tables[owner][name] = copy.deepcopy(tables[owner][next(iter(tables[kind]))])
        tables[kind] = {name: entry, **tables[kind]}
    return tables


def reordered(kinds):
    tables = built_in_tables()
    return tables | {kind: dict(reversed(tables[kind].items())) for kind in kinds}


def with_removals(kinds):
    """Every id that the rules do not name themselves is gone.

    Of those that nothing refers to, every other one is deleted. The rest get new ids.
    """
    today = built_in_tables()
    gone = {name for kind in kinds for name in today[kind]} - _ids_in_the_rules()
    tables = renamed(gone - today["stat"].keys())  # the rules read every stat
    drawn = set("".join(arena.get("grid", "") for arena in tables["arena"].values()))
    text = repr(tables) + repr([n for n, one in tables["symbol"].items() if one["char"] in drawn])
    for kind in kinds:
        unused = [name for name in tables[kind] if text.count(repr(name)) == 1]
        for name in [name for name in unused if name.startswith("new_")][1::2]:
            del tables[kind][name]
    return tables


def rebalanced(kinds):
    """Other numbers, and the last of each list of nodes, moves or effects is gone."""

    def change(value, key=""):
        if isinstance(value, dict):
            kept = *assets.KEYS, "combos"
            return {k: one if k in kept else change(one, k) for k, one in value.items()}
        if isinstance(value, list) and key in _SHORTENED:
            return [change(inner) for inner in value[:-1] or value]
        if isinstance(value, list):
            return [change(inner) for inner in value]
        return _NUMBERS[key](value) if key in _NUMBERS and type(value) is int else value

    tables = built_in_tables()
    for kind in kinds:
        tables[kind] = {name: change(entry) for name, entry in tables[kind].items()}
    for name, encounter in tables["encounter"].items():
        own = [move["attack"] for move in tables["boss"][name]["moves"]]
        for phase in encounter["phases"]:
            phase["moves"] = [move for move in phase.get("moves", ()) if move in own]
    if "skill" in kinds:
        for skill in tables["skill"].values():
            if "inherits" not in skill:
                skill.setdefault("levels", 4)
    return tables


@cache
def _ids_in_the_rules():
    package = loader.BUILT_IN.parents[1]
    files = (file for part in ("sim", "modes") for file in (package / part).rglob("*.py"))
    return {word for file in files for word in re.findall(r'"(\w+)"', file.read_text("utf-8"))}
