"""What sets each trait of an elite apart, and the rules that all elites share."""

import pytest
from support.duel import LOCK, cast
from support.survival_harness import CATALOG, PACING, SurvivalHarness, tough

from riftrune.modes.survival.rules import levels
from riftrune.modes.survival.rules.enemies import director_state as told
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.sim import events, spatial, terrain
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Shape
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FLYING
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.world_checks import check_world


def facing(*traits, x=3, enemy="spider", script="", acts=False, **rules):
    """An elite to the player's right, which turns to them. Unless it `acts`, it makes no move."""
    run = SurvivalHarness(tough(script), wave=9, **rules).play(1)
    run.elite = elites.spawn(run.world, run.run, run.point(x, 0), traits, enemy)
    run.row = run.elite.body
    run.elite.ai.rest_frames = 0 if acts else 100_000
    return run


def answers(run):
    return [event.answer for event in run.all(told.EliteExposed)]


def tiles_at(run, row, radius):
    return spatial.tiles_in(run.world, Shape(run.body(row).x, run.body(row).y, radius * TILE))


def drop(run):
    for tile in tiles_at(run, run.row, 2):
        terrain.set_ground(run.world, tile, "hole", 0)
    return run.play(25)


def test_every_trait_has_a_test():
    tests = [name for name in globals() if name.startswith("test_")]
    assert [t for t in CATALOG[TRAITS] if not any(n.startswith(f"test_{t}_") for n in tests)] == []


def test_undying_has_a_guard_that_no_spell_breaks_and_is_gone_with_one_fall():
    run = facing("undying", enemy="reaper").press(cast("lightning_strike")).play(60)
    assert run.lost(run.row) and not answers(run)
    assert not drop(run).play(30).run.director.elites


def test_shielded_is_opened_only_from_behind():
    run = facing("shielded", x=1.5, script="B:40").play(40)
    assert run.lost(run.row) and not answers(run)
    run.elite.ai.heading = 0
    assert answers(run.press("B:30").play(30)) == ["back"]


def test_warded_takes_a_quarter_until_a_spell_hits_it_and_guards_again():
    run = facing("warded", x=1.5).press("B:1").play(40)
    run.press(cast("lightning_strike")).play(60)
    run.body(run.row).x, run.body(run.row).y = run.body(0).x + 3 * TILE // 2, run.body(0).y
    run.press("none:20 B:30").play(50)
    first, *_, last = (h.damage for h in run.all(events.Hit, target=run.row, move="blade.light"))
    assert answers(run) == ["spell"] and last >= 4 * first
    run.play_until(lambda: run.all(told.EliteGuarded))


def test_molten_leaves_flames_until_water_quenches_it():
    run = facing("molten", x=8).play(50)
    laid = (
        surfaces.surface_of(run.world, run.world.tiles.at[n]) for n in tiles_at(run, run.row, 5)
    )
    assert {surface.id for surface in laid if surface} == {"flames"}
    surfaces.lay(run.world, tiles_at(run, run.row, 1), "water", 0)
    assert answers(run.play(10)) == ["wet"]


def test_regrowing_heals_unless_it_burns():
    run = facing("regrowing", x=6)
    half = run.body(run.row).hp = run.body(run.row).max_hp // 2
    assert run.play(31).body(run.row).hp > half
    burning = run.press(cast("fireball")).play(60).body(run.row).hp
    assert run.play(60).body(run.row).hp < burning


def test_winged_flies_over_holes_and_shoots_until_lightning_strikes():
    run = drop(facing("winged", x=5, acts=True))
    run.play_until(lambda: run.world.state.shot_count)
    assert not run.all(events.Fall) and run.body(run.row).traits & FLYING
    run.press(f"{LOCK} {cast('lightning_strike')}").play(70)
    assert answers(run) == ["lightning"] and not run.body(run.row).traits & FLYING


def test_veiled_is_bared_by_light_and_no_other_spell():
    run = facing("veiled", x=6, script=cast("fireball")).play(70)
    assert run.lost(run.row) and not answers(run)
    assert answers(run.press(cast("light_beam")).play(70)) == ["light"]


def test_ironclad_loses_its_guard_and_most_of_its_health_in_a_fall():
    run = facing("ironclad", x=7, script=cast("fireball")).play(70)
    assert not answers(run)
    body = drop(run).body(run.row)
    assert answers(run) == ["fall"] and 0 < body.hp < body.max_hp // 2


def test_ramming_is_dazed_by_a_wall_in_its_lane():
    run = facing("ramming", x=5, acts=True)
    run.wall(-3, -2, 2)
    run.play_until(lambda: run.elite.ai.stance == "dazed", 200)
    assert run.taken("elite_ram")


@pytest.mark.parametrize(("script", "is_hit"), [("", True), ("up:100 left:100", False)])
def test_bombarding_hits_only_who_stands_still(script, is_hit):
    run = facing("bombarding", x=5, script=script, acts=True).play(160)
    assert run.all(events.Burst, move="elite_shell") and bool(run.taken("elite_shell")) == is_hit


def test_quaking_waves_are_cleared_by_a_hop():
    standing = facing("quaking", x=4, acts=True)
    standing.play_until(lambda: standing.taken("elite_quake"), 200)
    hopping = facing("quaking", x=4, acts=True).play(standing.tick - 5).press("A:1").play(60)
    assert hopping.all(events.Dodge) and not hopping.taken("elite_quake")


def test_brooding_hatches_a_swarm():
    run = facing("brooding", x=5, acts=True).play(90)
    assert len(run.enemies("spiderling")) >= 20


def test_thieving_takes_the_xp_and_pays_it_back_with_a_level():
    run = facing("thieving", enemy="thief")
    stolen = run.run.xp = levels.cost_of(1) // 3
    run.play_until(lambda: run.all(told.ThiefStole)).play(90)
    assert run.run.xp == 0 and run.gap(run.row) > 6
    drop(run)
    assert run.all(told.ThiefCaught) and not run.all(told.EliteSlain)
    assert (run.run.level, run.run.xp) == (2, stolen) and run.world.state.drop_count


def test_a_thief_gets_away_in_time():
    run = facing("thieving", enemy="thief")
    run.elite.fled_frames = CATALOG[TRAITS]["thieving"].theft.escape_frames
    assert run.play(2).all(told.ThiefEscaped) and not run.run.director.elites
    assert not run.body(run.row).traits and run.run.level == 1


def test_an_elite_climbs_out_of_a_hole_until_its_health_is_low():
    run = drop(facing("quaking", x=9))
    body = run.body(run.row)
    assert body.traits & ALIVE and body.hp == pytest.approx(body.max_hp * 2 / 3, rel=0.01)
    body.hp = ONE
    (slain,) = drop(run).all(told.EliteSlain)
    assert slain.fell and slain.player == 0 and spatial.is_walkable(run.world, *slain.at)


def test_an_elite_leaps_to_a_player_behind_holes_and_never_walks_in():
    run = facing("warded", x=9)
    for tile in set(tiles_at(run, 0, 7)) - set(tiles_at(run, 0, 3)):
        terrain.set_ground(run.world, tile, "hole", 0)
    run.play(90).elite.ai.rest_frames = 0
    assert run.play(80).taken("elite_pounce") and not run.all(events.Fall, body=run.row)


def test_later_elites_have_two_traits_but_never_two_guards():
    run = SurvivalHarness(wave=31)
    drawn = [elites.draw_traits(run.world, run.run, Rng(seed)) for seed in range(40)]
    assert {len(set(traits)) for traits in drawn} == {2}
    assert all(sum(bool(CATALOG[TRAITS][t].guard) for t in traits) < 2 for traits in drawn)


def test_a_boss_comes_once_the_last_elite_is_gone():
    run = facing("quaking", x=9)
    run.run.wave, run.run.phase = 10, "clearing"
    assert run.play(5).run.phase == "clearing"
    elites.dismiss(run.world, run.run, run.elite)
    assert run.play(2).run.phase == "boss"


def test_what_cannot_be_slain_in_a_waves_time_escapes_and_the_boss_comes():
    game = SurvivalHarness(tough()).play(1)
    elites.spawn(game.world, game.run, traits=["regrowing"])
    game.dummy(6)
    game.run.wave, game.run.phase, game.run.phase_frames = 10, "clearing", PACING.wave_frames - 5
    assert game.play(4).run.phase == "clearing"
    assert game.play(2).run.phase == "boss"
    assert (game.enemies(), game.run.director.elites, game.run.kills) == ([], [], {})
    assert game.run.sites.placed == []
    check_world(game.world)
