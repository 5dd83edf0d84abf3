"""A walk through the choice of characters, and a character's pages in a run."""

from support import input_scripts
from support.survival_tour import give_up, set_out, type_seed

from riftrune.sim.buttons import DOWN, RIGHT, START, A, L, R


def characters(couch):
    game = couch.game
    game.services.party.seat_bots(["beginner"] * 3)
    couch.choose("main.survival")
    type_seed(couch)
    yield "character_lobby"
    couch.tap(R)
    for _ in game.top.names:
        yield "character_picker"
        couch.tap(RIGHT)
    couch.tap(DOWN)
    yield "character_of_bot"
    couch.tap(A)
    set_out(couch)
    couch.tick(2)
    input_scripts.dismiss_toasts(game)
    couch.tap(START)
    couch.choose("run.build")
    couch.tap(L)
    yield "character_page"
    couch.tap(A, A)
    give_up(couch)
    couch.tap(A, A)
    game.services.party.seat_bots([])
