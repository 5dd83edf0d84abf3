"""The rule that each depth adds."""

from collections import defaultdict
from types import SimpleNamespace

import pytest
from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tough
from support.survival_view_harness import SurvivalViewHarness

from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.survival.rules.depths import hunter
from riftrune.modes.survival.rules.depths import state as told
from riftrune.modes.survival.rules.depths.definitions import DEPTH_RULES, depth_at
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.enemies.director_state import EliteSlain
from riftrune.modes.survival.rules.sites import chests
from riftrune.modes.survival.view import depths
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, statuses
from riftrune.sim.geometry import Shape
from riftrune.sim.units import ONE, TILE

RULES = CATALOG[DEPTH_RULES]
TWINS, WRAITHS = RULES["twins"].twins, RULES["restless_dead"].wraiths
RESISTANCE, HUNTER = RULES["adaptation"].resistance, RULES["reaper"].hunter


def slay(run, *rows):
    for row in rows:
        run.body(row).hp = 1
        statuses.apply(run.world, row, "burn", 0)
        statuses.instance_of(run.world, row, "burn").potency = 100 * ONE
    return run.play_until(lambda: not any(run.body(row).hp for row in rows)).play(1)


def open_hole(run, at, radius):
    for tile in spatial.tiles_in(run.world, Shape(*at, radius * TILE)):
        terrain.set_ground(run.world, tile, "hole", 0)


def rows_of(run, tag=""):
    return [elite.body for elite in run.run.director.elites if elite.tag == tag]


def with_twins(*players, traits=("ramming",)):
    run = SurvivalHarness(*(players or [tough()]), depth=1).play(1)
    elites.spawn(run.world, run.run, run.point(9, 0), traits, "spider")
    return run.play(1)


def test_each_depth_adds_a_rule_of_another_kind_and_keeps_those_above():
    added = [depth_at(CATALOG, level).rule for level in range(1, MAX_DEPTH + 1)]
    assert len({RULES[rule].kind for rule in added}) == MAX_DEPTH
    for level in (0, 2, MAX_DEPTH):
        assert SurvivalHarness(depth=level).run.depth.rules == added[:level]


def test_a_twin_rises_again_unless_both_are_slain_and_a_pair_leaves_one_chest():
    run = with_twins()
    first, second = rows_of(run)
    slay(run, first)
    assert run.all(told.TwinFell) and not run.all(EliteSlain)
    risen = run.body(rows_of(run.play(TWINS.rise_frames))[1])
    assert risen.hp / run.body(second).max_hp == pytest.approx(TWINS.rise_share / ONE, abs=0.01)
    slay(run, *rows_of(run))
    assert len(run.all(EliteSlain)) == len(chests.lying(run.world, run.run)) == 1
    assert not run.run.depth.pairs and not rows_of(run)


def test_the_tether_hurts_only_who_stands_between_twins_and_a_thief_has_none():
    run = with_twins(survivor(), survivor(at=(0, 2)))
    for _ in range(130):
        for elite, x in zip(run.run.director.elites, (-4, 4), strict=True):
            elite.ai.rest_frames = 100
            health.place(run.world, run.body(elite.body), run.point(x, 0))
        run.play(1)
    assert len(run.taken("twins_tether")) == 1 and not run.taken("twins_tether", 1)
    assert len(rows_of(with_twins(traits=("thieving",)))) == 1


@pytest.mark.parametrize(("spell", "rise"), [("fireball", True), ("heal_field", False)])
def test_the_fallen_rise_as_wraiths_unless_light_is_cast(spell, rise):
    run = SurvivalHarness(tough(), depth=2).play(1)
    run.swarm("spider", 40, 6)
    open_hole(run, run.point(6, 0), 3)
    run.play_until(lambda: run.all(told.WraithsStirred)).press(cast(spell))
    run.play(WRAITHS.rise_frames)
    assert len(run.enemies("wraith")) == 40 // WRAITHS.one_in * rise
    assert bool(run.all(told.WraithsStopped)) != rise


def test_foes_resist_what_each_player_cast_most_until_that_changes():
    run = SurvivalHarness(tough(cast("fireball")), tough(at=(0, 9)), depth=3)
    run.dummy(4)
    full = run.play(200).dealt("fireball")
    run.run.frames = RESISTANCE.every_frames - 1
    run.press(cast("fireball")).play(200)
    share = run.dealt("fireball") / full - 1
    assert share == pytest.approx(RESISTANCE.damage_factor / ONE, abs=0.01)
    assert run.all(told.CastResisted) and run.stat("fire_damage", ONE, 1) == ONE
    for _ in range(2):
        run.press(cast("lightning_strike")).play(240)
    run.run.frames = RESISTANCE.every_frames - 1
    learned = [event.element for event in run.play(1).all(told.ElementResisted)]
    assert learned == ["fire", "lightning"] and run.stat("fire_damage", ONE) == ONE


def test_a_wounded_boss_is_guarded_by_twins_whose_end_dazes_it_and_leaves_no_chest():
    run = SurvivalHarness(tough(), depth=4, wave=10)
    run.play_until(lambda: run.run.phase == "boss")
    row = run.run.fight.bosses[0].body
    run.body(row).hp //= 2
    assert len(rows_of(run.play(2), told.BODYGUARD)) == 2 and run.body(row).damage_taken < ONE // 2
    slay(run, *rows_of(run, told.BODYGUARD))
    assert statuses.has(run.world, row, "dazed") and run.body(row).damage_taken >= ONE
    assert not chests.lying(run.world, run.run)
    run.body(row).hp //= 2
    assert rows_of(run.play(2), told.BODYGUARD)
    assert not slay(run, row).run.director.elites


def hunted(**rules):
    run = SurvivalHarness(tough(), depth=5, **rules)
    run.run.depth.away_frames = HUNTER.first_frames - hunter.WARNING_FRAMES - 1
    return run.play_until(lambda: hunter.present(run.run))


def test_the_reaper_comes_back_from_a_chasm_alone_and_never_counts_as_slain():
    run = hunted()
    body = run.body(hunter.present(run.run).body)
    open_hole(run, (body.x, body.y), 3)
    run.play_until(lambda: run.all(told.HunterLeft))
    assert run.all(told.HunterNeared) and not run.all(EliteSlain)
    assert hunter.frames_to_return(run.run, HUNTER) == HUNTER.away_frames
    run.run.depth.away_frames = HUNTER.away_frames - 1
    assert [elite.tag for elite in run.play(3).run.director.elites] == [told.HUNTER]
    run.play_until(lambda: run.all(events.Hit, move="reaper_scythe"))


def test_a_finished_site_sends_the_reaper_away():
    run = hunted(scene_sites={"anvil": (5 * TILE, 0)})
    hunter.present(run.run).ai.rest_frames = 1000
    health.place(run.world, run.body(0), run.point(5, 0))
    run.play_until(lambda: run.run.sites.completed)
    assert not hunter.present(run.run)


def test_the_reaper_follows_into_a_lair_and_holds_up_no_boss():
    run = hunted(wave=9)
    run.run.wave, run.run.phase = 10, "clearing"
    run.play_until(lambda: run.run.phase == "boss", limit=5)
    run.run.depth.away_frames = HUNTER.away_frames
    assert hunter.present(run.play(1).run)
    run.world.mode.check(run.world)


def test_the_rules_are_named_as_the_run_begins_and_each_cue_has_a_sound():
    show = SurvivalViewHarness({}, rules={"depth": MAX_DEPTH, "skip_countdown": False})
    show.run(5)
    texts = " ".join(show.texts())
    assert all(show.style.tr.name("depth_rule", rule) in texts for rule in RULES)
    heard, at = [], show.world.state.floors[0].centre
    cues = [
        *(kind("twins", at) for kind in (told.TwinFell, told.TwinRose)),
        *(kind("restless_dead", at) for kind in (told.WraithsStirred, told.WraithsStopped)),
        told.WraithsRose("restless_dead", at, 1),
        *(kind("adaptation", at, 0, "ice") for kind in (told.ElementResisted, told.CastResisted)),
        *(kind("bodyguards", at) for kind in (told.BossGuarded, told.BossExposed)),
        *(kind("reaper", at) for kind in (told.HunterNeared, told.HunterLeft)),
    ]
    for cue in cues:
        depths.announce(SimpleNamespace(play=heard.append), show.world, cue)
    show.view.observe(show.world, cues)
    assert (
        all(heard) and len(set(heard)) == len(cues) and "hunter is gone" in " ".join(show.texts())
    )


def test_deeper_foes_have_more_health_and_hurt_more_by_touch():
    def touch(depth):
        run = SurvivalHarness(tough(), depth=depth)
        row = run.put("spider", 0.5)
        return run.body(row).max_hp, run.play(30).taken("contact")[0]

    factors = defaultdict(lambda: 1.0)
    for depth in range(MAX_DEPTH + 1):
        for one in depth_at(CATALOG, depth).modifiers:
            factors[one.stats[0]] *= one.mult / ONE
    (hp, bite), deeper = touch(0), touch(MAX_DEPTH)
    expected = hp * factors["max_hp"], bite * factors["damage"] * factors["contact_damage"]
    assert deeper == pytest.approx(expected, rel=0.01)
