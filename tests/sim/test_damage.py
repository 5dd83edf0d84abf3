"""One damage rule serves fighters and the crowd."""

import pytest
from support.fray import Fray, tough

from riftrune.content.mods import catalog_with
from riftrune.sim.combat import health, hits, statuses
from riftrune.sim.combat.attack import Attack
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.kernels.damage import MOST_DAMAGE
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE

PUSHER, BURNER, FIGHTER = range(3)


@pytest.fixture(params=["fighter", "crowd"])
def scene(request):
    """Makes a fight whose victim has a status with the given modifier of `damage_taken`."""

    def make(modifier="points = 0"):
        modifiers = f'[{{ stats = ["damage_taken"], {modifier} }}]'
        text = f"[status.marked]\nframes = 600\nmodifiers = {modifiers}"
        players = tough(at=(-3, 0)), tough(at=(-3, 2)), tough(at=(-3, -2))
        fray = Fray(*players, catalog=catalog_with((Mod("m", (("a.toml", text),)),)))
        victim = FIGHTER if request.param == "fighter" else fray.dummy(3)
        statuses.apply(fray.world, victim, "marked")
        return fray.play(1), victim

    return make


def strike(fray, victim, damage):
    use = MoveInstance(PUSHER, fray.world.catalog.move_number["contact"], 0, 0, ONE, 0, 0)
    hit = HitDef(damage=damage * ONE, staggers=False)
    hits.strike(fray.world, Attack(use, hit, (0, 0), ranged=True), victim)


@pytest.mark.parametrize(
    ("modifier", "lost"),
    [("points = 50", 15), ("flat = -2", 8), ("flat = 2, mult = 0.5", 6), ("flat = -20", 0)],
)
def test_damage_taken_follows_the_stat_formula(scene, modifier, lost):
    fray, victim = scene(modifier)
    strike(fray, victim, 10)
    assert fray.lost(victim) == lost


def test_a_shield_is_lost_before_health(scene):
    fray, victim = scene()
    fray.body(victim).shield = 4 * ONE
    strike(fray, victim, 10)
    assert (fray.body(victim).shield, fray.lost(victim)) == (0, 6)


def test_negative_damage_does_nothing(scene):
    fray, victim = scene()
    strike(fray, victim, -10)
    assert (fray.body(victim).shield, fray.lost(victim)) == (0, 0)


def test_burning_leaves_the_credit_with_the_player_who_just_hit(scene):
    fray, victim = scene()
    statuses.apply(fray.world, victim, "burn", BURNER)
    strike(fray, victim, 10)
    assert fray.play(PULSE_FRAMES + 1).lost(victim) > 10
    assert fray.body(victim).attacker == PUSHER


def test_huge_damage_kills_without_overflowing(scene):
    fray, victim = scene("mult = 10")
    assert health.apply_damage(fray.world, victim, 10**30, PUSHER) == MOST_DAMAGE
    assert fray.body(victim).hp == 0
