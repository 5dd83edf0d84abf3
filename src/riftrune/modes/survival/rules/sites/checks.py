"""Validates the sites of a save or a snapshot, and fits them to content that has changed."""

from riftrune.modes.survival.rules.sites.definitions import MOST_FRAMES, SITES
from riftrune.modes.survival.rules.sites.payment import MOST_PACTS
from riftrune.modes.survival.rules.sites.state import MOST_SITES, Site
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY
from riftrune.sim.validation.ranges import LAST_TICK, check_counts, check_ids, check_range, places
from riftrune.sim.world import World


def check_sites(world: World, state: SurvivalState) -> None:
    sites, known = state.sites, world.catalog[SITES]
    check_counts(sites, LAST_TICK)
    check_range("sites", len(sites.placed), 0, MOST_SITES)
    check_range("the haul", len(sites.haul), 0, MOST_SITES)
    check_ids("site", [*(site.id for site in sites.placed), *sites.haul], known)
    for site in sites.placed:
        _check_site(world, site)
    for survivor in state.survivors:
        check_ids("site", survivor.pacts, known)
        for times in survivor.pacts.values():
            check_range("pacts", times, 1, MOST_PACTS)


def _check_site(world: World, site: Site) -> None:
    for at in (site.at, site.checkpoint or site.at):
        for part, bounds in zip(at, places(world).values(), strict=True):
            check_range("a site's place", part, *bounds)
    check_ids("element", filter(None, [site.element, *site.elements_cast]), world.catalog.elements)
    check_range("a site's age", site.age_frames, 0, LAST_TICK)
    check_range("a site's time", site.frames_left, 0, MOST_FRAMES)
    check_range("a site's task", site.needed, 1, 1 << 60)
    check_range("a site's progress", site.progress, 0, site.needed)
    check_range("a site's player", site.player, site.is_awake - 1, len(world.state.fighters) - 1)
    check_range("a site's champion", site.champion, NOBODY, world.capacity.bodies - 1)
    check_range("a seal's width", len(site.tiles), 0, world.width)
    for tile in site.tiles:
        check_range("a seal's tile", tile, 0, len(world.tiles.words) - 1)


def migrate_sites(catalog: Catalog, state: SurvivalState) -> list[str]:
    """Removes the sites that no longer exist, and returns their ids."""
    sites, known = state.sites, catalog[SITES]
    named = [*(site.id for site in sites.placed), *sites.haul]
    sites.placed = [site for site in sites.placed if site.id in known]
    sites.haul = [name for name in sites.haul if name in known]
    for survivor in state.survivors:
        named += survivor.pacts
        survivor.pacts = {name: times for name, times in survivor.pacts.items() if name in known}
    return [f"site.{name}" for name in named if name not in known]
