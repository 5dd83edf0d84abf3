"""What each person sells and opens, and how the house grows."""

from support.survival_harness import CATALOG
from support.tavern_harness import guest
from support.town_harness import TownHarness

from riftrune.modes.tavern.rules.campaign import wave_count
from riftrune.modes.tavern.rules.heroes.state import MELEE_SLOT
from riftrune.modes.tavern.rules.town import defences, people, update
from riftrune.modes.tavern.rules.town.definitions import EXTENSIONS, WARES
from riftrune.modes.tavern.rules.town.state import HouseGrew, Stock


def with_resident(person, gold=500):
    game = TownHarness().fund(gold)
    people.rescue(game.world, person)
    update.advance(game.world, game.run)
    return game


def owned(game, name, player=0):
    hero = game.run.party.heroes[player]
    return sum(item.count for item in (*hero.worn, *hero.bag) if item and item.id == name)


def test_a_stall_opens_on_the_first_ware_that_is_needed():
    game = TownHarness()
    stall = game.station("stall", "keeper")
    game.place(0, stall.at).press("X:2").play(10)
    refusals = [option.refusal for option in game.options(stall)]
    assert refusals[0] == "needless" != refusals[game.menus[0].offers.cursor]


def test_the_banker_takes_no_deposit_in_the_last_wave():
    game = TownHarness(campaign=True, wave=wave_count(CATALOG)).fund(500)
    people.rescue(game.world, "banker")
    update.advance(game.world, game.run)
    assert game.buy("banker", "deposit").gold.spent == 0


def test_the_keeper_mends_the_tavern_and_the_defences_and_charges_only_for_the_damage():
    game = TownHarness().fund(200)
    assert game.buy("keeper", "patch_roof").gold.spent == 0

    game.tavern.hp = game.tavern.max_hp * 19 // 20
    game.buy("keeper", "patch_roof")
    assert game.tavern.hp == game.tavern.max_hp
    assert 0 < game.gold.spent < CATALOG[WARES]["patch_roof"].price

    defences.damage(game.world, game.build("palisade"), 100)
    assert defences.standing(game.buy("keeper", "hired_hands").world)

    game.town.stock.append(Stock("shutters"))
    assert game.buy("keeper", "shutters").tavern.shield > 0


def test_the_smith_upgrades_for_a_rising_price_and_sells_a_piece_once_to_each_hero():
    game = TownHarness(guest(), guest()).fund(900)
    smith, weapon = game.station("stall", "smith"), game.run.party.heroes[0].worn[MELEE_SLOT]
    price = game.buy("smith", "whetstone").gold.spent
    assert weapon.upgrades == 1
    assert next(o.price for o in game.options(smith) if o.id == "whetstone") > price

    name = next(o.item.id for o in game.options(smith) if o.id == "forged_armour")
    had = owned(game, name)
    game.buy("smith", "forged_armour").buy("smith", "forged_armour").buy(
        "smith", "forged_armour", 1
    )
    assert (owned(game, name, 0), owned(game, name, 1)) == (had + 1, had + 1)


def test_the_alchemist_sells_potions_and_a_brew_that_lasts_until_the_party_comes_home():
    game = TownHarness(guest(), guest()).fund(100)
    had = owned(game, "healing_potion")
    assert owned(game.buy("alchemist", "healing_draught"), "healing_potion") == had + 1

    game.town.stock.append(Stock("clear_brew"))
    plain = game.stat("spell_cooldown", 600)
    assert game.buy("alchemist", "clear_brew").stat("spell_cooldown", 600, player=1) < plain
    assert game.enter(1).stat("spell_cooldown", 600) < plain
    assert game.clear(1).stat("spell_cooldown", 600) == plain


def test_a_new_wave_brings_other_stock_and_other_notices():
    game = TownHarness()
    stock, notices = game.town.stock, game.town.notices
    assert game.play(1).town.stock == stock

    game.run.wave += 1
    game.play(1)
    assert game.town.stock != stock
    assert game.town.notices != notices


def test_the_mason_strengthens_the_house_and_mends_defences_in_peace():
    game = with_resident("mason")
    before = game.tavern.max_hp
    assert game.buy("mason", "buttresses").tavern.max_hp > before

    palisade = game.build("palisade")
    palisade.hp, game.run.frames = 1, defences.MEND_FRAMES - 1
    game.play(1)
    assert palisade.hp > 1


def test_the_runecarver_inscribes_a_weapon():
    game = with_resident("runecarver").buy("runecarver", "weapon_rune")
    assert game.run.party.heroes[0].worn[MELEE_SLOT].rune


def test_the_huntress_shoots_raiders_near_the_yard():
    game = with_resident("huntress")
    game.place(0, game.point(-20, 0))
    raider = game.raider(8, hp=1000)
    game.play_until(lambda: game.lost(raider), 240)


def test_the_banker_pays_interest_and_deposits_at_the_next_wave():
    game = with_resident("banker", 160).buy("banker", "deposit")
    assert game.gold.banked == 100

    game.run.wave += 1
    assert game.play(1).gold.banked == 100 + 20 + CATALOG[WARES]["deposit"].amount


def test_nobody_is_rescued_twice():
    game = with_resident("mason")
    assert "mason" not in people.captives(game.world)
    assert not people.rescue(game.world, "mason")


def test_the_house_grows_with_what_is_spent_on_defences():
    game = TownHarness().fund(500)
    first = min(CATALOG[EXTENSIONS].values(), key=lambda one: one.spent)
    game.town.spent = game.town.spent_on_defences = first.spent - 1
    before = game.tavern.max_hp
    assert not game.buy("alchemist", "healing_draught").all(HouseGrew)
    defences.damage(game.world, game.build("palisade"), 100)
    game.buy("keeper", "hired_hands")
    assert game.all(HouseGrew) == [HouseGrew(first.id)]
    assert game.tavern.hp == game.tavern.max_hp > before
