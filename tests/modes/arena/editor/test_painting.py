"""Painting an arena with a pad, and with the mouse and the keyboard."""

import pygame
from support.editor_tour import move_to, new_arena, stroke, take
from support.input_scripts import wait_for

from riftrune.modes.arena.screens.editor.grid import grid_of
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, A, B, L, R, X, Y
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE


def cells(editor):
    return grid_of(editor.document.catalog, editor.document.draft.layout)


def tiles_with(editor, **wanted):
    found = cells(editor).items()
    return {at for at, cell in found if all(getattr(cell, k) == v for k, v in wanted.items())}


def rules(editor):
    return [violation.rule for violation in editor.document.violations]


def test_a_stroke_is_mirrored_and_is_one_step_to_undo_and_redo(couch):
    editor = new_arena(couch)
    assert rules(editor) == ["centre"]
    assert "The middle needs" in couch.texts()
    stroke(couch, (13, 11), (12, 10))
    plateau = {(x, y) for x in range(12, 16) for y in range(10, 14)}
    assert tiles_with(editor, level=1) == plateau == set(editor.document.violations[0].tiles)
    take(couch, "symbol.ramp")
    stroke(couch, (12, 11))
    assert rules(editor) == []
    couch.tap(L, L)
    assert not tiles_with(editor, level=1)
    couch.tap(R)
    assert tiles_with(editor, level=1) == plateau
    couch.tap(B, LEFT, LEFT, A)
    assert not tiles_with(editor, ground="ramp")

    take(couch, "editor.tool.fill")
    take(couch, "surface.ice")
    stroke(couch, (13, 11))
    assert tiles_with(editor, surface="ice", level=1) == plateau
    couch.tap(Y)
    take(couch, "editor.tool.pen")
    take(couch, "editor.mirror.off")
    stroke(couch, (11, 11))
    assert tiles_with(editor, surface="ice", level=1) == plateau | {(11, 11)}


def test_belts_follow_the_pen_and_teleporters_pair_with_their_opposites(couch):
    editor = new_arena(couch)
    take(couch, "editor.tool.pen")
    take(couch, "device.conveyor")
    stroke(couch, (11, 10), (11, 9), (12, 9))
    belt = [cells(editor)[at].facing for at in ((11, 10), (11, 9), (16, 9), (16, 13))]
    assert belt == ["up", "right", "left", "down"]
    take(couch, "device.teleporter")
    stroke(couch, (9, 7))
    assert tiles_with(editor, device="teleporter", link=0) == {(9, 7), (18, 16)}
    assert tiles_with(editor, device="teleporter", link=1) == {(9, 16), (18, 7)}
    take(couch, "editor.mirror.off")
    stroke(couch, (7, 7))
    assert rules(editor) == ["teleporter"]
    couch.tap(START)
    assert couch.screen == "EditorScreen"
    stroke(couch, (7, 9))
    assert rules(editor) == []


def test_spawns_take_their_stone_along_and_stay_inside_a_shrinking_arena(couch):
    editor = new_arena(couch)
    take(couch, "editor.brush.spawn", number=1)
    stroke(couch, (1, 5))
    spawns = [(x // TILE, y // TILE) for x, y in editor.document.draft.layout.spawns]
    assert spawns == [(-12, -6), (12, 6), (-12, 6), (12, -6)]
    assert len(tiles_with(editor, ground="stone")) == 4 * len(spawns)
    before = editor.document.draft
    couch.tap(A, DOWN, DOWN, LEFT, LEFT, LEFT)
    assert (editor.document.draft.layout.width, rules(editor)) == (22, ["centre"])
    couch.tap(RIGHT, RIGHT, RIGHT)
    assert editor.document.draft == before


def test_the_mouse_drags_and_picks_and_the_keyboard_paints_and_undoes(couch):
    editor = new_arena(couch)
    start, end = (editor.view.corner((x + 0.5, y + 0.5)) for x, y in ((6, 6), (7, 8)))
    couch.click((40, 54))  # the pen
    assert editor.toolbox.tool == "pen"
    couch.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    couch.send(pygame.MOUSEMOTION, pos=end)
    couch.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
    assert {(6, 6), (6, 7), (7, 7), (7, 8), (21, 17)} <= tiles_with(editor, level=1)
    assert "Enter Paint" in couch.texts()
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_Z, key=pygame.K_z, mod=pygame.KMOD_LCTRL)
    assert not tiles_with(editor, level=1)
    couch.click(editor.view.corner((3.5, 3.5)), pygame.BUTTON_RIGHT)
    for key in ("RIGHT", "RIGHT", "RETURN"):
        couch.key(key)
    assert (5, 3) in tiles_with(editor, ground="stone")
    move_to(couch, (5, 4))
    assert "B Paint" in couch.texts()


def test_devices_run_while_their_brush_is_chosen_and_leave_the_arena_as_painted(couch):
    editor = new_arena(couch)
    take(couch, "device.gate")
    couch.tap(X, B, RIGHT, RIGHT, B)
    stroke(couch, (13, 11))
    couch.game.frame()
    assert (13, 11) in tiles_with(editor, device="gate", phase=2)
    painted, world = editor.document.draft, editor.preview.world
    tile, gate = world.tiles.at[12 * world.width + 14], editor.document.catalog.devices["gate"]
    couch.play(wait_for(lambda: tile.block != NOBODY, gate.period_frames))
    take(couch, "symbol.floor")
    assert editor.preview.world.tiles.at[12 * world.width + 14].block == NOBODY
    assert editor.document.draft == painted
