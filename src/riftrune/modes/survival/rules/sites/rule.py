"""One frame of the sites: each waits, is woken, runs its task, and pays or vanishes."""

from typing import Final

from riftrune.modes.coop.rules.bosses.state import BossBeaten
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.enemies.director_state import EliteSlain
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.sites import chests, payment, placement, tasks
from riftrune.modes.survival.rules.sites.definitions import SITES, SiteDef
from riftrune.modes.survival.rules.sites.state import (
    ChestCarried,
    Site,
    SiteCompleted,
    SiteFailed,
    SiteProgressed,
    SiteVanished,
    SiteWoke,
)
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events, spatial, terrain
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

DROP_FRAMES: Final = 36  # for which a new chest is in the air
LID_FRAMES: Final = 30
MEND_FRAMES: Final = FPS // 2  # less than a crack takes to open
STEPS: Final = 6
DECAY: Final = 2  # frames of standing that are lost in each frame outside


def visible(world: World, state: SurvivalState) -> list[Site]:
    """Those on the present floor. While a room replaces the field, the field's sites wait."""
    known, placed = world.catalog[SITES], state.sites.placed
    if state.phase not in ("boss", "maze", "rest"):
        return placed
    return [site for site in placed if site.id in known and not is_of_pair(known[site.id])]


def set_scene(world: World, state: SurvivalState, setup: SurvivalSetup) -> None:
    floor, rng = world.state.floors[0], Rng(setup.seed)
    for name, offset in setup.scene_sites.items():
        at = floor.clamp(floor.from_centre(offset), TILE)
        element = rng.pick([*world.catalog.elements])
        placement.place(world, state, world.catalog[SITES][name], at, element)


def advance(world: World, state: SurvivalState, setup: SurvivalSetup) -> None:
    """Call after a frame of play in which somebody still stands."""
    for event in world.events:
        if isinstance(event, EliteSlain) and not event.tag:
            chests.drop(world, state, "elite", event.at)
    if state.phase == "wave" and setup.spawns and setup.events:
        placement.offer_pair(world, state, setup.seed)
    for site in visible(world, state).copy():
        if site in state.sites.placed:
            _advance_site(world, state, site, world.catalog[SITES][site.id])


def reward_encounter(world: World, state: SurvivalState) -> None:
    """Call on the frame on which a boss or a maze is won."""
    deaths = [event.at for event in world.events if isinstance(event, events.Death)]
    if any(isinstance(event, BossBeaten) for event in world.events):
        chests.drop(world, state, "boss", deaths[-1] if deaths else world.state.floors[0].centre)
    chests.unpack_haul(world, state)


def hold_floor(world: World, state: SurvivalState) -> bool:
    """Whether the floor must stay for now, since a task runs or a reward is on its way."""
    is_running = any(site.is_awake for site in visible(world, state))
    is_owed = any(state.survivors[player].rewards for player in party.standing(world))
    return chests.call_in(world, state) or is_running or is_owed


def is_of_pair(site_def: SiteDef) -> bool:
    return site_def.origin == "field"


def _advance_site(world: World, state: SurvivalState, site: Site, site_def: SiteDef) -> None:
    site.age_frames += 1
    if site.age_frames % MEND_FRAMES == 1 and not (site.is_flying or state.fight.maze):
        placement.mend_ground(world, site.at)
    before = site.progress
    if site.is_awake:
        _run(world, state, site, site_def)
    elif site_def.kind != "chest" or site.age_frames > DROP_FRAMES:
        _wait(world, state, site, site_def)
    step = STEPS * site.progress // site.needed
    if STEPS > step > STEPS * before // site.needed:
        world.emit(SiteProgressed(site.id, site_def.kind, site.at, site.element, step))


def _wait(world: World, state: SurvivalState, site: Site, site_def: SiteDef) -> None:
    if site.is_flying:
        chests.fly(world, site)
    if (player := _waker(world, site, site_def)) != NOBODY:
        _wake(world, state, site, site_def, player)
    elif is_of_pair(site_def) and not site.progress:
        site.frames_left -= 1
        if site.frames_left <= 0:
            _vanish(world, state, site)


def _waker(world: World, site: Site, site_def: SiteDef) -> int:
    """The player who wakes it on this frame, or NOBODY."""
    if site_def.wake == "element":
        cast = tasks.elements_cast_in(world, site.at, site_def.radius)
        casters = [player for player, element in cast if element == site.element]
        return casters[0] if casters else _striker(world, site)
    inside = tasks.players_in(world, site.at, site_def.radius)
    if site_def.wake == "stand":
        site.progress = site.progress + 1 if inside else max(0, site.progress - DECAY)
        return inside[0] if site.progress >= site.needed and inside else NOBODY
    # Nothing is picked up through a wall.
    spots = ((player, (world.bodies.at[player].x, world.bodies.at[player].y)) for player in inside)
    reached = (one for one, at in spots if site.is_flying or spatial.is_clear(world, at, site.at))
    return next(reached, NOBODY)


def _striker(world: World, seal: Site) -> int:
    """The player whose spell or charge of a seal's element hit its wall from afar, or NOBODY."""
    for event in world.events if seal.tiles else ():
        if isinstance(event, events.Burst) and event.player != NOBODY:
            spell = world.catalog.spells.get(event.move)
            if seal.element in (event.charge, spell and spell.element):
                touched = spatial.tiles_in(world, event.shape, TILE)
                if any(tile in touched for tile in seal.tiles):
                    return event.player
    return NOBODY


def _wake(world: World, state: SurvivalState, site: Site, site_def: SiteDef, player: int) -> None:
    site.is_awake, site.player, site.progress = True, player, 0
    for other in state.sites.placed.copy() if is_of_pair(site_def) else ():
        if is_of_pair(world.catalog[SITES][other.id]) and not other.is_awake:
            _vanish(world, state, other)
    if site_def.kind == "chest" and state.fight.maze:
        state.sites.placed.remove(site)
        state.sites.haul.append(site.id)
        world.emit(ChestCarried(site.id, site_def.kind, site.at, site.element))
        return
    payment.take_price(world, state, site, site_def)
    if site_def.task:
        tasks.begin(world, state, site, site_def.task)
    elif site_def.kind == "chest":
        site.frames_left = LID_FRAMES
    else:
        _complete(world, state, site, site_def)
        return
    world.emit(SiteWoke(site.id, site_def.kind, site.at, site.element))


def _run(world: World, state: SurvivalState, site: Site, site_def: SiteDef) -> None:
    if site_def.task:
        tasks.advance(world, state, site, site_def.task)
    site.frames_left -= 1
    if site.progress >= site.needed or (site.frames_left <= 0 and not site_def.task):
        _complete(world, state, site, site_def)
    elif site.frames_left <= 0:
        state.sites.placed.remove(site)
        world.emit(SiteFailed(site.id, site_def.kind, site.at, site.element))


def _complete(world: World, state: SurvivalState, site: Site, site_def: SiteDef) -> None:
    state.sites.placed.remove(site)
    state.sites.completed[site.id] = state.sites.completed.get(site.id, 0) + 1
    terrain.swing_door(world, site.tiles, None)
    world.emit(SiteCompleted(site.id, site_def.kind, site.at, site.element, site.player))
    payment.give(world, state, site_def.reward)


def _vanish(world: World, state: SurvivalState, site: Site) -> None:
    state.sites.placed.remove(site)
    world.emit(SiteVanished(site.id, world.catalog[SITES][site.id].kind, site.at, site.element))
