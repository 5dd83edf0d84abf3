"""The table of content sections, both core and declared by modes, and their released ids."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Final

from riftrune.content.stand_in_looks import enemy_with_look, move_with_look, weapon_with_look
from riftrune.registry import MODES, load_spec
from riftrune.sim.combat.stats import Stat
from riftrune.sim.definitions.catalog import DESCRIBED, NAMED, Section, ability_texts
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.definitions.devices import Device
from riftrune.sim.definitions.elements import ElementDef, Reaction, Surface
from riftrune.sim.definitions.moves import Ability, Move, NodeChoice, Spell, Weapon
from riftrune.sim.definitions.statuses import Status
from riftrune.sim.definitions.tiles import Layout, Symbol, TileKind

CORE_SECTIONS: Final[tuple[Section[Any], ...]] = (
    Section("stat", Stat, "stats", labels=NAMED),
    Section("status", Status, "statuses"),
    Section("tile", TileKind, "tiles"),
    Section("symbol", Symbol),
    Section("element", ElementDef, "elements", labels=DESCRIBED),
    Section("surface", Surface, "surfaces", most_added=32, labels=DESCRIBED),
    # A shot has one bit for each reaction.
    Section("reaction", Reaction, "reactions", most_added=32, labels=DESCRIBED),
    Section(
        "spell", Spell, "spells", id_space="moves", borrow_look=move_with_look, labels=DESCRIBED
    ),
    Section(
        "weapon",
        Weapon,
        "weapons",
        most_added=128,
        borrow_look=weapon_with_look,
        labels=(*DESCRIBED, "special_name"),
    ),
    Section("device", Device, "devices", most_added=64, labels=DESCRIBED),
    Section("node", NodeChoice, "nodes", labels=NAMED),
    # The view chooses the scenery of an arena that names no look.
    Section(
        "arena",
        Layout,
        "arenas",
        most_added=128,
        borrow_look=lambda arena, models: arena,
        labels=DESCRIBED,
    ),
    Section(
        "ability",
        Ability,
        "abilities",
        id_space="moves",
        borrow_look=move_with_look,
        more_texts=lambda one: ability_texts([one.id] if one.trigger == "ultimate" else []),
    ),
    Section("attack", Move, "attacks", id_space="moves", borrow_look=move_with_look),
    Section(
        "enemy",
        Enemy,
        "enemies",
        id_space="creatures",
        most_added=512,
        borrow_look=enemy_with_look,
        labels=DESCRIBED,
    ),
)


def all_sections() -> dict[str, Section[Any]]:
    """By name. Their order numbers the creatures, and is part of the content's digest."""
    declared = (section for mode in MODES for section in load_spec(mode, "spec").sections)
    return {section.name: section for section in (*CORE_SECTIONS, *declared)}


@cache
def released_ids() -> dict[str, frozenset[str]]:
    """The built-in ids that have been released, which a mod's author could know, by section."""
    listed = tomllib.loads(Path(__file__).with_name("released_ids.toml").read_text("utf-8"))
    return {key: frozenset(ids.split()) for key, ids in listed.items()}


def is_released(section: str, name: str) -> bool:
    return name in released_ids().get(section, ())
