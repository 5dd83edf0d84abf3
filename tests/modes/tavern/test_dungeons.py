"""Doors, traps, chasms, fog and lairs."""

import numpy as np
import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import ROAD, TavernHarness, guest

from riftrune.modes.coop.rules.bosses.state import BossAppeared
from riftrune.modes.tavern.rules import events, floors
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.dungeons import doors, fog, traps
from riftrune.modes.tavern.rules.state import Trap
from riftrune.sim import events as core
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, projectiles, statuses
from riftrune.sim.effects.personal import Teleport
from riftrune.sim.geometry import BY_DEGREE, Shape
from riftrune.sim.rows import HUNTING, NOBODY, SLEEPING
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS, ONE, TILE


def reached(is_open, x, y):
    found = np.zeros_like(is_open)
    found[y, x] = True
    while True:
        grown = found.copy()
        grown[1:] |= found[:-1]
        grown[:-1] |= found[1:]
        grown[:, 1:] |= found[:, :-1]
        grown[:, :-1] |= found[:, 1:]
        if ((grown := grown & is_open) == found).all():
            return found
        found = grown


def chars_of(layout):
    return np.array(layout.lines).view("U1").reshape(layout.height, -1)


def test_all_of_the_land_is_connected():
    for seed in range(100):
        is_open = chars_of(floors.land_layout(seed)) == "o"
        assert (reached(is_open, 0, 0) == is_open).all() and not is_open.all()


def before_a_door(*more):
    """The hero stands two tiles before the lair's door. Returns the way through it too."""
    game = TavernHarness(guest(dungeon=1), *more, theme="quarry").empty(1)
    door, lair = game.dungeon().doors[0], floors.lair_of(game.world, 1)
    (x, y), (other_x, other_y) = (spatial.centre_of(game.world, tile) for tile in door.tiles)
    x, y = (x + other_x) // 2, (y + other_y) // 2
    ways = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
    name = next(n for n, (dx, dy) in ways.items() if lair.holds(x + dx * TILE, y + dy * TILE))
    dx, dy = ways[name]
    game.dungeon().traps.clear()
    game.dungeon().keys.clear()
    door.lock = ""
    terrain.swing_door(game.world, door.tiles, "door")
    before = [(x - far * dx * TILE, y - far * dy * TILE) for far in (1, 2)]
    terrain.swing_door(game.world, game.pave("stone", *before), None)
    game.place(0, (x - 2 * dx * TILE, y - 2 * dy * TILE))
    return game, name, (dx, dy), (x + 2 * dx * TILE, y + 2 * dy * TILE)


def test_a_door_stops_sight_and_shots_until_someone_comes_and_then_shuts_again():
    game, way, (dx, dy), behind = before_a_door()
    hero, world = game.body(0), game.world
    start, move = (hero.x, hero.y), CATALOG.move_number["firebolt"]
    use, path = MoveInstance(0, move, *start, dx * ONE, dy * ONE, 0), (dx * ONE, dy * ONE, 9 * TILE)
    projectiles.fire(world, CATALOG.moves[move].effects[0], use, Shape(*start, 1, *path), TILE // 4)
    assert game.play(8).world.state.shot_count == 0 and not fog.is_explored(world, behind)
    game.press(f"{way}:8").play(20)
    assert game.all(events.DoorMoved, is_open=True) and fog.is_explored(world, behind)
    assert not game.play(2 * doors.DOOR_OPEN_FRAMES).all(events.DoorMoved, is_open=False)
    assert (
        game.place(0, start).play(doors.DOOR_OPEN_FRAMES + 2).all(events.DoorMoved, is_open=False)
    )
    floor = world.state.floors[1]
    tile = behind[1] // TILE - floor.top, behind[0] // TILE - floor.left
    assert fog.explored(game.dungeon())[tile] and not fog.visible(world, 1)[tile]


def test_at_first_the_party_has_seen_only_what_can_be_seen_from_the_stairs():
    game = TavernHarness(guest(dungeon=1)).play(fog.LOOK_FRAMES)
    dungeon = game.dungeon()
    assert fog.is_explored(game.world, dungeon.rooms[0].centre)
    assert not fog.is_explored(game.world, dungeon.rooms[-1].centre)
    assert 40 < fog.explored(dungeon).sum() < 400
    assert not fog.explored(game.dungeon(floors.RED)).any()


def test_a_boss_sleeps_and_cannot_be_hurt_until_a_hero_is_in_its_lair():
    game, way, _, _ = before_a_door()
    boss = game.dungeon().boss.body
    assert game.play(60).mind(boss).behaviour == SLEEPING
    assert boss not in spatial.exposed_in(game.world, Shape(*game.dungeon().rooms[-1].centre, 1), 1)
    assert game.press(f"{way}:40").play(40).all(BossAppeared, boss="golem")
    assert boss in spatial.exposed_in(game.world, Shape(*game.dungeon().rooms[-1].centre, 1), 1)


def test_what_a_boss_left_on_the_floor_goes_with_it():
    game = TavernHarness(guest(dungeon=1, in_lair=True), theme="cistern")
    world, boss = game.world, game.dungeon().boss.body
    while not any(zone.source.body == boss for zone in world.state.zones):
        game.play(1).body(0).hp = game.body(0).max_hp
    health.kill(world, boss)
    assert not any(zone.source.body == boss for zone in game.play(1).world.state.zones)


@pytest.mark.slow
@pytest.mark.parametrize("theme", CATALOG[THEMES])
def test_each_boss_fights_in_its_own_lair_and_leaves_other_floors_alone(theme):
    game = TavernHarness(
        guest(dungeon=2, in_lair=True), guest(dungeon=1), guest(), theme=theme
    ).empty(1)
    lair, boss = floors.lair_of(game.world, 2), game.dungeon(2).boss.body
    for _ in range(20 * FPS):
        game.body(0).hp = game.body(0).max_hp
        zones = [*game.play(1).world.state.zones, *game.world.state.telegraphs]
        assert lair.holds(game.body(boss).x, game.body(boss).y)
        assert all(floors.at(zone.shape.y) == 2 for zone in zones)
    assert len({event.move for event in game.all(core.WoundUp, body=boss)}) >= 2
    assert {hit.target for hit in game.all(core.Hit) if hit.player == NOBODY} == {0}


@pytest.mark.parametrize("kind", traps.TRAP_EFFECTS)
def test_a_trap_warns_and_then_strikes_heroes_and_enemies_but_not_fliers(kind):
    game = TavernHarness(guest(dungeon=1), level=3).empty(1)
    x, y = at = game.body(0).x + TILE // 2, game.body(0).y
    game.play(FPS).dungeon().traps[:] = [Trap(*game.pave(kind, at))]
    rows = [game.foe(enemy, *ROAD, hp=10_000) for enemy in ("spider", "bat")]
    for row in rows:
        game.place(row, (x, y + (TILE if row == rows[0] else -TILE))).mind(row).floor = 1
    game.play(traps.TRAP_WARNING_FRAMES)
    assert game.all(events.TrapTripped)[-1].kind == kind and not game.all(core.Hurt)
    damage, status = traps.TRAP_EFFECTS[kind]
    hurt = {hit.target: hit.damage for hit in game.play(4).all(core.Hurt, status=kind)}
    assert hurt == {0: 4 * damage, rows[0]: 4 * damage}
    assert not status or statuses.instance_of(game.world, rows[0], status).potency == 4 * ONE


def test_whoever_keeps_running_is_past_a_trap_before_it_springs():
    game = TavernHarness(guest("none:70 right:50", dungeon=1, in_lair=True), theme="cistern").empty(
        1
    )
    hero = game.body(0)
    game.dungeon().traps[:] = [Trap(*game.pave("spike_trap", (hero.x + TILE, hero.y)))]
    assert game.play(120).all(events.TrapSprang) and not game.all(core.Hurt)


def chasm_at(game, left):
    game.pave("chasm", *(game.point(left + x, y) for x in range(3) for y in range(-2, 3)))


def test_a_hero_who_walks_into_a_chasm_dies():
    game = TavernHarness(guest("right:60", at=ROAD))
    chasm_at(game, 10)
    assert game.play(150).all(core.Death, body=0, fell=True)


def test_enemies_go_round_a_chasm_and_fall_when_pushed_unless_they_fly():
    game = TavernHarness(guest(at=ROAD))
    chasm_at(game, 10)
    walker = game.foe("spider", 14, behaviour=HUNTING)
    game.play_until(lambda: game.gap(walker) < 1, 5 * FPS)
    rows = [game.foe(enemy, 13.5, y) for enemy, y in (("frog", -1), ("bat", 1))]
    for row in rows:
        game.body(row).push_x = -2 * TILE
    assert [game.play(5).is_alive(row) for row in rows] == [False, True]
    assert game.all(core.Plunged, enemy="frog")


def test_nothing_stirs_on_a_floor_without_a_hero():
    game = TavernHarness().play(30)
    rows = game.creatures(floors.RED)
    before = game.world.ai_rows.words[rows].tolist(), [game.at(row) for row in rows]
    game.play(300)
    assert (game.world.ai_rows.words[rows].tolist(), [game.at(row) for row in rows]) == before
    game.enter(floors.RED).play(200)
    assert [game.at(row) for row in rows] != before[1]


def test_no_area_and_no_teleport_reaches_another_floor():
    game = TavernHarness(guest(dungeon=3))
    hero, world = game.body(0), game.world
    everything = spatial.bodies_in(world, Shape(hero.x, hero.y, 128 * TILE), hero.team)
    assert sorted(everything) == game.creatures(3)
    jump = Teleport(distance=64 * TILE)
    for way in BY_DEGREE[::5]:
        end = jump.shape(world, MoveInstance(0, 0, hero.x, hero.y, *way, 0)).end
        assert world.state.floors[3].holds(*end)
