"""Which cards an offer holds, and how the slots limit them."""

from collections import Counter

import pytest
from msgspec.structs import replace
from support.survival_harness import CATALOG, SurvivalHarness

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules.builds import boons, drafting, slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, MYTHIC, TOP_RANK
from riftrune.modes.survival.rules.state import Option, Reward, Survivor

LEVEL = Reward("level")


@pytest.fixture
def world():
    return SurvivalHarness().world


def seat(skills=None, boons=None, **loadout):
    return Survivor(Loadout(**loadout), skills=skills or {"fireball": 1}, boons=boons or {})


def drawn(world, survivor, reward=LEVEL, times=40):
    return [card for _ in range(times) for card in drafting.draw(world, survivor, reward)]


def possible(survivor):
    return {card.key for card, _ in drafting.deck_of(CATALOG, survivor)}


def boon_of(spell):
    return next(boon.id for boon in CATALOG[BOONS].values() if boon.spell == spell)


def test_a_level_offers_a_boon_a_skill_and_a_third_card(world):
    for _ in range(20):
        offer = drafting.draw(world, seat(), LEVEL)
        assert [card.kind for card in offer[:2]] == ["boon", "skill"]
        assert len({card.key for card in offer}) == 3


def test_any_picks_stay_within_the_slots_and_never_run_out(world):
    survivor = seat()
    for pick in range(240):
        offer = drafting.draw(world, survivor, LEVEL)
        assert len(offer) == drafting.OFFERED
        slots.give(survivor, world.state.rng.pick(offer))
        if pick == 60:
            assert len(slots.skills_in(CATALOG, survivor, "support")) == slots.SKILL_SLOTS
    assert len(slots.skills_in(CATALOG, survivor, "attack")) == slots.SKILL_SLOTS
    assert len(slots.spells_with_boons(CATALOG, survivor)) == slots.SPELL_SLOTS
    assert 0 < len(slots.duo_boons(CATALOG, survivor)) <= slots.DUO_SLOTS
    assert all(rank == CATALOG[BOONS][name].top_rank for name, rank in survivor.boons.items())


def test_the_ranks_beyond_mythic_add_damage_and_nothing_else():
    for boon in (one for one in CATALOG[BOONS].values() if one.spell):
        mythic, top = (boons.growth_of(CATALOG, {boon.id: rank}) for rank in (MYTHIC, TOP_RANK))
        for name, growth in top.items():
            assert growth.damage > mythic[name].damage
            assert replace(growth, damage=mythic[name].damage) == mythic[name]


def test_skills_beyond_the_slots_still_rise_and_leave_no_room_for_more():
    first = [skill.id for skill in CATALOG[SKILLS].values() if not skill.evolves][:-3]
    offered = possible(seat(dict.fromkeys(first, 1)))
    assert {key for key in offered if key.startswith("skill.")} == {
        f"skill.{s}" for s in first if not slots.is_endless(CATALOG[SKILLS][s])
    }


def test_what_is_maxed_or_locked_is_not_offered():
    boon = boon_of("fireball")
    gone = possible(seat()) - possible(seat({"aura": 5}, {boon: TOP_RANK}, locked=("skill.trap",)))
    assert gone == {"skill.aura", f"boon.{boon}", "skill.trap"}


def test_a_duo_boon_needs_both_of_its_elements():
    def duos(survivor):
        cards = (card for card, _ in drafting.deck_of(CATALOG, survivor) if card.kind == "boon")
        return [set(both) for card in cards if (both := CATALOG[BOONS][card.id].elements)]

    fire, earth = {boon_of("fireball"): 1}, {boon_of("earth_stomp"): 1}
    assert duos(seat({"might": 1}, fire)) == []
    assert duos(seat({"might": 1}, fire | earth)) == [{"fire", "earth"}]


def test_the_spells_that_a_player_casts_get_more_boons(world):
    caster = seat()
    caster.tally.casts_by_spell["glacier"] = 1
    cards = (card for card in drawn(world, caster, times=300) if card.kind == "boon")
    spells = Counter(CATALOG[BOONS][card.id].spell for card in cards)
    assert spells.most_common(1)[0][0] == "glacier"


def test_a_levels_boon_is_mostly_common_and_a_shrines_never(world):
    ranks = Counter(card.rank for card in drawn(world, seat(), times=150) if card.kind == "boon")
    assert ranks[1] > ranks[2] > ranks[3] > 0
    rewards = drawn(world, seat(), Reward("boon"))
    assert {(card.kind, card.rank) for card in rewards} == {("boon", 2), ("boon", 3)}


def test_an_anvil_raises_what_is_owned_by_two(world):
    boon = boon_of("fireball")
    offer = drafting.draw(world, seat({"aura": 1, "trap": 4}, {boon: 1}), Reward("anvil"))
    raised = Option("skill", "aura", 3), Option("skill", "trap", 5), Option("boon", boon, 3)
    assert set(offer) == set(raised)


def test_a_chest_leaves_boons_to_choices_while_a_stat_can_rise(world):
    maxed = dict.fromkeys(("shield", "haste", "focus", "recovery"), 5)
    prizes = drawn(world, seat(maxed, {boon_of("fireball"): 1}), Reward("chest", 3), times=5)
    assert {card.id for card in prizes} == {"might", "vigor", "sorcery"}


def test_a_chest_evolves_a_skill_that_it_has_just_maxed(world):
    survivor = seat({"aura": 4})
    survivor.tally.casts_by_element["ice"] = 999
    prizes = drafting.draw(world, survivor, Reward("chest", 2))
    assert prizes == [Option("skill", "aura", 5), Option("skill", "blizzard", 1)]
    assert survivor.skills == {"aura": 4}
