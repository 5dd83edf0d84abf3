"""What sets each skill and each evolution apart."""

import pytest
from pytest import approx
from support.duel import cast, timed
from support.survival_harness import (
    CATALOG,
    HOTBAR,
    PACING,
    SurvivalHarness,
    pixels_per_second,
    survivor,
    tough,
)

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.rules import levels
from riftrune.sim import buttons, events
from riftrune.sim.units import FPS, ONE

ALL_SKILLS = CATALOG[SKILLS]
EVOLUTIONS = [skill.id for skill in ALL_SKILLS.values() if skill.evolves]
# How each is set off. Those that need no button have none.
SCRIPTS = dict.fromkeys(("teleport", "chain_lightning", "trap", "gas_cloud"), "Y+right:1")
SCRIPTS |= {"sword": "B:1", "fireball": "B:1", "aura": "", "boomerang": "", "thorns": ""}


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
def test_the_sword_leaves_a_trail_ahead_that_hurts_beyond_the_blade(skills):
    game = SurvivalHarness(tough("B:1", skills=skills))
    ahead, behind = game.dummy(1.5, 2.7), game.dummy(-2.5)
    assert (game.play(40).lost(ahead) > 0, game.lost(behind)) == (bool(skills), 0)


@pytest.mark.parametrize("level", [1, 3, 5])
def test_a_swing_throws_a_fireball_for_each_level(level):
    game = SurvivalHarness(survivor("B:1", skills={"fireball": level}))
    assert game.play(3).world.state.shot_count == level


def test_the_right_mouse_button_throws_the_fireball_at_the_pointer_without_a_swing():
    bits = buttons.with_shortcut(buttons.aim_bits(buttons.AIM_STEPS // 4), buttons.SIDEARM)
    game = SurvivalHarness(survivor(lambda world: bits))
    below = game.dummy(-0.5, 6)
    assert (game.play(30).lost(below) > 0, game.all(events.Swing)) == (True, [])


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


def test_chain_lightning_leaps_from_foe_to_foe_and_stuns_but_waits_for_a_target():
    game = SurvivalHarness(tough("Y+up:1 none:20 Y+up:1", skills={"chain_lightning": 1}))
    assert game.play(10).used() == []
    first, second, third, apart = (game.dummy(*at) for at in ((4, 0), (7, 0), (7, 3), (-8, 0)))
    game.play(15)
    assert game.lost(first) == 2 * game.lost(second) == 2 * game.lost(third) > 0
    assert (game.statuses(third), game.lost(apart)) == (["stun"], 0)


def test_a_trap_waits_for_a_foe_and_then_roots_all_near():
    game = SurvivalHarness(tough("Y+up:1 left:60", skills={"trap": 1})).play(200)
    assert len(game.world.state.zones) == 1
    spiders = [game.put("spider", x, hp=1000) for x in (3, 4.5)]
    game.play_until(lambda: not game.world.state.zones).play(2)
    assert [game.statuses(row) for row in spiders] == [["root"]] * 2
    before = game.places().tolist()
    assert game.play(60).places().tolist() == before


def test_a_gas_cloud_stays_and_poisons_whoever_comes_later():
    game = SurvivalHarness(tough("Y+up:1", skills={"gas_cloud": 1})).play(100)
    (cloud,) = game.world.state.zones
    late = game.dummy(*game.in_tiles((cloud.shape.x, cloud.shape.y)))
    assert game.play(90).statuses(late) == ["poison"]
    assert game.lost(late) == approx(game.dealt("gas_cloud") + game.dealt("poison"))
    assert min(game.dealt("gas_cloud"), game.dealt("poison")) > 0


def test_an_aura_hurts_all_round_by_itself_and_goes_along():
    game = SurvivalHarness(tough("none:60 right:60", skills={"aura": 1}))
    behind, ahead = game.dummy(-1.8), game.dummy(8, 1.5)
    assert (game.play(60).lost(behind) > 0, game.lost(ahead)) == (True, 0)
    assert game.play(90).lost(ahead) > 0


def test_a_boomerang_flies_at_a_foe_by_itself_and_comes_back():
    game = SurvivalHarness(tough(skills={"boomerang": 1}))
    foe, shot = game.dummy(0, 4), game.world.shots.at[0]
    game.play(1)
    path = [at for at in game.trace(120, lambda: shot.id and game.in_tiles((shot.x, shot.y))) if at]
    assert (game.lost(foe) > 0, max(y for _, y in path) > 4) == (True, True)
    assert (len(path) < 120, path[-1]) == (True, approx((0, 0), abs=1.2))


def test_thorns_strike_back_only_when_one_is_hurt():
    game = SurvivalHarness(tough(skills={"thorns": 1}))
    bystander = game.dummy(-2)
    assert game.play(60).lost(bystander) == 0
    game.put("spider", 1)
    assert game.play(40).lost(bystander) > 0


def test_lifesteal_heals_a_share_of_the_damage_dealt():
    game = SurvivalHarness(survivor("B:1", hp=50, skills={"lifesteal": 5}))
    dummy = game.dummy(1.5)
    assert game.play(90).hp() - 50 == approx(
        game.lost(dummy) * flat("lifesteal", 5) / 100, abs=0.01
    )
    assert game.hp() > 50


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
def test_a_stat_card_shows_in_play(skill, what):
    assert measure({skill: 5}, what) > measure({}, what) > 0


def test_focus_lets_a_spell_be_cast_again_sooner():
    def casts(skills):
        early = CATALOG.spells["fireball"].cooldown_frames * 2 // 3
        script = timed(1, cast("fireball"), early, cast("fireball"))
        return len(SurvivalHarness(survivor(script, skills=skills)).play(early + 60).spells)

    assert (casts({}), casts({"focus": 5})) == (1, 2)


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
    ],
)
def test_an_evolution_takes_its_bases_place_hits_harder_and_adds_a_status(evolution, status):
    base = ALL_SKILLS[evolution].evolves
    (old,), (new,) = ALL_SKILLS[base].abilities, ALL_SKILLS[evolution].abilities
    plain, plainly_hurt = among_dummies({base: 5}, base)
    game, hurt = among_dummies({base: 5, evolution: 1}, base)
    assert (game.dealt(old), game.dealt(new) > plain.dealt(old)) == (0, True)
    assert any(status in game.statuses(row) for row in hurt)
    assert not any(status in plain.statuses(row) for row in plainly_hurt)


@pytest.mark.parametrize("evolution", EVOLUTIONS)
def test_an_evolution_is_offered_once_its_base_is_maxed_and_its_element_was_cast(evolution):
    skill = ALL_SKILLS[evolution]
    spell = next(s for s in CATALOG.spells.values() if s.element == skill.element)
    script = f"{cast(spell.id)} none:{spell.cooldown_frames} " * PACING.casts_to_evolve
    game = SurvivalHarness(
        *(survivor(script, (0, at), skills={skill.evolves: at}) for at in (5, 4))
    )

    def is_offered():
        return [evolution in levels.draw(game.world, one) for one in game.run.survivors]

    game.play_until(lambda: len(game.spells) == PACING.casts_to_evolve - 1, limit=5000)
    assert is_offered() == [False, False]
    game.play_until(lambda: len(game.spells) == PACING.casts_to_evolve)
    assert is_offered() == [True, False]
