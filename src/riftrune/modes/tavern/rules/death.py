"""A fallen hero: the gold that they drop, crawling, being revived, and the fall of a party."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.tavern.rules import floors, seats
from riftrune.modes.tavern.rules.events import Respawned
from riftrune.modes.tavern.rules.foes import phases
from riftrune.modes.tavern.rules.heroes import gold, powers
from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.modes.tavern.rules.portals import growth, lifecycle
from riftrune.modes.tavern.rules.state import Seat, TavernState
from riftrune.sim import buttons, events, spatial
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.events import Event
from riftrune.sim.geometry import BY_BUTTONS, Vector, gap_between
from riftrune.sim.rows import ALIVE, NOBODY, WALL, Body
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import World

REVIVE_RANGE: Final = 2 * TILE
LEAVE_FRAMES: Final = 3 * FPS // 2  # for which A is held
_CLEARANCE: Final = TILE // 2  # from walls and edges, for the body that will rise there


class HeroFell(Event, frozen=True):
    is_final = True

    player: int
    gold: int  # dropped
    at: Vector


class RevivalAdvanced(Event, frozen=True):
    """Another fifth of it is done."""

    player: int


class HeroRevived(Event, frozen=True):
    player: int
    helper: int


class PartyFell(Event, frozen=True):
    """The last hero on a floor has fallen."""

    is_final = True

    floor: int
    boss_healed: bool
    portal_grew: bool
    floor_lost: bool = False


def fallen_on(world: World, state: TavernState, floor: int) -> list[int]:
    return [
        player
        for player, seat in enumerate(state.seats)
        if seat.respawn_frames and seat.is_present and floors.of(world, player) == floor
    ]


def helpers_of(world: World, player: int) -> list[int]:
    """The heroes who are near enough to revive this one."""
    body, bodies = world.bodies.at[player], world.bodies.at
    return [
        friend
        for friend in floors.heroes_on(world, floors.of(world, player))
        if gap_between(bodies[friend], body) <= REVIVE_RANGE
        and spatial.is_clear(world, (body.x, body.y), (bodies[friend].x, bodies[friend].y), WALL)
    ]


def revived_share(world: World, seat: Seat) -> int:
    return min(ONE, seat.revival // loot_config_of(world.catalog).death.revive_frames)


def read_buttons(world: World, state: TavernState, inputs: Sequence[int]) -> list[MoveInstance]:
    """The fallen crawl, push enemies away with B, and go home by holding A."""
    uses = []
    for player, seat in enumerate(state.seats):
        if not (seat.respawn_frames and seat.is_present):
            continue
        config, body, bits = (
            loot_config_of(world.catalog).death,
            world.bodies.at[player],
            inputs[player],
        )
        _crawl(world, body, bits, config.crawl_speed)
        seat.leave_frames = min(LEAVE_FRAMES, seat.leave_frames + 1) if bits & buttons.A else 0
        seat.push_frames = max(0, seat.push_frames - 1)
        if bits & buttons.B and config.ability and not seat.push_frames:
            seat.push_frames = world.catalog.abilities[config.ability].cooldown_frames
            number, facing = world.catalog.move_number[config.ability], (body.face_x, body.face_y)
            uses.append(MoveInstance(player, number, body.x, body.y, *facing, body.level))
            world.emit(events.AbilityUsed(player, config.ability))
    return uses


def advance(world: World, state: TavernState) -> None:
    struck_floors = []
    for player, seat in enumerate(state.seats):
        if not seat.is_present or world.bodies.at[player].traits & ALIVE:
            continue
        if seat.respawn_frames:
            _wait(world, seat, player)
        else:
            _fall(world, seat, player)
            struck_floors.append(floors.of(world, player))
    for floor in dict.fromkeys(struck_floors) if struck_floors else ():
        if not floors.heroes_on(world, floor):
            _apply_party_fall(world, state, floor)


def _fall(world: World, seat: Seat, player: int) -> None:
    body, carried = world.bodies.at[player], gold.carried(world, player)
    seat.respawn_frames = _longest_wait(world, player)
    seat.deaths += 1
    seat.revival = seat.leave_frames = seat.push_frames = 0
    health.place(world, body, spatial.ground_near(world, (body.x, body.y)))
    gold.drop_carried(world, player)
    world.emit(HeroFell(player, carried, (body.x, body.y)))


def _longest_wait(world: World, player: int) -> int:
    config = loot_config_of(world.catalog).death
    has_friend = floors.heroes_on(world, floors.of(world, player))
    return config.wait_frames if has_friend else config.alone_frames


def _wait(world: World, seat: Seat, player: int) -> None:
    """The clock stands still while a friend revives them."""
    body = world.bodies.at[player]
    helpers = helpers_of(world, player) if spatial.is_walkable(world, body.x, body.y) else []
    if helpers:
        speeds = (stat_sources.sheet_of(world, one).value("revive_speed") for one in helpers)
        before = revived_share(world, seat)
        seat.revival += max(ONE // 10, min(sum(speeds), 100 * ONE))
        if revived_share(world, seat) == ONE:
            _revive(world, seat, player, helpers[0])
        elif 5 * revived_share(world, seat) // ONE > 5 * before // ONE:
            world.emit(RevivalAdvanced(player))
        return
    seat.revival = max(0, seat.revival - ONE // 2)
    longest = 1 if seat.leave_frames == LEAVE_FRAMES else _longest_wait(world, player)
    seat.respawn_frames = min(seat.respawn_frames, longest) - 1
    if not seat.respawn_frames:
        seat.revival = 0
        seats.move_to_floor(world, player, floors.LAND, floors.doorstep(world, player))
        seats.stand_up(world, player, floors.doorstep(world, player))
        world.emit(Respawned(player))


def _revive(world: World, seat: Seat, player: int, helper: int) -> None:
    body, config = world.bodies.at[player], loot_config_of(world.catalog).death
    seat.respawn_frames = seat.revival = 0
    seats.stand_up(world, player, (body.x, body.y))
    body.hp, body.shield = max(1, body.max_hp * config.revived_percent // 100), 0
    world.emit(HeroRevived(player, helper))
    powers.trigger(world, helper, ("revive",), powers.Cause(at=(body.x, body.y)))


def _crawl(world: World, body: Body, bits: int, speed: int) -> None:
    held = buttons.walk_keys(bits) if bits & buttons.SPLIT_STEERING else bits & buttons.DIRECTIONS
    x, y = BY_BUTTONS.get(held, (0, 0))
    for dx, dy in ((x, 0), (0, y)):  # one after the other, so that they slide along a wall
        goal = body.x + scale(dx, speed), body.y + scale(dy, speed)
        ahead = goal[0] + scale(dx, _CLEARANCE), goal[1] + scale(dy, _CLEARANCE)
        if (dx or dy) and spatial.is_walkable(world, *ahead) and spatial.is_walkable(world, *goal):
            health.place(world, body, goal)


def _apply_party_fall(world: World, state: TavernState, floor: int) -> None:
    """Below, it costs all that a recall does, and more.

    On the land the tavern is at stake already, so an invader heals only in part.
    """
    if floor == floors.LAND:
        percent = loot_config_of(world.catalog).death.invader_heals_percent
        percent = min(percent, phases.percent_lost_in_phase(world, state, state.invader))
        world.emit(PartyFell(floor, _heal(world, state.invader, percent), False))
        return
    portal = state.portals[floor - 1]
    boss = portal.dungeon.boss if portal.dungeon and portal.stage == "open" else None
    if not (boss and world.bodies.at[boss.body].hp):  # it may have died on the same frame
        return
    has_grown = growth.grow(world, portal)
    portal.fall_growth += has_grown
    if portal.is_red:
        world.emit(PartyFell(floor, _heal(world, boss, 100), has_grown))
    else:
        world.emit(PartyFell(floor, False, has_grown, floor_lost=True))
        lifecycle.lose_floor(world, state, portal, "fell")


def _heal(world: World, boss: BossState | None, percent: int) -> bool:
    if not boss or not 0 < (body := world.bodies.at[boss.body]).hp < body.max_hp:
        return False
    before = body.hp
    health.heal(world, boss.body, body.max_hp * percent // 100, NOBODY)
    boss.armoured_hp += body.hp - before
    if body.hp == body.max_hp:
        boss.is_enraged, boss.armoured_hp = False, body.hp
    return body.hp > before
