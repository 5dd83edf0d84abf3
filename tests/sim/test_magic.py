"""The pool of magic and the three spell slots."""

from support.duel import Duel, cast, foe, hero, timed

from riftrune.sim.events import Fizzle, Hit, MagicEmptied, MagicRestored, Swing

EMPTY = "R:491"


def test_a_mode_drains_1_a_frame_from_480_and_a_tap_nothing():
    assert Duel(hero("R:11")).magic() == 480
    assert Duel(hero("L:111"), ticks=111).magic() == 380
    assert Duel(hero(EMPTY), ticks=500).when(MagicEmptied) == [491]


def test_a_cast_costs_60_and_180_in_mode_b():
    assert Duel(hero(cast("fireball")), ticks=23).magic() == 480 - 12 - 60
    assert Duel(hero(cast("steam_cloud")), ticks=23).magic() == 480 - 12 - 60
    assert Duel(hero(cast("glacier")), ticks=28).magic() == 480 - 17 - 180


def test_the_last_cast_may_overdraw_the_pool():
    duel = Duel(hero(f"R:450 {cast('fireball')}"), ticks=480)
    assert (duel.spells, duel.when(MagicEmptied)) == (["fireball"], [473])


def test_an_empty_pool_locks_all_modes_for_6_seconds():
    tries = f"none:9 {cast('fireball')} none:9 {cast('frost_wall')} none:9 {cast('glacier')}"
    duel = Duel(hero(timed(1, f"{EMPTY} {tries}", 860, cast("fireball"))), ticks=900)
    assert [event.reason for event in duel.all(Fizzle)] == ["magic"] * 3
    assert (duel.when(MagicRestored), duel.spells) == ([491 + 360], ["fireball"])


def test_a_locked_fighter_walks_and_swings_with_both_shoulders_down():
    duel = Duel(hero(f"{EMPTY} right:10 L+R+right:20 L+R+B:1"), ticks=560)
    assert (duel.at(), len(duel.all(Swing))) == (Duel(hero("right:30")).at(), 1)


def test_each_weapon_hit_shortens_the_lock_by_half_a_second():
    duel = Duel(hero(EMPTY + " B:1 none:50" * 2, weapon="cannon"), foe(4), ticks=860)
    assert (len(duel.all(Hit)), duel.when(MagicRestored)) == (2, [491 + 360 - 60])


def test_a_partly_used_pool_refills_at_half_the_rate_after_2_seconds_of_rest():
    duel = Duel(hero("R:211"), ticks=211 + 120)
    assert duel.magic() == 280
    assert duel.until(211 + 120 + 90).magic() == 280 + 480 / 12 * 1.5


def test_three_spells_fill_the_slots():
    spells = ["ice_shield", "mirror_clone", "steam_cloud", "fireball"]
    duel = Duel(hero(" ".join(cast(spell) for spell in spells)))
    assert (duel.spells, duel.all(Fizzle)) == (spells[:3], [Fizzle(0, "cooldown")])


def test_mode_b_needs_and_takes_all_three_slots():
    assert Duel(hero(f"{cast('ice_shield')} none:20 {cast('glacier')}")).spells == ["ice_shield"]
    assert Duel(hero(f"{cast('glacier')} none:50 {cast('ice_shield')}")).spells == ["glacier"]
