"""Working the arena editor with one pad, and a walk through its screens."""

import shutil

from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, X


def new_arena(couch):
    """From the main menu, with the rectangle as the tool."""
    couch.choose("main.editor")
    couch.wait_for("ArenaBrowser")
    couch.tap(B, SELECT, SELECT)
    return couch.game.top


def reopen(couch):
    """From the list of arenas, the one that was left last."""
    couch.tap(B)
    return couch.game.top


def move_to(couch, tile, held=0):
    editor = couch.game.top
    while editor.cursor != tile:
        x, y = tile[0] - editor.cursor[0], tile[1] - editor.cursor[1]
        step = (RIGHT if x > 0 else LEFT if x else 0) | (DOWN if y > 0 else UP if y else 0)
        for bits in (step, 0):
            couch.pad.hold(bits | held)
            couch.tick()


def take(couch, key, **values):
    """Choose the item of the toolbox whose name has that key."""
    toolbox, name = couch.game.top.toolbox, couch.game.services.tr(key, **values)
    if not toolbox.focus:
        couch.tap(X)
    places = (
        (column, row)
        for row, (_, items) in enumerate(toolbox.rows())
        for column, item in enumerate(items)
        if item.name == name
    )
    column, row = next(places)
    while toolbox.focus[1] != row:
        couch.tap(DOWN if toolbox.focus[1] < row else UP)
    while toolbox.focus[0] != column:
        couch.tap(RIGHT)
    couch.tap(B)
    if toolbox.focus:
        couch.tap(A)


def stroke(couch, start, *further):
    """Hold the button from one tile through the others."""
    move_to(couch, start)
    couch.pad.hold(B)
    couch.tick()
    for tile in further:
        move_to(couch, tile, held=B)
    couch.tap(0)
    if not further and couch.game.top.stroke:
        couch.tap(B)


def leave(couch):
    couch.tap(A, B)


def editor(couch):
    """From the main menu and back, leaving no arena behind."""
    couch.choose("main.editor")
    couch.wait_for("ArenaBrowser")
    couch.tap(RIGHT, B)
    yield "editor_models"
    couch.tap(B)
    yield "editor"
    couch.tap(START)
    yield "editor_trial"
    couch.tap(START)
    take(couch, "editor.brush.spawn", number=1)
    couch.tap(B)
    take(couch, "device.wind")
    yield "editor_problems"
    couch.tap(A, UP)
    yield "editor_menu"
    couch.tap(DOWN, B)
    yield "editor_list"
    couch.tap(X)
    yield "editor_delete"
    couch.tap(DOWN, B, A)
    shutil.rmtree(couch.folder / "drafts")
