import pytest
from support import input_scripts
from support.couch import couch_in

from riftrune.modes.tutorial.rules.lessons import DUMMY, LESSONS, PUPIL, TASKS
from riftrune.modes.tutorial.rules.mode import RETRY_FRAMES
from riftrune.sim import terrain
from riftrune.sim.buttons import LEFT, RIGHT, START, UP, B, R
from riftrune.sim.elements.surfaces import surface_at
from riftrune.sim.rows import ALIVE
from riftrune.sim.spatial import tile_at


def skip_to(couch, lesson):
    screen = couch.game.top
    while screen.tutorial.task.lesson < lesson:
        couch.tap(START)
        couch.choose("tutorial.skip_lesson")
    return screen


def lesson_of(task_id):
    return next(task.lesson for task in TASKS if task.id == task_id)


def play_until(couch, task_id):
    screen = couch.game.top
    while screen.tutorial.task.id != task_id:
        assert screen.world.state.tick < 6000, f"stuck at {screen.tutorial.task.id}"
        couch.play(input_scripts.do_task(screen))


def at_task(couch, task_id):
    couch.choose("main.tutorial")
    screen = skip_to(couch, lesson_of(task_id))
    play_until(couch, task_id)
    return screen


def test_the_lessons_are_numbered_without_a_gap():
    assert sorted({task.lesson for task in TASKS}) == list(range(1, LESSONS + 1))


@pytest.mark.slow
def test_a_pad_plays_it_through_with_no_second_try(couch):
    couch.choose("main.tutorial")
    tutorial, seen, failures = couch.game.top.tutorial, set(), []
    couch.companions.append(lambda: tutorial.has_failed and failures.append(tutorial.task.id))
    couch.play(input_scripts.finish_tutorial(couch.game, seen))
    assert seen == {task.id for task in TASKS}
    assert set(failures) <= {"fight"}
    assert couch.game.home.progress.marks("tutorial") == {"finished"}


@pytest.mark.slow
def test_the_dummy_follows_onto_the_ice_which_waits_and_falls_when_it_melts(couch):
    screen = at_task(couch, "melt")
    world, dummy = screen.world, screen.world.bodies.at[DUMMY]
    couch.tick(500)
    assert surface_at(world, dummy.x, dummy.y).is_bridge
    couch.play(input_scripts.cast(world, "fireball"))
    assert screen.tutorial.is_task_done and "SINK" in couch.texts()
    couch.tick(90)
    assert not dummy.traits & ALIVE
    assert couch.game.home.progress.count("reactions.sink") == 1


@pytest.mark.slow
@pytest.mark.parametrize("task", ["bridge", "melt"])
def test_a_wasted_charge_or_bridge_begins_the_lesson_again(couch, task):
    screen = at_task(couch, task)
    couch.play(input_scripts.cast(screen.world, "ice_shield" if task == "bridge" else "light_beam"))
    if task == "melt":
        couch.play(input_scripts.hold(UP, 30))
        couch.play(input_scripts.hold(RIGHT, 40))
    couch.play(input_scripts.wait_for(lambda: screen.tutorial.has_failed, 200))
    assert "Once more" in couch.texts()
    couch.tick(RETRY_FRAMES)
    assert screen.tutorial.task.id == "charge"
    play_until(couch, "fight")


def test_a_second_foe_who_is_gone_comes_back(couch):
    screen = at_task(couch, "switch")
    screen.world.dying.append(DUMMY + 1)
    couch.play(input_scripts.wait_for(lambda: screen.tutorial.has_failed, 20))
    play_until(couch, "attack")


def test_a_special_that_hits_nobody_counts_too(couch):
    screen = at_task(couch, "special")
    screen.world.state.fighters[PUPIL].weapon = "shield_arm"
    play_until(couch, "motion")


def test_a_pupil_who_misses_the_moment_at_the_edge_gets_another(couch):
    screen = at_task(couch, "get_back")
    couch.play(input_scripts.hold(RIGHT, 40))
    assert "GET BACK" in couch.texts()
    couch.play(input_scripts.wait_for(lambda: screen.tutorial.has_failed, 200))
    couch.tick(RETRY_FRAMES)
    assert screen.tutorial.task.id == "get_back"
    play_until(couch, "charge")


def test_a_spell_that_follows_no_hit_is_no_cancel(couch):
    screen = at_task(couch, "cancel")
    couch.play(input_scripts.cast(screen.world, "fireball"))
    assert not screen.tutorial.is_task_done
    play_until(couch, "burst")


@pytest.mark.parametrize("lesson", range(1, LESSONS + 1))
def test_doing_nothing_finishes_no_lesson(couch, lesson):
    couch.choose("main.tutorial")
    screen = skip_to(couch, lesson)
    couch.tick(400)
    assert screen.tutorial.task.lesson == lesson


def test_it_goes_on_where_the_player_stopped(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.tutorial")
        skip_to(couch, 6)
    with couch_in(tmp_path) as couch:
        couch.choose("main.tutorial")
        assert f"6/{LESSONS}" in couch.texts()


def test_it_can_be_skipped_and_is_then_no_longer_advertised(tmp_path):
    with couch_in(tmp_path) as couch:
        assert "New here?" in couch.texts()
        couch.choose("main.tutorial")
        couch.tap(START)
        couch.choose("tutorial.skip")
        assert couch.screen == "CouchLobby"
    with couch_in(tmp_path) as couch:
        assert "New here?" not in couch.texts()


def test_a_pupil_who_falls_tries_the_same_task_again(couch):
    couch.choose("main.tutorial")
    screen = skip_to(couch, 5)
    world, body = screen.world, screen.world.bodies.at[PUPIL]
    for offset in range(-6, 1):
        for row in (-1, 0, 1):
            terrain.break_ground(
                world, tile_at(world, body.x, body.y) + offset + row * world.width, -1
            )
    couch.tick(100)
    couch.play(input_scripts.hold(LEFT, 40))
    couch.play(input_scripts.wait_for(lambda: screen.tutorial.has_failed, 100))
    assert not body.traits & ALIVE
    couch.tick(200)
    assert body.traits & ALIVE
    assert screen.tutorial.task.id == "basic_spell"


def test_with_combo_assist_it_teaches_one_direction(couch):
    couch.game.services.change_settings(combo_assist=True)
    couch.choose("main.tutorial")
    screen = skip_to(couch, 4)
    assert "roll" not in couch.texts()
    couch.play([*[R] * 14, *[R | RIGHT] * 3, *[R | RIGHT | B] * 2, *[0] * 8])
    assert screen.tutorial.is_task_done


def test_the_tutorial_earns_no_achievements(couch):
    couch.choose("main.tutorial")
    skip_to(couch, LESSONS)
    couch.play(input_scripts.finish_tutorial(couch.game))
    assert not couch.game.home.progress.marks("earned")
