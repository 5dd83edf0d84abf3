"""Serializes a co-op run, and loads it again. Values that can be recomputed are not stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct, to_builtins

from riftrune.engine.errors import BadInputError
from riftrune.match.setup import Setup, setup_of
from riftrune.sim import migration, serialization
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.serialization import Plain
from riftrune.sim.state import State
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import World

S = TypeVar("S", bound=Setup)


class LoadedRun(NamedTuple):
    world: World
    # What the players had, and today's content lacks in part or whole, as in "skill.shield".
    changed_ids: list[str]


@dataclass(frozen=True)
class SaveSchema(Generic[S]):
    """Saves and loads the runs of one mode, given the parts in which the modes differ."""

    setup_type: type[S]
    state_type: type[Struct]
    empty_world: Callable[[Catalog, S], World]
    migrate_setup: Callable[[Catalog, S], S]
    migrate_run: Callable[[World], list[str]]  # returns the changed ids
    derive: Callable[[World], None]  # works out the modifiers, which are not stored

    # For a new format: the first turns the data of version 1 into that of version 2, and so on.
    format_migrations: tuple[Callable[[Plain], Plain], ...] = ()

    @property
    def version(self) -> int:
        return len(self.format_migrations) + 1

    def serialize(self, world: World) -> Plain:
        """As data that JSON can hold."""
        ids = serialization.ids_of(world.catalog)
        state = serialization.named(world.state, ids)
        del state["horde_modifiers"]
        for fighter in state["fighters"]:
            del fighter["modifiers"]
        return {
            "version": self.version,
            "content": world.catalog.digest,
            "mods": to_builtins(world.catalog.mods),
            "ids": ids,
            "setup": serialization.named(setup_of(world), ids),
            "run": serialization.named(world.mode.state, ids),
            "state": state,
            "rows": serialization.columns_of(world),
        }

    def load(self, catalog: Catalog, data: object) -> LoadedRun:
        """A run that was saved with other content is fitted to today's.

        Raises ValueError for data that `serialize` could not have made. If changed content may
        be the cause, it raises `BadInputError` instead, so that the file is not called damaged.
        """
        if not isinstance(data, dict) or type(data.get("version")) is not int:
            raise ValueError("is no saved run")
        if not 1 <= data["version"] <= self.version:
            cause = f"is of a version that this game does not know; it reads {self.version}"
            raise ValueError(cause)
        for migrate in self.format_migrations[data["version"] - 1 :]:
            data = migrate(data)
        ids = serialization.ids_of(catalog)
        setup = serialization.rebuilt(data.get("setup"), self.setup_type, ids, "setup")
        state = serialization.rebuilt(data.get("state"), State, ids, "state")
        mode_state = serialization.rebuilt(data.get("run"), self.state_type, ids, "run")

        def unchecked_world(setup: S) -> World:
            setup.check(catalog)
            world = self.empty_world(catalog, setup)
            world.state, world.mode.state = state, mode_state
            serialization.fill_rows(world, data.get("rows"), data.get("ids"))
            return world

        if data.get("content") == catalog.digest:
            world = unchecked_world(setup)
            check_world(world)
            self.derive(world)
            return LoadedRun(world, [])
        try:
            world = unchecked_world(self.migrate_setup(catalog, setup))
            changed = [*migration.migrate_world(world), *self.migrate_run(world)]
            check_world(world)
        except (ValueError, LookupError) as error:
            raise BadInputError(f"it was saved with other content, and {error}") from None
        self.derive(world)
        migration.refresh_bodies(world)
        return LoadedRun(world, list(dict.fromkeys(changed)))
