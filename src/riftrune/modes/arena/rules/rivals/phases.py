"""A boss's phases: each life has its own volleys, and may take away the rim of the floor."""

from typing import Final

from riftrune.modes.arena.rules.goals.shrinking import doom_beyond
from riftrune.modes.arena.rules.rivals.definition import BossPhase, RivalDef, Volley
from riftrune.modes.arena.rules.rivals.habits import nearest_foe
from riftrune.modes.arena.rules.rivals.state import RivalActed, RivalState
from riftrune.modes.arena.rules.variants.behaviour import launch
from riftrune.sim.geometry import BY_DEGREE, degrees, gap_between
from riftrune.sim.units import FPS
from riftrune.sim.world import World

OPENING_FRAMES: Final = 2 * FPS  # of a phase, before its first volley
WINDUP_FRAMES: Final = FPS // 2  # of a volley, before its first wave


def volley_of(phase: BossPhase, memory: RivalState) -> Volley:
    return phase.volleys[memory.volleys % len(phase.volleys)]


def is_in_volley(world: World, rival: RivalDef, memory: RivalState) -> bool:
    """Meanwhile the boss stands still, and cannot be hurt."""
    return bool(rival.phases) and 0 < memory.volley_tick <= world.state.tick


def begin_next(world: World, player: int, rival: RivalDef, memory: RivalState) -> None:
    memory.volleys = memory.volley_tick = 0
    if memory.phase + 1 < len(rival.phases):
        memory.phase += 1
        world.emit(RivalActed(player, "phase"))


def advance(world: World, player: int, rival: RivalDef, memory: RivalState) -> None:
    """On each frame on which the boss stands."""
    phase, tick = rival.phases[memory.phase], world.state.tick
    if not memory.volley_tick:
        memory.volley_tick = tick + OPENING_FRAMES
        if phase.floor_radius:
            doom_beyond(world, phase.floor_radius)
    volley, age, body = volley_of(phase, memory), tick - memory.volley_tick, world.bodies.at[player]
    if age == -1 and (memory.habit_tick or world.state.fighters[player].edge_frames):
        memory.volley_tick += 1
    if age < 0:
        return
    if age == 0:
        world.emit(RivalActed(player, "volley"))
    body.invulnerable_until = max(body.invulnerable_until, tick + 1)
    wave, frame = divmod(age - WINDUP_FRAMES, volley.every_frames)
    if frame == 0 and 0 <= wave < volley.waves:
        _launch_wave(world, player, volley, wave)
    last_wave = WINDUP_FRAMES + (volley.waves - 1) * volley.every_frames
    if age >= last_wave + world.catalog.attacks[volley.attack].startup_frames:
        memory.volleys, memory.volley_tick = memory.volleys + 1, tick + phase.rest_frames


def _launch_wave(world: World, player: int, volley: Volley, wave: int) -> None:
    body, foe = world.bodies.at[player], nearest_foe(world, player)
    aim = degrees(foe.x - body.x, foe.y - body.y) if foe else degrees(body.face_x, body.face_y)
    first = aim + wave * volley.turn_degrees - (volley.count - 1) // 2 * volley.fan_degrees
    for number in range(volley.count):
        way = BY_DEGREE[(first + number * volley.fan_degrees) % 360]
        launch(world, player, volley.attack, way, gap_between(foe, body) if foe else 0)
