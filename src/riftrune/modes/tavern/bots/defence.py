"""Whether a Tavern bot answers a raid, and where it stands to defend the tavern.

It reads what the HUD shows: the raid's roads, its time and its cost.
"""

from typing import Any, Final

from riftrune.modes.tavern.bots import party
from riftrune.modes.tavern.bots.foes import MEETING_GAP
from riftrune.modes.tavern.rules import campaign, floors
from riftrune.modes.tavern.rules.assaults import marching, orders, raids, roads
from riftrune.modes.tavern.rules.assaults.invasion import STRAGGLERS
from riftrune.modes.tavern.rules.state import TavernState, state_of
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

POST_TILES: Final = 8  # out along a road, between its towers
BREACH_GAP: Final = 6 * TILE  # from the tavern, within which an attacker concerns everyone
SWARM: Final = 3  # attackers within that, which do more harm than a mortar
MUSTER_FRAMES: Final = 10 * FPS  # before a raid, it takes its post
RECALL_FRAMES: Final = 2 * FPS  # before a raid, it gives up a floor
WALKING_FRAMES: Final = 20 * FPS  # before a raid, it sets out for the stairs of a first floor
CURFEW_FRAMES: Final = 30 * FPS  # before an invasion, it leaves a first floor and enters none
GUARD_FRAMES: Final = 8 * FPS  # before a raid, one of the party goes home as its guard
# Of a raid's cost: what 100 gold of defences on its roads are trusted to save in the first wave,
# and at most; and what one hero on the land is.
DEFENCE_PERCENT: Final = 30
MOST_DEFENCE_PERCENT: Final = 90
GUARD_PERCENT: Final = 65
TRIFLE_PERCENT: Final = 8  # of the tavern's health
# The least that it lets the tavern keep, rather than lose a floor, or a boss that is half beaten.
RESERVE_PERCENTS: Final = 40, 10


def cost_percent(world: World, state: TavernState) -> int:
    """What it expects the raid to take from the tavern if it stays away."""
    if not (raid := state.assaults.raid):
        return 0
    if any(orders.is_guard(state, player) for player in state.present):
        return 0
    paid = sum(one.paid for one in raids.defences_on(world, raid.roads))
    health_percent = campaign.health_percent(world.catalog, state)
    saved = min(MOST_DEFENCE_PERCENT, DEFENCE_PERCENT * paid // health_percent)
    by_road, by_air = raids.forecast_parts(world, state)
    return min(100, (by_road * (100 - saved) + by_air * 100) // ONE)


def is_grave(world: World, state: TavernState, reserve: int = RESERVE_PERCENTS[0]) -> bool:
    """Whether the raid would leave the tavern less than `reserve`, even with a guard to meet it."""
    cost = cost_percent(world, state)
    if floors.heroes_on(world, floors.LAND) or _guard_of(world, state) is not None:
        cost = cost * (100 - GUARD_PERCENT) // 100
    # With a tavern that is already below it, it would otherwise never finish a floor.
    left = tavern_percent(world)
    return cost > 0 and left - cost < min(reserve, left // 2)


def is_guards_turn(world: World, player: int) -> bool:
    """Whether to meet a raid alone, while the others go on with the floor."""
    state = state_of(world)
    raid = state.assaults.raid
    if not raid or raid.has_begun or raid.frames_left > GUARD_FRAMES:
        return False
    is_asked = _guard_of(world, state) == player and not floors.heroes_on(world, floors.LAND)
    return is_asked and is_worth_meeting(world, state)


def _guard_of(world: World, state: TavernState) -> int | None:
    """A striker, if at least two others stay below."""
    below = [player for floor in floors.DUNGEONS for player in floors.heroes_on(world, floor)]
    strikers = _strikers(world, below)
    return strikers[-1] if strikers and len(below) > 2 else None


def _strikers(world: World, heroes: list[int]) -> list[int]:
    return [hero for hero in heroes if party.tactic_of(world, hero) not in ("lead", "heal")]


def is_worth_meeting(world: World, state: TavernState) -> bool:
    cost = cost_percent(world, state)
    return cost >= min(TRIFLE_PERCENT, 1 + tavern_percent(world) // 4)


def wants_to_recall(world: World, player: int) -> bool:
    """Whether to give up the floor. It waits until the last moment, since it may yet finish."""
    state, floor = state_of(world), floors.of(world, player)
    portal, raid = state.portals[floor - 1], state.assaults.raid
    if not raid or not (raid.has_begun or raid.frames_left <= RECALL_FRAMES):
        return False
    boss = portal.dungeon and portal.dungeon.boss
    is_half_won = not boss or 2 * world.bodies.at[boss.body].hp < world.bodies.at[boss.body].max_hp
    is_needed = is_grave(world, state, RESERVE_PERCENTS[is_half_won])
    return is_needed and not _is_walking_out(world, player)


def wants_the_stairs(world: World, player: int, minds_raids: bool = True) -> bool:
    """A first floor waits for the party, so it walks out of one in time for an assault."""
    state, floor = state_of(world), floors.of(world, player)
    portal, raid = state.portals[floor - 1], state.assaults.raid
    if not (portal.dungeon and portal.depth == 1 and portal.stage == "open"):
        return False
    if party.is_in_lair(world, floor) or portal.limit_frames:
        return False
    is_due = minds_raids and raid and (raid.has_begun or raid.frames_left <= WALKING_FRAMES)
    is_alarming = is_worth_meeting if _guard_of(world, state) is None else is_grave
    is_guarded = floors.heroes_on(world, floors.LAND) and not is_grave(world, state)
    is_called = is_due and not is_guarded and is_alarming(world, state)
    return state.frames_left < CURFEW_FRAMES or bool(is_called)


def _is_walking_out(world: World, player: int) -> bool:
    """Whether the stairs are no further off than the way home takes."""
    body = world.bodies.at[player]
    dungeon = state_of(world).portals[floors.of(world, player) - 1].dungeon
    is_near = dungeon and distance_between((body.x, body.y), dungeon.stairs) < 12 * TILE
    return bool(is_near) and wants_the_stairs(world, player)


def is_needed(world: World, player: int) -> bool:
    """Whether a bot on the land drops all else."""
    state = state_of(world)
    raid = state.assaults.raid
    is_due = raid and (raid.has_begun or raid.frames_left <= MUSTER_FRAMES)
    return bool(is_due) or state.phase == "invasion" or orders.is_guard(state, player)


def post(world: World, player: int) -> Vector:
    """A mortar, whoever is at the tavern's walls, or an attacker on a road that falls to it."""
    if at := _mortar_for(world, player):
        return at
    state, home = state_of(world), world.state.floors[floors.LAND].centre
    rows = marching.attackers(world)
    rows = rows[world.bodies.array["act"][rows] != ASLEEP]
    is_awaited = state.assaults.columns or len(rows) > STRAGGLERS  # else they are fetched
    firsts: dict[int, Vector] = {}
    for row in rows[_squares_from_home(world, rows).argsort(kind="stable")[:12]].tolist():
        x, y = world.bodies.at[row].x, world.bodies.at[row].y
        road = roads.nearest(world, (x, y))
        if distance_between((x, y), home) < BREACH_GAP:
            return x, y
        is_far = is_awaited and distance_between((x, y), home) > MEETING_GAP
        firsts.setdefault(road, roads.point(world, road, POST_TILES) if is_far else (x, y))
    raid, stages = state.assaults.raid, state.assaults.stages
    coming = raid.roads if raid else stages[0] if stages else []
    firsts = firsts or {road: roads.point(world, road, POST_TILES) for road in coming}
    if state.invader and (boss := world.bodies.at[state.invader.body]).act != ASLEEP:
        firsts[roads.nearest(world, (boss.x, boss.y))] = boss.x, boss.y
    posts = [firsts[road] for road in sorted(firsts)] or [floors.doorstep(world, player)]
    # A healer is of most use beside another hero, so no more than two roads are held.
    return posts[state.present.index(player) % 2 % len(posts)]


def _mortar_for(world: World, player: int) -> Vector | None:
    """The nearest one, or where one is announced.

    A hero alone sees to a swarm at the walls first. Of several, a striker goes, and the others
    once the roads are clear.
    """
    if not (places := marching.mortar_places(world, state_of(world))):
        return None
    heroes = floors.heroes_on(world, floors.LAND)
    hunters = _strikers(world, heroes) or heroes or [player]
    state, rows = state_of(world), marching.attackers(world)
    is_awaited = state.assaults.columns or state.invader or not len(rows)
    are_last = not is_awaited and len(rows) <= len(places) + STRAGGLERS
    if not are_last and player != hunters[-1]:
        return None
    if len(heroes) == 1 and (_squares_from_home(world, rows) < BREACH_GAP**2).sum() >= SWARM:
        return None
    # Friends take other roads than the striker's, which has the nearest.
    hunter = world.bodies.at[hunters[-1]]
    places.sort(key=lambda at: distance_between(at, (hunter.x, hunter.y)))
    return places[0] if player == hunters[-1] else places[-1]


def _squares_from_home(world: World, rows: Any) -> Any:
    """For each of these bodies, the square of its distance from the tavern."""
    (x, y), bodies = world.state.floors[floors.LAND].centre, world.bodies.array
    return (bodies["x"][rows] - x) ** 2 + (bodies["y"][rows] - y) ** 2


def tavern_percent(world: World) -> int:
    tavern = world.bodies.at[state_of(world).tavern]
    return 100 * tavern.hp // max(1, tavern.max_hp)
