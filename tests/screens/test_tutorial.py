import pytest
from support import input_scripts
from support.couch import couch_in

from riftrune.modes.tutorial.rules.lessons import LESSONS, PUPIL, TASKS
from riftrune.sim import terrain
from riftrune.sim.buttons import LEFT, RIGHT, START, B, R
from riftrune.sim.rows import ALIVE
from riftrune.sim.spatial import tile_at


def skip_to(couch, lesson):
    screen = couch.game.top
    while screen.tutorial.task.lesson < lesson:
        couch.tap(START)
        couch.choose("tutorial.skip_lesson")
    return screen


def test_there_are_nine_lessons():
    assert sorted({task.lesson for task in TASKS}) == list(range(1, 10))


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
        assert "6/9" in couch.texts()


def test_it_can_be_skipped_and_is_then_no_longer_advertised(tmp_path):
    with couch_in(tmp_path) as couch:
        assert "new" in couch.texts()
        couch.choose("main.tutorial")
        couch.tap(START)
        couch.choose("tutorial.skip")
        assert couch.screen == "CouchLobby"
    with couch_in(tmp_path) as couch:
        assert "new" not in couch.texts()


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
    skip_to(couch, 9)
    couch.play(input_scripts.finish_tutorial(couch.game))
    assert not couch.game.home.progress.marks("earned")
