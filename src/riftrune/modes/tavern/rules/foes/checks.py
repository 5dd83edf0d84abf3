"""Validates the foes' state from a save or a peer, and fits it to changed content."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import check_boss, migrate_boss
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.foes import guard, shells
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS, ENCOUNTERS, MOST_AT_ONCE
from riftrune.modes.tavern.rules.foes.state import Fight
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.validation.ranges import (
    LARGEST,
    LAST_TICK,
    check_counts,
    check_ids,
    check_place,
    check_range,
    require,
)
from riftrune.sim.world import World

MOST_LISTED: Final = 64


def check(world: World, state: TavernState) -> None:
    foes, last = state.foes, world.capacity.bodies - 1
    of_bosses = foes.fights, foes.minibosses, foes.guards
    for listed in (foes.focus, foes.beams, foes.thefts, foes.shells, *of_bosses):
        check_range("a list of foes", len(listed), 0, MOST_LISTED)
    for row, target in foes.focus:
        check_range("an enemy with a chosen target", row, FIRST_OF_CROWD, last)
        check_range("a chosen target", target, 0, FIRST_OF_CROWD - 1)
    require(all(0 <= row <= last for beam in foes.beams for row in beam), "a healing beam")
    for row, share in foes.guards:
        check_range("a guarded boss", row, len(state.seats), FIRST_OF_CROWD - 1)
        check_range("a boss's guard", share, 0, guard.FIRST_SHARE)
    for theft in foes.thefts:
        check_counts(theft, LAST_TICK)
        check_range("a thief", theft.body, FIRST_OF_CROWD, last)
        check_place(world, "a thief", theft.at)
    require(sum(theft.gold for theft in foes.thefts) <= gold.of(world).lost, "stolen gold")
    for shell in foes.shells:
        check_ids("behaviour", [shell.enemy], world.catalog[BEHAVIOURS])
        check_range("a shell's flight", shell.frames_left, 1, shells.FLIGHT_FRAMES)
        check_place(world, "a shell", shell.start)
    for fight in foes.fights:
        _check_fight(world, state, fight)
    for miniboss in foes.minibosses:
        check_place(world, "a miniboss", miniboss.home)
        check_boss(world, miniboss.ai, world.state.floors[floors.at(miniboss.home[1])])


def _check_fight(world: World, state: TavernState, fight: Fight) -> None:
    check_ids("encounter", [fight.boss], world.catalog[ENCOUNTERS])
    check_counts(fight, LARGEST)
    check_range("a fight's boss", fight.body, 0, FIRST_OF_CROWD - 1)
    check_range("a phase", fight.phase, 0, len(world.catalog[ENCOUNTERS][fight.boss].phases) - 1)
    for listed in (fight.pylons, fight.circles, fight.curses):
        check_range("a fight's mechanics", len(listed), 0, MOST_AT_ONCE)
    for row in fight.pylons:
        check_range("a pylon", row, FIRST_OF_CROWD, world.capacity.bodies - 1)
    for at in fight.circles:
        check_place(world, "a circle", at)
    for hero, needed in fight.curses:
        check_range("a cursed hero", hero, 0, len(state.seats) - 1)
        check_range("a curse's healing", needed, 0, LARGEST)


def migrate(world: World, state: TavernState, changed: list[str]) -> None:
    """A miniboss that is gone becomes another boss. A fight whose phases are gone ends."""
    catalog, foes = world.catalog, state.foes
    for miniboss in foes.minibosses:
        changed += [f"boss.{miniboss.ai.boss_id}"] * (miniboss.ai.boss_id not in catalog[BOSSES])
        migrate_boss(world, miniboss.ai, min(catalog[BOSSES].values(), key=lambda one: one.hp))
    foes.shells = [shell for shell in foes.shells if shell.enemy in catalog[BEHAVIOURS]]
    known = {name: len(one.phases) for name, one in catalog[ENCOUNTERS].items()}
    foes.fights = [fight for fight in foes.fights if fight.phase < known.get(fight.boss, 0)]
