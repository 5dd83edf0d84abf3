"""The commands with which the host brings a newcomer into a run that is under way.

They take a frame each, so that a loadout of any size fits. All but the last count only in an input
that marks the seat as vacant, which a guest cannot send.
"""

from typing import Final

from msgspec.structs import replace

from riftrune.engine.inputs import Input
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS, Loadout, lockable_in
from riftrune.sim import buttons
from riftrune.sim.commands import Command, Index, input_with
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

_LOCKS_AT_ONCE: Final = 16


class ClearSeat(Command, tag=10, frozen=True):
    weapon: Index


class BringUpgrade(Command, tag=11, frozen=True):
    upgrade: Index
    level: Index


class BringCard(Command, tag=12, frozen=True):
    card: Index


class BringLocks(Command, tag=14, frozen=True):
    """A bit for each of the lockable skills and boons from `first` on."""

    first: Index
    bits: Index


class Join(Command, tag=13, frozen=True):
    ultimate: Index
    role: Index = 0  # in the Tavern; in Survival, the character


def arrival(catalog: Catalog, weapon: str, loadout: Loadout, role: int = 0) -> list[Input]:
    upgrades, cards = list(catalog[UPGRADES]), list(catalog[CARDS])
    commands = [
        ClearSeat(list(catalog.weapons).index(weapon)),
        *(BringUpgrade(upgrades.index(name), at) for name, at in loadout.workshop.items() if at),
        *(BringCard(cards.index(name)) for name in loadout.cards),
        *_lock_commands(catalog, loadout),
    ]
    join = input_with(0, Join(catalog.ultimates.index(loadout.ultimate), role))
    return [*(input_with(buttons.VACANT, command) for command in commands), join]


def _lock_commands(catalog: Catalog, loadout: Loadout) -> list[BringLocks]:
    flags, commands = [name in loadout.locked for name in lockable_in(catalog)], []
    for first in range(0, len(flags), _LOCKS_AT_ONCE):
        if bits := sum(flag << n for n, flag in enumerate(flags[first : first + _LOCKS_AT_ONCE])):
            commands.append(BringLocks(first, bits))
    return commands


def command_of(world: World, player: int, bits: int) -> Command | None:
    if bits & buttons.VACANT:
        return world.command_of(player, ClearSeat, BringUpgrade, BringCard, BringLocks)
    return world.command_of(player, Join)


def replace_fighter(world: World, player: int, weapon: int) -> None:
    world.state.fighters[player] = Fighter(player, list(world.catalog.weapons)[weapon])
    world.bodies.at[player].hp = world.bodies.at[player].max_hp = 0


def applied(catalog: Catalog, loadout: Loadout, command: Command) -> Loadout:
    """The loadout after a command. One that names nothing known changes nothing."""
    match command:
        case BringUpgrade(number, level) if number < len(catalog[UPGRADES]):
            upgrade = list(catalog[UPGRADES].values())[number]
            workshop = loadout.workshop | {upgrade.id: min(level, upgrade.levels)}
            return replace(loadout, workshop=workshop)
        case BringCard(number) if number < len(catalog[CARDS]):
            cards = dict.fromkeys([*loadout.cards, list(catalog[CARDS])[number]])
            return replace(loadout, cards=tuple(cards)[:EQUIPPED_CARDS])
        case BringLocks(first, bits):
            names = lockable_in(catalog)[first : first + _LOCKS_AT_ONCE]
            brought = (name for place, name in enumerate(names) if bits >> place & 1)
            return replace(loadout, locked=tuple(dict.fromkeys([*loadout.locked, *brought])))
        case Join(number) if number < len(catalog.ultimates):
            return replace(loadout, ultimate=catalog.ultimates[number])
    return loadout
