"""Lists the sites that are worth a bot's walk, and what it must do at each."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from riftrune.modes.survival.rules import maze, maze_plans, party
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.sites import rule, tasks
from riftrune.modes.survival.rules.sites.definitions import SITES, Reward, SiteDef
from riftrune.modes.survival.rules.sites.state import Site
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

# Walk through the place, stay in its circle, cast there, fight near it, or keep clear of enemies.
Action = Literal["touch", "stand", "cast", "fight", "evade"]

TILES_PER_WORTH: Final = 2  # of the walk
HEALTHY_PERCENT: Final = 75  # above which a price or a trial is worth its risk
PACT_COST: Final = 100
SHORTCUT_WORTH: Final = 5  # at most, since catching the gnome ends the search for treasure
MAZE_STEP_FRAMES: Final = 45
MAZE_RESERVE_FRAMES: Final = 11 * FPS  # for each gnome


class Errand(NamedTuple):
    site: Site
    at: Vector
    radius: int  # within which it must be
    action: Action
    elements: tuple[str, ...]  # to cast there, any one of them; none means any spell
    worth: int  # about 100 for a card, less the walk


class Casting(NamedTuple):
    """What a bot can cast."""

    elements: frozenset[str]
    is_perfect: bool


def errands_of(world: World, player: int, casting: Casting) -> list[Errand]:
    """The best first.

    Only the first seat that stands begins a site or collects in a maze, since that decides for all.
    """
    state, body = survival_of(world).state, world.bodies.at[player]
    is_leader, found = party.standing(world)[:1] == [player], list[Errand]()
    for site in rule.visible(world, state):
        site_def = world.catalog[SITES][site.id]
        if is_leader or (site.is_awake and site_def.task):
            found += _errands_at(world, player, site, site_def, casting)
    if state.fight.maze:
        return _in_time(world, player, found, state.fight.maze.frames_left)
    here = body.x, body.y
    found = [
        one._replace(worth=one.worth - distance_between(here, one.at) // (TILES_PER_WORTH * TILE))
        for one in found
    ]
    return sorted((one for one in found if one.worth > 0), key=lambda one: -one.worth)


def _errands_at(
    world: World, player: int, site: Site, site_def: SiteDef, casting: Casting
) -> Iterator[Errand]:
    body, task, price = world.bodies.at[player], site_def.task, site_def.price
    hp_percent = 100 * body.hp // max(1, body.max_hp)
    worth = _worth(site_def.reward, hp_percent) - PACT_COST * bool(site_def.modifiers)
    if site.is_awake and task:
        yield _task_errand(world, site, site_def, 2 * worth)
        return
    is_risky = price.health_percent or price.ambush_percent or site_def.kind == "trial"
    is_too_hurt = is_risky and hp_percent < HEALTHY_PERCENT
    if site.is_awake or is_too_hurt or not _can_cast_for(world, site, site_def, casting):
        return
    if site.element:
        yield Errand(site, site.at, site_def.radius, "cast", (site.element,), worth)
    else:
        action: Action = "touch" if site_def.wake == "touch" else "stand"
        yield Errand(site, site.at, site_def.radius, action, (), worth)


def _can_cast_for(world: World, site: Site, site_def: SiteDef, casting: Casting) -> bool:
    if site.element and site.element not in casting.elements:
        return False
    match site_def.task and site_def.task.goal:
        case "perfects":
            return casting.is_perfect and bool(casting.elements)
        case "reactions" | "elements":
            return len(casting.elements) == len(world.catalog.elements)
    return True


def _task_errand(world: World, site: Site, site_def: SiteDef, worth: int) -> Errand:
    assert site_def.task
    errand = Errand(site, site.at, site_def.task.radius, "fight", (), worth)
    if site.checkpoint:
        return errand._replace(at=site.checkpoint, radius=tasks.CHECKPOINT_RADIUS, action="touch")
    if site.champion != NOBODY:
        champion = world.bodies.at[site.champion]
        return errand._replace(at=(champion.x, champion.y))
    match site_def.task.goal:
        case "hold":
            return errand._replace(action="stand")
        case "elements":
            left = tuple(one for one in world.catalog.elements if one not in site.elements_cast)
            return errand._replace(action="cast", elements=left)
        case "perfects" | "reactions":
            return errand._replace(action="cast", radius=64 * TILE)
        case "unhurt":
            return errand._replace(action="evade")
    return errand


def _worth(reward: Reward, hp_percent: int) -> int:
    cards = reward.prizes + reward.boons + reward.anvils
    tokens = reward.rerolls + reward.skips + reward.banishments
    healing = 3 * min(reward.heals_percent, 100 - hp_percent)
    return 100 * cards + 30 * tokens + healing + reward.materials + 5 * reward.seconds


def _in_time(world: World, player: int, errands: list[Errand], frames_left: int) -> list[Errand]:
    """The treasure that leaves time for the gnomes, and the seals that are worth it."""
    if not errands:
        return []
    state, body = survival_of(world).state, world.bodies.at[player]
    passages, here = maze.passages_in(world), (body.x, body.y)
    steps = maze_plans.distances(passages, [maze.cell_at(world, here)])
    first, *later = sorted(maze.gnome_cells(world, state), key=steps.__getitem__)
    onward = maze_plans.distances(passages, [first])
    spare = frames_left - MAZE_RESERVE_FRAMES * (1 + len(later))
    most_steps = spare // MAZE_STEP_FRAMES - sum(onward[cell] for cell in later)
    found = []
    for errand in errands:
        cells = _cells_beside(world, errand.site)
        near, far = min(cells, key=steps.__getitem__), max(cells, key=steps.__getitem__)
        if errand.site.tiles:
            is_vault = steps[far] == maze_plans.UNREACHED
            saving = steps[first] - (steps[near] + 1 + onward[far])
            errand = errand._replace(worth=100 if is_vault else min(SHORTCUT_WORTH, saving))
        tour = steps[near] + min(onward[near], onward[far] + 1)
        worth = errand.worth - 3 * max(0, tour - steps[first]) - 3 * steps[near]
        if errand.worth > 0 and tour <= max(most_steps, steps[first] - 1):
            found.append(errand._replace(at=maze.centre_of(world, near), worth=worth))
    return sorted(found, key=lambda one: -one.worth)


def _cells_beside(world: World, site: Site) -> list[int]:
    """Its cell, or those on both sides of a seal."""
    offsets = (-TILE, TILE) if site.tiles else (0,)
    return [maze.cell_at(world, (site.at[0] + step, site.at[1] + step)) for step in offsets]
