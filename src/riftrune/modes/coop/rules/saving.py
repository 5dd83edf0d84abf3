"""A run as plain data, to be stored and resumed. Only sources are kept, not what follows."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct, to_builtins

from riftrune.engine.errors import BadInputError
from riftrune.sim import migration, serialization
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.serialization import Plain
from riftrune.sim.state import State
from riftrune.sim.validation import check_world
from riftrune.sim.world import World


class SaveSchema(NamedTuple):
    """What loading a run needs of its mode."""

    version: int
    setup_type: type[Any]
    state_type: type[Any]
    empty_world: Callable[[Catalog, Any], World]
    migrate_setup: Callable[[Catalog, Any], Any]
    migrate_run: Callable[[World], list[str]]  # returns the changed ids
    derive: Callable[[World], None]  # works out the modifiers, which are not stored


class LoadedRun(NamedTuple):
    world: World
    # What the players had, and today's content lacks in part or whole, as in "skill.shield".
    changed_ids: list[str]


def to_plain(world: World, setup: Struct, version: int) -> Plain:
    """Only tables, lists, text, integers, booleans and None: it survives JSON."""
    ids = serialization.ids_of(world.catalog)
    state = serialization.named(world.state, ids)
    del state["horde_modifiers"]
    for fighter in state["fighters"]:
        del fighter["modifiers"]
    return {
        "version": version,
        "content": world.catalog.digest,
        "mods": to_builtins(world.catalog.mods),
        "ids": ids,
        "setup": serialization.named(setup, ids),
        "run": serialization.named(world.mode.state, ids),
        "state": state,
        "rows": serialization.columns_of(world),
    }


def load(catalog: Catalog, data: object, schema: SaveSchema) -> LoadedRun:
    """A run that was saved with other content is fitted to today's.

    Raises ValueError for data that `to_plain` could not have made. If a change of content may be
    the cause, it raises `BadInputError`, which calls no file damaged.
    """
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise ValueError("is no saved run")
    if data["version"] != schema.version:
        raise ValueError(f"is of a version that this game does not know; it reads {schema.version}")
    ids = serialization.ids_of(catalog)
    setup = serialization.rebuilt(data.get("setup"), schema.setup_type, ids, "setup")
    state = serialization.rebuilt(data.get("state"), State, ids, "state")
    mode_state = serialization.rebuilt(data.get("run"), schema.state_type, ids, "run")

    def unchecked_world(setup: Any) -> World:
        setup.check(catalog)
        world = schema.empty_world(catalog, setup)
        world.state, world.mode.state = state, mode_state
        serialization.fill_rows(world, data.get("rows"), data.get("ids"))
        return world

    if data.get("content") == catalog.digest:
        world = unchecked_world(setup)
        check_world(world)
        schema.derive(world)
        return LoadedRun(world, [])
    try:
        world = unchecked_world(schema.migrate_setup(catalog, setup))
        changed = [*migration.migrate_world(world), *schema.migrate_run(world)]
        check_world(world)
    except (ValueError, LookupError) as error:
        raise BadInputError(f"it was saved with other content, and {error}") from None
    schema.derive(world)
    migration.refresh_bodies(world)
    return LoadedRun(world, list(dict.fromkeys(changed)))
