"""Experience and levels."""

from pytest import approx
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.survival.rules import levels, party
from riftrune.modes.survival.rules.enemies import waves
from riftrune.sim.units import FPS, ONE


def test_ten_damage_give_about_one_xp_and_overkill_gives_none():
    game = SurvivalHarness(tough("RT:1"), earns_xp=True)
    game.put("spider", 1.5, hp=5)
    assert game.play(30).run.xp == approx(ONE // 2, rel=0.02)


def test_the_next_level_costs_30_and_15_for_each_level():
    game = SurvivalHarness().play(1)
    for xp, level in ((44, 1), (1, 2), (59, 2), (1, 3), (75 + 90, 5)):
        levels.gain(game.world, game.run, xp * ONE)
        assert game.run.level == level


def test_a_wave_gives_only_so_much_and_a_full_run_does_not_max_every_skill():
    game = SurvivalHarness(tough("Y:30"), earns_xp=True, online=True)
    for x in range(-8, 9):
        game.dummy(x, 4), game.dummy(x, -4)
    game.play(31)
    gained = game.run.xp + sum(map(levels.cost_of, range(1, game.run.level)))
    assert gained == waves.xp_of(CATALOG, 1)
    levels.gain(game.world, game.run, sum(waves.xp_of(CATALOG, n) for n in range(2, 71)))
    assert 30 < game.run.level < sum(min(5, skill.levels) for skill in CATALOG[SKILLS].values())


def test_damage_levels_up_the_whole_party():
    game = SurvivalHarness(tough("B:2000"), survivor(at=(-9, 0)), earns_xp=True)
    game.dummy(1.5)
    game.play_until(lambda: game.all(LevelGained), limit=2000).play(1)
    assert [len(set(one.offer)) for one in game.run.survivors] == [3, 3]


def test_skills_grow_with_the_level_only_for_a_while_after_a_spell():
    game = SurvivalHarness(tough(skills={"aura": 1})).play(1)
    game.run.level = 26
    party.equip(game.world, game.run, 0)
    game.dummy(-1.5)

    def aura_damage():
        before = game.dealt("aura")
        return game.play(2 * FPS).dealt("aura") - before

    plain = aura_damage()
    game.press("R:12 R+down:4 R+right:4 R+B:1").play(40)
    assert aura_damage() == approx(2 * plain, rel=0.02)
    game.play(CATALOG.statuses[CATALOG.status_number[PACING.cast_status]].frames)
    assert aura_damage() == approx(plain)
