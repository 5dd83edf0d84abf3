"""A dungeon's boss: it sleeps until a hero comes in, and keeps to its lair."""

from riftrune.modes.coop.rules.bosses import turns
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, BossState
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.combat import health, zones
from riftrune.sim.rows import ALIVE, ASLEEP, HUNTING, NOBODY, WALKING
from riftrune.sim.state import Floor, MoveInstance
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World


def decide(world: World, state: TavernState) -> list[MoveInstance]:
    """The moves whose start-up ends on this frame."""
    uses = [turns.act(world, state.invader)] if state.invader else []
    for portal in state.portals:
        if portal.dungeon and (foe := portal.dungeon.boss):
            uses.append(_guard(world, foe, portal.floor))
    return [use for use in uses if use]


def rouse(world: World, foe: BossState) -> None:
    body = world.bodies.at[foe.body]
    world.ai_rows.at[foe.body].behaviour = HUNTING
    if body.invulnerable_until >= LAST_TICK:
        body.invulnerable_until = world.state.tick
    if body.act == ASLEEP:
        body.act = WALKING
        world.emit(BossAppeared(foe.boss_id, foe.body))


def is_beaten(world: World, foe: BossState, room: Floor) -> bool:
    """Asked after each frame, which also brings back one that has strayed."""
    body = world.bodies.at[foe.body]
    if body.traits & ALIVE:
        if (inside := room.clamp((body.x, body.y), body.radius // 2)) != (body.x, body.y):
            health.place(world, body, inside)
        return False
    zones.cancel_telegraphs(world, foe.body, 0)
    # A double's field is left to end by itself, which takes the double away too.
    world.state.zones = [z for z in world.state.zones if z.use.body != foe.body or z.body != NOBODY]
    world.ai_rows.blank(foe.body)
    world.emit(BossBeaten(foe.boss_id))
    return True


def _guard(world: World, foe: BossState, floor: int) -> MoveInstance | None:
    """Nobody can hurt it from outside, where it could not answer."""
    lair, bodies = floors.lair_of(world, floor), world.bodies.at
    if any(lair.holds(bodies[hero].x, bodies[hero].y) for hero in floors.heroes_on(world, floor)):
        rouse(world, foe)
    elif not foe.action:
        body = bodies[foe.body]
        body.step_x, body.step_y, body.invulnerable_until = 0, 0, LAST_TICK
        return None
    return turns.act(world, foe)
