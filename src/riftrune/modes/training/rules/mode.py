"""The training lab: one endless round with practice aids, and a dummy that can dodge."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view

from riftrune.modes.versus.rules import rounds
from riftrune.modes.versus.rules.state import Entrant, VersusSetup
from riftrune.sim import buttons, events, spatial
from riftrune.sim.combat import health
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.fighter import magic
from riftrune.sim.frame import advance_play
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction, dot, gap_between, length
from riftrune.sim.rows import ALIVE, CRUMBLING, FOOTING, RAMP, WALL
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

PUPIL, DUMMY = 0, 1
START_DISTANCE: Final = 4 * TILE
RETURN_FRAMES: Final = FPS
REFILL_FRAMES: Final = FPS  # without damage, until health comes back

_CUSHION: Final = 10**12
_BEHIND_TILES: Final = 2
_DODGE_LEAD_FRAMES: Final = 3
_DODGE_PATH_TILES: Final = 4


class Aids(NamedTuple):
    """For each aid, the fighters who have it."""

    magic: tuple[int, ...] = ()
    no_cooldowns: tuple[int, ...] = ()
    health: tuple[int, ...] = ()
    materials: tuple[int, ...] = ()


class Lab(rounds.VersusMode):
    aids = Aids()

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        self.state.phase_frames += 1
        # A shield takes this frame's hits first, so that none of them can kill.
        for player in self.aids.health:
            world.bodies.at[player].shield += _CUSHION
        advance_play(world, inputs)
        self._aid(world)
        for event in world.events:
            if isinstance(event, events.Death) and world.fighter_of(event.body):
                self.state.standings[event.body].respawn_tick = world.state.tick + RETURN_FRAMES
        for player, standing in enumerate(self.state.standings):
            if standing.respawn_tick == world.state.tick:
                standing.respawn_tick = 0
                self._bring_back(world, player)

    def mend_floor(self, world: World) -> None:
        rounds.lay_floor(world)
        for player in (PUPIL, DUMMY):
            body = world.bodies.at[player]
            if spatial.flags_at(world, body.x, body.y) & WALL:
                self._bring_back(world, player)

    def _aid(self, world: World) -> None:
        fighters = world.state.fighters
        for player in self.aids.health:
            body = world.bodies.at[player]
            lost, body.shield = max(0, _CUSHION - body.shield), max(0, body.shield - _CUSHION)
            if body.traits & ALIVE:
                body.hp = max(min(ONE, body.hp), body.hp - lost)
                if world.state.tick - body.hurt_tick == REFILL_FRAMES:
                    body.hp = body.max_hp
        for player in self.aids.magic:
            magic.refill(world, fighters[player], FULL_MAGIC)
        for player in self.aids.no_cooldowns:
            for slot in fighters[player].slots:
                slot.frames_left = 0
        for player in self.aids.materials:
            nodes = world.catalog.weapons[fighters[player].weapon].nodes
            fighters[player].materials = max(fighters[player].materials, sum(n.cost for n in nodes))

    def _bring_back(self, world: World, player: int) -> None:
        rounds.spawn_at_start(world, self.setup, player)
        body = world.bodies.at[player]
        if not is_safe_ground(world, (body.x, body.y)):
            rounds.lay_floor(world)
        _lock_on(world)


def new_lab(
    catalog: Catalog, arena: str, weapons: Sequence[str], distance: int = START_DISTANCE
) -> World:
    """The two face each other, `distance` apart, on open ground if the arena has any."""
    entrants = tuple(Entrant(weapon=weapon) for weapon in weapons)
    lab = Lab(VersusSetup(entrants=entrants, arena=arena, skip_countdown=True))
    world = rounds.new_world(catalog, lab)
    if start := _open_ground(world, distance):
        x, y = start
        pupil = replace(entrants[PUPIL], at=(x, y), facing=(ONE, 0))
        dummy = replace(entrants[DUMMY], at=(x + distance, y), facing=(-ONE, 0))
        lab.setup = replace(lab.setup, entrants=(pupil, dummy))
        for player in (PUPIL, DUMMY):
            rounds.spawn_at_start(world, lab.setup, player)
    _lock_on(world)
    world.state.tick = 1  # or the picture would play the fighters' arrival at every reset
    return world


def lab_of(world: World) -> Lab:
    assert isinstance(world.mode, Lab)
    return world.mode


def keep_places(old: World, new: World) -> None:
    """Put the fighters of a new lab where they stood in the old one, if they can stand there."""
    bodies = [old.bodies.at[player] for player in (PUPIL, DUMMY)]
    places = [(body.x, body.y) for body in bodies]
    if old.state.floors == new.state.floors and all(is_safe_ground(new, at) for at in places):
        for player, at in enumerate(places):
            health.place(new, new.bodies.at[player], at)


def is_safe_ground(world: World, at: Vector) -> bool:
    return world.state.floors[0].holds(*at) and spatial.is_firm(world, at)


def _lock_on(world: World) -> None:
    for player, opponent in ((PUPIL, DUMMY), (DUMMY, PUPIL)):
        if world.bodies.at[player].traits & world.bodies.at[opponent].traits & ALIVE:
            world.state.fighters[player].target = opponent


def _open_ground(world: World, distance: int) -> Vector | None:
    """The pupil's place, from the centre: in the widest level lane, and the most central one."""
    tiles = world.tiles.array.reshape(-1, world.width)
    is_plain = tiles["flags"] & (FOOTING | WALL | RAMP | CRUMBLING) == FOOTING
    levels = np.where(is_plain, tiles["level"], -1)
    centre_x, centre_y = world.state.floors[0].centre
    for side, behind in ((2, _BEHIND_TILES), (1, _BEHIND_TILES), (0, 0)):
        size = 2 * side + 1, distance // TILE + 2 + 2 * behind
        if size[0] > levels.shape[0] or size[1] > levels.shape[1]:
            continue
        lanes = sliding_window_view(levels, size)
        lowest = lanes.min(axis=(2, 3))
        corners = np.argwhere((lowest >= 0) & (lowest == lanes.max(axis=(2, 3)))).tolist()
        places = [
            spatial.centre_of(world, (row + side) * world.width + column + behind)
            for row, column in corners
        ]
        if offsets := [(x - centre_x, y - centre_y) for x, y in places]:
            return min(offsets, key=lambda at: 2 * abs(at[0] + distance // 2) + abs(at[1]))
    return None


def dodging_dummy_input(world: World) -> int:
    """The buttons of a dummy that does nothing but dodge, at the last moment."""
    if world.state.fighters[DUMMY].input_state.bits or not _is_threatened(world):
        return 0
    own, opponent = world.bodies.at[DUMMY], world.bodies.at[PUPIL]
    toward = direction(opponent.x - own.x, opponent.y - own.y)

    def is_safe(way: int) -> bool:
        dx, dy = BY_BUTTONS[way]
        reaches = range(TILE, (_DODGE_PATH_TILES + 1) * TILE, TILE)
        return all(is_safe_ground(world, along((own.x, own.y), (dx, dy), r)) for r in reaches)

    ways = sorted(filter(is_safe, BY_BUTTONS), key=lambda way: abs(dot(BY_BUTTONS[way], toward)))
    return ways[0] | buttons.A if ways else 0


def _is_threatened(world: World) -> bool:
    state, own = world.state, world.bodies.at[DUMMY]
    for shot in (world.shots.at[index] for index in range(state.shot_count)):
        gap = length(shot.x - own.x, shot.y - own.y) - shot.radius - own.radius
        if shot.team != own.team and gap <= _DODGE_LEAD_FRAMES * shot.speed:
            return True
    landing = (zone for zone in state.telegraphs if zone.until - state.tick <= _DODGE_LEAD_FRAMES)
    if any(world.catalog.effects[zone.effect].hit_def for zone in landing):
        return True
    if not (action := state.fighters[PUPIL].action):
        return False
    move, opponent = world.catalog.moves[action.instance.move], world.bodies.at[PUPIL]
    is_near = gap_between(opponent, own) <= 2 * TILE
    return 0 < move.startup_frames - action.frame <= _DODGE_LEAD_FRAMES and any(
        effect.hit_def and (is_near or not isinstance(effect, Projectile))
        for effect in move.effects
    )
