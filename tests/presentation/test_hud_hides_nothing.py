"""The floor and the fighters show through the HUD."""

from itertools import product

import numpy as np
import pytest
from support.arena_view_harness import FIREBALL, ArenaViewHarness, fighter, rect_of
from support.survival_view_harness import SurvivalViewHarness
from support.tavern_view_harness import TavernViewHarness

from riftrune.engine.render import instances
from riftrune.engine.render.colors import WHITE
from riftrune.engine.render.offscreen import Offscreen
from riftrune.presentation import palette
from riftrune.presentation.hud import markers
from riftrune.presentation.hud.labels import overlap
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.units import PX

FAR = fighter(6, 4)


def holding(mode, count):
    script = {"input": "R:60"}
    if mode == "arena":
        return ArenaViewHarness(*[script] * count, *[{}] * (count == 1))
    if mode == "survival":
        return SurvivalViewHarness(*[script] * count, rules={"wave": 10, "boss_mode": True})
    return TavernViewHarness(*[script] * count)


@pytest.mark.parametrize(("mode", "people"), list(product(("arena", "survival", "tavern"), (1, 4))))
def test_no_panel_is_opaque(mode, people):
    show = holding(mode, people)
    show.run(30)
    assert "Fireball" in show.texts() or people > 1
    rows = show.frame().overlay.rows()
    boxes = rows[rows[:, instances.KIND] == instances.BOX]
    halves = boxes[:, instances.SIZES : instances.SIZES + 2]
    panels = boxes[(halves[:, 0] > 30) & (halves[:, 1] > 8)]
    assert len(panels) > people
    assert panels[:, instances.FILL][:, 3].max() < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("size", [(640, 360), (640, 480)])
def test_what_lies_under_every_panel_shows_in_the_picture(size):
    show = holding("arena", 4)
    show.run(30)
    screen, frame = Offscreen(size, "low"), show.frame()
    dark = screen.capture(frame).astype(int)
    frame.grade.flash = WHITE
    shows_through = (screen.capture(frame) - dark).max(axis=2) > 100
    screen.close()
    for seat in show.view.mode.hud.players.layout.seats.values():
        for left, top, width, height in (seat.card, seat.docked(150)):
            x, y = int(left / 2), int(top / 2 + (size[1] - 360) / 2)
            assert shows_through[y : y + int(height / 2), x : x + int(width / 2)].mean() > 0.6


def strongest(show, color, kind, within):
    """The greatest opacity of the shapes of this hue in a rectangle."""
    rows = show.frame().overlay.rows()
    fills = rows[:, instances.FILL]
    is_hue = np.isclose(fills, np.outer(fills[:, 3], color), atol=1e-3).all(1)
    rows = rows[is_hue & (rows[:, instances.KIND] == kind)]
    return max((row[instances.FILL][3] for row in rows if within.holds(row[:2])), default=0)


def put_on_screen(show, player, at):
    pane = show.frame().panes[0]
    x, y = pane.to_screen(0, 0)
    spot = round((at[0] - x) / pane.camera.zoom * PX), round((at[1] - y) / pane.camera.zoom * PX)
    health.place(show.world, show.world.bodies.at[player], spot)
    show.view.observe(show.world, [events.Spawned(player)])


@pytest.mark.parametrize("part", ["card", "guide"])
def test_a_panel_fades_over_a_fighter_unless_that_would_betray_them(part):
    show = ArenaViewHarness(fighter(-3, 0, "R:60"), fighter(3, 0), people=1)
    show.run(30)
    seat = show.view.mode.hud.players.layout.seats[0]
    rect = seat.card if part == "card" else seat.docked(150)
    assert strongest(show, WHITE, instances.GLYPH, rect) == 1
    put_on_screen(show, 1, (rect.left + 100, rect.top + 60))
    assert 0 < strongest(show, WHITE, instances.GLYPH, rect) < 0.3
    statuses.apply(show.world, 1, "invisibility")
    assert strongest(show, WHITE, instances.GLYPH, rect) == 1


def test_cards_and_the_guide_can_be_turned_off():
    show = ArenaViewHarness(fighter(-6, 4, "R:60"), FAR)
    show.run(30)
    assert {"100", "Fireball"} <= set(show.texts())
    with_names = len(show.frame().overlay)
    show.change(spell_guide="motions")
    assert "Fireball" not in show.texts()
    with_motions = len(show.frame().overlay)
    show.change(spell_guide="off")
    assert len(show.frame().overlay) < with_motions < with_names
    show.change(show_cards=False)
    assert "100" not in show.texts()


def test_in_a_clinch_no_text_and_no_bright_bar_lies_on_a_fighter():
    spots = ((0, 8), (1, 9), (0, 10), (-1, 9))
    show = ArenaViewHarness(*(fighter(*at, FIREBALL) for at in spots), always_show_names=True)
    for _ in range(8):
        show.run(5)
        frame = show.frame()
        zoom = frame.panes[0].camera.zoom
        figures = [markers.figure_rect(show.on_screen(player), zoom) for player in range(4)]
        for figure, box in product(figures, frame.overlay.text_boxes):
            assert not overlap(figure, rect_of(box)), box
        for figure in figures:
            assert strongest(show, palette.HP_FULL, instances.BOX, figure) < 0.3
