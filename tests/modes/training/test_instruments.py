"""Frame data, trials and the lab's own rules, without a screen."""

from copy import copy

import pytest
from msgspec.structs import replace

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules.collapse import CALM_FRAMES
from riftrune.modes.training.rules import trials
from riftrune.modes.training.rules.meter import Meter
from riftrune.modes.training.rules.mode import DUMMY, PUPIL, RETURN_FRAMES, is_safe_ground, new_lab
from riftrune.sim import events, spatial
from riftrune.sim.buttons import RT, B
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import step

CATALOG = built_in_catalog()


def until_hit(world, held):
    meter = Meter(PUPIL)
    for bits in held:
        happened = step(world, [bits, 0])
        meter.after(world)
        if any(isinstance(event, events.Hit) for event in happened):
            return meter
    raise AssertionError("nothing hit")


def frames_until_swing(world, player):
    """Holding a request all the time, as the buffer would."""
    start = world.snapshot()
    for frame in range(1, 200):
        fighter = world.state.fighters[player]
        fighter.weapon_cooldown = fighter.input_state.bits = 0
        happened = step(world, [RT * (seat == player) for seat in (PUPIL, DUMMY)])
        if any(isinstance(event, events.Swing) for event in happened):
            world.restore(start)
            return frame
    raise AssertionError("never free")


@pytest.mark.parametrize("name", [*CATALOG.weapons, "fireball", "lightning_strike", "glacier"])
def test_advantage_is_how_much_sooner_the_attacker_really_swings(name):
    if spell := CATALOG.spells.get(name):
        world = trials.trial_of(CATALOG, spell).new_world(CATALOG, ["blade"] * 2)
        meter = until_hit(world, trials.demonstration(spell))
    else:
        world = new_lab(CATALOG, "crucible", [name, "blade"], TILE)
        meter = until_hit(world, [B] + [0] * 60)
    assert meter.advantage == frames_until_swing(world, DUMMY) - frames_until_swing(world, PUPIL)


@pytest.mark.parametrize("is_assisted", [False, True])
def test_the_demonstration_clears_every_trial(is_assisted):
    for spell in CATALOG.spells.values():
        trial = trials.trial_of(CATALOG, spell)
        world = trial.new_world(CATALOG, ["blade"] * 2)
        held = trials.demonstration(spell, spell.assist_direction * is_assisted)
        happened = [event for bits in held for event in step(world, [bits, 0])]
        assert events.Cast(PUPIL, spell.id, not is_assisted) in happened
        assert any(map(trial.is_met_by, happened))
        assert trial.must_hit == any(effect.hit_def for effect in spell.effects), spell.id


@pytest.mark.parametrize("motion", ["↑↑", "↑←↓→", "← ↑"])
def test_a_new_spell_gets_a_trial_even_if_its_range_is_misleading(motion):
    catalog = copy(CATALOG)
    spell = replace(CATALOG.spells["earth_stomp"], motion=motion, bot_range=(9 * TILE, 20 * TILE))
    catalog.spells, catalog.spells_of_mode = {spell.id: spell}, {"R": [spell], "L": [], "B": []}
    trial = trials.trial_of(catalog, spell)
    assert trial.must_hit
    assert trial.distance < 4 * TILE


@pytest.mark.parametrize("arena", CATALOG.arenas)
def test_the_two_begin_in_sight_of_each_other_on_sound_ground(arena):
    world = new_lab(CATALOG, arena, ["blade"] * 2)
    pupil, dummy = world.bodies.at[PUPIL], world.bodies.at[DUMMY]
    assert (dummy.x - pupil.x, dummy.y - pupil.y) == (4 * TILE, 0)
    assert spatial.can_see(world, pupil, dummy)
    assert all(is_safe_ground(world, (body.x, body.y)) for body in (pupil, dummy))


def test_the_dead_come_back_and_nothing_ends_or_collapses():
    world = new_lab(CATALOG, "crucible", ["blade"] * 2, TILE)
    dummy, floor = world.bodies.at[DUMMY], world.tiles.words.tobytes()
    dummy.hp = ONE
    until_hit(world, [B] + [0] * 60)
    assert not dummy.traits & ALIVE
    for _ in range(RETURN_FRAMES + CALM_FRAMES + 300):
        step(world, [0, 0])
    assert dummy.hp == dummy.max_hp
    assert (world.mode.state.phase, world.tiles.words.tobytes()) == ("combat", floor)
