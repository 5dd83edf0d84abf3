"""A walk through the training lab with one pad, and into it from a replay."""

from support import input_scripts, replay_tour

from riftrune.replay.files.library import new_replay_path
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, R, X, Y


def chord(couch, button):
    couch.play([SELECT, SELECT, SELECT | button, SELECT | button, SELECT, 0, 0])


def step(couch, held=0):
    """Freeze time, or play one frame of it with these buttons."""
    couch.play([held, held, held | SELECT, held | SELECT | X, held | SELECT, held])


def open_tab(couch, name):
    couch.tap(START)
    for _ in range(6):
        if couch.game.top.tabs.name == name:
            return
        couch.tap(R)
    raise AssertionError(f"no tab {name!r}")


def turn(couch, tab, row, *presses):
    """From play and back to it."""
    open_tab(couch, tab)
    couch.play(input_scripts.go_to_row(couch.game, f"lab.row.{row}"))
    couch.tap(*presses)
    if couch.screen == "LabMenu":
        couch.tap(START)


def take_over(couch, seat=0):
    """From the viewer."""
    couch.tap(SELECT, *[DOWN] * seat, B)
    return couch.game.top


def lab(couch):
    """From the main menu and back."""
    couch.choose("main.training")
    screen = couch.game.top
    yield "lab"
    turn(couch, "display", "boxes", RIGHT)
    couch.play([RIGHT] * 20 + [R | RIGHT] * 14 + [R | DOWN] * 5 + [R | RIGHT | B] * 3 + [0] * 24)
    step(couch)
    step(couch)
    yield "lab_frozen"
    chord(couch, Y)
    chord(couch, UP)
    couch.tap(LEFT, B)
    yield "lab_recording"
    chord(couch, UP)
    couch.tap(START)
    for _ in range(6):
        for _ in range(8):
            yield f"lab_{couch.game.top.tabs.name}"
            couch.tap(DOWN)
        couch.tap(R)
    couch.tap(START)
    open_tab(couch, "trials")
    couch.tap(UP, X)
    couch.tick(90)
    yield "lab_demonstration"
    couch.tap(SELECT)
    couch.play(input_scripts.cast(screen.world, screen.practice.trial.spell.id))
    couch.tick(10)
    yield "lab_trial"
    open_tab(couch, "combos")
    couch.tap(UP, X)
    couch.tick(55)
    yield "lab_combo"
    open_tab(couch, "lab")
    couch.choose("pause.main_menu")


def takeover(couch):
    """From the main menu and back."""
    path = new_replay_path(couch.folder, replay_tour.BRAWL)
    path.parent.mkdir(exist_ok=True)
    replay_tour.record(path, 120)
    couch.choose("main.replays")
    browser = couch.game.top
    couch.tap(*[DOWN] * [file.path for file in browser.files].index(path), B)
    couch.tick(30)
    couch.tap(SELECT)
    yield "replay_from_here"
    couch.tap(DOWN, B)
    yield "taken_over"
    couch.tick(80)
    couch.tap(B, START)
    yield "taken_over_menu"
    couch.choose("lab.back_to_replay")
    couch.tap(A, A)
    path.unlink()
