"""A player tells bots to guard the tavern: for good at its bell, or from below for one raid."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults.state import OrderGiven
from riftrune.modes.tavern.rules.heroes import menus
from riftrune.modes.tavern.rules.heroes.state import Offer, Station
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.offers.options import Option, Source
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.units import TILE
from riftrune.sim.world import World

BELL: Final = "bell"
CALL: Final = "raid_call"
BELL_AT: Final = -19, 11  # in half tiles from the tavern


def is_guard(state: TavernState, player: int) -> bool:
    """An order counts only while there is a person to take it back."""
    assaults = state.assaults
    guards = assaults.guards | (assaults.raid.guards if assaults.raid else 0)
    return bool(guards >> player & 1) and _has_person(state)


def _bots(state: TavernState) -> list[int]:
    return [player for player in state.present if state.seats[player].is_bot]


def _has_person(state: TavernState) -> bool:
    return len(_bots(state)) < len(state.present)


def post_bell(world: World, state: TavernState) -> None:
    """It hangs there while the party has both people and bots."""
    is_needed = bool(_bots(state)) and _has_person(state)
    if is_needed == any(station.kind == BELL for station in state.party.stations):
        return
    if is_needed:
        at = floors.from_tavern(world, BELL_AT, TILE // 2)
        posting.add_station(world, Station(BELL, floors.LAND, at))
    else:
        posting.remove_stations(world, lambda station: station.kind == BELL)


def ask(world: World, state: TavernState) -> None:
    """The question goes ahead of a hero's other offers, since it ends with the raid."""
    if state.assaults.sends_all and _has_person(state):
        _send(world, state, sum(1 << bot for bot in _bots(state)))
    for player in state.present:
        hero, offer = state.party.heroes[player], Offer(CALL)
        is_asked = not state.seats[player].is_bot and offer not in hero.offers
        if is_asked and _call_options(world, player, offer) and posting.queue(world, player, offer):
            hero.offers.insert(0, hero.offers.pop())


def withdraw_question(world: World, state: TavernState) -> None:
    for player, hero in enumerate(state.party.heroes):
        if hero.menu and hero.menu.offer == Offer(CALL):
            menus.close(world, player)
        hero.offers = [offer for offer in hero.offers if offer.source != CALL]


def _order(name: str, bot: int) -> Option:
    return Option(name, "order", ref=1 << bot)


def _bell_options(world: World, player: int, offer: Offer) -> list[Option]:
    state = world.mode_state(TavernState)
    guards = state.assaults.guards
    each = [_order("follow" if guards >> bot & 1 else "guard", bot) for bot in _bots(state)]
    return [*each, Option("ask" if state.assaults.sends_all else "always_send", "order")]


def _toggle_order(world: World, player: int, offer: Offer, option: Option) -> None:
    assaults = world.mode_state(TavernState).assaults
    if option.ref:
        assaults.guards ^= option.ref
        world.emit(OrderGiven(option.ref.bit_length() - 1, option.id == "guard"))
    else:
        assaults.sends_all = not assaults.sends_all


def _call_options(world: World, player: int, offer: Offer) -> list[Option]:
    state = world.mode_state(TavernState)
    free = [bot for bot in _bots(state) if not is_guard(state, bot)]
    if not (state.assaults.raid and free):
        return []
    everyone = [Option("send_all", "order", ref=sum(1 << bot for bot in free))] * (len(free) > 1)
    return [*(_order("send", bot) for bot in free), *everyone, Option("stay", "order")]


def _answer(world: World, player: int, offer: Offer, option: Option) -> None:
    _send(world, world.mode_state(TavernState), option.ref)


def _send(world: World, state: TavernState, bots: int) -> None:
    """`bots` has a bit for each."""
    if raid := state.assaults.raid:
        raid.guards |= bots
    for bot in state.present:
        if bots >> bot & 1:
            world.emit(OrderGiven(bot, True))


SOURCES: Final = {
    BELL: Source(_bell_options, _toggle_order, stays_open=True),
    CALL: Source(_call_options, _answer),
}
