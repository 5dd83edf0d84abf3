"""Joining a run that is under way. A newcomer's equipment is spelled out in their inputs.

Each order can be repeated without harm, as a peer that predicts inputs will do.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Final

from msgspec.structs import replace

from riftrune.modes.survival import levels, party
from riftrune.modes.survival.setup import EQUIPPED_CARDS, Loadout, SurvivalEntrant, pacing_of
from riftrune.modes.survival.state import Joined, SurvivalState, Survivor
from riftrune.sim import buttons
from riftrune.sim.catalog import Catalog
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

_SPAN: Final = 1 << 10  # of each of an order's two numbers
OWN_PICKS: Final = 3  # of the levels to catch up on; the others are drawn


class Order(IntEnum):
    WEAPON = 0  # comes first, and clears the seat
    UPGRADE = 1
    CARD = 2
    ULTIMATE = 3
    ENTER = 4


def arrival(catalog: Catalog, entrant: SurvivalEntrant) -> list[int]:
    loadout, upgrades, cards = entrant.loadout, list(catalog.upgrades), list(catalog.cards)
    orders = [
        (Order.WEAPON, list(catalog.weapons).index(entrant.weapon), 0),
        *((Order.UPGRADE, upgrades.index(name), at) for name, at in loadout.workshop.items() if at),
        *((Order.CARD, cards.index(name), 0) for name in loadout.cards),
        (Order.ULTIMATE, catalog.ultimates.index(loadout.ultimate), 0),
        (Order.ENTER, 0, 0),
    ]
    payloads = [(order * _SPAN + number) * _SPAN + level for order, number, level in orders]
    return [buttons.ORDER | payload << buttons.ORDER_SHIFT for payload in payloads]


def first_skills(catalog: Catalog) -> dict[str, int]:
    return dict.fromkeys(pacing_of(catalog).first_skills, 1)


def advance(world: World, state: SurvivalState, inputs: Sequence[int]) -> list[int]:
    """Seat and unseat. Returns the players' own part of the inputs."""
    for player, bits in enumerate(inputs):
        if bits & buttons.ORDER:
            _obey(world, state, player, bits >> buttons.ORDER_SHIFT)
        survivor = state.survivors[player]
        is_seated = survivor.has_arrived and not bits & buttons.VACANT
        if survivor.is_present and not is_seated:
            party.leave(world, state, player)
        elif is_seated and not survivor.is_present:
            _bring_in(world, state, player)
    return [bits & buttons.PLAYER_BITS for bits in inputs]


def _obey(world: World, state: SurvivalState, player: int, payload: int) -> None:
    """An order that names nothing known is ignored."""
    catalog, survivor = world.catalog, state.survivors[player]
    order, number, level = payload // _SPAN**2, payload // _SPAN % _SPAN, payload % _SPAN
    loadout = survivor.loadout
    if order == Order.WEAPON and number < len(catalog.weapons):
        if survivor.is_present:
            party.leave(world, state, player)
        state.survivors[player] = Survivor(Loadout(), skills=first_skills(catalog))
        world.state.fighters[player] = Fighter(player, list(catalog.weapons)[number])
        world.bodies.at[player].hp = world.bodies.at[player].max_hp = 0
    elif survivor.has_arrived:
        return
    elif order == Order.UPGRADE and number < len(catalog.upgrades):
        upgrade = list(catalog.upgrades.values())[number]
        workshop = loadout.workshop | {upgrade.id: min(level, upgrade.levels)}
        survivor.loadout = replace(loadout, workshop=workshop)
    elif order == Order.CARD and number < len(catalog.cards):
        cards = dict.fromkeys([*loadout.cards, list(catalog.cards)[number]])
        survivor.loadout = replace(loadout, cards=tuple(cards)[:EQUIPPED_CARDS])
    elif order == Order.ULTIMATE and number < len(catalog.ultimates):
        survivor.loadout = replace(loadout, ultimate=catalog.ultimates[number])
    elif order == Order.ENTER:
        survivor.has_arrived, survivor.picks = True, state.level - 1


def _bring_in(world: World, state: SurvivalState, player: int) -> None:
    survivor, body = state.survivors[player], world.bodies.at[player]
    hp, was_here = body.hp, body.max_hp > 0
    party.enter(world, state, player, party.place_near_party(world))
    levels.take_random(world, state, player, max(0, survivor.picks - OWN_PICKS))
    survivor.picks = min(survivor.picks, OWN_PICKS)
    if was_here:  # stepping out is no way to heal
        body.hp = min(body.max_hp, max(hp, body.max_hp // 10, 1))
    party.shelter(world, player)
    world.emit(Joined(player))
