"""Each field of an observation is what its name says."""

import re
from pathlib import Path

import pytest
import xxhash
from pytest import approx
from support.duel import Duel, cast, foe, hero
from support.elements import CATALOG, charged

from riftrune.env import FIELDS, SURVIVAL_FIELDS, layout
from riftrune.env.observations import Observer
from riftrune.sim import spatial
from riftrune.sim.rows import FALLING


def seen(duel, player=0):
    world = duel.world
    row = Observer(world).observe()[player]
    return dict(zip(FIELDS, row.tolist(), strict=True))


def part(values, name):
    """Its fields that are not zero."""
    fields = (field.partition(".") for field, value in values.items() if value)
    return {key: values[f"{name}.{key}"] for owner, _, key in fields if owner == name}


def test_the_layout_never_changes_since_saved_policies_depend_on_it():
    first = FIELDS[:432], layout.UNITS[:432]
    assert xxhash.xxh3_64_hexdigest(repr(first).encode()) == "95489d1af8d77cb4"
    assert SURVIVAL_FIELDS[: len(FIELDS)] == FIELDS


def test_the_layout_names_only_content_that_exists():
    assert set(layout.SPELLS) <= set(CATALOG.spells)
    assert set(layout.ELEMENTS) <= set(CATALOG.elements)
    assert set(layout.SURFACES) <= set(CATALOG.surface_number)


def test_every_field_is_documented():
    page = (Path(__file__).parents[2] / "docs/modders/agents.md").read_text("utf-8")
    tables = layout.BODY | layout.FIGHTER | layout.SHOT | layout.ZONE | layout.ELEMENTAL
    tables |= layout.CLOCK | layout.ENEMY | layout.PICKUP | layout.SITE | layout.RUN | layout.CARD
    names = {re.sub(r"^(charge_|on_|in_)|\d+$", "", name) for name in tables} - {"code"}
    assert [name for name in {*names, *layout.SPELLS} if f"`{name}`" not in page] == []


def test_a_fighter_sees_itself_from_the_centre_and_foes_from_itself_nearest_first():
    duel = Duel(hero(weapon="staff"), foe(8), foe(3, aside=-4, weapon="claw", hp=40), ticks=1)
    values, fresh = seen(duel), {"present": 1, "magic": 1}
    centre = {"x": -1, "y": -1, "distance": 1.414, "toward_x": -0.707, "toward_y": -0.707}
    own = fresh | centre | {"face_x": 1, "health": 1, "staff": 1}
    assert part(values, "self") == approx(own, abs=1e-3)
    place = {"x": 0.3, "y": -0.4, "distance": 0.5, "toward_x": 0.6, "toward_y": -0.8}
    assert part(values, "foe0") == approx(fresh | place | {"face_x": -1, "health": 0.4, "claw": 1})
    assert (values["foe1.x"], part(values, "foe2")) == (approx(0.8), {})
    assert seen(duel, 1)["foe1.x"] == approx(-0.8)


def test_the_pad_shows_what_is_held_and_the_motion_so_far():
    values = seen(Duel(hero("R:12 R+down:3 R+right:3", options="strokes_move"), ticks=18))
    assert part(values, "pad") == {"right": 1, "R": 1, "stroke0_x": 1, "stroke1_y": 1}
    assert (values["self.mode_r"], values["self.mode_l"], values["self.speed_y"]) == (1, 0, 0)
    assert values["self.speed_x"] > 0.3 and values["self.magic"] < 1


def test_a_swing_shows_its_start_up_recovery_and_what_it_did():
    duel = Duel(hero("L+R:2 none:1 B:1"), foe(1.5), ticks=4)
    timing = ["foe0.startup", "foe0.recovery", "foe0.attack_cooldown"]
    assert [60 * seen(duel, 1)[field] for field in timing] == approx([5, 12, 26])
    values = seen(duel.until(9))
    assert (values["foe0.health"], values["foe0.locked"]) == approx((0.9, 1))
    assert values["foe0.hitstun"] > 0 == values["self.startup"]


def test_a_dodge_shows_as_invulnerable():
    values = seen(Duel(hero("A:1"), ticks=1))
    assert (values["self.invulnerable"], values["self.dodge_cooldown"]) == approx((1, 1))


def test_a_fighter_over_an_edge_is_falling_until_they_get_back():
    players = hero("right:10 none:20 A:1", at=(-3.2, 0)), hero(at=(-7, 0))
    duel = Duel(*players, arena="rift_canyon", ticks=15)
    assert not duel.body().traits & FALLING
    assert (seen(duel)["self.falling"], seen(duel, 1)["foe0.falling"]) == (1, 1)
    assert seen(duel, 1)["self.falling"] == seen(duel.until(70))["self.falling"] == 0


@pytest.mark.parametrize("element", CATALOG.elements)
def test_a_charged_shield_shows_as_an_ice_shield(element):
    values = seen(Duel(hero(charged(element, "ice_shield")), foe(8), ticks=60))
    assert (values["self.ice_shield"], values["self.parry"]) == (1, 0)


def test_darkness_shows_as_invisibility():
    duel = Duel(hero(charged("shadow", "earth_stomp")), foe(12), ticks=150)
    assert (duel.statuses(), seen(duel)["self.invisibility"]) == (["shrouded"], 1)


def test_only_a_foes_shot_is_shown_and_its_burn_follows():
    duel = Duel(hero(cast("fireball")), foe(6), ticks=35)
    shot = part(seen(duel, 1), "shot0")
    assert shot["speed_x"] == approx(520 / 32 / 10) and shot["x"] < 0 < shot["radius"]
    assert (part(seen(duel), "shot0"), seen(duel)["self.busy_slots"]) == ({}, approx(1 / 3))
    assert seen(duel.until(60), 1)["self.burn"] == 1


def test_a_telegraph_shows_its_shape_and_time_and_whose_it_is():
    duel = Duel(hero("X:1", weapon="cannon"), foe(5), ticks=2)
    zone = seen(duel, 1)
    mortar = CATALOG.weapons["cannon"].special
    left = (mortar.startup_frames + mortar.effects[0].delay_frames) / 60
    expected = {"x": 0.2, "radius": 0.175, "cone": 1, "time_left": left, "telegraph": 1, "own": 0}
    assert {key: zone[f"zone0.{key}"] for key in expected} == approx(expected)
    assert (seen(duel)["zone0.own"], zone["zone1.present"]) == (1, 0)


@pytest.mark.parametrize(("spell", "foes"), [("shadow_jump", 0), ("mirror_clone", 2)])
def test_the_invisible_are_not_shown_and_a_decoy_looks_like_its_owner(spell, foes):
    values = seen(Duel(hero(cast(spell), weapon="claw"), foe(8), ticks=50), 1)
    assert sum(values[f"foe{number}.claw"] for number in range(3)) == foes


def test_the_tiles_around_show_drops_walls_and_heights():
    edge = seen(Duel(hero(at=(-4.5, 0.5)), arena="rift_canyon", ticks=1))
    assert [edge[f"drop.{x},0"] for x in range(4)] == [0, 0, 1, 1]
    below = seen(Duel(hero(at=(-3.5, 0.5)), ticks=1))
    assert [below[f"height.{x},0"] for x in range(3)] == [0, 0.25, 0.5]
    corner = seen(Duel(hero(at=(-15.5, -15.5)), ticks=1))
    assert [corner[f"height.0,{y}"] for y in (-4, -1, 0)] == [1, 1, 0]


def test_a_spells_cooldown_and_the_clock_are_shown():
    duel = Duel(hero(cast("fireball")), foe(12), ticks=40)
    left = duel.world.state.fighters[0].slots[0].frames_left
    assert part(seen(duel), "cooldown") == approx({"fireball": left / 600})
    assert part(seen(duel, 1), "cooldown") == {}
    assert part(seen(duel), "clock") == approx({"elapsed": 40 / 3600, "calm": 40 / 3600})


def test_a_charge_and_a_held_heavy_attack_show_to_both_sides():
    duel = Duel(hero("Y:1 B:30"), foe(8), ticks=31)
    shown = f"charge_{duel.world.state.fighters[0].charge}"
    assert seen(duel)[f"self.{shown}"] == seen(duel, 1)[f"foe0.{shown}"] == 1
    assert seen(duel, 1)["foe0.heavy_held"] == approx(0.5)


def test_a_surface_shows_on_its_tile_and_under_whoever_stands_there():
    duel = Duel(hero(at=(-9.5, -9.5)), foe(2), ticks=1)
    tile = duel.world.tiles.at[spatial.tile_at(duel.world, duel.body(1).x, duel.body(1).y)]
    tile.surface, tile.surface_due = CATALOG.surface_number["flames"], 100
    assert part(seen(duel), "surface") == approx({"2,0": 1})
    assert (seen(duel)["foe0.on_flames"], seen(duel)["self.on_flames"]) == (1, 0)


def test_values_stay_within_the_limit():
    assert seen(Duel(hero(hp=5000), ticks=1))["self.health"] == layout.LIMIT
