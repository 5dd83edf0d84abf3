"""The Arena's rules: the lobby's rows, and each tab of the rules screen."""

from support import input_scripts

from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, UP, A, B, R, X


def go_to_option(couch, key, seat=0, pad=None):
    """Move a seat's cursor in the lobby to the option with this text."""
    lobby, label = couch.game.top, couch.game.services.tr(key)
    wanted = [row.label for row in lobby.options()].index(label)
    while lobby.cursors[seat] != wanted:
        couch.tap(DOWN if lobby.cursors[seat] < wanted else UP, pad=pad)


def open_tab(couch, name):
    go_to_option(couch, "rules.more")
    couch.tap(B)
    while couch.game.top.tabs.name != name:
        couch.tap(R)


def go_to_cell(couch, label):
    grid = couch.game.top.menu
    for _ in range(200):
        if grid.cell.label == label:
            return
        couch.tap(RIGHT)
    raise AssertionError(f"no cell {label!r}")


def toggle_variant(couch, name):
    go_to_cell(couch, couch.game.services.tr.name("variant", name))
    couch.tap(B)


def save_preset(couch, name):
    """From the presets' tab."""
    couch.choose("rules.save")
    couch.play(input_scripts.spell(couch.game, name))
    couch.tap(START)


def rules(couch):
    couch.choose("main.arena")
    couch.tap(B)
    open_tab(couch, "variants")
    couch.tap(B)
    toggle_variant(couch, "one_hit")
    toggle_variant(couch, "weapons_only")
    go_to_cell(couch, couch.game.services.tr.name("variant", "endless_magic"))
    yield "rules_variants"
    couch.tap(R, LEFT)
    yield "rules_match"
    couch.tap(R, RIGHT, X)
    yield "rules_arenas"
    couch.tap(X, R, RIGHT)
    yield "rules_handicaps"
    couch.tap(LEFT, R)
    save_preset(couch, "mine")
    couch.tap(UP)
    yield "rules_presets"
    couch.tap(A)
    yield "lobby_with_a_conflict"
    open_tab(couch, "presets")
    couch.tap(DOWN, B, UP, UP, X)
    couch.tick(40)
    couch.tap(DOWN, B, A, A, A, A)
