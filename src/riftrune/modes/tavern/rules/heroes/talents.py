"""The talents that a hero is owed and offered.

A hero has a list of talents for each role, and is owed one for each level after the first that this
list lacks. So a late joiner, a hero of an old save and one who changes role need no rule of their
own.
"""

from typing import Final
from zlib import crc32

from riftrune.match.setup import setup_of
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.heroes import build, menus
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL, Hero, Offer, party_of
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS, Talent
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.offers.options import OfferQueued, Option, Source
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng
from riftrune.sim.validation.ranges import check_ids, check_range
from riftrune.sim.world import World

SOURCE_NAME: Final = "talent"
OFFERED: Final = 3
SUBCLASS_LEVEL: Final = 3


class TalentTaken(Event, frozen=True):
    player: int
    talent: str


def taken_by(hero: Hero) -> list[str]:
    """In the role that they have now, in the order taken."""
    return hero.talents.get(hero.role, [])


def listed(hero: Hero) -> list[str]:
    """Each of them once."""
    return list(dict.fromkeys(taken_by(hero)))


def subclass_of(catalog: Catalog, hero: Hero) -> str:
    return next((name for name in taken_by(hero) if catalog[TALENTS][name].subclass), "")


def owed(world: World, player: int) -> int:
    party = party_of(world)
    return max(0, party.level - 1 - len(taken_by(party.heroes[player])))


def settle(world: World, player: int) -> None:
    """Make as many choices wait for a hero as they are owed."""
    hero, offer, due = party_of(world).heroes[player], Offer(SOURCE_NAME), owed(world, player)
    if due == (waiting := hero.offers.count(offer)):
        return
    for _ in range(waiting - due):
        hero.offers.remove(offer)
    if hero.menu and hero.menu.offer == offer and not due:
        menus.close(world, player)
    if due > waiting and len(hero.offers) + due <= posting.MOST_QUEUED and offered(world, player):
        hero.offers += [Offer(SOURCE_NAME) for _ in range(due - waiting)]
        world.emit(OfferQueued(player, SOURCE_NAME))


def offered(world: World, player: int) -> list[str]:
    """The next choice. It depends only on the seed and on the choices before, so none is redrawn.

    One of the subclass's own talents is always among them, while there is one. Talents of no role
    fill the places that are left.
    """
    catalog, hero = world.catalog, party_of(world).heroes[player]
    taken = taken_by(hero)
    free = [one for one in catalog[TALENTS].values() if can_take(catalog, hero.role, taken, one)]
    rng = Rng(crc32(ascii((setup_of(world).seed, player, hero.role, taken)).encode()))
    subclasses = [one.id for one in free if one.subclass]
    if subclasses and len(taken) + 2 >= SUBCLASS_LEVEL:
        return sorted(_drawn(rng, subclasses, OFFERED), key=subclasses.index)
    free = [one for one in free if not one.subclass]
    chosen = _drawn(rng, [one.id for one in free if one.needs], 1)
    own = [one.id for one in free if one.role and not one.needs]
    for pool in (own, [one.id for one in free if one.role], [one.id for one in free]):
        chosen += _drawn(rng, [name for name in pool if name not in chosen], OFFERED - len(chosen))
    return chosen


def can_take(catalog: Catalog, role: str, taken: list[str], talent: Talent) -> bool:
    if talent.role not in (None, role) or taken.count(talent.id) >= talent.ranks:
        return False
    if talent.subclass and any(catalog[TALENTS][name].subclass for name in taken):
        return False
    return not talent.needs or talent.needs in taken


def learn(world: World, player: int, talent: str) -> None:
    """An ability that takes another's place keeps its cooldown."""
    catalog, hero = world.catalog, party_of(world).heroes[player]
    fighter, before = world.state.fighters[player], build.hotbar_of(catalog, hero)
    hero.talents[hero.role] = [*taken_by(hero), talent]
    renamed = dict(zip(before.values(), build.hotbar_of(catalog, hero).values(), strict=True))
    for slot in fighter.ability_slots:
        slot.ability = renamed.get(slot.ability, slot.ability)
    build.equip(world, player)
    world.emit(TalentTaken(player, talent))


def check_list(catalog: Catalog, role: str, talents: list[str]) -> None:
    """Raises ValueError unless a hero of that role could have taken them, in this order."""
    check_range("talents", len(talents), 0, MAX_LEVEL)
    check_ids("talent", talents, catalog[TALENTS])
    for number, name in enumerate(talents):
        talent, earlier = catalog[TALENTS][name], talents[:number]
        if talent.role not in (None, role):
            raise ValueError(f"the talent {name} is for the role {talent.role}, not {role}")
        if talent.needs and talent.needs not in earlier:
            raise ValueError(f"the talent {name} needs {talent.needs} before it")
        if not can_take(catalog, role, earlier, talent):
            is_second = talent.subclass and name not in earlier
            cause = "a second subclass" if is_second else "listed too often"
            raise ValueError(f"the talent {name} is {cause}")


def check(catalog: Catalog, hero: Hero) -> None:
    check_ids("role", hero.talents, catalog[ROLES])
    for role, talents in hero.talents.items():
        check_list(catalog, role, talents)


def fitted(catalog: Catalog, role: str, talents: list[str]) -> list[str]:
    """Those of them that today's content allows."""
    kept: list[str] = []
    for name in talents:
        if name in catalog[TALENTS] and can_take(catalog, role, kept, catalog[TALENTS][name]):
            kept.append(name)
    return kept


def migrate(catalog: Catalog, hero: Hero) -> list[str]:
    """Forget what is gone, which the hero is then owed again. Returns its addresses."""
    old = hero.talents
    hero.talents = {
        role: fitted(catalog, role, old[role]) for role in old if role in catalog[ROLES]
    }
    return [
        f"talent.{name}"
        for role, talents in old.items()
        for name in talents
        if name not in hero.talents.get(role, ())
    ]


def _drawn(rng: Rng, pool: list[str], count: int) -> list[str]:
    left = list(pool)
    return [left.pop(rng.between(0, len(left) - 1)) for _ in range(min(count, len(left)))]


def _options(world: World, player: int, offer: Offer) -> list[Option]:
    return [Option(name, "talent") for name in offered(world, player) if owed(world, player)]


def _take(world: World, player: int, offer: Offer, option: Option) -> None:
    learn(world, player, option.id)


SOURCE: Final = Source(_options, _take)
