"""A run as plain data, to be stored and resumed. Only sources are kept, not what follows."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, to_builtins

from riftrune.sim import plain
from riftrune.sim.catalog import Catalog
from riftrune.sim.plain import Plain
from riftrune.sim.state import State
from riftrune.sim.validity import check_world
from riftrune.sim.world import World


def to_plain(world: World, setup: Struct, version: int) -> Plain:
    """Only tables, lists, text, integers, booleans and None: it survives JSON."""
    ids = plain.ids_of(world.catalog)
    state = plain.named(world.state, ids)
    del state["horde_modifiers"]
    for fighter in state["fighters"]:
        del fighter["modifiers"]
    return {
        "version": version,
        "content": world.catalog.digest,
        "mods": to_builtins(world.catalog.mods),
        "ids": ids,
        "setup": plain.named(setup, ids),
        "run": plain.named(world.mode.state, ids),
        "state": state,
        "rows": plain.columns_of(world),
    }


def from_plain(
    catalog: Catalog,
    data: object,
    version: int,
    setup_type: type[Any],
    empty_world: Callable[[Catalog, Any], World],
) -> tuple[World, bool]:
    """The checked world without its modifiers, and whether it was saved with today's content."""
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise ValueError("is no saved run")
    if data["version"] != version:
        raise ValueError(f"is of a version that this game does not know; it reads {version}")
    ids = plain.ids_of(catalog)
    setup = plain.rebuilt(data.get("setup"), setup_type, ids, "setup")
    setup.check(catalog)
    world = empty_world(catalog, setup)
    mode = world.mode
    world.state = plain.rebuilt(data.get("state"), State, ids, "state")
    mode.state = plain.rebuilt(data.get("run"), type(mode.state), ids, "run")
    plain.fill_rows(world, data.get("rows"), data.get("ids"))
    check_world(world)
    return world, data.get("content") == catalog.digest
