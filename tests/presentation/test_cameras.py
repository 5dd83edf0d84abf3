"""Whom the cameras follow, and how they share the screen."""

from itertools import pairwise
from math import dist, hypot

import numpy as np
import pytest
from support.arena_view_harness import ArenaViewHarness, fighter
from support.staging import pixels
from support.survival_view_harness import SurvivalViewHarness
from support.tavern_view_harness import TavernViewHarness

from riftrune.engine.render.frame import SCREEN, Rect
from riftrune.presentation.cameras.viewports import DEATH_CAM_FRAMES
from riftrune.presentation.hud.layout import TUTORIAL_BAND, lay_out
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.rows import HIDDEN
from riftrune.sim.units import PX, TILE

ARENAS = ("crucible", "rift_canyon", "collapsed_foundry", "void_ring")
EARLY = {"split_screen": "far_apart"}
CORNERS = [fighter(x, y) for x, y in ((-15, -15), (15, 15), (-15, 15), (15, -15))]


def inside(point, rect):
    return 0 <= point[0] - rect.left <= rect.width and 0 <= point[1] - rect.top <= rect.height


def zoom(show):
    return show.frame().panes[0].camera.zoom


def put(show, player, x, y):
    centre_x, centre_y = show.world.state.floors[0].centre
    body = show.world.bodies.at[player]
    body.x, body.y = centre_x + int(x * TILE), centre_y + int(y * TILE)


def seen_in(show, pane, player):
    body = show.world.bodies.at[player]
    return pane.to_screen(body.x / PX, body.y / PX)


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.parametrize("people", [0, 4])
@pytest.mark.parametrize("side", ["both", "left", "right"])
def test_the_shared_view_shows_everyone_clear_of_the_hud_from_the_first_tick(arena, people, side):
    show = ArenaViewHarness(
        {}, {}, {}, {}, people=people, rules={"arena": arena}, hud_side=side, text_size=150
    )
    show.run()
    assert len(show.frame().panes) == 1
    clear = lay_out(show.style, True).clear
    assert all(inside(show.on_screen(player), clear) for player in range(4))


def test_the_shared_zoom_runs_from_a_half_to_1_7():
    assert zoom(ArenaViewHarness(*CORNERS)) == pytest.approx(0.55, abs=0.05)
    canyon = [fighter(-19, 2), fighter(19, 2), fighter(19, 3)]
    assert zoom(
        ArenaViewHarness(*canyon, rules={"arena": "rift_canyon"}, text_size=150)
    ) == pytest.approx(0.5, abs=0.03)
    assert zoom(ArenaViewHarness(fighter(-4, 4), fighter(-3, 4))) == 1.7


def test_the_view_stops_at_the_walls_while_the_fighters_stay_clear():
    show = ArenaViewHarness(fighter(-8, -11), fighter(-7, -11))
    floor = show.world.state.floors[0]
    _, top = show.view.to_screen(0, (0, floor.top * TILE))
    assert 0 < top <= 2 * 32 * zoom(show) + 0.01


@pytest.mark.slow
def test_a_bot_fight_stays_in_view_and_the_camera_never_jumps():
    show = ArenaViewHarness(*[{"bot": "master"}] * 4, people=0, shake=0)
    clear, cameras = lay_out(show.style, True).clear, []
    for _ in range(500):
        show.run()
        pane = show.frame(hud=False).panes[0]
        cameras.append(pane.camera)
        bodies = enumerate(show.world.bodies.at[:4])
        visible = [player for player, body in bodies if body.hp and not body.traits & HIDDEN]
        assert all(inside(seen_in(show, pane, player), clear) for player in visible)
    assert max(abs(a.zoom - b.zoom) for a, b in pairwise(cameras)) < 0.03
    assert 1 < max(dist(a[:2], b[:2]) for a, b in pairwise(cameras)) < 15


def test_one_person_keeps_a_foe_in_view_as_far_as_the_zoom_allows():
    near = ArenaViewHarness(fighter(-10, -10), fighter(10, 10), people=1)
    assert inside(near.on_screen(1), SCREEN)
    far = ArenaViewHarness(*CORNERS[:2], people=1)
    assert inside(far.on_screen(0), lay_out(far.style, True).clear)
    assert not inside(far.on_screen(1), SCREEN)


def test_the_camera_does_not_give_an_invisible_foe_away():
    show = ArenaViewHarness(fighter(-4, 4), fighter(0, 4, "right:60"), people=1)
    statuses.apply(show.world, 1, "invisibility")
    before = show.frame().panes[0].camera
    show.run(60)
    assert show.frame().panes[0].camera == pytest.approx(before)


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.parametrize("side", ["both", "left"])
def test_two_people_in_opposite_corners_share_one_picture_of_the_whole_arena(arena, side):
    show = ArenaViewHarness({}, {}, rules={"arena": arena}, hud_side=side, text_size=150)
    floor = show.world.state.floors[0]
    for player, sign in enumerate((-1, 1)):
        put(show, player, sign * (floor.width / 2 - 1), sign * (floor.height / 2 - 1))
    for _ in range(60):
        show.view.pass_time(show.world)
    assert len(show.frame().panes) == 1
    clear = lay_out(show.style, True).clear
    assert all(inside(show.on_screen(player), clear) for player in range(2))


@pytest.mark.parametrize("mode", [SurvivalViewHarness, TavernViewHarness])
@pytest.mark.parametrize("way", [(1, 0), (0, 1)])
def test_on_a_floor_too_large_for_the_screen_nobody_walks_out_of_the_picture(mode, way):
    show, counts = mode({}, {}), []
    for step in range(200):
        for player, sign in enumerate((-1, 1)):
            put(show, player, *(sign * step * share / 10 for share in way))
        show.view.pass_time(show.world)
        if step % 20 == 19:
            counts.append(len(show.frame().panes))
            assert all(inside(show.on_screen(player), SCREEN) for player in range(2))
    assert counts == sorted(counts) and {*counts} == {1, 2}


def test_a_split_is_two_framed_pictures_with_a_black_gap_between_them():
    show = ArenaViewHarness({}, {}, rules={"arena": "rift_canyon"}, **EARLY)
    picture = pixels(show.frame(hud=False))
    row, middle = picture[len(picture) // 3], len(picture[0]) // 2
    assert row[middle - 1 : middle + 1].max() < 24
    for half, look in zip((row[:middle], row[middle:]), show.style.looks, strict=True):
        channel = np.argmax(look.identity.primary[:3])
        assert min(half[:6, channel].max(), half[-6:, channel].max()) > 100


def test_if_asked_two_people_split_beyond_60_percent_of_the_width_and_rejoin_at_50():
    show = ArenaViewHarness(fighter(-10, 4), fighter(0, 4), **EARLY)

    def panes_at(share):
        put(show, 1, -10 + 32 * share, 4)
        show.run(60)
        return len(show.frame().panes)

    assert [panes_at(share) for share in (0.59, 0.61, 0.51, 0.49, 0.59)] == [1, 2, 2, 1, 1]


def test_the_screen_parts_and_joins_without_a_jump():
    show = ArenaViewHarness(fighter(-8, 4, "left:45 none:50 right:60"), fighter(8, -4), **EARLY)
    path, counts = [], set()
    for _ in range(230):
        show.run()
        path.append((*show.on_screen(0), *show.on_screen(1)))
        counts.add(len(show.frame().panes))
    assert counts == {1, 2}
    assert len(show.frame().panes) == 1
    assert max(dist(a, b) for a, b in pairwise(path)) < 10


@pytest.mark.parametrize(("x", "y"), [(12, 4), (4, 12), (-10, 10), (-13, -2)])
def test_the_split_line_is_the_perpendicular_bisector_of_the_two(x, y):
    show = ArenaViewHarness(fighter(-12, 4), fighter(12, -4), **EARLY)
    put(show, 0, -x, -y)
    put(show, 1, x, y)
    show.run(90)
    first, second = (pane.side for pane in show.frame().panes)
    assert second[2:] == pytest.approx((x / hypot(x, y), y / hypot(x, y)), abs=0.01)
    assert first[2:] == pytest.approx((-second.normal_x, -second.normal_y))
    (x0, y0), (x1, y1) = show.on_screen(0), show.on_screen(1)
    assert first[:2] == pytest.approx(((x0 + x1) / 2, (y0 + y1) / 2), abs=0.5)
    assert len(show.frame(hud=False).overlay) > 0, "the divider"


def test_a_person_and_a_far_bot_or_two_far_bots_never_split():
    shows = [ArenaViewHarness(*CORNERS[:2], people=people, **EARLY) for people in (0, 1, 2)]
    assert [len(show.frame().panes) for show in shows] == [1, 1, 2]


@pytest.mark.parametrize(("people", "panes"), [(0, 1), (1, 1), (3, 4), (4, 4)])
def test_the_camera_setting_gives_three_or_four_people_a_grid_at_once(people, panes):
    show = ArenaViewHarness(*CORNERS, people=people)
    assert len(show.frame().panes) == 1
    show.change(camera="grid")
    assert len(show.frame().panes) == panes


def test_each_cell_holds_its_owner_and_their_card():
    show = ArenaViewHarness(*CORNERS, camera="grid")
    layout = lay_out(show.style, True)
    for player, pane in enumerate(show.frame().panes):
        assert inside(show.on_screen(player), pane.rect)
        assert inside(show.on_screen(player), layout.clear)
        assert inside(layout.seats[player].card[:2], pane.rect)


@pytest.mark.parametrize("arena", ARENAS)
def test_the_fourth_cell_of_three_people_shows_the_whole_arena(arena):
    show = ArenaViewHarness({}, {}, {}, camera="grid", rules={"arena": arena})
    pane, floor = show.frame().panes[3], show.world.state.floors[0]
    assert pane.rect == Rect(640, 360, 640, 360)
    for x, y in ((floor.left, floor.top), (floor.left + floor.width, floor.top + floor.height)):
        assert inside(pane.to_screen(32 * x, 32 * y), pane.rect)


def test_a_dead_players_cell_follows_a_team_mate():
    killer = fighter(-12, -13, "B:1", facing="right")
    victim = fighter(-11, -13, hp=1, team=1)
    show = ArenaViewHarness(killer, victim, fighter(13, 13, team=1), camera="grid")
    show.until(events.Death)
    assert not inside(seen_in(show, show.frame().panes[1], 2), SCREEN)
    show.run(DEATH_CAM_FRAMES + 60)
    pane = show.frame().panes[1]
    assert inside(seen_in(show, pane, 2), pane.rect)


def test_the_split_closes_on_the_living_when_one_person_is_dead():
    killer = fighter(-12, -13, "B:1", facing="right")
    show = ArenaViewHarness(fighter(13, 13), fighter(-11, -13, hp=1), killer, people=2, **EARLY)
    show.until(events.Death)
    assert len(show.frame().panes) == 2
    show.run(DEATH_CAM_FRAMES + 60)
    assert len(show.frame().panes) == 1
    assert inside(show.on_screen(2), SCREEN)


def test_the_tutorial_keeps_its_pupil_above_its_sentence():
    show = ArenaViewHarness(fighter(0, 15), fighter(0, -12), people=1)
    show.view.hide_score()
    assert show.on_screen(0)[1] < TUTORIAL_BAND.top - 60


def test_hearing_is_the_middle_and_half_the_width_of_the_picture():
    show = ArenaViewHarness(fighter(-4, 4), fighter(-2, 4))
    x, y, half = show.view.hearing()
    assert show.view.to_screen(0, (x + half, y)) == pytest.approx((1280, 360))


def test_a_fast_display_gets_cameras_between_two_ticks():
    show = ArenaViewHarness(fighter(-4, 4, "down:30"), fighter(-2, 4, "down:30"))
    show.run(20)
    early, middle, late = (show.frame(between=share).panes[0].camera.y for share in (0, 0.5, 1))
    assert early < middle < late
