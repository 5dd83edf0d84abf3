"""One damage rule serves fighters and the crowd."""

import pytest
from support.survival_harness import SurvivalHarness, tough

from riftrune.content.mods import catalog_with
from riftrune.sim.combat import health, hits, statuses
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.kernels.damage import MOST_DAMAGE
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE
from riftrune.sim.world import Attack

PUSHER, BURNER, FIGHTER = range(3)


@pytest.fixture(params=["fighter", "crowd"])
def scene(request):
    """Makes a fight whose victim has a status with the given modifier of `damage_taken`."""

    def make(modifier="points = 0"):
        modifiers = f'[{{ stats = ["damage_taken"], {modifier} }}]'
        text = f"[status.marked]\nframes = 600\nmodifiers = {modifiers}"
        players = tough(at=(-3, 0)), tough(at=(-3, 2)), tough(at=(-3, -2))
        game = SurvivalHarness(*players, catalog=catalog_with((Mod("m", (("a.toml", text),)),)))
        victim = FIGHTER if request.param == "fighter" else game.dummy(3)
        statuses.apply(game.world, victim, "marked")
        return game.play(1), victim

    return make


def strike(game, victim, damage):
    use = MoveInstance(PUSHER, game.world.catalog.move_number["contact"], 0, 0, ONE, 0, 0)
    hit = HitDef(damage=damage * ONE, staggers=False)
    hits.strike(game.world, Attack(use, hit, (0, 0), ranged=True), victim)


@pytest.mark.parametrize(
    ("modifier", "lost"),
    [("points = 50", 15), ("flat = -2", 8), ("flat = 2, mult = 0.5", 6), ("flat = -20", 0)],
)
def test_damage_taken_follows_the_stat_formula(scene, modifier, lost):
    game, victim = scene(modifier)
    strike(game, victim, 10)
    assert game.lost(victim) == lost


def test_a_shield_is_lost_before_health(scene):
    game, victim = scene()
    game.body(victim).shield = 4 * ONE
    strike(game, victim, 10)
    assert (game.body(victim).shield, game.lost(victim)) == (0, 6)


def test_negative_damage_does_nothing(scene):
    game, victim = scene()
    strike(game, victim, -10)
    assert (game.body(victim).shield, game.lost(victim)) == (0, 0)


def test_burning_leaves_the_credit_with_the_player_who_just_hit(scene):
    game, victim = scene()
    statuses.apply(game.world, victim, "burn", BURNER)
    strike(game, victim, 10)
    assert game.play(PULSE_FRAMES + 1).lost(victim) > 10
    assert game.body(victim).attacker == PUSHER


def test_huge_damage_kills_without_overflowing(scene):
    game, victim = scene("mult = 10")
    assert health.apply_damage(game.world, victim, 10**30, PUSHER) == MOST_DAMAGE
    assert game.body(victim).hp == 0
