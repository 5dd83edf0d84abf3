"""Draws the cards of an offer from the skills and boons that a survivor could take."""

from collections.abc import Callable, Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.survival.rules.builds import characters, slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, Boon
from riftrune.modes.survival.rules.state import Option, OptionKind, Reward, Survivor
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

OFFERED: Final = 3
MOST_PRIZES: Final = 5  # of a chest
ANVIL_RANKS: Final = 2

# The weights of a new boon's ranks, from common up.
_LEVEL_RARITIES: Final = 76, 20, 4
_REWARD_RARITIES: Final = 0, 75, 25
# What is under way or in use comes more often, so that builds come together.
_NEW_WEIGHT: Final = 2
_OWNED_WEIGHT: Final = 7
_OWNED_SPELL_WEIGHT: Final = 12
_CAST_SPELL_WEIGHT: Final = 10
_SHORT_MOTION_WEIGHT: Final = 4
_DUO_WEIGHT: Final = 10

Deck = list[tuple[Option, int]]  # with weights


def draw(
    world: World, survivor: Survivor, reward: Reward, shunned: Sequence[Option] = ()
) -> list[Option]:
    """The cards of one offer. The `shunned` ones come only if there are too few others."""
    if reward.kind == "chest":
        return _prizes(world, survivor, reward.size)
    cards: list[Option] = []
    deck = deck_of(world.catalog, survivor)
    for place in (1, 0, 2):
        cards += _card_for(world, survivor, reward, place, deck, cards, shunned)
    return [*cards[1:2], *cards[:1], *cards[2:]]


def redraw(world: World, survivor: Survivor, reward: Reward, place: int) -> list[Option]:
    """The open offer, with another card in one place, or without that place."""
    offer, deck = survivor.offer, deck_of(world.catalog, survivor)
    card = _card_for(world, survivor, reward, place, deck, offer)
    return [*offer[:place], *card, *offer[place + 1 :]]


def deck_of(catalog: Catalog, survivor: Survivor) -> Deck:
    """The next rank of all that could be offered."""
    skills = [
        (_next(survivor, "skill", skill.id), _skill_weight(survivor, skill))
        for skill in catalog[SKILLS].values()
        if slots.has_room_for_skill(catalog, survivor, skill)
    ]
    boons = [
        (_next(survivor, "boon", boon.id), _boon_weight(catalog, survivor, boon))
        for boon in catalog[BOONS].values()
        if slots.has_room_for_boon(catalog, survivor, boon)
    ]
    deck = [entry for entry in skills + boons if _is_allowed(catalog, survivor, entry[0])]
    return deck + _spare_stats(catalog, survivor) if len(deck) < OFFERED else deck


def _spare_stats(catalog: Catalog, survivor: Survivor) -> Deck:
    spare = (
        _next(survivor, "skill", skill.id)
        for skill in catalog[SKILLS].values()
        if slots.is_spare(catalog, survivor, skill)
    )
    return [(option, _NEW_WEIGHT) for option in spare if _is_allowed(catalog, survivor, option)]


def _next(survivor: Survivor, kind: OptionKind, name: str) -> Option:
    return Option(kind, name, slots.rank_of(survivor, kind, name) + 1)


def _is_allowed(catalog: Catalog, survivor: Survivor, option: Option) -> bool:
    skill = catalog[SKILLS][option.id] if option.kind == "skill" else None
    if skill and not characters.can_use(catalog, survivor.character, skill):
        return False
    is_locked = option.rank == 1 and option.key in survivor.loadout.locked
    is_maxed = option.rank > slots.top_rank(catalog, option.kind, option.id)
    return not (is_locked or is_maxed or option.key in survivor.banished)


def _skill_weight(survivor: Survivor, skill: Skill) -> int:
    is_under_way = skill.id in survivor.skills and not slots.is_endless(skill)
    return _OWNED_WEIGHT if is_under_way else _NEW_WEIGHT


def _boon_weight(catalog: Catalog, survivor: Survivor, boon: Boon) -> int:
    if boon.id in survivor.boons:
        return _OWNED_WEIGHT
    if not boon.spell:
        return _DUO_WEIGHT
    if boon.spell in slots.spells_with_boons(catalog, survivor):
        return _OWNED_SPELL_WEIGHT
    if boon.spell in survivor.tally.casts_by_spell:
        return _CAST_SPELL_WEIGHT
    return _SHORT_MOTION_WEIGHT if catalog.spells[boon.spell].mode == "R" else _NEW_WEIGHT


def _card_for(
    world: World,
    survivor: Survivor,
    reward: Reward,
    place: int,
    deck: Deck,
    dealt: Sequence[Option],
    shunned: Sequence[Option] = (),
) -> list[Option]:
    """One card, or none. A level's left card is a boon, and its middle one a skill."""
    catalog = world.catalog
    deck = _without(deck, dealt)
    if reward.kind == "level" and place == 1:
        deck = _preferring(deck, lambda option: _is_evolution(catalog, option))
    deck = _without(deck, shunned) or deck
    if reward.kind == "anvil":
        deck = _preferring(deck, lambda option: option.rank > 1)
    elif reward.kind == "boon" or place == 0:
        deck = _preferring(deck, lambda option: option.kind == "boon")
    elif place == 1 or world.state.rng.chance(50):
        deck = _preferring(deck, lambda option: option.kind == "skill")
    option = world.state.rng.pick_weighted(deck)
    return [_raised(world, option, reward)] if option else []


def _raised(world: World, option: Option, reward: Reward) -> Option:
    rank = option.rank
    if reward.kind == "anvil":
        rank += ANVIL_RANKS - 1
    elif option.kind == "boon":
        rarities = _REWARD_RARITIES if reward.kind == "boon" else _LEVEL_RARITIES
        rank = max(rank, world.state.rng.pick_weighted(list(enumerate(rarities, start=1))) or 1)
    return replace(option, rank=min(rank, slots.top_rank(world.catalog, option.kind, option.id)))


def _prizes(world: World, survivor: Survivor, size: int) -> list[Option]:
    """A chest fills no slot unasked, and leaves the boons to the player's own choices."""
    catalog, prizes = world.catalog, list[Option]()
    holder = replace(survivor, skills=dict(survivor.skills), boons=dict(survivor.boons))
    for _ in range(size):
        if prize := world.state.rng.pick_weighted(_best_prizes(catalog, holder)):
            slots.give(holder, prize)
            prizes.append(prize)
    return prizes


def _best_prizes(catalog: Catalog, survivor: Survivor) -> Deck:
    deck = deck_of(catalog, survivor)
    skills = [entry for entry in deck if entry[0].kind == "skill"]
    evolutions = [entry for entry in skills if _is_evolution(catalog, entry[0])]
    owned = [entry for entry in skills if entry[0].rank > 1]
    unfinished = [entry for entry in owned if not slots.is_endless(catalog[SKILLS][entry[0].id])]
    stats = _spare_stats(catalog, survivor) + owned
    return evolutions or unfinished or stats or _preferring(deck, lambda card: card.rank > 1)


def _is_evolution(catalog: Catalog, option: Option) -> bool:
    return option.kind == "skill" and bool(catalog[SKILLS][option.id].evolves)


def _without(deck: Deck, cards: Sequence[Option]) -> Deck:
    keys = [card.key for card in cards]
    return [entry for entry in deck if entry[0].key not in keys]


def _preferring(deck: Deck, is_wanted: Callable[[Option], bool]) -> Deck:
    return [entry for entry in deck if is_wanted(entry[0])] or deck
