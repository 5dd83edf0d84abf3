"""Builds a catalog from folders of TOML files. A later folder adds to or overrides an earlier."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Final

from riftrune.content import bounds, checks, effects, gear_checks
from riftrune.content.entries import Entries, Source
from riftrune.content.likeness import (
    D,
    dress_card,
    dress_enemy,
    dress_move,
    dress_weapon,
    with_looks,
)
from riftrune.content.typed_file import read_toml
from riftrune.errors import BadInputError
from riftrune.sim.bosses import Boss, Haunt
from riftrune.sim.catalog import Catalog
from riftrune.sim.creatures import Enemy, Structure
from riftrune.sim.definitions import Ability, Layout, Move, Spell, Status, Symbol, TileKind, Weapon
from riftrune.sim.gear import Adventure, Boon, ItemKind, Prowess, Role
from riftrune.sim.perks import Card, Pacing, Pickup, Skill, Upgrade
from riftrune.sim.stats import Stat

BUILT_IN: Final = Path(__file__).parent / "data"
MAX_FILES: Final = 200
MAX_STATUSES: Final = 62  # a body's statuses are the bits of one integer

_EFFECT_TYPES: Final = effects  # importing them makes their tags known to the schema


@cache
def built_in_catalog() -> Catalog:
    return load_catalog([BUILT_IN])


def load_catalog(paths: Iterable[Path]) -> Catalog:
    """Read files, or folders of them, and check every entry."""
    below: list[Source] = []
    on_top: list[Source] = []
    for path in paths:
        if path == BUILT_IN:
            below, on_top = [*below, *on_top, *_built_in_sources()], []
        else:
            on_top += _sources_in(path)
    return _build(below, on_top) if below else _build(on_top, [])


def catalog_on_top(sources: Iterable[Source]) -> Catalog:
    return _build(_built_in_sources(), list(sources))


@cache
def _built_in_sources() -> list[Source]:
    return _sources_in(BUILT_IN)


def _sources_in(path: Path) -> list[Source]:
    return [Source(str(file), read_toml(file)) for file in _files_in(path)]


def _build(below: list[Source], on_top: list[Source]) -> Catalog:
    data = Entries()
    for source in below:
        data.add(source)
    if on_top:
        data.seal()
    for source in on_top:
        data.add(source)

    def dressed(
        section: str, dress: Callable[[D, list[D]], D], entries: dict[str, D]
    ) -> dict[str, D]:
        return with_looks(entries, data.built_in.get(section, entries), dress)

    symbols = data.decode("symbol", Symbol)
    checks.check_symbols(symbols.values(), data.place)
    catalog = Catalog(
        stats=data.decode("stat", Stat),
        statuses=data.decode("status", Status),
        tiles=data.decode("tile", TileKind),
        symbols=symbols,
        spells=dressed(
            "spell", dress_move, data.decode("spell", Spell, lambda *_: {"kind": "spell"})
        ),
        weapons=dressed("weapon", dress_weapon, data.decode("weapon", Weapon, data.take_attacks)),
        arenas=data.decode("arena", Layout),
        abilities=dressed(
            "ability", dress_move, data.decode("ability", Ability, lambda *_: {"kind": "ability"})
        ),
        attacks=dressed(
            "attack", dress_move, data.decode("attack", Move, lambda *_: {"kind": "attack"})
        ),
        enemies=dressed("enemy", dress_enemy, data.decode("enemy", Enemy)),
        bosses=data.decode("boss", Boss),
        structures=data.decode("structure", Structure),
        haunts=data.decode("haunt", Haunt),
        skills=data.decode("skill", Skill),
        upgrades=data.decode("upgrade", Upgrade),
        cards=dressed("card", dress_card, data.decode("card", Card)),
        pickups=data.decode("pickup", Pickup),
        pacings=data.decode("pacing", Pacing),
        roles=data.decode("role", Role, data.take_passive),
        items=data.decode("item", ItemKind),
        enchantments=data.decode("enchantment", Boon),
        glyphs=data.decode("glyph", Boon),
        prowess=data.decode("prowess", Prowess),
        adventures=data.decode("adventure", Adventure),
    )
    if len(catalog.statuses) > MAX_STATUSES:
        raise data.place("status", catalog.statuses[-1].id).error(f"over {MAX_STATUSES} statuses")
    bounds.check_bounds(catalog, data.place)
    checks.check_catalog(catalog, data.place)
    gear_checks.check_gear(catalog, data.sections["prowess"], data.place)
    catalog.digest, catalog.texts = data.digest(), data.texts
    return catalog


def known_ids(catalog: Catalog) -> dict[str, list[str]]:
    """The ids that a scenario may refer to."""
    return {
        "weapon": list(catalog.weapons),
        "arena": list(catalog.arenas),
        "enemy": list(catalog.enemies),
        "skill": list(catalog.skills),
        "upgrade": list(catalog.upgrades),
        "card": list(catalog.cards),
        "ultimate": catalog.ultimates,
        "haunt": list(catalog.haunts),
        "role": list(catalog.roles),
        "item": list(catalog.items),
    }


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(
        (file for file in path.rglob("*") if file.suffix.lower() == ".toml" and file.is_file()),
        key=lambda file: file.relative_to(path).parts,
    )
    if not 0 < len(files) <= MAX_FILES:
        raise BadInputError(f"{path}: expected 1 to {MAX_FILES} .toml files, found {len(files)}")
    return files
