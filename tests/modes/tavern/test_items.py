"""What each weapon, armour, ring, artefact, wand, potion, enchantment and glyph does."""

import pytest
from support.fray import CATALOG
from support.yard import TAP_Y, Yard, hero, locks

from riftrune.modes.tavern.rules.heroes import sheet
from riftrune.modes.tavern.rules.heroes.state import RANGED_SLOT, Refused, RuneFired, Struck
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.definitions.gear import MELEE
from riftrune.sim.units import FPS, ONE


def of_kind(*kinds):
    return [name for name, item in CATALOG.items.items() if item.kind in kinds]


def spar(yard, frames, *places, enemy="spider"):
    """Play against foes that are put back after every push. Returns their rows."""
    rows = [yard.foe(*place, enemy=enemy) for place in places]
    for _ in range(frames):
        for row, place in zip(rows, places, strict=True):
            body = yard.body(row)
            (body.x, body.y), body.face_x, body.face_y = yard.point(*place), -ONE, 0
        yard.play(1)
    return rows


def bitten(yard, times=100, **blow):
    """What a foe's blows of 10 did, one a frame."""
    row, found = yard.foe(1.5), []
    for _ in range(times):
        yard.body(0).hp = yard.body(0).max_hp
        (yard.body(row).x, yard.body(row).y) = yard.point(1.5, 0)
        found += yard.bite(row, **blow)
        yard.play(1)
    return row, found


def hardest(found):
    return max(event.damage for event in found if isinstance(event, Struck)) / ONE


@pytest.mark.parametrize("name", of_kind(*MELEE))
def test_a_melee_weapon_rolls_within_its_range_at_the_pace_on_the_sheet(name):
    yard, (low, high) = Yard(hero(locks, wears=[name])), CATALOG.items[name].damage
    spar(yard, 15 * FPS, (1.25, 0))
    assert low <= min(yard.blows(attacker=0)) < max(yard.blows(attacker=0)) <= high
    promised = sheet.hero_sheet(CATALOG, yard.hero()).damage_per_second / ONE
    assert sum(yard.blows(attacker=0)) / 15 == pytest.approx(promised, rel=0.25)


def test_a_polearm_runs_through_three_and_a_dagger_stabs_harder_from_behind():
    yard = Yard(hero("B:200", wears=["glaive"]))
    rows = spar(yard, 200, (1.2, 0), (1.9, 0), (2.6, 0), (3.3, 0))
    assert [yard.lost(row) > 0 for row in rows] == [True, True, True, False]
    yard = Yard(hero("B:1", wears=["dagger"]))
    row = yard.foe(1.2)
    statuses.apply(yard.world, row, "stun")
    yard.body(row).face_x = ONE
    assert yard.play(10).blows(sneak=True)[0] in [roll * 2.25 for roll in range(5, 11)]


@pytest.mark.parametrize("name", of_kind("ranged"))
def test_a_ranged_weapon_fires_until_it_is_empty_and_then_makes_way(name):
    yard, kind = Yard(hero(locks, wears=[name])), CATALOG.items[name]
    spar(yard, 13 * FPS, (7, 0))
    assert len(yard.all(events.Swing, weapon="cannon")) == kind.charges
    assert kind.damage[0] <= min(yard.blows()) < max(yard.blows()) <= kind.damage[1]
    assert yard.press("B:1").play(2).all(events.Swing)[-1].weapon == "blade"


def test_holding_b_fires_no_more_shots_than_there_are():
    yard = Yard(hero("B:900", form="cannon")).play(900)
    assert len(yard.all(events.Swing, weapon="cannon")) == 12
    assert yard.all(events.Swing, weapon="blade")


def test_a_foe_at_arms_length_is_met_with_the_melee_weapon():
    yard = Yard(hero(locks, form="cannon"))
    spar(yard, 2 * FPS, (1.5, 0))
    assert {swing.weapon for swing in yard.all(events.Swing)} == {"blade"}


@pytest.mark.parametrize(
    ("name", "hurt"),
    [
        ("hand_cannon", [True, False, False, False, False, False]),
        ("crossbow", [True, True, True, True, False, False]),
        ("bombard", [True, True, False, False, False, True]),
    ],
)
def test_shots_stop_pierce_or_splash(name, hurt):
    yard = Yard(hero(locks, wears=[name]))
    rows = spar(yard, 4 * FPS, (5, 0), (6, 0), (8, 0), (9, 0), (10, 0), (5.2, 1.5))
    assert [yard.lost(row) > 0 for row in rows] == hurt


def test_a_wall_stops_even_a_piercing_shot():
    yard = Yard(hero(locks, wears=["crossbow"]))
    yard.wall(6.5, -2, 2)
    assert [yard.lost(row) > 0 for row in spar(yard, 3 * FPS, (5, 0), (8, 0))] == [True, False]


def test_ammunition_is_refilled_at_the_tavern():
    yard = Yard(hero(form="cannon"))
    yard.hero().worn[RANGED_SLOT].charges = 0
    assert yard.play(20 * FPS).hero().worn[RANGED_SLOT].charges == 0
    yard.run.at_home = [0]
    assert yard.play(FPS).hero().worn[RANGED_SLOT].charges == 12


@pytest.mark.parametrize("name", of_kind("armour"))
def test_armour_takes_off_its_percentage_and_two_more_for_each_upgrade(name):
    _, found = bitten(Yard(hero(wears=[(name, 2)])))
    assert hardest(found) == pytest.approx(12.5 * (96 - CATALOG.items[name].armour) / 100)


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
    yards = Yard(), Yard(hero(wears=[name])), Yard(hero(wears=[(name, 2)]))
    assert [yard.stat(stat, base) for yard in yards] == values


def test_resistance_weakens_burning_and_the_immune_shake_off_poison():
    yard = Yard(hero(role="damage", wears=["elements_ring"]))
    yard.bite(yard.foe(5), 0, statuses=("burn",))
    assert sum(hurt.damage for hurt in yard.play(4 * FPS).all(events.Hurt)) == 6 * ONE * 0.6
    yard = Yard(hero(TAP_Y, carries=["venom_wand"]))
    skeleton = yard.foe(4, enemy="skeleton")
    assert (yard.play(FPS).has(skeleton, "poison"), yard.lost(skeleton)) == (False, 0)


def test_the_shadow_cloak_hides_a_hop_now_and_then():
    yard = Yard(hero("A:1 none:200 A:1", wears=["shadow_cloak"]))
    assert yard.play(2 * FPS).has(0, "invisibility")
    assert not yard.play(90).has(0, "invisibility")


def test_the_stopped_watch_paralyses_those_around_whoever_is_hurt():
    yard = Yard(hero(wears=["stopped_watch"]))
    near, far = yard.foe(2), yard.foe(6)
    assert not yard.play(5).has(near, "paralysis")
    health.apply_damage(yard.world, 0, ONE, near)
    assert (yard.play(2).has(near, "paralysis"), yard.has(far, "paralysis")) == (True, False)


def test_the_blood_chalice_heals_the_party_at_each_kill():
    yard = Yard(hero("Y:31", "damage", ["blood_chalice"]), hero(role="damage", at=(0, 2)))
    yard.body(1).hp = ONE
    for y in (-1, 0, 1):
        yard.put("turret", 8, y * 2)
    assert yard.play(35).hp(1) == 1 + 3 * 2


def test_the_eye_of_the_storm_answers_each_critical_hit():
    yard = Yard(hero(locks, wears=["storm_eye"]))
    _, beyond = spar(yard, 60 * FPS, (1.5, 0), (4.5, 0))
    assert yard.lost(beyond) == 12 * len(yard.blows(attacker=0, critical=True)) > 0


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
    yard = Yard(hero(TAP_Y, carries=[name]))
    row = yard.foe(4, enemy="brute")
    assert yard.play(20).blows(target=row) == [damage] * bool(damage)
    assert not status or yard.has(row, status)
    assert yard.hero().bag[0].charges == CATALOG.items[name].charges - 1


def test_an_empty_wand_refuses_and_recharges_slowly():
    yard = Yard(hero(f"{TAP_Y} none:5 " * 4, carries=["flame_wand"])).play(30)
    assert (yard.used().count("flame_fan"), yard.all(Refused)) == (3, [Refused(0, "empty")])
    assert yard.play(15 * FPS).hero().bag[0].charges == 1


@pytest.mark.parametrize("script", ["Y+up:2", "Y:2 Y+up:2 Y:2", "Y:40"])
def test_the_hotbar_and_the_ultimate_use_no_item(script):
    assert Yard(hero(script, carries=["rage_potion"])).play(50).bag() == ["rage_potion"]


def test_a_healing_potion_heals_and_cures_but_is_not_wasted():
    yard = Yard(hero(TAP_Y, "damage")).play(5)
    assert (yard.bag(), yard.all(Refused)) == (["healing_potion"] * 2, [Refused(0, "unhurt")])
    yard.body(0).hp = 10 * ONE
    statuses.apply(yard.world, 0, "burn")
    yard.press(TAP_Y).play(5)
    assert (yard.hp(0), yard.statuses(), yard.bag()) == (70, [], ["healing_potion"])


def test_a_shield_potion_adds_to_the_shield():
    yard = Yard(hero(TAP_Y, "damage", carries=["shield_potion"])).play(5)
    assert yard.body(0).shield == 85 * ONE


@pytest.mark.parametrize("status", ["rage", "invisibility"])
def test_a_potion_lasts_ten_seconds(status):
    yard = Yard(hero(TAP_Y, carries=[f"{status}_potion"]))
    assert (yard.play(10 * FPS).has(0, status), yard.play(5).has(0, status)) == (True, False)


@pytest.mark.parametrize(
    ("rune", "status", "chance"),
    [("blazing", "burn", 0.4), ("venomous", "poison", 0.3), ("chilling", "chill", 0.5)],
)
def test_an_enchantment_afflicts_now_and_then(rune, status, chance):
    yard = Yard(hero(locks, wears=[("dagger", 0, rune)]))
    spar(yard, 40 * FPS, (1.2, 0))
    given = len(yard.all(events.StatusApplied, status=status))
    assert given / len(yard.blows(attacker=0)) == pytest.approx(chance, abs=0.12)


def test_shocking_reaches_foes_beyond_the_blade():
    yard = Yard(hero(locks, wears=[("short_sword", 0, "shocking")]))
    _, beyond = spar(yard, 10 * FPS, (1.5, 0), (4.5, 0))
    assert yard.lost(beyond) == 4 * len(yard.all(RuneFired, source="shocking")) > 0


def test_vampiric_heals_by_the_blow():
    yard = Yard(hero(locks, "damage", [("short_sword", 0, "vampiric")]))
    yard.body(0).hp = ONE
    spar(yard, 20 * FPS, (1.5, 0))
    assert yard.hp(0) - 1 == pytest.approx(0.06 * sum(yard.blows(attacker=0)), rel=0.35)


def test_keen_trebles_criticals_but_only_for_its_own_weapon():
    yard = Yard(hero(locks, wears=[("short_sword", 0, "keen"), "hand_cannon"]))
    assert yard.stat("critical_chance") == 30
    spar(yard, 10, (7, 0))
    assert yard.stat("critical_chance") == 10


def test_the_glyphs_of_stone_swiftness_and_warding():
    def wearing(glyph, script=""):
        return Yard(hero(script, wears=[("padded_vest", 0, glyph)]))

    assert hardest(bitten(wearing("stone"))[1]) == 12.5 * 0.82
    assert hardest(bitten(wearing("warding"), 1, statuses=("burn",))[1]) == 6
    walked = [wearing(glyph, "right:60").play(60).at()[0] for glyph in ("swiftness", "")]
    assert walked[0] == pytest.approx(1.12 * walked[1], rel=0.01)


def test_the_glyphs_of_barbs_dread_and_fury_answer_blows():
    def answer(glyph):
        yard = Yard(hero(wears=[("padded_vest", 0, glyph)]))
        row, _ = bitten(yard)
        return yard.lost(row) > 0, yard.has(row, "terror"), yard.has(0, "rage")

    assert answer("") == (False, False, False)
    assert answer("barbs") == (True, False, False)
    assert answer("dread") == (False, True, False)
    assert answer("fury") == (False, False, True)
