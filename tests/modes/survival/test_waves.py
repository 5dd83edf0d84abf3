"""The field, the waves, what a beaten boss changes, and drops."""

import numpy as np
import pytest
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough

from riftrune.modes.coop.rules.mode import GameOver, RunCountdownTicked
from riftrune.modes.survival.rules import rewards, rooms, summary
from riftrune.modes.survival.rules.enemies import waves
from riftrune.modes.survival.rules.state import PickedUp, RunWon, ThemeChanged, WaveBegan
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.units import FPS, ONE


def beat_the_boss(game):
    """By force: the fights have their own tests."""
    game.play_until(lambda: game.run.phase == "boss")
    for foe in game.run.fight.bosses:
        health.kill(game.world, foe.body)
    game.press("none:60 A:1 " * 100)  # takes each offer, such as that of the boss's chest
    return game.play_until(lambda: game.run.phase == "rest")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_field_is_128_tiles_a_side_with_obstacles_and_all_of_it_can_be_reached(seed):
    game, layout = SurvivalHarness(seed=seed), rooms.field_layout(seed)
    game.put("spider", 9)
    steps = game.play(1).world.crowd.steps[: len(game.world.tiles.array)]  # those of walkers
    assert (layout.width, layout.height, layout.grid.count("W") > 100) == (128, 128, True)
    assert (flow.UNREACHED in steps, (steps == 0).sum()) == (False, 1)
    assert layout != rooms.field_layout(seed + 1)


def test_the_field_is_walled():
    game = SurvivalHarness(survivor("right:60 Y+right:1", at=(62, 0), skills={"teleport": 1}))
    assert 63 < game.play(70).at()[0] < 64


def test_a_run_counts_down_for_three_seconds():
    game = SurvivalHarness(survivor("right:170"), skip_countdown=False).play(190)
    assert [tick.seconds_left for tick in game.all(RunCountdownTicked)] == [3, 2, 1, 0]
    assert (game.when(WaveBegan), game.at()) == ([3 * FPS + 1], (0, 0))


def test_a_wave_lasts_25_seconds_and_what_is_left_alive_stays():
    game = SurvivalHarness(tough(), spawns=True, events=False).play(25 * FPS)
    assert game.when(WaveBegan) == [1, 25 * FPS]
    assert len(game.enemies()) == waves.size_of(CATALOG, 1, 1)
    assert {spawn.enemy for spawn in game.all(events.CrowdSpawned)} == {"spider", "frog"}


def test_a_wave_that_is_wiped_out_ends_early():
    game = SurvivalHarness(tough(), spawns=True)
    game.play_until(lambda: game.run.spawned == game.run.wave_size > 0, limit=25 * FPS)
    crowd_update.dismiss(game.world)
    assert (game.play(1).run.wave, game.tick < 25 * FPS) == (2, True)


def test_enemies_come_10_to_24_tiles_from_a_player_and_no_nearer_to_another():
    game, gaps = SurvivalHarness(tough(), tough(at=(12, 0)), wave=41, spawns=True), []
    for _ in range(200):
        new = [row for row in game.play(1).enemies() if game.body(row).born == game.tick]
        gaps += [min(game.gap(row), game.gap(row, 1)) for row in new]
    assert len(gaps) > 200 and min(gaps) >= 10 and max(gaps) <= 24


def test_waves_grow_to_thousands_and_with_the_party():
    sizes = [waves.size_of(CATALOG, wave, 1) for wave in range(1, 71)]
    assert sizes == sorted(set(sizes)) and sizes[-1] > 2000
    assert waves.size_of(CATALOG, 9, 4) > 2 * sizes[8]


def test_each_boss_adds_kinds_until_all_fifteen_come():
    counts = [len(waves.roster(CATALOG, beaten)) for beaten in range(7)]
    assert (counts[0], counts[-1], counts == sorted(set(counts))) == (2, 15, True)


def test_a_boss_waits_for_a_clear_floor_and_stragglers_are_brought_near():
    game = SurvivalHarness(tough(), wave=10, spawns=True)
    straggler = game.put("spider", -63.5, -63.5)
    assert (game.play(30).run.phase, game.gap(straggler) < 14) == ("clearing", True)
    game.press("Y:30").play_until(lambda: game.run.phase == "boss", limit=60)


def test_a_beaten_boss_changes_the_theme_and_gives_the_crowd_a_fifth_more_health():
    unbeaten = SurvivalHarness(wave=10)
    before = unbeaten.body(unbeaten.put("spider", 9)).max_hp
    game = beat_the_boss(SurvivalHarness(tough(), wave=10))
    assert game.all(ThemeChanged) == [ThemeChanged(1)]
    assert game.body(game.put("spider", 9)).max_hp == before * 6 // 5
    game.play_until(lambda: game.run.wave == 11)


def test_the_eight_themes_go_round():
    assert [SurvivalHarness(wave=wave).run.theme for wave in range(1, 92, 10)] == [*range(8), 0, 1]


def test_after_wave_70_the_run_is_won_and_goes_on_ever_harder():
    game = beat_the_boss(SurvivalHarness(tough(), wave=70, spawns=True))
    assert len(game.all(RunWon)) == 1
    game.play_until(lambda: game.run.wave == 71 and game.enemies())
    frays = [SurvivalHarness(wave=wave) for wave in (71, 72, 999)]
    hps = [one.body(one.put("spider", 9)).max_hp for one in frays]
    assert hps == sorted(set(hps))


def test_the_game_is_over_when_nobody_stands_and_the_chart_says_what_dealt_most():
    game = SurvivalHarness(survivor("Y:30 B:1", hp=5, skills={"aura": 1}))
    dummies = [game.dummy(1.5), game.dummy(-6)]
    game.play(60).swarm("bat", 40, 0)
    game.play_until(lambda: game.all(GameOver))
    chart = summary.damage_chart(game.world, 0)
    assert chart[0][:2] == ("ability", "nova")
    assert {name for _, name, _ in chart} == {"nova", "aura", "fireball", "blade"}
    assert sum(damage for *_, damage in chart) / ONE >= sum(map(game.lost, dummies))
    rows = game.world.snapshot().rows
    assert game.press("right+B:20").play(20).world.snapshot().rows == rows


def test_kills_leave_drops_but_few_however_many_die():
    game = SurvivalHarness(tough("Y:30"))
    game.swarm("spider", 300, 7, spread=2)
    assert 1 <= game.play(32).world.state.drop_count <= PACING.drops_per_wave


def picking_up(name, player):
    game = SurvivalHarness(player).play(1)
    rewards.leave_drop(game.world, [p.id for p in CATALOG.pickups].index(name), game.point(6, 0))
    assert game.play(30).all(PickedUp) == []
    return game


def test_a_drop_lies_until_a_player_comes_near_and_then_does_its_work():
    heart, shard, magic, bomb = frays = [
        picking_up(name, survivor("none:31 right:32", hp=50))
        for name in ("heart", "shard", "magic", "bomb")
    ]
    magic.fighter().magic, victim = 0, bomb.dummy(4, 5)
    assert [len(game.play(45).all(PickedUp)) for game in frays] == [1] * 4
    assert heart.hp() > 50 and magic.magic() == 480 and bomb.lost(victim) > 0
    assert summary.shards_earned(shard.world, 0) == 1


def test_the_seed_decides_the_run():
    first, again, other = (
        SurvivalHarness(seed=s, spawns=True).play(120).places() for s in (7, 7, 8)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)
