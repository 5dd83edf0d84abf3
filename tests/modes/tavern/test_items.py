"""What each weapon, armour, ring, artefact, wand, potion, enchantment and glyph does."""

import pytest
from support.hero_harness import TAP_Y, HeroHarness, hero, locks
from support.survival_harness import CATALOG

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import sheet
from riftrune.modes.tavern.rules.heroes.definitions import MELEE
from riftrune.modes.tavern.rules.heroes.state import RANGED_SLOT, Refused, RuneFired, Struck
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.units import FPS, ONE


def of_kind(*kinds):
    """Relics have tests of their own."""
    return [name for name, item in CATALOG[ITEMS].items() if item.kind in kinds and not item.relic]


def spar(game, frames, *places, enemy="spider"):
    """Play against foes that are put back after every push. Returns their rows."""
    rows = [game.foe(*place, enemy=enemy) for place in places]
    for _ in range(frames):
        for row, place in zip(rows, places, strict=True):
            body = game.body(row)
            (body.x, body.y), body.face_x, body.face_y = game.point(*place), -ONE, 0
        game.play(1)
    return rows


def bitten(game, times=100, **blow):
    """What a foe's blows of 10 did, one a frame."""
    row, found = game.foe(1.5), []
    for _ in range(times):
        game.body(0).hp = game.body(0).max_hp
        (game.body(row).x, game.body(row).y) = game.point(1.5, 0)
        found += game.bite(row, **blow)
        game.play(1)
    return row, found


def hardest(found):
    return max(event.damage for event in found if isinstance(event, Struck)) / ONE


@pytest.mark.parametrize("name", of_kind(*MELEE))
def test_a_melee_weapon_rolls_within_its_range_at_the_pace_on_the_sheet(name):
    game, (low, high) = HeroHarness(hero(locks, wears=[name])), CATALOG[ITEMS][name].damage
    spar(game, 15 * FPS, (1.25, 0))
    assert low <= min(game.blows(attacker=0)) < max(game.blows(attacker=0)) <= high
    promised = sheet.hero_sheet(CATALOG, game.hero()).damage_per_second / ONE
    assert sum(game.blows(attacker=0)) / 15 == pytest.approx(promised, rel=0.25)


def test_a_polearm_runs_through_three_and_a_dagger_stabs_harder_from_behind():
    game = HeroHarness(hero("B:200", wears=["glaive"]))
    rows = spar(game, 200, (1.2, 0), (1.9, 0), (2.6, 0), (3.3, 0))
    assert [game.lost(row) > 0 for row in rows] == [True, True, True, False]
    game = HeroHarness(hero("B:1", wears=["dagger"]))
    row = game.foe(1.2)
    statuses.apply(game.world, row, "stun")
    game.body(row).face_x = ONE
    assert game.play(10).blows(sneak=True)[0] in [roll * 2.25 for roll in range(5, 11)]


@pytest.mark.parametrize("name", of_kind("ranged"))
def test_a_ranged_weapon_fires_until_it_is_empty_and_then_makes_way(name):
    game, kind = HeroHarness(hero(locks, wears=[name])), CATALOG[ITEMS][name]
    spar(game, 13 * FPS, (7, 0))
    assert len(game.all(events.Swing, weapon="cannon")) == kind.charges
    assert kind.damage[0] <= min(game.blows()) < max(game.blows()) <= kind.damage[1]
    assert game.press("B:1").play(2).all(events.Swing)[-1].weapon == "blade"


def test_holding_b_fires_no_more_shots_than_there_are():
    game = HeroHarness(hero("B:900", form="cannon")).play(900)
    assert len(game.all(events.Swing, weapon="cannon")) == 12
    assert game.all(events.Swing, weapon="blade")


def test_a_foe_at_arms_length_is_met_with_the_melee_weapon():
    game = HeroHarness(hero(locks, form="cannon"))
    spar(game, 2 * FPS, (1.5, 0))
    assert {swing.weapon for swing in game.all(events.Swing)} == {"blade"}


@pytest.mark.parametrize(
    ("name", "hurt"),
    [
        ("hand_cannon", [True, False, False, False, False, False]),
        ("crossbow", [True, True, True, True, False, False]),
        ("bombard", [True, True, False, False, False, True]),
    ],
)
def test_shots_stop_pierce_or_splash(name, hurt):
    game = HeroHarness(hero(locks, wears=[name]))
    rows = spar(game, 4 * FPS, (5, 0), (6, 0), (8, 0), (9, 0), (10, 0), (5.2, 1.5))
    assert [game.lost(row) > 0 for row in rows] == hurt


def test_a_wall_stops_even_a_piercing_shot():
    game = HeroHarness(hero(locks, wears=["crossbow"]))
    game.wall(6.5, -2, 2)
    assert [game.lost(row) > 0 for row in spar(game, 3 * FPS, (5, 0), (8, 0))] == [True, False]


def test_ammunition_is_refilled_at_the_tavern():
    game = HeroHarness(hero(form="cannon"))
    game.hero().worn[RANGED_SLOT].charges = 0
    assert game.play(20 * FPS).hero().worn[RANGED_SLOT].charges == 0
    game.run.at_home = [0]
    assert game.play(FPS).hero().worn[RANGED_SLOT].charges == 12


@pytest.mark.parametrize("name", of_kind("armour"))
def test_armour_takes_off_its_percentage_and_two_more_for_each_upgrade(name):
    _, found = bitten(HeroHarness(hero(wears=[(name, 2)])))
    assert hardest(found) == pytest.approx(12.5 * (96 - CATALOG[ITEMS][name].armour) / 100)


@pytest.mark.parametrize(
    ("name", "stat", "base", "values"),
    [
        ("damage_ring", "damage", 100, [100, 112, 120]),
        ("accuracy_ring", "attack", None, [45, 85, 105]),
        ("evasion_ring", "defence", None, [7, 15, 21]),
        ("might_ring", "strength", None, [10, 12, 14]),
        ("haste_ring", "skill_cooldown", 100, [100, 90, 87]),
        ("life_ring", "max_hp", None, [100 * ONE, 120 * ONE, 136 * ONE]),
        ("elements_ring", "fire_resistance", None, [0, 40, 50]),
        ("mage_robe", "spell_damage", 100, [100, 120, 120]),
    ],
)
def test_a_ring_raises_its_stat_and_more_so_when_upgraded(name, stat, base, values):
    yards = HeroHarness(), HeroHarness(hero(wears=[name])), HeroHarness(hero(wears=[(name, 2)]))
    assert [game.stat(stat, base) for game in yards] == values


def test_resistance_weakens_burning_and_the_immune_shake_off_poison():
    game = HeroHarness(hero(role="damage", wears=["elements_ring"]))
    game.bite(game.foe(5), 0, statuses=("burn",))
    assert sum(hurt.damage for hurt in game.play(4 * FPS).all(events.Hurt)) == 6 * ONE * 0.6
    game = HeroHarness(hero(TAP_Y, carries=["venom_wand"]))
    skeleton = game.foe(4, enemy="skeleton")
    assert (game.play(FPS).has(skeleton, "poison"), game.lost(skeleton)) == (False, 0)


def test_the_shadow_cloak_hides_a_hop_now_and_then():
    game = HeroHarness(hero("A:1 none:200 A:1", wears=["shadow_cloak"]))
    assert game.play(2 * FPS).has(0, "invisibility")
    assert not game.play(90).has(0, "invisibility")


def test_the_stopped_watch_paralyses_those_around_whoever_is_hurt():
    game = HeroHarness(hero(wears=["stopped_watch"]))
    near, far = game.foe(2), game.foe(6)
    assert not game.play(5).has(near, "paralysis")
    health.apply_damage(game.world, 0, ONE, near)
    assert (game.play(2).has(near, "paralysis"), game.has(far, "paralysis")) == (True, False)


def test_the_blood_chalice_heals_the_party_at_each_kill():
    game = HeroHarness(hero("Y:31", "damage", ["blood_chalice"]), hero(role="damage", at=(0, 2)))
    game.body(1).hp = ONE
    for y in (-1, 0, 1):
        game.put("turret", 8, y * 2)
    assert game.play(35).hp(1) == 1 + 3 * 2


def test_the_eye_of_the_storm_answers_each_critical_hit():
    game = HeroHarness(hero(locks, wears=["storm_eye"]))
    _, beyond = spar(game, 60 * FPS, (1.5, 0), (4.5, 0))
    assert game.lost(beyond) == 12 * len(game.blows(attacker=0, critical=True)) > 0


@pytest.mark.parametrize(
    ("name", "damage", "status"),
    [
        ("missile_wand", 26, None),
        ("flame_wand", 24, "burn"),
        ("venom_wand", 2, "poison"),
        ("dazzle_wand", 28, "blind"),
        ("terror_wand", 10, "terror"),
        ("stasis_wand", None, "paralysis"),
    ],
)
def test_a_tap_of_y_spends_a_charge_of_the_wand(name, damage, status):
    game = HeroHarness(hero(TAP_Y, carries=[name]))
    row = game.foe(4, enemy="brute")
    assert game.play(20).blows(target=row) == [damage] * bool(damage)
    assert not status or game.has(row, status)
    assert game.hero().bag[0].charges == CATALOG[ITEMS][name].charges - 1


def test_an_empty_wand_refuses_and_recharges_slowly():
    game = HeroHarness(hero(f"{TAP_Y} none:5 " * 4, carries=["flame_wand"])).play(30)
    assert (game.used().count("flame_fan"), game.all(Refused)) == (3, [Refused(0, "empty")])
    assert game.play(15 * FPS).hero().bag[0].charges == 1


@pytest.mark.parametrize("script", ["Y+up:2", "Y:2 Y+up:2 Y:2", "Y:40"])
def test_the_hotbar_and_the_ultimate_use_no_item(script):
    assert HeroHarness(hero(script, carries=["rage_potion"])).play(50).bag() == ["rage_potion"]


def test_a_healing_potion_heals_and_cures_but_is_not_wasted():
    game = HeroHarness(hero(TAP_Y, "damage")).play(5)
    assert (game.bag(), game.all(Refused)) == (["healing_potion"] * 2, [Refused(0, "unhurt")])
    game.body(0).hp = 10 * ONE
    statuses.apply(game.world, 0, "burn")
    game.press(TAP_Y).play(5)
    assert (game.hp(0), game.statuses(), game.bag()) == (70, [], ["healing_potion"])


def test_a_shield_potion_adds_to_the_shield():
    game = HeroHarness(hero(TAP_Y, "damage", carries=["shield_potion"])).play(5)
    assert game.body(0).shield == 85 * ONE


@pytest.mark.parametrize("status", ["rage", "invisibility"])
def test_a_potion_lasts_ten_seconds(status):
    game = HeroHarness(hero(TAP_Y, carries=[f"{status}_potion"]))
    assert (game.play(10 * FPS).has(0, status), game.play(5).has(0, status)) == (True, False)


@pytest.mark.parametrize(
    ("rune", "status", "chance"),
    [("blazing", "burn", 0.4), ("venomous", "poison", 0.3), ("chilling", "chill", 0.5)],
)
def test_an_enchantment_afflicts_now_and_then(rune, status, chance):
    game = HeroHarness(hero(locks, wears=[("dagger", 0, rune)]))
    spar(game, 40 * FPS, (1.2, 0))
    given = len(game.all(events.StatusApplied, status=status))
    assert given / len(game.blows(attacker=0)) == pytest.approx(chance, abs=0.12)


def test_shocking_reaches_foes_beyond_the_blade():
    game = HeroHarness(hero(locks, wears=[("short_sword", 0, "shocking")]))
    _, beyond = spar(game, 10 * FPS, (1.5, 0), (4.5, 0))
    assert game.lost(beyond) == 4 * len(game.all(RuneFired, source="shocking")) > 0


def test_vampiric_heals_by_the_blow():
    game = HeroHarness(hero(locks, "damage", [("short_sword", 0, "vampiric")]))
    game.body(0).hp = ONE
    spar(game, 20 * FPS, (1.5, 0))
    assert game.hp(0) - 1 == pytest.approx(0.06 * sum(game.blows(attacker=0)), rel=0.35)


def test_keen_trebles_criticals_but_only_for_its_own_weapon():
    game = HeroHarness(hero(locks, wears=[("short_sword", 0, "keen"), "hand_cannon"]))
    assert game.stat("critical_chance") == 30
    spar(game, 10, (7, 0))
    assert game.stat("critical_chance") == 10


def test_the_glyphs_of_stone_swiftness_and_warding():
    def wearing(glyph, script=""):
        return HeroHarness(hero(script, wears=[("padded_vest", 0, glyph)]))

    assert hardest(bitten(wearing("stone"))[1]) == 12.5 * 0.82
    assert hardest(bitten(wearing("warding"), 1, statuses=("burn",))[1]) == 6
    walked = [wearing(glyph, "right:60").play(60).at()[0] for glyph in ("swiftness", "")]
    assert walked[0] == pytest.approx(1.12 * walked[1], rel=0.01)


def test_the_glyphs_of_barbs_dread_and_fury_answer_blows():
    def answer(glyph):
        game = HeroHarness(hero(wears=[("padded_vest", 0, glyph)]))
        row, _ = bitten(game)
        return game.lost(row) > 0, game.has(row, "terror"), game.has(0, "rage")

    assert answer("") == (False, False, False)
    assert answer("barbs") == (True, False, False)
    assert answer("dread") == (False, True, False)
    assert answer("fury") == (False, False, True)
