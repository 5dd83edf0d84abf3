"""Which talents a bot takes, and what they make its abilities good for."""

from functools import lru_cache
from typing import Final

from riftrune.match.setup import setup_of
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.bots import ability_use
from riftrune.modes.tavern.bots.ability_use import AbilityUse
from riftrune.modes.tavern.rules.heroes import talents
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS, Talent
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.effects.aid import Aid
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

SAME_ABILITY_BONUS: Final = 2  # for each talent that it has on the same ability
WORTHY_ENEMIES: Final = 2  # for which an ability is spent only for a talent's sake


def rating(world: World, player: int, offer: Offer, option: Option) -> int:
    """Its plan is one subclass, drawn for the run, and then to build on what it has."""
    known, hero = world.catalog[TALENTS], party_of(world).heroes[player]
    talent = known[option.id]
    if talent.subclass:
        return Rng(
            Rng(setup_of(world).seed).draw() + 8 * list(known).index(talent.id) + player
        ).between(1, 1000)
    if len(tavern_of(world).state.present) == 1 and any(p.on == "revive" for p in talent.powers):
        return 0
    taken = talents.taken_by(hero)
    alike = sum(bool(_abilities_of(talent) & _abilities_of(known[name])) for name in taken)
    return 2 * talent.bot_rating + SAME_ABILITY_BONUS * alike - taken.count(talent.id)


def is_due(sight: Sight, ability: str, gap: int | None) -> bool:
    """Whether a talent makes a hotbar ability worth using now, for a purpose that it lacked."""
    hero = party_of(sight.world).heroes[sight.fighter.index]
    if not hero.talents or not (sight.open_boss or len(sight.crowd) >= WORTHY_ENEMIES):
        return False
    catalog = sight.world.catalog
    is_for_wounds = ability_use.ability_uses_of(catalog)[ability].purpose in ("heal", "guard")
    if is_for_wounds and sight.boss and not sight.body.shield:
        return False  # it will soon need it
    uses = _added_uses(catalog, tuple(talents.taken_by(hero)), ability)
    return any(ability_use.is_due(sight, use, gap) for use in uses)


def _abilities_of(talent: Talent) -> set[str]:
    """Those that set its powers off. Only for lookups."""
    return {name for power in talent.powers for name in power.of}


@lru_cache(maxsize=256)
def _added_uses(catalog: Catalog, taken: tuple[str, ...], ability: str) -> list[AbilityUse]:
    owned = [catalog[TALENTS][name] for name in taken]
    names = [
        ability,
        *(old for one in owned for old, new in one.replaces.items() if new == ability),
    ]
    known, powers = ability_use.ability_uses_of(catalog), [p for one in owned for p in one.powers]
    uses = [
        known[power.ability]
        for power in powers
        if power.on == "use" and power.ability and any(name in power.of for name in names)
    ]
    if _hides(catalog, ability) and any(power.on == "sneak" for power in powers):
        uses.append(AbilityUse("strike", ability_use.PRESSED_GAP))
    return [use for use in uses if use.purpose in ("strike", "boost", "shield")]


def _hides(catalog: Catalog, ability: str) -> bool:
    given = (one.status for one in catalog.abilities[ability].effects if isinstance(one, Aid))
    return any(
        "hidden" in catalog.statuses[catalog.status_number[name]].traits for name in given if name
    )
