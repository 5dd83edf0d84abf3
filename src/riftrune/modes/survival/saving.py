"""A run as plain data, to be stored and resumed. Only sources are kept, not what follows."""

from typing import Final

from riftrune.modes.survival import build, waves
from riftrune.modes.survival.rules import empty_world, survival_of
from riftrune.modes.survival.setup import SurvivalSetup
from riftrune.modes.survival.state import SurvivalState
from riftrune.sim import plain
from riftrune.sim.catalog import Catalog
from riftrune.sim.plain import Plain
from riftrune.sim.state import State
from riftrune.sim.validity import check_world
from riftrune.sim.world import World

VERSION: Final = 1


def to_plain(world: World) -> Plain:
    """Only tables, lists, text, integers, booleans and None: it survives JSON."""
    mode, ids = survival_of(world), plain.ids_of(world.catalog)
    state = plain.named(world.state, ids)
    del state["horde_modifiers"]
    for fighter in state["fighters"]:
        del fighter["modifiers"]
    return {
        "version": VERSION,
        "content": world.catalog.digest,
        "ids": ids,
        "setup": plain.named(mode.setup, ids),
        "run": plain.named(mode.state, ids),
        "state": state,
        "rows": plain.columns_of(world),
    }


def from_plain(catalog: Catalog, data: object) -> World:
    """Raises ValueError, with the reason, for anything that `to_plain` could not have made."""
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise ValueError("is no saved run")
    if data["version"] != VERSION:
        raise ValueError(f"is of a version that this game does not know; it reads {VERSION}")
    ids = plain.ids_of(catalog)
    setup = plain.rebuilt(data.get("setup"), SurvivalSetup, ids, "setup")
    setup.check(catalog)
    world = empty_world(catalog, setup)
    mode = survival_of(world)
    world.state = plain.rebuilt(data.get("state"), State, ids, "state")
    mode.state = plain.rebuilt(data.get("run"), SurvivalState, ids, "run")
    plain.fill_rows(world, data.get("rows"), data.get("ids"))
    mode.check(world)
    check_world(world)

    is_same_content = data.get("content") == catalog.digest
    for player in range(len(setup.entrants)):
        (build.derive if is_same_content else build.equip)(world, mode.state, player)
    world.state.horde_modifiers = waves.toughness(catalog, mode.state)
    if not is_same_content:
        waves.harden(world, mode.state)
    return world
