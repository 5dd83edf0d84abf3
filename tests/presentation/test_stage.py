"""The stage only watches, and shows each spell, danger and blow in its own way."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from support.duel import cast, foe, hero, motion
from support.masher import mashed_match
from support.staging import Scene, pixels, pixels_apart

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Camera, Frame, Pane
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects import particles
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.one_shots import ONE_SHOT_CAPACITY, OneShots
from riftrune.presentation.palette import ELEMENTS
from riftrune.sim import events
from riftrune.sim.devices.plan import plan_of
from riftrune.sim.units import PX

CATALOG = built_in_catalog()


@pytest.mark.slow
@pytest.mark.parametrize("arena", CATALOG.plain_arenas)
def test_any_fight_is_drawn_with_sound_numbers_and_stays_as_it_was(arena):
    scene, unwatched = Scene(session=mashed_match(arena)), mashed_match(arena)
    for tick in range(500):
        unwatched.tick()
        shapes = scene.run().shapes(between=tick % 3 / 2)
        assert np.abs(shapes).max() < 5000
    assert scene.world.checksum() == unwatched.world.checksum()


@pytest.mark.parametrize("arena", [one.id for one in CATALOG.arenas.values() if one.legend])
def test_devices_and_lasting_surfaces_are_drawn_all_through_their_cycles(arena):
    scene = Scene(session=mashed_match(arena)).run()
    pictures = []
    for frames in range(1, 720, 45):
        scene.world.state.device_frames = frames
        pictures.append(scene.shapes())
        assert np.abs(pictures[-1]).max() < 5000
    has_cycle = plan_of(scene.world).cyclic
    assert len({picture.tobytes() for picture in pictures}) > bool(has_cycle)


def test_the_picture_does_not_depend_on_how_often_it_was_painted():
    painted, unpainted = (Scene(session=mashed_match("crucible")) for _ in range(2))
    for _ in range(200):
        painted.run().shapes(0.3)
    assert np.array_equal(painted.shapes(), unpainted.run(200).shapes())


def test_a_walker_is_drawn_between_ticks():
    scene = Scene(hero("right:60")).run(10)
    before = scene.world.bodies.at[0].x / PX
    after = scene.run().world.bodies.at[0].x / PX
    drawn = [scene.stage.position(scene.world, 0, between)[0] for between in (0, 0.5, 1)]
    assert before < after
    assert drawn == pytest.approx([before, (before + after) / 2, after])


def test_a_teleport_is_not_drawn_as_a_slide():
    scene = Scene(hero(cast("shadow_jump"))).until(events.Burst)
    assert scene.stage.position(scene.world, 0, 0) == scene.stage.position(scene.world, 0, 1)


def test_each_spell_looks_unlike_every_other_and_unlike_no_spell():
    pictures = {"none": Scene(hero()).run(60).close_up(2)}
    for spell in CATALOG.spells:
        pictures[spell] = Scene(hero(cast(spell))).until(events.Released).run(8).close_up(2)
    for first, second in combinations(pictures, 2):
        assert pixels_apart(pictures[first], pictures[second]) > 200, (first, second)


def test_no_spell_makes_do_with_the_look_of_its_element():
    for spell in CATALOG.spells.values():
        art = looks_of(CATALOG).of_move[CATALOG.move_number[spell.id]]
        assert art.burst is not looks_of(CATALOG).drawings["blast"] or art.release, spell.id


@pytest.mark.parametrize(
    "shape",
    [{"radius": 96}, {"radius": 192, "sweep": 1.4}, {"radius": 28, "length": 300}, {"radius": 256}],
    ids=["circle", "cone", "line", "large circle"],
)
def test_a_telegraph_fills_as_its_time_runs_out(shape):
    def lit(share):
        canvas = Canvas()
        looks_of(CATALOG).drawings["telegraph"].paint(canvas, Emitter(0, 0, **shape), share)
        return (pixels(Frame([Pane(Camera(0, 0, 1.2), canvas)])).min(axis=2) > 30).sum()

    assert 0 < lit(0.1) < lit(0.5) < lit(0.85)


MOD = """
[spell.ember_ring]
inherits = "mode_r"
motion = "←↑"
assist = "↖"
element = "fire"
startup_frames = 4
cooldown_frames = 60
effects = [{ type = "area", radius = 2, blow = { damage = 5 } }]
"""


def test_a_spell_from_a_mod_gets_the_look_of_its_element(tmp_path):
    (tmp_path / "mod.toml").write_text(MOD, "utf-8")
    catalog = load_catalog([BUILT_IN, tmp_path])
    scene = Scene(hero(motion("R", "←↑")), catalog=catalog).until(events.Burst).run(6)
    red, _, blue = scene.close_up(4).transpose(2, 0, 1)
    assert looks_of(catalog).of_move[catalog.move_number["ember_ring"]].color == ELEMENTS["fire"]
    assert (red > blue + 80).sum() > 300


def test_effects_end():
    scene = Scene(hero(cast("fireball")), foe(4))
    calm = len(scene.run().shapes())
    busy = len(scene.until(events.Hit).run(3).shapes())
    assert len(scene.run(500).shapes()) <= calm < busy


def test_a_full_particle_pool_replaces_its_oldest():
    pool, canvas = particles.Particles(Random(1)), Canvas()
    spray = particles.Spray("ember", particles.CAPACITY, 0, 60, 4)
    pool.emit(spray, Emitter(0, 0), now=0)
    pool.emit(spray._replace(number=10), Emitter(500, 0), now=0)
    pool.paint(canvas, 1)
    assert len(canvas) == particles.CAPACITY
    assert (canvas.rows()[:, 0] == 500).sum() == 10


def test_too_many_flares_end_the_oldest():
    one_shots, canvas = OneShots(looks_of(CATALOG).drawings), Canvas()
    for x in range(ONE_SHOT_CAPACITY + 5):
        one_shots.add("flash", Emitter(x, 0), now=0, frames=10)
    one_shots.paint(canvas, 1)
    assert canvas.rows()[:, 0].tolist() == list(range(5, ONE_SHOT_CAPACITY + 5))
