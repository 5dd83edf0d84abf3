"""A walk through the Tavern's offer panel with one pad."""

from support import input_scripts
from support.tavern_tour import lose_the_tavern, start_run, state_of

from riftrune.modes.tavern.offer_input import DEALING_FRAMES
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.heroes.state import Item, Offer
from riftrune.modes.tavern.rules.offers import posting
from riftrune.sim.buttons import RIGHT, A, B, X
from riftrune.sim.combat import health
from riftrune.sim.units import FPS, TILE


def offers(couch):
    run = start_run(couch)
    world, hero = run.world, state_of(run).party.heroes[0]
    x, y = world.state.floors[0].centre
    health.place(world, world.bodies.at[0], (x + 8 * TILE, y))
    loot.give(world, 0, Item("hollow_crown"))
    posting.queue(world, 0, Offer("reward", items=[Item("club"), Item("thunder_mail")]))
    couch.tick(2 * FPS)
    input_scripts.dismiss_toasts(couch.game)
    yield "offer_waiting"
    couch.tap(X)
    couch.tick(DEALING_FRAMES)
    yield "offer_find"
    couch.tap(RIGHT, B)
    couch.tick(FPS)
    yield "offer_reward"
    couch.tap(RIGHT, B)
    couch.tick(2)
    assert hero.worn[2].id == "thunder_mail" and not (hero.offers or hero.worn[-1])
    lose_the_tavern(couch, run)
    input_scripts.dismiss_toasts(couch.game)
    couch.tap(A, A)
    couch.game.services.party.seat_bots([])
