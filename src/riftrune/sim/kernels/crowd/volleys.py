"""Before shots fly, they strike the crowd that they will pass through."""

from riftrune.sim.kernels.areas import cell_span
from riftrune.sim.kernels.crowd.fast_math import times
from riftrune.sim.kernels.crowd.hits import land
from riftrune.sim.kernels.crowd.rows import LARGEST_OF_CROWD, EnemyDef, Spot, StatusDef, Strike
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import HORDE, NOBODY, Body, Ints, Rows, Shot, StatusInstance


@kernel
def pierce(
    shots: Rows[Shot],
    count: int,
    strikes: Rows[Strike],
    bodies: Rows[Body],
    enemy_defs: Rows[EnemyDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    spots: Rows[Spot],
    starts: Ints,
    strides: Ints,
    tallies: Ints,
    numbers: tuple[int, int, int],
) -> None:
    """`strikes` has a row for each effect. A body is struck as the shot comes to touch it."""
    width, tick, accounts = numbers
    for number in range(count):
        shot = shots[number]
        if shot.pierce == 0 or shot.team == HORDE:
            continue
        strike, player = strikes[shot.effect], bodies[shot.owner].owner
        strike.damage, strike.potency, strike.attacker = shot.damage, shot.potency, shot.owner
        strike.account = (
            NOBODY if player == NOBODY else player * accounts + len(status_defs) + shot.move
        )
        from_x, from_y, radius, is_new = shot.x, shot.y, shot.radius, shot.age == 0
        x, y = from_x + times(shot.speed, shot.dx), from_y + times(shot.speed, shot.dy)
        reach = radius + LARGEST_OF_CROWD
        left, right = cell_span(x - reach, x + reach, width)
        top, bottom = cell_span(y - reach, y + reach, len(starts) // width)
        for row in range(top, bottom if left < right else top):
            for place in range(starts[row * width + left], starts[row * width + right]):
                spot = spots[place]
                index, room = spot.body, (spot.radius + radius) ** 2
                now_x, now_y = spot.x + strides[2 * index], spot.y + strides[2 * index + 1]
                now = (now_x - x) ** 2 + (now_y - y) ** 2
                was = (spot.x - from_x) ** 2 + (spot.y - from_y) ** 2 + is_new * (room + 1)
                # One comparison, seldom true, is cheaper than two that cannot be predicted.
                if max(now - room, room + 1 - was) <= 0 and shot.pierce and bodies[index].hp:
                    strike.x, strike.y = bodies[index].x - shot.dx, bodies[index].y - shot.dy
                    hit = land(
                        strike, bodies, index, enemy_defs, status_rows, status_defs, tick, tallies
                    )
                    shot.pierce = shot.pierce - 1 if hit else 0
