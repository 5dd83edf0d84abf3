"""Elites, events and enemy shots, as a player sees them."""

import numpy as np
import pytest
from support.arena_view_harness import check_text
from support.survival_view_harness import STURDY, SurvivalViewHarness

from riftrune.engine.render.frame import Sprites
from riftrune.engine.render.instances import RIM
from riftrune.presentation.palette import ENEMY_SHOT
from riftrune.sim import spatial, terrain
from riftrune.sim.geometry import Shape
from riftrune.sim.units import ONE, TILE


def scene(language="en", **rules):
    show = SurvivalViewHarness(STURDY, language=language, rules={"spawns": False} | rules)
    show.run(2)
    return show


def marked(show):
    return np.isclose(show.frame().panes[0].world.rows()[:, RIM], ENEMY_SHOT).all(axis=1).sum()


def test_an_elite_has_a_plate_in_view_and_its_answer_is_told():
    show = scene(elites=[{"traits": ["warded", "ramming"]}])
    body, player = (show.world.bodies.at[row] for row in (show.state.director.elites[0].body, 0))
    body.x, body.y = player.x + 5 * TILE, player.y
    texts = show.texts()
    assert {"WARDED", "RAMMING"} <= set(texts) and any("with a spell" in text for text in texts)
    body.x += 40 * TILE
    assert "WARDED" not in show.texts()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "ru"])
def test_banner_hints_and_plates_fit(language):
    elites = [{"traits": ["warded", "bombarding"]}]
    show = scene(language, elites=elites, first_events=["cold_snap"])
    show.run(30)
    check_text(show, sides=("both",))


def test_enemy_shots_have_their_own_colour_and_shooters_show_over_the_players_effects():
    show = scene(enemies={"archer": 3, "spider": 30})
    assert not marked(show)
    while not show.world.state.shot_count:
        show.run()
    (pane,) = show.frame().panes
    assert marked(show) == show.world.state.shot_count
    assert isinstance(pane.layers[-1], Sprites) and len(pane.layers[-1].records) == 3


def test_a_great_stampede_is_drawn_as_it_pours_into_a_chasm():
    show = scene(wave=61, first_events=["stampede"])
    (active,) = show.state.director.active
    active.degrees, active.frame = 0, 150
    for tile in spatial.tiles_in(show.world, Shape(*active.at, TILE, 0, ONE, 0)):
        for row in range(-8, 9):
            terrain.set_ground(show.world, tile - 11 + row * show.world.width, "hole", 0)
    show.run(110)
    assert show.state.floor.fallen > 200 and np.isfinite(show.frame().panes[0].world.rows()).all()
