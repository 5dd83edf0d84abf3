"""The tasks of shrines and trials: how each begins, and what counts toward it."""

from collections.abc import Callable, Iterator
from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.enemies import elites, waves
from riftrune.modes.survival.rules.enemies.director_state import EliteSlain
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.sites import placement
from riftrune.modes.survival.rules.sites.definitions import Goal, Task
from riftrune.modes.survival.rules.sites.state import Site
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events, spatial, terrain
from riftrune.sim.crowd import spawns
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, degrees, length
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

IN_SECONDS: Final = "hold", "unhurt"  # these goals count frames
IN_CIRCLE: Final = "hold", "elements"
SUMMON_FRAMES: Final = 4 * FPS
SUMMON_DISTANCE: Final = 11 * TILE
SUMMON_PACKS: Final = 8
PIT_DISTANCE: Final = TILE * 11 // 2
PIT_RADIUS: Final = TILE * 12 // 5
CHECKPOINT_RANGE: Final = 10 * TILE, 13 * TILE
CHECKPOINT_RADIUS: Final = 2 * TILE


def begin(world: World, state: SurvivalState, site: Site, task: Task) -> None:
    count = task.count + task.per_wave * state.wave // ONE
    site.needed = count * (FPS if task.goal in IN_SECONDS else 1)
    site.frames_left = task.frames
    if task.goal == "race":
        _next_checkpoint(world, site, site.at)


def advance(world: World, state: SurvivalState, site: Site, task: Task) -> None:
    """Count a frame of the task."""
    age = task.frames - site.frames_left
    for pit in range(task.pits if age % FPS == 0 else 0):
        at = along(site.at, BY_DEGREE[(45 + 360 * pit // task.pits) % 360], PIT_DISTANCE)
        for tile in spatial.tiles_in(world, Shape(*at, PIT_RADIUS)):
            terrain.break_ground(world, tile, NOBODY)
    if task.summons_percent and age % SUMMON_FRAMES == 0:
        summon(world, state, site.at, task.summons_percent)
    site.progress = min(site.needed, _PROGRESS[task.goal](world, state, site, task))


def summon(world: World, state: SurvivalState, around: Vector, percent: int) -> None:
    """A ring of the wave's walking enemies."""
    roster, rng = waves.roster(world.catalog, state.bosses_beaten), world.state.rng
    kinds = [(one.id, one.share) for one in roster if one.speed and "flying" not in one.traits]
    room = survival_config_of(world.catalog).most_alive - world.state.crowd_count
    count = min(room // SUMMON_PACKS, max(1, state.wave_size * percent // 100 // SUMMON_PACKS))
    enemy, turn = rng.pick_weighted(kinds), rng.between(0, 359)
    for pack in range(SUMMON_PACKS if count > 0 else 0):
        at = along(around, BY_DEGREE[(turn + 360 * pack // SUMMON_PACKS) % 360], SUMMON_DISTANCE)
        if enemy:
            spawns.spawn(world, enemy, world.state.floors[0].clamp(at, TILE), count, 2 * TILE)


def players_in(world: World, at: Vector, radius: int) -> list[int]:
    return [player for player in party.standing(world) if _is_in(world, player, at, radius)]


def elements_cast_in(world: World, at: Vector, radius: int) -> Iterator[tuple[int, str]]:
    """Who cast a spell or spent a charge in a circle on this frame, with each element."""
    for event in world.events:
        if isinstance(event, events.Cast | events.Swing) and _is_in(
            world, event.player, at, radius
        ):
            own = isinstance(event, events.Cast) and world.catalog.spells[event.spell].element
            yield from ((event.player, element) for element in (own, event.charge) if element)


def _is_in(world: World, player: int, at: Vector, radius: int) -> bool:
    body = world.bodies.at[player]
    return length(body.x - at[0], body.y - at[1]) <= radius


def _hold(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    return site.progress + bool(players_in(world, site.at, task.radius))


def _falls(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    return site.progress + sum(e.count for e in world.events if isinstance(e, events.CrowdFell))


def _perfects(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    return site.progress + sum(e.perfect for e in world.events if isinstance(e, events.Cast))


def _reactions(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    """One a frame, or one large spell would end the task."""
    reactions = (event for event in world.events if isinstance(event, events.Reacted))
    return site.progress + any(event.player != NOBODY for event in reactions)


def _elements(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    cast = [element for _, element in elements_cast_in(world, site.at, task.radius)]
    site.elements_cast = list(dict.fromkeys(site.elements_cast + cast))
    return len(site.elements_cast)


def _unhurt(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    """A hit on the player who began it starts the count again."""
    hits = (event for event in world.events if isinstance(event, events.Hit))
    is_down = not world.bodies.at[site.player].traits & ALIVE
    return 0 if is_down or any(hit.target == site.player for hit in hits) else site.progress + 1


def _champion(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    slain = (event for event in world.events if isinstance(event, EliteSlain))
    if is_slain := any(event.body == site.champion for event in slain):
        site.champion = NOBODY
    if site.champion == NOBODY and site.progress + is_slain < site.needed:
        at = spawns.free_place(world, site.at, 6 * TILE, 9 * TILE)
        champion = elites.spawn(world, state, at)
        site.champion = champion.body if champion else NOBODY
    return site.progress + is_slain


def _race(world: World, state: SurvivalState, site: Site, task: Task) -> int:
    if not (site.checkpoint and players_in(world, site.checkpoint, CHECKPOINT_RADIUS)):
        return site.progress
    if site.progress + 1 < site.needed:
        _next_checkpoint(world, site, site.checkpoint)
    return site.progress + 1


def _next_checkpoint(world: World, site: Site, start: Vector) -> None:
    """Each turns back toward the site, so that the way leads through whoever gives chase."""
    rng = world.state.rng
    bearing = degrees(site.at[0] - start[0], site.at[1] - start[1]) + rng.between(-70, 70)
    site.checkpoint = placement.open_ground(world, rng, start, bearing, CHECKPOINT_RANGE)


_PROGRESS: Final[dict[Goal, Callable[[World, SurvivalState, Site, Task], int]]] = {
    "hold": _hold,
    "falls": _falls,
    "perfects": _perfects,
    "reactions": _reactions,
    "elements": _elements,
    "unhurt": _unhurt,
    "champion": _champion,
    "race": _race,
}
