"""Portals appear, are defended, break open and close. Clearing a dungeon gives the party XP."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.tavern.rules import events, floors, garrison, seats
from riftrune.modes.tavern.rules.definitions import STRUCTURES, THEMES
from riftrune.modes.tavern.rules.dungeons import building
from riftrune.modes.tavern.rules.events import DungeonCleared
from riftrune.modes.tavern.rules.garrison import Strength, doubled
from riftrune.modes.tavern.rules.heroes import loot, party
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import PLAYERS, Dungeon, Portal, TavernState
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, HUNTING, NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

DEFENDER_WAVES: Final = 3  # at the first hit, and for each third of its health that is lost
DEFENDERS: Final = 2  # in each, and one more for each hero
CLOSING_FRAMES: Final = 4 * FPS
DUNGEON_XP: Final = 1
RED_XP: Final = 10


def raise_portal(world: World, state: TavernState, setup: TavernSetup, floor: int) -> None:
    """Put a new portal in place of the one to this floor, on another site."""
    taken = [portal.at for portal in state.portals]
    sites = [floors.from_tavern(world, site) for site in floors.SITES]
    at = world.state.rng.pick([site for site in sites if site not in taken])
    portal = Portal(floor, at, _theme_for(world, state, setup, floor), state.level)
    kind = world.catalog[STRUCTURES]["red_portal" if portal.is_red else "portal"]
    portal.body = health.spawn_creature(world, kind.id, at, garrison.doubled(kind.hp, state.level))
    ai_states.give(world, portal.body, floors.LAND).level = state.level
    state.portals[floor - 1 : floor] = [portal]
    if portal.is_red:
        strength = _strength(state)._replace(is_elite=True, relaxed=setup.relaxed)
        building.make(world, portal, strength)
    world.emit(events.PortalAppeared(floor, at))


def advance(world: World, state: TavernState) -> list[Portal]:
    """Advance every portal. Returns those that have closed, and are to be replaced."""
    closed = []
    for portal in state.portals:
        if portal.stage == "sealed":
            _defend(world, state, portal)
        elif portal.stage == "closing":
            closed += [portal] * _close(world, state, portal)
        elif portal.dungeon:
            _watch_boss(world, state, portal, portal.dungeon)
    return closed


def break_open(world: World, state: TavernState, portal: Portal) -> None:
    remove_body(world, portal)
    portal.stage = "open"
    if not portal.dungeon:
        building.make(world, portal, _strength(state))
    world.emit(events.PortalBroke(portal.floor, portal.at))


def remove_body(world: World, portal: Portal) -> None:
    if portal.body != NOBODY:
        health.kill(world, portal.body)
        world.ai_rows.blank(portal.body)
        portal.body = NOBODY


def shut(world: World, state: TavernState, portal: Portal) -> None:
    """Send everyone home, and take away what they leave behind."""
    floor = world.state.floors[portal.floor]
    for player in range(len(state.seats)):
        if floors.of(world, player) == portal.floor:
            seats.move_to_floor(world, player, floors.LAND, floors.doorstep(world, player))
    for zone in world.state.zones:
        if floors.at(zone.source.y) == portal.floor:
            zone.until = max(zone.born, world.state.tick)
    marks = world.state.telegraphs
    world.state.telegraphs = [zone for zone in marks if floors.at(zone.source.y) != portal.floor]
    loot.sweep(world, floor)
    world.emit(events.PortalClosed(portal.floor, portal.at))


def themes_for(catalog: Catalog, floor: int) -> list[str]:
    """The themes that this floor may have. The red dungeon's boss must be able to walk."""
    walking = [theme.id for theme in catalog[THEMES].values() if catalog[BOSSES][theme.boss].speed]
    return walking if floor == floors.RED and walking else list(catalog[THEMES])


def _strength(state: TavernState) -> Strength:
    return Strength(state.level, heroes=max(1, len(state.present)))


def _theme_for(world: World, state: TavernState, setup: TavernSetup, floor: int) -> str:
    """A theme that no other portal has, if there is one."""
    fit = themes_for(world.catalog, floor)
    if setup.theme and setup.theme in fit:
        return setup.theme
    taken = [portal.theme for portal in state.portals]
    return world.state.rng.pick([name for name in fit if name not in taken] or fit)


def _defend(world: World, state: TavernState, portal: Portal) -> None:
    body = world.bodies.at[portal.body]
    if not body.traits & ALIVE:
        break_open(world, state, portal)
    elif (body.max_hp - body.hp) * DEFENDER_WAVES > portal.defender_waves * body.max_hp:
        portal.defender_waves += 1
        kinds = garrison.walkers(world.catalog, world.catalog[THEMES][portal.theme])
        for _ in range(DEFENDERS + len(state.present)):
            enemy, strength = world.state.rng.pick(kinds), _strength(state)
            row = garrison.add_enemy(world, enemy, portal.at, TILE, floors.LAND, HUNTING, strength)
            if row != NOBODY:
                world.ai_rows.at[row].target = health.player_of(world, body.attacker)
                world.ai_rows.at[row].seen_tick = world.state.tick
        world.emit(events.DefendersCame(portal.floor, portal.at))


def _watch_boss(world: World, state: TavernState, portal: Portal, dungeon: Dungeon) -> None:
    lair = floors.lair_of(world, portal.floor)
    if dungeon.boss and garrison.is_boss_beaten(world, dungeon.boss, lair):
        dungeon.boss, portal.stage, portal.closing_frames = None, "closing", CLOSING_FRAMES
        _gain_xp(world, state, portal)


def _close(world: World, state: TavernState, portal: Portal) -> bool:
    """Count down a cleared dungeon, whose enemies die. Returns whether it has closed."""
    rows = ai_states.creatures_on(world, portal.floor)
    world.bodies.array["hp"][rows], world.bodies.array["attacker"][rows] = 0, NOBODY
    for player in floors.heroes_on(world, portal.floor):
        world.bodies.at[player].invulnerable_until = world.state.tick + 1
    portal.closing_frames -= 1
    if portal.closing_frames > 0:
        return False
    visitors = portal.dungeon.visitors if portal.dungeon else 0
    shut(world, state, portal)
    loot.reward(world, [hero for hero in state.present if visitors >> hero & 1], portal.is_red)
    world.emit(events.DungeonLeft(portal.floor))
    return True


def level_cost(level: int) -> int:
    """The XP from this level to the next: 1, 1, 2, 3, 5, 8…"""
    cost, following = 1, 1
    for _ in range(level - 1):
        cost, following = following, cost + following
    return cost


def build_tavern(world: World, state: TavernState) -> None:
    hp = doubled(world.catalog[STRUCTURES]["tavern"].hp, state.level)
    state.tavern = health.spawn_creature(world, "tavern", world.state.floors[0].centre, hp)
    world.bodies.at[state.tavern].team = PLAYERS
    ai_states.give(world, state.tavern, floors.LAND)


def _gain_xp(world: World, state: TavernState, portal: Portal) -> None:
    xp = RED_XP if portal.is_red else DUNGEON_XP
    state.dungeons_cleared += 1
    world.emit(DungeonCleared(portal.floor, xp))
    state.xp += xp
    while state.level < MAX_LEVEL and state.xp >= level_cost(state.level):
        state.xp -= level_cost(state.level)
        party.set_level(world, state.level + 1)
        tavern = world.bodies.at[state.tavern]
        tavern.hp, tavern.max_hp = 2 * tavern.hp, 2 * tavern.max_hp
        world.emit(LevelGained(state.level))
    if state.level == MAX_LEVEL:
        state.xp = 0
