"""The enemies that a Survival bot singles out: bosses, elites, and those that shoot or heal."""

from functools import lru_cache
from typing import Any, Final

import numpy as np

from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.survival.rules.depths.rule import in_force
from riftrune.modes.survival.rules.depths.state import HUNTER
from riftrune.modes.survival.rules.enemies.director_state import Elite
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import distance_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import Body
from riftrune.sim.units import scale

WRAITH_PERCENT: Final = 10  # for each that a spell would keep from rising


def elite_in_view(sight: Sight) -> Elite | None:
    """Never a hunter, which would only come back."""
    known, bodies = survival_of(sight.world).state.director.elites, sight.world.bodies.at
    elites = (elite for elite in known if elite.tag != HUNTER)
    nearest = min(elites, key=lambda one: sight.gap_to(bodies[one.body]), default=None)
    return nearest if nearest and sight.gap_to(bodies[nearest.body]) < VIEW else None


def large_target(sight: Sight) -> Body | None:
    """A boss that has no bodyguard and can be hurt from here, or else the nearest elite."""
    is_guarded = survival_of(sight.world).state.depth.boss_guard
    elite = None if sight.boss and not is_guarded else elite_in_view(sight)
    return sight.world.bodies.at[elite.body] if elite else sight.open_boss


def answers(sight: Sight) -> frozenset[str]:
    """What would break the guard of the elite in view."""
    elite = elite_in_view(sight)
    if not elite or elite.exposed_frames:
        return frozenset()
    guards = (sight.world.catalog[TRAITS][name].guard for name in elite.traits)
    return frozenset(answer for guard in guards if guard for answer in guard.broken_by)


def depth_percent(sight: Sight, element: str) -> int:
    """What the depth's rules make an element worth: less if resisted, more against wraiths."""
    state, percent = survival_of(sight.world).state, 100
    for rule in in_force(sight.world.catalog, state):
        if rule.resistance and element == state.survivors[sight.fighter.index].resisted.element:
            percent = scale(percent, rule.resistance.damage_factor)
        elif rule.wraiths and element in rule.wraiths.stopped_by:
            open_ones = (one for one in state.depth.risings if not one.is_stopped)
            reach = rule.wraiths.reach
            near = (one for one in open_ones if distance_between(one.at, sight.at) < reach)
            percent += WRAITH_PERCENT * sum(one.count for one in near)
    return percent


def priority_target(sight: Sight) -> Body | None:
    """The nearest of those that the view marks."""
    kinds = sight.world.bodies.array["kind"][sight.crowd]
    marked = sight.crowd[_priorities(sight.world.catalog)[kinds]]
    return sight.world.bodies.at[marked[0]] if len(marked) else None


@lru_cache(maxsize=4)
def _priorities(catalog: Catalog) -> Any:
    """By kind. The last place is for a body that has none."""
    return np.array([getattr(one, "is_priority", False) for one in catalog.creatures] + [False])
