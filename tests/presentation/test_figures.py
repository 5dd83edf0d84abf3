"""All that matters about a fighter can be seen on the figure."""

from itertools import combinations
from math import atan2, cos, remainder, sin, tau
from typing import get_args

import pytest
from support.duel import LOCK, cast, foe, hero
from support.staging import Scene, pixels, pixels_apart

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE
from riftrune.engine.render.frame import Camera, Frame, Pane
from riftrune.engine.render.instances import ANGLE, KIND, KITE, SIZES, X, Y
from riftrune.modes.tutorial.rules.mode import new_tutorial
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.figures import weapons
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.hud.motion_chain import headroom
from riftrune.presentation.style import RimPattern, identities
from riftrune.profile.settings import Settings
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.units import ONE

CATALOG = built_in_catalog()


def assert_all_differ(pictures, by=40):
    for first, second in combinations(pictures, 2):
        assert pixels_apart(pictures[first], pictures[second]) > by, (first, second)


def brightness(picture):
    return (picture - picture[0, 0]).clip(0).sum()


@pytest.mark.slow
def test_each_weapon_and_number_of_nodes_has_its_own_form_whatever_its_glow():
    assert_all_differ(
        {
            (weapon, nodes): Scene(hero(weapon=weapon, nodes=nodes))
            .dress(weapon_glow=WHITE)
            .close_up(6)
            for weapon in CATALOG.weapons
            for nodes in range(4)
        }
    )


@pytest.mark.parametrize("identity", identities(Settings()))
def test_each_node_changes_the_glow(identity):
    for first, second in combinations((weapons.glow_of(identity.primary, n) for n in range(4)), 2):
        assert max(abs(a - b) for a, b in zip(first, second, strict=True)) > 0.2


def test_rims_glows_and_shapes_take_effect_at_once():
    scene = Scene(hero()).run(50)
    pictures = {rim: scene.dress(rim=rim).close_up() for rim in get_args(RimPattern)}
    pictures["glow"] = scene.dress(rim="plain", weapon_glow=WHITE).close_up()
    square = identities(Settings())[0]._replace(shape="square")
    pictures["shape"] = scene.dress(weapon_glow=None, identity=square).close_up()
    assert_all_differ(pictures)


@pytest.mark.slow
def test_each_status_shows():
    pictures = {"none": Scene(hero()).run(46).close_up()}
    for status in (status.id for status in CATALOG.statuses if status.listed):
        scene = Scene(hero()).run(40)
        statuses.apply(scene.world, 0, status)
        pictures[status] = scene.run(6).close_up()
    # Darkness hides exactly as invisibility does: a mark of its own would give the fighter away.
    assert pixels_apart(pictures.pop("shrouded"), pictures["invisibility"]) == 0
    assert_all_differ(pictures, by=300)


def test_modes_and_spent_magic_show():
    scripts = "none:1", "none:460 R:99", "none:460 L:99", "none:460 L+R:99", "R:500"
    assert_all_differ({script: Scene(hero(script)).run(540).close_up() for script in scripts}, 300)


def test_the_invisible_are_nearly_gone_but_a_person_can_find_themself():
    scene = Scene(hero()).run(40)
    seen = brightness(scene.close_up())
    statuses.apply(scene.world, 0, "invisibility")
    person, bot = brightness(scene.close_up()), brightness(scene.dress(is_person=False).close_up())
    assert 3 * bot < person < seen / 3


def test_a_clone_looks_like_its_owner():
    scene = Scene(hero(cast("mirror_clone"), weapon="claw")).until(events.Burst).run(120)
    owner, clone = (scene.close_up(14, body)[:, 110:210] for body in (0, 1))
    assert brightness(clone) == pytest.approx(brightness(owner), rel=0.25)


def test_the_hit_flash_can_be_turned_off():
    scene = Scene(hero(), foe(1.5, "none:40 B:1")).until(events.Hit).run()
    flashing = (scene.close_up().min(axis=2) > 220).sum()
    calm = (scene.restyle(settings=Settings(flashes=0)).close_up().min(axis=2) > 220).sum()
    assert flashing - calm > 1000


def test_locks_and_teams_are_marked():
    casts = {
        "alone": (hero(), foe(9), foe(0, aside=9)),
        "one lock": (hero(), foe(9, LOCK), foe(0, aside=9)),
        "two locks": (hero(), foe(9, LOCK), foe(0, LOCK, aside=9)),
        "team": (hero(team=1), foe(9, team=1), foe(0, aside=9)),
    }
    assert_all_differ({name: Scene(*cast).run(50).close_up() for name, cast in casts.items()})


def test_the_dead_fade_away_and_return_under_a_shield():
    scene = Scene(hero(hp=1), foe(1.5, "B:1 none:30 down:200"), lives=2).until(events.Death)
    dying = brightness(scene.run(20).close_up(12))
    assert brightness(scene.run(120).close_up(12)) < dying / 20
    shielded = brightness(scene.until(events.Spawned).run(70).close_up())
    assert shielded > 1.2 * brightness(scene.run(60).close_up())


def test_weapons_and_statuses_from_mods_are_drawn_too():
    catalog, canvas = built_in_catalog(), Canvas()
    status_looks_of(catalog)["status.hex"].aura.paint(canvas, Emitter(0, 0), 0)
    assert len(canvas)
    models = weapons.models_of(catalog)
    assert models["weapon.flail"] is models["weapon.blade"]


def test_the_tutorials_second_target_has_a_figure():
    assert list(ActorRenderer(new_tutorial(CATALOG, lesson=2)).actors) == [0, 1, 2]


def arrowheads(scene):
    """The kites with the deepest notch."""
    kites = scene.shapes()[scene.shapes()[:, KIND] == KITE]
    return kites[kites[:, SIZES + 1] < -3]


def figure(scene, zoom=8):
    """Where the whole first fighter is lit, whatever the colour."""
    return scene.close_up(zoom).max(axis=2, keepdims=True)


def test_the_four_players_differ_in_shape_alone():
    scene, colors = Scene(hero()).run(50), identities(Settings())
    shapes = {one.shape: colors[0]._replace(shape=one.shape) for one in colors}
    assert_all_differ(
        {name: figure(scene.dress(identity=one)) for name, one in shapes.items()}, 900
    )


@pytest.mark.parametrize("way", ["left", "right", "up", "down", "up+left", "down+right"])
def test_an_arrowhead_points_the_way_that_a_fighter_faces(way):
    scene = Scene(hero(f"none:40 {way}:2")).run(70)
    body, (x, y) = scene.world.bodies.at[0], scene.stage.position(scene.world, 0)
    (arrowhead,), facing = arrowheads(scene), atan2(body.face_y, body.face_x)
    assert remainder(arrowhead[ANGLE] - facing, tau) == pytest.approx(0, abs=0.01)
    assert (arrowhead[X] - x) * cos(facing) + (arrowhead[Y] - y) * sin(facing) > 25


def test_in_a_clinch_each_arrowhead_stays_on_its_owners_side():
    scene = Scene(hero(), foe(1.5)).run(50)
    left, right = (scene.stage.position(scene.world, body)[0] for body in (0, 1))
    first, second = arrowheads(scene)[:, X]
    assert left < first < (left + right) / 2 < second < right


@pytest.mark.parametrize("shape", ["circle", "triangle", "square", "star"])
def test_an_arrowhead_to_the_north_is_drawn_last_and_ends_below_the_health_bar(shape):
    scene = Scene(hero(facing="up"), foe(0, aside=1.2, facing="up")).run(50)
    scene.dress(identity=identities(Settings())[0]._replace(shape=shape))
    shapes, (_, y) = scene.shapes(), scene.stage.position(scene.world, 0)
    rear = arrowheads(scene)[0]
    assert (shapes[-8:] == rear).all(axis=1).any()
    assert 45 < y - (rear[Y] - rear[SIZES]) < headroom(1) - 3


def test_an_arrowhead_does_not_give_an_invisible_foe_away():
    scene = Scene(hero(), foe(1.5)).run(50)
    statuses.apply(scene.world, 1, "invisibility")
    assert arrowheads(scene)[0, X] == arrowheads(Scene(hero(), foe(9)).run(50))[0, X]


def test_a_weapon_turns_white_as_it_winds_up():
    scene = Scene(hero("none:40 B:1", weapon="shield_arm")).run(40)
    resting = (scene.close_up().min(axis=2) > 190).sum()
    assert (scene.run(3).close_up().min(axis=2) > 190).sum() > resting + 100


def test_each_charged_element_has_its_own_shape_on_the_hands():
    taps = {n: "none:30 " + "Y:1 none:1 " * n + "none:1" for n in range(len(CATALOG.elements) + 1)}
    scenes = [Scene(hero(script)).run(90) for script in taps.values()]
    pictures = {scene.world.state.fighters[0].charge: figure(scene) > 150 for scene in scenes}
    assert set(pictures) == {"", *CATALOG.elements}
    assert_all_differ({name: lit * 255 for name, lit in pictures.items()}, 200)


def test_the_chest_dims_as_magic_is_spent():
    chests = [
        Scene(hero(f"none:{460 - frames} R:{frames} none:1")).run(480).close_up(14)[45:135, 150:200]
        for frames in (1, 220, 440)
    ]
    full, half, low = ((chest.min(axis=2) > 110).sum() for chest in chests)
    assert full > half > low


def test_low_health_shows_in_red():
    def red(hp):
        scene = Scene(hero())
        scene.world.bodies.at[0].hp = hp * ONE
        picture = scene.run(50).close_up()
        return (picture[..., 0] > picture[..., 2] + 40).sum()

    assert 0 == red(100) == red(50) < red(35) < red(10)


def test_no_aura_and_no_spell_covers_a_head():
    def head(scene):
        x, y = scene.stage.position(scene.world, 0)
        camera = Camera(x - 3, y - 28, 80)
        return pixels(Frame([Pane(camera, scene.stage.paint(scene.world).world)]))[90, 160]

    scene = Scene(hero()).run(50)
    plain = head(scene)
    for status in ("burn", "ice_shield", "rage", "armour_break"):
        statuses.apply(scene.world, 0, status)
    scene.stage.vfx.play("flash", Emitter(*scene.stage.position(scene.world, 0), radius=200), 99)
    assert abs(head(scene) - plain).max() <= 2
    assert plain.max() > 80
