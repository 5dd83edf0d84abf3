"""Portals appear, are defended and break open. A floor is cleared or lost, and then closes."""

from collections.abc import Sequence
from typing import Final, get_args

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import campaign, events, floors, garrison, levels, seats, wave_logs
from riftrune.modes.tavern.rules.definitions import STRUCTURES, THEMES
from riftrune.modes.tavern.rules.dungeons import building
from riftrune.modes.tavern.rules.events import DungeonCleared
from riftrune.modes.tavern.rules.garrison import Strength, doubled
from riftrune.modes.tavern.rules.heroes import gold, loot
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.portals import exits, growth, twists, variety
from riftrune.modes.tavern.rules.portals.definitions import TWISTS, rift_of, rules_at
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import Dungeon, Portal, Reward, TavernState
from riftrune.modes.tavern.rules.town import house
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HUNTING, NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

DEFENDER_WAVES: Final = 3  # at the first hit, and for each third of its health that is lost
DEFENDERS: Final = 2  # in each, and one more for each hero
COLLAPSE_FRAMES: Final = FPS  # of a floor that is lost
REWARDS: Final[tuple[Reward, ...]] = get_args(Reward)


def raise_portal(world: World, state: TavernState, setup: TavernSetup, floor: int) -> None:
    """Put a new portal in place of the one to this floor, on another site."""
    catalog, is_first = world.catalog, len(state.portals) < floor
    taken = [portal.at for portal in state.portals]
    sites = [floors.from_tavern(world, site) for site in floors.SITES]
    at = world.state.rng.pick([site for site in sites if site not in taken])
    portal = Portal(floor, at, _theme_for(world, state, setup, floor), state.level)
    if not portal.is_red:
        portal.reward = _reward_for(world, state)
        portal.twist = setup.twist or _twist_for(world, state, is_first)
    elif state.campaign:
        portal.level = max(state.level, campaign.invasion_level(catalog, state))
    # The first ones would all grow at the same moment.
    portal.grow_frames = is_first * (floor - 1) * growth.frames_to_grow(catalog, state) // 8
    _seal(world, state, portal)
    if portal.is_red:
        strength = Strength(portal.level, True, setup.relaxed, max(1, len(state.present)))
        building.make(world, portal, strength._replace(percent=red_percent(catalog, state)))


def red_percent(catalog: Catalog, state: TavernState) -> int:
    """Of the red portal's and its garrison's tenfold strength."""
    return rift_of(catalog).red_percent if state.campaign else 100


def red_strength_percent(catalog: Catalog, state: TavernState) -> int:
    """The red garrison's toughness, against that of a first floor at the party's level."""
    percent = garrison.RED_FACTOR * red_percent(catalog, state)
    return doubled(percent, state.portals[floors.RED - 1].level) // doubled(1, state.level)


def advance(world: World, state: TavernState) -> list[Portal]:
    """Advance every portal. Returns those that have closed, and are to be replaced."""
    closed = []
    for portal in state.portals:
        if portal.stage == "sealed":
            _defend(world, state, portal)
        elif portal.stage == "closing":
            closed += [portal] * _close(world, state, portal)
        elif dungeon := portal.dungeon:
            _watch_boss(world, state, portal, dungeon)
            if portal.twist and dungeon.visitors and dungeon.boss and twists.advance(world, portal):
                lose_floor(world, state, portal, "late")
    return closed


def keep_up(world: World, state: TavernState) -> None:
    """In the campaign, a portal and its floor rise to the party's level while it is away."""
    visited = [floors.of(world, player) for player in state.present]
    for portal in state.portals if state.campaign else ():
        if portal.stage not in ("sealed", "open") or portal.floor in visited:
            continue
        if portal.body != NOBODY and portal.level < state.level:
            garrison.raise_rows(world, [portal.body], state.level - portal.level)
        portal.level, dungeon = max(portal.level, state.level), portal.dungeon
        if dungeon and (levels := state.level - dungeon.level) > 0:
            garrison.raise_rows(world, ai_states.creatures_on(world, portal.floor), levels)
            dungeon.level = state.level
            if dungeon.boss:
                dungeon.boss.armoured_hp <<= levels


def break_open(world: World, state: TavernState, portal: Portal) -> None:
    remove_body(world, portal)
    portal.stage = "open"
    if not portal.dungeon:
        _make_floor(world, state, portal)
    world.emit(events.PortalBroke(portal.floor, portal.at))


def lose_floor(world: World, state: TavernState, portal: Portal, cause: events.LossCause) -> None:
    """The floor collapses, and its portal is sealed again. In the red one, the boss only heals."""
    if not (portal.dungeon and (boss := portal.dungeon.boss)):
        return
    if portal.is_red:
        health.heal(world, boss.body, world.bodies.at[boss.body].max_hp)
        return
    _remove_boss(world, portal.dungeon)
    portal.stage, portal.closing_frames, portal.is_lost = "closing", COLLAPSE_FRAMES, True
    wave_logs.log_of(state).floors_lost += 1
    world.emit(events.FloorLost(portal.floor, cause))


def remove(world: World, state: TavernState, portal: Portal) -> None:
    """Take a portal away, with its dungeon, and put none in its place."""
    remove_body(world, portal)
    if portal.dungeon:
        _remove_boss(world, portal.dungeon)
    shut(world, state, portal)
    mark_gone(portal)


def mark_gone(portal: Portal) -> None:
    portal.stage, portal.dungeon, portal.exits, portal.is_lost = "gone", None, None, False


def kill_creatures(world: World, floor: int) -> None:
    """They die on the next frame, and nobody gets the credit."""
    rows = ai_states.creatures_on(world, floor)
    world.bodies.array["hp"][rows], world.bodies.array["attacker"][rows] = 0, NOBODY
    for row in rows[rows < FIRST_OF_CROWD].tolist():
        health.kill(world, row)


def remove_body(world: World, portal: Portal) -> None:
    if portal.body != NOBODY:
        health.kill(world, portal.body)
        world.ai_rows.blank(portal.body)
        portal.body = NOBODY


def shut(world: World, state: TavernState, portal: Portal) -> None:
    _vacate(world, state, portal)
    world.emit(events.PortalClosed(portal.floor, portal.at))


def _vacate(world: World, state: TavernState, portal: Portal, staying: Sequence[int] = ()) -> None:
    """Send everyone else home, and take away what is left behind."""
    floor = world.state.floors[portal.floor]
    for player in range(len(state.seats)):
        if floors.of(world, player) == portal.floor and player not in staying:
            seats.move_to_floor(world, player, floors.LAND, floors.doorstep(world, player))
    for zone in world.state.zones:
        if floors.at(zone.source.y) == portal.floor:
            zone.until = max(zone.born, world.state.tick)
    marks = world.state.telegraphs
    world.state.telegraphs = [zone for zone in marks if floors.at(zone.source.y) != portal.floor]
    loot.sweep(world, floor)
    posting.clear_floor(world, portal.floor)


def themes_for(catalog: Catalog, floor: int) -> list[str]:
    """The themes that this floor may have. The red dungeon's boss must be able to walk."""
    walking = [theme.id for theme in catalog[THEMES].values() if catalog[BOSSES][theme.boss].speed]
    return walking if floor == floors.RED and walking else list(catalog[THEMES])


def _strength(state: TavernState) -> Strength:
    return Strength(state.level, heroes=max(1, len(state.present)))


def _theme_for(world: World, state: TavernState, setup: TavernSetup, floor: int) -> str:
    """A theme that no other portal has and that was not beaten lately, if there is one."""
    fit = themes_for(world.catalog, floor)
    if setup.theme and setup.theme in fit:
        return setup.theme
    taken = [portal.theme for portal in state.portals]
    free = [name for name in fit if name not in taken] or fit
    return world.state.rng.pick(variety.fresh(state, free))


def _reward_for(world: World, state: TavernState) -> Reward:
    """One that no other portal has. Endless keeps its XP by depth alone."""
    taken = [portal.reward for portal in state.portals if not portal.is_red]
    fit = [name for name in REWARDS if state.campaign or name != "xp"]
    return world.state.rng.pick([name for name in fit if name not in taken] or fit)


def _twist_for(world: World, state: TavernState, is_first: bool) -> str:
    """One that no other portal has, if any. A run's first portals are plain."""
    catalog, rng = world.catalog, world.state.rng
    percent = 0 if is_first else rift_of(catalog).twist_percent
    if not (rules_at(catalog, state.tier).twists_all or (percent and rng.chance(percent))):
        return ""
    taken, known = [portal.twist for portal in state.portals], list(catalog[TWISTS])
    return rng.pick([name for name in known if name not in taken] or known or [""])


def _seal(world: World, state: TavernState, portal: Portal) -> None:
    kind = world.catalog[STRUCTURES]["red_portal" if portal.is_red else "portal"]
    percent = red_percent(world.catalog, state) if portal.is_red else 100
    hp = max(1, garrison.wave_hp(world, doubled(kind.hp, portal.level) * percent // 100))
    portal.body = health.spawn_creature(world, kind.id, portal.at, hp)
    ai_states.give(world, portal.body, floors.LAND).level = portal.level
    state.portals[portal.floor - 1 : portal.floor] = [portal]
    world.emit(events.PortalAppeared(portal.floor, portal.at))


def _make_floor(world: World, state: TavernState, portal: Portal) -> None:
    percent = growth.strength_percent(world.catalog, portal, portal.depth)
    building.make(world, portal, _strength(state)._replace(percent=percent), portal.depth)
    if portal.dungeon:
        twists.lay(world, portal, portal.dungeon)


def _remove_boss(world: World, dungeon: Dungeon) -> None:
    if boss := dungeon.boss:
        health.remove(world, boss.body)
        garrison.clear_up_after(world, boss)
        dungeon.boss = None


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
        dungeon.boss, portal.stage, portal.limit_frames = None, "closing", 0
        _pay_out(world, state, portal)


def _pay_out(world: World, state: TavernState, portal: Portal) -> None:
    """The XP of a cleared floor, and what its portal promised."""
    catalog = world.catalog
    xp = levels.floor_xp(catalog, state, portal, portal.depth)
    percent = levels.earned_percent(catalog, state, portal)
    state.dungeons_cleared += 1
    wave_logs.note_clear(state, portal)
    variety.remember(state, portal.theme)
    world.emit(DungeonCleared(portal.floor, xp, percent))
    levels.gain_xp(world, state, xp, percent)
    middle = floors.lair_of(world, portal.floor).centre
    gold.drop(world, middle, growth.boss_gold_of(catalog, portal, portal.depth))
    if portal.reward == "repair":
        house.repair(world, state, rift_of(catalog).reward_repair_percent)


def _close(world: World, state: TavernState, portal: Portal) -> bool:
    """Count down a cleared or lost floor, whose enemies die. Returns whether the portal is gone."""
    if portal.dungeon and not (portal.exits or portal.is_lost):
        exits.open_in(world, state, portal)
        visitors = [hero for hero in state.present if portal.dungeon.visitors >> hero & 1]
        loot.reward(world, visitors, portal.is_red, portal.depth, portal.reward)
    kill_creatures(world, portal.floor)
    for player in floors.heroes_on(world, portal.floor):
        world.bodies.at[player].invulnerable_until = world.state.tick + 1
    portal.closing_frames -= not exits.is_clock_held(world, state, portal)
    if ways := portal.exits:
        exits.advance(world, state, portal, ways)
    if portal.closing_frames > 0:
        return False
    heroes = floors.heroes_on(world, portal.floor)
    if descending := [hero for hero in heroes if ways and exits.is_descending(ways, hero)]:
        _descend(world, state, portal, descending)
        return False
    shut(world, state, portal)
    world.emit(events.DungeonLeft(portal.floor))
    if portal.is_lost:
        _reseal(world, state, portal)
    return not portal.is_lost


def _descend(world: World, state: TavernState, portal: Portal, players: Sequence[int]) -> None:
    """The next floor takes the place of this one, so friends can follow through the portal."""
    _vacate(world, state, portal, players)
    portal.stage, portal.closing_frames, portal.exits = "open", 0, None
    portal.depth, portal.theme = portal.depth + 1, variety.theme_below(world.catalog, state, portal)
    _make_floor(world, state, portal)
    if portal.dungeon:
        for player in players:
            seats.descend(world, player, portal.floor, portal.dungeon)
    world.emit(events.Descended(portal.floor, portal.depth))


def _reseal(world: World, state: TavernState, old: Portal) -> None:
    portal = Portal(old.floor, old.at, old.theme, state.level, twist=old.twist, reward=old.reward)
    portal.growth, portal.fall_growth = old.growth, old.fall_growth
    _seal(world, state, portal)
