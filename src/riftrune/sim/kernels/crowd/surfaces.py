"""What surfaces do to the crowd. `sim/elements/surfaces.py` does the same for one body."""

from riftrune.sim import rows
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.kernels.crowd.hits import apply_status, cure_status, tally
from riftrune.sim.kernels.crowd.tables import StatusDef, SurfaceDef
from riftrune.sim.kernels.damage import LINGERING, apply_damage
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.kernels.status_bits import contains, next_in, words_of
from riftrune.sim.kernels.surfaces import stands_on_floor
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body, Ints, Rows, StatusInstance, Tile
from riftrune.sim.units import ONE, TILE


@kernel
def act_on_crowd(
    bodies: Rows[Body],
    tiles: Rows[Tile],
    surface_defs: Rows[SurfaceDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    numbers: tuple[int, int, int, int, int],
    tallies: Ints,
    plunged: Ints,
) -> int:
    """Cure, give statuses and hurt. Lists those whose bridge has gone, and who fall.

    In a world with `crowd_falls`, that is left to `motion.march`.
    """
    count, width, tick, accounts, crowd_falls = numbers
    kinds, listed = len(status_defs), 0
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        tile = tiles[body.y // TILE * width + body.x // TILE]
        slides = crowd_falls and tile.flags & rows.SLIPPERY and body.traits & rows.ALIVE
        body.traits = body.traits & ~rows.SLIDING | (rows.SLIDING if slides else 0)
        is_over_hole = not tile.flags & (rows.FOOTING | rows.WALL)
        if not (tile.surface_due or is_over_hole) or not stands_on_floor(bodies, index, tick):
            continue
        maker = tile.surface_owner
        if is_over_hole:
            if not (crowd_falls or body.traits & rows.PHASING or body.act == rows.LEAPING):
                body.hp, body.attacker, plunged[listed] = 0, tile.breaker, index
                listed += 1
            continue
        surface, first_row = surface_defs[tile.surface], index * kinds
        cured = surface.statuses, surface.statuses_2, surface.statuses_3
        if body.statuses & cured[0] | body.statuses_2 & cured[1] | body.statuses_3 & cured[2]:
            kind = next_in(cured, 0)
            while kind < kinds:
                if contains(words_of(body), kind):
                    cure_status(body, status_rows, first_row, status_defs, kind, tick)
                kind = next_in(cured, kind + 1)
        kind = surface.status
        if kind == NOBODY:
            continue
        row = status_rows[first_row + kind]
        if not contains(words_of(body), kind):
            apply_status(body, status_rows, first_row, status_defs, kind, (maker, ONE, tick))
        elif row.frames_left + PULSE_FRAMES <= status_defs[kind].frames:
            row.frames_left += PULSE_FRAMES
        if surface.pulse_damage and tick % PULSE_FRAMES == 0:
            lost = apply_damage(bodies, index, surface.pulse_damage, LINGERING, maker, tick)
            tally(tallies, NOBODY if maker == NOBODY else maker * accounts + kind, lost)
    return listed
