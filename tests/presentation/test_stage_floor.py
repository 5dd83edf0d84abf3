"""The baked floor always shows the tiles as they are."""

from itertools import combinations
from typing import get_args

import pytest
from support.duel import cast, hero
from support.masher import mashed_match
from support.staging import Scene, pixels_apart

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules.state import CollapseBegan
from riftrune.modes.versus.rules.rounds import begin_round
from riftrune.presentation import palette
from riftrune.presentation.floor.animations import glyph_style
from riftrune.presentation.floor.renderer import FALLS_PER_TICK
from riftrune.presentation.floor.themes import FLOOR_COLORS
from riftrune.presentation.style import Theme
from riftrune.sim import events

CRATER = (420, 260)


def meteor():
    return Scene(hero(cast("meteor")))


@pytest.mark.parametrize("zoom", [0.7, 1.0, 2.5])
def test_a_floor_that_broke_bit_by_bit_looks_like_one_drawn_afresh(zoom):
    scene = meteor()
    whole = scene.floor(zoom, CRATER)
    scene.until(events.TileDestroyed)
    for _ in range(14):
        scene.run().floor(0.7, CRATER)
    broken = scene.floor(zoom, CRATER)
    assert pixels_apart(broken, whole) > 50
    assert abs(broken - Scene(session=scene.session).floor(zoom, CRATER)).max() <= 3


def test_a_new_round_shows_a_whole_floor_again():
    scene = meteor()
    whole = scene.floor()
    scene.until(events.TileDestroyed).run(20).floor()
    begin_round(scene.world)
    assert abs(scene.run().floor() - whole).max() <= 3


def test_a_crack_glows_ever_brighter_and_needs_no_baking():
    scene = Scene(hero(cast("seismic_pulse"))).until(events.TileCracked).run(32)
    early = scene.close_up(2)[:, 200:, 0].sum()
    assert scene.run(30).close_up(2)[:, 200:, 0].sum() > early
    assert not scene.stage.paint(scene.world).static.changes


def test_the_collapse_is_baked_a_few_tiles_at_a_time():
    scene = Scene(hero()).until(CollapseBegan).until(events.TileDestroyed)
    fallen, changes = len(scene.events), scene.stage.paint(scene.world).static.changes
    assert len(changes) == FALLS_PER_TICK < fallen
    scene.run(fallen // FALLS_PER_TICK)
    assert len(changes) == fallen


def test_each_theme_recolours_the_floor_at_once():
    scene = Scene(hero())
    floors = [scene.restyle(theme=theme).floor() for theme in get_args(Theme)]
    assert all(pixels_apart(*pair) > 500 for pair in combinations(floors, 2))


@pytest.mark.parametrize(
    ("script", "is_crumbling", "color"),
    [
        ("", False, palette.GLYPH_NEUTRAL),
        ("R:60", False, palette.GLYPH_TRANSFORM),
        ("X:60", False, palette.GLYPH_TRANSFORM),
        ("L+R:60", False, palette.GLYPH_OVERCHARGE),
        ("", True, palette.GLYPH_OVERCHARGE),
    ],
)
def test_the_glyphs_tell_the_state_of_the_fight(script, is_crumbling, color):
    world = Scene(hero(script)).run(40).world
    assert glyph_style(world, is_crumbling, FLOOR_COLORS["foundry"])[0] == color


@pytest.mark.parametrize("arena", built_in_catalog().arenas)
def test_nothing_in_an_arena_is_as_bright_as_a_fighter_but_its_drops(arena):
    picture = Scene(session=mashed_match(arena)).floor(1.0)
    is_drop = picture[..., 0] > picture[..., 2]
    dimmest = min(max(one.primary[:3]) for one in palette.PLAYERS["normal"]) * 255
    assert picture[~is_drop].max() < 0.5 * dimmest
