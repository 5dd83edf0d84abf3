"""Roles, their abilities, threat, the shield, levels and the attack that comes by itself."""

import pytest
from support.hero_harness import OPEN, TAP_Y, HeroHarness, hero, locks, taps
from support.survival_harness import CATALOG, HOTBAR

from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.heroes import items, party, upkeep
from riftrune.modes.tavern.rules.heroes.loadout_cap import capped
from riftrune.modes.tavern.rules.heroes.state import Refused, SecondLife
from riftrune.sim import events
from riftrune.sim.buttons import AUTO_LOCK
from riftrune.sim.combat import health, statuses
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.world_checks import check_world


def using(ability, *friends, **more):
    (role,) = (role for role in CATALOG[ROLES].values() if ability in role.abilities)
    return HeroHarness(hero(HOTBAR[role.abilities.index(ability)], role.id), *friends, **more)


def wounded(game, *players):
    for player in players:
        game.body(player).hp, game.body(player).shield = ONE, 0
    return game


def test_each_role_has_its_bonus():
    game = HeroHarness(hero(role="tank"), hero(role="damage", at=(0, 2)), hero(at=(0, 4)))
    assert [game.body(player).max_hp / ONE for player in range(3)] == [150, 100, 100]
    assert [game.stat("damage", 100, player) for player in range(3)] == [100, 125, 100]
    assert [game.stat("healing", 100, player) for player in range(3)] == [100, 100, 150]


def test_the_tanks_passive_triples_threat_and_the_strikers_doubles_criticals():
    game = HeroHarness(hero(role="tank"), hero(role="damage", at=(0, 2)))
    for player in (0, 1):
        upkeep.record_damage(game.world, player, 20 * ONE)
    assert [upkeep.threat_of(game.world, player) for player in (0, 1)] == [60, 20]
    assert [game.stat("critical_chance", player=player) for player in (0, 1)] == [10, 20]


def test_the_healers_passive_mends_those_nearby():
    game = HeroHarness(hero(), hero(role="tank", at=(3, 0)), hero(role="tank", at=(9, 0)))
    wounded(game, 1, 2).play(6 * FPS)
    assert (game.hp(1), game.hp(2)) == (1 + 2 * 3, 1)


def test_a_role_is_changed_in_the_inventory_and_only_at_the_tavern():
    game = HeroHarness(hero(OPEN + taps("up", "B") + "none:10 B:1")).play(40)
    assert (game.hero().role, game.all(Refused)) == ("healer", [Refused(0, "away")])
    game.run.at_home = [0]
    game.play(10).press(taps("X", HOTBAR[0][:-2])).play(10)
    assert (game.hero().role, game.hp(0), game.used()[-1]) == ("tank", 150, "taunt")


def test_the_taunt_tops_all_threat_and_leaves_a_lead():
    game = using("taunt", hero(role="damage", at=(0, 3)))
    upkeep.record_damage(game.world, 1, 5000 * ONE)
    for frames in (2, 5 * FPS):
        game.play(frames)
        assert upkeep.threat_of(game.world, 0) > upkeep.threat_of(game.world, 1) > 0
    assert not game.has(0, "taunting")


def test_damage_and_healing_make_threat_which_fades():
    game = wounded(using("mending_wave", hero("B:30", "damage", at=(0, 3))), 1)
    game.foe(1.5, 3)
    game.play(25)
    assert upkeep.threat_of(game.world, 0) == (30 + 3) // 2
    assert upkeep.threat_of(game.world, 1) == int(sum(game.blows(attacker=1))) > 0
    assert upkeep.threat_of(game.press("", 1).play(30 * FPS).world, 1) <= 1


@pytest.mark.parametrize(
    ("ability", "x", "damage", "status"),
    [
        ("shield_bash", 2, 14, "stun"),
        ("war_cry", -4, 0, "terror"),
        ("burst", 3, 50 * 1.25, None),
        ("whirlwind", -2.5, 18 * 1.25, None),
        ("smite", 3, 22, "blind"),
    ],
)
def test_an_ability_strikes_foes(ability, x, damage, status):
    game = using(ability)
    near, far = game.foe(x), game.foe(0, 12)
    game.play(3)
    assert (game.lost(near), game.lost(far)) == (damage, 0)
    assert not status or game.has(near, status)


def test_iron_skin_takes_six_tenths_off_everything():
    game = using("iron_skin").play(2)
    assert health.apply_damage(game.world, 0, 10 * ONE, 0) == 4 * ONE


def test_vanishing_hides_for_three_seconds_without_threat():
    game = using("vanish")
    upkeep.record_damage(game.world, 0, 500 * ONE)
    assert upkeep.threat_of(game.play(3 * FPS - 5).world, 0) == 0
    assert upkeep.threat_of(game.play(10).world, 0) > 0


def test_frenzy_is_five_seconds_of_rage():
    game = using("frenzy")
    assert game.play(5 * FPS - 5).stat("damage", 1000) == 1875
    assert game.play(10).stat("damage", 1000) == 1250


def test_the_group_shield_covers_friends_nearby_beyond_their_own():
    game = using("group_shield", hero(at=(6, 0)), hero(at=(12, 0))).play(2 * FPS)
    assert [game.body(player).shield / ONE for player in range(3)] == [25 + 36, 25 + 36, 25]


def test_the_mending_wave_heals_friends_nearby():
    game = using("mending_wave", hero(role="tank", at=(6, 0)), hero(role="tank", at=(12, 0)))
    assert (wounded(game, 1, 2).play(2).hp(1), game.hp(2)) == (31, 1)


def test_a_blessing_cleanses_and_strengthens():
    game = using("blessing", hero(at=(4, 0)))
    statuses.apply(game.world, 1, "poison")
    assert not game.play(2).has(1, "poison")
    assert game.stat("attack", player=1) == 60


def test_the_shield_absorbs_first_and_recharges_only_out_of_combat():
    game = HeroHarness(hero("B:600", "tank"))
    row = game.foe(1.5)
    health.apply_damage(game.world, 0, 30 * ONE, row)
    assert (game.body(0).shield, game.lost(0)) == (0, 5)
    assert game.play(5 * FPS).body(0).shield == 0
    assert game.press("").play(9 * FPS).body(0).shield == 25 * ONE
    assert game.lost(0) == 5


def test_a_level_doubles_and_refills_but_leaves_speeds_alone():
    def figures(game):
        body, row = game.body(0), game.foe(3)
        full = [body.hp, body.shield]
        wounded(game, 0).press(f"{HOTBAR[1]} none:1 {HOTBAR[2]}").play(5)
        waits = [knack.frames_left for knack in game.world.state.fighters[0].ability_slots]
        return [*full, body.hp - ONE, game.lost(row)], [body.speed, *waits]

    later = wounded(HeroHarness(), 0)
    party.set_level(later.world, 4)
    (doubled, same), (first, also) = figures(later), figures(HeroHarness())
    assert (doubled, same) == ([8 * figure for figure in first], also)


def test_level_thirty_with_the_best_of_everything_overflows_nothing():
    most = items.MAX_UPGRADES
    wears = [("greataxe", most, "venomous"), ("plate_armour", most, "fury"), "storm_eye"]
    wears += [("damage_ring", most)] * 2
    workshop = {name: upgrade.levels for name, upgrade in CATALOG[UPGRADES].items()}

    def losses(level):
        cards = "glass_cannon", "alchemist", "crown"
        script = f"{TAP_Y} none:2 Y:31 B:300"
        player = hero(script, "damage", wears, ["rage_potion"], workshop=workshop, cards=cards)
        game = HeroHarness(player, level=level)
        game.hero().strength, row = 30, game.foe(1.5, enemy="bomber")
        game.wear()
        body = game.body(row)
        body.hp = body.max_hp = 800_000 * ONE << level - 1
        for _ in range(330):
            (body.x, body.y), body.face_x = game.point(1.5, 0), ONE
            if game.play(1).tick % 30 == 0:
                check_world(game.world)
        assert game.all(events.CrowdHit, source="poison")
        return game.lost(row)

    assert losses(30) == pytest.approx(losses(1) * 2**29, rel=1e-4)


def test_the_weapon_attacks_a_locked_target_in_reach_by_itself():
    for script, x, attacks in ((locks, 1.5, True), (locks, 4, False), ("", 1.5, False)):
        game = HeroHarness(hero(script))
        game.foe(x)
        assert bool(game.play(FPS).all(events.Swing)) == attacks


@pytest.mark.parametrize("wait", range(0, 50, 7))
def test_a_spell_is_never_lost_to_the_automatic_attack(wait):
    game = HeroHarness(hero(f"none:{20 + wait} R+down:4 R+right:4 R+B:2 R:6", wears=["club"]))
    game.foe(1.5)
    script = game.session.players[0]
    game.press(lambda world: script(world) | AUTO_LOCK).play(wait + 50)
    assert game.all(events.Swing)
    assert [cast.spell for cast in game.all(events.Cast)] == ["fireball"]


def test_a_hops():
    game = HeroHarness(hero("A:1")).play(3)
    assert game.body(0).airborne_until > game.tick > game.body(0).invulnerable_until


def test_workshop_cards_and_ultimate_come_along():
    game = HeroHarness(hero("Y:31", "tank", workshop={"health": 2}, cards=("troll_blood",)))
    row = game.foe(6)
    wounded(game, 0).play(2 * FPS)
    share = capped(CATALOG, game.hero().loadout).share / ONE
    mended = 2 * share * CATALOG[CARDS]["troll_blood"].modifiers[0].flat / ONE
    assert game.body(0).max_hp / ONE == pytest.approx(150 + 60 * share) and game.lost(row) == 150
    assert game.hp(0) == pytest.approx(1 + mended, abs=0.01) and mended


def test_the_vampire_card_steals_life_at_every_level():
    for level in (1, 5):
        game = wounded(HeroHarness(hero(HOTBAR[0], "damage", cards=("vampire",)), level=level), 0)
        game.foe(3)
        share = capped(CATALOG, game.hero().loadout).share / ONE
        assert game.play(FPS).hp(0) == pytest.approx(1 + share * 2 ** (level - 1))


def test_the_phoenix_gives_a_second_life_once_a_level():
    game = HeroHarness(hero(role="tank", workshop={"phoenix": 1}))
    for is_raised in (True, False):
        health.apply_damage(game.world, 0, 1000 * ONE, 0)
        share = capped(CATALOG, game.hero().loadout).share / ONE
        assert game.play(2).hp(0) == pytest.approx(75 * share * is_raised, abs=0.1)
    assert len(game.all(SecondLife)) == 1
