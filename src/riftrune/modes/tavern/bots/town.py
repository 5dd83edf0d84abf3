"""How a bot spends the treasury, and which quests it takes. With people about, it does neither."""

from typing import Final

from riftrune.modes.tavern.bots.defence import tavern_percent
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import gold, sheet
from riftrune.modes.tavern.rules.heroes.state import Item, Offer, party_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.rules.town import defences, house, quests, works
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS, QUESTS, WARES, Building, Ware
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import town_of
from riftrune.sim.world import World

DEFENCE_PERCENT: Final = 60  # of all that the party has had to spend
REPAIR_PERCENT: Final = 80  # of the tavern's health, below which it is mended first
POTIONS: Final = 2  # that it wants to have
LEAST_GAIN: Final = 8  # percent that gear must add, for each 100 gold
SPARE_GOLD: Final = 320  # from which it buys what it can do without
# It does these by playing as it always does.
EASY_GOALS: Final = ("bounty", "slay", "react", "sneak", "element", "overgrown", "explore", "swift")


def is_among_bots(world: World) -> bool:
    state = state_of(world)
    return all(state.seats[player].is_bot for player in state.present)


def _is_steward(world: World, player: int) -> bool:
    """One bot looks after what the party shares."""
    return is_among_bots(world) and player == state_of(world).present[0]


def _is_saving_for_repair(world: World) -> bool:
    """While the tavern needs one, and one is still on sale."""
    if tavern_percent(world) >= REPAIR_PERCENT:
        return False
    sales = ((world.catalog[WARES][one.ware], len(one.buyers)) for one in town_of(world).stock)
    return any(one.service == "repair_tavern" and not 0 < one.stock <= sold for one, sold in sales)


def rate_quest(world: World, player: int, offer: Offer, option: Option) -> int:
    kind = world.catalog[QUESTS][option.id]
    if option.ref == quests.TAKEN or not _is_steward(world, player):
        return 0
    if kind.goal == "defences":
        return kind.gold * bool(defences.standing(world))
    return kind.gold if kind.goal in EASY_GOALS else 0


def rate_ware(world: World, player: int, offer: Offer, option: Option) -> int:
    """It leaves the defences their share of the gold."""
    town, ware = town_of(world), world.catalog[WARES][option.id]
    share = (town.spent + gold.treasury(world)) * (100 - DEFENCE_PERCENT) // 100
    is_within = town.spent - town.spent_on_defences + option.price <= share
    is_urgent = ware.service in ("repair_tavern", "repair_defences")
    is_allowed = is_within or is_urgent or gold.treasury(world) >= SPARE_GOLD + option.price
    return rate_ware_alone(world, player, offer, option) if is_allowed else 0


def rate_ware_alone(world: World, player: int, offer: Offer, option: Option) -> int:
    """For a bot that never builds."""
    ware = world.catalog[WARES][option.id]
    if not is_among_bots(world):
        return 0
    if not ware.is_personal:
        return _rate_shared(world, ware, option) if _is_steward(world, player) else 0
    if _is_saving_for_repair(world):
        return 0
    if option.item and (ware.item or ware.gear or ware.slot):
        return _rate_item(world, player, ware, option.item, option.price)
    return int(gold.treasury(world) >= SPARE_GOLD)


def _rate_shared(world: World, ware: Ware, option: Option) -> int:
    is_rich = gold.treasury(world) >= SPARE_GOLD
    match ware.service:
        case "repair_tavern":
            return (100 + ware.amount) * (tavern_percent(world) < REPAIR_PERCENT)
        case "repair_defences":
            worn = (o for o in town_of(world).defences if 2 * o.hp < defences.rank_of(world, o).hp)
            return 90 * any(worn)
        case "shield_tavern":
            return 20 * (not house.body_of(world).shield)
    return int(is_rich)


def _rate_item(world: World, player: int, ware: Ware, item: Item, price: int) -> int:
    catalog, hero = world.catalog, party_of(world).heroes[player]
    if catalog[ITEMS][item.id].kind == "potion":
        owned = sum(one.count for one in hero.bag if one.id == item.id)
        return 30 * (bool(ware.item) and owned < POTIONS)
    comparison = sheet.compare(catalog, hero, item)
    worth = 100 * comparison.gain_percent // max(1, price) if comparison else 0
    is_owned = any(one.id == item.id for one in hero.bag)  # and not yet put on
    return worth if worth >= LEAST_GAIN and not is_owned else 0


def rate_work(world: World, player: int, offer: Offer, option: Option) -> int:
    if not _is_steward(world, player) or _is_saving_for_repair(world):
        return 0
    town = town_of(world)
    share = (town.spent + gold.treasury(world)) * DEFENCE_PERCENT // 100
    if town.spent_on_defences > share or option.id == works.REMOVE:
        return 0
    return int(_next_work(world) == (offer.ref, option.id))


def _next_work(world: World) -> tuple[int, str] | None:
    """The plot and the option that it saves for. It evens out the roads, the threatened first."""
    state, built = state_of(world), {one.plot: one for one in town_of(world).defences}
    spent = [sum(o.paid for o in built.values() if PLOTS[o.plot].road == r) for r in roads.ROADS]
    threats = [0 for _ in roads.ROADS]
    for portal in state.portals:
        threats[roads.nearest(world, portal.at)] += 10 + 15 * portal.growth
    road = min(roads.ROADS, key=lambda road: spent[road] - threats[road])
    left_tower, right_tower, gate, rune = (n for n, o in enumerate(PLOTS) if o.road == road)
    for plot in (left_tower, gate, right_tower, rune):
        if plot not in built and (building := _building_for(world, plot)):
            return plot, building.id
    growing = [
        one
        for one in built.values()
        if one.hp and one.rank < len(world.catalog[BUILDINGS][one.building].ranks)
    ]
    least = min(growing, key=lambda one: (one.rank, PLOTS[one.plot].kind != "tower"), default=None)
    return (least.plot, works.UPGRADE) if least else None


def _building_for(world: World, plot: int) -> Building | None:
    """The cheapest that the road does not have yet. A second tower takes turns among the rest."""
    road = PLOTS[plot].road
    there = [one.building for one in town_of(world).defences if PLOTS[one.plot].road == road]
    fitting = [
        one
        for one in world.catalog[BUILDINGS].values()
        if one.plot == PLOTS[plot].kind and works.is_unlocked(world, one)
    ]
    new = sorted((one for one in fitting if one.id not in there), key=lambda o: o.ranks[0].price)
    return new[road % len(new) * (len(new) < len(fitting))] if new else None
