"""Being owed, offered and keeping talents, and the cap on the Workshop and the Cards."""

import json
from itertools import combinations

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.content.mods import catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.match.scenario import decode_scenario
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import seats
from riftrune.modes.tavern.rules.heroes import handling, party, talents
from riftrune.modes.tavern.rules.heroes.loadout_cap import capped
from riftrune.modes.tavern.rules.heroes.sheet import hero_sheet
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL, Hero, party_of
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.modes.tavern.rules.setup import TavernEntrant
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.units import FPS
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

OPEN = "X:2 none:30 "
TAKE = "B:1 none:30 "
AWAY = 3, 22  # from the town's stations
WORKSHOP = {upgrade.id: upgrade.levels for upgrade in CATALOG[UPGRADES].values()}


def hero_of(game, player=0):
    return game.run.party.heroes[player]


def waiting(world, player=0):
    return sum(offer.source == "talent" for offer in party_of(world).heroes[player].offers)


def take_all(game):
    """Returns each choice that was offered."""
    choices = []
    while talents.owed(game.world, 0):
        choices.append(talents.offered(game.world, 0))
        talents.learn(game.world, 0, choices[-1][0])
    talents.settle(game.world, 0)
    return choices


def stored(world):
    return json.loads(json.dumps(SCHEMA.serialize(world)))


def test_each_level_offers_three_talents_and_level_3_two_subclasses():
    game = TavernHarness(guest(at=AWAY))
    assert not waiting(game.world)
    party.set_level(game.world, 3)
    first = talents.offered(game.world, 0)
    assert len(set(first)) == 3 and waiting(game.world) == 2
    game.press(OPEN + "right:1 none:9 " + TAKE).play(75)
    assert talents.offered(game.world, 0) == ["assassin", "battlemage"]
    game.press(TAKE).play(5)
    assert hero_of(game).talents == {"damage": [first[1], "assassin"]}
    assert not hero_of(game).menu and not waiting(game.world)
    check_world(game.world)


def test_a_choice_of_three_lasts_to_the_last_level_and_the_roles_own_come_first():
    game = TavernHarness(guest(role="tank"), level=MAX_LEVEL)
    choices = [[CATALOG[TALENTS][name] for name in names] for names in take_all(game)]
    assert [len(choice) for choice in choices] == [3, 2] + [3] * (MAX_LEVEL - 3)
    assert choices[2][0].needs == choices[1][0].id
    assert all(one.role == "tank" for choice in choices[:12] for one in choice)
    assert not any(one.role for one in choices[-1])
    check_world(game.world)


def test_a_newcomer_is_owed_the_choices_of_the_partys_levels():
    game = TavernHarness(guest(), guest(vacant=True), level=5)
    arrival = iter(seats.arrival(CATALOG, TavernEntrant(role="healer")))
    assert waiting(game.press(lambda world: next(arrival, 0), 1).play(5).world, 1) == 4


def test_the_hero_of_a_save_without_talents_is_owed_them():
    data = stored(TavernHarness(level=4).world)
    for key in ("talents", "offers"):
        del data["run"]["band"]["heroes"][0][key]
    world = SCHEMA.load(CATALOG, data).world
    for _ in range(FPS // 2 + 1):
        step(world, [0])
    assert waiting(world) == 3


def test_each_role_keeps_its_own_talents_and_its_next_choice():
    game = TavernHarness(guest(talents=("cyclone",)), level=4).play(1)
    offered = talents.offered(game.world, 0)
    handling.take_role(game.world, 0, "tank")
    assert waiting(game.world) == 3 and len(take_all(game)) == 3
    tanks = list(talents.taken_by(hero_of(game)))
    handling.take_role(game.world, 0, "damage")
    assert (waiting(game.world), talents.offered(game.world, 0)) == (2, offered)
    assert hero_of(game).talents == {"damage": ["cyclone"], "tank": tanks}
    assert "rampart" not in [slot.ability for slot in game.fighter().ability_slots]


def test_a_talent_that_is_gone_is_named_and_can_be_chosen_anew():
    data = stored(
        TavernHarness(guest(talents=("cyclone", "assassin", "nightshade")), level=4).world
    )
    data["run"]["band"]["heroes"][0]["talents"][0][1][1] = "ninja"
    with pytest.raises(ValueError, match="unknown talent 'ninja'"):
        SCHEMA.load(CATALOG, data)
    world, missing = SCHEMA.load(CATALOG, data | {"content": "other"})
    assert missing == ["talent.ninja", "talent.nightshade"] and talents.owed(world, 0) == 2


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["halo"], "is for the role healer"),
        (["nightshade"], "needs assassin before it"),
        (["assassin", "battlemage"], "is a second subclass"),
        (["cyclone", "cyclone"], "listed too often"),
        (["ciclone"], "did you mean 'cyclone'"),
    ],
)
def test_a_scenarios_impossible_talents_are_refused(names, cause):
    with pytest.raises(BadInputError, match=cause):
        decode_scenario(
            {"mode": "tavern", "ticks": 1, "player": [{"talents": names}]}, "s", CATALOG
        )


@pytest.mark.slow
def test_a_mods_role_without_talents_is_offered_those_of_no_role():
    mod = Mod("monks", (("monk.toml", '[role.monk]\ninherits = "tank"'),))
    game = TavernHarness(guest(role="monk"), level=4, catalog=catalog_with((mod,)))
    choices = take_all(game)
    assert [len(choice) for choice in choices] == [3, 3, 3]
    assert not any(CATALOG[TALENTS][name].role for choice in choices for name in choice)


def test_a_bot_takes_all_that_it_is_owed():
    game = TavernHarness(guest(at=AWAY), level=4)
    game.session.players[0] = TavernBot(0, "expert", 1)
    game.play_until(lambda: not talents.owed(game.world, 0), 6 * FPS)
    first, subclass, third = (CATALOG[TALENTS][name] for name in talents.taken_by(hero_of(game)))
    assert subclass.subclass and min(first.bot_rating, third.bot_rating) > 3


def strength(loadout):
    own = hero_sheet(CATALOG, Hero(loadout, is_capped=True))
    return own.most_damage * (own.max_hp + own.shield)


def test_the_whole_workshop_with_any_cards_helps_by_under_half():
    for cards in list(combinations(CATALOG[CARDS], 3))[::60]:
        loadout = Loadout(workshop=WORKSHOP, cards=cards)
        assert 35 <= capped(CATALOG, loadout).gain_percent <= 50
        assert strength(loadout) < 1.5 * strength(Loadout())


def test_each_purchase_still_helps_and_the_first_almost_in_full():
    steps = [strength(Loadout(workshop={"power": level})) for level in range(6)]
    assert steps == sorted(set(steps)) and steps[1] > 1.06 * steps[0]
