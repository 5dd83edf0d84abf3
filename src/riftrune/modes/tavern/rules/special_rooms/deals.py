"""The offer at a special room's counter: a merchant's, a shrine's, a gambler's or a fountain's."""

from typing import Final

from msgspec.structs import replace

from riftrune.modes.tavern.rules.heroes import gold, items, loot
from riftrune.modes.tavern.rules.heroes.state import Item, Offer, Station, party_of
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.offers.options import Option, Source
from riftrune.modes.tavern.rules.special_rooms import rewards
from riftrune.modes.tavern.rules.special_rooms.definitions import Deal
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom, room_named
from riftrune.modes.tavern.rules.special_rooms.sections import DEALS
from riftrune.modes.tavern.rules.special_rooms.state import DealMade
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.units import FPS
from riftrune.sim.world import World

KIND: Final = "special"
SPARE_FRAMES: Final = 30 * FPS  # that a price in time has to leave of the wave


def open_counter(room: SpecialRoom) -> None:
    """Roll the finds, and put up the station."""
    world, state = room.world, room.state
    if not room.rules.deals:
        return
    station = Station(
        KIND, room.portal.floor, room.middle_of(room.rules.counter), room.portal.floor, state.id
    )
    if station not in party_of(world).stations:
        posting.add_station(world, station)
        for name in room.rules.deals:
            if found := rewards.roll_finds(world, world.catalog[DEALS][name].reward):
                state.finds.setdefault(name, found[0])


def deals_left(room: SpecialRoom, player: int) -> list[Deal]:
    bought = [deal for buyer, deal in room.state.purchases if buyer == player]
    if room.step or 0 < room.rules.picks <= len(bought):
        return []
    deals = (room.world.catalog[DEALS][name] for name in room.rules.deals)
    return [
        deal
        for deal in deals
        if bought.count(deal.id) < deal.stock
        and (deal.id in room.state.finds or not deal.reward.finds)
    ]


def _options(world: World, player: int, offer: Offer) -> list[Option]:
    if not (room := room_named(world, offer.ref, offer.key)):
        return []
    return [
        Option(
            deal.id,
            "deal",
            _shown_item(room, deal),
            deal.health_percent or deal.gold,
            "health" if deal.health_percent else "gold",
            _refusal(room, player, deal),
            values=_figures_of(deal),
        )
        for deal in deals_left(room, player)
    ]


def _figures_of(deal: Deal) -> tuple[tuple[str, int], ...]:
    """For the placeholders in its description."""
    reward = deal.reward
    return (
        ("cost", deal.clock_frames // FPS),
        ("chance", deal.chance),
        ("gold", reward.gold),
        ("seconds", reward.status_frames // FPS),
    )


def _shown_item(room: SpecialRoom, deal: Deal) -> Item | None:
    """A wager's card shows its odds instead, and keeps its prize hidden."""
    things = _items_of(room, deal)
    return things[0] if len(things) == 1 and deal.chance == 100 and not deal.clock_frames else None


def _items_of(room: SpecialRoom, deal: Deal) -> list[Item]:
    found = [replace(room.state.finds[deal.id])] if deal.id in room.state.finds else []
    return found + rewards.named_items(room.world, deal.reward)


def _refusal(room: SpecialRoom, player: int, deal: Deal) -> str:
    world, item = room.world, _shown_item(room, deal)
    body, state = world.bodies.at[player], world.mode_state(TavernState)
    if item and items.is_surplus(world.catalog, state.party.heroes[player], item):
        return "potions"
    if deal.gold > gold.carried(world, player):
        return "gold"
    if body.hp <= body.max_hp * deal.health_percent // 100:
        return "health"
    lacks_time = state.phase != "wave" or state.frames_left < deal.clock_frames + SPARE_FRAMES
    return "clock" if deal.clock_frames and lacks_time else ""


def _take(world: World, player: int, offer: Offer, option: Option) -> None:
    room, deal = room_named(world, offer.ref, offer.key), world.catalog[DEALS][option.id]
    assert room
    body = world.bodies.at[player]
    gold.spend_carried(world, player, deal.gold)
    body.hp -= body.max_hp * deal.health_percent // 100
    world.mode_state(TavernState).frames_left -= deal.clock_frames
    room.state.purchases.append((player, deal.id))
    if has_paid_off := world.state.rng.chance(deal.chance):
        if deal.reward.gold:
            gold.earn(world, player, deal.reward.gold)
        for item in _items_of(room, deal):
            loot.give(world, player, item)
        rewards.apply_effects(world, player, deal.reward)
    at = room.middle_of(room.rules.counter)
    world.emit(DealMade(room.state.id, at, player, deal.id, has_paid_off))


SOURCE: Final = Source(_options, _take, stays_open=True)
