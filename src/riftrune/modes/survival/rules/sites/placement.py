"""Draws which site appears, and finds ground for it."""

from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.sites.definitions import SITES, Origin, SiteDef
from riftrune.modes.survival.rules.sites.state import MOST_SITES, Site, SiteAppeared
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import spatial, terrain
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, distance_between
from riftrune.sim.rng import Rng
from riftrune.sim.rows import WALL
from riftrune.sim.units import TILE
from riftrune.sim.world import World

PAIR_RANGE: Final = 17 * TILE, 26 * TILE  # from a player
EDGE_MARGIN: Final = 8 * TILE
ROOM: Final = 2 * TILE  # around a site, without a wall
FOOTING: Final = TILE * 3 // 2  # around a site, where the floor mends itself
_TRIES: Final = 24


def deck_of(world: World, state: SurvivalState, origin: Origin) -> list[SiteDef]:
    known = world.catalog[SITES].values()
    return [one for one in known if one.origin == origin and one.first_wave <= state.wave]


def draw(rng: Rng, deck: list[SiteDef], count: int = 1) -> list[SiteDef]:
    """Up to `count` different ones, by their shares."""
    drawn: list[SiteDef] = []
    for _ in range(count):
        if one := rng.pick_weighted([(one, one.share) for one in deck if one not in drawn]):
            drawn.append(one)
    return drawn


def place(
    world: World, state: SurvivalState, site_def: SiteDef, at: Vector, element: str = ""
) -> Site:
    """`element` counts if the site is woken by one, and names none itself."""
    state.sites.made += 1
    element = (site_def.element or element) if site_def.wake == "element" else ""
    site = Site(state.sites.made, site_def.id, at, element, 0, site_def.lasts_frames)
    site.needed = site_def.stand_frames
    state.sites.placed.append(site)
    if site_def.origin in ("field", "elite", "boss"):
        world.emit(SiteAppeared(site.id, site_def.kind, at, element))
    return site


def offer_pair(world: World, state: SurvivalState, seed: int) -> None:
    """After a frame of a wave: if a pair is due, put its sites on opposite sides of a player."""
    config, sites = survival_config_of(world.catalog), state.sites
    sites.field_frames += 1
    pairs, rest = divmod(sites.field_frames - config.first_sites_frames, config.sites_every_frames)
    if rest or pairs < 0 or len(sites.placed) > MOST_SITES // 2:
        return
    # A generator of its own gives everyone who plays a seed the same pairs.
    rng, deck = Rng(Rng(seed).draw() + pairs), deck_of(world, state, "field")
    deck = [one for one in deck if one.id not in sites.last_pair] or deck
    pair = draw(rng, deck)
    pair += draw(rng, [one for one in deck if pair and one.kind != pair[0].kind])
    sites.last_pair = [one.id for one in pair]
    elements, bearing = rng.shuffled([*world.catalog.elements]), rng.between(0, 359)
    near = world.bodies.at[rng.pick(party.standing(world))]
    for side, site_def in enumerate(pair):
        at = open_ground(world, rng, (near.x, near.y), bearing + 180 * side, PAIR_RANGE)
        place(world, state, site_def, at, elements[side])


def open_ground(world: World, rng: Rng, start: Vector, bearing: int, reach: Vector) -> Vector:
    """A place with room around it, at a distance within `reach`, and near a bearing if it can."""
    floor, at = world.state.floors[0], start
    for attempt in range(_TRIES):
        way = BY_DEGREE[(bearing + rng.between(-1, 1) * 7 * attempt) % 360]
        at = floor.clamp(along(start, way, rng.between(*reach)), EDGE_MARGIN)
        tiles = spatial.tiles_in(world, Shape(*at, ROOM))
        is_free = not (world.tiles.array["flags"][tiles] & WALL).any()
        if is_free and distance_between(start, at) >= reach[0] * 3 // 4:
            break
    return falls.firm_ground_near(world, at)


def mend_ground(world: World, at: Vector) -> None:
    """Close the cracks and holes under a site."""
    for index in spatial.tiles_in(world, Shape(*at, FOOTING)):
        tile = world.tiles.at[index]
        kind = world.catalog.tiles[tile.ground]
        closed = None if "footing" in kind.flags else kind.closes_into or kind.then
        if whole := kind.mends_into or closed:
            terrain.set_ground(world, index, whole, tile.breaker)
