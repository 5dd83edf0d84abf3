"""The enemies that a Survival bot singles out: bosses, elites, and those that shoot or heal."""

from functools import lru_cache
from typing import Any

import numpy as np

from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.survival.rules.director_state import Elite
from riftrune.modes.survival.rules.elite_definitions import TRAITS
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import Body


def elite_in_view(sight: Sight) -> Elite | None:
    elites, bodies = survival_of(sight.world).state.director.elites, sight.world.bodies.at
    nearest = min(elites, key=lambda one: sight.gap_to(bodies[one.body]), default=None)
    return nearest if nearest and sight.gap_to(bodies[nearest.body]) < VIEW else None


def large_target(sight: Sight) -> Body | None:
    """A boss that can be hurt from here, or else the nearest elite."""
    elite = None if sight.boss else elite_in_view(sight)
    return sight.world.bodies.at[elite.body] if elite else sight.open_boss


def answers(sight: Sight) -> frozenset[str]:
    """What would break the guard of the elite in view."""
    elite = elite_in_view(sight)
    if not elite or elite.exposed_frames:
        return frozenset()
    guards = (sight.world.catalog[TRAITS][name].guard for name in elite.traits)
    return frozenset(answer for guard in guards if guard for answer in guard.broken_by)


def priority_target(sight: Sight) -> Body | None:
    """The nearest of those that the view marks."""
    kinds = sight.world.bodies.array["kind"][sight.crowd]
    marked = sight.crowd[_priorities(sight.world.catalog)[kinds]]
    return sight.world.bodies.at[marked[0]] if len(marked) else None


@lru_cache(maxsize=4)
def _priorities(catalog: Catalog) -> Any:
    """By kind. The last place is for a body that has none."""
    return np.array([getattr(one, "is_priority", False) for one in catalog.creatures] + [False])
