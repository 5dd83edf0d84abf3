"""Duo boons: what sets one off, and what sets each apart. The survivor faces right."""

from itertools import combinations

import pytest
from support.post_scenes import PostScene
from support.survival_harness import CATALOG

from riftrune.content.mods import catalog_with
from riftrune.engine.files.schema import PlacedError
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds import duos
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.modes.survival.view.boon_text import boon_lines
from riftrune.presentation.style import plain_style
from riftrune.profile.settings import Settings
from riftrune.sim import events, terrain
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.definitions.elements import ELEMENTS
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE
from riftrune.sim.validation.world_checks import check_world

DUOS = [boon for boon in CATALOG[BOONS].values() if boon.elements]


def joined(name, rank=1, then=""):
    """Sets a duo off by a charged spell. Enemies that are put down now meet only the duo."""
    game, elements = PostScene({name: rank}), CATALOG[BOONS][name].elements
    harmless = {"ice": "ice_shield", "lightning": "lightning_strike", "light": "light_beam"}
    own = next((one for one in harmless if one in elements), "")
    if own:
        (other,) = set(elements) - {own}
        return game.release(harmless[own], charge=other, then=then)
    game.release("ice_shield", charge=elements[0]).play(20)
    return game.release("lightning_strike", charge=elements[1], then=then)


def test_each_pair_of_elements_has_one():
    pairs = sorted(sorted(boon.elements) for boon in DUOS)
    assert pairs == sorted(map(sorted, combinations(ELEMENTS, 2)))


@pytest.mark.parametrize("spells", [("fireball", "light_beam"), ("light_beam", "fireball")])
def test_a_cast_of_each_element_sets_it_off_in_either_order(spells):
    game = PostScene("phoenix").release(spells[0]).play(20)
    (awaited,) = duos.awaited(game.world, game.run.survivors[0], 0)
    assert not game.acted() and awaited == CATALOG.spells[spells[1]].element
    assert len(game.release(spells[1]).acted()) == 1


def test_a_cast_waits_only_so_long_for_the_other_element():
    game = PostScene("phoenix").release("fireball").play(duos.PAIRING_FRAMES)
    assert not game.release("light_beam").acted()


def test_a_mix_of_both_elements_sets_it_off_alone_but_not_while_it_cools_down():
    game = PostScene("chain_reaction").release("plasma_bolt")
    assert len(game.acted()) == 1
    assert len(game.play(20).release("fireball").acted()) == 1


def test_a_spell_that_causes_its_reaction_sets_it_off_alone():
    game = PostScene("hot_springs")
    terrain.set_lasting_surface(game.world, game.tile(4, 0), "ice")
    game.release("fireball").play(30)
    assert game.all(events.Reacted, reaction="melt") and len(game.acted()) == 1


def test_it_grows_with_its_rank_and_the_level_and_has_its_own_bar_in_the_chart():
    def damage(rank, level):
        game = joined("dread_thunder", rank)
        game.run.level, row = level, game.post(-2)
        party.equip(game.world, game.run, 0)
        assert damage_chart(game.play(12).world, 0)[0][:2] == ("boon", "dread_thunder")
        return game.lost(row)

    plain = damage(1, 1)
    assert damage(3, 1) > 1.25 * plain < damage(1, 11)


def test_its_state_is_checked_and_survives_a_snapshot():
    game = joined("soulfire")
    game.post(6)
    saved = game.play(5).press("").world.snapshot()
    expected = game.play(20).world.checksum()
    game.world.restore(saved)
    check_world(game.world)
    assert game.play(20).world.checksum() == expected
    game.run.survivors[0].recent_elements["wood"] = 5
    with pytest.raises(ValueError, match="wood"):
        check_world(game.world)


def test_each_card_says_how_to_set_it_off_and_what_a_rank_adds():
    tr = plain_style(1, Settings(), "en").tr
    for boon in DUOS:
        assert boon_lines(tr, CATALOG, boon, 1)[0] == ("Cast both within", "6 s")
        assert all("→" in line.value for line in boon_lines(tr, CATALOG, boon, 2))


@pytest.mark.slow
def test_a_mod_must_name_two_different_elements():
    mod = Mod("twin", (("a.toml", '[boon.twin]\nelements = ["ice", "ice"]'),))
    with pytest.raises(PlacedError, match=r"a\.toml.*elements: expected two different"):
        catalog_with((mod,))


def test_hot_springs_throw_back_on_all_sides_and_leave_water():
    game = joined("hot_springs")
    rows = [game.post(x, y) for x, y in ((4.2, 0), (-4, 1.5), (0.8, -4.2))]
    game.play(45)
    assert all(game.gap(row) > 5 for row in rows) and "water" in game.surfaces()


def test_chain_reaction_runs_along_a_row_of_deaths():
    game = joined("chain_reaction")
    for step in range(5):
        game.post(4, step, hp=5)
    apart = game.post(4, -4.5, hp=5)
    assert game.play(50).enemies() == [apart]


def test_volcano_finds_foes_around_it_and_leaves_flames():
    game = joined("volcano")
    near, far = game.post(8, 2), game.post(-6)
    assert game.play(10).hurt(near, far) == [True, False] and "flames" in game.surfaces()


def test_soulfire_hunts_a_foe_who_is_not_in_its_way():
    game = joined("soulfire")
    row = game.post(4, 6)
    assert game.play(100).has(row, "burn")


def test_phoenix_heals_and_strikes_on_its_way_back_to_where_the_player_went():
    game = joined("phoenix", then="none:24 down:40")
    game.body().hp -= 50 * ONE
    row = game.post(6, 3.8)
    assert not game.play(50).lost(row) and game.lost() < 50
    assert game.play(45).lost(row)


def test_superconductor_sweeps_as_the_player_runs():
    game = joined("superconductor", then="none:30 down:45")
    row = game.post(3, 2)
    assert not game.play(25).lost(row) and game.play(50).lost(row)


def test_avalanche_carries_a_foe_along_and_grows():
    game = joined("avalanche")
    carried, wide = game.post(3), game.post(11, 2)
    game.play(95)
    assert game.at(carried)[0] > 8 and game.lost(wide)


def test_cold_wake_freezes_where_the_player_runs():
    game = joined("cold_wake", then="none:14 down:70")
    row = game.post(1.2, 5)
    game.play_until(lambda: game.has(row, "freeze"), 90)
    assert game.at()[1] > 3


def test_kaleidoscope_reaches_all_round_its_crystal():
    game = joined("kaleidoscope")
    rows = [game.post(4, 3), game.post(4, -3), game.post(7), game.post(1.5, 1.5)]
    assert not all(game.play(2).hurt(*rows)) and all(game.play(62).hurt(*rows))


def test_magnetite_circles_the_player_and_stops_shots():
    game = joined("magnetite")
    row = game.post(-3, 1)
    for y in range(-4, 5):
        game.put("archer", 7, y, hp=10_000)
    game.play(150)
    assert game.gap(row) > 4
    assert len(game.taken("arrow")) < len(game.all(events.Released, player=NOBODY))


def test_dread_thunder_terrifies():
    game = joined("dread_thunder")
    near, far = game.post(-4), game.post(-8)
    game.play(30)
    assert game.has(near, "terror") and not game.has(far, "terror")


def test_judgement_picks_the_strongest():
    game = joined("judgement")
    weak, strong = game.post(-2, hp=500), game.post(0, 6)
    assert game.play(60).hurt(weak, strong) == [False, True]


def test_maw_swallows_those_beside_its_pit():
    game = joined("maw")
    game.post(5, 2.5), game.post(7.5, -1)
    assert game.play(90).fallen() == 2 and not game.is_hole(0, 0)


def test_geodes_wait_and_each_bursts_once():
    game = joined("geodes").play(90)
    waiting, row = len(game.world.state.zones), game.post(3.5)
    assert game.play(21).lost(row) and len(game.world.state.zones) == waiting - 1


def test_twilight_slays_only_the_badly_hurt():
    game = joined("twilight")
    hurt, whole = game.post(-2), game.post(-3)
    game.body(hurt).hp = game.body(hurt).max_hp // 4
    assert game.play(5).enemies() == [whole]
