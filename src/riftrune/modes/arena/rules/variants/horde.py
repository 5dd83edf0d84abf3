"""The modifier that lets Survival's creatures in.

They have rows before the crowd, as summons do. A crowd would need its kernels compiled for every
Arena match, and has the first player's team.
"""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.variants import modifiers
from riftrune.modes.arena.rules.variants.behaviour import (
    NEUTRAL_TEAM,
    Behaviour,
    fought_frames,
    launch,
    standing,
)
from riftrune.modes.arena.rules.variants.definition import can_launch
from riftrune.sim import events, rows, spatial
from riftrune.sim.combat import contact, health, summons, zones
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.geometry import BY_DEGREE, Vector, along, direction, distance_between, gap_between
from riftrune.sim.kernels.crowd.steering import TOUCH
from riftrune.sim.rows import NOBODY, Body
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

THINK_FRAMES: Final = 3  # it divides the pulse of contact damage
ENTRY_RANGE: Final = 6 * TILE, 9 * TILE  # from the fighter whom a pack is sent after
ENTRY_CLEARANCE: Final = 5 * TILE  # from every fighter
ENTRY_TRIES: Final = 12
PACK_RADIUS: Final = TILE * 3 // 4


def creatures(world: World) -> list[int]:
    bodies = world.bodies.at
    others = range(len(world.state.fighters), world.state.body_count)
    return [
        index
        for index in others
        if (body := bodies[index]).traits & rows.ALIVE
        and body.team == NEUTRAL_TEAM
        and 0 <= body.kind < len(world.catalog.enemies)
    ]


class HordeRule(Behaviour[modifiers.Horde]):
    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        frames = fought_frames(world)
        if frames % self.modifier.every_frames == 1:
            self._send_pack(world, frames // self.modifier.every_frames)
        if frames % THINK_FRAMES == 0:
            prey = [(p, body) for p, body in standing(world) if not body.traits & rows.HIDDEN]
            for index in creatures(world):
                _think(world, index, prey, frames % contact.PULSE_FRAMES == 0)

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for event in world.events:
            if type(event) is events.Death and world.bodies.at[event.body].team == NEUTRAL_TEAM:
                zones.cancel_telegraphs(world, event.body, 0)

    def end_round(self, world: World) -> None:
        for index in creatures(world):
            zones.cancel_telegraphs(world, index, 0)
            health.kill(world, index)

    def _send_pack(self, world: World, number: int) -> None:
        """Packs go for each fighter in turn, so that nobody is spared."""
        players, room = standing(world), self.modifier.most - len(creatures(world))
        if not players or room <= 0:
            return
        enemy = world.catalog.enemies[world.state.rng.pick(self.modifier.enemies)]
        if not (at := _entry(world, players[number % len(players)][1], players)):
            return
        count = min(room, self.modifier.pack, enemy.pack if enemy.attack else room)
        kind = world.catalog.creature_number[enemy.id]
        for member in range(count):
            spot = along(at, BY_DEGREE[360 * member // count], PACK_RADIUS)
            spot = spot if spatial.is_walkable(world, *spot) else at
            health.spawn_body(world, NEUTRAL_TEAM, NOBODY, spot, (0, ONE), enemy.hp, kind)
        self.report(world, "act", at)


def _entry(world: World, near: Body, players: list[tuple[int, Body]]) -> Vector | None:
    rng, floor = world.state.rng, world.state.floors[0]
    for _ in range(ENTRY_TRIES):
        at = along((near.x, near.y), rng.pick(BY_DEGREE), rng.between(*ENTRY_RANGE))
        gap = min(distance_between(at, (body.x, body.y)) for _, body in players)
        if floor.holds(*at) and spatial.is_walkable(world, *at) and gap >= ENTRY_CLEARANCE:
            return at
    return None


def _think(world: World, index: int, prey: list[tuple[int, Body]], bites: bool) -> None:
    body, tick = world.bodies.at[index], world.state.tick
    enemy = world.catalog.creatures[body.kind]
    assert isinstance(enemy, Enemy)
    body.step_x = body.step_y = 0
    body.rest_frames = max(0, body.rest_frames - THINK_FRAMES)
    move = world.catalog.attacks.get(enemy.attack or "")
    if move and body.act == rows.WINDING_UP and tick - body.act_tick < move.startup_frames:
        return
    body.act = rows.WALKING
    if not prey or body.traits & (rows.FALLING | rows.HELPLESS) or body.hitstun_frames:
        return
    player, target = min(prey, key=lambda one: gap_between(one[1], body))
    gap = gap_between(target, body)
    is_touching = gap < body.radius + target.radius + TOUCH
    if is_touching and bites:
        contact.hurt(world, index, player, enemy.contact)
    is_in_reach = gap - target.radius < enemy.reach and not body.rest_frames
    if move and is_in_reach and can_launch(world.catalog, move.id):
        body.act, body.act_tick, body.rest_frames = rows.WINDING_UP, tick, move.cooldown_frames
        launch(world, index, move.id, direction(target.x - body.x, target.y - body.y), gap)
        world.emit(events.WoundUp(index, move.id, (body.x, body.y)))
    elif not is_touching:
        summons.walk_toward(world, body, target)
