"""The inventory under a pad's buttons, and how loot is found and shared."""

from collections import Counter

import pytest
from support.hero_harness import OPEN, TAP_Y, HeroHarness, hero, taps
from support.survival_harness import CATALOG

from riftrune.modes.tavern.rules.definitions import ENCHANTMENTS, GLYPHS, ITEMS
from riftrune.modes.tavern.rules.heroes import items, loot, sheet
from riftrune.modes.tavern.rules.heroes.state import (
    BAG_SIZE,
    RANGED_SLOT,
    BagFull,
    GroundItem,
    Item,
    Refused,
)
from riftrune.sim import events
from riftrune.sim.units import FPS, ONE


def working(*buttons, friends=(), **more):
    """The inventory is opened, and these are tapped."""
    return HeroHarness(hero(OPEN + taps(*buttons), **more), *friends).play(33 + 2 * len(buttons))


def test_holding_x_opens_it_instead_of_crafting_and_a_tap_is_still_the_special():
    game = working("right", "down", "left", "left")
    cursor = game.menus[0].cursor
    assert (cursor.row, cursor.column, game.at()) == (1, 5, (0, 0))
    assert game.hero().menu and not game.fighter().is_crafting
    assert not game.all(events.PanelChanged) + game.all(events.Swing)
    assert HeroHarness(hero("X:29")).play(35).all(events.Swing, attack="special")


@pytest.mark.parametrize("button", ["A", "X", "A+Y"])
def test_the_button_that_closes_it_does_nothing_else(button):
    game = working(carries=["rage_potion"]).press(f"{button}:40").play(50)
    assert (game.hero().menu, game.bag()) == (None, ["rage_potion"])
    assert not game.all(events.Dodge) + game.all(events.Swing)


def test_a_blow_closes_it():
    game = working()
    game.put("spider", 1)
    assert game.play(FPS).hero().menu is None


def test_equipping_swaps_with_what_is_worn():
    game = working("down", "B", carries=["war_hammer", "rage_potion"])
    assert (game.worn()[0], game.bag()) == ("war_hammer", ["short_sword", "rage_potion"])
    assert game.fighter().weapon == "shield_arm"


def test_a_third_ring_replaces_the_weaker():
    wears = [("damage_ring", 5), "damage_ring"]
    game = working("down", "B", wears=wears, carries=["life_ring"])
    assert (game.worn()[3:5], game.hero().bag) == (["damage_ring", "life_ring"], [Item(wears[1])])


def test_without_a_weapon_a_hero_still_has_fists():
    game = working("B", "A")
    row = game.foe(1.2)
    assert 2 <= game.press("none:1 B:1").play(20).lost(row) <= 5


def test_putting_things_back_on_neither_heals_nor_readies_them():
    game = HeroHarness(
        hero(role="damage", wears=["life_ring", "shadow_cloak"], carries=["flame_wand"])
    )
    game.body(0).hp = 10 * ONE
    off_and_on = taps("left", "B", "left", "left", "B", "down", "left", "B", "left", "B", "A", "A")
    game.press(OPEN + off_and_on).play(59)
    assert game.worn()[3:] == ["life_ring", None, "shadow_cloak"]
    assert game.hp(0) < 11
    assert (len(game.all(events.Dodge)), game.statuses()) == (1, [])


def test_what_is_chosen_is_what_a_tap_of_y_uses():
    game = working("down", "right", "Y", "A", carries=["flame_wand", "rage_potion"])
    assert game.press(TAP_Y).play(5).statuses() == ["rage"]


def test_a_potion_is_drunk_from_the_bag():
    assert working("down", "B", carries=["rage_potion"] * 2).statuses() == ["rage"]


def test_an_upgrade_scroll_is_read_over_an_item_of_choice():
    game = working("down", "B", "right", "right", "B", carries=["upgrade_scroll"] * 2)
    assert (game.hero().worn[2], game.bag()) == (Item("padded_vest", 1), ["upgrade_scroll"])
    game = working("down", "B", "down", "right", "B", carries=["upgrade_scroll", "flame_wand"])
    assert game.hero().bag == [Item("flame_wand", 1, charges=4)]


def test_a_scroll_is_not_lost_on_what_it_does_not_fit_or_when_put_away():
    game = working("down", "B", "left", "B", "A", wears=["storm_eye"], carries=["upgrade_scroll"])
    assert (game.bag(), game.all(Refused)) == (["upgrade_scroll"], [Refused(0, "unfit")])
    assert game.hero().menu and game.menus[0].cursor.scroll is None


def test_a_rune_scroll_enchants_a_weapon_and_inscribes_armour():
    reads = "down", "B", "B", "down", "B", "right", "right", "B"
    worn = working(*reads, carries=["rune_scroll"] * 2).hero().worn
    assert worn[0].rune in CATALOG[ENCHANTMENTS]
    assert worn[2].rune in CATALOG[GLYPHS]


def test_a_strength_scroll_lasts():
    game = working("down", "B", carries=["strength_scroll"])
    assert (game.stat("strength"), game.bag()) == (11, [])


def test_salvage_asks_twice_and_enough_scrap_is_a_scroll():
    carries = ["greataxe", "plate_armour"]
    assert working("down", "R", "right", "R", carries=carries).bag() == carries
    assert working("down", "R", "R", "R", carries=carries).bag() == carries[1:]
    carries = [("greataxe", 2, ""), ("plate_armour", 2, "")]
    assert working("down", *"RRRR", carries=carries).bag() == ["upgrade_scroll"]


def test_what_is_dropped_stays_down_until_a_friend_takes_it():
    game = working("down", "L", "A", carries=["longsword"], friends=[hero(at=(3, 0))]).play(FPS)
    assert (game.bag(0), len(game.party.ground_items)) == ([], 1)
    assert "longsword" in game.press("left:20", 1).play(30).bag(1)


def test_a_full_bag_says_so_once_and_takes_the_find_when_there_is_room():
    game = HeroHarness(hero(carries=["club"] * BAG_SIZE))
    loot.leave(game.world, GroundItem(Item("greataxe"), *game.point(0.5, 0), 0))
    assert len(game.play(FPS).all(BagFull)) == 1
    assert game.press(OPEN + taps("down", "R", "R")).play(50).bag()[-1] == "greataxe"


def test_a_find_is_only_its_owners_and_not_taken_through_a_wall():
    game = HeroHarness(hero(at=(-0.1, 0)), hero(at=(0, 9)))
    game.wall(0.5, -2, 2)
    loot.leave(game.world, GroundItem(Item("greataxe"), *game.point(-0.5, 0), 1))
    loot.leave(game.world, GroundItem(Item("greataxe"), *game.point(1.05, 0), 0))
    assert len(game.play(12).party.ground_items) == 2


def test_kills_give_everyone_near_the_same_chances_whoever_struck():
    game = HeroHarness(hero(), hero(at=(0, 3)), hero(at=(0, 20)))
    owners, game.hero(0).bag, game.hero(1).bag = Counter(), [], []
    for _ in range(5000):
        loot.drop_for_kill(game.world, game.point(5, 0))
        owners.update(find.owner for find in game.party.ground_items)
        game.party.ground_items = []
    assert [owners[0], owners[1], owners[2]] == [pytest.approx(150, abs=35)] * 2 + [0]


def test_the_slain_leave_ammunition_for_whoever_is_short_of_it():
    game = HeroHarness(hero("Y:31 right:45", form="cannon"))
    game.hero().worn[RANGED_SLOT].charges = 0
    game.swarm("spore_mushroom", 20, 5, spread=0.5)
    assert game.play(90).hero().worn[RANGED_SLOT].charges == 12


def test_better_tiers_come_with_the_levels_and_in_the_end_everything_does():
    def rolled(level):
        world = HeroHarness(level=level).world
        return {loot.roll(world).id for _ in range(3000)}

    assert rolled(1) == {n for n, kind in CATALOG[ITEMS].items() if kind.share and kind.tier == 1}
    assert rolled(7) == set(CATALOG[ITEMS]) - {"ammunition"}


def test_a_dungeon_is_stocked_for_each_and_swept_when_it_closes():
    game = HeroHarness(hero(), hero(at=(0, 3)))
    game.hero(0).bag, game.hero(1).bag = [], []
    loot.stock(game.world, [game.point(9, 0), game.point(9, 9)], [0, 1])
    assert [find.owner for find in game.party.ground_items] == [0, 1, 0, 1]
    loot.sweep(game.world, game.world.state.floors[0])
    assert game.party.ground_items == []


def test_a_bosss_loot_is_never_lost_to_a_full_bag():
    game = HeroHarness(
        hero(wears=["hand_cannon", "storm_eye", *["life_ring"] * 2], carries=["club"] * 18)
    )
    loot.reward(game.world, [0], great=True)
    kinds = [CATALOG[ITEMS][find.item.id].kind for find in game.party.ground_items]
    assert kinds == ["potion", "scroll"]
    assert game.hero().offers[0].items[1].upgrades >= 2


def test_the_sheet_of_a_fresh_hero():
    own = sheet.hero_sheet(CATALOG, HeroHarness().hero())
    assert (own.attack, own.defence, own.strength, own.armour, own.speed) == (45, 7, 10, 8, 250)
    assert (own.least_damage, own.most_damage) == (7 * ONE, 13 * ONE)


def test_a_comparison_lists_what_would_change():
    own = HeroHarness().hero()
    better = sheet.compare(CATALOG, own, Item("chain_mail", 1))
    assert (better.replaced.id, better.changes) == ("padded_vest", (("armour", 8, 24),))
    assert better.gain_percent == 21
    assert (
        sheet.compare(CATALOG, HeroHarness(hero(wears=["runeblade"])).hero(), Item("club"))[-1] < 0
    )
    assert sheet.compare(CATALOG, own, Item("rage_potion")) is None


@pytest.mark.parametrize("name", CATALOG[ITEMS])
def test_all_gear_is_better_than_an_empty_slot(name):
    own = HeroHarness().hero()
    own.worn, own.role = [None] * len(own.worn), CATALOG[ITEMS][name].role or own.role
    comparison = sheet.compare(CATALOG, own, items.new_item(CATALOG, name))
    assert comparison.gain_percent > 0 if items.slots_for(CATALOG, Item(name)) else not comparison


def test_a_full_ground_gives_up_its_least_valuable_item():
    game = HeroHarness()
    prize, others = Item("greataxe", 2), [Item("club") for _ in range(loot.MOST_GROUND_ITEMS)]
    for item in (prize, Item("dagger"), Item("ammunition"), *others[:-2]):
        loot.leave(game.world, GroundItem(item, *game.point(5, 0)))
    left = [find.item.id for find in game.world.mode.state.party.ground_items]
    assert (left[:3], len(left)) == (["greataxe", "dagger", "club"], loot.MOST_GROUND_ITEMS)
