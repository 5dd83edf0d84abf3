"""What sets each skill and each evolution apart."""

from itertools import product

import pytest
from pytest import approx
from support.duel import cast, timed
from support.survival_harness import (
    CATALOG,
    HOTBAR,
    SurvivalHarness,
    pixels_per_second,
    survivor,
    tough,
)

from riftrune.match import snapshots
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.view.skill_text import skill_lines
from riftrune.modes.survival.rules import party
from riftrune.presentation.style import plain_style
from riftrune.profile.settings import Settings
from riftrune.sim import buttons, events, spatial, terrain
from riftrune.sim.combat import health, statuses
from riftrune.sim.elements import surfaces
from riftrune.sim.rows import FOOTING, NOBODY
from riftrune.sim.units import FPS, ONE

ALL_SKILLS = CATALOG[SKILLS]
# How each is set off. Those that need no button have none.
SCRIPTS = dict.fromkeys(("teleport", "chain_lightning", "trap", "gas_cloud"), "Y+right:1")
SCRIPTS |= {"sword": "B:1", "fireball": "B:1", "aura": "", "boomerang": "", "thorns": ""}


COVERED = set()


def sets_apart(*skills):
    """Marks the test of what only these skills do."""
    COVERED.update(skills)
    return lambda test: test


def test_every_skill_and_evolution_has_a_test_of_what_sets_it_apart():
    assert set(ALL_SKILLS) == COVERED


def flat(skill, level=1):
    return ALL_SKILLS[skill].modifiers[0].flat * level / ONE


def among_dummies(skills, base):
    """Plays a skill in a grid of dummies. Returns the game and how many of them it hurt."""
    actives = [name for name in ("teleport", "trap") if name != base][:1]
    held = dict.fromkeys(actives if "Y" in SCRIPTS[base] else (), 1) | skills
    game = SurvivalHarness(tough(SCRIPTS[base], skills=held))
    grid = [game.dummy(x + 0.75, y) for x in range(-7, 11) for y in range(-7, 8)]
    game.play(40)
    return game, [row for row in grid if game.lost(row)]


def test_the_eleven_skills_have_five_levels():
    assert [ALL_SKILLS[name].levels for name in (*SCRIPTS, "lifesteal", "shield")] == [5] * 11


@pytest.mark.parametrize("skill", SCRIPTS)
def test_each_level_of_a_skill_deals_more(skill):
    (ability,) = ALL_SKILLS[skill].abilities
    dealt = [among_dummies({skill: level}, skill)[0].dealt(ability) for level in range(1, 6)]
    assert dealt[0] > 0
    assert dealt == sorted(set(dealt))


@pytest.mark.parametrize("skills", [{}, {"sword": 1}], ids=["plain", "sword"])
@sets_apart("sword")
def test_the_sword_leaves_a_trail_ahead_that_hurts_beyond_the_blade(skills):
    game = SurvivalHarness(tough("B:1", skills=skills))
    ahead, behind = game.dummy(1.5, 2.7), game.dummy(-2.5)
    assert (game.play(40).lost(ahead) > 0, game.lost(behind)) == (bool(skills), 0)


@pytest.mark.parametrize("level", [1, 3, 5])
@sets_apart("fireball")
def test_a_swing_throws_a_fireball_for_each_level(level):
    game = SurvivalHarness(survivor("B:1", skills={"fireball": level}))
    assert game.play(3).world.state.shot_count == level


def test_the_right_mouse_button_throws_the_fireball_at_the_pointer_without_a_swing():
    bits = buttons.with_shortcut(buttons.aim_bits(buttons.AIM_STEPS // 4), buttons.SIDEARM)
    game = SurvivalHarness(survivor(lambda world: bits))
    below = game.dummy(-0.5, 6)
    assert (game.play(30).lost(below) > 0, game.all(events.Swing)) == (True, [])


@sets_apart("teleport")
def test_teleport_jumps_a_wall_and_hurts_those_left_behind():
    game = SurvivalHarness(tough("Y+up:1", skills={"teleport": 1}))
    game.wall(3.5, -3, 3)
    left_behind = game.dummy(-1.5)
    assert (game.play(2).at()[0] > 5, game.lost(left_behind) > 0) == (True, True)


@pytest.mark.parametrize(
    "script", ["down:5 Y+down+up:1", "down:5 Y:3 Y+up:1", "down:5 none:9 Y+up:1"]
)
def test_teleport_goes_the_way_that_one_walked_and_not_the_way_of_its_slot(script):
    assert SurvivalHarness(survivor(script, skills={"teleport": 1})).play(20).at() == approx(
        (0, 6.5), abs=1
    )


@sets_apart("chain_lightning")
def test_chain_lightning_leaps_from_foe_to_foe_and_stuns_but_waits_for_a_target():
    game = SurvivalHarness(tough("Y+up:1 none:20 Y+up:1", skills={"chain_lightning": 1}))
    assert game.play(10).used() == []
    first, second, third, apart = (game.dummy(*at) for at in ((4, 0), (7, 0), (7, 3), (-8, 0)))
    game.play(15)
    assert game.lost(first) == 2 * game.lost(second) == 2 * game.lost(third) > 0
    assert (game.statuses(third), game.lost(apart)) == (["stun"], 0)


@sets_apart("trap")
def test_a_trap_waits_for_a_foe_and_then_roots_all_near():
    game = SurvivalHarness(tough("Y+up:1 left:60", skills={"trap": 1})).play(200)
    assert len(game.world.state.zones) == 1
    spiders = [game.put("spider", x, hp=1000) for x in (3, 4.5)]
    game.play_until(lambda: not game.world.state.zones).play(2)
    assert [game.statuses(row) for row in spiders] == [["root"]] * 2
    before = game.places().tolist()
    assert game.play(60).places().tolist() == before


@sets_apart("gas_cloud")
def test_a_gas_cloud_stays_and_poisons_whoever_comes_later():
    game = SurvivalHarness(tough("Y+up:1", skills={"gas_cloud": 1})).play(100)
    (cloud,) = game.world.state.zones
    late = game.dummy(*game.in_tiles((cloud.shape.x, cloud.shape.y)))
    assert game.play(90).statuses(late) == ["poison"]
    assert game.lost(late) == approx(game.dealt("gas_cloud") + game.dealt("poison"))
    assert min(game.dealt("gas_cloud"), game.dealt("poison")) > 0


@sets_apart("aura")
def test_an_aura_hurts_all_round_by_itself_and_goes_along():
    game = SurvivalHarness(tough("none:60 right:60", skills={"aura": 1}))
    behind, ahead = game.dummy(-1.8), game.dummy(8, 1.5)
    assert (game.play(60).lost(behind) > 0, game.lost(ahead)) == (True, 0)
    assert game.play(90).lost(ahead) > 0


@sets_apart("boomerang")
def test_a_boomerang_flies_at_a_foe_by_itself_and_comes_back():
    game = SurvivalHarness(tough(skills={"boomerang": 1}))
    foe, shot = game.dummy(0, 4), game.world.shots.at[0]
    game.play(1)
    path = [at for at in game.trace(120, lambda: shot.id and game.in_tiles((shot.x, shot.y))) if at]
    assert (game.lost(foe) > 0, max(y for _, y in path) > 4) == (True, True)
    assert (len(path) < 120, path[-1]) == (True, approx((0, 0), abs=1.2))


@sets_apart("thorns")
def test_thorns_strike_back_only_when_one_is_hurt():
    game = SurvivalHarness(tough(skills={"thorns": 1}))
    bystander = game.dummy(-2)
    assert game.play(60).lost(bystander) == 0
    game.put("spider", 1)
    assert game.play(40).lost(bystander) > 0


@sets_apart("lifesteal")
def test_lifesteal_heals_a_share_of_the_damage_dealt():
    game = SurvivalHarness(survivor("B:1", hp=50, skills={"lifesteal": 5}))
    dummy = game.dummy(1.5)
    assert game.play(90).hp() - 50 == approx(
        game.lost(dummy) * flat("lifesteal", 5) / 100, abs=0.01
    )
    assert game.hp() > 50


@sets_apart("shield")
def test_a_shield_is_lost_before_health_and_grows_back_in_peace():
    game, full = SurvivalHarness(survivor(skills={"shield": 1})), flat("shield") * ONE
    spider = game.put("spider", 1)
    assert game.play_until(lambda: game.body().shield < full / 3).lost() == 0
    assert game.play_until(game.lost).body().shield == 0
    game.body(spider).hp = 0
    assert game.play(2 * FPS).body().shield == 0
    assert game.play(6 * FPS).body().shield == full


def measure(skills, what):
    script = {"spell": cast("earth_stomp"), "walk": "down:60"}.get(what, "B:240")
    game = SurvivalHarness(survivor(script, hp=50, skills=skills))
    if what == "walk":
        return pixels_per_second(game.play(5).body().moved_y)
    game.play_until(lambda: what != "spell" or game.spells).dummy(game.at()[0] + 1.8, game.at()[1])
    game.play(240 if what in ("swings", "hp") else 40)
    return {
        "weapon": game.dealt("blade.light"),
        "spell": game.dealt("earth_stomp"),
        "swings": len(game.all(events.Swing)),
        "hp": game.hp(),
        "max_hp": game.body().max_hp,
    }[what]


@pytest.mark.parametrize(
    ("skill", "what"),
    [
        ("might", "weapon"),
        ("might", "spell"),
        ("sorcery", "spell"),
        ("vigor", "max_hp"),
        ("swiftness", "walk"),
        ("haste", "swings"),
        ("recovery", "hp"),
    ],
)
@sets_apart("might", "sorcery", "vigor", "swiftness", "haste", "recovery")
def test_a_stat_card_shows_in_play(skill, what):
    assert measure({skill: 5}, what) > measure({}, what) > 0


@sets_apart("focus")
def test_focus_lets_a_spell_be_cast_again_sooner():
    def count(skills):
        early = CATALOG.spells["fireball"].cooldown_frames * 2 // 3
        script = timed(1, cast("fireball"), early, cast("fireball"))
        return len(SurvivalHarness(survivor(script, skills=skills)).play(early + 60).spells)

    assert (count({}), count({"focus": 5})) == (1, 2)


def test_active_skills_fill_the_hotbar_in_the_order_gained():
    order = ["trap", "gas_cloud", "chain_lightning", "teleport"]
    skills = dict.fromkeys([order[0], "shield", *order[1:]], 1)
    game = SurvivalHarness(tough(" none:1 ".join(HOTBAR), skills=skills))
    game.dummy(8)
    assert game.play(10).used() == order


def test_a_number_key_uses_its_slot_and_a_direction_that_was_already_held_does_not():
    skills = {"trap": 1, "gas_cloud": 1}
    key_2 = SurvivalHarness(survivor(lambda world: buttons.with_shortcut(0, 1), skills=skills))
    assert key_2.play(40).used() == ["gas_cloud"]
    assert SurvivalHarness(survivor("up:5 Y+up:10", skills=skills)).play(20).used() == []


def test_an_active_skill_waits_for_its_cooldown():
    game = SurvivalHarness(survivor("Y+up:1 none:1 Y+left:1 none:1 " * 200, skills={"trap": 1}))
    wait = CATALOG.abilities["trap"].cooldown_frames
    first, second = game.play(wait + 10).when(events.AbilityUsed)
    assert wait <= second - first <= wait + 4


@pytest.mark.parametrize(
    ("evolution", "status"),
    [
        ("inferno_blade", "burn"),
        ("comet", "armour_break"),
        ("blizzard", "chill"),
        ("storm_glaive", "stun"),
        ("plague", "slow"),
        ("sunstrike", "blind"),
        ("winter_jaws", "freeze"),
    ],
)
@sets_apart(
    "inferno_blade", "comet", "blizzard", "storm_glaive", "plague", "sunstrike", "winter_jaws"
)
def test_an_evolution_takes_its_bases_place_hits_harder_and_adds_a_status(evolution, status):
    base = ALL_SKILLS[evolution].evolves
    (old,), (new,) = ALL_SKILLS[base].abilities, ALL_SKILLS[evolution].abilities
    plain, plainly_hurt = among_dummies({base: 5}, base)
    game, hurt = among_dummies({base: 5, evolution: 1}, base)
    assert (game.dealt(old), game.dealt(new) > plain.dealt(old)) == (0, True)
    assert any(status in game.statuses(row) for row in hurt)
    assert not any(status in plain.statuses(row) for row in plainly_hurt)


HOP = "right+A:1 none:60"


def surface(game, x, y=0):
    found = surfaces.surface_at(game.world, *game.point(x, y))
    return found and found.id


def is_hole(game, x, y=0):
    return not spatial.flags_at(game.world, *game.point(x, y)) & FOOTING


def dig(game, left, right):
    for x, y in product(range(left, right), range(-8, 8)):
        tile = spatial.tile_at(game.world, *game.point(x + 0.5, y + 0.5))
        terrain.set_ground(game.world, tile, "rift", NOBODY)


def evolved(name):
    return {ALL_SKILLS[name].evolves: 5, name: 1}


def casts(*spells, frames=5):
    return " none:45 ".join(cast(spell, frames) for spell in spells)


@sets_apart("gale")
def test_a_gale_throws_those_ahead_into_a_hole_and_gets_the_credit():
    game = SurvivalHarness(tough("Y+up:1", skills={"gale": 1}))
    dig(game, 5, 9)
    game.put("spider", 3.5, hp=1000)
    behind = game.dummy(-2)
    (fell,) = game.play(60).all(events.CrowdFell)
    assert (fell.source, fell.count, game.lost(behind)) == ("gale", 1, 0)


@sets_apart("hurricane")
def test_a_hurricane_goes_on_driving_back_whoever_comes_later():
    game = SurvivalHarness(tough("Y+up:1", skills=evolved("hurricane"))).play(40)
    late = game.put("spider", 2, hp=1000)
    assert game.play(70).at(late)[0] > 5


@sets_apart("cloudburst")
def test_a_cloudburst_leaves_a_pool_that_lightning_runs_through():
    game = SurvivalHarness(
        tough(f"Y+up:1 right:1 none:30 {cast('plasma_bolt')}", skills={"cloudburst": 1})
    )
    soaked = game.dummy(6, 2)
    assert (game.play(30).statuses(soaked), surface(game, 6)) == (["wet"], "water")
    assert game.dealt("cloudburst") > 0
    assert game.play(60).all(events.Reacted, reaction="conduct")


@sets_apart("monsoon")
def test_a_monsoon_goes_along_and_soaks_and_slows():
    game = SurvivalHarness(tough("Y+up:1 none:1 left:60", skills=evolved("monsoon")))
    far = game.dummy(-11)
    assert game.play(5).statuses(far) == []
    assert sorted(game.play(90).statuses(far)) == ["slow", "wet"]


@pytest.mark.parametrize(("script", "burns"), [("", False), ("right:60", True)])
@sets_apart("firewalk")
def test_firewalk_burns_only_where_one_has_run(script, burns):
    game = SurvivalHarness(tough(script, skills={"firewalk": 1}))
    beside = game.dummy(2, 1.2)
    assert (game.play(70).lost(beside) > 0, game.lost()) == (burns, 0)


@sets_apart("wildfire")
def test_a_wildfire_is_wider_and_sets_foes_burning():
    def aside_has(skills):
        game = SurvivalHarness(tough("right:40", skills=skills))
        aside = game.dummy(3, 2.2)
        return game.play(40).statuses(aside)

    assert (aside_has({"firewalk": 5}), aside_has(evolved("wildfire"))) == ([], ["burn"])


@sets_apart("sapper")
def test_a_sappers_bomb_bursts_late_and_its_cracks_cave_in_to_earth():
    script = f"{HOP} left:1 {cast('seismic_pulse')}"
    game = SurvivalHarness(tough(script, skills={"sapper": 1}))
    chaser = game.dummy(-1.5, 1.5)
    assert (game.play(20).lost(chaser), surface(game, 0)) == (0, "cracks")
    assert (game.play(40).lost(chaser) > 0, is_hole(game, 0)) == (True, False)
    assert game.play(70).all(events.Reacted, reaction="cave_in")


@sets_apart("sinkhole")
def test_a_sinkhole_opens_on_the_sixth_hop():
    game = SurvivalHarness(
        tough("right+A:1 none:55 left+A:1 none:55 " * 3, skills=evolved("sinkhole"))
    )
    game.play_until(lambda: len(game.all(events.Dodge)) == 6)
    took_off = game.at()
    assert not game.all(events.TileDestroyed)
    assert is_hole(game.play(60), *took_off)


@pytest.mark.parametrize(("frames", "is_called"), [(2, True), (5, False)])
@sets_apart("starfall")
def test_only_a_perfect_cast_calls_a_star(frames, is_called):
    game = SurvivalHarness(tough(cast("ice_shield", frames), skills={"starfall": 1}))
    game.dummy(5)
    assert (game.play(60).dealt("starfall") > 0) == is_called


@sets_apart("supernova")
def test_a_supernova_blinds_those_far_from_its_star():
    game = SurvivalHarness(tough(cast("ice_shield", 2), skills=evolved("supernova")))
    aside = game.dummy(5, 4)
    assert game.play(60).statuses(aside) == ["blind"]


@pytest.mark.parametrize(
    ("spells", "sweeps"),
    [(["ice_shield"], 0), (["ice_shield", "frost_wall"], 0), (["ice_shield", "fireball"], 1)],
)
@sets_apart("scythe")
def test_the_scythe_sweeps_all_round_when_the_element_changes(spells, sweeps):
    game = SurvivalHarness(tough(casts(*spells), skills={"scythe": 1}))
    behind = game.dummy(-2.5)
    assert (game.play(140).spells, game.used().count("scythe")) == (spells, sweeps)
    assert (game.lost(behind) > 0) == bool(sweeps)


@sets_apart("eclipse")
def test_an_eclipse_slows_and_blinds_far_out():
    game = SurvivalHarness(tough(casts("ice_shield", "fireball"), skills=evolved("eclipse")))
    behind = game.dummy(-5)
    assert sorted(game.play(140).statuses(behind)) == ["blind", "slow"]


@sets_apart("riftwalk")
def test_riftwalk_leaves_a_hole_where_one_stood():
    game = SurvivalHarness(tough("Y+up:1", skills=evolved("riftwalk"))).play(60)
    assert (is_hole(game, 0), game.at()[0] > 7, is_hole(game, *game.at())) == (True, True, False)


@sets_apart("bramble")
def test_bramble_answers_a_wound_with_thorns_that_root_far_off():
    game = SurvivalHarness(tough(skills=evolved("bramble")))
    far = game.dummy(-6, 1.6)
    assert game.play(30).statuses(far) == []
    game.put("spider", 1)
    assert game.play(50).statuses(far) == ["root"]


@sets_apart("catalyst")
def test_a_catalyst_pays_magic_for_a_reaction_and_breaks_armour_where_it_took_place():
    def after(skills):
        game = SurvivalHarness(tough(cast("plasma_bolt"), skills=skills))
        wet, beside, near_caster = game.dummy(8), game.dummy(8, 2.8), game.dummy(-2)
        statuses.apply(game.world, wet, "wet")
        game.play_until(lambda: game.all(events.Reacted)).play(2)
        return game.magic(), game.statuses(beside), game.statuses(near_caster)

    (less, *plain), (more, *marked) = after({}), after({"catalyst": 1})
    assert (plain, marked) == ([[], []], [["armour_break"], []])
    assert more - less == CATALOG.abilities["catalyst"].effects[1].magic


@pytest.mark.parametrize(("fewer", "level", "healed"), [(1, 1, 0), (0, 1, 3), (0, 3, 6)])
@sets_apart("tithe")
def test_a_tithe_heals_once_enough_have_fallen(fewer, level, healed):
    game = SurvivalHarness(survivor("Y+up:1", hp=50, skills={"gale": 1, "tithe": level}))
    dig(game, 5, 9)
    count = CATALOG.abilities["tithe"].every - fewer
    for place in range(count):
        game.put("spider", 4, place * 0.7 - 1.4, hp=1000)
    assert (game.play(70).hp() - 50, game.run.survivors[0].tally.falls) == (healed, count)


@sets_apart("momentum")
def test_momentum_strengthens_spells_by_its_level_until_one_stops():
    for level in (1, 3):
        game = SurvivalHarness(tough("right:70", skills={"momentum": level}))
        damage = [game.play(frames).stat("spell_damage", 100) for frames in (10, 70, 130)]
        bonus = ALL_SKILLS["momentum"].modifiers[0].points * level // ONE
        assert damage == [100, 100 + bonus, 100]


@sets_apart("lodestone")
def test_a_lodestone_drags_those_ahead_together_as_one_casts():
    game = SurvivalHarness(tough(cast("ice_shield"), skills={"lodestone": 1}))
    game.play(20)
    pair = [game.put("spider", 5.5, y, hp=1000) for y in (-3, 3)]
    game.play_until(lambda: game.spells).play(15)
    assert game.at(pair[1])[1] - game.at(pair[0])[1] < 2


@pytest.mark.parametrize(("place", "is_sooner"), [(1.5, True), (-6, False)], ids=["hit", "missed"])
@sets_apart("spellblade")
def test_a_spellblade_brings_a_spell_back_sooner_if_the_weapon_hits(place, is_sooner):
    def wait(skills):
        game = SurvivalHarness(tough(f"{cast('ice_shield')} none:15 B:60", skills=skills))
        game.dummy(place)
        return game.play(100).fighter().slots[0].frames_left

    assert (wait({"spellblade": 1}) < wait({})) == is_sooner


@sets_apart("black_ice")
def test_black_ice_lies_where_one_took_off_and_chills():
    game = SurvivalHarness(tough(HOP, skills={"black_ice": 1}))
    chaser = game.dummy(-1.5)
    assert (game.play(20).statuses(chaser), surface(game, -1), surface(game, 4)) == (
        ["chill"],
        "ice",
        None,
    )


@pytest.mark.parametrize(("frames", "is_mended"), [(2, True), (5, False)])
def test_a_perfect_cast_mends_a_shield(frames, is_mended):
    game = SurvivalHarness(survivor(cast("fireball", frames), skills={"shield": 1}))
    game.body().shield, game.body().hurt_tick = 0, 0
    assert bool(game.play(40).body().shield) == is_mended


def test_a_skill_deals_its_factor_to_a_boss_and_not_to_the_crowd():
    game = SurvivalHarness(tough(skills={"aura": 1}))
    boss = health.spawn_creature(game.world, "golem", game.point(2.5, 0), 1000 * ONE)
    common = game.dummy(-1.8)
    factor = CATALOG.abilities["aura"].boss_factor / ONE
    assert game.play(5).lost(boss) == factor * game.lost(common) > game.lost(common)


def test_a_level_up_keeps_the_count_of_an_ability():
    game = SurvivalHarness(tough("right:40", skills={"momentum": 1})).play(40)
    party.equip(game.world, game.run, 0)
    assert game.press("right:30").play(30).statuses() == ["momentum"]


@pytest.mark.parametrize("skill", ALL_SKILLS.values(), ids=ALL_SKILLS)
def test_each_level_of_a_skill_has_figures_on_its_card(skill):
    tr = plain_style(1, Settings(), "en").tr
    for level in range(1, min(5, skill.levels) + 1):
        lines = skill_lines(tr, CATALOG, skill, level)
        assert lines and not any("choice." in line.label or line.value == "0" for line in lines)


def test_a_snapshot_keeps_the_counts_of_abilities_and_refuses_an_absurd_one():
    skills = {"momentum": 1, "scythe": 1}
    sent = SurvivalHarness(tough(f"{cast('ice_shield')} none:20 down:40", skills=skills)).play(85)
    guest = SurvivalHarness(tough(f"down:40 {cast('fireball')}", skills=skills))
    snapshots.unpack(guest.world, snapshots.pack(sent.world))
    assert {"momentum", "scythe"} <= set(guest.play(70).used())
    sent.fighter().ability_slots[-1].progress = -1
    with pytest.raises(snapshots.BadSnapshotError, match="progress"):
        snapshots.unpack(guest.world, snapshots.pack(sent.world))
