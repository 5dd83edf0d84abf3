"""Checks a boss when it comes from outside."""

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.state import Floor
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.ranges import LARGEST, LAST_TICK, check_ids, check_range
from riftrune.sim.world import World


def check_foe(world: World, foe: BossState, room: Floor) -> None:
    catalog, own = world.catalog, world.state
    check_ids("boss", [foe.boss_id], catalog[BOSSES])
    last_row = min(FIRST_OF_CROWD, own.body_count) - 1
    check_range("the boss's body", foe.body, len(own.fighters), last_row)
    body, kind = world.bodies.at[foe.body], catalog.creature_number[foe.boss_id]
    check_range("the boss's kind", body.kind, kind, kind)
    if room.clamp((body.x, body.y), TILE // 16) != (body.x, body.y):
        raise ValueError("the boss is outside its room")
    check_range("heading", foe.heading, 0, 359)
    check_range("altitude", foe.altitude, 0, ONE)
    check_range("armour", foe.armour, 0, ONE)
    check_range("armoured_hp", foe.armoured_hp, 0, LARGEST)
    for frames in (foe.rest_frames, foe.stance_frames, foe.regrow_frames, *foe.cooldowns.values()):
        check_range("the boss's timer", frames, 0, LAST_TICK)
    attacks = [move.attack for move in catalog[BOSSES][foe.boss_id].moves]
    check_ids("move of the boss", foe.cooldowns, attacks)
    if action := foe.action:
        check_range("the boss's move", action.use.move, 0, len(catalog.moves) - 1)
        check_ids("move of the boss", [catalog.moves[action.use.move].id], attacks)
        check_range("the user of the boss's move", action.use.body, foe.body, foe.body)
        check_range("the frame of the boss's move", action.frame, 0, LAST_TICK)
