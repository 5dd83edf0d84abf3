"""The stalls: their stock, its prices, and what buying does."""

from typing import Final

from msgspec.structs import replace

from riftrune.modes.tavern.rules import campaign
from riftrune.modes.tavern.rules.heroes import build, gold, items, loot, loot_rolls
from riftrune.modes.tavern.rules.heroes.state import SLOTS, Item, Offer, party_of
from riftrune.modes.tavern.rules.offers.options import Option, Source
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.rules.town import house, people, works
from riftrune.modes.tavern.rules.town.definitions import WARES, Person, Ware
from riftrune.modes.tavern.rules.town.state import Bought, Stock, town_of
from riftrune.sim.combat import health
from riftrune.sim.world import World

# A party shares one treasury, so what serves one hero costs SHARES / (SHARES + heroes - 1).
SHARES: Final = 3
UPGRADE_PERCENT: Final = 35  # on the price, for each upgrade that the item has


def stock_stall(world: World, person: Person) -> None:
    """Add the person's staples to the town's stock, and some of their other wares."""
    wares = [ware for ware in world.catalog[WARES].values() if ware.seller == person.id]
    chosen, others = [w for w in wares if w.is_staple], [w for w in wares if not w.is_staple]
    for _ in range(min(person.specials, len(others))):
        chosen.append(others.pop(world.state.rng.between(0, len(others) - 1)))
    named = [ware.item for ware in wares]
    for ware in chosen:
        item = items.new_item(world.catalog, ware.item) if ware.item else None
        if ware.gear:
            item = loot_rolls.roll(world, ware.gear, ware.amount, lambda kind: kind.id not in named)
        if item or not ware.gear:
            town_of(world).stock.append(Stock(ware.id, item))


def end_brews(world: World, player: int) -> None:
    if (hero := party_of(world).heroes[player]).brews:
        hero.brews = []
        build.equip(world, player)


def _worn(world: World, player: int, ware: Ware) -> Item | None:
    return party_of(world).heroes[player].worn[SLOTS.index(ware.slot)] if ware.slot else None


def _other_runes(world: World, item: Item) -> list[str]:
    return [name for name in items.runes_for(world.catalog, item) if name != item.rune]


def _price(world: World, player: int, ware: Ware) -> int:
    price, tavern = ware.price, house.body_of(world)
    if ware.service == "repair_defences":
        price += sum(works.mending_price(world, one) for one in town_of(world).defences)
    elif ware.service == "repair_tavern" and (whole := tavern.max_hp * ware.amount // 100):
        price = -(-price * min(whole, tavern.max_hp - tavern.hp or whole) // whole)
    elif ware.service == "upgrade" and (worn := _worn(world, player, ware)):
        price += price * UPGRADE_PERCENT * worn.upgrades // 100
    heroes = max(1, len(state_of(world).present))
    return -(-price * SHARES // (SHARES + heroes - 1)) if ware.is_personal else price


def _is_needless(world: World, player: int, ware: Ware) -> bool:
    tavern, worn = house.body_of(world), _worn(world, player, ware)
    match ware.service:
        case "repair_tavern":
            return tavern.hp == tavern.max_hp
        case "repair_defences":
            return not any(works.mending_price(world, one) for one in town_of(world).defences)
        case "shield_tavern":
            return tavern.shield >= tavern.max_hp * ware.amount // 100
        case "invest":
            return campaign.is_last_wave(world.catalog, state_of(world))
        case "upgrade":
            return not (worn and items.can_upgrade(world.catalog, worn))
        case "inscribe":
            return not (worn and _other_runes(world, worn))
    return ware.id in party_of(world).heroes[player].brews


def _option(world: World, player: int, number: int, stock: Stock) -> Option | None:
    ware = world.catalog[WARES][stock.ware]
    sold = stock.buyers.count(player) if ware.is_personal else len(stock.buyers)
    price, item = _price(world, player, ware), stock.item
    if is_needless := _is_needless(world, player, ware):
        if ware.slot:
            return None
    elif ware.service == "upgrade" and (worn := _worn(world, player, ware)):
        item = replace(worn, upgrades=worn.upgrades + 1)
    refusal = "sold_out" * (0 < ware.stock <= sold) or "needless" * is_needless
    if item and items.is_surplus(world.catalog, party_of(world).heroes[player], item):
        refusal = refusal or "potions"
    refusal = refusal or house.refusal_for(world, price)
    kind = "" if ware.item else "ware"
    return Option(ware.id, kind, item, price, "bank", refusal, number, (("amount", ware.amount),))


def _options(world: World, player: int, offer: Offer) -> list[Option]:
    listed = (
        _option(world, player, number, stock)
        for number, stock in enumerate(town_of(world).stock)
        if world.catalog[WARES][stock.ware].seller == offer.key
    )
    return [option for option in listed if option]


def _take(world: World, player: int, offer: Offer, option: Option) -> None:
    stock = town_of(world).stock[option.ref]
    ware = world.catalog[WARES][stock.ware]
    stock.buyers += [player] * bool(ware.stock)
    world.emit(Bought(player, ware.id, option.price))
    if stock.item:
        loot.give(world, player, replace(stock.item))
    elif ware.is_brew:
        _give_brew(world, ware)
    elif worn := _worn(world, player, ware):
        _work_on(world, player, ware, worn)
    else:
        _serve_town(world, ware)
    if ware.service == "invest":  # which is not spent on the house
        gold.spend(world, option.price)
    else:
        house.pay(world, option.price, ware.service == "repair_defences")


def _give_brew(world: World, ware: Ware) -> None:
    for player in state_of(world).present:
        if ware.id not in (hero := party_of(world).heroes[player]).brews:
            hero.brews.append(ware.id)
            build.equip(world, player)


def _work_on(world: World, player: int, ware: Ware, worn: Item) -> None:
    if ware.service == "upgrade":
        worn.upgrades += 1
    else:
        worn.rune = world.state.rng.pick(_other_runes(world, worn))
    build.equip(world, player)


def _serve_town(world: World, ware: Ware) -> None:
    town, tavern = town_of(world), house.body_of(world)
    match ware.service:
        case "repair_tavern":
            health.heal(world, state_of(world).tavern, tavern.max_hp * ware.amount // 100)
        case "repair_defences":
            for defence in town.defences:
                works.mend(world, defence)
        case "shield_tavern":
            tavern.shield = tavern.max_hp * ware.amount // 100
        case "fortify":
            house.fortify(world, ware.amount)
        case "invest":
            town.owed += ware.amount


SOURCE: Final = Source(
    _options,
    _take,
    stays_open=True,
    is_valid=lambda world, offer: people.is_resident(world, offer.key),
)
