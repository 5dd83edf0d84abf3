"""The tasks that bosses set: pylons, wards, circles to stand in, curses, channels and minions."""

from typing import Final, TypeVar

from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.foes.definitions import (
    ENCOUNTERS,
    MOST_AT_ONCE,
    Channel,
    Curse,
    Mechanic,
    Minions,
    Phase,
    Pylons,
    Soak,
    Ward,
)
from riftrune.modes.tavern.rules.foes.state import Fight, MechanicBegan, MechanicEnded
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import house
from riftrune.sim import events, spatial
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states, spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees, distance_between
from riftrune.sim.rows import ALIVE, HUNTING, NOBODY
from riftrune.sim.state import Floor
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

WARD_HIT_FRAMES: Final = 20  # one spell counts once, however often it hits
SCATTER_DEGREES: Final = 100

M = TypeVar("M", bound=Mechanic)


def phase_of(catalog: Catalog, fight: Fight) -> Phase:
    return catalog[ENCOUNTERS][fight.boss].phases[fight.phase]


def find(catalog: Catalog, fight: Fight, kind: type[M]) -> M | None:
    """The mechanic of this type in the present phase."""
    return next((one for one in phase_of(catalog, fight).mechanics if isinstance(one, kind)), None)


def ward_element(catalog: Catalog, fight: Fight) -> str:
    """The element that breaks the ward, or "" while none is up."""
    ward = find(catalog, fight, Ward) if fight.ward_hits else None
    return ward.elements[(fight.wards - 1) % len(ward.elements)] if ward else ""


def room_of(world: World, fight: Fight) -> Floor:
    body = world.bodies.at[fight.body]
    return spatial.room_of(world, body.x, body.y)


def heroes_in(world: World, fight: Fight) -> list[int]:
    room, bodies = room_of(world, fight), world.bodies.at
    heroes = floors.heroes_on(world, floors.of(world, fight.body))
    return [hero for hero in heroes if room.holds(bodies[hero].x, bodies[hero].y)]


def begin(world: World, state: TavernState, fight: Fight, mechanic: Mechanic) -> None:
    body, heroes = world.bodies.at[fight.body], heroes_in(world, fight)
    others = max(0, len(heroes) - 1)
    match mechanic:
        case Pylons() if not fight.pylons:
            count = min(MOST_AT_ONCE, mechanic.count + others)
            places = _around(world, fight, count, mechanic.distance, 90)
            added = [_add(world, state, fight, mechanic.enemy, at, TILE // 2) for at in places]
            fight.pylons = [row for row in added if row != NOBODY]
            if not fight.pylons:
                return
            statuses.apply(world, fight.body, mechanic.status, fight.body)
        case Ward() if not fight.ward_hits:
            fight.wards, fight.ward_frames = fight.wards + 1, mechanic.frames
            fight.ward_hits = mechanic.hits + others // 2
            statuses.apply(world, fight.body, mechanic.status, fight.body)
        case Soak() if not fight.circles:
            places = _around(world, fight, min(mechanic.count, 1 + others), mechanic.distance, 1)
            fight.circles = [_on_ground(world, at, (body.x, body.y)) for at in places]
            fight.circle_frames = mechanic.frames
        case Curse() if heroes:
            target = world.ai_rows.at[fight.body].target
            victim = target if target in heroes else heroes[0]
            statuses.apply(world, victim, mechanic.status, fight.body)
            needed = scale(world.bodies.at[victim].max_hp, mechanic.healing)
            fight.curses = [*(one for one in fight.curses if one[0] != victim), (victim, needed)]
        case Channel():
            fight.channel_frames = mechanic.frames
            fight.channel_hp = max(0, body.hp - scale(body.max_hp, mechanic.share))
        case Minions() if _hunters(world, fight) < mechanic.most:
            for enemy in mechanic.enemies[: mechanic.most]:
                _add(world, state, fight, enemy, (body.x, body.y), 2 * TILE)
        case _:
            return
    element = ward_element(world.catalog, fight) if isinstance(mechanic, Ward) else ""
    world.emit(MechanicBegan(fight.boss, fight.body, mechanic.kind, element))


def advance(world: World, state: TavernState, fight: Fight) -> None:
    """Carry on those that are under way, after a frame's hits."""
    for mechanic in phase_of(world.catalog, fight).mechanics:
        match mechanic:
            case Pylons() if fight.pylons:
                fight.pylons = [row for row in fight.pylons if world.bodies.at[row].traits & ALIVE]
                if not fight.pylons:
                    _break_guard(world, fight, mechanic, True)
            case Ward() if fight.ward_hits:
                _advance_ward(world, fight, mechanic)
            case Soak() if fight.circles:
                _advance_circles(world, state, fight, mechanic)
            case Curse() if fight.curses:
                _advance_curses(world, fight, mechanic)
            case Channel() if fight.channel_frames:
                _advance_channel(world, state, fight, mechanic)


def cancel(world: World, fight: Fight, has_boss: bool = True) -> None:
    """End all that is under way, without its consequences."""
    for row in fight.pylons:
        world.bodies.at[row].hp, world.bodies.at[row].attacker = 0, NOBODY
    for mechanic in phase_of(world.catalog, fight).mechanics:
        if isinstance(mechanic, Pylons | Ward) and has_boss:
            statuses.cure(world, fight.body, mechanic.status)
        elif isinstance(mechanic, Curse):
            for hero, _ in fight.curses:
                if statuses.has(world, hero, mechanic.status):
                    statuses.cure(world, hero, mechanic.status)
    fight.pylons, fight.circles, fight.curses = [], [], []
    fight.ward_hits = fight.channel_frames = 0


def _around(world: World, fight: Fight, count: int, distance: int, step: int) -> list[Vector]:
    """Points around the middle of the room, at angles that are multiples of `step`."""
    room, body = room_of(world, fight), world.bodies.at[fight.body]
    # The first lies across from the boss, which would otherwise cover it.
    away = degrees(room.centre[0] - body.x, room.centre[1] - body.y)
    first = away + world.state.rng.between(-SCATTER_DEGREES, SCATTER_DEGREES)
    angles = [(first + 360 * number // count) // step * step % 360 for number in range(count)]
    return [room.clamp(along(room.centre, BY_DEGREE[one], distance), 2 * TILE) for one in angles]


def _on_ground(world: World, at: Vector, otherwise: Vector) -> Vector:
    return spawns.free_place(world, at, 0, TILE) or otherwise


def _add(
    world: World, state: TavernState, fight: Fight, enemy: str, at: Vector, spread: int
) -> int:
    """Minions have the boss's level, and are not elite."""
    boss = world.ai_rows.at[fight.body]
    strength = Strength(max(1, boss.level), heroes=max(1, len(heroes_in(world, fight))))
    row = garrison.add_enemy(world, enemy, at, spread, boss.floor, HUNTING, strength)
    if row != NOBODY:
        ai = world.ai_rows.at[row]
        ai.attacks_structures, ai.target = boss.attacks_structures, boss.target
        ai.seen_tick = world.state.tick
        world.emit(events.CrowdSpawned(enemy, 1, at))
    return row


def _hunters(world: World, fight: Fight) -> int:
    near = ai_states.creatures_on(world, floors.of(world, fight.body))
    return int((world.ai_rows.array["behaviour"][near] == HUNTING).sum()) - 1


def _end(world: World, fight: Fight, mechanic: Mechanic, is_answered: bool, row: int) -> None:
    at = world.bodies.at[row].x, world.bodies.at[row].y
    world.emit(MechanicEnded(fight.boss, fight.body, mechanic.kind, is_answered, at))


def _break_guard(world: World, fight: Fight, mechanic: Pylons | Ward, is_answered: bool) -> None:
    if not (fight.pylons or fight.ward_hits):
        statuses.cure(world, fight.body, mechanic.status)
    if is_answered:
        statuses.apply(world, fight.body, mechanic.stagger, fight.body)
    _end(world, fight, mechanic, is_answered, fight.body)


def _advance_ward(world: World, fight: Fight, ward: Ward) -> None:
    element, tick = ward_element(world.catalog, fight), world.state.tick
    is_hit = any(
        type(event) is Struck and event.target == fight.body and event.type == element
        for event in world.events
    )
    if is_hit and tick >= fight.ward_hit_tick + WARD_HIT_FRAMES:
        fight.ward_hits, fight.ward_hit_tick = fight.ward_hits - 1, tick
    fight.ward_frames = max(0, fight.ward_frames - 1)
    if not (fight.ward_hits and fight.ward_frames):
        is_answered, fight.ward_hits = not fight.ward_hits, 0
        _break_guard(world, fight, ward, is_answered)


def _hurt(world: World, fight: Fight, heroes: list[int], damage: int) -> None:
    damage = scale(damage, ai_states.damage_factor_of(world, fight.body))
    for hero in heroes if damage else ():
        if health.is_exposed(world, body := world.bodies.at[hero]):
            dealt = health.apply_damage(world, hero, damage, fight.body)
            world.emit(Struck(fight.body, hero, dealt, "magic", False, False, (body.x, body.y)))


def _apply_failure(
    world: World, state: TavernState, fight: Fight, damage: int, to_tavern: int
) -> None:
    _hurt(world, fight, heroes_in(world, fight), damage)
    if floors.of(world, fight.body) == floors.LAND:
        factor = ai_states.damage_factor_of(world, fight.body)
        house.hurt(world, state, scale(to_tavern, factor))


def _advance_circles(world: World, state: TavernState, fight: Fight, soak: Soak) -> None:
    fight.circle_frames = max(0, fight.circle_frames - 1)
    if fight.circle_frames:
        return
    circles, fight.circles, bodies = fight.circles, [], world.bodies.at
    for at in circles:
        inside = [
            hero
            for hero in heroes_in(world, fight)
            if distance_between((bodies[hero].x, bodies[hero].y), at) <= soak.radius + TILE // 4
        ]
        world.emit(MechanicEnded(fight.boss, fight.body, soak.kind, bool(inside), at))
        if not inside:
            _apply_failure(world, state, fight, soak.miss_damage, soak.tavern_damage)
            continue
        _hurt(world, fight, inside, soak.damage // len(inside))
        boss = bodies[fight.body]
        # It never kills, so that a hero who does not attack wins nothing.
        if (returned := min(scale(boss.max_hp, soak.returns), boss.hp - 1)) > 0:
            boss.hp -= returned
            where = boss.x, boss.y
            world.emit(Struck(inside[0], fight.body, returned, "magic", False, False, where))


def _advance_curses(world: World, fight: Fight, curse: Curse) -> None:
    kept = []
    for hero, needed in fight.curses:
        for event in world.events:
            if isinstance(event, events.Healed | events.Shielded) and event.target == hero:
                needed -= event.amount
        if not statuses.has(world, hero, curse.status):
            continue
        if needed > 0:
            kept.append((hero, needed))
        else:
            statuses.cure(world, hero, curse.status)
            _end(world, fight, curse, True, hero)
    fight.curses = kept


def channel_left(world: World, fight: Fight, channel: Channel) -> int:
    """The share of the damage that is still needed to break it."""
    body = world.bodies.at[fight.body]
    whole = max(1, scale(body.max_hp, channel.share))
    return min(ONE, scale(max(0, body.hp - fight.channel_hp), ONE, whole))


def _advance_channel(world: World, state: TavernState, fight: Fight, channel: Channel) -> None:
    fight.channel_frames -= 1
    if world.bodies.at[fight.body].hp <= fight.channel_hp:
        fight.channel_frames = 0
        statuses.apply(world, fight.body, channel.stagger, fight.body)
        _end(world, fight, channel, True, fight.body)
    elif not fight.channel_frames:
        _end(world, fight, channel, False, fight.body)
        _apply_failure(world, state, fight, channel.damage, channel.tavern_damage)
