"""The offer panel's rules, a boss's rewards, and finding items."""

import json
from collections import Counter

import pytest
from support.elements import modded
from support.hero_harness import OPEN, taps
from support.line import ROUGH, Party
from support.survival_harness import CATALOG
from support.tavern_harness import ROAD, TavernHarness, guest

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import SyncTestSession
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import gold, items, loot, loot_rolls, sheet
from riftrune.modes.tavern.rules.heroes.state import (
    BAG_SIZE,
    Handled,
    Item,
    ItemPickedUp,
    ItemUsed,
    Offer,
    Refused,
)
from riftrune.modes.tavern.rules.offers import choosing, posting
from riftrune.modes.tavern.rules.offers.choosing import Choose
from riftrune.modes.tavern.rules.offers.options import Chose
from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.modes.tavern.rules.town.definitions import WARES
from riftrune.sim import buttons, events
from riftrune.sim.combat import statuses
from riftrune.sim.commands import input_with
from riftrune.sim.crowd import ai_states
from riftrune.sim.rng import Rng
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS
from riftrune.sim.validation.world_checks import check_world

SHOW = "X:2 none:20 "
THREE = "war_drum", "longsword", "upgrade_scroll"


def offered(script="", *lists, **rules):
    """A hero on the road, with a reward of each of these lists of items."""
    game = TavernHarness(guest(script, at=ROAD), **rules)
    for names in lists or [THREE]:
        choices = [items.new_item(game.world.catalog, name) for name in names]
        posting.queue(game.world, 0, Offer("reward", items=choices))
    return game


def hero_of(game, player=0):
    return game.run.party.heroes[player]


def worn(game):
    return [item.id for item in hero_of(game).worn if item]


def chosen(game):
    return [event.option for event in game.all(Chose)]


def reloaded(world, catalog=CATALOG):
    return SCHEMA.load(catalog, json.loads(json.dumps(SCHEMA.serialize(world))))


def test_nobody_is_sent_home_while_they_read_a_reward_unless_a_friend_waits_on_the_stairs():
    game = TavernHarness(guest(dungeon=1), guest(dungeon=1)).beat_boss()
    game.press(SHOW).play(20).portal().closing_frames = 10
    assert game.play(20).floor() == 1 and hero_of(game).menu
    assert game.take_exit(1, "stairs", [1]).play(10).floor() == 0


def test_an_offer_waits_for_x_and_what_is_chosen_goes_on():
    game = offered("none:20 " + SHOW + taps("right", "B"), session=SyncTestSession)
    assert not hero_of(game.play(20)).menu
    assert chosen(game.play(28)) == ["longsword"] and worn(game)[0] == "longsword"
    assert not hero_of(game).menu and not hero_of(game).offers
    assert hero_of(game).bag[-1].id == "short_sword" and not game.all(events.Swing)


def test_a_closed_offer_stays_and_holding_x_still_opens_the_bag():
    game = offered(SHOW + taps("A") + "none:2 " + OPEN).play(58)
    assert hero_of(game).offers and hero_of(game).menu and not hero_of(game).menu.offer


def test_in_a_fight_x_is_the_special_attack():
    game = offered("X:2")
    game.foe("turret", ROAD[0] + 4, behaviour=HUNTING)
    game.play(20)
    assert not hero_of(game).menu and game.all(events.Released, move="blade.special")


@pytest.mark.parametrize(
    "script", ["X+B:2 B:90", "X:2 " + "B:2 none:6 " * 11, "B:2 none:18 X:2 " + "B:2 none:18 " * 4]
)
def test_a_held_or_mashed_button_takes_nothing(script):
    game = offered(script).play(90)
    assert hero_of(game).menu and not chosen(game)


def test_tapping_on_does_not_take_the_next_offer_too():
    game = offered(SHOW + "B:2 none:18 " * 4, THREE, THREE).play(100)
    assert chosen(game) == ["war_drum"] and hero_of(game).menu


def test_a_number_key_and_a_click_take_their_card():
    game = offered(SHOW, THREE, THREE).play(22)
    game.press(lambda world: buttons.with_shortcut(0, 2)).play(2).press("").play(40)
    game.menus[0].hovered = Choose(1, 0)
    assert game.play(1).menus[0].offers.cursor == 1
    game.menus[0].clicked = Choose(1, 0)
    assert chosen(game.play(1)) == ["upgrade_scroll", "longsword"]


@pytest.mark.parametrize("number", [0, 7])
def test_a_choice_of_a_card_that_is_no_longer_there_is_refused(number):
    game = offered(SHOW).play(5)
    offer = hero_of(game).offers[0]
    stamp = choosing.stamp_of(offer, choosing.options_of(game.world, 0, offer)[1])
    game.session.players[0] = lambda world: input_with(0, Choose(number, stamp))
    assert game.play(1).all(Refused, reason="changed") and not chosen(game)


def test_a_station_comes_before_the_queue_and_its_panel_closes_with_it():
    game = offered(SHOW)
    station = game.run.party.stations[0]
    assert hero_of(game.place(0, station.at).play(5)).menu.station == station
    posting.remove_stations(game.world, lambda other: other == station)
    assert not hero_of(game).menu


def test_a_third_ring_asks_which_one_it_replaces():
    game = offered(SHOW + "B:1 none:40 " + taps("right", "B"), ["triple_ring"])
    hero_of(game).worn[3:5] = Item("rain_ring"), Item("life_ring")
    assert worn(game.play(70))[-2:] == ["rain_ring", "triple_ring"]
    assert hero_of(game).bag[-1].id == "life_ring"


def test_a_cursed_find_is_not_put_on_unasked_and_the_question_goes_with_the_item():
    game = TavernHarness(guest(OPEN + taps("down", "right", "L"), at=ROAD))
    loot.give(game.world, 0, Item("hollow_crown"))
    assert "hollow_crown" not in worn(game) and hero_of(game).offers
    assert not hero_of(game.play(40)).offers


def test_a_boss_offers_each_visitor_what_its_portal_promised():
    game = TavernHarness(guest(dungeon=1), guest())
    game.portal().reward = "relic"
    game.slay(game.dungeon().boss.body).play(2)
    mine, others = ([o for o in hero_of(game, n).offers if o.source == "reward"] for n in (0, 1))
    assert [CATALOG[ITEMS][item.id].relic for item in mine[0].items] == [True] * 3 and not others


def test_rewards_differ_suit_the_hero_and_get_better_with_depth():
    game, upgrades = TavernHarness(), Counter()
    hero_of(game).worn[-1] = Item("war_drum")
    for depth in (1, 3) * 4:
        for promise in ("arms", "relic", "gold"):
            found = loot_rolls.roll_rewards(game.world, 0, depth, promise)
            kinds = [CATALOG[ITEMS][item.id] for item in found]
            assert len({kind.id for kind in kinds} - {"war_drum"}) == 3
            assert sum(bool(kind.curse) for kind in kinds) <= 1
            assert all(kind.role in (None, "damage") for kind in kinds)
            assert promise != "arms" or all(kind.kind in loot_rolls.ARMS for kind in kinds)
            upgrades[depth] += sum(item.upgrades for item in found)
    assert upgrades[3] > 1.5 * upgrades[1]


def test_no_junk_drops_and_y_salvages_all_that_has_become_junk():
    game = TavernHarness(guest(OPEN + taps("down", "Y"), at=ROAD))
    hero = hero_of(game)
    hero.worn[0], hero.worn[2] = Item("runeblade", 5), Item("plate_armour")
    found = [item for _ in range(40) if (item := loot_rolls.roll_for(game.world, 0))]
    assert found and not any(sheet.is_junk(CATALOG, hero, item) for item in found)
    hero.bag = [Item("club"), Item("ghost_blade"), Item("padded_vest"), Item("dagger", 0, "keen")]
    assert [item.id for item in hero_of(game.play(40)).bag] == ["ghost_blade", "dagger"]


def test_what_a_full_bag_cannot_hold_waits_at_the_tavern_when_its_floor_closes():
    game = TavernHarness(guest(dungeon=1))
    hero_of(game).bag = [Item("club") for _ in range(BAG_SIZE)]
    loot.wear(game.world, 0, Item("longsword"), 0)
    loot.sweep(game.world, game.world.state.floors[1])
    (left,) = game.run.party.ground_items
    assert left.item.id == "short_sword" and game.world.state.floors[0].holds(left.x, left.y)


def test_a_bot_takes_the_best_reward_and_wears_a_relic_that_it_finds():
    game = offered("", ["dagger", "upgrade_scroll", "runeblade"])
    loot.give(game.world, 0, items.new_item(CATALOG, "rime_coat"))
    game.session.players[0] = MODE_SPECS["tavern"].new_bot(0, "normal", 1)
    assert worn(game.play_until(lambda: not hero_of(game).offers, 300)) == [
        "runeblade",
        "rime_coat",
    ]


@pytest.mark.parametrize("ring", ["hedgehog_ring", "rain_ring"])
def test_a_bot_casts_the_spell_that_its_ring_changes(ring):
    game = TavernHarness(guest(at=ROAD))
    loot.give(game.world, 0, Item(ring))
    game.foe("turret", ROAD[0] + 2, behaviour=HUNTING, hp=10_000)
    game.session.players[0] = MODE_SPECS["tavern"].new_bot(0, "normal", 1)
    assert game.play_until(lambda: ring in game.used(), 400).spells


@pytest.mark.slow
def test_a_guest_on_a_rough_line_takes_one_reward_once():
    party = Party(1, ticks=5 * FPS, mode="tavern", skip_countdown=True)
    member = party.join(ROUGH)
    party.play_to(20)
    # Only the host knows of this, so the guest's bot first has to get its state over the line.
    world = party.hosted.session.world
    posting.queue(world, 0, Offer("reward", items=[Item("dagger"), Item("runeblade")]))
    assert len(party.finish()) == 1
    hero = member.match.sync_layer.confirmed.mode.state.party.heroes[0]
    owned = Counter(item.id for item in (*hero.worn, *hero.bag) if item)
    assert (owned["runeblade"], owned["dagger"], hero.offers) == (1, 0, [])


def test_an_open_offer_is_saved_and_one_that_is_not_posted_is_refused():
    game = offered(SHOW).play(5)
    assert reloaded(game.world).world.checksum() == game.world.checksum()
    hero_of(game).offers = []
    with pytest.raises(ValueError, match="an open offer"):
        check_world(game.world)


@pytest.mark.slow
def test_a_saved_reward_whose_item_is_gone_offers_a_scroll_and_says_so(tmp_path):
    catalog = modded(tmp_path, '[item.charm]\ninherits = "relic_ring"')
    loaded = reloaded(offered(SHOW, ["charm", "club"], catalog=catalog).play(5).world)
    (offer,) = loaded.world.mode.state.party.heroes[0].offers
    assert [item.id for item in offer.items] == ["upgrade_scroll", "club"]
    assert loaded.changed_ids == ["item.charm"]


def _holdings(game):
    party, count = game.run.party, Counter()
    owned = [item for hero in party.heroes for item in (*hero.worn, *hero.bag) if item]
    for item in (*owned, *(lying.item for lying in party.ground_items)):
        count[item.id] += item.count
    return count


def _visit_a_stall(game, rng, player):
    stalls = [station for station in game.run.party.stations if station.kind == "stall"]
    game.place(player, rng.pick(stalls).at)
    return SHOW + taps(*["right"] * rng.between(0, 5), "B") + "none:32 " + taps("B", "A")


def _choose(game, rng, player):
    game.place(player, game.point(*ROAD))
    return SHOW + taps(*["right"] * rng.between(0, 2), "B", "A")


def _handle(game, rng, player):
    """On the road the heroes stand together, so that what one drops the other takes."""
    game.place(0, game.point(*ROAD)).place(1, game.point(*ROAD))
    moves = ["down"] * rng.between(0, 2) + ["right"] * rng.between(0, 3)
    return OPEN + taps(*moves, *rng.pick(["L", "LL", "LLL", "B", "RR"]), "A")


def _die(game, rng, player):
    """In the middle of a choice, with gold on them."""
    gold.earn(game.world, player, 7)
    game.place(player, game.point(*ROAD)).press(SHOW, player).play(4).slay(player).play(2)
    game.run.seats[player].respawn_frames = 1
    return "none:3"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_no_sequence_of_deeds_and_reloads_makes_or_loses_an_item_or_gold(seed):
    game, rng, seen = TavernHarness(guest(), guest(role="tank"), seed=seed), Rng(seed), set()
    gold.grant(game.world, 1500)
    hero_of(game).bag += [Item("club") for _ in range(BAG_SIZE - 2)]
    for _ in range(22):
        player, deed = rng.between(0, 1), rng.pick([_visit_a_stall, _choose, _handle] * 2 + [_die])
        if deed is _choose:
            loot.reward(game.world, [player])
        game.log.clear()
        script, reload_at = deed(game, rng, player), rng.between(0, 80)
        game.press(script, player)
        for frame in range(sum(int(step.partition(":")[2]) for step in script.split()) + 6):
            if frame == reload_at:
                before = _holdings(game), gold.of(game.world).accounted
                game.world.restore(reloaded(game.world).world.snapshot())
                assert (_holdings(game), gold.of(game.world).accounted) == before
            seen |= _play_accounted_frame(game, player)
    assert seen >= {"reward", "stall", "drop", "traded"}


def _play_accounted_frame(game, player):
    """Items and gold change by exactly what was on the card, or was used up. Says what happened."""
    world, menu = game.world, hero_of(game, player).menu
    cards = choosing.options_of(world, player, menu.offer) if menu and menu.offer else []
    expected, purse, since = _holdings(game), gold.of(world), len(game.log)
    found, wealth = purse.found, purse.accounted - purse.spent
    dropped = {lying.item.id for lying in game.run.party.ground_items if lying.dropper == player}
    seen = set()
    for _, event in game.play(1).log[since:]:
        match event:
            case Chose(_, source, _, price):
                card = cards[game.menus[player].offers.cursor]
                is_service = source == "stall" and CATALOG[WARES][card.id].service
                if source in ("reward", "stall") and card.item and not is_service:
                    expected[card.item.id] += card.item.count
                wealth -= price * (card.currency in ("gold", "bank"))
                seen.add(source)
            case Handled(_, "salvage" | "strength", item) | ItemUsed(_, item):
                expected[item] -= 1
            case Handled(_, "forge", item):
                expected[item] += 1
            case Handled(_, verb):
                seen.add(verb)
            case ItemPickedUp(taker, item) if taker != player and item in dropped:
                seen.add("traded")
    purse = gold.of(world)
    assert _holdings(game) == +expected
    assert (purse.found, purse.accounted - purse.spent) == (found, wealth)
    return seen


def test_x_opens_no_choice_beside_a_boss_that_is_only_blinded():
    game = TavernHarness(guest(dungeon=1, in_lair=True), level=2, theme="quarry").play(2)
    statuses.apply(game.world, boss := game.dungeon().boss.body, "blind", 0)
    assert ai_states.is_unaware(game.world, boss) and hero_of(game).offers
    assert not choosing.menu_for_tap(game.world, 0)
