"""All that matters about a fighter can be seen on the figure."""

from itertools import combinations
from typing import get_args

import pytest
from support.duel import LOCK, cast, foe, hero
from support.staging import Scene, pixels_apart

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE
from riftrune.modes.tutorial.rules.mode import new_tutorial
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.figures import weapons
from riftrune.presentation.figures.actor_renderer import ActorRenderer
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.style import RimPattern, identities
from riftrune.profile.settings import Settings
from riftrune.sim import events
from riftrune.sim.combat import statuses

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
        "threat": (hero(LOCK), foe(9), foe(0, aside=9)),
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
