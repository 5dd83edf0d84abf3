"""What all boss waves share: the lair, warnings, the end of the fight, boss mode and repeats."""

import re
from pathlib import Path

import pytest
from support.boss_harness import WAVE_BOSSES, BossHarness, assert_picked
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tough

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.match import report
from riftrune.modes.coop.rules.bosses.definitions import (
    BOSSES,
    Armour,
    Boss,
    BossMove,
    Rage,
    Volley,
)
from riftrune.modes.coop.rules.bosses.definitions import Lair as Room
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.survival.rules import boss_fight, rooms, summary
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import OvertimeRose, WaveBegan
from riftrune.sim import buttons, events
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.rows import ALIVE, HORDE
from riftrune.sim.units import ONE

MANUAL = (Path(__file__).parents[3] / "docs/players/bosses.md").read_text("utf-8")
PATROL = "left:70 up:70 right:140 down:140 left:70 up:70 none:240 " * 6
SHORTEST_WARNING_FRAMES = 24


def finish(game):
    """With one swing in its back."""
    game.play_until(lambda: game.foe.stance != "air")
    for _ in range(300):
        x, y = game.at(game.row)
        game.leave_hp(0).stand(x - game.boss.face_x / 5000, y - game.boss.face_y / 5000)
        if game.press("B:1").play(1).all(BossBeaten):
            return game
        if game.press("").play(1).all(BossBeaten):
            return game
    raise AssertionError("it outlived the swings")


@pytest.mark.parametrize(
    ("wave", "boss"),
    [*zip(range(10, 80, 10), WAVE_BOSSES, strict=True), (80, "golem"), (140, "dragon")],
)
def test_a_scenario_reports_the_boss_of_its_wave(wave, boss):
    result = report.run(SurvivalHarness(wave=wave).session, 5)
    assert [e["id"] for e in result["events"] if e["type"] == "boss"] == [boss]
    assert result["enemies"] == 1


def test_in_overtime_a_boss_deals_and_takes_ever_more_until_it_dies():
    game, config = BossHarness("golem"), survival_config_of(CATALOG)

    def factors():
        return stat_sources.horde_sheet(game.world).value("damage", ONE), game.boss.damage_taken

    seen = [factors()]
    for step in range(2):
        game.run.phase_frames = (
            config.overtime_after_frames + step * config.overtime_step_frames - 1
        )
        game.play(3)
        seen.append(factors())
    assert [event.step for event in game.all(OvertimeRose)] == [1, 2]
    assert all(list(factor) == sorted(set(factor)) for factor in zip(*seen, strict=True))
    finish(game)
    assert stat_sources.horde_sheet(game.world).value("damage", ONE) == seen[0][0]


def test_a_boss_has_more_health_for_more_players_and_when_it_comes_round_again():
    alone, pair = BossHarness("golem"), BossHarness("golem", tough(at=(0, 5)), tough(at=(5, 0)))
    assert pair.boss.max_hp == alone.boss.max_hp * 1.6
    first, last = (boss_fight.health_percent(CATALOG, wave) for wave in (10, 70))
    assert BossHarness("golem", wave=80).boss.max_hp * first == alone.boss.max_hp * 8 * last


def test_the_boss_waits_until_the_floor_is_clear():
    game = SurvivalHarness(tough(), wave=10)
    row = game.dummy(1.5)
    assert not game.play(100).all(BossAppeared)
    game.body(row).hp = 1
    assert game.press("B:1").play(20).all(BossAppeared)


@pytest.mark.slow
@pytest.mark.parametrize("boss", WAVE_BOSSES)
def test_every_move_is_used_and_warns_on_the_floor_and_the_boss_stays_in_its_lair(boss):
    game, warned = BossHarness(boss, tough(PATROL, at=(0, 6))), {}
    floor = game.world.state.floors[0]
    for _ in range(3000):
        for mark in game.play(1).world.state.telegraphs:
            warned.setdefault(CATALOG.moves[mark.source.move].id, set()).add(mark.until - mark.born)
        assert floor.clamp((game.boss.x, game.boss.y), 1) == (game.boss.x, game.boss.y)
    assert set(warned) >= {move.attack for move in CATALOG[BOSSES][boss].moves}
    assert set(warned) >= {hit.move for hit in game.all(events.Hit, target=0)} - {"contact"}
    assert min(map(min, warned.values())) >= SHORTEST_WARNING_FRAMES


def test_a_volley_also_aims_at_the_player_who_hides_behind_a_friend():
    game = BossHarness("kraken", tough(at=(0, 4)), tough(at=(0, 11)), only=["kraken_ink"]).play(900)
    assert game.taken("kraken_ink", 0) and game.taken("kraken_ink", 1)


@pytest.mark.parametrize("boss", WAVE_BOSSES)
def test_whatever_a_boss_made_goes_when_it_dies(boss):
    game = BossHarness(boss).play(700)
    own = game.play_until(lambda: game.world.state.telegraphs).world.state
    finish(game)
    made = [
        zone for zone in own.zones + own.telegraphs if game.body(zone.source.body).team == HORDE
    ]
    assert (made, own.shot_count, game.enemies(), game.statuses()) == ([], 0, [], [])
    hp = game.hp()
    assert game.play(150).hp() >= hp


def test_players_far_out_are_brought_into_the_lair_and_no_teleport_leaves_it():
    game = BossHarness(
        "golem", tough(at=(-58, 58), skills={"teleport": 5}), tough(at=(0, 0)), only=[]
    )
    assert (game.at(0), game.at(1)) == ((0, 7), (1, 7))
    game.press("down:60").play(60).press(lambda _: buttons.with_shortcut(buttons.DOWN, 0)).play(5)
    assert game.used() == ["teleport"] and 11 < game.at()[1] < 12


def test_the_field_comes_back_with_the_next_wave_and_nobody_stands_in_a_ruin():
    game, fresh = finish(BossHarness("dragon", only=[])), SurvivalHarness().world
    lines = rooms.field_layout(1).lines
    x, y = next((x, y) for y in range(52, 76) for x in range(46, 82) if lines[y][x] == "W")
    health.place(game.world, game.body(), game.point(x - 63.5, y - 63.5))
    game.run.sites.placed.clear()  # its chest would wait for a press
    game.until_event(WaveBegan, wave=71)
    assert game.world.state.floors == fresh.state.floors
    assert (game.world.tiles.array["flags"] == fresh.tiles.array["flags"]).all()
    assert game.tile(*game.at()) == "field"


def test_a_fallen_friend_stands_again_after_the_fight():
    game = BossHarness("golem", tough(at=(0, -9)), survivor(at=(0, 3), hp=1), only=["golem_slam"])
    game.until_event(events.Death, body=1)
    assert finish(game).body(1).traits & ALIVE


@pytest.mark.parametrize("boss", WAVE_BOSSES)
def test_boss_mode_is_one_fight_with_random_cards_that_earns_nothing(boss):
    game = BossHarness(boss, boss_mode=True, only=[])
    assert_picked(game.run.survivors[0], CATALOG[BOSSES][boss].wave)
    (foe,) = game.run.fight.bosses
    assert game.body(foe.body).max_hp == CATALOG[BOSSES][boss].hp * 30 // 100 >= foe.armoured_hp
    finish(game).play_until(lambda: game.run.phase == "game_over")
    assert game.run.is_won and summary.shards_earned(game.world, 0) == 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("lair = { pillars = [[17, 3]] }", "outside the lair"),
        ("radius = 30", "0.25 to 4 tiles"),
        (
            "wave = 0" + "".join(f"\n[boss.{one}]\nwave = 0" for one in WAVE_BOSSES[1:]),
            "no boss has",
        ),
        ("lair = { width = 200 }", "lair.width: expected a whole number from 16 to 64"),
        ('moves = [{ attack = "golem_slam" }, { attack = "golem_slam" }]', "listed twice"),
        ('moves = [{ attack = "golem_slam", travel = "lep" }]', "leap"),
    ],
)
def test_a_faulty_boss_is_refused_with_its_place(tmp_path, typed, cause):
    (path := tmp_path / "mod.toml").write_text(f"[boss.golem]\n{typed}")
    with pytest.raises(BadInputError, match=rf"boss\.golem.*{cause}"):
        load_catalog([BUILT_IN, path])


def test_the_manual_names_every_key_and_its_example_plays(tmp_path):
    kinds = Boss, BossMove, Volley, Rage, Armour, Room
    keys = {key for kind in kinds for key in kind.__struct_encode_fields__} - {"id", "looks_like"}
    assert keys <= set(re.findall(r"`(\w+)`", MANUAL))
    (path := tmp_path / "mod.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1])
    game = BossHarness("golem", only=["golem_rock"], catalog=load_catalog([BUILT_IN, path])).play(
        150
    )
    assert len(game.all(events.Burst, move="golem_rock")) == 9
