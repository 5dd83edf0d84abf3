"""Surfaces, reactions, clashes and charged moves can be seen, and told apart."""

from copy import copy
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from support.duel import LOCK, Duel, cast, foe, hero, timed
from support.elements import CATALOG, charged
from support.replay_tour import BRAWL, record
from support.staging import Scene, pixels, pixels_apart
from support.survival_view_harness import STURDY, SurvivalViewHarness
from support.tavern_view_harness import TavernViewHarness

from riftrune.content.mods import catalog_with
from riftrune.engine.render import instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Camera, Frame, Pane, Rect
from riftrune.match import mode_specs
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.asset_checks import asset_faults
from riftrune.presentation.effects import element_cues
from riftrune.presentation.effects.cues import play_cues
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.reaction_looks import reaction_look
from riftrune.presentation.strokes import floor_rect
from riftrune.presentation.style import plain_style
from riftrune.presentation.surfaces.renderer import paint_surfaces
from riftrune.profile.settings import Settings
from riftrune.replay.files.reader import Replay
from riftrune.replay.playback import Playback
from riftrune.screens.viewer.exhibits import Exhibit
from riftrune.screens.viewer.turntable import Turntable
from riftrune.sim import events, spatial, terrain
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.geometry import Shape
from riftrune.sim.units import FPS, PX, TILE

STYLE = plain_style(4)
ICE_BEAM = charged("ice", "light_beam")
LUMINANCE = 0.21, 0.72, 0.07


def painted(world, areas=None):
    paint_surfaces(canvas := Canvas(), world, STYLE, 1.0, areas)
    return canvas


def of_kind(rows, kind):
    return rows[rows[:, instances.KIND] == kind]


def modded(text):
    return catalog_with((Mod("mine", (("a.toml", text),)),))


def flooded(surface, tiles, catalog=CATALOG, ticks=20):
    """A world with a surface on a circle of so many tiles."""
    duel = Duel(hero(), ticks=1, catalog=catalog)
    for index in spatial.tiles_in(
        duel.world, Shape(*duel.world.state.floors[0].centre, tiles * TILE)
    ):
        terrain.set_surface(duel.world, index, surface, 0)
    return duel.until(ticks)


def grey_still(address, zoom):
    pane = Exhibit(CATALOG, STYLE, address, still=True).demo.frame().panes[0]
    picture = pixels(Frame([Pane(pane.camera._replace(zoom=zoom), pane.world)]))
    return (picture @ LUMINANCE)[..., None]


@pytest.mark.parametrize("section", ["surface", "reaction"])
@pytest.mark.slow
def test_each_differs_from_the_others_in_one_grey_still(section):
    stills = {name: grey_still(f"{section}.{name}", 3) for name in CATALOG.entries[section]}
    for first, second in combinations(stills, 2):
        assert pixels_apart(stills[first], stills[second]) > 300, (first, second)


def test_a_pool_has_one_closed_outline_and_no_gap_or_overlap():
    catalog = modded('[surface.x]\nframes = 600\nlook = { fill = "#FFFFFF80", outline = "fire" }')
    world = flooded("x", 3, catalog).world
    rows = painted(world).rows()
    lines = of_kind(rows, instances.LINE)
    starts = lines[:, 0] + 1j * lines[:, 1]
    ends = starts + lines[:, instances.SIZES] * np.exp(1j * lines[:, instances.ANGLE])
    assert (np.abs(starts[:, None] - ends).min(axis=1) < 0.01).all()
    x, y = (each / PX for each in world.state.floors[0].centre)
    assert np.abs(starts - complex(x, y)).min() > 2 * 32
    inside = pixels(Frame([Pane(Camera(x, y, 10), painted(world))]))
    assert inside.min() > 100 and np.ptp(inside[..., 0]) <= 2


@pytest.mark.parametrize(("creatures", "is_outlined"), [(20, False), (1000, True)])
def test_a_pool_is_outlined_over_a_crowd_that_would_hide_it(creatures, is_outlined):
    world, beneath, above = flooded("flames", 2, ticks=20).world, Canvas(), Canvas()
    vfx = CoopVfxSystem(world.catalog, STYLE)
    vfx.areas = [floor_rect(world.state.floors[0])]
    vfx.paint_floor(beneath, above, world, 1.0, creatures)
    assert len(beneath)
    assert set(above.rows()[:, instances.KIND]) == ({instances.LINE} if is_outlined else set())


def test_a_surface_grows_in_fades_and_shows_to_its_last_frame():
    def opacity_and_width(tick):
        rows = painted(duel.until(tick).world).rows()
        outline = of_kind(rows, instances.LINE)[0]
        return of_kind(rows, instances.FACET)[0, instances.FILL][3], outline[instances.SIZES + 1]

    duel, frames = flooded("water", 2, ticks=1), CATALOG.entries["surface"]["water"].frames
    new, whole, last = map(opacity_and_width, (2, 100, frames))
    assert new[0] < whole[0] > last[0] > whole[0] / 3
    assert whole[1] > last[1] > whole[1] / 3
    assert not painted(duel.until(frames + 1).world)


def test_a_pool_does_not_hide_floor_that_is_breaking():
    def cover():
        return of_kind(painted(world).rows(), instances.FACET)[:, instances.FILL][:, 3].max()

    world = Duel(hero(), ticks=1).world
    index = spatial.tile_at(world, world.bodies.at[0].x + 4 * TILE, world.bodies.at[0].y)
    terrain.set_surface(world, index, "darkness", 0)
    world.state.tick += 20
    whole = cover()
    terrain.break_ground(world, index, 0)
    assert cover() < 0.3 < whole


def test_the_floor_is_shaded_behind_a_decoy_too_and_not_behind_the_hidden():
    def shades(script):
        duel = Duel(hero(script), ticks=45)
        for index in spatial.tiles_in(duel.world, Shape(duel.body().x, duel.body().y, 6 * TILE)):
            terrain.set_surface(duel.world, index, "ice", 0)
        return len(of_kind(painted(duel.world).rows(), instances.GLOW))

    assert [shades(each) for each in ("", cast("mirror_clone"), cast("shadow_jump"))] == [1, 2, 0]


def test_a_rollback_takes_a_surface_out_of_the_picture_and_another_brings_it_back():
    scene = Scene(hero(ICE_BEAM)).run(20)
    before = scene.world.snapshot()
    after, picture = scene.run(70).world.snapshot(), painted(scene.world).data
    assert len(of_kind(scene.shapes(), instances.FACET)) >= len(picture) // 200 > 0
    scene.world.restore(before)
    assert not painted(scene.world)
    scene.world.restore(after)
    assert painted(scene.world).data == picture


@pytest.mark.parametrize("harness", [SurvivalViewHarness, TavernViewHarness])
@pytest.mark.slow
def test_in_a_co_op_run_it_lies_beneath_the_crowd_and_only_what_is_in_view_is_drawn(harness):
    show = harness(STURDY | {"input": f"down:20 {ICE_BEAM}"})
    show.run(110)
    pane, wanted = show.frame().panes[0], painted(show.world).data[:800]
    assert wanted and any(wanted in getattr(layer, "data", b"") for layer in pane.layers[:-1])
    assert not painted(show.world, [Rect(0, 0, 64, 64)])


def test_a_replay_shows_them_from_its_track_alone(tmp_path, monkeypatch):
    session = Duel(
        hero(ICE_BEAM),
        foe(12, timed(70, cast("fireball"))),
        foe(3, aside=4),
        foe(6, aside=4),
        ticks=0,
        arena=BRAWL.arena,
    ).session
    seen = record(tmp_path / "a", 130, BRAWL, session, lambda w, now: (painted(w).data, now))
    assert any(isinstance(one, events.Reacted) and one.tiles for _, now in seen for one in now)
    monkeypatch.setattr(mode_specs, "RULES_VERSION", 999)
    playback = Playback(Replay(tmp_path / "a"), CATALOG)
    for picture, happened in seen:
        assert (playback.advance(), painted(playback.world).data) == (happened, picture)


def test_a_replay_of_the_first_release_has_none():
    playback = Playback(
        Replay(Path(__file__).parents[1] / "fixtures/replays/arena_v1.replay"), CATALOG
    )
    for position in (0, playback.frames // 2):
        playback.seek(position)
        assert not painted(playback.world)


def test_any_number_that_a_crafted_replay_holds_can_be_drawn():
    scene, lots = (
        Scene(hero(charged("ice", "fireball"))).until(events.Released).run(2),
        np.random.default_rng(1),
    )
    numbers = [-(2**63), -1, 0, 1, 5, 99, 2**40, 2**63 - 1]
    tiles, shot = scene.world.tiles.array, scene.world.shots.at[0]
    for number in numbers:
        for column in ("surface", "surface_due", "surface_owner"):
            tiles[column] = lots.choice(numbers, len(tiles))
        shot.element, scene.world.state.surfaces_until = number, 2**63 - 1
        reacted = events.Reacted(number, f"x{number}", Shape(0, 0, TILE), (number,) * 5000)
        clashed = events.Clashed(number, number, (0, 0), True)
        burst = events.Burst(0, "fireball", Shape(0, 0, TILE), "x")
        play_cues(scene.stage.vfx, scene.world, [reacted, clashed, burst])
        assert np.isfinite(scene.shapes()).all()


@pytest.mark.slow
def test_a_mods_surface_and_reaction_without_a_look_are_drawn_plainly():
    catalog = modded('[surface.x]\nframes = 99\n[reaction.y]\nby = "ice"\nsurfaces = "x"')
    assert asset_faults(catalog) == [] and painted(flooded("x", 2, catalog).world)
    assert reaction_look(looks_of(catalog), "y").burst
    assert Exhibit(catalog, STYLE, "reaction.y", still=True).frame().panes[0].world


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[surface.ice.look]\nfill = "#12"', "surface.ice.look.fill: '#12' is no colour"),
        ("[surface.ice.look]\nwave = 1", "surface.ice.look: unknown key 'wave'"),
        ("[surface.ice.look]\nwaves = 90", "surface.ice.look.waves: expected"),
        ('[surface.ice.look]\ntile = { drawing = "tongue", count = 150 }', "over 3,000 steps"),
        ('[reaction.melt.look]\ntile = "nothing"', "reaction.melt.look.tile.drawing: unknown"),
        ('[reaction.melt.look]\nburst = { shape = "disc", radius = 900 }', "covers over"),
        ('[element.ice.look]\nshot = { shape = "blob" }', "element.ice.look.shot.shape: unknown"),
    ],
)
@pytest.mark.slow
def test_a_broken_look_is_named(text, message):
    (fault,) = asset_faults(catalog := modded(text))
    assert message in str(fault) and "a.toml" in str(fault)
    assert painted(flooded("ice", 2, catalog).world)


def test_both_are_drawn_alike_after_other_mods_have_pushed_the_looks_out_of_their_cache():
    def pictures():
        scene = Scene(session=flooded("flames", 2).session)
        place = Shape(*scene.world.state.floors[0].centre, TILE)
        play_cues(scene.stage.vfx, scene.world, [events.Reacted(0, "boil", place)])
        return scene.run(9).shapes().tolist()

    before = pictures()
    for _ in range(looks_of.cache_info().maxsize):
        looks_of(copy(CATALOG))
    assert pictures() == before


def test_a_mods_huge_tiles_are_cut_off():
    catalog = modded('[surface.ice.look]\ntile = { shape = "glow", radius = 400 }')
    assert 0 < len(painted(flooded("ice", 9, catalog).world)) < 10


def test_a_charged_shot_has_its_elements_shape_and_not_only_its_colour():
    def shot(script):
        scene = Scene(hero(script)).until(events.Released).run(14)
        scene.world.state.surfaces_until = 0
        return np.bincount(scene.shapes()[:, instances.KIND].astype(int)).tolist()

    looks, number = looks_of(CATALOG), CATALOG.move_number["fireball"]
    assert len({looks.of(number, element).shot for element in CATALOG.elements}) == len(
        CATALOG.elements
    )
    assert looks.of(number, "fire") == looks.of(number)
    assert shot(charged("ice", "fireball")) != shot(charged("fire", "fireball"))


@pytest.mark.parametrize("spell", ["earth_stomp", "ice_shield", "shadow_jump"])
def test_a_charged_spell_plays_its_elements_burst_in_its_colour(spell):
    vfx = Scene(hero(charged("lightning", spell))).until(events.Released).stage.vfx
    element = vfx.looks.of_element["lightning"]
    assert element.burst in [each.drawing for each in vfx.one_shots.playing]
    assert {each.emitter.color for each in vfx.one_shots.playing if each.born == vfx.now} == {
        element.color
    }


@pytest.mark.slow
def test_the_viewer_casts_each_spell_that_can_spend_an_element_with_it():
    table, casts = Turntable(CATALOG, plain_style(1), "element.ice"), []
    for _ in range(table.loop_ticks):
        table.tick()
        casts += [(e.spell, e.charge) for e in table.world.events if isinstance(e, events.Cast)]
    assert casts == [(spell.id, "ice") for spell in CATALOG.spells.values() if spell.mode == "R"]


def test_a_reaction_plays_on_the_tiles_that_it_changed():
    scene = Scene(hero(ICE_BEAM), foe(15, timed(70, charged("earth", "light_beam"))))
    (event,) = (
        one for one in scene.until(events.Reacted).events if isinstance(one, events.Reacted)
    )
    spots = [
        (round(one.emitter.x * PX), round(one.emitter.y * PX))
        for one in scene.stage.vfx.on_tiles.playing
    ]
    assert spots == [spatial.centre_of(scene.world, index) for index in event.tiles] != []


@pytest.mark.parametrize(("frames", "drawing"), [(5, "clash_even"), (3, "clash_won")])
def test_a_clash_shows_whether_it_was_won(frames, drawing):
    shooters = hero(f"{LOCK} {cast('fireball', frames)}"), foe(12, f"{LOCK} {cast('fireball')}")
    vfx = Scene(*shooters).until(events.Clashed).stage.vfx
    assert vfx.drawings[drawing] in [each.drawing for each in vfx.one_shots.playing]


@pytest.mark.parametrize("setting", [100, 0])
def test_endless_reactions_flash_at_most_three_times_a_second_and_obey_the_setting(setting):
    scene, flashes = Scene(hero()).run(60).restyle(settings=Settings(flashes=setting)), []
    vfx, place = scene.stage.vfx, Shape(*scene.world.state.floors[0].centre, 3 * TILE)
    for tick in range(2 * FPS):
        scene.run()
        reaction = CATALOG.reactions[tick % len(CATALOG.reactions)]
        element_cues.play_reaction(vfx, scene.world, events.Reacted(0, reaction.id, place))
        flashes += [each.emitter.color for each in vfx.decals.playing if each.born == vfx.now]
    assert 0 < len(flashes) <= 2 * 3
    assert np.any(flashes) == bool(setting)
