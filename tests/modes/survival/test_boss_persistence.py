"""A fight survives rollback, saving and a late arrival, and is checked when it comes back."""

import json

import pytest
from support.boss_harness import BossHarness, follow_the_arrow, in_maze
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tough

from riftrune.match import snapshots
from riftrune.match.session import SyncTestSession
from riftrune.modes.survival.rules import saving, seats
from riftrune.modes.survival.rules.mode import empty_world, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant
from riftrune.sim import buttons, events
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import step

WAVES = [15, *range(10, 80, 10)]


def brawl(world):
    """Follows from the world alone, so that two worlds can be played alike."""
    tick = world.state.tick
    walk = follow_the_arrow(world) or buttons.CARDINALS[tick // 50 % 4]
    return walk | buttons.B * (tick % 9 == 0) | buttons.A * (tick % 97 == 0) | buttons.AUTO_LOCK


def under_way(wave, frames):
    game = SurvivalHarness(tough(brawl, at=(0, 5)), wave=wave).play(1)
    for foe in game.run.fight.bosses:
        game.body(foe.body).hp //= 4
    return game.play(frames)


@pytest.mark.parametrize("wave", WAVES)
def test_a_fight_passes_the_sync_test_from_its_start_and_in_its_thick(wave):
    game = SurvivalHarness(tough(brawl, at=(0, 5)), wave=wave, session=SyncTestSession).play(12)
    assert game.run.fight.bosses
    game = under_way(wave, 480)
    game.session = SyncTestSession(game.world, game.session.players)
    assert game.play(60).run.fight.bosses


@pytest.mark.slow
@pytest.mark.parametrize("wave", WAVES)
def test_a_save_or_a_snapshot_from_mid_fight_plays_on_like_the_run_that_never_stopped(wave):
    world = under_way(wave, 130).world
    for _ in range(6):
        resumed = saving.SCHEMA.load(
            CATALOG, json.loads(json.dumps(saving.SCHEMA.serialize(world)))
        ).world
        joined = empty_world(CATALOG, survival_of(world).setup)
        snapshots.unpack(joined, snapshots.pack(world))
        for _ in range(137):
            for one in (world, resumed, joined):
                step(one, [brawl(one)])
        assert resumed.checksum() == joined.checksum() == world.checksum()


@pytest.mark.parametrize(("wave", "ground"), [(5, "stone"), (20, "field")])
def test_a_latecomer_arrives_inside_the_room(wave, ground):
    game = SurvivalHarness(tough(at=(0, 5)), survivor(vacant=True), wave=wave).play(200)
    arrival = iter(seats.arrival(CATALOG, SurvivalEntrant()))
    game.press(lambda _: next(arrival, 0), 1).play(30)
    assert game.body(1).traits & ALIVE and game.gap(1) <= 3
    assert game.tile(*game.at(1)) == ground


def _foe(data):
    return data["run"]["fight"]["foes"][0]


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        (_foe, {"boss": "hydra"}, "unknown boss"),
        (_foe, {"boss": "golem"}, "the boss's kind"),
        (_foe, {"body": 0}, "the boss's body"),
        (_foe, {"body": 9}, "the boss's body"),
        (_foe, {"heading": 360}, "heading"),
        (_foe, {"altitude": -1}, "altitude"),
        (_foe, {"armour": 10**9}, "armour"),
        (_foe, {"stance": "asleep"}, "stance"),
        (_foe, {"cooldowns": [["golem_slam", 5]]}, "unknown move of the boss"),
        (_foe, {"rest_frames": -1}, "timer"),
        (lambda data: _foe(data)["action"], {"frame": -1}, "frame"),
        (lambda data: _foe(data)["action"]["use"], {"move": "fireball"}, "move of the boss"),
        (lambda data: _foe(data)["action"]["use"], {"body": 0}, "the user"),
        (lambda data: data["state"]["floors"][0], {"width": 0}, "the room's size"),
        (lambda data: data["state"]["floors"][0], {"left": 0}, "the room's place"),
        (lambda data: data["state"]["floors"][0], {"left": 120}, "Floor.width"),
        (lambda data: data["state"]["floors"][0], {"left": 1}, "outside its room"),
        (lambda data: data["run"], {"phase": "maze"}, "the maze is missing"),
    ],
)
def test_a_damaged_fight_is_refused(part, change, cause):
    data = saving.SCHEMA.serialize(BossHarness("kraken").until_event(events.WoundUp).world)
    part(data).update(change)
    with pytest.raises(ValueError, match=cause):
        saving.SCHEMA.load(CATALOG, data)


@pytest.mark.parametrize(
    "change", [{"seed": -1}, {"attempt": 0}, {"limit_frames": 0}, {"frames_left": 10**6}]
)
def test_a_damaged_maze_is_refused(change):
    data = saving.SCHEMA.serialize(in_maze().world)
    data["run"]["fight"]["maze"].update(change)
    with pytest.raises(ValueError, match="the maze's"):
        saving.SCHEMA.load(CATALOG, data)
