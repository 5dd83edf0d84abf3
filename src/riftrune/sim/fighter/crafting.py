"""Crafting: the commands of the open crafting panel, which change weapons and buy their nodes."""

from typing import Final

from riftrune.sim import buttons, events
from riftrune.sim.combat import stat_sources
from riftrune.sim.commands import Close, Command, Cursor, Index
from riftrune.sim.definitions.moves import Node
from riftrune.sim.state import Fighter, InputState
from riftrune.sim.world import World

CHOICE_BUTTONS: Final = buttons.B, buttons.Y  # that buy a node's first and second choice


class WeaponCursor(Cursor, tag=1, frozen=True):
    weapon: Index


class TakeWeapon(Command, tag=2, frozen=True):
    weapon: Index


class Craft(Command, tag=3, frozen=True):
    """Buy the weapon's next node if it is in hand, and take it otherwise.

    The rules decide which, since online the sender has not yet seen its last commands take effect.
    """

    weapon: Index
    choice: Index = 0


def open_panel(world: World, fighter: Fighter) -> None:
    if not fighter.is_crafting:
        fighter.is_crafting = True
        world.emit(events.PanelChanged(fighter.index, fighter.weapon))


def close_panel(world: World, fighter: Fighter) -> None:
    if fighter.is_crafting:
        fighter.is_crafting = False
        world.emit(events.PanelChanged(fighter.index, ""))


def next_node(world: World, fighter: Fighter, weapon_id: str) -> Node | None:
    nodes, owned = world.catalog.weapons[weapon_id].nodes, fighter.nodes.get(weapon_id, 0)
    return nodes[owned] if owned < len(nodes) else None


def can_afford_node(world: World, fighter: Fighter) -> bool:
    """Whether the weapon in hand has a next node, and the fighter the materials for it."""
    node = next_node(world, fighter, fighter.weapon)
    return node is not None and node.cost <= fighter.materials


def work_panel(world: World, fighter: Fighter, bits: int) -> None:
    """One frame at the open panel, where commands count and buttons do nothing."""
    fighter.input_state = InputState(bits)
    player, weapons = fighter.index, list(world.catalog.weapons)
    if (cursor := world.command_of(player, WeaponCursor)) and cursor.weapon < len(weapons):
        world.emit(events.PanelChanged(player, weapons[cursor.weapon]))
    match world.command_of(player, Close, TakeWeapon, Craft):
        case Close():
            close_panel(world, fighter)
        case Craft(number, choice) if number < len(weapons) and weapons[number] == fighter.weapon:
            _buy_node(world, fighter, choice)
        case TakeWeapon(number) | Craft(number) if number < len(weapons):
            give_weapon(world, player, weapons[number])
            world.emit(events.Crafted(player, fighter.weapon, 0))


def give_weapon(world: World, player: int, weapon: str) -> None:
    world.state.fighters[player].weapon = weapon
    stat_sources.refresh(world, player)


def _buy_node(world: World, fighter: Fighter, choice: int) -> None:
    weapon = fighter.weapon
    node = next_node(world, fighter, weapon)
    if node is None or node.cost > fighter.materials or choice >= max(1, len(node.choices)):
        world.emit(events.CraftRefused(fighter.index))
        return
    fighter.materials -= node.cost
    fighter.nodes[weapon] = fighter.nodes.get(weapon, 0) + 1
    if chosen := node.choices[choice] if node.choices else "":
        fighter.node_choices[weapon] = (*fighter.node_choices.get(weapon, ()), chosen)
    stat_sources.refresh(world, fighter.index)
    world.emit(events.Crafted(fighter.index, weapon, fighter.nodes[weapon], chosen))
