"""Which card of an offer a bot takes, and when it rerolls, banishes or skips."""

from typing import Final

from riftrune.bots.levels import BotProfile
from riftrune.modes.coop.bots.perception import CrowdPerception, stable_random
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.bots.plans import Plan, is_useless, learnable_spells, sustains
from riftrune.modes.survival.menu_input import BANISH, REROLL, SurvivalMenuInput
from riftrune.modes.survival.rules.builds import evolutions, offers, slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, MYTHIC
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Option, Survivor
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

EVOLUTION: Final = 300
NEW_BOON: Final = 95  # for a spell of the plan, or a duo
NEW_SKILL: Final = 80  # of the plan
RAISE: Final = 70
BEYOND_MYTHIC: Final = 60  # it adds only damage
UNPLANNED: Final = 35  # it takes a slot that the plan has a use for
USELESS: Final = -1000
RANK_BONUS: Final = 12  # for each rank beyond the next
RECIPE_BONUS: Final = 4  # for each level toward an evolution; other skills lose as much
MOST_LEVELS: Final = 5  # that count so
SUSTAIN_BONUS: Final = 60  # at no health
SKIPPING_PERCENT: Final = 35  # of its health


def card_buttons(
    world: World, plan: Plan, menus: SurvivalMenuInput, perception: CrowdPerception
) -> int:
    """The next press toward its choice. It lets go between presses."""
    state, player = survival_of(world).state, perception.player
    survivor, body = state.survivors[player], world.bodies.at[player]
    is_dealing = survivor.choice_frames <= offers.DEALING_FRAMES
    if is_dealing or menus.held or menus.taps.blocked & (buttons.B | REROLL | BANISH):
        return 0
    if offers.reward_of(survivor).kind == "chest" or menus.is_on_skip:
        return buttons.B
    hp_percent = 100 * body.hp // max(1, body.max_hp)
    worths = [
        worth_of(world.catalog, survivor, plan, perception.profile, option, hp_percent)
        for option in survivor.offer
    ]
    taken = sum(survivor.skills.values()) + sum(survivor.boons.values())
    noise = perception.crowd_profile.card_noise
    likings = [
        worth + stable_random(perception.seed, 8 * taken + place, noise)
        for place, worth in enumerate(worths)
    ]

    def has(token: offers.Token) -> bool:
        return offers.tokens_left(world, state, player, token) > 0

    card, button, is_poor = likings.index(max(likings)), buttons.B, max(likings) < RAISE
    is_dying = 0 < hp_percent < SKIPPING_PERCENT and max(worths) < EVOLUTION
    if is_poor and has("banishments") and min(worths) <= UNPLANNED:
        card, button = worths.index(min(worths)), BANISH
    elif is_poor and has("rerolls") and max(worths) <= UNPLANNED + 2 * RANK_BONUS:
        return REROLL
    elif (is_dying or max(worths) == USELESS) and has("skips"):
        return buttons.DOWN
    return button if menus.card_of(survivor) == card else buttons.RIGHT


def worth_of(
    catalog: Catalog,
    survivor: Survivor,
    plan: Plan,
    profile: BotProfile,
    option: Option,
    hp_percent: int,
) -> int:
    rank = slots.rank_of(survivor, option.kind, option.id)
    if option.kind == "boon":
        worth = _boon_worth(catalog, survivor, plan, profile, option)
    else:
        worth = _skill_worth(catalog, survivor, plan, profile, option, hp_percent)
    return worth if worth == USELESS else worth + RANK_BONUS * (option.rank - rank - 1)


def _boon_worth(
    catalog: Catalog, survivor: Survivor, plan: Plan, profile: BotProfile, option: Option
) -> int:
    spell = catalog[BOONS][option.id].spell
    castable = [one.id for one in learnable_spells(catalog, profile)]
    if not castable or (spell and spell not in castable):
        return USELESS
    if option.id in survivor.boons:
        return RAISE + RANK_BONUS if survivor.boons[option.id] < MYTHIC else BEYOND_MYTHIC
    is_planned = spell in ("", *plan.spells, *slots.spells_with_boons(catalog, survivor))
    return NEW_BOON if is_planned else UNPLANNED


def _skill_worth(
    catalog: Catalog,
    survivor: Survivor,
    plan: Plan,
    profile: BotProfile,
    option: Option,
    hp_percent: int,
) -> int:
    skill, level = catalog[SKILLS][option.id], survivor.skills.get(option.id, 0)
    if skill.evolves:
        return EVOLUTION
    if is_useless(catalog, skill, profile):
        return USELESS
    need = SUSTAIN_BONUS * (100 - hp_percent) // 100 * sustains(skill)
    if not level:
        return need + (NEW_SKILL if skill.id in plan.skills else UNPLANNED)
    is_in_recipe = any(
        one.kind == "skill" and one.subject == skill.id for one in open_needs(catalog, survivor)
    )
    return need + RAISE + RECIPE_BONUS * min(level, MOST_LEVELS) * (1 if is_in_recipe else -1)


def open_needs(catalog: Catalog, survivor: Survivor) -> list[evolutions.Need]:
    """What the evolutions of its skills still need."""
    return [
        need
        for skill in catalog[SKILLS].values()
        if skill.evolves in survivor.skills and skill.id not in survivor.skills
        for need in evolutions.missing(catalog, survivor, skill)
    ]
