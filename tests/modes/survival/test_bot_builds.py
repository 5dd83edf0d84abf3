"""Survival's bots build toward a plan, cast what they have made strong, and use the floor."""

import pytest
from msgspec.structs import replace
from support.boss_harness import BossHarness
from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, playing, survivor, tough

from riftrune.bots.levels import profile_of
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.bots.plans import draw_plan, is_useless
from riftrune.modes.survival.rules.builds import slots
from riftrune.modes.survival.rules.state import CardPicked, OfferChanged, Option
from riftrune.sim import events, spatial
from riftrune.sim.units import FPS, ONE


def master(never=()):
    return SurvivalBot(0, "master", 1, never)


def with_boons(player, **boons):
    return player[0], replace(player[1], boons=boons)


def plans(level="master", never=(), **loadout):
    game, profile = (
        SurvivalHarness(playing("swordmage", survivor(**loadout))),
        profile_of(level, never),
    )
    return [draw_plan(game.world, 0, game.run.survivors[0], profile, seed) for seed in range(12)]


def offered(*cards, hp_percent=100, **tokens):
    game = SurvivalHarness(survivor(master(["cast"]))).play(1)
    seat, body = game.run.survivors[0], game.body(0)
    seat.picks, seat.offer, body.hp = 1, list(cards), body.max_hp * hp_percent // 100
    for token, count in tokens.items():
        setattr(seat, token, count)
    return game.play(40)


def test_plans_fill_the_slots_and_differ_by_seed():
    drawn = plans()
    assert {len(plan.spells) for plan in drawn} == {slots.SPELL_SLOTS}
    assert {len(plan.skills) for plan in drawn} == {2 * slots.SKILL_SLOTS}
    assert len({frozenset(plan.spells) for plan in drawn}) > len(drawn) // 2


def test_a_plan_has_nothing_that_is_locked_or_forbidden():
    profile = profile_of("master", ["cast"])
    for plan in plans(never=["cast"], locked=("skill.aura",)):
        assert not plan.spells and "aura" not in plan.skills
        assert not any(is_useless(CATALOG, CATALOG[SKILLS][name], profile) for name in plan.skills)


def test_a_card_that_it_cannot_use_is_not_taken():
    cards = Option("boon", "prism", 3), Option("skill", "sorcery", 1), Option("skill", "gale", 1)
    assert [card.skill for card in offered(*cards).all(CardPicked)] == ["gale"]


@pytest.mark.parametrize("token", ["rerolls", "banishments", "skips"])
def test_a_token_is_spent_on_a_useless_offer(token):
    game = offered(*(Option("boon", name, 1) for name in ("prism", "moat")), **{token: 1})
    assert game.all(OfferChanged) == [OfferChanged(0, token)]


@pytest.mark.parametrize(("hp_percent", "skips"), [(20, 1), (100, 0)])
def test_a_skip_heals_a_bot_that_is_near_death(hp_percent, skips):
    game = offered(Option("skill", "fireball", 2), hp_percent=hp_percent, skips=1)
    assert len(game.all(OfferChanged)) == skips


@pytest.mark.parametrize(("boons", "is_cast"), [({}, False), ({"last_laugh": 3}, True)])
def test_a_defensive_spell_is_cast_once_it_has_a_boon(boons, is_cast):
    player = with_boons(tough(master(["swing"]), at=(0, 3)), **boons)
    game = BossHarness("golem", player, only=[])
    casts = [one.spell for one in game.play(3 * FPS).all(events.Cast)]
    assert casts and ("mirror_clone" in casts) == is_cast


def test_a_crowd_too_tough_to_kill_is_dropped_through_the_floor():
    game = SurvivalHarness(tough(master()))
    game.swarm("spider", 150, 10, spread=2)
    crowd = game.enemies()
    for row in crowd:
        game.body(row).hp = game.body(row).max_hp = 100_000 * ONE
    assert game.play(6 * FPS).run.floor.fallen_by[0] > len(crowd) // 4
    assert not game.all(events.WentOverEdge)


def test_a_meteor_on_a_near_enemy_spares_the_floor_under_its_caster():
    game = SurvivalHarness(tough(cast("meteor")))
    game.dummy(1.5)
    assert game.play(3 * FPS).all(events.TileDestroyed)
    assert spatial.is_walkable(game.world, *game.point(0, 0))
