"""Validates the state of the portals and the campaign, and fits it to content that has changed."""

from riftrune.modes.tavern.rules import floors, wave_logs
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.portals import exits, growth, variety
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH, TIERS, TWISTS
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.sim.validation.ranges import LAST_TICK, check_counts, check_ids, check_range, require
from riftrune.sim.world import World


def check(world: World, state: TavernState, setup: TavernSetup) -> None:
    require(bool(state.campaign) == setup.campaign and state.tier == setup.tier, "campaign")
    require(state.campaign or state.phase != "won", "phase")
    check_range("wave", state.wave, 1, LAST_TICK)
    if state.campaign:
        check_range("the rift's lead", state.campaign.lead, 0, MAX_LEVEL)
    check_range("the rift's level", state.rift_level, 1, MAX_LEVEL)
    check_range("hundredths of XP", state.xp_hundredths, 0, 99)
    check_range("logs", len(state.logs), 0, wave_logs.MOST_LOGS)
    check_range("recent haunts", len(state.recent_themes), 0, variety.REMEMBERED)
    for log in state.logs:
        check_counts(log, LAST_TICK)
        check_ids("haunt", filter(None, [log.theme]), world.catalog[THEMES])
    for portal in state.portals:
        _check_portal(world, state, portal)


def migrate(world: World, state: TavernState) -> list[str]:
    """Returns the addresses of the twists and tiers that are gone."""
    catalog, gone = world.catalog, []
    for log in state.logs:
        log.theme = log.theme if log.theme in catalog[THEMES] else ""
    for portal in state.portals:
        if portal.twist and portal.twist not in catalog[TWISTS]:
            gone.append(f"twist.{portal.twist}")
            portal.twist, portal.limit_frames = "", 0
    if state.campaign and state.campaign.tier > len(catalog[TIERS]):
        gone.append(f"tier.{state.campaign.tier}")
        state.campaign.tier = len(catalog[TIERS])
    return gone


def _check_portal(world: World, state: TavernState, portal: Portal) -> None:
    check_range("a portal's growth from falls", portal.fall_growth, 0, portal.growth)
    check_range("a portal's depth", portal.depth, 1, 1 if portal.is_red else MOST_DEPTH)
    check_range("a portal's growth", portal.growth, 0, growth.MOST_GROWTH)
    check_ids("twist", filter(None, [portal.twist]), world.catalog[TWISTS])
    require(portal.stage == "closing" or not (portal.exits or portal.is_lost), "a portal's exits")
    require(not (portal.is_lost and portal.is_red), "the red portal's stage")
    if ways := portal.exits:
        check_counts(ways, LAST_TICK)
        check_range("the steps in an exit", len(ways.steps), len(state.seats), len(state.seats))
        require(all(0 <= step <= exits.STEP_FRAMES for step in ways.steps), "the steps in an exit")
        lair = floors.lair_of(world, portal.floor)
        require(all(lair.holds(*at) for at in (ways.home, ways.stairs) if at), "an exit's place")
        has_floor_below = portal.depth < MOST_DEPTH and not portal.is_red
        require(has_floor_below or not (ways.stairs or ways.descending), "the stairs down")
