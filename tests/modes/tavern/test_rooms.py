"""Rooms as content, the floors made of them, and their doors, keys and secret walls."""

from itertools import cycle

import pytest
from msgspec.structs import replace
from support.elements import modded
from support.survival_harness import CATALOG
from support.tavern_harness import ROAD, TavernHarness, guest

from riftrune.devtools.balance import dungeons as survey
from riftrune.engine.errors import BadInputError
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import saving
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.dungeons import building, doors, events, fog, layouts
from riftrune.modes.tavern.rules.dungeons.definitions import RoomDef
from riftrune.modes.tavern.rules.dungeons.room_checks import check_room
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.dungeons.state import RoomHistory
from riftrune.modes.tavern.rules.events import DoorMoved
from riftrune.modes.tavern.rules.state import Door
from riftrune.modes.tavern.view import map_marks
from riftrune.sim import spatial, terrain
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FOOTING, HUNTING, WALL
from riftrune.sim.units import FPS, TILE

WAYS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
SECRET = next(room.id for room in CATALOG[ROOMS].values() if room.access == "secret")


def test_a_runs_floors_can_be_finished_differ_and_shrink_with_depth():
    result = survey.run_balance(12, seed=5)
    assert result["can_be_finished"] == result["keys_come_first"] == result["seals_hold"] == 12
    assert not result["pairs_sharing_over_a_third"]
    assert set(result["layouts"]) == set(layouts.STYLES)
    first, second, third = (rooms["median"] for rooms in result["rooms_by_depth"].values())
    assert first > second > third


def test_no_two_dungeons_share_over_a_third_of_their_rooms_when_a_party_always_descends():
    history, themes = RoomHistory(Rng(3)), cycle(CATALOG[THEMES].values())
    for portal, deepest in enumerate([1, 3, 3] * 4):  # the red one has a single floor
        for depth in range(1, deepest + 1):
            building.next_plan(CATALOG, history, next(themes), depth, portal)
    assert not any(map(survey.is_over_a_third, survey.shared_percents(history)))


def test_the_survey_finds_that_a_body_wider_than_a_tile_gets_stuck():
    theme = replace(CATALOG[THEMES]["crypt"], layouts=("branches",))
    plan = building.next_plan(CATALOG, RoomHistory(Rng(1)), theme, 1)
    assert survey.judge(CATALOG, plan, theme).can_be_finished
    assert not survey.judge(CATALOG, plan, theme, radius=TILE * 5 // 8).can_be_finished


@pytest.mark.parametrize(
    ("grid", "more", "cause"),
    [
        ("##### #...# #...# #...# #####", {}, "cannot be entered"),
        ("##+## #...# #...# #...# #####", {}, "needs two"),
        ("##+## #...# #...## #...# ##+##", {}, "row 3 has 6 tiles"),
        ("##+## #...# #.?.# #...# ##+##", {}, "row 3, column 3 has '\\?'"),
        ("##+## #...# ....# #...# ##+##", {}, "row 3, column 1 is in the outer wall"),
        ("##+## #...# #___# #...# ##+##", {}, "row 5, column 3 is a doorway that cannot be"),
        ("##+## #...# #SSS# #...# ##+##", {}, "without a trap"),
        ("#+##### #..#..# #..#..# #..#..# #+#####", {}, "row 2, column 5 cannot be reached"),
        ("##+## #...# #.D.# #...# ##+##", {}, "is a door, which needs"),
        ("#+# #.# #+#", {}, "is 3 by 3 tiles"),
        ("##+## #...# ##### #...# #####", {"kind": "special"}, "row 4, column 2 is walled in"),
        ("###+### " + "#.....# " * 5 + "#######", {"kind": "entrance"}, "needs stairs"),
    ],
)
def test_a_room_that_cannot_be_entered_crossed_or_left_is_refused(grid, more, cause):
    with pytest.raises(ValueError, match=cause):
        check_room(CATALOG, RoomDef(id="bad", grid=grid.replace(" ", "\n"), **more))


@pytest.mark.slow
def test_a_mods_bad_room_is_refused_with_its_file_and_place(tmp_path):
    with pytest.raises(BadInputError, match=r"\.toml.*room\.pit\.grid: row 5, column 3"):
        modded(tmp_path, '[room.pit]\ngrid = """\n##+##\n#...#\n#___#\n#...#\n##+##\n"""')


def before(game, tiles, room=None):
    """Puts the hero before a door or a crack. Returns the way through, and a point behind it."""
    x, y = doors.centre_of(game.world, tiles)

    def is_open(dx, dy):
        tile = game.world.tiles.at[spatial.tile_at(game.world, x + dx * TILE, y + dy * TILE)]
        return tile.flags & (FOOTING | WALL) == FOOTING

    name, (dx, dy) = next(
        (name, (dx, dy))
        for name, (dx, dy) in WAYS.items()
        if is_open(dx, dy)
        and is_open(-dx, -dy)
        and (not room or room(x + dx * TILE, y + dy * TILE))
    )
    game.place(0, (x - dx * TILE, y - dy * TILE))
    return name, (x + 2 * dx * TILE, y + 2 * dy * TILE), (x - 2 * dx * TILE, y - 2 * dy * TILE)


def in_a_passage(*more):
    """One tile wide. Returns the game, and a function for its places."""
    game = TavernHarness(guest(dungeon=1), *more).empty(1)
    floor = game.world.state.floors[1]
    passage = Layout(id="passage", grid="W" * 12 + "\n" + "o" * 12 + "\n" + "W" * 12, spawns=())
    terrain.lay_floor(game.world, passage, floor.left + 20, floor.top + 20)
    dungeon = game.dungeon()
    dungeon.doors, dungeon.traps, dungeon.cracks, dungeon.stairs = (
        [],
        [],
        [],
        floor.clamp((0, 0), TILE),
    )
    return game, lambda x: (
        (floor.left + 20 + x) * TILE + TILE // 2,
        (floor.top + 21) * TILE + TILE // 2,
    )


def at_a_door():
    """In a passage, with no way round. Also returns the way through, and points on both sides."""
    game, at = in_a_passage()
    tile = spatial.tile_at(game.world, *at(5))
    game.dungeon().doors = [door := Door((tile, tile))]
    terrain.swing_door(game.world, door.tiles, "door")
    return game.place(0, at(4)), door, "right", at(7), at(3)


def hunter(game, enemy, at):
    row = game.foe(enemy, *ROAD, behaviour=HUNTING, hp=10_000)
    game.place(row, at).mind(row).floor = 1
    game.mind(row).target, game.mind(row).seen_tick = 0, game.tick
    return row


def test_a_room_is_reported_once_when_it_is_first_entered():
    game = TavernHarness(guest(dungeon=1), rooms=("closet",)).empty(1)
    room = next(room for room in game.dungeon().rooms if room.id == "closet")
    game.place(0, room.centre).press("left:10 right:10").play(30)
    assert len(game.all(events.RoomEntered, room="closet", player=0)) == 1


@pytest.mark.parametrize(("enemy", "gets_through"), [("skeleton", True), ("spider", False)])
def test_a_hunter_opens_a_door_one_tile_wide_unless_it_is_a_beast(enemy, gets_through):
    game, _, _, behind, back = at_a_door()
    row = hunter(game.place(0, back), enemy, behind)
    assert (min(game.trace(2 * FPS, lambda: game.gap(row))) < 1) == gets_through
    assert bool(game.all(DoorMoved, is_open=True)) == gets_through


def test_a_barred_door_holds_until_it_has_been_battered_for_long_enough():
    game, door, _, behind, _ = at_a_door()
    assert game.press("X:2").play(6).all(events.DoorBarred, is_barred=True)
    row = hunter(game, "skeleton", behind)
    assert min(game.trace(doors.BAR_FRAMES, lambda: game.gap(row))) > 1
    game.play_until(lambda: game.gap(row) < 1, 2 * FPS)
    assert game.all(events.DoorBattered) and game.all(events.DoorBroke) and door.is_broken


def test_a_hero_lifts_a_bar_with_x_or_by_walking_against_it():
    game, door, way, behind, _ = at_a_door()
    assert game.press("X:2 none:4 X:2").play(12).all(events.DoorBarred, is_barred=False)
    assert game.press("X:2").play(6) and door.bar_frames
    game.press(f"{way}:{doors.PUSH_FRAMES + 20}").play(doors.PUSH_FRAMES + 20)
    assert not door.bar_frames and fog.is_explored(game.world, behind)


def test_a_crowd_comes_down_a_narrow_passage_and_only_the_first_reaches_the_hero():
    game, at = in_a_passage()
    game.place(0, at(2))
    rows = [hunter(game, "skeleton", at(x)) for x in range(6, 11)]
    gaps = sorted(game.play(3 * FPS).gap(row) for row in rows)
    assert gaps[0] < 0.9 < gaps[1] and gaps[-1] < 4


def test_heroes_who_meet_in_a_narrow_passage_change_places():
    game, at = in_a_passage(guest("left:90", dungeon=1))
    game.place(0, at(4)).place(1, at(7)).press("right:90").press("left:90", 1).play(70)
    assert game.body(0).x > game.body(1).x + TILE


def with_locked_lair(*more):
    games = (TavernHarness(guest(dungeon=1), *more, seed=seed) for seed in range(1, 20))
    return next(game for game in games if game.dungeon().doors[0].lock).empty(1)


def test_a_lock_opens_once_any_hero_has_taken_its_key():
    game = with_locked_lair(guest(dungeon=1)).play(fog.LOOK_FRAMES)
    dungeon, hero = game.dungeon(), game.body(0)
    lair, key = dungeon.rooms[-1], next(key for key in dungeon.keys if key.lock == "lair")
    assert not any("lair" in icon for _, icon in map_marks.marks_of(game.world, dungeon))
    way, _, _ = before(game, dungeon.doors[0].tiles, lair.holds)
    assert len(game.press(f"{way}:90").play(40).all(events.LockTried, lock="lair")) == 1
    assert not lair.holds(hero.x, hero.y)
    assert (lair.centre, "lair") in map_marks.marks_of(game.world, dungeon)
    game.place(1, spatial.centre_of(game.world, key.tile)).play(40)
    assert game.all(events.KeyTaken, player=1) and game.all(events.DoorUnlocked, player=0)
    assert lair.holds(hero.x, hero.y) and key not in dungeon.keys


def test_a_cracked_wall_is_noticed_from_near_and_breaks_at_a_blow():
    game = TavernHarness(guest(dungeon=1), rooms=(SECRET,), seed=3).empty(1)
    crack, known = game.dungeon().cracks[0], game.dungeon().rooms
    open_rooms = [room for room in known if CATALOG[ROOMS][room.id].access != "secret"]
    way, _, _ = before(game, crack.tiles, lambda *at: not any(r.holds(*at) for r in open_rooms))
    assert game.play(fog.LOOK_FRAMES).all(events.CrackNoticed) and not game.all(events.SecretOpened)
    assert game.press(f"{way}:4 B:2").play(40).all(events.SecretOpened)
    assert crack not in game.dungeon().cracks


@pytest.mark.slow
def test_a_party_of_bots_fetches_the_key_and_finds_the_lair():
    game = with_locked_lair(guest(dungeon=1, role="tank"))
    game.session.players[:] = [TavernBot(seat, "normal", 1) for seat in range(2)]
    lair = game.dungeon().rooms[-1]
    game.play_until(lambda: all(lair.holds(game.body(n).x, game.body(n).y) for n in (0, 1)), 9000)
    assert game.all(events.DoorUnlocked, lock="lair")


def test_a_saved_floor_keeps_its_tiles_when_one_of_its_rooms_is_gone():
    game = TavernHarness(guest(dungeon=1))
    data = saving.SCHEMA.serialize(game.world)
    data["content"], data["run"]["portals"][0]["dungeon"]["rooms"][0]["layout"] = "other", "attic"
    world, gone = saving.SCHEMA.load(CATALOG, data)
    assert gone == ["room.attic"]
    assert (world.tiles.array["flags"] == game.world.tiles.array["flags"]).all()
