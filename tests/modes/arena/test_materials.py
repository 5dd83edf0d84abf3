"""What tiles and rounds give to craft with."""

from itertools import pairwise

import pytest
from support.duel import Duel, cast, foe, hero, timed

from riftrune.modes.arena.rules import materials
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.sim.events import TileDestroyed


def price_of_blade(duel):
    return sum(node.cost for node in duel.world.catalog.weapons["blade"].nodes)


def test_one_cast_gives_3_materials_however_many_tiles_it_breaks():
    duel = Duel(hero(cast("meteor")), ticks=220)
    assert (len(duel.all(TileDestroyed)) > 20, duel.fighter().materials) == (True, 3)


def test_tiles_give_less_than_a_whole_weapon_in_a_round_however_long():
    casts = (f"{way}:1 {cast('meteor')}" for way in ("right", "down", "down+right", "up+right"))
    script = timed(*(part for n, one in enumerate(casts) for part in (1 + 540 * n, one)))
    duel = Duel(hero(script), ticks=1795)
    fell = duel.when(TileDestroyed, player=0)
    gaps = sum(b - a > materials.CAST_GAP_FRAMES for a, b in pairwise(fell))
    assert gaps >= 3
    assert duel.fighter().materials == 9 < price_of_blade(duel)


@pytest.mark.parametrize("best_of", [3, 5, 7])
def test_the_loser_gets_more_and_both_can_afford_a_whole_weapon_for_the_deciding_round(best_of):
    # A round takes 6 frames of play and 2 s to end. Both close the panel at once.
    scripts, tick = ([], []), 1
    for number in range(best_of - 1):
        scripts[number % 2].extend((tick, "B:1"))
        for script in scripts:
            script.extend((tick + 170, "A:1"))
        tick += 171
    players = hero(timed(*scripts[0]), hp=1), foe(1.5, timed(*scripts[1]), hp=1)
    duel = Duel(*players, ticks=10, best_of=best_of)
    assert 0 < duel.fighter(0).materials < duel.fighter(1).materials < price_of_blade(duel)
    duel.until(tick)
    assert duel.all(RoundBegan)[-1].round == best_of
    assert min(duel.fighter(player).materials for player in (0, 1)) >= price_of_blade(duel)
