"""What shots do before they fly: steer, and strike the crowd that they will pass through."""

from riftrune.sim.kernels.areas import cell_span
from riftrune.sim.kernels.crowd.harm import land
from riftrune.sim.kernels.crowd.quick import heading, rough_length
from riftrune.sim.kernels.crowd.rows import Breed, Rule, Strike
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, Affliction, Body, Ints, Rows, Shot
from riftrune.sim.units import ONE


@kernel
def guide(shots: Rows[Shot], count: int, bodies: Rows[Body]) -> None:
    """A shot that chases its own thrower ends in their hand."""
    for index in range(count):
        shot = shots[index]
        if shot.chases == NOBODY or shot.age < shot.straight_frames:
            continue
        goal = bodies[shot.chases]
        if goal.traits & ALIVE:
            x, y = goal.x - shot.x, goal.y - shot.y
            if shot.chases == shot.owner and rough_length(x, y) < goal.radius + 2 * shot.speed:
                shot.range_left = 0
            dx, dy = heading(x, y)
            if dx * shot.dx + dy * shot.dy < 0:
                side = 1 if shot.dx * dy - shot.dy * dx >= 0 else -1
                dx, dy = -side * shot.dy, side * shot.dx
            shot.dx, shot.dy = heading(
                shot.dx + dx * shot.turn // ONE, shot.dy + dy * shot.turn // ONE
            )


@kernel
def pierce(
    shots: Rows[Shot],
    count: int,
    strikes: Rows[Strike],
    bodies: Rows[Body],
    breeds: Rows[Breed],
    afflictions: Rows[Affliction],
    rules: Rows[Rule],
    heads: Ints,
    links: Ints,
    ledger: Ints,
    numbers: tuple[int, int, int],
) -> None:
    """`strikes` has a row for each effect. A body is struck as the shot comes to touch it."""
    width, tick, accounts = numbers
    cells = len(heads) - 1
    for number in range(count):
        shot = shots[number]
        if shot.pierce == 0:
            continue
        strike, player = strikes[shot.effect], bodies[shot.owner].owner
        strike.damage, strike.potency, strike.attacker = shot.damage, shot.potency, shot.owner
        strike.account = NOBODY if player == NOBODY else player * accounts + len(rules) + shot.move
        x, y = shot.x + shot.dx * shot.speed // ONE, shot.y + shot.dy * shot.speed // ONE
        reach = shot.radius + heads[cells]
        left, right = cell_span(x - reach, x + reach, width)
        top, bottom = cell_span(y - reach, y + reach, cells // width)
        for row in range(top, bottom):
            for column in range(left, right):
                index = heads[row * width + column]
                # A cell's chain runs from the highest row down, so the crowd comes first.
                while index >= FIRST_OF_CROWD and shot.pierce:
                    body = bodies[index]
                    room = (body.radius + shot.radius) ** 2
                    if (body.x - x) ** 2 + (body.y - y) ** 2 <= room and body.hp:
                        was_x, was_y = body.x - body.moved_x, body.y - body.moved_y
                        if shot.age == 0 or (was_x - shot.x) ** 2 + (was_y - shot.y) ** 2 > room:
                            strike.x, strike.y = body.x - shot.dx, body.y - shot.dy
                            hit = land(
                                strike, bodies, index, breeds, afflictions, rules, tick, ledger
                            )
                            shot.pierce = shot.pierce - 1 if hit else 0
                    index = links[index]
