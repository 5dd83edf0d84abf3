"""The enemies that heroes and defences have just killed."""

from riftrune.sim.rows import NOBODY, Corpse
from riftrune.sim.world import World


def killed_since(world: World, deaths: int) -> list[Corpse]:
    """`deaths` is an earlier `death_count`. Those that nobody killed are left out."""
    last, ring = world.state.death_count, world.capacity.corpses
    dead = (world.corpses.at[number % ring] for number in range(max(deaths, last - ring), last))
    return [corpse for corpse in dead if corpse.killer != NOBODY]
