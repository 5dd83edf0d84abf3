"""The crafting panel: ← → choose a weapon, B takes it or buys its next node, A or X closes."""

from riftrune.sim import buttons, events
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.moves import Node
from riftrune.sim.state import Fighter
from riftrune.sim.world import World


def open_panel(world: World, fighter: Fighter) -> None:
    _show(world, fighter, fighter.weapon)


def close_panel(world: World, fighter: Fighter) -> None:
    _show(world, fighter, "")


def next_node(world: World, fighter: Fighter, weapon_id: str) -> Node | None:
    nodes, owned = world.catalog.weapons[weapon_id].nodes, fighter.nodes.get(weapon_id, 0)
    return nodes[owned] if owned < len(nodes) else None


def work_panel(world: World, fighter: Fighter, pressed: int) -> None:
    if pressed & (buttons.A | buttons.X):
        close_panel(world, fighter)
    elif pressed & buttons.B:
        _confirm(world, fighter)
    elif pressed & buttons.HORIZONTAL:
        weapons = list(world.catalog.weapons)
        step = 1 if pressed & buttons.RIGHT else -1
        _show(world, fighter, weapons[(weapons.index(fighter.panel) + step) % len(weapons)])


def _confirm(world: World, fighter: Fighter) -> None:
    weapon_id, bought = fighter.panel, 0
    if weapon_id == fighter.weapon:
        node = next_node(world, fighter, weapon_id)
        if node is None or node.cost > fighter.materials:
            world.emit(events.CraftRefused(fighter.index))
            return
        fighter.materials -= node.cost
        fighter.nodes[weapon_id] = bought = fighter.nodes.get(weapon_id, 0) + 1
    fighter.weapon = weapon_id
    stat_sources.refresh(world, fighter.index)
    world.emit(events.Crafted(fighter.index, weapon_id, bought))


def _show(world: World, fighter: Fighter, weapon_id: str) -> None:
    if fighter.panel != weapon_id:
        fighter.panel = weapon_id
        world.emit(events.PanelChanged(fighter.index, weapon_id))
