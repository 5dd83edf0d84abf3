"""Each theme's floor rule is named, warns, and can be turned against the crowd."""

import json

import pytest
from support.duel import cast
from support.elements import modded
from support.survival_harness import CATALOG, PACING, SurvivalHarness, survivor, tough
from support.survival_view_harness import STURDY, SurvivalViewHarness

from riftrune.engine.errors import BadInputError
from riftrune.modes.survival.rules.definitions import bosses_by_wave
from riftrune.modes.survival.rules.floor.definitions import FLOOR_RULES
from riftrune.modes.survival.rules.floor.state import (
    FloorRuleBegan,
    Patch,
    PatchAppeared,
    PatchSetOff,
)
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.sim import events
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import FOOTING
from riftrune.sim.spatial import flags_at

RULES = CATALOG[FLOOR_RULES]
MIRE = """
[floor_rule.mire]
attack = "contact"
every_frames = 10
distance = [3, 6]
radius = 2
warning_frames = 60
surface = "water"
"""


def under(rule, *players, **rules):
    """In that rule's theme, with a wave that has nobody left to send."""
    wave = 2 + 10 * PACING.floor_rules.index(rule)
    run = SurvivalHarness(*players, wave=wave, spawns=True, events=False, **rules)
    run.dummy(-12, 0)
    run.play(1).run.spawned = run.run.wave_size
    return run


def with_patch(rule, x, *players):
    run, known = under(rule, *players), RULES[rule]
    shape = Shape(*run.point(x, 0), known.radius, length=known.length)
    run.run.floor.patches = [Patch(rule, shape, frames_left=known.warning_frames)]
    return run


def test_each_theme_has_a_rule_of_its_own_and_the_first_is_harmless():
    assert len(set(PACING.floor_rules)) == len(bosses_by_wave(CATALOG)) + 1
    first = RULES[PACING.floor_rules[0]]
    assert not (first.harm or first.opens)


@pytest.mark.parametrize("rule", PACING.floor_rules)
def test_a_rule_is_named_once_and_its_patches_warn_before_they_act(rule):
    run, known = under(rule, tough()), RULES[rule]
    run.play_until(lambda: run.all(PatchAppeared))
    frames = run.frames_while(lambda: not run.all(events.Burst, move=known.attack))
    assert frames == pytest.approx(known.warning_frames, abs=1)
    assert run.all(FloorRuleBegan) == [FloorRuleBegan(rule)]


def test_the_first_rule_is_not_named_in_the_first_wave():
    assert SurvivalHarness(tough(), spawns=True).play(30).all(FloorRuleBegan) == []


def test_the_line_that_names_a_rule_is_shown():
    run = SurvivalViewHarness(STURDY, rules={"wave": 2})
    run.run(5)
    assert any(text.startswith("Old Faults: Earth") for text in run.texts())


def test_a_heavy_attack_turns_a_fault_into_a_chasm():
    run = with_patch("faults", 1.5, tough("none:90 B:60 none:1", weapon="blade")).play(260)
    assert run.all(events.Reacted, reaction="cave_in")
    assert not flags_at(run.world, *run.point(7, 0)) & FOOTING


def test_a_spell_sets_off_a_vent_whose_damage_is_the_players():
    run = with_patch("vents", 5, tough(cast("fireball")))
    row = run.dummy(6, 2)
    run.play(90)
    assert [event.player for event in run.all(PatchSetOff)] == [0] and run.lost(row) >= 60
    assert ("floor_rule", "vents") in [entry[:2] for entry in damage_chart(run.world, 0)]


@pytest.mark.parametrize(("script", "is_hurt"), [("", True), ("none:6 A:1", False)])
def test_a_vent_hurts_a_player_who_does_not_hop(script, is_hurt):
    run = with_patch("vents", 0.5, survivor(script))
    run.run.floor.patches[0].frames_left = 10
    assert bool(run.play(12).taken("floor_vents")) == is_hurt


def test_a_brittle_floor_breaks_behind_a_player_and_never_under_one():
    standing = under("brittle_floor", tough()).play(200)
    walking = under("brittle_floor", tough("right:200", at=(-8, 0))).play(200)
    assert walking.all(events.TileDestroyed) and not standing.all(events.TileCracked)


def test_a_maw_drags_a_walker_in():
    run = with_patch("maws", 9, tough())
    run.play(RULES["maws"].warning_frames + 50).put("spider", 9, 4)
    assert run.play(90).all(events.CrowdFell, source="floor_maws")


def test_one_more_rule_can_be_in_force_and_a_save_opens_without_it(tmp_path):
    run = under("faults", tough(), catalog=modded(tmp_path, MIRE))
    run.run.floor.extra_rules = ["mire"]
    assert run.play(30).all(FloorRuleBegan, rule="mire") and run.run.floor.patches
    loaded = SCHEMA.load(CATALOG, json.loads(json.dumps(SCHEMA.serialize(run.world))))
    assert "floor_rule.mire" in loaded.changed_ids and not loaded.world.mode.state.floor.patches


def test_a_rule_that_does_nothing_is_refused(tmp_path):
    with pytest.raises(BadInputError, match=r"floor_rule\.mire.*needs a 'surface'"):
        modded(tmp_path, MIRE.replace('surface = "water"', ""))
