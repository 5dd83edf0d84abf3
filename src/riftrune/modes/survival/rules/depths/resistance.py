"""Enemies learn to resist the element that each player has used most."""

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.depths.definitions import Resistance
from riftrune.modes.survival.rules.depths.state import (
    CastResisted,
    ElementResisted,
    ResistedElement,
)
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events
from riftrune.sim.world import World


def settle(world: World, state: SurvivalState, rule: str, resistance: Resistance) -> None:
    for event in list(world.events):
        if isinstance(event, events.Cast | events.Swing):
            own = world.catalog.spells[event.spell].element if type(event) is events.Cast else None
            if element := event.charge or own:
                _count(world, state, rule, event.player, element)
    if state.frames % resistance.every_frames == 0:
        for player in party.present(state):
            _learn(world, state, rule, player)


def _count(world: World, state: SurvivalState, rule: str, player: int, element: str) -> None:
    resisted, body = state.survivors[player].resisted, world.bodies.at[player]
    resisted.uses[element] = resisted.uses.get(element, 0) + 1
    if element == resisted.element:
        world.emit(CastResisted(rule, (body.x, body.y), player, element))


def _learn(world: World, state: SurvivalState, rule: str, player: int) -> None:
    """Without a new use they keep what they know. Of equals, the one used first counts."""
    survivor, body = state.survivors[player], world.bodies.at[player]
    before, uses = survivor.resisted.element, survivor.resisted.uses
    element = max(uses, key=uses.__getitem__, default=before)
    survivor.resisted = ResistedElement(rule if element else "", element)
    if element != before:
        party.equip(world, state, player)
        world.emit(ElementResisted(rule, (body.x, body.y), player, element))
