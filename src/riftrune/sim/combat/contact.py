"""Contact damage: creatures hurt whoever touches them. A hop avoids those that do not fly."""

from typing import Final

from riftrune.sim.combat import hits, stat_sources
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.geometry import gap_between
from riftrune.sim.kernels.crowd.steering import TOUCH
from riftrune.sim.rows import FIRST_OF_CROWD, FLYING, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS
from riftrune.sim.world import Attack, World

PULSE_FRAMES: Final = 12
MOVE: Final = "contact"


def advance(world: World) -> None:
    if world.state.tick % PULSE_FRAMES:
        return
    rows = world.bodies.array[:FIRST_OF_CROWD]
    creatures = ((rows["kind"] != NOBODY) & (rows["hp"] > 0)).nonzero()[0].tolist()
    if creatures and (in_fields := {zone.body for zone in world.state.zones}):
        creatures = [index for index in creatures if index not in in_fields]  # doubles and summons
    for number in range(world.crowd.target_count):
        target = world.crowd.targets.at[number]
        body = world.bodies.at[target.body]
        is_grounded = body.airborne_until < world.state.tick
        per_second = target.air_contact + is_grounded * target.ground_contact
        hurt(world, target.toucher, target.body, per_second)
        for index in creatures if is_grounded else ():
            creature = world.bodies.at[index]
            if gap_between(creature, body) >= creature.radius + body.radius + TOUCH:
                continue
            if not creature.traits & FLYING and creature.airborne_until < world.state.tick:
                hurt(world, index, target.body, world.catalog.creatures[creature.kind].contact)


def hurt(world: World, index: int, target: int, per_second: int) -> None:
    if per_second:
        body, move = world.bodies.at[index], world.catalog.move_number[MOVE]
        use = MoveInstance(index, move, body.x, body.y, body.face_x, body.face_y, body.level)
        per_second = stat_sources.sheet_of(world, index).value("contact_damage", per_second)
        hit = HitDef(damage=per_second * PULSE_FRAMES // FPS, weight="light", staggers=False)
        hits.strike(world, Attack(use, hit, (body.x, body.y)), target)
