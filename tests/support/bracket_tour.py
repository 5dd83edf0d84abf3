"""The bracket's screens, from the first name to the ceremony."""

from support import input_scripts

from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, START, A, B


def type_name(couch, name):
    couch.choose("bracket.type")
    couch.play(input_scripts.spell(couch.game, name))
    couch.tap(START)


def walk_over(couch, *to_side):
    couch.choose("bracket.walkover")
    couch.tap(*to_side, B)


def bracket(couch):
    couch.choose("main.bracket")
    yield "bracket_empty"
    couch.choose("bracket.type")
    couch.tap(B, START)  # the first letter, in any alphabet
    couch.choose("bracket.bots")
    couch.tap(*[B, B, B, DOWN] * 4, A)
    yield "bracket_names"
    for _ in range(5):
        walk_over(couch)
    yield "bracket_running"
    couch.tap(B)
    yield "bracket_claim"
    couch.tap(B, RIGHT)
    yield "bracket_weapon"
    couch.tap(B)
    couch.wait_for("DuelScreen")
    couch.tap(START)
    couch.choose("bracket.abandon")
    while couch.screen == "BracketScreen":
        walk_over(couch)
    couch.tick(INPUT_LOCKOUT_TICKS + 20)
    yield "bracket_ceremony"
    couch.tap(A)
    yield "bracket_won"
    for key in ("bracket.restart", "bracket.clear"):
        couch.choose(key)
        couch.tick(INPUT_LOCKOUT_TICKS // 2)
        couch.tap(DOWN, B)
    couch.tap(A)
