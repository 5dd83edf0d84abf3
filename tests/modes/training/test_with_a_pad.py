"""Each feature of the lab, reached with the twelve buttons."""

from copy import copy

import pytest
from support import input_scripts
from support.couch import couch_in, quick_start
from support.lab_tour import chord, open_tab, step, turn

from riftrune.bots.levels import BOT_PROFILES
from riftrune.modes.training.rules.mode import DUMMY, PUPIL, REFILL_FRAMES
from riftrune.modes.training.screens.screen import SUCCESS_TICKS
from riftrune.modes.training.screens.sessions import RECORDING_FRAMES
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, L, R, X, Y
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.units import ONE


def place(lab, player):
    body = lab.world.bodies.at[player]
    return body.x, body.y


def cast(couch, spell):
    couch.play(input_scripts.cast(couch.game.top.world, spell))


def walk_up(couch, lab):
    while input_scripts.gap(lab.world, PUPIL, DUMMY) > 1.1:
        couch.play(input_scripts.approach(lab.world, 1.1))


def test_history_and_verdict_are_on_the_screen(couch, lab):
    couch.play([R] * 12 + [R | DOWN] * 4 + [R] * 23 + [R | RIGHT | B] * 5 + [0])
    assert list(lab.session.coach.history)[1:4] == [(R | RIGHT | B, 5), (R, 23), (R | DOWN, 4)]
    assert "Fireball ↓ →: 3 frames too slow." in couch.texts()
    assert " 23 " in couch.texts()
    turn(couch, "display", "history", RIGHT)
    assert " 23 " not in couch.texts()


def test_a_hit_shows_its_frame_data_and_damage(couch, lab):
    walk_up(couch, lab)
    couch.tap(B)
    couch.tick(40)
    light, meter = lab.world.catalog.weapons["blade"].light, lab.session.meter
    dummy, own = lab.world.bodies.at[DUMMY], [own for own, _ in meter.strip]
    assert meter.damage == dummy.max_hp - dummy.hp > 0
    assert own.count("startup") == light.startup_frames
    assert own.count("recovery") == light.recovery_frames
    shown = f"Start-up {light.startup_frames} Recovery {light.recovery_frames} Advantage"
    assert f"{shown} {meter.advantage:+} Damage" in couch.texts()
    turn(couch, "display", "meter", RIGHT)
    assert "Advantage" not in couch.texts()


def test_a_combo_is_what_the_dummy_could_not_escape(couch, lab):
    meter = lab.session.meter
    walk_up(couch, lab)
    cast(couch, "glacier")
    first = meter.damage
    couch.tick(16)
    couch.tap(B)
    couch.tick(12)
    assert (meter.combo_hits, meter.combo_damage) == (2, first + meter.damage)
    couch.tick(90)
    walk_up(couch, lab)
    couch.tap(B)
    couch.tick(12)
    assert (meter.combo_hits, meter.combo_damage) == (1, meter.damage)
    assert meter.best_damage > first


def test_hit_boxes_are_drawn_on_request(couch, lab):
    walk_up(couch, lab)
    couch.tap(B)
    couch.play(input_scripts.wait_for(lambda: lab.session.meter.boxes))
    step(couch)
    without = len(couch.game.frame().overlay)
    turn(couch, "display", "boxes", RIGHT)
    assert len(couch.game.frame().overlay) >= without + 3  # two bodies and the swing


def test_a_spell_can_be_entered_one_frame_at_a_time(couch, lab):
    step(couch)
    tick = lab.world.state.tick
    couch.tick(20)
    assert lab.world.state.tick == tick
    for bits in [R] * 12 + [R | DOWN] * 4 + [R | RIGHT | B]:
        step(couch, bits)
    assert lab.world.state.tick == tick + 17
    assert "Fireball: perfect, with 4 frames to spare." in couch.texts()
    couch.play([SELECT] + [SELECT | X] * 60 + [0])
    assert tick + 20 < lab.world.state.tick < tick + 30
    chord(couch, Y)
    assert not lab.is_frozen


def test_a_shoulder_stays_down_through_a_shortcut(couch, lab):
    couch.play(
        [R] * 12
        + [R | SELECT, R | SELECT | X, R, R | SELECT, R | SELECT | Y]
        + [R | SELECT] * 5
        + [R]
    )
    assert (lab.is_frozen, lab.world.state.fighters[PUPIL].input_state.mode) == (False, "R")


def test_a_position_is_saved_and_restored_exactly(couch, lab):
    start = place(lab, PUPIL)
    couch.play([UP] * 20)
    couch.tap(SELECT)
    assert place(lab, PUPIL) == start
    couch.play([R] * 12 + [R | DOWN] * 3 + [R | RIGHT | B] * 10)
    step(couch)
    assert lab.world.state.shot_count
    saved = lab.world.checksum()
    chord(couch, DOWN)
    for restore in (lambda: couch.tap(SELECT), lambda: turn(couch, "lab", "reset", B)):
        step(couch)
        assert lab.world.checksum() != saved
        restore()
        assert lab.world.checksum() == saved


def test_the_dodging_dummy_escapes_what_the_standing_one_takes(couch, lab):
    for is_hit in (True, False):
        for spell in ("fireball", "light_beam", "meteor"):
            couch.tap(SELECT)
            cast(couch, spell)
            assert (lab.world.bodies.at[DUMMY].hurt_tick > 0) == is_hit, spell
        turn(couch, "dummy", "dummy", RIGHT)


def test_the_dummy_fights_at_each_level_and_nothing_is_earned(couch, lab):
    turn(couch, "dummy", "dummy", RIGHT)
    for level in BOT_PROFILES:
        turn(couch, "dummy", "dummy", RIGHT)
        assert lab.session.options["dummy"] == level
        couch.tap(SELECT)
        couch.play(input_scripts.wait_for(lambda: lab.world.bodies.at[PUPIL].hurt_tick > 0))
    couch.tap(SELECT)
    cast(couch, "earth_stomp")
    couch.game.home.save()
    record = couch.game.home.progress._saved
    assert (record.counters, record.marks, record.peaks) == ({}, {}, {})
    assert not list(couch.folder.glob("replays/*"))


def test_the_dummy_plays_back_what_was_recorded_for_it(couch, lab):
    start = place(lab, PUPIL), place(lab, DUMMY)
    chord(couch, UP)
    couch.play([UP] * 10)
    cast(couch, "fireball")
    went = place(lab, DUMMY)
    assert went != start[1]
    assert lab.world.bodies.at[PUPIL].hurt_tick > 0
    chord(couch, UP)
    assert (place(lab, PUPIL), lab.world.bodies.at[PUPIL].hurt_tick < 0) == (start[0], True)
    couch.tick(len(lab.practice.recording) - 4)
    assert (place(lab, DUMMY), lab.world.bodies.at[PUPIL].hurt_tick > 0) == (went, True)
    turn(couch, "dummy", "record", B)
    couch.tick(RECORDING_FRAMES)
    assert (len(lab.practice.recording), lab.practice.is_recording) == (RECORDING_FRAMES, False)


def test_magic_cooldowns_and_materials_can_be_lifted(couch, lab):
    def fighter():
        return lab.world.state.fighters[PUPIL]

    cast(couch, "ice_shield")
    assert (fighter().magic, fighter().slots[0].frames_left > 0) == (FULL_MAGIC, True)
    for row in ("magic", "no_cooldowns"):
        turn(couch, "rules", row, RIGHT)
    cast(couch, "ice_shield")
    assert (fighter().magic < FULL_MAGIC, fighter().slots[0].frames_left) == (True, 0)
    couch.play([X] * 35)
    couch.tap(B, B, B, A)
    assert fighter().nodes == {"blade": len(lab.world.catalog.weapons["blade"].nodes)}
    turn(couch, "rules", "materials", RIGHT)
    couch.tap(SELECT)
    assert fighter().materials == 0


def test_with_endless_health_no_blow_kills(couch, lab):
    dummy = lab.world.bodies.at[DUMMY]
    dummy.hp = ONE
    cast(couch, "plasma_bolt")
    assert dummy.hp == ONE
    couch.tick(REFILL_FRAMES)
    assert dummy.hp == dummy.max_hp
    turn(couch, "rules", "health", RIGHT)
    dummy.hp = ONE
    cast(couch, "fireball")
    assert not dummy.traits & ALIVE


def test_the_floor_is_mended_under_the_fighters(couch, lab):
    flags = lab.world.tiles.array["flags"]
    whole = flags.tolist()
    cast(couch, "earth_stomp")
    stood = place(lab, PUPIL)
    assert flags.tolist() != whole
    turn(couch, "lab", "floor", B)
    assert (flags.tolist(), place(lab, PUPIL)) == (whole, stood)


@pytest.mark.parametrize("delay", [0, 3, 8])
def test_online_delay_holds_the_buttons_back_by_so_many_frames(couch, lab, delay):
    turn(couch, "rules", "delay", *[RIGHT] * delay)
    start = place(lab, PUPIL)
    couch.play([UP] * delay)
    assert place(lab, PUPIL) == start
    couch.play([UP])
    assert place(lab, PUPIL) != start


def test_choices_and_trials_are_remembered(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.training")
        turn(couch, "rules", "weapon", RIGHT)
        turn(couch, "dummy", "dummy_weapon", LEFT)
        assert [each.weapon for each in couch.game.top.world.state.fighters] == [
            "staff",
            "shield_arm",
        ]
        turn(couch, "rules", "arena", RIGHT)
        open_tab(couch, "trials")
        couch.tap(DOWN, B)
        cast(couch, "fireball")
    with couch_in(tmp_path) as couch:
        couch.choose("main.training")
        state = couch.game.top.world.state
        assert (state.fighters[PUPIL].weapon, state.floors[0].layout) == ("staff", "rift_canyon")
        open_tab(couch, "trials")
        assert "1 of 18 trials cleared, 1 of them" in couch.texts()
        quick_start(couch.game, "training", arena="void_ring")
        assert couch.game.top.world.state.floors[0].layout == "void_ring"


def test_a_trial_is_shown_then_cleared_then_perfected(couch, lab):
    open_tab(couch, "trials")
    couch.tap(DOWN, X)
    couch.play(input_scripts.wait_for(lambda: not lab.practice.is_demonstrating))
    assert (lab.session.meter.damage > 0, lab.rank_of("fireball")) == (True, 0)
    cast(couch, "plasma_bolt")
    assert lab.rank_of("fireball") == 0
    couch.tap(SELECT)
    couch.play([R] * 12 + [R | DOWN] * 10 + [R | RIGHT | B] * 3 + [0] * 40)
    assert lab.rank_of("fireball") == 1
    couch.tick(SUCCESS_TICKS)
    cast(couch, "fireball")
    assert lab.rank_of("fireball") == 2
    chord(couch, R)
    cast(couch, "ice_shield")
    assert lab.rank_of("ice_shield") == 2
    chord(couch, L)
    chord(couch, B)
    assert (lab.practice.trial.spell.id, lab.practice.is_demonstrating) == ("fireball", True)
    couch.tap(START, UP, B)
    assert lab.practice.trial is None


def test_the_lab_carries_on_with_another_catalog(couch, lab):
    cast(couch, "fireball")
    stood, catalog = place(lab, PUPIL), copy(lab.world.catalog)
    lab.use_catalog(catalog)
    assert (lab.world.catalog, place(lab, PUPIL)) == (catalog, stood)
    turn(couch, "rules", "arena", RIGHT)
    open_tab(couch, "trials")
    couch.tap(DOWN, B, START)
    smaller = copy(catalog)
    smaller.spells = {"meteor": catalog.spells["meteor"]}
    smaller.arenas = {"void_ring": catalog.arenas["void_ring"]}
    lab.use_catalog(smaller)
    assert "Meteor" in couch.texts()
    couch.tap(START)
    assert (lab.practice.trial, lab.world.state.floors[0].layout) == (None, "void_ring")


def test_y_charges_an_element_and_leaves_time_running(couch, lab):
    couch.tap(Y)
    assert (lab.is_frozen, bool(lab.world.state.fighters[PUPIL].charge)) == (False, True)


def test_a_combo_is_shown_and_then_cleared_only_by_a_true_string(couch, lab):
    open_tab(couch, "combos")
    couch.tap(DOWN, DOWN, X)
    trial, fireball = lab.practice.trial, [R] * 3 + [R | DOWN] * 5 + [R | RIGHT] * 4 + [R | B] * 3
    assert (trial.combo.moves, "Light hit" in couch.texts()) == (("light", "fireball"), True)
    couch.play(input_scripts.wait_for(lambda: not lab.practice.is_demonstrating))
    assert (lab.session.meter.combo_hits, lab.rank_of(trial.id)) == (2, 0)
    couch.play([B] * 3 + [0] * 30 + fireball + [0] * 30)
    assert lab.rank_of(trial.id) == 0
    couch.tap(SELECT)
    couch.play([B] * 3 + [0] * 4 + fireball + [0] * 30)
    assert lab.rank_of(trial.id) == 1
    chord(couch, R)
    assert lab.practice.trial == lab.practice.combos[1]
    turn(couch, "combos", "weapon", RIGHT)
    assert (lab.practice.trial, lab.practice.combos[0].weapon) == (None, "staff")
