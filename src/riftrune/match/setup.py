"""What is chosen before a match, in any mode."""

from typing import Final, Protocol, cast

from msgspec import Struct

from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

MAX_PLAYERS: Final = 4


class Setup(Struct, frozen=True, kw_only=True, tag_field="mode"):
    """Each mode has a subclass, whose tag is the mode's name in the registry."""

    entrants: tuple[Struct, ...]  # one for each seat, of the mode's own type
    seed: int = 1

    def check(self, catalog: Catalog) -> None:
        """Raises ValueError unless a match can be made of it. For setups from outside."""
        raise NotImplementedError


class _HasSetup(Protocol):
    setup: Setup


def setup_of(world: World) -> Setup:
    return cast(_HasSetup, world.mode).setup


def mode_of(setup: Setup) -> str:
    return str(setup.__struct_config__.tag)
