"""What each element would be worth to a duelling bot now: its reactions, and what it sets up.

Worth is counted in hit points. It is read from the data, so a mod's reactions need no code.
"""

from collections.abc import Iterable
from typing import Final

from riftrune.bots.edges import RING_OUT_WORTH, RingOut
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.sim import spatial, status_sets
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.elements import Reaction, Surface
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import along
from riftrune.sim.rows import FOOTING, WALL, Body
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

USUAL_DAMAGE: Final = 20
USUAL_PUSH: Final = 2 * TILE
REACTION_WORTH: Final = 4  # of any, since it changes the floor near the foe
CONTROL_WORTH: Final = 12
BREAK_WORTH: Final = 20
EXPOSE_WORTH: Final = 25  # of driving out someone who hides
BACKFIRE: Final = -10  # of a reaction that would catch the bot itself
SETUP_WORTH: Final = 5
TRIP_WORTH: Final = 30  # of a surface that trips, against a foe who never sidesteps
BRIDGE_WORTH: Final = 4
LEAD_FRAMES: Final = 12
NEAR_TARGET: Final = 2 * TILE
FARTHEST_PROBE: Final = 12 * TILE


class ElementWorth:
    """The floor between a bot and its target, at one decision."""

    def __init__(self, now: Situation, target: SeenTarget, minds_floor: bool) -> None:
        self._catalog = now.world.catalog
        self._target = target
        self._minds_floor = minds_floor
        self.ring_out = RingOut(now, target)
        self._under: int | None = None  # surfaces, by number
        self._between: dict[int, int] = {}  # each with its distance from the target
        self._now = now
        self._payoffs: dict[tuple[str, bool], int] = {}
        self._underfoot: set[int] | None = None  # of the bot, once that is asked for
        if minds_floor and now.tick < now.world.state.surfaces_until:
            self._read_floor(now, target)

    def payoff(self, trigger: str, crosses: bool = True) -> int:
        """Of the reactions to an attack. One that `crosses` touches the floor on its way."""
        if not (trigger and self._minds_floor):
            return 0
        if (key := (trigger, crosses)) not in self._payoffs:
            now, worth = self._now, self._on_body(trigger) + self._on_floor(trigger, crosses)
            if self._underfoot is None:
                self._underfoot = _surfaces_ahead(now.world, now.body)
            backfires = _reacts_on(self._catalog, now.body, self._underfoot, trigger)
            self._payoffs[key] = BACKFIRE if backfires else worth
        return self._payoffs[key]

    def of_charge(self, name: str, is_foe_heedless: bool, recklessness: int) -> int:
        """The payoff, and what a charged hit leaves for later."""
        element = self._catalog.elements[name]
        worth = self.payoff(name) + SETUP_WORTH + self._status_worth(element.statuses)
        if element.push and not element.pulls:
            worth += self._ring_out_gain(element.push) // 3
        if element.surface and self._under is None:
            surface = self._catalog.surfaces[self._catalog.surface_number[element.surface]]
            worth += self._setup(surface) + surface.damage_per_second // ONE * is_foe_heedless
            worth += TRIP_WORTH * recklessness // 100 if surface.walk_status else 0
        return worth

    def _ring_out_gain(self, push: int) -> int:
        return self.ring_out.worth_of(USUAL_PUSH + push) - self.ring_out.worth_of(USUAL_PUSH)

    def _read_floor(self, now: Situation, target: SeenTarget) -> None:
        world, age = now.world, now.tick - now.observation.tick
        (x, y), (dx, dy) = target.at, target.seen.step
        if target.seen.stunned_until >= now.tick:
            dx = dy = 0
        # A reaction must catch the target where it will be by then.
        soon = _surface_at(world, x + dx * LEAD_FRAMES, y + dy * LEAD_FRAMES, age)
        later = 2 * LEAD_FRAMES
        if soon is not None and soon == _surface_at(world, x + dx * later, y + dy * later, age):
            self._under = soon
        if self._under is not None:
            self._between[self._under] = 0
        for distance in range(min(target.gap, FARTHEST_PROBE) // TILE * TILE, -2 * TILE, -TILE):
            number = _surface_at(world, *along(target.at, target.toward, -distance), age)
            if number is not None:
                self._between[number] = min(
                    abs(distance), self._between.get(number, FARTHEST_PROBE)
                )

    def _on_body(self, trigger: str) -> int:
        catalog, held = self._catalog, self._target.seen.statuses
        for reaction in catalog.body_reactions.get(trigger, ()) if held else ():
            if held & catalog.status_bits(reaction.statuses):
                worth = REACTION_WORTH + USUAL_DAMAGE * (reaction.damage_factor - ONE) // ONE
                worth += self._control([reaction.gives] if reaction.gives else ())
                return worth + self._ring_out_gain(reaction.push)
        return 0

    def _on_floor(self, trigger: str, crosses: bool) -> int:
        worth = 0
        for number, distance in self._between.items():
            reaction = self._catalog.surface_reactions.get((trigger, number))
            if not reaction or (distance > NEAR_TARGET and not crosses):
                continue
            surface = self._catalog.surfaces[number]
            harm = self._harm(reaction, surface)
            worth += REACTION_WORTH // (1 if distance <= NEAR_TARGET else 2)
            if number == self._under:
                is_exposed = self._target.is_guess and not reaction.leaves
                worth += harm + EXPOSE_WORTH * is_exposed
        return worth

    def _harm(self, reaction: Reaction, surface: Surface) -> int:
        """To whoever stands on the surface."""
        if reaction.splits:
            return 0
        harm = BREAK_WORTH * (reaction.ground == "break")
        harm += RING_OUT_WORTH * (surface.is_bridge and not reaction.leaves)
        if reaction.hit:
            harm += reaction.hit.damage // ONE + self._control(reaction.hit.statuses)
        return harm

    def _status_worth(self, names: Iterable[str]) -> int:
        statuses = [self._catalog.statuses[self._catalog.status_number[name]] for name in names]
        lingering = sum(one.damage_per_second * one.frames // FPS for one in statuses) // ONE
        return lingering // 2 + self._control(one.id for one in statuses) // 2

    def _control(self, names: Iterable[str]) -> int:
        statuses, numbers = self._catalog.statuses, self._catalog.status_number
        return CONTROL_WORTH * any("helpless" in statuses[numbers[name]].traits for name in names)

    def _setup(self, surface: Surface) -> int:
        worth = surface.damage_per_second // (3 * ONE)
        if "slippery" in surface.flags:
            worth += self._ring_out_gain(USUAL_PUSH) // 5
        follow_ups = (one for one in self._catalog.reactions if surface.id in one.surfaces)
        worth += SETUP_WORTH * any(self._harm(one, surface) for one in follow_ups) // 2
        return worth + BRIDGE_WORTH * bool(surface.over_holes and self._has_gap_between())

    def _has_gap_between(self) -> bool:
        now, target = self._now, self._target
        ahead = range(TILE, min(target.gap, FARTHEST_PROBE), 2 * TILE)
        places = (along(now.at, target.toward, distance) for distance in ahead)
        return not all(spatial.flags_at(now.world, *at) & (FOOTING | WALL) for at in places)


def hurts_user(world: World, player: int, trigger: str) -> bool:
    """Whether a trigger's reaction could reach the player, through a status or their next steps."""
    body = world.bodies.at[player]
    return _reacts_on(world.catalog, body, _surfaces_ahead(world, body), trigger)


def _surfaces_ahead(world: World, body: Body) -> set[int]:
    """Those under a body, and under its next steps."""
    found = set()
    for frames in (0, LEAD_FRAMES, 2 * LEAD_FRAMES) if world.state.surfaces_until else ():
        x, y = body.x + body.step_x * frames * 2 // 3, body.y + body.step_y * frames * 2 // 3
        if (number := _surface_at(world, x, y, 0)) is not None:
            found.add(number)
    return found


def _reacts_on(catalog: Catalog, body: Body, underfoot: set[int], trigger: str) -> bool:
    for number in underfoot:
        reaction = catalog.surface_reactions.get((trigger, number))
        if reaction and (reaction.hit or reaction.ground == "break"):
            return True
    if not (held := status_sets.bits_of(body)):
        return False
    reactions = catalog.body_reactions.get(trigger, ())
    return any(one.hit and held & catalog.status_bits(one.statuses) for one in reactions)


def punishes(catalog: Catalog, charge: str) -> bool:
    """Whether a guard with this charge harms or holds whoever strikes it."""
    statuses, numbers = catalog.statuses, catalog.status_number
    guards = [statuses[numbers[name]].guard for name in catalog.elements[charge].replaces.values()]
    given = [statuses[numbers[guard.punish]] for guard in guards if guard and guard.punish]
    return any(one.damage_per_second or "helpless" in one.traits for one in given)


def bridging_element(catalog: Catalog) -> str:
    """An element whose charge lays a bridge, or ""."""
    for element in catalog.elements.values():
        surface = element.surface and catalog.surfaces[catalog.surface_number[element.surface]]
        if surface and (surface.over_holes or surface.is_bridge):
            return element.id
    return ""


def _surface_at(world: World, x: int, y: int, least_age: int) -> int | None:
    tile = world.tiles.at[spatial.tile_at(world, x, y)]
    is_there = tile.surface_due and surfaces.age_of(world, tile) >= least_age
    return tile.surface if is_there else None
