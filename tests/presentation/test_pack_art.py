"""Icons, figures, weapons, auras, scenery and biomes come from the packs, and from mods alike."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from support.survival_view_harness import STURDY, SurvivalViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import catalog_with
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import from_hex
from riftrune.presentation.asset_checks import asset_faults
from riftrune.presentation.creatures import sprite_sheet
from riftrune.presentation.creatures.library import PLAIN, figure_of, figures_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.figures.weapons import model_of, models_of
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.floor.scenery import sceneries_of
from riftrune.presentation.hud.icons import icons_of
from riftrune.sim.definitions.catalog import Asset, Mod

BASE = built_in_catalog()
MANUAL = Path(__file__).parents[2] / "docs" / "modders"
GREEN = from_hex("#40E080")


def modded(text):
    return catalog_with((Mod("mine", (("a.toml", text),)),))


@pytest.fixture(scope="module")
def examples():
    """The manual's examples, as one mod."""
    pages = [(MANUAL / f"{page}.md").read_text("utf-8") for page in ("icons", "figures", "scenery")]
    return modded("\n".join(re.findall(r"```toml\n(.*?)```", "".join(pages), re.DOTALL)))


def test_the_examples_of_the_manual_work(examples):
    assert asset_faults(examples) == []
    assert icons_of(examples)["card.crown"].color == from_hex("#FF8848")
    assert icons_of(examples)["item.flame_wand"].shapes == icons_of(BASE)["kind_wand"].shapes
    assert figure_of(examples, "moth").period == 24
    kraken = figure_of(examples, "kraken")
    assert (kraken.color, kraken.clips) == (GREEN, figure_of(BASE, "kraken").clips)
    assert len(model_of(examples, "staff").parts) == 4
    assert sceneries_of(examples)["arena.crucible"].orbit == 70
    biomes = biomes_of(examples)
    assert biomes.of_stage(0) is biomes.of_dungeon("cistern")
    assert biomes.of_stage(0).id == "swamp"


def test_a_skill_and_a_spell_with_one_id_have_an_icon_each():
    changed = icons_of(modded('skill.fireball.icon.marks = "dot 0 0 5"'))
    assert changed["skill.fireball"].shapes == (("dot", (0, 0, 5)),)
    assert changed["spell.fireball"].shapes == icons_of(BASE)["spell.fireball"].shapes


def test_a_boss_is_drawn_as_its_parent_and_has_a_stage_of_its_own():
    catalog = modded('[boss.squid]\ninherits = "kraken"\nwave = 15')
    assert figure_of(catalog, "squid") is figure_of(catalog, "kraken")
    stages = [biome.id for biome in biomes_of(BASE).of_stages()]
    assert [biome.id for biome in biomes_of(catalog).of_stages()] == [*stages[:2], *stages[1:]]


FIGURE = 'color = "#40E080"\nradius = 10\nparts.a.draw = "body dot 0 0 5"\n'
BAT = f"[enemy.bat.look]\n{FIGURE}"
BROKEN = [
    ('skill.aura.icon.marks = ["rign 0 0 5"]', "icon.marks[0]: unknown shape 'rign'; did you"),
    ('skill.aura.icon.marks = ["ring 0 0"]', "expected 'ring x y radius', found 2 numbers"),
    ('skill.aura.icon.marks = ["dot 0 0 nan"]', "nan is not from"),
    ('skill.aura.icon.marks = ["dot 0 0 500"]', "radius is 500, and may be from -20 to 20"),
    (f'skill.aura.icon.marks = ["line{" 1 2" * 99}"]', "has over 64 shapes"),
    ('card.crown.icon = "sword"', "unknown icon 'sword'; did you mean 'skill.sword'?"),
    ('icon.a = "b"\nicon.b = "a"', "goes in a circle"),
    (BAT + 'parts.b.draw = "bdy dot 0 0 1"', "parts.b.draw: 'bdy dot 0 0 1': unknown material"),
    (BAT + 'parts.b.draw = "body poly 0 0 1 0 2 0"', "has no height"),
    (BAT + 'parts.b.draw = "body limb 0 0 1 5 5"', "found 5 numbers"),
    (BAT + f'parts.b.draw = "body blob{" 1 2 3 4" * 20}"', "and may have 96"),
    (BAT + 'parts.b.draw = "body dot 0 0 700"', "reach too far for a radius of 10"),
    (BAT + f'parts.b.draw = "{"body glow 0 0 60;" * 9}"', "cover too much"),
    (BAT + 'parts.a.on = "a"', "parts.a.on: goes in a circle"),
    (BAT + 'parts.a.on = "head"', "parts.a.on: unknown part 'head'"),
    (BAT + 'parts.a.idel = "turn 5"', "unknown key 'idel'; did you mean 'idle'?"),
    (BAT + 'parts.a.idle = "trun 5"', "parts.a.idle: unknown channel 'trun'"),
    (BAT + "parts.a.copies = [30, 0, 0, 0, 2]", "can grow to over"),
    (BAT + "parts.a.copies = [30, 0, 0, 0, 1]\nparts.a.around = 30", "are over 160"),
    ('enemy.bat.look.color = "#40E080"', "enemy.bat.look: the key 'radius' is missing"),
    ('boss.golem.look = { inherits = "boss.golem", biome = "crpyt" }', "did you mean 'crypt'?"),
    ('haunt.crypt.look = { inherits = "crypt", litter = [] }', "expected 1 to 8 entries"),
    ('weapon.blade.look.parts = { form = "edge", start = [0, 0], span = 999 }', "from 0 to 30"),
    ('status.burn.look.aura = { shape = "glow", radius = 9000 }', "look.aura: covers over"),
    ('status.burn.look.aura = "flamse"', "unknown drawing 'flamse'"),
    (
        "arena.void_ring.look.pattern = [{ type = 'circle', radius = 99 }"
        + ", { type = 'mirror' }" * 99
        + "]",
        "look.pattern: has over 8,000 strokes",
    ),
]


def with_assets(text):
    """The base pack with these looks and icons. Loading a mod for each would take seconds."""
    assets = {kind: dict(named) for kind, named in BASE.assets.items()}
    for section, entries in tomllib.loads(text).items():
        for name, entry in entries.items():
            place = Place("a.toml").at(section, name)
            if section in assets:
                assets[section][name] = Asset(entry, place)
            for kind in () if section in assets else entry:
                assets[kind][f"{section}.{name}"] = Asset(entry[kind], place.at(kind))
    catalog = object.__new__(type(BASE))
    vars(catalog).update(vars(BASE), assets=assets)
    return catalog


@pytest.mark.parametrize(("text", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_broken_look_is_named_with_its_file_key_and_cause(text, cause):
    faults = [str(fault) for fault in asset_faults(with_assets(text))]
    assert faults and all(fault.startswith("a.toml: ") and cause in fault for fault in faults)


def test_a_broken_look_gets_a_plain_one_even_if_that_is_broken_too():
    catalog = modded("enemy.bat.look = 1\nlook.plain_creature = 2\nspell.meteor.icon = 3")
    portrait(canvas := Canvas(), 0, 0, 40, figure_of(catalog, "bat"))
    assert len(canvas) and figure_of(catalog, "bat").color == figures_of(BASE)[PLAIN].color
    assert icons_of(catalog)["spell.meteor"].shapes == icons_of(catalog)["fire"].shapes


def test_what_the_base_pack_lacks_is_a_fault():
    catalog = with_assets("")
    del catalog.assets["icon"]["spell.meteor"], catalog.assets["look"]["boss.golem"]
    faults = [*icons_of(catalog).faults(True), *figures_of(catalog).faults(["boss.golem"], True)]
    assert [str(fault) for fault in faults] == [
        "built-in: spell.meteor: has no icon",
        "built-in: boss.golem: has no look",
    ]


def test_shapes_may_be_typed_in_any_case_and_with_commas():
    typed = icons_of(with_assets('skill.aura.icon.Marks = ["  Line 0,0, \u22125,5 "]'))
    assert typed["skill.aura"].shapes == (("line", (0, 0, -5, 5)),)


def spoiled(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = spoiled(value[key], rng)
        return copy
    if isinstance(value, str) and " " in value and rng.random() < 0.8:
        words = value.split(" ")
        words[rng.randrange(len(words))] = rng.choice(["", "0", "-1", "700", "inf", "both", ";"])
        return " ".join(words)
    return rng.choice([0, -1, 1e30, 10**50, "", "x", [], [[]], {}, {"a": {}}, True])


def test_a_spoiled_look_is_read_or_refused():
    rng, catalog = Random(1), with_assets("")
    subjects = [
        (figures_of(catalog), "look", "enemy.slime"),
        (figures_of(catalog), "look", "enemy.turret"),
        (models_of(catalog), "look", "weapon.claw"),
        (status_looks_of(catalog), "look", "status.slow"),
        (sceneries_of(catalog), "look", "arena.crucible"),
        (biomes_of(catalog)._reader, "look", "heath"),
        (icons_of(catalog)._reader, "icon", "skill.aura"),
    ]
    for reader, kind, address in subjects * 40:
        value, place = BASE.assets[kind][address]
        with suppress(PlacedError):
            reader.read(Asset(spoiled(value, rng), place))


def horde(count):
    look = '{ inherits = "enemy.bat", color = "#40E0%02X" }'
    return modded(
        "".join(f'enemy.e{n} = {{ inherits = "bat", look = {look % n} }}\n' for n in range(count))
    )


def test_an_enemy_past_those_baked_ahead_is_baked_when_it_shows():
    catalog = horde(sprite_sheet.BAKED_AHEAD)
    last, sheet = len(catalog.enemies) - 1, sprite_sheet.sheet_of(catalog)
    cells = len(sheet.cells)
    assert sheet.first_cells[last] == 0
    with patch("support.survival_view_harness.built_in_catalog", lambda: catalog):
        rules = {"spawns": False, "enemies": {list(catalog.enemies)[last]: 20}}
        run = SurvivalViewHarness(STURDY, rules=rules)
    run.run(60)
    run.frame()
    assert (sheet.first_cells[last], len(sheet.cells)) == (cells, cells + sprite_sheet.FRAMES)


def test_a_full_sheet_makes_room_but_not_on_every_frame():
    with patch.multiple(sprite_sheet, BAKED_AHEAD=2, MOST_BAKED=2):
        sheet = sprite_sheet.CrowdSheet(BASE)
        sheet.show(0, np.array([5, 6]))
        assert sheet.first_cells.nonzero()[0].tolist() == [5, 6]
        layer = sheet.layer
        sheet.show(1, np.array([7]))
        assert sheet.layer is layer
        sheet.show(1000, np.array([7]))
        assert sheet.first_cells.nonzero()[0].tolist() == [7]
